"""Routes for the arena's replies and votes."""

from ...chat.fields import Fields
from ...chat.shapes import ContestJson, Items, ScoreJson, TurnJson
from ...chat.turn import Vote
from ..routing import Call, route


class Ballot(Fields):
    vote: Vote


@route("GET", "turns/{turn_id}/arena")
async def get_contest(call: Call, turn_id: str) -> ContestJson:
    return await call.services.votes.contest(call.owner, turn_id)


@route("PUT", "turns/{turn_id}/vote")
async def cast_vote(call: Call, turn_id: str, body: Ballot) -> TurnJson:
    return await call.services.votes.cast(call.owner, turn_id, body.vote)


@route("GET", "arena")
async def get_tally(call: Call) -> Items[ScoreJson]:
    return await call.services.votes.tally(call.owner)
