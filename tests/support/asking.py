"""Asks a scripted model through `Providers`, with no engine around it."""

import asyncio

import pytest
from support.model import sse

from jupyter_hosted_chat.chat.errors import ModelError
from jupyter_hosted_chat.chat.exchange import Image, Prompt, PromptMessage, ToolDefinition
from jupyter_hosted_chat.chat.message import calls_of, text_of
from jupyter_hosted_chat.chat.profile import Endpoint, ProfileSettings
from jupyter_hosted_chat.providers.client import Providers

PROTOCOLS = ["openai", "anthropic", "responses"]
KEY = "sk-live-9fQ2xLm7Rt4Vb8Nc1Zp6Kd3W"
READ = ToolDefinition("read", "Reads a file.", {"type": "object", "properties": {"path": {"type": "string"}}})
LIST = ToolDefinition("list_files", "Lists the files.", {"type": "object", "properties": {}})
PICTURE = Image("image/png", b"\x89PNG")
DONE = sse("[DONE]")


def delta(finish=None, **fields):
    return sse({"choices": [{"delta": fields, "finish_reason": finish}]})


def event(kind, **fields):
    return sse({"type": kind, **fields}, kind)


def user(text="Go", **fields):
    return PromptMessage("user", text, **fields)


def reasoning_of(parts):
    return "".join(part["text"] for part in parts if part["type"] == "reasoning")


def replied(answer, same_issuer=True):
    """An answer as the next prompt holds it, followed by a result for each of its calls."""
    own = {"reasoning": reasoning_of(answer.parts), "replay": answer.replay} if same_issuer else {}
    calls = tuple(calls_of(answer.parts))
    results = [PromptMessage("tool", f"result of {call['name']}", call_id=call["call_id"]) for call in calls]
    return [PromptMessage("assistant", text_of(answer.parts), calls=calls, **own), *results]


def endpoint(url, *, key=KEY, headers=None, quirks=(), private=True, **settings):
    settings = ProfileSettings(name="Test", base_url=url, model="scripted", **settings)
    return Endpoint("profile", settings, key, headers or {}, frozenset(quirks), private)


class Heard:
    def __init__(self):
        self.said, self.thought, self.shown, self.quirks = "", "", [], {}
        self.warnings = []

    def text(self, text):
        self.said += text

    def reasoning(self, text):
        self.thought += text

    def web(self, part):
        self.shown.append(part)

    def adjusted(self, quirk, message):
        self.warnings.append(message)
        if quirk:
            self.quirks[quirk] = message

    def heard(self):
        pass


class Asker:
    def __init__(self, url=None, **options):
        self.url, self.providers, self._runner = url, Providers(**options), asyncio.Runner()
        self.run = self._runner.run

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.run(self.providers.close())
        self._runner.close()

    def __call__(
        self, *messages, url=None, system="Be brief.", tools=(), room=50_000, uses=(0, 0), spent=(), **profile
    ):
        self.heard = Heard()
        prompt = Prompt(system, list(messages) or [user()], list(tools), room, *uses, frozenset(spent))
        answer = self.run(self.providers.ask(endpoint(url or self.url, **profile), prompt, self.heard))
        assert (self.heard.said, self.heard.thought) == (text_of(answer.parts), reasoning_of(answer.parts))
        assert self.heard.shown == [part for part in answer.parts if part["type"] in ("web", "source")]
        return answer

    def failure(self, *messages, **options):
        with pytest.raises(ModelError) as caught:
            self(*messages, **options)
        return caught.value

    def models(self, url=None, **profile):
        return self.run(self.providers.models(endpoint(url or self.url, **profile)))
