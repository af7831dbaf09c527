"""Routes for the files that conversations draw on."""

from typing import Annotated

from pydantic import Field, StringConstraints

from ...chat.fields import NO_NUL, Fields
from ...library.knowledge.retrieval import FileJson, FolderJson, KnowledgeJson
from ..routing import Call, route

AskedPath = Annotated[str, StringConstraints(max_length=4096, pattern=NO_NUL)]


class ReferenceQuery(Fields):
    path: AskedPath = ""
    since: float = Field(0, description="When the file had this path, in seconds since 1970.")


class PathQuery(Fields):
    path: AskedPath = ""
    q: Annotated[str, StringConstraints(max_length=500)] = ""


@route("GET", "knowledge")
async def get_status(call: Call, query: PathQuery) -> KnowledgeJson:
    await call.require_files()
    return await call.services.knowledge.status(call.owner, query.path)


@route("GET", "knowledge/files")
async def list_files(call: Call, query: PathQuery) -> FolderJson:
    await call.require_files()
    return await call.services.knowledge.listing(query.path, query.q)


@route("GET", "knowledge/place")
async def find_file(call: Call, query: ReferenceQuery) -> FileJson:
    await call.require_files()
    return await call.services.moves.place(query.path, query.since)
