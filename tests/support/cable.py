"""A loopback relay between a replica and its PostgreSQL, which a test can damage.

with Cable(url) as cable:               # give the replica `cable.url`
    cable.cut(); cable.mend()
    cable.lose_answer_after(b"INSERT INTO turns")    # to the COMMIT of the next transaction that sends this
    cable.freeze_in(b"INSERT INTO events")           # the statement arrives, but never the Sync that ends its batch
"""

import socket
import threading
from contextlib import suppress

import sqlalchemy as sa

SYNC = b"S\0\0\0\4"


class Cable:
    def __init__(self, url):
        self._listener, url = socket.create_server(("127.0.0.1", 0)), sa.make_url(url)
        self._port, self.url = url.port, str(url.set(port=self._listener.getsockname()[1]))
        self._sockets, self._cut, self._losing, self._freezing = [], False, None, None
        self.struck = threading.Event()
        threading.Thread(target=self._accept, daemon=True).start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.cut()
        self._listener.shutdown(socket.SHUT_RDWR)
        self._listener.close()

    def cut(self):
        self._cut = True
        _close(*self._sockets)

    def mend(self):
        self._cut = False

    def lose_answer_after(self, words):
        self._losing = words

    def freeze_in(self, words):
        self._freezing = words

    def _accept(self):
        with suppress(OSError):
            while True:
                client = self._listener.accept()[0]
                if self._cut:
                    client.close()
                    continue
                server, deaf = socket.create_connection(("127.0.0.1", self._port)), threading.Event()
                self._sockets += [client, server]
                for relay in (self._up, self._down):
                    threading.Thread(target=relay, args=(client, server, deaf), daemon=True).start()

    def _up(self, client, server, deaf):
        marked = False
        with suppress(OSError):
            while data := client.recv(2**16):
                if self._freezing and self._freezing in data:
                    self._freezing = None
                    server.sendall(data.removesuffix(SYNC))
                    return self.struck.set()
                if self._losing and self._losing in data:
                    self._losing, marked = None, True
                if marked and b"COMMIT" in data:
                    deaf.set()
                server.sendall(data)
        return _close(client, server)

    def _down(self, client, server, deaf):
        with suppress(OSError):
            while data := server.recv(2**16):
                if deaf.is_set():
                    self.struck.set()
                    break
                client.sendall(data)
        _close(client, server)


def _close(*sockets):
    for one in sockets:
        with suppress(OSError):
            one.shutdown(socket.SHUT_RDWR)
        one.close()
