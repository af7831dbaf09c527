"""What people paste into a profile, and which addresses count as public."""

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

_ROUTE = re.compile(r"/(chat/completions|completions|messages|responses|models)$")
_SECRET_QUERY = re.compile(r"(.*[-_])?(api)?(key|token|secret|password)", re.IGNORECASE)
_LOCAL_NAME = re.compile(r"[^.]*|.*\.(localhost|local|localdomain|internal|lan|home\.arpa|\d+|0x[0-9a-f]*)")
_INVISIBLE = re.compile("[\u200b-\u200f\u2060\ufeff]")
_WRAPPING = "\"'`<>“”‘’"
_HEADER_NAME = re.compile(r"[A-Za-z0-9!#$%&'*+.^_`|~-]+")
_FRAMING_HEADERS = {"host", "content-length", "content-encoding", "transfer-encoding", "connection", "upgrade"}
_NAT64 = ip_network("64:ff9b::/96")
# Clouds serve their own machines from these, though Python counts them as global.
_PLATFORM = [ip_network("192.0.0.0/24"), ip_network("168.63.129.16/32")]


def clean_base_url(text: str) -> str:
    text = _unwrap(text)
    if "://" not in text:
        host = re.split(r"[/?]|:\d+(?=[/?]|$)", text)[0].strip("[]")
        text = f"{'http' if is_local_name(host) else 'https'}://{text}"
    try:
        url = httpx.URL(text)
        host = url.raw_host.decode()
        valid = (
            url.scheme in ("http", "https") and bool(url.host) and 0 < (80 if url.port is None else url.port) < 65536
        )
    except (httpx.InvalidURL, ValueError):
        valid = False
    if not valid or not (literal_address(host) or re.fullmatch(r"([\w-]{1,63}\.)*[\w-]{1,63}\.?", host)):
        raise Invalid("The base URL is not an HTTP address. Write it like https://api.openai.com/v1.")
    if url.userinfo or any(_SECRET_QUERY.fullmatch(name) for name in url.params):
        raise Invalid(
            "The base URL holds a password or a key, which would be stored unencrypted. "
            "Take it out of the URL, and give it as the API key or as an extra header."
        )
    path, _, query = url.raw_path.decode().partition("?")
    path = re.sub("/+", "/", path).rstrip("/")
    if not (path == "/models" and is_azure(url)):  # the base of Azure AI Foundry's routes
        path = _ROUTE.sub("", path)
    if not path and is_azure(url):
        path = "/openai" if query else "/openai/v1"
    return origin(text) + path + (f"?{query}" if query else "")


def origin(url: str) -> str:
    parsed = httpx.URL(url)
    return f"{parsed.scheme}://{parsed.netloc.decode()}"


def clean_secrets(api_key: str | None, headers: dict[str, str]) -> tuple[str | None, dict[str, str]]:
    """Takes off what comes along when a key is copied from a shell script or a curl command."""
    key = re.sub(r"^(export\s+)?[A-Z][A-Z0-9_]*_(KEY|TOKEN)\s*=(?=.*[^=])", "", _unwrap(api_key or ""))
    key = _unwrap(re.sub(r"(?i)^(authorization:\s*)?bearer\s+|^(x-)?api-key:", "", _unwrap(key)))
    if not (key.isascii() and key.isprintable()):
        raise Invalid("The API key has a line break or a character that no key has. Copy the whole key again.")
    cleaned = {name.strip().removesuffix(":"): value.strip() for name, value in headers.items()}
    for name, value in cleaned.items():
        if not _HEADER_NAME.fullmatch(name):
            raise Invalid("An extra header has no valid name. Use letters, digits and dashes, as in X-Team-Id.")
        if name.lower() in _FRAMING_HEADERS:
            raise Invalid(f"The header {name} is set by the connection itself. Remove it from the extra headers.")
        if not (value.isascii() and value.isprintable()):
            raise Invalid(f"The value of the header {name} has a line break or a non-ASCII character. Type it again.")
    return key or None, cleaned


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


def is_azure(url: httpx.URL) -> bool:
    return "api-version" in url.params or url.host.endswith((".azure.com", ".azure.us", ".azure-api.net"))


def _unwrap(text: str) -> str:
    return _INVISIBLE.sub("", text).strip().strip(_WRAPPING).strip()
