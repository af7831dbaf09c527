"""Turn a file into passages, without its secrets."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from ...chat.cuts import end_of, start_of
from ...chat.errors import Invalid, TooLarge
from ...chat.retrieved import PASSAGE
from ...chat.text import well_formed
from ...chat.tokens import BYTES_PER_TOKEN, head
from ...masking.text import masked

LONGEST_TEXT = 2_000_000  # bytes of text in one file
LARGEST_DOCUMENT = 50_000_000  # bytes of a notebook, a web page or a PDF, which are mostly pictures
SECTION = 300  # bytes in a passage, from which on a heading or a definition begins the next
OUTPUTS = (LONGEST_TEXT, 100_000, 20_000, 3000, 600)  # characters of each output: the first with which all fit

# Where to cut a text that is too long, from the best place to the worst; after these, between words.
_CUTS = [re.compile(cut) for cut in (r"(?<=\n\n)(?!\n)", r"(?<=\n)", r"(?<=[.!?] )|(?<=[。！？])")]
# A terminal's colours, as in logs and the outputs of cells, and embedded pictures.
_NOISE = re.compile(r"\x1b\[[0-9;]*[A-Za-z]|\x00|;base64,[A-Za-z0-9+/=]+")
_OPENS_SECTION = re.compile(r"#{1,6} |(?:async def|def|class|function) |@\w")


class _Text(NamedTuple):
    text: str
    label: str = ""  # begins each of its passages
    shortfall: str | None = None


def passages_in(file: Path) -> tuple[list[str], str | None]:
    """With what they lack of the file, if anything."""
    suffix = file.suffix.lower()
    read = {".ipynb": _notebook, ".pdf": _pdf, ".html": _page, ".htm": _page}.get(suffix)
    limit = LARGEST_DOCUMENT if read else LONGEST_TEXT
    if file.stat().st_size > limit:
        raise TooLarge(f"It is over the limit of {limit // 10**6} MB. Split it.")
    passages, size, lacking = [], 0, None
    for raw, label, shortfall in (read or _plain)(file):
        text, lacking = masked(_clean(raw)), lacking or shortfall
        if (size := size + len(text.encode())) > LONGEST_TEXT:
            raise TooLarge(f"It has over {LONGEST_TEXT // 10**6} MB of text. Split it.")
        passages += [label + passage for passage in split(text)]
    if suffix == ".pdf" and not passages:
        raise Invalid("It has no text, only pictures. Run it through OCR first.")
    return passages, lacking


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
            start = 0
            while start < len(piece):
                yield (words := head(piece[start : start + 2 * PASSAGE], PASSAGE // BYTES_PER_TOKEN))
                start += len(words)


def _clean(text: str) -> str:
    return well_formed(_NOISE.sub("", text))


def _plain(file: Path) -> Iterator[_Text]:
    try:
        if "\0" not in (text := file.read_text(encoding="utf-8-sig")):
            yield _Text(text)
            return
    except UnicodeDecodeError:
        pass
    raise Invalid("It is not text in UTF-8. Save it as UTF-8 text or as PDF.")


def _page(file: Path) -> Iterator[_Text]:
    import turbohtml

    for html, *_ in _plain(file):
        page = turbohtml.parse(html)  # its text leaves titles and captions out
        yield _Text("\n\n".join([*(each.text for each in page.select("head > title, caption")), page.to_text()]))


def _notebook(file: Path) -> Iterator[_Text]:
    try:
        cells = [list(map(_clean, _cell(cell))) for cell in json.loads(file.read_bytes())["cells"]]
    except (AttributeError, KeyError, RecursionError, TypeError, ValueError):
        raise Invalid("It is not a valid notebook. Open it in Jupyter, and save it again.") from None
    for most in OUTPUTS:
        text = "\n\n".join(
            part for source, *outputs in cells for part in (source, *(_output(o, most) for o in outputs))
        )
        if len(text.encode()) <= LONGEST_TEXT:
            break
    shortfall = f"Its outputs are too long, so each is read only up to {most:,} characters. Clear the long ones."
    yield _Text(text, shortfall=shortfall if any(len(one) > most for cell in cells for one in cell[1:]) else None)


def _cell(cell: dict[str, Any]) -> Iterator[str]:
    """Its source, and then its outputs."""
    yield "".join(cell["source"])
    for output in cell.get("outputs", ()):
        error = f"{output['ename']}: {output['evalue']}" if "ename" in output else ""
        if text := "".join(output.get("text") or output.get("data", {}).get("text/plain", error)):
            yield text


def _output(text: str, most: int) -> str:
    if len(text) > most:
        text = masked(text)  # before a cut can part a secret from its name
    if len(text) > most:
        start, end = start_of(text, most // 2), end_of(text, most // 2)
        text = f"{start}\n[{len(text) - len(start) - len(end):,} characters were left out here.]\n{end}"
    return f"Output:\n{text}"


def _pdf(file: Path) -> Iterator[_Text]:
    import pypdf

    try:
        for number, page in enumerate(pypdf.PdfReader(file).pages, 1):
            yield _Text(page.extract_text(), f"(page {number}) ")
    except pypdf.errors.FileNotDecryptedError:
        raise Invalid("It needs a password. Save a copy without one.") from None
    except OSError:
        raise
    except Exception:  # a damaged file makes pypdf raise errors of many kinds
        raise Invalid("It is not a readable PDF. Export it again.") from None
