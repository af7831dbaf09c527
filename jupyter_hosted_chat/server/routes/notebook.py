"""Routes for a notebook's own conversation."""

from typing import Annotated, Any
from weakref import WeakKeyDictionary

from jupyter_core.utils import ensure_async
from pydantic import StringConstraints

from ...chat.fields import Fields, Id, RootPath
from ...chat.message import Json
from ...store import notebooks
from ..notebook_moves import notebook_key
from ..routing import Call, route

NotebookPath = Annotated[RootPath, StringConstraints(min_length=1)]

_last_paths: WeakKeyDictionary[object, str] = WeakKeyDictionary()  # by kernel


class Which(Fields):
    path: NotebookPath | None = None
    kernel_id: Id | None = None


class Link(Fields):
    path: NotebookPath
    conversation_id: Id


@route("GET", "notebook")
async def get_notebook(call: Call, query: Which) -> Json:
    path = query.path or (await _notebook_of(call, query.kernel_id) if query.kernel_id else None)
    if path is None:
        return {"path": None, "conversation_id": None}
    key = notebook_key(call.services.site, path)
    return {"path": path, "conversation_id": await call.database.read(notebooks.conversation_id, call.owner, key)}


@route("PUT", "notebook")
async def link_notebook(call: Call, body: Link) -> Json:
    key = notebook_key(call.services.site, body.path)
    await call.database.write(notebooks.link, call.owner, key, body.conversation_id)
    call.changed("conversation", body.conversation_id)
    return body.model_dump()


async def _notebook_of(call: Call, kernel_id: str) -> str | None:
    """A kernel's own idea of its notebook is as old as the kernel; its session follows a rename."""
    jupyter: Any = call.handler  # its managers have no types
    site = call.services.site
    sessions: list[Json] = await ensure_async(jupyter.session_manager.list_sessions())
    paths = [each["path"] for each in sessions if each["kernel"]["id"] == kernel_id and each["type"] == "notebook"]
    if not paths:
        return None
    kernel = jupyter.kernel_manager.get_kernel(kernel_id)
    path: str = paths[0]
    former, _last_paths[kernel] = _last_paths.get(kernel, path), path
    # An editor that keeps the file itself tells Jupyter of a rename only through the session.
    if former != path and not await ensure_async(jupyter.contents_manager.file_exists(former)):
        await call.database.write(notebooks.move, notebook_key(site, former), notebook_key(site, path))
    return path
