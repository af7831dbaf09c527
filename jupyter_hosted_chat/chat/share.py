"""A share link, and the frame of the page that it leads to."""

import secrets
from dataclasses import dataclass, field
from html import escape
from time import time

from .message import new_id

PAGE_POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; base-uri 'none'; form-action 'none'"

_NOTICE_STYLE = "body{font:16px/1.5 system-ui,sans-serif;margin:25vh auto 0;max-width:28em;padding:0 1em}"


@dataclass(frozen=True)
class Share:
    owner: str
    conversation_id: str
    title: str
    messages: int
    tools: bool
    reasoning: bool
    context: bool
    expires_at: float | None
    token: str = field(default_factory=lambda: secrets.token_hex(20), repr=False)
    id: str = field(default_factory=new_id)
    created_at: float = field(default_factory=time)


def framed_page(title: str, style: str, body: str) -> bytes:
    """It carries its own policy, so that a preview or a saved copy is as closed as the link."""
    return f"""<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="{PAGE_POLICY}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<meta name="robots" content="noindex, nofollow, noarchive">
<meta name="referrer" content="no-referrer">
<link rel="icon" href="data:,">
<title>{escape(title)}</title>
<style>{style}</style>
<main>
<h1 dir="auto">{escape(title)}</h1>
{body}
</main>
</html>
""".encode()


def notice_page(title: str, text: str) -> bytes:
    return framed_page(title, _NOTICE_STYLE, f"<p>{escape(text)}</p>")
