"""Which addresses count as public."""

import asyncio
import contextlib
import re
import socket
from collections.abc import Awaitable, Callable
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

import httpx

from ..chat.errors import Invalid

Resolver = Callable[[str], Awaitable[list[str]]]

ALLOW_PRIVATE = (
    "To use a local or private model, put `c.HostedChat.allow_private_endpoints = True` in "
    "jupyter_server_config.py and restart Jupyter."
)

_LOCAL_NAME = re.compile(r"[^.]*|.*\.(localhost|local|localdomain|internal|lan|home\.arpa|\d+|0x[0-9a-f]*)")
_NAT64 = ip_network("64:ff9b::/96")
# Clouds serve their own machines from these, though Python counts them as global.
_PLATFORM = [ip_network("192.0.0.0/24"), ip_network("168.63.129.16/32")]


async def system_resolver(host: str) -> list[str]:
    found = await asyncio.get_running_loop().getaddrinfo(host, None, type=socket.SOCK_STREAM)
    return list(dict.fromkeys(str(entry[4][0]) for entry in found))


async def check_endpoint(url: str, *, may_be_private: bool, resolve: Resolver = system_resolver) -> None:
    """A name that does not resolve now passes: every connection is checked again."""
    if may_be_private:
        return
    parsed = httpx.URL(url)
    check_form(parsed)
    addresses = []
    with contextlib.suppress(OSError, UnicodeError):
        async with asyncio.timeout(3):
            addresses = await resolve(parsed.raw_host.decode())
    if not all(map(is_public, addresses)):
        raise Invalid(f"{parsed.host} leads to a private address, which this server does not allow. {ALLOW_PRIVATE}")


def check_form(url: httpx.URL) -> None:
    if url.scheme != "https" or is_local_name(url.host):
        raise Invalid(f"This server allows only HTTPS endpoints with a public DNS name. {ALLOW_PRIVATE}")


def is_local_name(host: str) -> bool:
    """True for all but a public DNS name, and so for an IP address in any spelling."""
    return ":" in host or bool(_LOCAL_NAME.fullmatch(host.lower().rstrip(".")))


def is_public(text: str) -> bool:
    address = ip_address(text)
    if isinstance(address, IPv6Address):
        inner = IPv4Address(address.packed[-4:]) if address in _NAT64 else address.ipv4_mapped or address.sixtofour
        if address.is_site_local:
            return False
        address = inner or address
    special = address.is_multicast or address.is_reserved or any(address in network for network in _PLATFORM)
    return address.is_global and not special


def literal_address(host: str) -> IPv4Address | IPv6Address | None:
    try:
        return ip_address(host)
    except ValueError:
        return None
