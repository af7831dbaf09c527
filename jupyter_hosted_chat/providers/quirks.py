"""Learns from a refusal what to send differently. Nothing is guessed from a model's name or an endpoint's URL."""

import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from ..chat.exchange import Prompt, PromptMessage
from ..chat.message import Json
from ..chat.profile import Endpoint
from .adapter import Adapter
from .failures import Complaint

NO_REPLAY = "replay"  # holds for one request only: the next answer's signatures will be good

_CANNOT = r"not (\w+ )?(support|enabled|allowed|available|permitted|accept)|n't support|unsupported|only supported"
_NO_TOOLS = (
    rf"(tool|function)s?\b.{{0,60}}({_CANNOT})|({_CANNOT}|unknown|unrecognized|no endpoints).{{0,60}}\b(tool|function)"
    r"|tool-call-parser|enable-auto-tool-choice|--jinja"
)
_NO_IMAGES = (
    rf"(image|vision|multi-?modal).{{0,60}}({_CANNOT})|({_CANNOT}|unknown variant|no endpoints).{{0,60}}(image|vision)"
    r"|not a multi-?modal"
)
_ALIASES = {"stream_options": "|include_usage", "include": "|encrypted content", "ttl": r"|cache_control\S*ttl"}
# Of Chat Completions: the quirk, how endpoints complain of it, and what the user is told.
_DIALECTS = [
    ("responses", r"v1/responses|responses api", "This model needs the Responses protocol, so that is used."),
    (
        "blank_reasoning",
        r"reasoning_content.{0,60}(passed back|missing|required)|missing.{0,20}reasoning_content",
        "The endpoint wants reasoning with every earlier reply, so replies without any carry an empty one.",
    ),
    (
        "unsigned_calls",
        r"missing.{0,20}thought_signature",
        "The endpoint wants a signature on every tool call, so those of other models are marked as unsigned.",
    ),
    ("short_ids", r"tool.call.id.{0,120}length of 9", "The endpoint wants short ids on tool calls, so it gets those."),
    (
        "user_after_tool",
        r"role .user. after role .tool.",
        "The endpoint wants a reply between a tool's result and your message, so a short one is put in.",
    ),
    (
        "null_content",
        r"content.{0,60}\b(null|none|nonetype)\b|\b(null|none|nonetype)\b.{0,60}content",
        "The endpoint wants text beside every tool call, so an empty text is sent.",
    ),
    (
        "system_role",
        rf"(system (role|message|prompt)|developer instruction|'system').{{0,40}}({_CANNOT})"
        rf"|({_CANNOT}).{{0,20}}'system'",
        "This model takes no system prompt, so the prompt goes with your first message.",
    ),
]


def diagnose(complaint: Complaint, adapter: Adapter, body: Json) -> tuple[str, str] | None:
    """A quirk that the endpoint is not yet known to have, and the sentence that reports it."""
    return next((found for found in _suspects(complaint, adapter, body) if found[0] not in adapter.quirks), None)


def fit(prompt: Prompt, endpoint: Endpoint) -> Prompt:
    """Leaves out of a prompt what the endpoint does not take, in any protocol."""
    quirks, messages, system = endpoint.quirks, prompt.messages, prompt.system
    tools = [tool for tool in prompt.tools if f"tool:{tool.name}" not in quirks]
    if NO_REPLAY in quirks:
        messages = [replace(message, replay=None) for message in messages]
    if "images" in quirks:
        note = "[An image was left out here: this model takes none.]"
        messages = [replace(m, images=(), text=f"{m.text}\n\n{note}".strip()) if m.images else m for m in messages]
    if not endpoint.takes_tools:
        prompt, tools, messages = replace(prompt, searches=0, fetches=0), [], _joined(map(_as_text, messages))
    elif endpoint.settings.protocol != "anthropic":
        messages = _joined(messages)
    if "system_role" in quirks and system:
        system, messages = "", [replace(messages[0], text=f"{system}\n\n{messages[0].text}"), *messages[1:]]
    return replace(prompt, system=system, messages=messages, tools=tools)


