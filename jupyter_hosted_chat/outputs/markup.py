"""The content of an HTML or SVG output."""

import re
from typing import NamedTuple

import turbohtml

from .parsing import parsed

GROWTH = 10  # times the size of its HTML that a page's tables may take, once their merged cells are filled in
LARGE, DEEP = 200_000, 100  # characters and levels: each search of a page takes its size times its depth

_UNREADABLE = {
    "img": "a picture in a page",
    "canvas, script": "what a script draws",
    "iframe, embed, object": "an embedded page",
    "math": "the layout of a formula",
    "audio": "a sound",
    "video": "a video",
    "input:not([type=checkbox], [type=hidden]), select": "the state of a form",
}
_UNSEEN = (
    "head, script, style, noscript, template, iframe, audio, video, "
    "[hidden], [style*='display:none'], [style*='display: none']"
)
_MARKS = {"sup": ("^(", ")"), "sub": ("_(", ")"), "s, del, strike": ("~~", "~~")}  # or 10³ would be read as 103
_LABEL = "text, title, desc, foreignObject"
DRAWING = "the shapes of an SVG drawing"


class Page(NamedTuple):
    text: str
    words: str  # all that it says, without the marks of its layout
    lacking: list[str]


def read_page(html: str) -> Page:
    """Raises ValueError for a page that would take far more time or room than others of its size."""
    page = parsed(html)
    if len(html) > LARGE and page.select_one(" > ".join("*" * DEEP)):
        raise ValueError("nested too deeply")
    if page.select_one("[class*=text-repr-fallback]"):  # scikit-learn and xarray say that their plain text is as good
        return Page("", "", [])
    lacking = [what for selector, what in _UNREADABLE.items() if page.select_one(selector)]
    if page.select_one("table") and (
        page.select_one("td[style*=color]") or any("color" in style.text for style in page.select("style"))
    ):
        lacking.append("the colours of a table")
    page.remove(_UNSEEN)
    if drawings := page.select("svg:not(svg svg)"):
        lacking.append(DRAWING)
    for drawing in drawings:
        _replace(drawing, _labels(drawing))
    words = " ".join(page.stripped_strings)
    if not (words or lacking) and page.select_one("body *"):
        lacking.append("a page without words")
    for selector, (before, after) in _MARKS.items():
        for element in page.select(selector):
            element.insert_before(turbohtml.Text(before))
            element.insert_after(turbohtml.Text(after))
    _write_tables(page, GROWTH * len(html))
    text = page.to_text(turbohtml.PlainText(links="inline", images=True))
    return Page(re.sub(r"\n{3,}", "\n\n", text).strip("\n"), words, lacking)


def _labels(drawing: turbohtml.Element) -> str:
    """Matplotlib draws letters as shapes, and puts each label into a comment beside them."""
    for label in drawing.remove("metadata").select(f":is({_LABEL}):not(:is({_LABEL}) *)"):
        label.replace_with(turbohtml.E.text(label.text))  # with nothing inside, so that no word is read twice
    labels = (
        turbohtml.unescape(node.data) if isinstance(node, turbohtml.Comment) else node.text
        for node in drawing.descendants
        if isinstance(node, turbohtml.Comment) or (isinstance(node, turbohtml.Element) and node.tag == "text")
    )
    return "\n".join(filter(None, map(_one_line, labels)))


def _write_tables(page: turbohtml.Document, room: int) -> None:
    """With tabs between cells, and a merged cell repeated, so that each value stands below its heading."""
    for block in page.select("table :is(br, div, li, p, pre, table td, table th)"):
        block.insert_after(turbohtml.Text(" "))
    spans = page.select("table [colspan], table [rowspan]")
    if sum(_span(cell, "colspan") * _span(cell, "rowspan") * len(cell.text) for cell in spans) > room:
        raise ValueError("merged cells")
    for table in page.select("table:not(table table)"):
        rows = table.rows()
        if (room := room - sum(map(len, rows))) < 0:
            raise ValueError("padded rows")
        lines = [_one_line(caption.text) for caption in table.select("caption")]
        _replace(table, "\n".join([*lines, *("\t".join(map(_one_line, row)) for row in rows)]))


def _span(cell: turbohtml.Element, name: str) -> int:
    digits = re.search(r"[1-9][0-9]{0,5}", str(cell.attr(name) or "1"))
    return int(digits[0]) if digits else 1000  # 0 reaches to the table's end


def _replace(element: turbohtml.Element, text: str) -> None:
    element.replace_with(turbohtml.E.pre(text))


def _one_line(text: str) -> str:
    return " ".join(text.split())
