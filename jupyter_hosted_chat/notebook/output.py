"""Shows a turn in a cell's output while it runs."""

import json
import time
from collections.abc import Callable
from contextlib import suppress
from queue import Empty, SimpleQueue
from threading import Thread

from IPython.core.error import StdinNotImplementedError
from IPython.display import DisplayHandle

from .api import Json
from .errors import ChatError
from .markdown import inert, literal
from .turn import UNFINISHED, Turn

APPROVAL_TYPE = "application/vnd.jupyter-hosted-chat.approval+json"
PAUSE = 0.08  # seconds between updates, each of which sends and renders the whole reply
OUTCOMES = {"ok": "done", "error": "failed", "denied": "denied", "not_run": "not run", "unknown": "outcome unknown"}


class ReplyOutput:
    """`in_browser` says that the cell is in a notebook of the server, where approvals have buttons."""

    def __init__(self, turn: Turn, in_browser: bool) -> None:
        self.text = ""
        self._turn, self._in_browser = turn, in_browser
        self._handle = DisplayHandle()  # type: ignore[no-untyped-call]
        self._shown: Json | None = None
        self._markdown = ""
        self._activity = "Waiting for the model…"
        self._tools: dict[str, str] = {}
        self._sources: dict[str, str] = {}
        self._warnings: list[str] = []  # a console shows no Markdown, and must not miss these notes
        self._approval: Json | None = None
        self._silent_since: float | None = None
        self._ended = False

    def follow(self) -> None:
        """Return when the reply is complete. An interrupt stops it."""
        events: SimpleQueue[tuple[str, Json] | Exception] = SimpleQueue()
        try:
            Thread(target=self._read, args=[events], daemon=True).start()
            while not self._ended:
                self._show()
                if self._approval and not self._in_browser:
                    self._ask_on_console(self._approval)
                time.sleep(PAUSE)
                with suppress(Empty):
                    self._take(events.get(timeout=5 if self._silent_since else None))
                while not events.empty():
                    self._take(events.get())
        except KeyboardInterrupt:
            self._turn.stop()
            raise ChatError("Stopped. What the model had said is in the conversation.", kind="stopped") from None
        finally:
            self._activity, self._approval, self._silent_since = "", None, None
            self._show()
        self._turn._check()

    def _read(self, events: SimpleQueue[tuple[str, Json] | Exception]) -> None:
        try:
            for event in self._turn._events(eager=True):
                events.put(event)
        except Exception as error:
            events.put(error)

    def _take(self, event: tuple[str, Json] | Exception) -> None:
        if isinstance(event, Exception):
            raise event
        kind, data = event
        self._silent_since = data["since"] if kind == "silence" else None
        if kind == "delta":
            self.text += data["text"]
            self._markdown += data["text"]
            self._activity = ""
        elif kind == "discard":
            self.text, self._markdown = self.text.removesuffix(data["text"]), self._markdown.removesuffix(data["text"])
        elif kind == "reasoning":
            self._activity = "Thinking…"
        elif kind in ("progress", "retry"):
            self._activity = data["message"]
        elif kind in ("warning", "failover"):
            self._warn(data["message"])
        elif kind == "tool_call":
            self._tools[data["call_id"]] = data["name"]
        elif kind == "approval":
            self._approval, self._activity = data, ""
        elif kind == "tool_start":
            self._approval, self._activity = None, f"Running {self._tools.get(data['call_id'], 'a tool')}…"
        elif kind == "tool_result":
            self._approval, self._activity = None, "Waiting for the model…"
            self._note(f"{self._tools.get(data['call_id'], 'A tool')}: {OUTCOMES.get(data['outcome'], 'ended')}")
        elif kind == "references":
            self._sources |= {item["url"]: item["title"] for item in data["items"] if item.get("url")}
        elif kind == "done":
            self._ended = True
            if remark := UNFINISHED.get(data["finish"]):
                self._warn(remark)
            for url, title in self._sources.items():
                self._note(f"Source: {title} {url}")

    def _warn(self, text: str) -> None:
        self._warnings.append(text)
        self._note(text)

    def _note(self, text: str) -> None:
        before = self._markdown.rstrip("\n")
        if before.count("```") % 2:  # the reply broke off inside its code
            before += "\n```"
        self._markdown = f"{before}\n\n> {literal(text)}\n\n".lstrip("\n")

    def _show(self) -> None:
        activity = _silence(time.time() - self._silent_since) if self._silent_since else self._activity
        markdown = self._markdown + (f"\n\n*{literal(activity)}*" if activity else "")
        bundle: Json = {"text/markdown": inert(markdown), "text/plain": "\n\n".join([self.text, *self._warnings])}
        if self._approval and self._in_browser:
            # A busy kernel hears no widget, so the labextension draws this type and answers over HTTP.
            bundle[APPROVAL_TYPE] = {"turn_id": self._turn.id, "markdown": markdown}
            waiting = f"{self._approval['tool']} waits for approval in the chat sidebar. Interrupt the kernel to stop."
            bundle["text/markdown"] += f"\n\n*{literal(waiting)}*"
        if bundle != self._shown:
            show: Callable[..., None] = self._handle.display if self._shown is None else self._handle.update
            show(bundle, raw=True)
            self._shown = bundle

    def _ask_on_console(self, call: Json) -> None:
        answer = ""  # where nobody can be asked, as under nbconvert, the call is denied
        with suppress(StdinNotImplementedError, EOFError):
            question = f"Run {call['tool']} with {json.dumps(call['arguments'])}? [y/N] "
            answer = input(f"{call.get('reason', '')} {question}".lstrip())
        self._approval = None
        self._turn._answer(call["call_id"], answer.strip().lower() in ("y", "yes"))


def _silence(seconds: float) -> str:
    lasted = f"{seconds:.0f} s" if seconds < 120 else f"{seconds // 60:.0f} min"
    return f"The endpoint has sent nothing for {lasted}. To try again, interrupt the kernel and run %chat resume."
