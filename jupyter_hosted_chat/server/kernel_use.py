"""Who is at one kernel: whose sockets are open, and whose cell is running."""

import json
from collections.abc import Callable
from time import time
from typing import Any
from weakref import WeakKeyDictionary

from jupyter_server.auth.identity import User
from tornado.ioloop import PeriodicCallback

MOST_WAITING = 10_000  # requests that are remembered until the kernel takes them up
LOOK_EVERY = 10_000  # milliseconds, to see whether the kernel is gone


class KernelUse:
    """It listens to the kernel itself, since a cell goes on when its socket has closed."""

    def __init__(self, kernels: Any, kernel_id: str, gone: Callable[[], object]) -> None:
        self._kernels, self._id, self._gone = kernels, kernel_id, gone
        self._kernel = kernels.get_kernel(kernel_id)
        self.users: dict[str, User] = {}  # those who have sent code, by owner
        self._sockets: WeakKeyDictionary[Any, str] = WeakKeyDictionary()
        self._waiting: dict[str, str] = {}  # owners, by request
        self._running: dict[str | None, tuple[str, int | None]] = {}  # an owner and the kernel's process, by subshell
        self._latest: str | None = None  # whose cell began last
        self._ended = self._handed_over = 0.0  # when the last cell ended, and the last one of somebody else
        self._port: int | None = None
        self._statuses: Any = None
        self._looking = PeriodicCallback(self._end_if_gone, LOOK_EVERY)
        self._looking.start()

    @property
    def pid(self) -> int | None:
        return getattr(self._kernel.provisioner, "pid", None)

    def opened(self, socket: Any, owner: str) -> None:
        self._sockets[socket] = owner

    def listen(self) -> None:
        if self._port != self._kernel.iopub_port:  # a restart may move it
            if self._statuses:
                self._statuses.close()
            self._port, self._statuses = self._kernel.iopub_port, self._kernel.connect_iopub()
            self._statuses.on_recv(self._heard)

    def sent(self, request_id: str, owner: str, user: User) -> None:
        self.users[owner] = user
        self._waiting[request_id] = owner
        if len(self._waiting) > MOST_WAITING:
            del self._waiting[next(iter(self._waiting))]

    def is_present(self, owner: str) -> bool:
        connected = any(name == owner and socket.ws_connection for socket, name in self._sockets.items())
        return self._id in self._kernels and (connected or (owner, self.pid) in self._running.values())

    def starter(self, started_at: float) -> str | None:
        """Whose cell started a process of this kernel at that time, where only one person's can have."""
        return self._latest if started_at > self._handed_over else None

    def _heard(self, frames: list[bytes]) -> None:
        _, (_, header, parent, _, content, *_) = self._kernel.session.feed_identities(frames)
        if json.loads(header).get("msg_type") != "status":
            return
        request, state = json.loads(parent) or {}, json.loads(content).get("execution_state")
        owner, subshell = self._waiting.get(request.get("msg_id", "")), request.get("subshell_id")
        runs_cell = request.get("msg_type") == "execute_request"
        if state == "busy" and runs_cell and owner != self._latest:
            self._latest, self._handed_over = owner, time() if self._running else self._ended
        if state == "busy" and owner:
            self._running[subshell] = owner, self.pid
        elif state == "idle" and (owner or runs_cell):
            self._waiting.pop(request["msg_id"], None)
            self._running.pop(subshell, None)
            self._ended = time() if runs_cell else self._ended

    def _end_if_gone(self) -> None:
        if self._id not in self._kernels:
            self._looking.stop()
            self._statuses.close()
            self._gone()
