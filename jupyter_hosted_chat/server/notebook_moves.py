"""Keeps a notebook's conversation with it when the file or its folder is renamed, and lets go when it is deleted."""

from pathlib import PurePath
from typing import TYPE_CHECKING, Any

from ..chat.policy import Site
from .service import Service

if TYPE_CHECKING:
    from jupyter_server.serverapp import ServerApp


def notebook_key(site: Site, path: str) -> str:
    """The absolute path, since servers with different roots may share one database."""
    return PurePath(site.root_dir, path.strip("/")).as_posix()


def follow_moves(jupyter: "ServerApp", service: Service) -> None:
    site = service.site

    async def heard(logger: Any, schema_id: str, data: dict[str, Any]) -> None:
        if data["action"] not in ("rename", "delete") or not (site.database_url or site.state_dir.exists()):
            return
        database = (await service.open()).services.database
        from ..store import notebooks  # SQLAlchemy has been loaded by now, off the event loop

        path = notebook_key(site, data["path"])
        old, new = (notebook_key(site, data["source_path"]), path) if data["action"] == "rename" else (path, None)
        await database.write(notebooks.move, old, new)

    if jupyter.event_logger:
        jupyter.event_logger.add_listener(schema_id=jupyter.contents_manager.event_schema_id, listener=heard)
