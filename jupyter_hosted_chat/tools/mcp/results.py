"""Turns an MCP tool result into what is stored and shown to the model. No `_meta` gets through."""

import base64
import json
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from ...chat.exchange import Image
from ...chat.images import media_type_of
from ...chat.message import AppLink, Json
from ...chat.tool import ToolOutput


def output_of(result: Json, app: AppLink | None = None, tidy: Callable[[Any], Any] = lambda data: data) -> ToolOutput:
    """`tidy` gives what is kept of the structured content."""
    structured = result.get("structuredContent")
    texts: list[str] = []
    images: list[Image] = []
    for block in result.get("content", ()):
        piece = _piece(block)
        if isinstance(piece, Image):
            images.append(piece)
        elif piece and not (structured is not None and _is_json_of(piece, structured)):
            texts.append(piece)
    structured = tidy(structured)
    # Beside a text, an app's data is meant for the app alone.
    if structured is not None and not (texts and (app or _only_wraps(structured, texts))):
        texts.append(json.dumps(structured, ensure_ascii=False, separators=(",", ":")))
    text = "\n".join(texts) or ("The tool returned an image." if images else "The tool returned nothing.")
    kept = structured if app and isinstance(structured, dict) else None
    return ToolOutput("error" if result.get("isError") else "ok", text, images, app=app, structured=kept)


def _piece(block: Json) -> str | Image:
    match block["type"]:
        case "text":
            return str(block["text"])
        case "resource_link":
            return f"[Resource {block['name']}: {block['uri']}] {block.get('description', '')}".strip()
        case "resource" if "text" in block["resource"]:
            return f"[Resource {block['resource']['uri']}]\n{block['resource']['text']}"
        case "resource":
            return _binary(block["resource"].get("mimeType"), block["resource"]["blob"], block["resource"]["uri"])
        case kind:
            return _binary(block.get("mimeType"), block.get("data", ""), kind)


def _binary(media_type: str | None, encoded: str, what: str) -> str | Image:
    with suppress(ValueError):
        if real_type := media_type_of(data := base64.b64decode(encoded)):
            return Image(real_type, data)
    return f"[Left out, as it cannot be shown: {what}, {media_type or 'binary'}, {len(encoded) * 3 // 4} bytes]"


def _is_json_of(text: str, value: Any) -> bool:
    with suppress(ValueError, RecursionError):
        return bool(json.loads(text) == value)
    return False


def _only_wraps(structured: Any, texts: list[str]) -> bool:
    """Servers repeat a plain value, or a list with one block for each item, as the only field of an object."""
    if not isinstance(structured, dict) or len(structured) != 1:
        return False
    (value,) = structured.values()
    items = value if isinstance(value, list) and len(value) == len(texts) else [value]
    return all(text == item or _is_json_of(text, item) for text, item in zip(texts, items, strict=False))
