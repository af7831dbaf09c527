"""Asks an endpoint for one answer, or for its models."""

import asyncio
import json
import re
from dataclasses import replace
from typing import Any

import httpx
from typing_extensions import TypedDict

from ..chat.errors import Invalid, ModelError
from ..chat.exchange import Answer, Listener, Prompt
from ..chat.message import Json
from ..chat.profile import Endpoint
from ..chat.text import well_formed
from ..net.address import Resolver, check_form, system_resolver
from ..net.network import USER_AGENT, Network, trust
from ..net.sockets import Dialer
from .adapter import Adapter
from .anthropic import Anthropic
from .chat_completions import ChatCompletions
from .events import MAX_EVENT_BYTES, parse
from .failures import Complaint, Refused, network_error
from .pasted import clean_base_url, clean_secrets
from .quirks import NO_REPLAY, diagnose, fit
from .reading import Patience, opened, read_answer, read_into
from .responses import Responses

MAX_ADJUSTMENTS = 6

_ADAPTERS: dict[str, type[Adapter]] = {"openai": ChatCompletions, "anthropic": Anthropic, "responses": Responses}
_TIMEOUTS = {"timeout": {"connect": 15, "write": 300}}
_VERSIONED = re.compile(r"/v\d\w*(/|$)|/deployments/")
_OTHER_PATH = "other_path", "The endpoint was not at the usual path under the base URL, but was found beside it."
_MISSHAPEN = "The endpoint's answer has a shape that its protocol does not allow. Check the profile's protocol."
_WINDOW_NAMES = ("context_window", "context_length", "max_context_length", "max_model_len", "max_input_tokens", "n_ctx")


class ModelJson(TypedDict):
    id: str
    context_window: int | None


class Providers:
    """Construct it off the event loop: it reads the certificate authorities."""

    def __init__(
        self,
        *,
        resolve: Resolver = system_resolver,
        dial: Dialer = asyncio.open_connection,
        patience: Patience | None = None,
    ) -> None:
        tls = trust()
        self._guarded = Network(tls, resolve, dial, public_only=True)
        self._open = Network(tls, resolve, dial, public_only=False)
        self._patience = patience or Patience()
        self.public = self._guarded.client()
        self.trusted = self._open.client()

    async def ask(self, endpoint: Endpoint, prompt: Prompt, listener: Listener) -> Answer:
        """Raises only `ModelError`. A quirk is reported once the endpoint has accepted a request with it."""
        endpoint = _checked(endpoint)
        unreported: list[tuple[str, str]] = []

        def accepted() -> None:
            while unreported:
                listener.adjusted(*unreported.pop(0))

        adjustments = 0
        while True:
            adapter = _adapter(endpoint)(endpoint, fit(prompt, endpoint), listener)
            body, content = await asyncio.to_thread(_write, adapter) if _is_large(prompt) else _write(adapter)
            request = _request(endpoint, adapter.route, content)
            try:
                return await read_answer(self._network(endpoint), request, adapter, self._patience, accepted)
            except Refused as refused:
                complaint = await refused.complaint()
                found = diagnose(complaint, adapter, body) or _other_path(complaint, endpoint)
                if not found or adapter.incoming.begun or adjustments == MAX_ADJUSTMENTS:
                    raise complaint.error(endpoint) from None
            except httpx.HTTPError as error:
                raise network_error(error, endpoint) from None
            except (AttributeError, LookupError, TypeError, RecursionError) as error:
                raise ModelError("provider", _MISSHAPEN) from error
            adjustments += 1
            endpoint = replace(endpoint, quirks=endpoint.quirks | {found[0]})
            if found[0] != NO_REPLAY:
                unreported.append(found)

    async def models(self, endpoint: Endpoint) -> list[ModelJson]:
        endpoint, body = _checked(endpoint), bytearray()
        try:
            async with asyncio.timeout(20), opened(self._network(endpoint), _request(endpoint, "models")) as response:
                await read_into(body, response, MAX_EVENT_BYTES)
            return _listed(await asyncio.to_thread(parse, body) or body)
        except Refused as refused:
            if _other_path(complaint := await refused.complaint(), endpoint):
                return await self.models(replace(endpoint, quirks=endpoint.quirks | {_OTHER_PATH[0]}))
            if complaint.status in (404, 405):
                message = "The endpoint has no list of models here. Check the base URL, or type the model's name."
                raise ModelError("provider", message) from None
            raise complaint.error(endpoint) from None
        except httpx.HTTPError as error:
            raise network_error(error, endpoint) from None
        except TimeoutError:
            raise ModelError("network", "The list of models did not come in time. Type the model's name.") from None

    async def close(self) -> None:
        await self.public.aclose()
        await self.trusted.aclose()

    def _network(self, endpoint: Endpoint) -> Network:
        return self._open if endpoint.may_be_private else self._guarded


