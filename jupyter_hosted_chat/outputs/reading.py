"""Chooses the form of an output that says most in words, and names what no words convey."""

import json
import re
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from .charts import chart_in, read_chart
from .terminal import as_shown

PICTURES = ("image/png", "image/jpeg", "image/gif", "image/webp")
KINDS = 12  # of what is lacking that are named at once

_CHART = re.compile(r"application/vnd\.(plotly|vega|vegalite)\.v\d+[+.]json")
_JSON = re.compile(r"application/(geo\+)?json")
_UNREADABLE = {
    r"application/vnd\.jupyter\.widget-view": "the present state of a widget",
    r"application/vnd\.(bokehjs|holoviews)_exec": "an interactive Bokeh plot",
    r"application/vnd\.(bokehjs|holoviews)_load|(application|text)/javascript": "what a script draws",
    r"application/pdf": "a PDF",
    r"audio/": "a sound",
    r"video/": "a video",
    r"image/": "an image",
}
_WORD = re.compile(r"[^\W_]+")


class Reading(NamedTuple):
    text: str
    lacking: list[str]  # each is a phrase, such as "a sound"

    def noted(self) -> "Reading":
        """With a last line that tells the model what is lacking."""
        return self._replace(text=f"{self.text}\n[{not_sent(self.lacking)}]".lstrip("\n")) if self.lacking else self


def described(outputs: Iterable[Mapping[str, Any]]) -> Reading:
    """A cell's outputs, with a line in the place of each thing that the model does not get.

    A form whose content is None was too large to be passed on. Any other picture goes to the model beside this text.
    """
    lines, lacking = [], []
    for output in outputs:
        reading = read_output(output)
        data = output.get("data")
        if isinstance(data, dict) and any(data.get(kind) is not None for kind in PICTURES):
            reading = Reading(f"[an image] {reading.text}".strip(), [])  # it shows what the other forms would
        lines.append(reading.noted().text)
        lacking += reading.lacking
    return Reading("\n".join(filter(None, lines)), lacking)


def not_sent(lacking: Iterable[str]) -> str:
    return f"Shown in the notebook, but not sent: {'; '.join(list(dict.fromkeys(lacking))[:KINDS])}."


def read_output(output: Mapping[str, Any]) -> Reading:
    """Of any output in nbformat 4."""
    try:
        if "ename" in output:
            trace = "\n".join(output.get("traceback", ())) or f"{output['ename']}: {output['evalue']}"
            return Reading(as_shown(trace), [])
        if "text" in output:
            return Reading(as_shown("".join(output["text"])).rstrip(), [])
        return _display(output.get("data", {}))
    except (AttributeError, LookupError, RecursionError, TypeError, ValueError):  # a kernel may display anything
        return Reading("", ["an output that cannot be read"])


def _display(bundle: Mapping[str, Any]) -> Reading:
    data = {kind: content for kind, content in bundle.items() if content is not None}
    plain = as_shown("".join(data.get("text/plain", "")))
    for kind, content in data.items():
        if _CHART.fullmatch(kind):
            return Reading(*read_chart(content))
        if _JSON.fullmatch(kind):
            return Reading(json.dumps(content, ensure_ascii=False), [])
    html = "".join(data.get("text/html", ""))
    if html and not ("<math" in html and "text/latex" in data):
        chart = chart_in(html)
        return Reading(*read_chart(chart)) if chart else _markup(html, plain)
    if written := "".join(data.get("text/markdown") or data.get("text/latex") or ""):
        return Reading(as_shown(written), [])
    if "image/svg+xml" in data:
        return _markup("".join(data["image/svg+xml"]), plain)
    if any(kind not in data and kind not in PICTURES for kind in bundle):
        return Reading(plain, ["an output of many megabytes"])
    known = (what for kind, what in _UNREADABLE.items() if any(re.match(kind, each) for each in bundle))
    unknown = (f"an output of the type {kind[:100]}" for kind in bundle if kind != "text/plain")
    return Reading(plain, [*known, *unknown][:1])


def _markup(html: str, plain: str) -> Reading:
    """A data frame or a vector of R says the same in its plain text, and more briefly."""
    from .markup import read_page  # its parser is slow to import

    text, words, lacking = read_page(html)
    is_bare = plain.startswith("<") and plain.endswith(">")  # as Python writes an object that has no `repr`
    repeats = not is_bare and set(_WORD.findall(words)) <= set(_WORD.findall(plain))
    return Reading(plain if (repeats and plain) or not text else text, lacking)
