"""Turns a kernel's messages into the outputs that a notebook stores. It imports nbclient, which is slow."""

# mypy: disable-error-code="no-untyped-call"

import logging
import re
from dataclasses import dataclass, field
from typing import Any

from nbclient import NotebookClient
from nbformat import NotebookNode, ValidationError
from nbformat.v4 import new_output

from ....chat.message import Json
from .cutting import Printed, fitting

_JSON = re.compile(r"application/(.*\+)?json")
MOST_AREAS = 500  # that are remembered, for a later update of a display or a widget


@dataclass(eq=False)
class Area:
    """Where outputs go: a cell, or an Output widget."""

    cell_id: str | None = None
    comm_id: str | None = None
    code: str | None = None
    outputs: list[Any] = field(default_factory=list)  # each a `NotebookNode` with its `size`, and maybe `printed`
    clears: bool = False  # at its next output
    execution_count: int | None = None

    def __getitem__(self, key: str) -> Any:
        """nbclient takes it for a cell."""
        return getattr(self, key)

    def __setitem__(self, key: str, value: object) -> None:
        """The execution count, which scratch code must not get."""

    def stored(self) -> list[Json]:
        kept = ("output_type", "name", "text", "data", "metadata", "execution_count", "ename", "evalue", "traceback")
        return [{key: _opened(output[key]) for key in kept if key in output} for output in self.outputs]


class _Sealed(str):
    """A value that nbformat takes for an empty text. It would copy, or even print, all of a large one to check it."""

    value: Any


class Areas(NotebookClient):
    """Those of one process of a kernel. nbclient knows what each message does to them; this adds the bounds."""

    def __init__(self) -> None:
        super().__init__(NotebookNode(), record_timing=False, log=logging.getLogger(f"{__name__}.nbclient"))
        self.log.setLevel(logging.WARNING)  # below that, it writes out every message
        self.widgets: dict[str, Area] = {}  # by comm
        self.nb = {"cells": _ByItself()}  # type: ignore[assignment]

    def begin(self, cell_id: str | None, code: str) -> Area:
        self._forget([area for area in self._displaying() if cell_id and area.cell_id == cell_id])
        self._forget(self._displaying()[:-MOST_AREAS])
        return Area(cell_id, code=code)

    def take(self, area: Any, message: Json, size: int) -> list[Area]:
        """Returns the areas that it has changed."""
        display_id = _display_id(message)
        changed = [area, *self._display_id_map.get(display_id, ())]
        self.clear_before_next_output = area.clears
        try:
            output = self.process_message({**message, "content": _sealed(message["content"])}, area, area)
        except (ValidationError, KeyError, AttributeError):
            note = {"name": "stderr", "text": "[The kernel sent an output that a notebook cannot hold.]\n"}
            return self.take(
                area, {**message, "header": {"msg_type": "stream"}, "msg_type": "stream", "content": note}, 0
            )
        area.clears = self.clear_before_next_output
        self.output_hook_stack.clear()  # it gains an entry for every request
        if output:
            output["size"] = size
            if output["output_type"] == "stream":
                _join_stream(area.outputs)
        return changed

    def bound(self, area: Area) -> None:
        outputs = area.outputs
        note = next((at for at, output in enumerate(outputs) if "cut" in output), None)
        sizes = [output.get("size", 0) for output in outputs]
        start = fitting(sizes) if note is None else note
        stop = len(outputs) - fitting(sizes[start + (note is not None) :][::-1])
        if cut := sum(output.get("cut", 1) for output in outputs[start:stop]):
            text = f"[… {cut:,} output{'s were' if cut > 1 else ' was'} cut …]\n"
            outputs[start:stop] = [NotebookNode(output_type="stream", name="stderr", text=text, cut=cut)]
        shift = stop - start - 1 if cut else 0
        for display_id, places in list(self._display_id_map.items()):
            if area in places:
                places[area] = [at if at < start else at - shift for at in places[area] if not start <= at < stop]
                if not places[area]:
                    self._unlist(display_id, area)

    def overhear(self, message: Json) -> None:
        """Any message about a widget, and those of other people's cells."""
        kind, content = message["msg_type"], message["content"]
        if kind == "comm_close":
            self.widgets.pop(content["comm_id"], None)
        elif kind in ("comm_open", "comm_msg"):
            self._note_widget(content["comm_id"], widget_state(message), message)
        elif kind == "execute_input":  # a cell that the user runs again no longer has the outputs that we know
            self._forget([area for area in self._displaying() if area.code == content["code"]])
        elif kind == "display_data":
            self._forget(list(self._display_id_map.get(_display_id(message), ())))

    def capture(self, message: Json) -> tuple[Area | None, bool]:
        """The Output widget that begins or ends capturing by this message, if any, and whether it begins."""
        state = widget_state(message)
        return self.widgets.get(message["content"]["comm_id"]) if "msg_id" in state else None, bool(state.get("msg_id"))

    def _note_widget(self, comm_id: str, state: Json, message: Json) -> None:
        if message["msg_type"] == "comm_open" and state.get("_model_name") == "OutputModel":
            self.widgets[comm_id] = Area(comm_id=comm_id)
            if len(self.widgets) > MOST_AREAS:
                del self.widgets[next(iter(self.widgets))]
        area = self.widgets.get(comm_id)
        if area and isinstance(state.get("outputs"), list) and state["outputs"] != area.stored():
            self._forget([area])
            area.outputs = list(map(NotebookNode, state["outputs"]))

    def _displaying(self) -> list[Area]:
        return list({area: None for places in self._display_id_map.values() for area in places})

    def _forget(self, areas: list[Area]) -> None:
        for area in areas:
            for display_id in [each for each, places in self._display_id_map.items() if area in places]:
                self._unlist(display_id, area)

    def _unlist(self, display_id: str, area: Area) -> None:
        del self._display_id_map[display_id][area]
        if not self._display_id_map[display_id]:
            del self._display_id_map[display_id]


class _ByItself:
    """Stands for the notebook's cells: where nbclient keeps a cell's index, it is given the area itself."""

    def __getitem__(self, area: Area) -> Area:
        return area


def widget_state(message: Json) -> Json:
    data = message["content"].get("data")
    state = data.get("state") if isinstance(data, dict) else None
    return state if isinstance(state, dict) else {}


def _sealed(content: Json) -> Json:
    def seal(value: object, kind: str = "") -> object:
        if not (isinstance(value, str) or _JSON.fullmatch(kind)):
            return value
        sealed = _Sealed()
        sealed.value = value
        return sealed

    if "data" in content:
        return {**content, "data": {kind: seal(form, kind) for kind, form in content["data"].items()}}
    return {**content, "text": seal(content["text"])} if "text" in content else content


def _opened(part: Any) -> Any:
    if isinstance(part, dict):
        return {key: _opened(value) if isinstance(value, _Sealed) else value for key, value in part.items()}
    return part.value if isinstance(part, _Sealed) else part


def _display_id(message: Json) -> Any:
    return (message["content"].get("transient") or {}).get("display_id")


def _join_stream(outputs: list[Any]) -> None:
    text = _opened(outputs[-1]["text"])
    if len(outputs) > 1 and "printed" in outputs[-2] and outputs[-2]["name"] == outputs[-1]["name"]:
        outputs.pop()
    output = outputs[-1]
    output.setdefault("printed", Printed()).add(text)
    output["text"] = str(output["printed"])
    output["size"] = len(output["text"])


new_output("stream")  # nbformat reads and compiles its schema at the first output, which must not be on the event loop
