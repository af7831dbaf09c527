"""Let code in a kernel call the chat as the person who ran it.

A kernel knows only the credential of the server's owner, but the kernel's WebSocket knows who sends each request,
and the notebook tools know for whom they do. So each request gets a pass in its metadata, which kernels do not echo.
A pass is good for the chat's API alone, and only while its person is at the kernel.
"""

import json
import secrets
from collections.abc import Callable
from functools import partial
from typing import Any

from jupyter_server.auth.identity import User
from jupyter_server.base.handlers import JupyterHandler
from jupyter_server.services.kernels.connection import base as wire
from jupyter_server.services.kernels.connection.channels import ZMQChannelsWebsocketConnection
from tornado import web

from .identity import PassLogin, owner_of
from .kernel_use import KernelUse

SCHEME = "HostedChat "
LAPSED = "This cell's pass for the chat has lapsed, since it has ended and its notebook is closed. Run the cell again."
RUNS_CODE = ("execute_request", "comm_msg", "complete_request")


class Passes:
    def __init__(self) -> None:
        self.kernels: dict[str, KernelUse] = {}
        self._passes: dict[str, tuple[KernelUse, str]] = {}  # with its owner, by the secret
        self._users: dict[str, User] = {}  # as they last logged in, by owner
        self._manager: Any = None

    def hand_out(self, settings: dict[str, Any]) -> None:
        """From now on, to the kernels of the server that has these settings. A gateway's kernels get none."""
        usual, attend, issue = settings["kernel_websocket_connection_class"], self._attend, self._issue
        if not issubclass(usual, ZMQChannelsWebsocketConnection):
            return
        self._manager = settings["kernel_manager"]

        class WithPasses(usual):  # type: ignore[misc,valid-type]
            async def prepare(self) -> None:
                await super().prepare()
                attend(self)

            def handle_incoming_message(self, incoming_msg: str | bytes) -> None:
                stamp = _stamped_parts if self.subprotocol else _stamped_json
                super().handle_incoming_message(stamp(incoming_msg, partial(issue, self)))

        settings["kernel_websocket_connection_class"] = WithPasses

    def login(self, handler: JupyterHandler) -> PassLogin | None:
        """None if the request shows no pass."""
        shown = handler.request.headers.get("Authorization", "")
        if not shown.startswith(SCHEME):
            return None
        use, owner = self._passes.get(shown.removeprefix(SCHEME), (None, ""))
        if not use or not use.is_present(owner):
            raise web.HTTPError(403, LAPSED, reason="Pass Lapsed")
        return PassLogin(use.users[owner], owner)

    def meet(self, handler: JupyterHandler) -> None:
        """Notes the login of somebody for whom the server may run code later, when their request is long over."""
        self._users[owner_of(handler)] = handler.current_user

    def watch(self, kernel_id: str) -> None:
        if self._manager is None:
            return
        if kernel_id not in self.kernels:
            self.kernels[kernel_id] = KernelUse(self._manager, kernel_id, partial(self._forget, kernel_id))
        self.kernels[kernel_id].listen()

    def issue(self, kernel_id: str, owner: str, request_id: str) -> dict[str, str]:
        if not (use := self.kernels.get(kernel_id)):
            return {}
        use.sent(request_id, owner, self._users.get(owner) or User(owner))
        mine = (secret for secret, held in self._passes.items() if held == (use, owner))
        secret = next(mine, None) or secrets.token_urlsafe(32)
        self._passes[secret] = use, owner
        return {"pass": secret, "user": owner, **({"shared": "yes"} if len(use.users) > 1 else {})}

    def _attend(self, connection: ZMQChannelsWebsocketConnection) -> None:
        handler: Any = connection.websocket_handler
        self.watch(connection.kernel_id)
        self.kernels[connection.kernel_id].opened(handler, owner_of(handler))

    def _issue(self, connection: ZMQChannelsWebsocketConnection, request_id: str) -> dict[str, str]:
        handler: Any = connection.websocket_handler
        self.meet(handler)
        return self.issue(connection.kernel_id, owner_of(handler), request_id)

    def _forget(self, kernel_id: str) -> None:
        gone = self.kernels.pop(kernel_id)
        self._passes = {secret: held for secret, held in self._passes.items() if held[0] is not gone}


def _stamped_parts(frame: Any, issue: Callable[[str], dict[str, str]]) -> Any:
    channel, parts = wire.deserialize_msg_from_ws_v1(frame)  # type: ignore[no-untyped-call]
    if (header := json.loads(parts[0])).get("msg_type") not in RUNS_CODE:
        return frame
    parts[2] = json.dumps({**json.loads(parts[2]), "hosted_chat": issue(str(header.get("msg_id")))}).encode()
    return wire.serialize_msg_to_ws_v1(parts, channel)  # type: ignore[no-untyped-call]


def _stamped_json(frame: Any, issue: Callable[[str], dict[str, str]]) -> Any:
    """The older protocol, which editors and scripts still speak."""
    binary = isinstance(frame, bytes)
    message = wire.deserialize_binary_message(frame) if binary else json.loads(frame)  # type: ignore[no-untyped-call]
    if (header := message.get("header", {})).get("msg_type") not in RUNS_CODE:
        return frame
    message["metadata"] = {**(message.get("metadata") or {}), "hosted_chat": issue(str(header.get("msg_id")))}
    return wire.serialize_binary_message(message) if binary else json.dumps(message)  # type: ignore[no-untyped-call]