def _suspects(complaint: Complaint, adapter: Adapter, body: Json) -> Iterator[tuple[str, str]]:
    prompt, kind = adapter.prompt, complaint.kind
    if kind == "auth" and adapter.protocol == "anthropic" and complaint.says(r"bearer|authorization.? header"):
        yield "bearer", "The endpoint wants the key as a bearer token, so it is sent as one."
    if complaint.is_page or complaint.status == 401 or kind not in ("provider", "auth") or complaint.status > 501:
        return
    for name, (tool_type, _) in adapter.web_tools().items():
        if complaint.says(f"{name}|{re.escape(tool_type.lower())}"):
            yield name, f"The endpoint refused its own {name.replace('_', ' ')} tool, so the model goes without it."
    if kind == "auth":
        return
    if adapter.protocol == "openai":
        yield from ((quirk, message) for quirk, pattern, message in _DIALECTS if complaint.says(pattern))
    signed = r"signature|encrypted.content.{0,60}(verified|decrypted)|invalid.{0,3}encrypted|thinking.? block|'rs_"
    if complaint.says(signed) and any(message.replay for message in prompt.messages):
        yield NO_REPLAY, ""
    if complaint.status < 500 or complaint.says(_CANNOT):
        yield from _lower_limit(complaint, body)
        yield from _options(complaint, adapter, body)
    if (
        any(message.images for message in prompt.messages)
        and complaint.says(_NO_IMAGES)
        and not complaint.says("format")
    ):
        yield "images", "This model takes no images, so they are left out."
    yield from _one_tool(complaint, prompt)
    if prompt.tools and complaint.says(_NO_TOOLS) and not complaint.says("schema"):
        yield "tools", "The endpoint takes no tools with this model, so it answers without them."


def _lower_limit(complaint: Complaint, body: Json) -> Iterator[tuple[str, str]]:
    sent = body.get("max_tokens") or body.get("max_completion_tokens") or body.get("max_output_tokens")
    if isinstance(sent, int) and complaint.says(r"max_?(completion_|output_?)?tokens") and not complaint.says("budget"):
        numbers = map(int, re.findall(r"(?<![\w.-])\d{4,7}(?![\w-])", complaint.words))
        if limit := max((number for number in numbers if 1000 <= number < sent), default=0):
            yield f"output_limit:{limit}", f"This model writes at most {limit:,} tokens, so that is the output limit."


def _options(complaint: Complaint, adapter: Adapter, body: Json) -> Iterator[tuple[str, str]]:
    """The one that is named first is the likeliest: errors go on to suggest others, or to echo the request."""
    essential = {"model", "messages", "input", "tools", *(["max_tokens"] if adapter.protocol == "anthropic" else [])}
    sent = json.dumps(body)
    named = {
        name: (found.start(), -found.end())
        for name in {*adapter.optional, *adapter.settings.parameters} - essential
        if f'"{name}": ' in sent and (found := complaint.says(_naming(name, complaint)))
    }
    for name in sorted(named, key=lambda name: named[name]):
        if name == "max_tokens" and adapter.settings.max_output_tokens:
            yield name, "The endpoint refused `max_tokens`, so the limit is sent as `max_completion_tokens`."
        else:
            yield name, f"The endpoint refused `{name}`, so requests go without it."


def _naming(option: str, complaint: Complaint) -> str:
    """A plain word such as `provider` or `stream` must be used as a name, not just occur in a sentence."""
    name = rf"(?<![\w-]){re.escape(option.lower())}(?![\w-])"
    if "_" not in option and not re.search(name, complaint.param):
        before = r"(['\"`]|\w\.|(argument|parameter|field|property|option|supplied|unsupported|unknown|support)s?:? )"
        name = (
            rf"{before}{name}|{name}(['\"`]|\.\w| (is |are )?(not |unsupported|unknown|deprecated)| must )|^ ?{name}:"
        )
    return name + _ALIASES.get(option, "")


def _one_tool(complaint: Complaint, prompt: Prompt) -> Iterator[tuple[str, str]]:
    if not complaint.says("schema|parameters"):
        return
    numbered = complaint.says(r"function_declarations\[(\d+)") or complaint.says(r"tools[.\[](\d+)")
    for position, tool in enumerate(prompt.tools):
        if complaint.says(f"['\"`]{re.escape(tool.name.lower())}['\"`]") or (numbered and numbered[1] == str(position)):
            yield f"tool:{tool.name}", f"The endpoint refused the tool {tool.name}, so the model goes without it."


def _as_text(message: PromptMessage) -> PromptMessage:
    """Tells calls and results in words, since a server without tools cannot read them otherwise."""
    if message.role == "tool":
        return PromptMessage("user", f"[The tool returned]\n{message.text}", message.images)
    calls = [f"[Called {c['name']} with {json.dumps(c['arguments'], ensure_ascii=False)}]" for c in message.calls]
    return PromptMessage("assistant", "\n".join([message.text, *calls]).strip()) if calls else message


def _joined(messages: Iterable[PromptMessage]) -> list[PromptMessage]:
    joined: list[PromptMessage] = []
    for message in messages:
        if joined and joined[-1].role == message.role != "tool":
            earlier = joined.pop()
            text = "\n\n".join(filter(None, [earlier.text, message.text]))
            message = replace(message, text=text, images=earlier.images + message.images)
        joined.append(message)
    return joined
