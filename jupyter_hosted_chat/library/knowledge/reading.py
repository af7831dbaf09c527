"""Turn a file into passages."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from ...chat.errors import Invalid, TooLarge
from ...chat.text import well_formed

LONGEST_TEXT = 2_000_000  # bytes of text in one file
LARGEST_DOCUMENT = 50_000_000  # bytes of a notebook, a web page or a PDF, which are mostly pictures
PASSAGE = 1200  # bytes
SECTION = 300  # bytes in a passage, from which on a heading or a definition begins the next
OUTPUT = 600  # characters of each output of a cell

# Where to cut a text that is too long, from the best place to the worst.
_CUTS = [re.compile(cut) for cut in (r"(?<=\n\n)(?!\n)", r"(?<=\n)", r"(?<=[.!?] )|(?<=[。！？])", r"(?<= )")]
# A terminal's colours, as in logs and the outputs of cells, and embedded pictures.
_NOISE = re.compile(r"\x1b\[[0-9;]*[A-Za-z]|\x00|;base64,[A-Za-z0-9+/=]+")
_OPENS_SECTION = re.compile(r"#{1,6} |(?:async def|def|class|function) |@\w")


def passages_in(file: Path) -> list[str]:
    suffix = file.suffix.lower()
    read = {".ipynb": _notebook, ".pdf": _pdf, ".html": _page, ".htm": _page}.get(suffix)
    limit = LARGEST_DOCUMENT if read else LONGEST_TEXT
    if file.stat().st_size > limit:
        raise TooLarge(f"It is over the limit of {limit // 10**6} MB. Split it.")
    passages, size = [], 0
    for label, raw in (read or _plain)(file):
        text = well_formed(_NOISE.sub("", raw))
        if (size := size + len(text.encode())) > LONGEST_TEXT:
            raise TooLarge(f"It has over {LONGEST_TEXT // 10**6} MB of text. Split it.")
        passages += [label + passage for passage in split(text)]
    if suffix == ".pdf" and not passages:
        raise Invalid("It has no text, only pictures. Run it through OCR first.")
    return passages


def split(text: str) -> list[str]:
    passages, size = [""], 0
    for piece in _pieces(re.sub(r"\r\n?", "\n", text), _CUTS[0], _CUTS[1:]):
        length = len(piece.encode())
        if size + length > PASSAGE or (size >= SECTION and _OPENS_SECTION.match(piece)):
            passages.append("")
            size = 0
        passages[-1] += piece
        size += length
    return [passage.rstrip().lstrip("\n") for passage in passages if passage.strip()]


def _pieces(text: str, cut: re.Pattern[str], finer: list[re.Pattern[str]]) -> Iterator[str]:
    for piece in cut.split(text):
        if len(piece.encode()) <= PASSAGE:
            yield piece
        elif finer:
            yield from _pieces(piece, finer[0], finer[1:])
        else:
            yield from (piece[start : start + PASSAGE // 4] for start in range(0, len(piece), PASSAGE // 4))


def _plain(file: Path) -> Iterator[tuple[str, str]]:
    try:
        if "\0" not in (text := file.read_text(encoding="utf-8-sig")):
            yield "", text
            return
    except UnicodeDecodeError:
        pass
    raise Invalid("It is not text in UTF-8. Save it as UTF-8 text or as PDF.")


def _page(file: Path) -> Iterator[tuple[str, str]]:
    import turbohtml

    for label, html in _plain(file):
        page = turbohtml.parse(html)  # its text leaves titles and captions out
        yield label, "\n\n".join([*(each.text for each in page.select("head > title, caption")), page.to_text()])


def _notebook(file: Path) -> Iterator[tuple[str, str]]:
    try:
        texts = [text for cell in json.loads(file.read_bytes())["cells"] for text in _cell(cell)]
    except (AttributeError, KeyError, RecursionError, TypeError, ValueError):
        raise Invalid("It is not a valid notebook. Open it in Jupyter, and save it again.") from None
    yield "", "\n\n".join(texts)


def _cell(cell: dict[str, Any]) -> Iterator[str]:
    yield "".join(cell["source"])
    for output in cell.get("outputs", ()):
        error = f"{output['ename']}: {output['evalue']}" if "ename" in output else ""
        if text := "".join(output.get("text") or output.get("data", {}).get("text/plain", error)):
            yield f"Output:\n{text[:OUTPUT]}"


def _pdf(file: Path) -> Iterator[tuple[str, str]]:
    import pypdf

    try:
        for number, page in enumerate(pypdf.PdfReader(file).pages, 1):
            yield f"(page {number}) ", page.extract_text()
    except pypdf.errors.FileNotDecryptedError:
        raise Invalid("It needs a password. Save a copy without one.") from None
    except OSError:
        raise
    except Exception:  # a damaged file makes pypdf raise errors of many kinds
        raise Invalid("It is not a readable PDF. Export it again.") from None
