"""Hand a request of tornado's to an ASGI application, which is what the MCP SDK serves HTTP with."""

import asyncio
from collections.abc import Awaitable, Callable, MutableMapping
from contextlib import suppress
from typing import Any

from tornado.iostream import StreamClosedError
from tornado.web import RequestHandler

Message = MutableMapping[str, Any]


async def serve(app: Callable[..., Awaitable[None]], handler: RequestHandler, body: bytes, left: asyncio.Event) -> None:
    """Writes the response, and leaves it to the handler to finish it. `left` is set when the client hangs up."""
    request, unread = handler.request, [body]

    async def receive() -> Message:
        if unread:
            return {"type": "http.request", "body": unread.pop()}
        await left.wait()
        return {"type": "http.disconnect"}

    async def send(message: Message) -> None:
        if message["type"] == "http.response.start":
            handler.set_status(message["status"])
            for name, value in message.get("headers", ()):
                handler.set_header(name.decode("latin-1"), value)
            return
        handler.write(message.get("body", b""))
        with suppress(StreamClosedError):
            await handler.flush()

    if socket := getattr(request.connection, "stream", None):
        socket.set_nodelay(True)
    headers = [(name.lower().encode("latin-1"), value.encode("latin-1")) for name, value in request.headers.get_all()]
    await app({"type": "http", "method": request.method, "path": request.path, "headers": headers}, receive, send)


def end_watch() -> None:
    """The SDK's event streams leave a task that waits for uvicorn to stop, of which Python would complain at exit."""
    for task in asyncio.all_tasks():
        if getattr(task.get_coro(), "__name__", "") == "_poll_for_shutdown":
            task.cancel()
