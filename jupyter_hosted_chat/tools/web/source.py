"""The web tools: how many uses a turn has, and which pages need the user's approval."""

import re
from collections.abc import Awaitable, Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import Literal

import httpx

from ...chat.conversation import ConversationSettings
from ...chat.message import Json, Message, WebPart
from ...chat.profile import ProfileSettings
from ...chat.tool import Permit, Progress, Tool, ToolOutput, TurnScope
from ...chat.web import allowance, used
from ..permit import turned_off
from ..schema import takes
from .fetch import fetch, page_url
from .search import search

KEYS = ["web/web_search", "web/web_fetch"]
LONGEST_QUERY = 500

_WORD = re.compile(r"[^\s<>\"`|“”‘’«»，。、；（）]{4,}")
_CLOSING = ".,;:!?')]}*"


class WebTools:
    """Offers what the profile's endpoint does not do itself. Only the search service may be at a private address."""

    def __init__(self, search_url: str | None, public: httpx.AsyncClient, trusted: httpx.AsyncClient) -> None:
        self._search_url, self._public, self._trusted = search_url, public, trusted

    async def tools(self, scope: TurnScope) -> list[Tool]:
        """A fallback that takes over within a turn gets what is left of the allowance."""
        searches, fetches = allowance(scope.settings, scope.profile, bool(self._search_url))
        tools = []
        if searches and self._search_url and not scope.profile.search_tool:
            tools.append(self._search_tool(self._search_url, _Uses("search", searches, scope.history)))
        if fetches and not scope.profile.fetch_tool:
            tools.append(self._fetch_tool(scope.history, _Uses("fetch", fetches, scope.history)))
        return [replace(tool, refusal=partial(self._refusal, tool.key, scope.profile)) for tool in tools]

    def _refusal(self, key: str, profile: ProfileSettings, settings: ConversationSettings) -> str | None:
        allowed = dict(zip(KEYS, allowance(settings, profile, bool(self._search_url)), strict=True))
        return None if allowed[key] else turned_off(key)

    def _search_tool(self, service: str, uses: "_Uses") -> Tool:
        async def run(arguments: Json, progress: Progress, permit: Permit) -> ToolOutput:
            query = arguments.get("query")
            if not isinstance(query, str) or not 0 < len(query := " ".join(query.split())) <= LONGEST_QUERY:
                return ToolOutput("error", f"Give `query`, a text of at most {LONGEST_QUERY} characters.")
            return await uses.spend(query, permit, lambda: search(self._trusted, service, query))

        description, parameters = "Search the web. Gives titles, URLs and snippets.", takes(query="string")
        return Tool("web", "web_search", description, parameters, run, lambda _: False, core=True, read_only=True)

    def _fetch_tool(self, history: list[Message], uses: "_Uses") -> Tool:
        def needs_approval(arguments: Json) -> bool:
            """A URL that the model made up can carry what it has read to any site."""
            url = page_url(arguments.get("url"))
            return url is not None and uses.left > 0 and not _was_supplied(url, history)

        async def run(arguments: Json, progress: Progress, permit: Permit) -> ToolOutput:
            if (url := page_url(arguments.get("url"))) is None:
                return ToolOutput("error", "Give `url`, an http or https address with no password in it.")
            return await uses.spend(str(url), permit, lambda: fetch(self._public, url))

        description, parameters = "Read the text of a public web page.", takes(url="string")
        return Tool("web", "web_fetch", description, parameters, run, needs_approval, core=True, read_only=True)


class _Uses:
    def __init__(self, action: Literal["search", "fetch"], allowed: int, history: list[Message]) -> None:
        self._action, self._allowed, self.left = action, allowed, max(0, allowed - used(history, action))

    async def spend(self, target: str, permit: Permit, act: Callable[[], Awaitable[ToolOutput]]) -> ToolOutput:
        """Nothing is awaited before a use is counted, so calls that overlap get theirs in the order they began."""
        if not self.left:
            text = f"This reply has reached its limit of {self._allowed} for web_{self._action}. Use what you have."
            return ToolOutput("not_run", text)
        self.left -= 1
        await permit.confirm()
        output = await act()
        output.web.insert(0, WebPart(type="web", action=self._action, target=target))
        return output


def _was_supplied(url: httpx.URL, history: list[Message]) -> bool:
    """The whole URL must match: a longer or a shorter one says something that the user did not."""
    hosts, wanted = (url.host, url.raw_host.decode()), _place(url)
    candidates = (page_url(text) for text in _supplied(history, hosts))
    return any(candidate and _place(candidate) == wanted for candidate in candidates)


def _supplied(history: list[Message], hosts: tuple[str, str]) -> Iterator[str]:
    start = re.compile(rf"(https?://|(?<![a-z0-9.@/_-]))({'|'.join(map(re.escape, hosts))})", re.IGNORECASE)
    for message in history:
        typed = message.role == "user" and not message.origin
        for part in message.parts:
            if part["type"] == "source" and "url" in part:
                yield part["url"]
            elif typed and (part["type"] == "text" or part["type"] == "context"):
                for found in start.finditer(part["text"]):
                    if word := _WORD.match(part["text"], found.start(), found.start() + 2000):
                        yield from _unpunctuated(word[0])


def _unpunctuated(word: str) -> Iterator[str]:
    """A closing bracket or a full stop may belong to the URL, or to the sentence around it."""
    word = word.partition("](")[0]
    yield word
    for _ in range(5):
        if word[-1] in _CLOSING:
            yield (word := word[:-1])


def _place(url: httpx.URL) -> tuple[bytes, bytes, bytes]:
    return url.netloc, url.raw_path.partition(b"?")[0].removesuffix(b"/"), url.query
