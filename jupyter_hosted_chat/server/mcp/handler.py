"""The door to `hosted-chat/mcp`: Jupyter's login and authorizer, the origin, and the size of a request."""

import asyncio
import json

from jupyter_server.base.handlers import APIHandler
from tornado import web

from ...chat.errors import ChatError, Invalid, TooLarge
from ...chat.lanes import lane
from ..backend import Backend
from ..identity import authorised_owner, owner_of

LARGEST_BODY = 4 * 2**20
PARSE_ERROR, INVALID_REQUEST = -32700, -32600  # of JSON-RPC; a refusal does not wait for the SDK's import


@web.stream_request_body
class McpHandler(APIHandler):
    def initialize(self, backend: Backend) -> None:
        self._backend = backend
        self._body = bytearray()
        self._left = asyncio.Event()
        self._refusal: web.HTTPError | None = None

    async def prepare(self) -> None:  # type: ignore[override]
        try:
            await super().prepare()
        except web.HTTPError as refusal:
            if self.request.method != "POST":
                raise
            self._refusal = refusal  # before the body has come, tornado would hang up, and a client would see only that

    def check_origin(self, origin_to_satisfy_tornado: str = "") -> bool:
        """Jupyter would answer 404, which in MCP says that the session has ended."""
        if not super().check_origin():
            raise web.HTTPError(403, "Pages of that origin may not use this server. See c.ServerApp.allow_origin.")
        return True

    def skip_check_origin(self) -> bool:
        """Jupyter skips it for a token, but MCP asks for it always."""
        return self.request.method == "OPTIONS"

    def data_received(self, chunk: bytes) -> None:
        if len(self._body) <= LARGEST_BODY and not self._refusal and self.current_user:
            self._body += chunk

    @web.authenticated
    async def post(self) -> None:
        if self._refusal:
            raise self._refusal
        try:
            owner = await authorised_owner(self, "read")
            self._backend.passes.meet(self)
            lane.set(("requests", owner))
            if len(self._body) > LARGEST_BODY:
                raise TooLarge(f"The request is over the limit of {LARGEST_BODY >> 20} MB. Send less at once.")
            endpoint = await self._backend.open_mcp()
            await endpoint.answer(self, owner, bytes(self._body), self._left)
        except ChatError as error:
            self.set_status(error.status)
            code = PARSE_ERROR if isinstance(error, Invalid) else INVALID_REQUEST
            self.write(json.dumps({"jsonrpc": "2.0", "id": None, "error": {"code": code, "message": str(error)}}))

    get = delete = post

    def compute_etag(self) -> None:
        return None

    def on_finish(self) -> None:
        if self.current_user:
            self._backend.monitor.answered(owner_of(self), self.request.method or "", "mcp", {}, self.get_status())

    def on_connection_close(self) -> None:
        super().on_connection_close()
        self._left.set()
