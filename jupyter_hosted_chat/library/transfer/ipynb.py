"""Write a transcript as a notebook, with its code in code cells. This blocks."""

import ast
import warnings
from collections import Counter
from dataclasses import dataclass, field

from nbformat import from_dict, v4

from ...chat.conversation import UNTITLED
from ...chat.message import Json
from ...chat.transcript import Transcript
from ...notebook.markdown import inert, literal
from .fences import Fence, closed, fences_in, lines_of
from .markdown import markdown_of
from .wording import UNFINISHED, speeches

LANGUAGES = {**dict.fromkeys(("python", "python3", "py", "ipython", "ipython3"), "python"), "r": "R", "julia": "julia"}
KERNELS = {"python": ("python3", "Python 3"), "R": ("ir", "R"), "julia": ("julia", "Julia")}


def as_notebook(transcript: Transcript) -> bytes:
    texts = [part["text"] for message in transcript.messages for part in message.parts if part["type"] == "text"]
    fences = {text: [fence for fence in fences_in(text) if fence.code.strip()] for text in texts}
    named = Counter(name for text in texts for fence in fences[text] if (name := LANGUAGES.get(fence.language)))
    language = max(named, key=named.__getitem__, default="python")
    cells = _Cells()
    cells.prose(f"# {literal(transcript.title or UNTITLED)}")
    for speech in speeches(transcript):
        cells.end_prose()
        cells.prose(f"## {literal(speech.speaker)}")
        for part in speech.parts:
            if part["type"] == "image":
                image = transcript.images[part["attachment_id"]]
                cells.images[part["attachment_id"]] = {image.media_type: image.base64}
                cells.prose(f"![{literal(part['name'])}](attachment:{part['attachment_id']})")
            elif part["type"] == "text":
                text = part["text"]
                broken_off = speech.unfinished and closed(text) != text  # half a statement may run, and do harm
                cells.split(text, _runnable(fences[text][:-1] if broken_off else fences[text], language))
            else:
                cells.prose(markdown_of(part))
        if speech.unfinished:
            cells.prose(f"> {UNFINISHED}")
    cells.end_prose()
    name, display_name = KERNELS[language]
    kernel = {"name": name, "display_name": display_name, "language": language}
    metadata = {"kernelspec": kernel, "language_info": {"name": language}}
    # Not by `new_code_cell` and its like, which validate each cell and make a long export five times as slow.
    notebook = {"cells": cells.done, "metadata": metadata, "nbformat": v4.nbformat, "nbformat_minor": v4.nbformat_minor}
    return f"{v4.writes(from_dict(notebook))}\n".encode()  # type: ignore[no-untyped-call]


@dataclass
class _Cells:
    done: list[Json] = field(default_factory=list)
    paragraphs: list[str] = field(default_factory=list)
    images: Json = field(default_factory=dict)

    def prose(self, markdown: str) -> None:
        if markdown.strip():
            self.paragraphs.append(markdown.strip("\n"))

    def end_prose(self) -> None:
        if self.paragraphs:
            self._add("markdown", "\n\n".join(self.paragraphs), {"attachments": self.images} if self.images else {})
        self.paragraphs, self.images = [], {}

    def split(self, markdown: str, code: list[Fence]) -> None:
        lines, position = lines_of(markdown), 0
        for fence in code:
            self.prose(inert("\n".join(lines[position : fence.start])))
            self.end_prose()
            self._add("code", fence.code.strip("\n"), {"execution_count": None, "outputs": []})
            position = fence.end
        self.prose(inert(closed("\n".join(lines[position:]))))

    def _add(self, kind: str, source: str, more: Json) -> None:
        self.done.append({"cell_type": kind, "id": f"cell-{len(self.done)}", "metadata": {}, "source": source, **more})


def _runnable(fences: list[Fence], language: str) -> list[Fence]:
    """Blocks that name no language are mostly output, so they count only as the sole code of a message."""
    named = [fence for fence in fences if LANGUAGES.get(fence.language) == language]
    if named or language != "python":
        return named
    return [fence for fence in fences if not fence.language and _is_python(fence.code)]


def _is_python(code: str) -> bool:
    """Whether it parses, and does more than name a value, as output would."""
    try:
        with warnings.catch_warnings(action="ignore", category=SyntaxWarning):
            body = ast.parse(code).body if len(code) < 20_000 else []
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return False
    values = [step.value if isinstance(step, ast.Expr) else step for step in body]
    return any(isinstance(value, ast.Call | ast.stmt) and not isinstance(value, ast.AnnAssign) for value in values)
