"""The real LSM for tests: installed once for each machine, and started by hand where it stands for a remote one."""

import asyncio
import os
import socket
import subprocess
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import cache
from pathlib import Path

import httpx
import psutil
from support.needs import needs

from jupyter_hosted_chat.tools.lsm.install import installed_lsm


@cache
def lsm_executable():
    """The value for the `lsm_executable` setting."""
    needs("LSM and tmux")
    home = Path(tempfile.gettempdir(), f"hosted-chat-tests-lsm-{os.getuid()}")
    with ThreadPoolExecutor(1) as pool:  # the caller may be inside an event loop
        return str(pool.submit(asyncio.run, installed_lsm(lambda _: None, home)).result())


AGEING_LSM = """#!{python}
import signal, sys, time, types
from local_shell_mcp import live_channel
from local_shell_mcp.main import main

def age(*_):
    now = live_channel.time.time
    live_channel.time = types.SimpleNamespace(**vars(time) | dict(time=lambda: now() + live_channel.LIVE_TOKEN_TTL_S))

signal.signal(signal.SIGUSR1, age)
sys.exit(main())
"""


def ageing_lsm(folder):
    """LSM has no setting for how long a workspace's token lasts. In this one, SIGUSR1 lets that time pass."""
    script = folder / "lsm"
    script.write_text(AGEING_LSM.format(python=Path(lsm_executable()).with_name("python")))
    script.chmod(0o700)
    return str(script)


def lsms_below(pid=None):
    """The LSMs that a server runs, or else this process."""
    found = []
    for child in psutil.Process(pid).children():
        with suppress(psutil.Error):
            found += [child] * ("--no-remote" in child.cmdline())
    return found


def unused_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


class SeparateLsm:
    PIN = "pin-for-tests-4821"

    def __init__(self, folder):
        self.folder, self.port = Path(folder), unused_port()
        self.root = self.folder / "root"
        self.root.mkdir(parents=True)
        self.origin = f"http://127.0.0.1:{self.port}"
        self.url = f"{self.origin}/mcp"

    def __enter__(self):
        settings = {
            "HOST": "127.0.0.1",
            "PORT": self.port,
            "WORKSPACE_ROOT": self.root,
            "STATE_DIR": self.folder / "state",
            "OAUTH_ADMIN_PIN": self.PIN,
            "UI_WALLPAPER": "none",
        }
        env = {"PATH": os.environ["PATH"], **{f"LOCAL_SHELL_MCP_{k}": str(v) for k, v in settings.items()}}
        self.process = subprocess.Popen([lsm_executable(), "--mode", "mcp", "--no-remote"], env=env)
        while self.process.poll() is None:
            with suppress(httpx.TransportError):
                httpx.get(f"{self.origin}/healthz", trust_env=False, verify=False)
                return self
            time.sleep(0.1)
        raise AssertionError("LSM did not start")

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
