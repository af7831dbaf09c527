"""Tells of files and folders that are renamed or deleted: a notebook's conversation and knowledge go along."""

from typing import TYPE_CHECKING, Any

from .backend import Backend

if TYPE_CHECKING:
    from jupyter_server.serverapp import ServerApp


def follow_moves(jupyter: "ServerApp", backend: Backend) -> None:
    site = backend.site

    async def heard(logger: Any, schema_id: str, data: dict[str, Any]) -> None:
        if data["action"] not in ("rename", "delete") or not (site.database_url or site.state_dir.exists()):
            return
        old, new = (data["source_path"], data["path"]) if data["action"] == "rename" else (data["path"], None)
        services = await backend.open()
        await services.agent.review.follow(old, new)
        await services.notebooks.move(old, new)
        await services.moves.follow(old, new)

    if jupyter.event_logger:
        jupyter.event_logger.add_listener(schema_id=jupyter.contents_manager.event_schema_id, listener=heard)
