"""Reads the text of one web page, within limits on its size and time."""

import asyncio
import re
import zlib
from typing import Any

import httpx

from ...chat.cuts import brief, start_of
from ...chat.lanes import in_thread
from ...chat.message import SourcePart
from ...chat.text import well_formed
from ...chat.tool import ToolOutput

SECONDS = 20
MOST_BYTES = 2 * 2**20
MOST_CHARACTERS = 100_000
MOST_REDIRECTS = 5
IDENTITY = {"Accept-Encoding": "identity"}

_TEXT_TYPE = re.compile(r"text/.*|application/(.*\+)?(json|xml|yaml|x-yaml|toml|javascript)|")


class UnreadablePage(Exception):
    """Says why, in words that follow a colon."""


async def fetch(client: httpx.AsyncClient, url: httpx.URL) -> ToolOutput:
    """`client` refuses addresses that are not public, and so guards each redirect too."""
    try:
        async with asyncio.timeout(SECONDS):
            response, body = await _download(client, url)
        title, text = await in_thread(_extract, response, body)
    except TimeoutError:
        return ToolOutput("error", f"The page could not be read: it took more than {SECONDS} seconds.")
    except (UnreadablePage, httpx.HTTPError, httpx.InvalidURL, UnicodeError) as error:
        return ToolOutput("error", f"The page could not be read: {str(error).rstrip('.')}.")
    final, title, warning = str(response.url), brief(title, 200), None
    if len(text) > MOST_CHARACTERS or len(body) == MOST_BYTES:  # the download, too, may have ended within a number
        text = start_of(text, min(MOST_CHARACTERS, len(text) - 1))
        warning = f"The page {final} is too long, so the model got only its first {len(text):,} characters."
        text += "\n\n[The rest of the page was left out: it is too long.]"
    source = SourcePart(type="source", title=title or final, url=final)
    return ToolOutput("ok", f"{title}\n{final}\n\n{text}".lstrip(), web=[source], warning=warning)


def page_url(text: Any) -> httpx.URL | None:
    """None for anything but an address on the web."""
    if not isinstance(text, str) or len(text) > 2000:
        return None
    text = text.strip().partition("#")[0]
    try:
        url = httpx.URL(text if re.match(r"[A-Za-z][A-Za-z0-9+-]*:(?!\d)", text) else f"https://{text}")
        valid = url.scheme in ("http", "https") and url.host and not url.userinfo and 0 <= (url.port or 0) < 65536
    except (httpx.InvalidURL, ValueError):
        return None
    return url if valid else None


async def read_body(response: httpx.Response) -> bytes:
    """At most `MOST_BYTES`. Unpacked here, since httpx sets no limit on what a compressed body grows to."""
    body = bytearray()
    async for chunk in response.aiter_raw():
        body += chunk
        if len(body) >= MOST_BYTES:
            break
    if response.headers.get("content-encoding", "identity").lower() in ("identity", ""):
        return bytes(body[:MOST_BYTES])
    try:
        return zlib.decompressobj(zlib.MAX_WBITS | 32).decompress(body, MOST_BYTES)
    except zlib.error:
        raise UnreadablePage("it is compressed in a way that was not asked for") from None


async def _download(client: httpx.AsyncClient, url: httpx.URL) -> tuple[httpx.Response, bytes]:
    headers = {"Accept": "text/html, text/*;q=0.9, */*;q=0.5", **IDENTITY}
    for _ in range(MOST_REDIRECTS + 1):
        async with client.stream("GET", url, headers=headers) as response:
            if response.next_request is None:
                if not response.is_success:
                    raise UnreadablePage(f"the site answered HTTP {response.status_code}")
                if not _TEXT_TYPE.fullmatch(kind := _media_type(response)):
                    raise UnreadablePage(f"it is {kind[:100]}, and only HTML and text can be fetched")
                return response, await read_body(response)
            if (target := page_url(str(response.next_request.url))) is None:
                raise UnreadablePage("it redirects to something that is not a web page")
            url = target
    raise UnreadablePage(f"it redirects more than {MOST_REDIRECTS} times")


def _extract(response: httpx.Response, body: bytes) -> tuple[str, str]:
    """The title and the text."""
    headers = {"Content-Type": response.headers.get("content-type", "")}
    text = well_formed(httpx.Response(200, headers=headers, content=body).text)
    if _media_type(response) not in ("text/html", "application/xhtml+xml"):
        return "", text
    import trafilatura  # slow to import

    page = trafilatura.load_html(text if response.charset_encoding else body)
    title = "" if page is None else " ".join((page.findtext(".//title") or "").split())
    if page is None or not (content := trafilatura.extract(page, output_format="markdown", include_comments=False)):
        raise UnreadablePage("it has no text, perhaps because it needs JavaScript")
    return title, content


def _media_type(response: httpx.Response) -> str:
    return str(response.headers.get("content-type", "")).partition(";")[0].strip().lower()
