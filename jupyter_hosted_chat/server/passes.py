"""Let code in a kernel call the chat as the person who ran it.

A kernel knows only the credential of the server's owner, but the kernel's WebSocket knows who sends each request.
So each request gets a pass in its metadata, which kernels do not echo. A pass is good for the chat's API alone.
"""

import json
import secrets
from collections.abc import Callable
from dataclasses import dataclass
from time import monotonic
from typing import Any

from jupyter_server.auth.identity import User
from jupyter_server.base.handlers import JupyterHandler
from jupyter_server.services.kernels.connection import base as wire
from jupyter_server.services.kernels.connection.channels import ZMQChannelsWebsocketConnection
from tornado import web

from .identity import PassLogin, owner_of

SCHEME = "HostedChat "
UNUSED = 6 * 3600  # seconds after which a pass lapses; a cell may compute for long before it asks
RUNS_CODE = ("execute_request", "comm_msg", "complete_request")


class Passes:
    def __init__(self) -> None:
        self._passes: dict[str, _Pass] = {}

    def hand_out(self, settings: dict[str, Any]) -> None:
        """From now on, to the kernels of the server that has these settings. A gateway's kernels get none."""
        usual, issue = settings["kernel_websocket_connection_class"], self._issue
        if not issubclass(usual, ZMQChannelsWebsocketConnection):
            return

        class WithPasses(usual):  # type: ignore[misc,valid-type]
            def handle_incoming_message(self, incoming_msg: str | bytes) -> None:
                stamp = _stamped_parts if self.subprotocol else _stamped_json
                super().handle_incoming_message(stamp(incoming_msg, lambda: issue(self)))

        settings["kernel_websocket_connection_class"] = WithPasses

    def login(self, handler: JupyterHandler) -> PassLogin | None:
        """None if the request shows no pass."""
        shown = handler.request.headers.get("Authorization", "")
        if not shown.startswith(SCHEME):
            return None
        held = self._passes.get(shown.removeprefix(SCHEME))
        if not held or not held.valid:
            raise web.HTTPError(403, "This cell's pass for the chat has lapsed. Run the cell again.")
        held.used = monotonic()
        return PassLogin(held.user, held.owner)

    def _issue(self, connection: ZMQChannelsWebsocketConnection) -> dict[str, str]:
        handler: Any = connection.websocket_handler
        owner, kernel_id = owner_of(handler), connection.kernel_id
        self._passes = {secret: held for secret, held in self._passes.items() if held.valid}
        mine = (secret for secret, held in self._passes.items() if (held.owner, held.kernel_id) == (owner, kernel_id))
        secret = next(mine, None) or secrets.token_urlsafe(32)
        self._passes[secret] = _Pass(handler.current_user, owner, kernel_id, handler.kernel_manager, monotonic())
        return {"pass": secret, "user": owner}


@dataclass
class _Pass:
    user: User
    owner: str
    kernel_id: str
    kernels: Any
    used: float

    @property
    def valid(self) -> bool:
        return self.kernel_id in self.kernels and monotonic() - self.used < UNUSED


def _stamped_parts(frame: Any, issue: Callable[[], dict[str, str]]) -> Any:
    channel, parts = wire.deserialize_msg_from_ws_v1(frame)  # type: ignore[no-untyped-call]
    if json.loads(parts[0]).get("msg_type") not in RUNS_CODE:
        return frame
    parts[2] = json.dumps({**json.loads(parts[2]), "hosted_chat": issue()}).encode()
    return wire.serialize_msg_to_ws_v1(parts, channel)  # type: ignore[no-untyped-call]


def _stamped_json(frame: Any, issue: Callable[[], dict[str, str]]) -> Any:
    """The older protocol, which editors and scripts still speak."""
    binary = isinstance(frame, bytes)
    message = wire.deserialize_binary_message(frame) if binary else json.loads(frame)  # type: ignore[no-untyped-call]
    if message.get("header", {}).get("msg_type") not in RUNS_CODE:
        return frame
    message["metadata"] = {**(message.get("metadata") or {}), "hosted_chat": issue()}
    return wire.serialize_binary_message(message) if binary else json.dumps(message)  # type: ignore[no-untyped-call]
