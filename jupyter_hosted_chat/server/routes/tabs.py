"""The route by which a tab takes what the notebook tools have changed."""

from pydantic import AwareDatetime

from ...chat.fields import Fields, Id
from ..replies import Download
from ..routing import Call, route
from .notebook import NotebookPath


class Known(Fields):
    path: NotebookPath
    hash: Id | None = None
    since: AwareDatetime | None = None


@route("GET", "notebook/cells")
async def get_cells(call: Call, query: Known) -> Download:
    await call.require_files()
    update = await call.services.agent.tabs.update(query.path, query.hash, query.since)
    return Download(update, "application/json")
