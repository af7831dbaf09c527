"""Searches the web through SearXNG's JSON API."""

import asyncio
import json
from typing import Any

import httpx

from ...chat.cuts import brief
from ...chat.message import SourcePart
from ...chat.text import well_formed
from ...chat.tool import ToolOutput
from .fetch import IDENTITY, SECONDS, UnreadablePage, page_url, read_body

MOST_RESULTS = 6

_CHECK = "An administrator should check c.HostedChat.searxng_url."
_REFUSALS = {
    403: "The search service does not allow JSON. An administrator should add `json` to `search.formats` in SearXNG.",
    429: "The search service is limiting requests. Try later, or have this server exempted from SearXNG's limiter.",
}


async def search(client: httpx.AsyncClient, service: str, query: str) -> ToolOutput:
    try:
        url = _search_url(service, query)
        async with asyncio.timeout(SECONDS), client.stream("GET", url, headers=IDENTITY) as response:
            if not response.is_success:
                other = f"The search service answered HTTP {response.status_code}. {_CHECK}"
                return ToolOutput("error", _REFUSALS.get(response.status_code, other))
            found = well_formed(json.loads(await read_body(response)))
        sources = _sources(found["results"])
    except (httpx.HTTPError, httpx.InvalidURL, TimeoutError):
        return ToolOutput("error", f"The search service could not be reached. {_CHECK}")
    except (UnreadablePage, ValueError, LookupError, TypeError, RecursionError):
        return ToolOutput("error", f"The search service did not answer as SearXNG does. {_CHECK}")
    if not sources and found.get("unresponsive_engines"):
        return ToolOutput("error", "No results: some of the search service's engines did not answer. Try later.")
    listed = [f"{source['title']}\n{source['url']}\n{source['snippet']}".strip() for source in sources]
    return ToolOutput("ok", "\n\n".join(listed) or "No results. Try other words.", web=[*sources])


def _search_url(service: str, query: str) -> httpx.URL:
    """The setting may be the instance's address or that of its search page, as other products want it."""
    url = httpx.URL(service.strip())
    url = url.copy_with(path=url.path.rstrip("/").removesuffix("/search") + "/search")
    return url.copy_merge_params({"q": query, "format": "json"})


def _sources(results: list[Any]) -> list[SourcePart]:
    sources: dict[str, SourcePart] = {}
    for result in results:
        if isinstance(result, dict) and (url := page_url(result.get("url"))) and len(sources) < MOST_RESULTS:
            title, snippet = (" ".join(str(result.get(name) or "").split()) for name in ("title", "content"))
            source = SourcePart(
                type="source", title=brief(title, 200) or url.host, url=str(url), snippet=brief(snippet, 400)
            )
            sources.setdefault(str(url), source)
    return list(sources.values())
