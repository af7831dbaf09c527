"""Routes for the files that conversations draw on."""

from typing import Annotated

from jupyter_core.utils import ensure_async
from jupyter_server.base.handlers import JupyterHandler
from pydantic import StringConstraints

from ...chat.errors import Forbidden
from ...chat.fields import NO_NUL, Fields
from ...chat.message import Json
from ..routing import Call, route


class PathQuery(Fields):
    path: Annotated[str, StringConstraints(max_length=4096, pattern=NO_NUL)] = ""
    q: Annotated[str, StringConstraints(max_length=500)] = ""


async def may_read_files(handler: JupyterHandler) -> bool:
    return bool(await ensure_async(handler.authorizer.is_authorized(handler, handler.current_user, "read", "contents")))


async def require_files(call: Call) -> None:
    if not await may_read_files(call.handler):
        raise Forbidden("You do not have the right to read files on this server. Ask its administrator.")


@route("GET", "knowledge")
async def get_status(call: Call, query: PathQuery) -> Json:
    await require_files(call)
    return await call.services.library.knowledge.status(call.owner, query.path)


@route("GET", "knowledge/files")
async def list_files(call: Call, query: PathQuery) -> Json:
    await require_files(call)
    return await call.services.library.knowledge.listing(query.path, query.q)
