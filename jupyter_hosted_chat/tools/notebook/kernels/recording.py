"""Fills in a run from the messages of its request."""

import asyncio
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from ....chat.message import Json
from .model import Run

if TYPE_CHECKING:
    from .outputs import Area, Areas

PAUSE = 0.05  # seconds between two updates of a run
LONG = 10_000  # bytes of a printed text that is not worth joining to the next
_SHOWING = ("display_data", "update_display_data", "execute_result", "error", "clear_output")


class Recording:
    def __init__(self, areas: "Areas", cell: "Area", run: Run, changed: Callable[[], object], kernels: Any) -> None:
        self._areas, self._cell, self._run, self._changed, self._kernels = areas, cell, run, changed, kernels
        self._captors: list[Area] = []  # Output widgets whose `with` block is open
        self._touched: set[Area] = set()
        self._stream: Json | None = None  # the first of a row of printed texts, which are taken as one
        self._texts: list[str] = []
        self._timer: asyncio.TimerHandle | None = None
        self.widgets: set[Area] = set()  # that have captured something
        self.has_begun = False

    def heard(self, message: Json) -> None:
        kind, content = message["msg_type"], message["content"]
        if self._stream and (kind != "stream" or content["name"] != self._stream["content"]["name"]):
            self._take_stream()
        if kind == "stream":
            self._stream = self._stream or message
            self._texts.append(content["text"])
            if message["size"] > LONG:
                self._take_stream()
        elif kind == "execute_input":
            self.has_begun = True
            if self._cell.cell_id:
                self._run.execution_count = self._cell.execution_count = content.get("execution_count")
        elif kind == "execute_reply":
            self._take_pages(message)
        elif kind in _SHOWING:
            self._take(self._without_traceback(message) if kind == "error" else message)
        elif kind.startswith("comm_"):
            self._note_capture(message)
        self._timer = self._timer or asyncio.get_running_loop().call_later(PAUSE, self.publish)

    def publish(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._take_stream()
        self._timer, touched, self._touched = None, self._touched, set()
        for area in touched:
            self._areas.bound(area)
            if area is self._cell:
                self._run.outputs = area.stored()
            elif area.cell_id:
                self._run.elsewhere[area.cell_id] = Run("ok", area.stored(), area.execution_count)
            elif area.comm_id:
                self.widgets.add(area)
        self._changed()

    def _take(self, message: Json) -> None:
        area = self._captors[-1] if self._captors else self._cell
        self._touched.update(self._areas.take(area, message, message["size"]))

    def _take_stream(self) -> None:
        if first := self._stream:
            text, self._stream, self._texts = "".join(self._texts), None, []
            self._take({**first, "content": {**first["content"], "text": text}})

    def _take_pages(self, reply: Json) -> None:
        """Help, as from `len?`, comes in the reply. JupyterLab stores it as a display."""
        for page in reply["content"].get("payload") or ():
            if page.get("source") == "page":
                kind, content = {"msg_type": "display_data"}, {"data": page["data"], "metadata": {}}
                self._take({**reply, **kind, "header": kind, "content": content})

    def _note_capture(self, message: Json) -> None:
        """A widget that was made before we connected has outputs that we do not know, so the cell gets its new ones."""
        self._areas.overhear(message)
        widget, begins = self._areas.capture(message)
        if widget in self._captors:
            self._captors.remove(widget)
        if widget and begins:
            self._captors.append(widget)

    def _without_traceback(self, error: Json) -> Json:
        if getattr(self._kernels, "allow_tracebacks", True):
            return error
        traceback = [self._kernels.traceback_replacement_message]
        return {**error, "content": {"ename": "ExecutionError", "evalue": "Execution error", "traceback": traceback}}
