"""Holds a call at the last moment before its bytes leave, which is far below the SDK's `call_tool`.

On the way there the SDK may wait for a token, a connection or a full pipe, and it sends again after a redirect, a new
token or a request for more input. It also sends a call whose caller has left. Each of those passes through here.
"""

import asyncio
import json
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from typing import Any, Self

import httpx2
from mcp.shared.message import SessionMessage

from ...chat.tool import Permit, Refused
from .failures import McpFailure

_CALL = "tools/call"
_TURNED_AWAY = (307, 308, 401, 403)  # after which the SDK may try again

_current: ContextVar["_Sending"] = ContextVar("sending")  # the SDK sends each request in its caller's context


@contextmanager
def under(permit: Permit) -> Iterator[None]:
    """A call that is made in here leaves only while its permit holds. One that never left fails as not run."""
    token = _current.set(sending := _Sending(permit))
    try:
        yield
    except McpFailure as failure:
        if sending.attempts > 0:
            raise
        raise sending.refused or McpFailure(str(failure), "not_run", lost=failure.lost) from None
    finally:
        sending.awaited = False
        _current.reset(token)


async def hold_request(request: httpx2.Request) -> None:
    """An HTTP client's hook."""
    if sending := _current.get(None):
        with suppress(ValueError):  # what OAuth posts is no JSON
            if json.loads(await request.aread()).get("method") == _CALL:
                request.extensions = {**request.extensions, "trace": sending.trace}


async def note_response(response: httpx2.Response) -> None:
    """An HTTP client's hook."""
    if "trace" in response.request.extensions and response.status_code in _TURNED_AWAY:
        _current.get().attempts -= 1


class HeldPipe:
    """Stands before the stream from which the SDK's writer takes one message at a time for a server's stdin."""

    def __init__(self, stream: Any) -> None:
        self._stream = stream

    async def send(self, item: SessionMessage, /) -> None:
        if getattr(item.message, "method", None) != _CALL:
            await self._stream.send(item)
            return
        sending = _current.get()
        while True:
            while self._is_writing():  # noqa: ASYNC110  # the stream has no event for this
                await asyncio.sleep(0.01)
            with sending.noting_refusal():
                await sending.permit.confirm()
            if not self._is_writing():
                break
        self._stream.send_nowait(item)
        sending.attempts += 1

    async def aclose(self) -> None:
        await self._stream.aclose()

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.aclose()

    def _is_writing(self) -> bool:
        state = self._stream.statistics()
        return bool(state.open_receive_streams and not state.tasks_waiting_receive)


class _Sending:
    def __init__(self, permit: Permit) -> None:
        self.permit, self.awaited = permit, True
        self.attempts = 0  # that the server may have acted on
        self.refused: Refused | None = None

    async def trace(self, event: str, info: dict[str, Any]) -> None:
        """httpcore awaits this on an open connection, just before it writes. A proxy's CONNECT comes here too."""
        with self.noting_refusal():
            if event.endswith(".send_request_headers.started") and info["request"].method == b"POST":
                await self.permit.confirm()
            elif event.endswith(".send_request_body.started") and info["request"].method == b"POST":
                if not self.awaited:
                    raise Refused("Nobody waits for this call any more.")
                self.permit.check()
                self.attempts += 1

    @contextmanager
    def noting_refusal(self) -> Iterator[None]:
        try:
            yield
        except Refused as refused:
            self.refused = refused
            raise httpx2.RequestError(str(refused)) from None  # any other error would end the whole session
