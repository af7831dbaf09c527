"""Write a transcript as Markdown. This blocks.

Markdown viewers run HTML and load images, so what users, models and tools wrote is made inert first.
"""

import re

from ...chat.conversation import UNTITLED
from ...chat.message import Part
from ...chat.transcript import Transcript
from ...notebook.markdown import inert, literal
from .fences import closed
from .wording import OUTCOMES, UNFINISHED, WEB_ACTIONS, arguments_of, speeches


def as_markdown(transcript: Transcript) -> bytes:
    pieces = [f"# {literal(transcript.title or UNTITLED)}"]
    for speech in speeches(transcript):
        pieces.append(f"## {literal(speech.speaker)}")
        for part in speech.parts:
            if part["type"] == "image":
                pieces.append(f"![{literal(part['name'])}]({transcript.images[part['attachment_id']].data_url})")
            else:
                pieces.append(markdown_of(part))
        if speech.unfinished:
            pieces.append(f"> {UNFINISHED}")
    return ("\n\n".join(pieces) + "\n").encode()


def markdown_of(part: Part) -> str:
    """Any part but an image."""
    if part["type"] == "text":
        return inert(closed(part["text"])).strip("\n")
    if part["type"] == "reasoning":
        return _folded("Reasoning", inert(closed(part["text"])))
    if part["type"] == "context":
        return f"**Attached:** {literal(part['label'])}\n\n{_fenced(part['text'])}"
    if part["type"] == "passage":
        return _folded("Passage", f"{literal(part['path'])}\n\n{_fenced(part['text'])}")
    if part["type"] == "tool_call":
        return f"**Tool call:** {literal(part['name'])}\n\n{_fenced(arguments_of(part), 'json')}"
    if part["type"] == "tool_result":
        return _folded(OUTCOMES[part["outcome"]], _fenced(part["text"]))
    if part["type"] == "web":
        return f"**{WEB_ACTIONS[part['action']]}:** {literal(part['target'])}"
    if part["type"] == "source":
        return f"**Source:** {literal(part['title'])} {literal(part.get('url') or part.get('path') or '')}".rstrip()
    return ""


def _fenced(text: str, language: str = "text") -> str:
    fence = "`" * max(3, 1 + max(map(len, re.findall(r"`+", text)), default=0))
    return inert(f"{fence}{language}\n{text.rstrip()}\n{fence}").strip("\n")


def _folded(label: str, markdown: str) -> str:
    return f"<details><summary>{label}</summary>\n\n{markdown.strip()}\n\n</details>"
