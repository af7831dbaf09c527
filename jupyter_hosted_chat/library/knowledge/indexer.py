"""Index files in a process of its own, since reading a PDF would hold the server's GIL and may never end.

The process reads a line `[path, stamp]` for each file, and answers with a line: null, or why the index is unusable.
"""

import json
import os
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from threading import Timer

from ...chat.errors import ChatError, Unavailable
from ...store.passages import PassageIndex
from .reading import passages_in

PATIENCE = 120  # seconds for one file


class Indexer:
    """Every method but `stop` blocks."""

    def __init__(self, index: PassageIndex) -> None:
        self._index = index
        self._process: subprocess.Popen[bytes] | None = None
        self._stopped = False

    def add(self, path: str, stamp: str) -> None:
        if self._stopped:
            return
        process = self._process = self._process or self._start()
        timer = Timer(PATIENCE, process.kill)
        timer.start()
        try:
            answer = _exchange(process, json.dumps([path, stamp]).encode() + b"\n")
        finally:
            timer.cancel()
        if not answer:
            self.rest()
            if not self._stopped:
                self._index.put(path, stamp, [], "Reading it took too long or too much memory. Split it.")
        elif fault := json.loads(answer):
            raise Unavailable(fault)

    def rest(self) -> None:
        """Ends the process. The next file starts another."""
        if process := self._process:
            self._process = None
            process.kill()
            process.communicate()

    def stop(self) -> None:
        self._stopped = True
        if process := self._process:
            process.kill()

    def _start(self) -> subprocess.Popen[bytes]:
        # -P keeps a user's `json.py` in the working directory from being imported. In a session of its own, the
        # process is spared the Ctrl-C that Jupyter only asks about.
        command = [sys.executable, "-P", "-m", __name__, str(self._index.file)]
        process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, start_new_session=True)
        if not _exchange(process, b"") or self._stopped:
            process.kill()
            process.communicate()
            raise Unavailable("The process that indexes files did not start. Jupyter's log may say why.")
        return process


def _exchange(process: subprocess.Popen[bytes], line: bytes) -> bytes:
    assert process.stdin and process.stdout
    with suppress(OSError):
        process.stdin.write(line)
        process.stdin.flush()
    return process.stdout.readline()


def _serve(index: PassageIndex) -> None:
    if hasattr(os, "nice"):
        os.nice(5)  # kernels come first
    print("null", flush=True)
    for line in sys.stdin:
        path, stamp = json.loads(line)
        try:
            if not index.current({path: stamp}):  # it may have been asked for again just as it was finished
                index.put(path, stamp, *_read(Path(path)))
            print("null", flush=True)
        except Unavailable as error:
            print(json.dumps(str(error)), flush=True)


def _read(file: Path) -> tuple[list[str], str | None]:
    try:
        read = passages_in(file)
        if file.resolve() != file:  # the guard judged it when it was no link
            return [], "It became a link while it was read. Save it again."
        return read
    except ChatError as error:
        return [], str(error)
    except OSError as error:
        return [], f"It cannot be read ({error.strerror}). Check its permissions."


if __name__ == "__main__":
    _serve(PassageIndex(Path(sys.argv[1])))
