"""Carries messages to and from one process of a kernel, be that this server's own or behind a gateway."""

import asyncio
import json
from collections.abc import Callable
from functools import partial
from typing import Any
from uuid import uuid4

import zmq
from jupyter_client.jsonutil import json_default
from jupyter_core.utils import ensure_async
from jupyter_server.gateway.gateway_client import GatewayClient
from jupyter_server.gateway.managers import GatewayKernelManager
from jupyter_server.services.kernels.connection.base import deserialize_binary_message
from jupyter_server.utils import url_path_join
from tornado.httpclient import HTTPClientError, HTTPRequest
from tornado.websocket import WebSocketClientConnection, websocket_connect

from ....chat.heavy import heavy
from ....chat.message import Json
from ..documents import piecemeal

BACKLOG = 100_000  # messages that may wait to be read, before the kernel has to drop some
LARGE = 100_000  # bytes of a message that is not read on the event loop
LARGEST = 1 << 30  # bytes of one from a gateway

Receiver = Callable[[str, Json], None]  # of a channel's name, and a message with its `size`


class Gone(Exception):
    """The kernel's process has ended, or is being ended."""


class Sockets:
    def __init__(self, manager: Any) -> None:
        self._manager, self._life = manager, manager.ready  # each start and each shutdown replaces `ready`
        self.session = _own_session(manager)
        self._streams: dict[str, Any] = {}

    @property
    def is_current(self) -> bool:
        return self._manager.ready is self._life

    async def is_alive(self) -> bool:
        return bool(await ensure_async(self._manager.is_alive()))

    def listen(self, receive: Receiver) -> None:
        for name in ("iopub", "shell", "control", "stdin"):
            self._streams[name] = stream = getattr(self._manager, f"connect_{name}")(self.session.bsession)
            stream.socket.setsockopt(zmq.RCVHWM, BACKLOG)
            stream.on_recv(partial(self._read, name, receive), copy=False)

    def send(self, channel: str, message: Json) -> None:
        self.session.send(self._streams[channel], message)  # sent on its socket, the stream could miss a reply

    def close(self) -> None:
        for stream in self._streams.values():
            stream.close(linger=0)  # or what is unsent would go to the next process on these ports

    def _read(self, channel: str, receive: Receiver, frames: list[zmq.Frame]) -> Any:
        if sum(map(len, frames)) < LARGE:
            return receive(channel, self._message(frames))
        self._streams[channel].stop_on_recv()  # to keep the order
        return self._read_large(channel, receive, frames)

    async def _read_large(self, channel: str, receive: Receiver, frames: list[zmq.Frame]) -> None:
        try:
            await _deliver(channel, await heavy(self._message, frames), receive)
        finally:
            if not (stream := self._streams[channel]).closed():
                stream.on_recv(partial(self._read, channel, receive), copy=False)

    def _message(self, frames: list[zmq.Frame]) -> Json:
        parts = self.session.feed_identities(frames, copy=False)[1]
        message = self.session.deserialize(parts, content=False, copy=False)
        if message["msg_type"] == "stream" and message["parent_header"].get("session") != self.session.session:
            content = {"text": ""}  # what other people's cells print may be a flood, and is of no use here
        elif len(message["content"]) < LARGE:
            content = self.session.unpack(message["content"])
        else:
            content = piecemeal.loads(message["content"], "replace")
        return {**message, "content": content, "size": sum(map(len, frames))}


class GatewaySocket:
    """A connection that breaks counts as the end of the process: what the kernel said meanwhile is not known."""

    def __init__(self, manager: Any, socket: WebSocketClientConnection) -> None:
        self.session, self._socket, self.is_current = _own_session(manager), socket, True

    async def is_alive(self) -> bool:
        return self.is_current

    def listen(self, receive: Receiver) -> None:
        self._reading = asyncio.create_task(self._read(receive))

    def send(self, channel: str, message: Json) -> None:
        self._socket.write_message(json.dumps({**message, "channel": channel}, default=json_default))

    def close(self) -> None:
        self._reading.cancel()
        self._socket.close()

    async def _read(self, receive: Receiver) -> None:
        try:
            while frame := await self._socket.read_message():
                parse: Callable[[Any], Json] = deserialize_binary_message if isinstance(frame, bytes) else json.loads
                message = parse(frame) if len(frame) < LARGE else await heavy(parse, frame)
                kind, state = message["header"]["msg_type"], message["content"].get("execution_state")
                if kind == "shutdown_reply" or state in ("restarting", "dead"):
                    break
                await _deliver(message["channel"], {**message, "msg_type": kind, "size": len(frame)}, receive)
        finally:
            self.is_current = False


Channels = Sockets | GatewaySocket


async def channels_to(manager: Any) -> Channels | None:
    """None between two processes."""
    if isinstance(manager, GatewayKernelManager):
        gateway: Any = GatewayClient.instance()
        url = url_path_join(gateway.ws_url or "", gateway.kernels_endpoint, str(manager.kernel_id), "channels")
        request = HTTPRequest(f"{url}?session_id={uuid4()}", **gateway.load_connection_args())
        try:
            return GatewaySocket(manager, await websocket_connect(request, max_message_size=LARGEST))
        except (OSError, HTTPClientError) as error:
            raise Gone from error
    sockets, ready = Sockets(manager), manager.ready
    if ready.done() and ready.exception():
        raise Gone
    return sockets if ready.done() and await sockets.is_alive() else None


def _own_session(manager: Any) -> Any:
    session = manager.session.clone()
    session.session, session.digest_history_size = str(uuid4()), 0
    return session


async def _deliver(channel: str, message: Json, receive: Receiver) -> None:
    """Printed text goes in pieces, with room for other work between them."""
    if message["msg_type"] != "stream":
        return receive(channel, message)
    text = message["content"]["text"]
    for at in range(0, len(text), LARGE):
        receive(channel, {**message, "content": {**message["content"], "text": text[at : at + LARGE]}})
        await asyncio.sleep(0)
    return None
