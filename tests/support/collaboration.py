"""A server with jupyter-collaboration, and a tab in one of its rooms that needs no browser.

    server = Jupyter(folder, **collaborating(document_cleanup_delay=0)).start()      # `c.YDocExtension` settings
    tab = Tab(server, user, "a.ipynb"); tab.type(0, "x"); tab.sources; tab.leave(); tab.join()

In the environment it would switch itself on for every server, so it gets a folder that only these servers know.
"""

import json
import re
import subprocess
import sys
import tempfile
import tomllib
import zlib
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path

import httpx
import websocket
from support.agent import NotebookFile
from support.jupyter import until
from support.model import Call, Gate
from support.needs import needs
from uv import find_uv_bin

PROJECT = Path(__file__).parents[2]
_RAW = 2  # the kind of message that asks for a save, or answers
SLOW_DISK = """
import os, pathlib, time
def fsync(file, fsync=os.fsync, slow=pathlib.Path(__file__).with_name("slow")):
    if slow.exists():
        stuck = slow.rename(slow.with_name("stuck"))
        while stuck.exists():
            time.sleep(0.02)
    fsync(file)
os.fsync = fsync
"""


def collaborating(config="", **settings):
    needs("jupyter-collaboration")
    lines = [f"c.YDocExtension.{name} = {value!r}" for name, value in settings.items()]
    return {
        "config": "\n".join([_PATHS.format(folder=str(_folder())), *lines, config]),
        "env": {"JUPYTER_CONFIG_PATH": str(_folder() / "etc/jupyter")},
    }


_PATHS = """
import sys
sys.path.append({folder!r})
c.LabApp.extra_labextensions_path = c.JupyterNotebookApp.extra_labextensions_path = [
    {folder!r} + "/share/jupyter/labextensions"
]
c.SQLiteYStore.db_path = __file__ + ".histories"
"""


@cache
def _folder():
    group = tomllib.loads((PROJECT / "pyproject.toml").read_text())["dependency-groups"]["collaboration"]
    names = {re.match(r"[\w-]+", line)[0] for line in group}
    locked = tomllib.loads((PROJECT / "lock/pyproject.toml").read_text())["project"]["dependencies"]
    pins = [pin for pin in locked if pin.partition("==")[0] in names]
    folder = PROJECT / ".collaboration_cache" / f"{zlib.crc32(repr([pins, sys.version]).encode()):08x}"
    if not folder.exists():
        folder.parent.mkdir(exist_ok=True)
        with tempfile.TemporaryDirectory(dir=folder.parent) as spare:
            install = [find_uv_bin(), "pip", "install", "--quiet", "--no-deps", "--python", sys.executable]
            subprocess.run([*install, "--target", f"{spare}/new", *pins], check=True)
            with suppress(OSError):  # another worker was faster
                Path(spare, "new").rename(folder)
    sys.path.append(str(folder))
    return folder


@contextmanager
def during_the_save(server, agent, change):
    """Of that change, on a server with `SLOW_DISK`. Gives its turn's id."""
    slow, stuck = server.folder / "config/slow", server.folder / "config/stuck"
    turn_id = agent.start(Call("list_cells"), [gate := Gate(), change], "Done")
    gate.reached()
    slow.touch()
    gate.open()
    until(stuck.exists)
    try:
        yield turn_id
    finally:
        stuck.unlink()


class SharedFile(NotebookFile):
    @property
    def content(self):
        """A room writes in place, so the file may be read halfway."""

        def whole():
            with suppress(ValueError):
                return json.loads(self.file.read_text())

        return until(whole)


class Tab:
    """It hears the room when it is asked for its cells."""

    def __init__(self, server, user, path):
        import pycrdt

        self._y, self._server, self._socket = pycrdt, server, None
        self._headers = {"Authorization": f"token {user.token}"}
        self.doc, self.received = pycrdt.Doc(), 0  # bytes
        self.saves = []
        self.ycells = self.doc.get("cells", type=pycrdt.Array)
        body = json.dumps({"format": "json", "type": "notebook"})
        url = f"{server.url}api/collaboration/session/{path}"
        self._session = httpx.put(url, content=body, headers=self._headers, trust_env=False, timeout=60).json()
        self.room = f"json:notebook:{self._session['fileId']}"
        self.join()

    def join(self):
        room = f"{self.room}?sessionId={self._session['sessionId']}"
        url = f"{self._server.url.replace('http', 'ws', 1)}api/collaboration/room/{room}"
        self._socket = websocket.create_connection(url, header=self._headers, timeout=60, http_no_proxy=["127.0.0.1"])
        self.sync()
        self.sync()  # by now the room has what it asked for

    def leave(self):
        socket, self._socket = self._socket, None
        if socket:
            socket.close(timeout=0)

    def sync(self):
        """Until the room answers, by when it has all that was sent before."""
        y = self._y
        if self._socket:
            self._socket.send_binary(y.create_sync_message(self.doc))
        while self._socket:
            message = self._socket.recv()
            if message[0] == y.YMessageType.SYNC:
                if reply := y.handle_sync_message(message[1:], self.doc):
                    self._socket.send_binary(reply)
                if message[1] == y.YSyncMessageType.SYNC_STEP2:
                    return
                self.received += len(message)
            elif message[0] == _RAW:
                self.saves.append(json.loads(y.Decoder(message[1:]).read_var_string())["status"])

    def type(self, place, text):
        """At the end of that cell."""
        state, source = self.doc.get_state(), self.ycells[place]["source"]
        source += text
        if self._socket:
            self._socket.send_binary(self._y.create_update_message(self.doc.get_update(state)))
        self.sync()

    def save(self):
        """As Ctrl+S asks for one. `saves` gets the answer."""
        message = self._y.Encoder()
        message.write_var_uint(_RAW)
        message.write_var_string("save")
        message.write_var_uint(len(self.saves))
        self._socket.send_binary(message.to_bytes())

    @property
    def cells(self):
        self.sync()
        return self.ycells.to_py()

    @property
    def sources(self):
        return [cell["source"] for cell in self.cells]

    @property
    def running(self):
        return [place for place, cell in enumerate(self.cells) if cell.get("execution_state") == "running"]
