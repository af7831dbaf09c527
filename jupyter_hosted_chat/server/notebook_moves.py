"""Keeps a notebook's conversation with it when the file or its folder is renamed, and lets go when it is deleted."""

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
        await (await backend.open()).notebooks.move(old, new)

    if jupyter.event_logger:
        jupyter.event_logger.add_listener(schema_id=jupyter.contents_manager.event_schema_id, listener=heard)
