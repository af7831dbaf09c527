"""The route by which a page learns of turns that have ended or wait while nobody looks."""

from pydantic import Field

from ...chat.fields import Fields
from ...chat.shapes import Items
from ...chat.turn import Standing
from ..routing import Call, route


class NamedTurns(Fields):
    ids: str = Field("", max_length=4000, pattern=r"^[\w, ]*$")


@route("GET", "turns/standings")
async def list_standings(call: Call, query: NamedTurns) -> Items[Standing]:
    return {"items": await call.services.turns.standings(call.owner, query.ids.replace(",", " ").split())}
