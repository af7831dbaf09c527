"""The way out of this server: direct or by the company's proxy, to any address or to public ones only."""

import contextlib
import os
import ssl
import urllib.request
from collections.abc import AsyncIterator, Awaitable, Callable
from functools import partial
from http.cookiejar import CookieJar, DefaultCookiePolicy
from ipaddress import ip_network
from typing import cast

import certifi
import httpcore
import httpx

from .address import Resolver, is_local_name, literal_address
from .sockets import Dialer, PrivateAddress, Sockets

USER_AGENT = "jupyter-hosted-chat"
MOST_IDLE = 64  # connections kept for the next request; those in use have no limit


def trust() -> ssl.SSLContext:
    """The system's authorities (or SSL_CERT_FILE's), certifi's, and those that requests and curl were given."""
    context = ssl.create_default_context()
    context.verify_flags &= ~ssl.VERIFY_X509_STRICT  # many companies' own authorities fail it
    bundles = {certifi.where(), os.environ.get("REQUESTS_CA_BUNDLE"), os.environ.get("CURL_CA_BUNDLE")}
    for bundle in filter(None, bundles - {os.environ.get("SSL_CERT_FILE")}):
        with contextlib.suppress(OSError):  # a stale variable must not cost the endpoints that do not need it
            context.load_verify_locations(bundle)
    return context


class Network(httpx.AsyncBaseTransport):
    def __init__(self, tls: ssl.SSLContext, resolve: Resolver, dial: Dialer, *, public_only: bool) -> None:
        self._tls, self._public_only = tls, public_only
        self._sockets = Sockets(resolve, dial, public_only=public_only)
        self._proxy_sockets = Sockets(resolve, dial, public_only=False)
        self._proxies = urllib.request.getproxies_environment()
        self._idle: list[_Line] = []  # the most recently used comes last

    def client(self) -> httpx.AsyncClient:
        """It keeps no cookies, since every user shares it."""
        cookies = CookieJar(DefaultCookiePolicy(allowed_domains=[]))
        headers = {"User-Agent": USER_AGENT}
        return httpx.AsyncClient(transport=self, cookies=cookies, headers=headers, timeout=30, trust_env=False)

    async def handle_async_request(self, request: httpx.Request) -> httpx.Response:
        proxy = self._proxy_for(request.url)
        if proxy and self._public_only:
            request = await self._checked_for_proxy(request)
        route = request.url.scheme, request.url.netloc, proxy
        if line := next((line for line in reversed(self._idle) if line.route == route), None):
            self._idle.remove(line)
        else:
            line = _Line(route, self._tls, self._proxy_sockets if proxy else self._sockets, proxy)
        response = await line.handle_async_request(request)
        response.stream = _Body(cast(httpx.AsyncByteStream, response.stream), partial(self._release, line))
        return response

    async def aclose(self) -> None:
        while self._idle:
            await self._idle.pop().aclose()

    async def _release(self, line: "_Line") -> None:
        self._idle.append(line)
        if len(self._idle) > MOST_IDLE:
            await self._idle.pop(0).aclose()

    def _proxy_for(self, url: httpx.URL) -> str | None:
        proxy = self._proxies.get(url.scheme) or self._proxies.get("all")
        if not proxy:
            return None
        host, address = url.raw_host.decode(), literal_address(url.host)
        if host == "localhost" or (address and address.is_loopback):
            return None
        for entry in self._proxies.get("no", "").lower().replace(",", " ").split():
            name = entry.lstrip("*.")
            if entry == "*" or name in (host, url.netloc.decode()) or host.endswith(f".{name}"):
                return None
            with contextlib.suppress(ValueError):
                if address and address in ip_network(entry, strict=False):
                    return None
        return proxy if "://" in proxy else f"http://{proxy}"

    async def _checked_for_proxy(self, request: httpx.Request) -> httpx.Request:
        """The proxy looks a name up for itself, and could be given another answer than we were.

        Over TLS the certificate exposes that, so the name goes as it is: proxies filter by name, and a machine
        behind one often cannot resolve outside names at all. Plain HTTP goes to the address that was checked.
        """
        url, host = request.url, request.url.raw_host.decode()
        if is_local_name(host) and not literal_address(host):
            raise PrivateAddress(host)
        try:
            addresses = await self._sockets.addresses(host)
        except (OSError, UnicodeError):
            if url.scheme != "https":
                raise httpx.ConnectError("the name was not found") from None
        if url.scheme == "https":
            return request
        pinned = url.copy_with(host=addresses[0])
        return httpx.Request(
            request.method, pinned, headers=request.headers, stream=request.stream, extensions=request.extensions
        )


class _Line(httpx.AsyncHTTPTransport):
    """One connection, opened again when needed. A shared pool would cost each request the square of its size."""

    def __init__(self, route: object, tls: ssl.SSLContext, sockets: Sockets, proxy: str | None) -> None:
        self.route = route
        # In place of httpx's own constructor, which takes no network backend.
        self._pool = httpcore.AsyncConnectionPool(
            ssl_context=tls,
            proxy=_proxy(proxy, tls) if proxy else None,
            keepalive_expiry=90,
            network_backend=sockets,
        )


class _Body(httpx.AsyncByteStream):
    def __init__(self, stream: httpx.AsyncByteStream, release: Callable[[], Awaitable[None]]) -> None:
        self._stream, self._release = stream, release

    def __aiter__(self) -> AsyncIterator[bytes]:
        return aiter(self._stream)

    async def aclose(self) -> None:
        await self._stream.aclose()
        await self._release()


def _proxy(text: str, tls: ssl.SSLContext) -> httpcore.Proxy:
    if not text.lower().startswith(("http://", "https://")):
        raise httpx.ProxyError("only http:// and https:// proxies are supported")
    try:
        proxy = httpx.Proxy(text)
    except (ValueError, httpx.InvalidURL):
        raise httpx.ProxyError("its address is not a URL") from None
    return httpcore.Proxy(str(proxy.url), proxy.raw_auth, ssl_context=tls if proxy.url.scheme == "https" else None)
