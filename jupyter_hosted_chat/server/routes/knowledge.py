"""Routes for the files that conversations draw on."""

from typing import Annotated

from pydantic import StringConstraints

from ...chat.fields import NO_NUL, Fields
from ...library.knowledge.retrieval import FolderJson, KnowledgeJson
from ..routing import Call, route


class PathQuery(Fields):
    path: Annotated[str, StringConstraints(max_length=4096, pattern=NO_NUL)] = ""
    q: Annotated[str, StringConstraints(max_length=500)] = ""


@route("GET", "knowledge")
async def get_status(call: Call, query: PathQuery) -> KnowledgeJson:
    await call.require_files()
    return await call.services.knowledge.status(call.owner, query.path)


@route("GET", "knowledge/files")
async def list_files(call: Call, query: PathQuery) -> FolderJson:
    await call.require_files()
    return await call.services.knowledge.listing(query.path, query.q)
