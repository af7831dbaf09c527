"""The scripted model's side of the three protocols: reading and judging a request, and writing a stream."""

import json
import re
import threading
from dataclasses import dataclass, field
from functools import cached_property

ROUTES = {"/chat/completions": "openai", "/messages": "anthropic", "/responses": "responses"}
SIGNATURE = "signed-by-the-scripted-model"


def sse(payload, event=None):
    data = payload if isinstance(payload, str) else json.dumps(payload, ensure_ascii=False)
    return (f"event: {event}\n" if event else "") + f"data: {data}\n\n"


@dataclass
class Said:
    """One message of a request. `calls` are `(id, name, arguments)`; `images` counts them."""

    role: str
    text: str = ""
    calls: list = field(default_factory=list)
    call_id: str = ""
    images: int = 0


@dataclass
class Request:
    path: str
    headers: dict  # with lower-case names
    body: dict
    client_port: int
    closing: threading.Event = field(default_factory=threading.Event)

    def hung_up(self, timeout=30):
        """Waits for the client to close the connection in the middle of the reply."""
        return self.closing.wait(timeout)

    @property
    def protocol(self):
        return next((name for route, name in ROUTES.items() if self.path.partition("?")[0].endswith(route)), None)

    @cached_property
    def text(self):
        """The whole body, for `in`."""
        return json.dumps(self.body, ensure_ascii=False)

    @property
    def system(self):
        if self.protocol == "openai":
            return "".join(_text(m["content"]) for m in self.body["messages"] if m["role"] == "system")
        return _text(self.body.get("system") or self.body.get("instructions"))

    @cached_property
    def messages(self):
        """All but the system prompt."""
        read = {"openai": _chat_messages, "anthropic": _anthropic_messages, "responses": _responses_messages}
        return list(read[self.protocol](self.body))

    @property
    def last_text(self):
        return self.messages[-1].text

    @property
    def results(self):
        return [message.text for message in self.messages if message.role == "tool"]

    @property
    def tools(self):
        """Definitions by name."""
        tools = [tool.get("function", tool) for tool in self.body.get("tools", [])]
        return {tool.get("name", tool.get("type")): tool for tool in tools}

    def tool(self, part, default=None):
        """The shortest offered name that contains `part`."""
        name = min((name for name in self.tools if part in name), key=len, default=default)
        assert name, f"no tool like {part} among {list(self.tools)}"
        return name

    def objection(self):
        try:
            return next(_objections(self), None)
        except (KeyError, TypeError, ValueError, IndexError) as error:
            return f"a malformed request: {error!r}"


def _objections(request):
    body, native = request.body, request.body.get("messages", [])
    if body.get("tools") == []:
        yield "an empty list of tools"
    if len(request.tools) != len(body.get("tools", [])):
        yield "two tools of one name"
    for name, tool in request.tools.items():
        schema = tool.get("parameters", tool.get("input_schema")) if "name" in tool else None
        if schema is not None and not re.fullmatch(r"[A-Za-z_][A-Za-z0-9_-]{0,63}", name):
            yield f"the name {name!r}"
        if schema is not None and (schema.get("type") != "object" or "properties" not in schema or "anyOf" in schema):
            yield f"the schema of {name}"
    for position, message in enumerate(native):
        if message["role"] == "system" and (position or request.protocol == "anthropic"):
            yield "a misplaced system message"
        if position and message["role"] == native[position - 1]["role"] != "tool":
            yield f"two {message['role']} messages in a row"
        if not message.get("content") and not message.get("tool_calls"):
            yield f"an empty {message['role']} message"
    if request.messages[0].role != "user":
        yield "a first message that is not the user's"
    unanswered, seen = set(), set()
    for message in request.messages:
        if message.role == "tool" and message.call_id not in unanswered:
            yield "a result without its call"
        if message.role != "tool" and unanswered:
            yield "a call without its result"
        unanswered.discard(message.call_id)
        for call_id, _, arguments in message.calls:
            if not call_id or call_id in seen or not isinstance(arguments, dict):
                yield "a call with a missing or repeated id, or with arguments that are no object"
            if request.protocol == "anthropic" and not re.fullmatch(r"[A-Za-z0-9_-]+", call_id):
                yield f"the call id {call_id!r}"
            unanswered.add(call_id)
            seen.add(call_id)
    if unanswered:
        yield "a call without its result"
    if request.protocol == "anthropic":
        if not body.get("max_tokens") or "anthropic-version" not in request.headers:
            yield "no output limit or no version"
        if request.text.count('"cache_control"') > 4:
            yield "more than four cache marks"
        for block in (block for message in native for block in _blocks(message["content"])):
            if block["type"] == "text" and not block["text"].strip():
                yield "a blank text block"
            if block.get("is_error") and any(part["type"] != "text" for part in _blocks(block["content"])):
                yield "an image in a result that is marked as an error"
            if block["type"] == "thinking" and (block.get("signature") != SIGNATURE or "cache_control" in block):
                yield "a thinking block that was signed elsewhere, or is marked"


