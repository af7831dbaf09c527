"""Routes for a notebook's own conversation."""

from typing import Annotated, Any
from weakref import WeakKeyDictionary

from jupyter_core.utils import ensure_async
from pydantic import StringConstraints
from typing_extensions import TypedDict

from ...chat.fields import Fields, Id, RootPath
from ...chat.message import Json
from ..routing import Call, route

NotebookPath = Annotated[RootPath, StringConstraints(min_length=1)]

_last_paths: WeakKeyDictionary[object, str] = WeakKeyDictionary()  # by kernel


class NotebookQuery(Fields):
    path: NotebookPath | None = None
    kernel_id: Id | None = None


class OwnConversation(Fields):
    path: NotebookPath
    conversation_id: Id


class NotebookJson(TypedDict):
    path: str | None
    conversation_id: str | None


@route("GET", "notebook")
async def get_notebook(call: Call, query: NotebookQuery) -> NotebookJson:
    path = query.path or (await _notebook_of(call, query.kernel_id) if query.kernel_id else None)
    conversation_id = await call.services.notebooks.conversation_id(call.owner, path) if path else None
    return {"path": path, "conversation_id": conversation_id}


@route("PUT", "notebook")
async def link_notebook(call: Call, body: OwnConversation) -> NotebookJson:
    await call.services.notebooks.link(call.owner, body.path, body.conversation_id)
    return {"path": body.path, "conversation_id": body.conversation_id}


async def _notebook_of(call: Call, kernel_id: str) -> str | None:
    """A kernel's own idea of its notebook is as old as the kernel; its session follows a rename."""
    jupyter: Any = call.handler  # its managers have no types
    sessions: list[Json] = await ensure_async(jupyter.session_manager.list_sessions())
    paths = [each["path"] for each in sessions if each["kernel"]["id"] == kernel_id and each["type"] == "notebook"]
    if not paths:
        return None
    kernel = jupyter.kernel_manager.get_kernel(kernel_id)
    path: str = paths[0]
    former, _last_paths[kernel] = _last_paths.get(kernel, path), path
    # An editor that keeps the file itself tells Jupyter of a rename only through the session.
    if former != path and not await ensure_async(jupyter.contents_manager.file_exists(former)):
        await call.services.notebooks.move(former, path)
    return path
