"""Connections for httpcore, made to the very address that was checked.

They use asyncio's own streams: httpcore's default pauses and resumes the socket around every read.
"""

# ruff: noqa: ASYNC109  (the timeout parameters are httpcore's interface)

import asyncio
import socket
import ssl
from collections.abc import Awaitable, Callable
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

    async def connect_tcp(
        self,
        host: str,
        port: int,
        timeout: float | None = None,
        local_address: str | None = None,
        socket_options: Any = None,
    ) -> httpcore.AsyncNetworkStream:
        try:
            async with asyncio.timeout(timeout):
                first, *others = await self.addresses(host)
                others.sort(key=lambda address: (":" in address) == (":" in first))
                *earlier, last = first, *others
                for address in earlier:
                    try:
                        return _Stream(*await asyncio.wait_for(self._dial(address, port), NEXT_ADDRESS_AFTER))
                    except OSError:
                        continue
                return _Stream(*await self._dial(last, port))
        except TimeoutError as error:
            raise httpcore.ConnectTimeout("the connection timed out") from error
        except (OSError, ValueError, OverflowError) as error:
            raise httpcore.ConnectError(_reason(error)) from error


class _Stream(httpcore.AsyncNetworkStream):
    def __init__(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self._reader, self._writer = reader, writer
        # Routers forget a connection that is silent for as long as some models think.
        connection = writer.get_extra_info("socket")
        connection.setsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE, 1)
        if hasattr(socket, "TCP_KEEPIDLE"):
            connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_KEEPIDLE, 60)

    async def read(self, max_bytes: int, timeout: float | None = None) -> bytes:
        try:
            if timeout is None:
                return await self._reader.read(max_bytes)
            async with asyncio.timeout(timeout):
                return await self._reader.read(max_bytes)
        except TimeoutError as error:
            raise httpcore.ReadTimeout("no answer came in time") from error
        except OSError as error:
            raise httpcore.ReadError(_reason(error)) from error

    async def write(self, buffer: bytes, timeout: float | None = None) -> None:
        if not buffer:
            return
        try:
            async with asyncio.timeout(timeout):
                self._writer.write(buffer)
                await self._writer.drain()
        except TimeoutError as error:
            raise httpcore.WriteTimeout("the request could not be sent in time") from error
        except OSError as error:
            raise httpcore.WriteError(_reason(error)) from error

    async def aclose(self) -> None:
        self._writer.transport.abort()

    async def start_tls(
        self, ssl_context: ssl.SSLContext, server_hostname: str | None = None, timeout: float | None = None
    ) -> httpcore.AsyncNetworkStream:
        try:
            await self._writer.start_tls(ssl_context, server_hostname=server_hostname, ssl_handshake_timeout=timeout)
        except OSError as error:
            raise httpcore.ConnectError(_reason(error)) from error
        return self

    def get_extra_info(self, info: str) -> Any:
        if info == "is_readable":  # how httpcore asks whether the other side has closed an idle connection
            return self._reader.at_eof() or self._writer.is_closing()
        return self._writer.get_extra_info(info)


def _reason(error: Exception) -> str:
    if isinstance(error, ssl.SSLCertVerificationError):
        return f"its certificate is not trusted: {error.verify_message}"
    if isinstance(error, ssl.SSLError):
        return f"TLS failed: {error.reason}"
    if isinstance(error, socket.gaierror):
        return "the name was not found"
    if isinstance(error, ConnectionRefusedError):
        return "the connection was refused"
    return str(error) or "the connection was closed"
