"""Connections for httpcore, made to the very address that was checked.

They use asyncio's own streams: httpcore's default costs more CPU for a chunk (docs/performance.md).
"""

# ruff: noqa: ASYNC109  (the timeout parameters are httpcore's interface)

import asyncio
import socket
import ssl
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any

import httpcore
import httpx

from .address import Resolver, is_public, literal_address

Dialer = Callable[[str, int], Awaitable[tuple[asyncio.StreamReader, asyncio.StreamWriter]]]

NEXT_ADDRESS_AFTER = 3  # seconds; a network with broken IPv6 drops packets instead of refusing them


class PrivateAddress(httpx.ConnectError):
    def __init__(self, host: str) -> None:
        super().__init__(f"{host} is not a public address")


class Sockets(httpcore.AsyncNetworkBackend):
    def __init__(self, resolve: Resolver, dial: Dialer, *, public_only: bool) -> None:
        self._resolve, self._dial, self._public_only = resolve, dial, public_only

    async def addresses(self, host: str) -> list[str]:
        found = [host] if literal_address(host) else await self._resolve(host)
        if self._public_only and not all(map(is_public, found)):
            raise PrivateAddress(host)
        return found

    async def connect_tcp(self, host: str, port: int, timeout: float | None = None, *_: Any, **__: Any) -> "_Stream":
        with _failing_as(httpcore.ConnectError, httpcore.ConnectTimeout):
            async with asyncio.timeout(timeout):
                first, *others = await self.addresses(host)
                others.sort(key=lambda address: (":" in address) == (":" in first))
                *earlier, last = first, *others
                for address in earlier:
                    with suppress(OSError):
                        return _Stream(*await asyncio.wait_for(self._dial(address, port), NEXT_ADDRESS_AFTER))
                return _Stream(*await self._dial(last, port))


class _Stream(httpcore.AsyncNetworkStream):
    def __init__(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self._reader, self._writer = reader, writer
        # Routers forget a connection that is silent for as long as some models think.
        connection = writer.get_extra_info("socket")
        connection.setsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE, 1)
        if hasattr(socket, "TCP_KEEPIDLE"):
            connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_KEEPIDLE, 60)

    async def read(self, max_bytes: int, timeout: float | None = None) -> bytes:
        try:  # a context manager would add to the cost of each chunk
            reading = self._reader.read(max_bytes)
            return await (reading if timeout is None else asyncio.wait_for(reading, timeout))
        except OSError as error:
            late = isinstance(error, TimeoutError)
            raise (httpcore.ReadTimeout if late else httpcore.ReadError)(_reason(error)) from error

    async def write(self, buffer: bytes, timeout: float | None = None) -> None:
        if buffer:
            with _failing_as(httpcore.WriteError, httpcore.WriteTimeout):
                async with asyncio.timeout(timeout):
                    self._writer.write(buffer)
                    await self._writer.drain()

    async def aclose(self) -> None:
        self._writer.transport.abort()

    async def start_tls(
        self, ssl_context: ssl.SSLContext, server_hostname: str | None = None, timeout: float | None = None
    ) -> httpcore.AsyncNetworkStream:
        with _failing_as(httpcore.ConnectError, httpcore.ConnectTimeout):
            await self._writer.start_tls(ssl_context, server_hostname=server_hostname, ssl_handshake_timeout=timeout)
        return self

    def get_extra_info(self, info: str) -> Any:
        if info == "is_readable":  # how httpcore asks whether the other side has closed an idle connection
            return self._reader.at_eof() or self._writer.is_closing()
        return self._writer.get_extra_info(info)


@contextmanager
def _failing_as(failed: type[Exception], late: type[Exception]) -> Iterator[None]:
    try:
        yield
    except (OSError, ValueError, OverflowError) as error:
        raise (late if isinstance(error, TimeoutError) else failed)(_reason(error)) from error


def _reason(error: Exception) -> str:
    if isinstance(error, ssl.SSLCertVerificationError):
        return f"its certificate is not trusted: {error.verify_message}"
    if isinstance(error, ssl.SSLError):
        return f"TLS failed: {error.reason}"
    if isinstance(error, TimeoutError):
        return "the connection timed out"
    if isinstance(error, socket.gaierror):
        return "the name was not found"
    if isinstance(error, ConnectionRefusedError):
        return "the connection was refused"
    return str(error) or "the connection was closed"