def _checked(endpoint: Endpoint) -> Endpoint:
    """A profile may come from the server's configuration, or have been saved under other settings."""
    try:
        url = clean_base_url(endpoint.settings.base_url)
        if not endpoint.may_be_private:
            check_form(httpx.URL(url))
    except Invalid as error:
        raise ModelError("network", str(error)) from None
    try:
        key, headers = clean_secrets(endpoint.api_key, endpoint.headers)
    except Invalid as error:
        raise ModelError("auth", str(error)) from None
    settings = endpoint.settings.model_copy(update={"base_url": url})
    return replace(endpoint, settings=settings, api_key=key, headers=headers)


def _adapter(endpoint: Endpoint) -> type[Adapter]:
    protocol = endpoint.settings.protocol
    return Responses if protocol == "openai" and "responses" in endpoint.quirks else _ADAPTERS[protocol]


def _is_large(prompt: Prompt) -> bool:
    return sum(len(m.text) + sum(len(image.data) for image in m.images) for m in prompt.messages) > 500_000


def _write(adapter: Adapter) -> tuple[Json, bytes]:
    body = adapter.body()
    return body, json.dumps(body, ensure_ascii=False, separators=(",", ":")).encode()


def _request(endpoint: Endpoint, route: str, content: bytes | None = None) -> httpx.Request:
    base, _, query = endpoint.settings.base_url.partition("?")
    anthropic = endpoint.settings.protocol == "anthropic"
    # By custom a base URL includes the version for OpenAI's protocols, and leaves it out for Anthropic's.
    if not _is_versioned(endpoint) and anthropic != (_OTHER_PATH[0] in endpoint.quirks):
        base += "/v1"
    if route == "responses":  # Azure has this route beside its deployments, not under each
        base = re.sub(r"(?<=/openai)/deployments/[^/]+$", "", base)
    if route == "models" and anthropic:
        query = f"{query}&limit=1000".lstrip("&")
    headers = httpx.Headers({"User-Agent": USER_AGENT, "Accept": "*/*", "Accept-Encoding": "identity"})
    headers.update({"Content-Type": "application/json"} if content else {})
    headers.update(_adapter(endpoint).credentials(endpoint))
    headers.update(endpoint.headers)
    url = f"{base}/{route}?{query}".removesuffix("?")
    return httpx.Request("POST" if content else "GET", url, headers=headers, content=content, extensions=_TIMEOUTS)


def _is_versioned(endpoint: Endpoint) -> bool:
    return bool(_VERSIONED.search("/" + "".join(endpoint.settings.base_url.partition("?")[0].split("/", 3)[3:])))


def _other_path(complaint: Complaint, endpoint: Endpoint) -> tuple[str, str] | None:
    missing = complaint.status in (404, 405) and not complaint.says(r"\bmodel\b")
    lost = missing or (complaint.status == 200 and (complaint.is_page or complaint.says("unexpected endpoint")))
    return _OTHER_PATH if lost and not _is_versioned(endpoint) and _OTHER_PATH[0] not in endpoint.quirks else None


def _listed(document: Any) -> list[ModelJson]:
    entries = document.get("data", document.get("models")) if isinstance(document, dict) else document
    if not isinstance(entries, list):
        raise Refused(document)
    models: dict[str, ModelJson] = {}
    for entry in entries:
        entry = entry if isinstance(entry, dict) else {"id": entry}
        facts = entry | (entry["meta"] if isinstance(entry.get("meta"), dict) else {})
        window = next((facts[name] for name in _WINDOW_NAMES if type(facts.get(name)) is int and facts[name] > 0), None)
        if isinstance(name := entry.get("id") or entry.get("name"), str):
            models[name] = {"id": name, "context_window": window}
    return well_formed(list(models.values()))