def _blocks(content):
    return [{"type": "text", "text": content}] if isinstance(content, str) else content or []


def _text(content):
    return "".join(block.get("text", "") for block in _blocks(content))


def _said(role, content, **rest):
    return Said(role, _text(content), images=sum("image" in block["type"] for block in _blocks(content)), **rest)


def _chat_messages(body):
    for message in body["messages"]:
        calls = [
            (call["id"], call["function"]["name"], json.loads(call["function"]["arguments"]))
            for call in message.get("tool_calls", [])
        ]
        if message["role"] != "system":
            yield _said(message["role"], message.get("content"), calls=calls, call_id=message.get("tool_call_id", ""))


def _anthropic_messages(body):
    for message in body["messages"]:
        blocks = _blocks(message["content"])
        while blocks and blocks[0]["type"] == "tool_result":
            yield _said("tool", blocks[0].get("content"), call_id=blocks[0]["tool_use_id"])
            blocks = blocks[1:]
        if blocks:
            calls = [(block["id"], block["name"], block["input"]) for block in blocks if block["type"] == "tool_use"]
            yield _said(message["role"], blocks, calls=calls)


def _responses_messages(body):
    messages = []
    for item in body["input"]:
        kind = item.get("type", "message")
        if kind == "function_call_output":
            messages.append(_said("tool", item["output"], call_id=item["call_id"]))
        elif kind == "message" and item["role"] != "assistant":
            messages.append(_said(item["role"], item["content"]))
        else:
            if messages[-1].role != "assistant":
                messages.append(Said("assistant"))
            if kind == "message":
                messages[-1].text += _text(item["content"])
            elif kind == "function_call":
                messages[-1].calls.append((item["call_id"], item["name"], json.loads(item["arguments"])))
    return messages


class _ChatWriter:
    calls = 0

    def _delta(self, finish=None, **delta):
        return sse({"choices": [{"index": 0, "delta": delta, "finish_reason": finish}]})

    def start(self, tokens):
        return self._delta(role="assistant")

    def text(self, text):
        return self._delta(content=text)

    def think(self, text):
        return self._delta(reasoning_content=text)

    def call(self, name, call_id, arguments):
        index, self.calls = self.calls, self.calls + 1
        head = {"index": index, "id": call_id, "type": "function", "function": {"name": name, "arguments": ""}}
        tail = [{"index": index, "function": {"arguments": half}} for half in (arguments[:1], arguments[1:])]
        return "".join(self._delta(tool_calls=[fragment]) for fragment in (head, *tail))

    def fail(self, message, code):
        return sse({"error": {"message": message, "code": code}})

    def end(self, reason, tokens):
        end = self._delta("tool_calls" if reason == "stop" and self.calls else reason)
        if tokens:
            usage = {"prompt_tokens": tokens.input, "completion_tokens": tokens.output, "cost": tokens.cost}
            details = {"cached_tokens": tokens.cached, "cache_write_tokens": tokens.cache_write}
            end += sse({"choices": [], "usage": usage | {"prompt_tokens_details": details}})
        return end + sse("[DONE]")


def _event(kind, **fields):
    return sse({"type": kind, **fields}, kind)


