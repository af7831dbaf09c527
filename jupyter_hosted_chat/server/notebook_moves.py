"""Tells of files and folders that are renamed or deleted: a notebook's kernel, conversation and knowledge go along."""

from contextlib import suppress
from typing import TYPE_CHECKING, Any

from jupyter_core.utils import ensure_async
from tornado.web import HTTPError

from ..tools.notebook.documents.locks import is_within, locks_of
from .backend import Backend

if TYPE_CHECKING:
    from jupyter_server.serverapp import ServerApp


def follow_moves(jupyter: "ServerApp", backend: Backend) -> None:
    site = backend.site
    locks_of(jupyter.contents_manager)  # from the start, since a tab may save before the services are open

    async def heard(logger: Any, schema_id: str, data: dict[str, Any]) -> None:
        if data["action"] not in ("rename", "delete") or not (site.database_url or site.state_dir.exists()):
            return
        old, new = (data["source_path"], data["path"]) if data["action"] == "rename" else (data["path"], None)
        if new is not None:
            await _move_sessions(jupyter.session_manager, old.strip("/"), new.strip("/"))
        services = await backend.open()
        if new is not None:
            services.agent.kernels.follow(old.strip("/"), new.strip("/"))
        await services.agent.review.follow(old, new)
        await services.agent.tabs.follow(old, new)
        await services.notebooks.move(old, new)
        await services.moves.follow(old, new)

    if jupyter.event_logger:
        jupyter.event_logger.add_listener(schema_id=jupyter.contents_manager.event_schema_id, listener=heard)


async def _move_sessions(sessions: Any, old: str, new: str) -> None:
    """Jupyter leaves this to the notebook's tab. With none open, the notebook would lose its kernel."""
    for session in await ensure_async(sessions.list_sessions()):
        if session["type"] == "notebook" and is_within(session["path"], old):
            path = new + session["path"].removeprefix(old)
            with suppress(HTTPError, KeyError):  # it has ended meanwhile
                await ensure_async(sessions.update_session(session["id"], path=path, name=path.rpartition("/")[2]))
