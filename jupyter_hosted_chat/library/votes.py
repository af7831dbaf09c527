"""The arena's pairs of replies, and a user's votes on them."""

from dataclasses import dataclass

import sqlalchemy as sa

from ..chat.shapes import ContestJson, Items, ScoreJson, TurnJson, message_json, turn_json
from ..chat.turn import Vote
from ..store import tree, turns, votes
from ..store.changes import Changes
from ..store.database import Database


@dataclass(frozen=True)
class Votes:
    database: Database
    changes: Changes

    async def contest(self, owner: str, turn_id: str) -> ContestJson:
        return await self.database.read(_contest, owner, turn_id)

    async def cast(self, owner: str, turn_id: str, vote: Vote) -> TurnJson:
        turn = await self.database.write(votes.cast, owner, turn_id, vote)
        self.changes.changed(owner, "conversation", turn.conversation_id)
        return turn_json(turn)

    async def tally(self, owner: str) -> Items[ScoreJson]:
        return {"items": await self.database.read(votes.tally, owner)}


def _contest(db: sa.Connection, owner: str, turn_id: str) -> ContestJson:
    turn = turns.get(db, owner, turn_id)
    question = tree.get(db, turn.conversation_id, turn.message_id)
    below = tree.children(db, turn.conversation_id, [question.parent_id, question.id])
    replies, siblings = [side["message_id"] or "" for side in votes.arena_of(turn)["sides"]], below[question.id]
    sides = [
        message_json(tree.get(db, turn.conversation_id, reply), siblings) if reply in siblings else None
        for reply in replies
    ]
    return {"question": message_json(question, below[question.parent_id]), "sides": sides}
