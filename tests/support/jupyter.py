"""A real Jupyter server with the extension, and a client for its API.

    server = Jupyter(folder, max_steps=3).start()      # keywords are `c.HostedChat` settings; DEFAULT leaves one unset
    user = server.user()                               # somebody new; with named=False, the token's holder
    chat = user.chat(user.profile(model))
    reply = chat.ask("Hi")                             # a whole turn: reply.turn, reply.text, reply.of("warning")
    user.get("profiles"), user.post(path, a=1), user.refused("POST", path, {...}) -> (status, message)

Other settings go in `config`, as lines of a Jupyter configuration file.
A server is forked with its imports done. To start one from nothing, name an interpreter in `python`.
"""

import json
import os
import socket
import subprocess
import sys
import time
import uuid
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import httpx
import psutil
from httpx_sse import connect_sse
from support.forks import Fork

from jupyter_hosted_chat.tools import reaper

DEFAULT = object()
TOKEN = "a-token-for-tests"

# For each server of the tests, also one that a Hub spawns.
UNDER_TEST = """
c.ServerApp.allow_root = True
c.ServerApp.jpserver_extensions = {"jupyter_lsp": False}
c.ServerApp.tornado_settings = {"page_config_data": {"buildCheck": False}}
c.LabApp.news_url = None
c.LabApp.extension_manager = "readonly"
c.LabApp.check_for_updates_class = "jupyterlab.NeverCheckForUpdate"
c.LabApp.expose_app_in_browser = c.JupyterNotebookApp.expose_app_in_browser = True
"""

# The token is the user's name. Names that begin with "viewer" may not execute.
PEOPLE = """
from jupyter_server.auth import Authorizer, IdentityProvider, User

class People(IdentityProvider):
    async def get_user_token(self, handler):
        name = self.get_token(handler)
        return User(name) if name else None

class Rights(Authorizer):
    def is_authorized(self, handler, user, action, resource):
        return action != "execute" or not user.username.startswith("viewer")

c.ServerApp.identity_provider_class = People
c.ServerApp.authorizer_class = Rights
"""


def clock(**seconds):
    """A `config` that sets times of the engine's `Clock`."""
    imports = "from dataclasses import replace; from jupyter_hosted_chat.app import HostedChat"
    return f"{imports}; HostedChat.clock = replace(HostedChat.clock, **{seconds})"


def free_port():
    """It is left in TIME_WAIT, so for a minute the system gives it to nobody else, and a server can still take it."""
    with socket.create_server(("127.0.0.1", 0)) as listener, socket.create_connection(listener.getsockname()):
        listener.accept()[0].close()
        return listener.getsockname()[1]


def until(condition, seconds=60):
    """The condition's first true value."""
    give_up = time.monotonic() + seconds
    while True:
        if value := condition():
            return value
        if time.monotonic() > give_up:
            raise AssertionError(f"not true within {seconds} s")
        time.sleep(0.05)


class Jupyter:
    def __init__(self, folder, *, named=True, config="", env=None, python=None, base_url="/base/", **settings):
        self.folder, self.named, self.python, self.env = Path(folder), named, python, env or {}
        self.root, self.log, self.port = self.folder / "root", self.folder / "jupyter.log", free_port()
        self.url = f"http://127.0.0.1:{self.port}{base_url}"
        usual = {"state_dir": str(self.folder / "state"), "allow_private_endpoints": True, "mcp_servers": {}}
        settings = {**usual, "turns_per_minute": 0, **settings}
        self.state_dir = Path(settings["state_dir"])
        lines = [f"c.HostedChat.{name} = {value!r}" for name, value in settings.items() if value is not DEFAULT]
        lines += [
            f"c.ServerApp.base_url = {base_url!r}",
            f"c.ServerApp.port = {self.port}",
            f"c.ServerApp.root_dir = {str(self.root)!r}",
            f"c.IdentityProvider.token = {TOKEN!r}",
            # JupyterLab works these two out when it is imported, which for a fork is too early.
            f"c.LabApp.user_settings_dir = {str(self.folder / 'config/lab/user-settings')!r}",
            f"c.LabApp.workspaces_dir = {str(self.folder / 'config/lab/workspaces')!r}",
            "c.ServerApp.ip = '127.0.0.1'",
            "c.ServerApp.port_retries = 0",
            UNDER_TEST,
        ]
        for name in ("root", "config"):
            (self.folder / name).mkdir(parents=True, exist_ok=True)
        (self.folder / "config/jupyter_server_config.py").write_text("\n".join([*lines, PEOPLE * named, config]))

    def start(self):
        env = {
            **os.environ,
            "PATH": f"{Path(self.python or sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
            "PYTHONDONTWRITEBYTECODE": "",  # servers start often
            "IPYTHONDIR": str(self.folder / "ipython"),
            **{f"JUPYTER_{kind.upper()}_DIR": str(self.folder / kind) for kind in ("config", "data", "runtime")},
            **self.env,
        }
        self.log.touch()
        if self.python:
            with self.log.open("a") as log:
                command = [self.python, "-m", "jupyter_server"]
                self.process = subprocess.Popen(command, cwd=self.root, env=env, stdout=log, stderr=log)
        else:
            self.process = Fork(self.root, env, self.log)
        until(self._listens, 120)
        return self

    def user(self, name=None):
        return User(self.url, name or (f"user-{uuid.uuid4().hex[:8]}" if self.named else TOKEN))

    def kill(self, *, children=True):
        """As kill -9 does."""
        if self.process.poll() is None:
            family = psutil.Process(self.process.pid).children(recursive=True) if children else []
            self.process.kill()
            self.process.wait()
            for child in family:
                with suppress(psutil.NoSuchProcess):
                    if reaper.__file__ not in child.cmdline():  # it ends tmux, which is nobody's child
                        child.kill()

    def stop(self):
        """As Ctrl-C does."""
        self.process.terminate()
        self.process.wait(60)

    def files_with(self, text):
        """Names of the log and the state files that hold the text."""
        found = []
        for file in [self.log, *self.state_dir.rglob("*")]:
            with suppress(OSError):  # a folder, or a journal that has just gone
                found += [file.name] * (text.encode() in file.read_bytes())
        return found

    def _listens(self):
        assert self.process.poll() is None, self.log.read_text()
        with suppress(httpx.TransportError):
            return httpx.get(f"{self.url}api", trust_env=False, verify=False).is_success


