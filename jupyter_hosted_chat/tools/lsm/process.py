"""Runs the managed LSM on loopback."""

import asyncio
import itertools
import os
import secrets
import socket
import tempfile
from asyncio.subprocess import DEVNULL, PIPE, Process
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import IO

import httpx
import psutil

from ...chat.lanes import in_thread
from ...chat.policy import Site
from ...chat.tool import Progress
from ..mcp.config import Remote
from ..mcp.failures import McpFailure
from ..reaper import REAPER
from .environment import lsm_environment
from .install import installed_lsm, try_lock
from .login import log_in

START_SECONDS = 120
HANDOVER_SECONDS = 3  # the reaper of a server that was just killed holds its directory about this long


class ManagedLsm:
    def __init__(self, site: Site) -> None:
        self._root_dir, self._state_dir, self._executable = site.root_dir, site.state_dir, site.lsm_executable
        self._own_dir = self._tmux_dir = Path()
        self._reaper: Process | None = None
        self._process: Process | None = None
        self._watch: asyncio.Task[None] | None = None
        self._address: Remote | None = None

    async def running(self, progress: Progress, exited: Callable[[], None], afresh: bool) -> Remote:
        """Where LSM answers, installing and starting it if need be. `exited` is called when that process ends."""
        if self._address and not afresh and await in_thread(self._listens, httpx.URL(self._address.url).port):
            return self._address
        if os.name != "posix":
            raise McpFailure("The managed LSM needs Linux or macOS. Start LSM yourself, and give its URL instead.")
        self._address = None
        try:
            executable = os.path.expanduser(self._executable or await installed_lsm(progress))  # noqa: ASYNC240, PTH111
            progress("Starting LSM…")
            self._address = await self._start(executable, exited)
        except OSError as error:
            remedy = "Check HostedChat.lsm_executable." if self._executable else "Check the permissions and the disk."
            raise McpFailure(f"LSM cannot be started: {error}. {remedy}") from None
        finally:
            if self._address is None:
                self._kill()
        return self._address

    async def close(self) -> None:
        if self._watch is not None:
            self._watch.cancel()
        if self._reaper is not None and self._reaper.stdin is not None:
            self._reaper.stdin.close()
            await self._reaper.wait()
        if self._process is not None:
            self._kill()
            await self._process.wait()

    async def _start(self, executable: str, exited: Callable[[], None]) -> Remote:
        self._kill()
        if self._reaper is None or self._reaper.returncode is not None:
            self._reaper = await self._start_reaper()
        port, pin, log = _free_port(), secrets.token_urlsafe(24), self._own_dir / "lsm.log"
        environment = await in_thread(lsm_environment, self._root_dir, self._state_dir, self._own_dir)
        environment |= {
            "TMUX_TMPDIR": str(self._tmux_dir),
            "LOCAL_SHELL_MCP_PORT": str(port),
            "LOCAL_SHELL_MCP_OAUTH_ADMIN_PIN": pin,
            # Given here, it is not written to disk, and every token ends with the process that issued it.
            "LOCAL_SHELL_MCP_OAUTH_JWT_SECRET": secrets.token_urlsafe(48),
        }
        with await in_thread(log.open, "wb") as output:
            self._process = process = await asyncio.create_subprocess_exec(
                *(executable, "--mode", "mcp", "--no-remote"),
                env=environment,
                cwd=self._root_dir,
                stdin=DEVNULL,
                stdout=output,
                stderr=output,
                start_new_session=True,  # Ctrl-C only asks whether Jupyter should stop
            )
        assert self._reaper.stdin is not None
        self._reaper.stdin.write(b"%d\n" % process.pid)
        try:
            async with asyncio.timeout(START_SECONDS):
                while not await in_thread(self._listens, port):
                    if process.returncode is not None:
                        lines = (await in_thread(log.read_text, errors="replace")).strip().splitlines()
                        raise McpFailure(f"LSM ended with code {process.returncode}: {''.join(lines[-1:])} (see {log})")
                    await asyncio.sleep(0.1)
            token = await in_thread(log_in, f"http://127.0.0.1:{port}", pin)
        except TimeoutError:
            raise McpFailure(f"LSM did not start within {START_SECONDS} s. See {log}.") from None
        except (httpx.HTTPError, KeyError, ValueError) as error:
            raise McpFailure(f"Logging in to LSM failed ({type(error).__name__}). See {log}.") from None

        async def watch() -> None:
            await process.wait()
            if process is self._process:
                exited()

        self._watch = asyncio.create_task(watch())
        return Remote(url=f"http://127.0.0.1:{port}/mcp", headers={"Authorization": f"Bearer {token}"})

    async def _start_reaper(self) -> Process:
        self._own_dir, lock = await self._claim_directory()
        self._tmux_dir = Path(await in_thread(tempfile.mkdtemp, prefix="lsm-"))
        with lock:  # the reaper inherits it, so the directory is ours until LSM is gone
            return await asyncio.create_subprocess_exec(
                *(*REAPER, str(self._tmux_dir)),
                stdin=PIPE,
                stdout=DEVNULL,
                stderr=DEVNULL,
                pass_fds=[lock.fileno()],
                start_new_session=True,
            )

    async def _claim_directory(self) -> tuple[Path, IO[bytes]]:
        """The first state directory that no other LSM uses. Two on one would take each other's jobs for lost."""
        numbers = itertools.chain([1] * (HANDOVER_SECONDS * 10), itertools.count(2))
        while True:
            directory = self._state_dir.absolute() / "lsm" / str(next(numbers))
            if lock := await in_thread(try_lock, directory / "in-use"):
                return directory, lock
            await asyncio.sleep(0.1)

    def _listens(self, port: int | None) -> bool:
        """Whether the port is held by our own process: on a shared machine anyone may take it first."""
        if self._process is None or self._process.returncode is not None:
            return False
        with suppress(psutil.Error):
            process = psutil.Process(self._process.pid)
            family = [process, *process.children(recursive=True)]  # the executable may be a wrapper
            sockets = (held for member in family for held in member.net_connections("tcp4"))
            return any(held.status == psutil.CONN_LISTEN and held.laddr[1:] == (port,) for held in sockets)
        return False

    def _kill(self) -> None:
        if self._process is not None and self._process.returncode is None:
            with suppress(ProcessLookupError):
                os.killpg(self._process.pid, 9)


def _free_port() -> int:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return int(probe.getsockname()[1])
