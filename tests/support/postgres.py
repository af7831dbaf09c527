"""A real PostgreSQL on loopback.

url = fresh_url()                  # an empty database on the server that all tests share
with Postgres() as server: ...     # a server for one test, which may stop() and start() it

Replicas also need `encryption_key=KEY`.
"""

import atexit
import base64
import os
import shutil
import subprocess
import tempfile
import uuid
from functools import cache
from pathlib import Path

import psycopg
from support.jupyter import free_port
from support.needs import needs

KEY = base64.urlsafe_b64encode(bytes(range(32))).decode()


def fresh_url():
    return _shared().fresh_url()


class Postgres:
    def __init__(self):
        needs("PostgreSQL")
        self.folder, self.port = Path(tempfile.mkdtemp(prefix="hosted-chat-postgres-")), free_port()
        self._account = {"user": "postgres"} if os.geteuid() == 0 else {}  # it refuses to run as root
        if self._account:
            shutil.chown(self.folder, "postgres")
        self._run("initdb", "-U", "admin", "-A", "trust", "-E", "UTF8", "--locale=C.UTF-8", "--no-sync")
        self.start()
        self.execute("CREATE ROLE chat LOGIN")

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.remove()

    def fresh_url(self, options=""):
        """Its owner is no superuser, as with a hosted database."""
        name = f"chat_{uuid.uuid4().hex[:8]}"
        self.execute(f"CREATE DATABASE {name} OWNER chat {options}")
        return f"postgresql://chat@127.0.0.1:{self.port}/{name}"

    def execute(self, statement):
        with psycopg.connect(f"postgresql://admin@127.0.0.1:{self.port}/postgres", autocommit=True) as connection:
            connection.execute(statement)

    def start(self):
        options = f"-h 127.0.0.1 -p {self.port} -k {self.folder} -c fsync=off -c shared_buffers=32MB"
        self._run("pg_ctl", "-o", options, "-l", self.folder / "log", "start")

    def stop(self, mode="fast"):
        self._run("pg_ctl", "-m", mode, "stop")

    def remove(self):
        if (self.folder / "postmaster.pid").exists():
            self.stop("immediate")
        shutil.rmtree(self.folder)

    def _run(self, program, *arguments):
        found = shutil.which(program) or max(Path("/usr/lib/postgresql").glob(f"*/bin/{program}"), default=None)
        assert found, "These tests need PostgreSQL's server programs, such as Debian's package postgresql."
        command = [found, "-D", self.folder, *arguments]
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL, cwd=self.folder, **self._account)


@cache
def _shared():
    server = Postgres()
    atexit.register(server.remove)
    return server
