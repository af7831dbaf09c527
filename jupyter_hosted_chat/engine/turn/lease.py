"""Who holds a turn, until when, and whether a holder on this host is gone."""

import os
import socket
from dataclasses import dataclass, field
from pathlib import Path

import psutil

from ...chat.message import new_id
from ..clock import Clock

_NAMESPACE = Path("/proc/self/ns/pid")  # containers can share a host name without sharing process ids
_HOST = f"{socket.gethostname()}/{_NAMESPACE.readlink() if _NAMESPACE.is_symlink() else ''}"


@dataclass(frozen=True)
class Leaseholder:
    """A process, as the rows of its turns name it."""

    clock: Clock
    name: str = field(default_factory=lambda: f"{_HOST} {os.getpid()} {new_id()}")

    def until(self) -> float:
        """The end of a lease that is taken or renewed now."""
        return self.clock.now() + self.clock.lease

    def is_safely_before(self, until: float) -> bool:
        """A quarter of the lease is left for clocks that differ, and for a call to arrive."""
        return self.clock.now() < until - self.clock.lease / 4


def is_gone(name: str) -> bool:
    """False where it cannot be known; the lease then decides."""
    host, pid, _ = name.rsplit(" ", 2)
    try:
        return host == _HOST and psutil.Process(int(pid)).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return Path("/proc/1").exists() or not _NAMESPACE.exists()  # with `hidepid`, others' processes only seem gone
    except psutil.Error:
        return False