class _AnthropicWriter:
    index, block, called = -1, None, False

    def _delta(self, kind, **fields):
        return _event("content_block_delta", index=self.index, delta={"type": kind, **fields})

    def _close(self):
        signature = self._delta("signature_delta", signature=SIGNATURE) if self.block == "thinking" else ""
        return signature + _event("content_block_stop", index=self.index) if self.block else ""

    def _open(self, kind, **fields):
        if kind == self.block != "tool_use":
            return ""
        closing = self._close()
        self.index, self.block = self.index + 1, kind
        return closing + _event("content_block_start", index=self.index, content_block={"type": kind, **fields})

    def start(self, tokens):
        usage = tokens and {
            "input_tokens": tokens.input - tokens.cached - tokens.cache_write,
            "cache_read_input_tokens": tokens.cached,
            "cache_creation_input_tokens": tokens.cache_write,
            "output_tokens": 1,
        }
        return _event("message_start", message={"role": "assistant", "content": [], "usage": usage}) + _event("ping")

    def text(self, text):
        return self._open("text", text="") + self._delta("text_delta", text=text)

    def think(self, text):
        return self._open("thinking", thinking="") + self._delta("thinking_delta", thinking=text)

    def call(self, name, call_id, arguments):
        self.called = True
        head = self._open("tool_use", id=call_id, name=name, input={})
        return head + "".join(self._delta("input_json_delta", partial_json=p) for p in (arguments[:1], arguments[1:]))

    def fail(self, message, code):
        return _event("error", error={"type": code, "message": message})

    def end(self, reason, tokens):
        reasons = {"length": "max_tokens", "content_filter": "refusal", "pause": "pause_turn"}
        stop = reasons.get(reason, "tool_use" if self.called else "end_turn")
        usage = tokens and {"output_tokens": tokens.output, "cost": tokens.cost}
        return (
            self._close() + _event("message_delta", delta={"stop_reason": stop}, usage=usage) + _event("message_stop")
        )


class _ResponsesWriter:
    def __init__(self):
        self.items = []

    def _about(self, kind, **fields):
        return _event(f"response.{kind}", output_index=len(self.items) - 1, **fields)

    def _close(self):
        return self._about("output_item.done", item=self.items[-1]) if self.items else ""

    def _open(self, kind, **fields):
        if self.items and kind == self.items[-1]["type"] != "function_call":
            return ""
        closing = self._close()
        self.items.append({"type": kind, "id": f"item_{len(self.items)}", **fields})
        return closing + self._about("output_item.added", item=self.items[-1])

    def start(self, tokens):
        return _event("response.created", response={"status": "in_progress", "error": None})

    def text(self, text):
        head = self._open("message", role="assistant", content=[{"type": "output_text", "text": ""}])
        self.items[-1]["content"][0]["text"] += text
        return head + self._about("output_text.delta", delta=text)

    def think(self, text):
        head = self._open("reasoning", summary=[{"type": "summary_text", "text": ""}], encrypted_content=SIGNATURE)
        self.items[-1]["summary"][0]["text"] += text
        return head + self._about("reasoning_summary_text.delta", delta=text, summary_index=0)

    def call(self, name, call_id, arguments):
        head = self._open("function_call", call_id=call_id, name=name, arguments="")
        self.items[-1]["arguments"] = arguments
        return head + self._about("function_call_arguments.delta", delta=arguments)

    def fail(self, message, code):
        return _event("response.failed", response={"status": "failed", "error": {"code": code, "message": message}})

    def end(self, reason, tokens):
        cause = {"length": "max_output_tokens", "content_filter": "content_filter"}.get(reason)
        status = "incomplete" if cause else "completed"
        usage = tokens and {
            "input_tokens": tokens.input,
            "output_tokens": tokens.output,
            "input_tokens_details": {"cached_tokens": tokens.cached, "cache_write_tokens": tokens.cache_write},
            "cost": tokens.cost,
        }
        details = cause and {"reason": cause}
        response = {"status": status, "output": self.items, "usage": usage, "incomplete_details": details}
        return self._close() + _event(f"response.{status}", response=response)


WRITERS = {"openai": _ChatWriter, "anthropic": _AnthropicWriter, "responses": _ResponsesWriter}
