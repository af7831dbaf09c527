"""The server's own line to one process of a kernel: it sends requests, and hears who else keeps the kernel busy."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import partial
from typing import Any

from ....chat.message import Json
from .channels import Channels, Gone

TICK = 0.25  # seconds between looks at the process
SILENT_TICKS = 8  # after which half of a request's end stands for the whole: a kernel drops what it cannot send


@dataclass
class Request:
    id: str
    kind: str
    channel: str
    subshell: str | None
    heard: Callable[[Json], None] | None  # is given each of its messages
    reply: Json | None = None
    begun: bool = False
    idle: bool = False  # all its output has come
    ended: bool = False
    questions: int = 0  # for input
    silence: int = 0  # ticks

    @property
    def is_running(self) -> bool:
        return self.begun and not self.idle and self.reply is None


class Connection:
    def __init__(self, kernels: Any, kernel_id: str, channels: Channels, overhear: Callable[[Json], None]) -> None:
        """`overhear` is given the messages that belong to no request of ours."""
        self._kernels, self._id, self._overhear = kernels, kernel_id, overhear
        self._manager, self._channels = kernels.get_kernel(kernel_id), channels
        self._requests: dict[str, Request] = {}
        self._news = asyncio.Event()
        self._closed = False
        self.info: Json = {}  # its `kernel_info_reply`
        self.is_joined = False  # until then, what the kernel publishes does not reach us
        self.stirred = 0  # counts what may have changed a variable
        self._in_a_row = 0  # our requests that the main shell has taken with nobody else's in between
        self._runs_cell: bool | None = None  # in the main shell; None until one has begun or ended
        self._probe: Request | None = None
        channels.listen(self._receive)
        self._watching = asyncio.create_task(self._watch())

    @property
    def is_open(self) -> bool:
        return not self._closed and self._id in self._kernels and self._channels.is_current

    @property
    def is_free(self) -> bool:
        """A kernel shows no queue, and takes from its clients in turn. So if it takes two requests of ours in a row,
        nobody else has one waiting. This holds whenever their cell began, and whatever the last status was.
        """
        return self._in_a_row >= 2

    @property
    def is_taken(self) -> bool:
        """Whether a cell has begun since the main shell last answered us."""
        return self._in_a_row == 0

    @property
    def seems_busy(self) -> bool:
        """Only for how long to wait: Jupyter's own record, which is all there is at first, is often wrong."""
        if self._probe and self._is_asking and self._probe.silence > 2 * SILENT_TICKS:
            return True
        known = self._manager.execution_state == "busy" if self._runs_cell is None else self._runs_cell
        return known and self.is_taken

    async def is_alive(self) -> bool:
        return self.is_open and await self._channels.is_alive()

    def has_request_in(self, subshell: str) -> bool:
        return any(request.subshell == subshell for request in self._requests.values())

    def send(
        self,
        kind: str,
        content: Json,
        *,
        channel: str = "shell",
        subshell: str | None = None,
        heard: Callable[[Json], None] | None = None,
        metadata: Callable[[str], Json] = lambda request_id: {},
    ) -> Request:
        message = self._message(kind, content, subshell)
        request = Request(message["msg_id"], kind, channel, subshell, heard)
        self._requests[request.id] = request
        if kind == "execute_request" and not subshell:
            self._in_a_row = 0
        self.stirred += kind == "execute_request" and not content["silent"]
        self._channels.send(channel, {**message, "metadata": metadata(request.id)})
        return request

    def tell(self, kind: str, content: Json, *, channel: str = "shell", subshell: str | None = None) -> None:
        """For a message that has no reply."""
        self._channels.send(channel, self._message(kind, content, subshell))

    async def until(self, condition: Callable[[], object]) -> None:
        while not condition():
            if not self.is_open:
                raise Gone
            self._news.clear()
            await self._news.wait()

    async def until_free(self) -> None:
        await self._ask_until(lambda: self.is_free)

    async def until_started(self) -> None:
        """A kernel that is past its start is not waited for, since it may be busy."""
        await self._ask_until(lambda: self.info or self._manager.execution_state != "starting")

    async def until_joined(self) -> None:
        """By the control channel, which answers while a cell runs. A kernel need not know this question there."""
        while not (self.is_joined and self.info):
            asked = self.send("kernel_info_request", {}, channel="control")
            await self.until(partial(self._is_settled, asked))

    def close(self) -> None:
        self._closed = True
        self._watching.cancel()
        self._channels.close()
        self._news.set()

    async def _ask_until(self, condition: Callable[[], object]) -> None:
        while not condition():
            self._ask_main_shell()
            await self.until(lambda: condition() or not self._is_asking)

    @property
    def _is_asking(self) -> bool:
        return bool(self._probe and not self._probe.ended)

    def _is_settled(self, asked: Request) -> bool:
        return asked.ended or bool(self.is_joined and self.info)

    def _message(self, kind: str, content: Json, subshell: str | None) -> Json:
        if not self.is_open:
            raise Gone
        message: Json = self._channels.session.msg(kind, content)
        if subshell:
            message["header"]["subshell_id"] = subshell
        return message

    def _ask_main_shell(self) -> None:
        if not self._is_asking:
            self._probe = self.send("kernel_info_request", {})

    def _receive(self, channel: str, message: Json) -> None:
        parent = message["parent_header"]
        if message["msg_type"] == "status" and parent.get("msg_type") == "execute_request":
            is_busy = message["content"]["execution_state"] == "busy"
            self._runs_cell = self._runs_cell if parent.get("subshell_id") else is_busy
        self.is_joined |= channel == "iopub"
        if request := self._requests.get(parent.get("msg_id")):
            self._follow(request, channel, message)
        elif channel == "iopub":
            self._note_other(message)
        if channel != "iopub" or message["msg_type"] in ("status", "iopub_welcome"):
            self._news.set()

    def _follow(self, request: Request, channel: str, message: Json) -> None:
        request.silence, content = 0, message["content"]
        if channel == request.channel:
            request.reply = content
            if request.kind == "kernel_info_request":
                self.info = content
        elif channel == "stdin":
            request.questions += 1
        elif message["msg_type"] == "status":
            request.begun = True
            request.idle = content["execution_state"] == "idle"
            if request.idle and request.channel == "shell" and not request.subshell:
                self._in_a_row = 1 if request.kind == "execute_request" else self._in_a_row + 1
        if request.heard:
            request.heard(message)
        if request.reply is not None and (request.idle or request.channel == "control"):
            self._end(request)

    def _end(self, request: Request) -> None:
        request.ended = True
        del self._requests[request.id]
        if request.kind == "execute_request" and not request.subshell and self.is_open:
            self._ask_main_shell()  # now, so that the next run need not wait for the answer

    def _note_other(self, message: Json) -> None:
        parent = message["parent_header"]
        if message["msg_type"] != "status":
            self._overhear(message)
        elif parent.get("msg_type") in ("execute_request", "comm_msg"):
            self.stirred += 1
            if not parent.get("subshell_id"):
                self._in_a_row = 0 if parent["msg_type"] == "execute_request" else min(self._in_a_row, 1)

    async def _watch(self) -> None:
        while await self.is_alive() if self._requests else self.is_open:
            for request in list(self._requests.values()):
                self._tend(request)
            self._news.set()
            await asyncio.sleep(TICK)
        self.close()

    def _tend(self, request: Request) -> None:
        request.silence += 1
        unheard = request.channel == "shell" and not request.begun and request.reply is None
        if unheard and request.silence >= SILENT_TICKS and request.silence.bit_count() == 1:
            # Early releases of ipykernel 7 can overlook a request until another comes. Ever more rarely, one does.
            self.tell("kernel_info_request", {}, subshell=request.subshell)
        if request.kind != "execute_request":
            if request.reply is not None and request.silence > 1:  # it may have gone out before we had joined
                self._end(request)
        elif (request.reply is not None or request.idle) and request.silence > SILENT_TICKS:
            self._end(request)
        elif not getattr(self._kernels, "cull_busy", False):
            # Jupyter goes by the last status, which is `idle` after any message of a widget or a subshell.
            self._manager.last_activity = datetime.now(UTC)
