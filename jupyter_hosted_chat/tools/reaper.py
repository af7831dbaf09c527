"""A program that ends a server, with all that it started, when Jupyter is gone, however Jupyter went.

It reads the id of each of the server's processes from stdin, which closes when Jupyter ends. For LSM, its argument is
tmux's directory.
"""

import shutil
import socket
import struct
import sys
import time
from contextlib import suppress
from pathlib import Path

import psutil

REAPER = (sys.executable, "-P", __file__)
GRACE_SECONDS = 2


def main(tmux_dir: Path | None = None) -> None:
    roots = []
    for line in sys.stdin:
        with suppress(psutil.Error):
            roots.append(psutil.Process(int(line)))  # psutil will notice if the id is used again
    roots += tmux_servers(tmux_dir) if tmux_dir else []
    doomed = []
    for root in roots:
        with suppress(psutil.Error):
            doomed += [root, *root.children(recursive=True)]
    for process in doomed:
        with suppress(psutil.Error):
            process.terminate()
    deadline = time.monotonic() + GRACE_SECONDS
    while any(map(_is_alive, doomed)) and time.monotonic() < deadline:
        time.sleep(0.05)
    for process in doomed:
        with suppress(psutil.Error):
            process.kill()
    if tmux_dir:
        shutil.rmtree(tmux_dir, ignore_errors=True)


def tmux_servers(tmux_dir: Path) -> list[psutil.Process]:
    servers = []
    for path in tmux_dir.glob("tmux-*/*"):
        with suppress(OSError, psutil.Error):
            servers.append(psutil.Process(_listener(path)))
    return servers


def _is_alive(process: psutil.Process) -> bool:
    with suppress(psutil.Error):
        return process.status() != psutil.STATUS_ZOMBIE  # in a container, nobody may ever collect it
    return False


def _listener(path: Path) -> int:
    """tmux detaches itself, and LSM may have used a copy that is not on the PATH; only its socket tells its id."""
    with socket.socket(socket.AF_UNIX) as peer:
        peer.connect(str(path))
        if sys.platform == "linux":
            return int(struct.unpack("3i", peer.getsockopt(socket.SOL_SOCKET, socket.SO_PEERCRED, 12))[0])
        return peer.getsockopt(0, 2)  # SOL_LOCAL and LOCAL_PEERPID of macOS


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