class User:
    def __init__(self, server_url, token):
        self.token = token
        self.http = httpx.Client(
            base_url=f"{server_url}hosted-chat/api/",
            headers={"Authorization": f"token {token}"},
            timeout=120,
            trust_env=False,
            verify=False,  # plain HTTP; loading the CA bundle would only cost time
            limits=httpx.Limits(max_keepalive_connections=0),
        )

    def request(self, method, path, /, body=None, **query):
        return self.http.request(method, path, content=None if body is None else json.dumps(body), params=query)

    def call(self, method, path, /, body=None, **query):
        response = self.request(method, path, body, **query)
        assert response.is_success, f"{method} {path}: {response.status_code} {response.text}"
        return response.json() if response.content else None

    def refused(self, method, path, body=None, **query):
        response = self.request(method, path, body, **query)
        assert response.is_error, f"{method} {path} was accepted"
        return response.status_code, response.json()["message"]

    def get(self, path, /, **query):
        return self.call("GET", path, **query)

    def post(self, path, /, **body):
        return self.call("POST", path, body)

    def put(self, path, /, **body):
        return self.call("PUT", path, body)

    def patch(self, path, /, **body):
        return self.call("PATCH", path, body)

    def delete(self, path):
        return self.call("DELETE", path)

    def ids(self, path="conversations", /, **query):
        return [item["id"] for item in self.get(path, **query)["items"]]

    def profile(self, model, /, **fields):
        """The id of a new profile for a scripted model."""
        return self.post("profiles", **{"name": "Scripted", "base_url": model.url, "model": "scripted", **fields})["id"]

    def chat(self, profile_id, **fields):
        """A new conversation. It has a title unless that is None, so the model is not asked for one."""
        return Chat(self, self.post("conversations", **{"profile_id": profile_id, "title": "A test", **fields})["id"])

    def events(self, turn_id, after=0):
        """Yields (id, event, data)."""
        with connect_sse(self.http, "GET", f"turns/{turn_id}/events", params={"after": after}) as source:
            source.response.raise_for_status()
            for event in source.iter_sse():
                if event.data:
                    yield int(event.id), event.event, event.json()

    def wait_for(self, turn_id, kind, after=0):
        """The data of the turn's first event of that kind."""
        found = next((data for _, name, data in self.events(turn_id, after) if name == kind), None)
        assert found is not None, f"no {kind} event came"
        return found


@dataclass
class Reply:
    events: list

    @property
    def turn(self):
        return self.events[-1][2]

    @property
    def text(self):
        return "".join(data["text"] for data in self.of("delta"))

    def of(self, kind):
        return [data for _, name, data in self.events if name == kind]


class Chat:
    def __init__(self, user, conversation_id):
        self.user, self.id, self.path = user, conversation_id, f"conversations/{conversation_id}"

    def send(self, text=None, **fields):
        """Starts a turn, and returns its id."""
        return self.user.post(f"{self.path}/turns", **fields, **({} if text is None else {"text": text}))["id"]

    def ask(self, text=None, *, ends="completed", **fields):
        reply = Reply(list(self.user.events(self.send(text, **fields))))
        assert reply.turn["status"] == ends, reply.turn
        return reply

    def get(self):
        return self.user.get(self.path, limit=1000)

    def parts(self, kind):
        return [part for message in self.get()["messages"] for part in message["parts"] if part["type"] == kind]

    def texts(self):
        return [part["text"] for part in self.parts("text")]

    def outcomes(self):
        return [part["outcome"] for part in self.parts("tool_result")]
