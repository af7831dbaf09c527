"""The arena's pairs of replies, and a user's votes on them."""

from dataclasses import dataclass

import sqlalchemy as sa

from ..chat.conversation import Conversation, ConversationSettings
from ..chat.errors import Invalid, Missing
from ..chat.shapes import ContestJson, Items, ScoreJson, TurnJson, message_json, turn_json
from ..chat.turn import Side, Turn, Vote
from ..profiles.profiles import Profiles
from ..store import branches, conversations, tree, turns, votes
from ..store.changes import Changes
from ..store.database import Database


@dataclass(frozen=True)
class Votes:
    database: Database
    changes: Changes
    profiles: Profiles

    async def contest(self, owner: str, turn_id: str) -> ContestJson:
        return await self.database.read(_contest, owner, turn_id)

    async def cast(self, owner: str, turn_id: str, vote: Vote) -> TurnJson:
        turn = await self.database.write(self._cast, owner, turn_id, vote)
        self.changes.changed(owner, "conversation", turn.conversation_id)
        return turn_json(turn)

    async def tally(self, owner: str) -> Items[ScoreJson]:
        return {"items": await self.database.read(votes.tally, owner)}

    def _cast(self, db: sa.Connection, owner: str, turn_id: str, vote: Vote) -> Turn:
        """The winner goes on. A vote on an earlier round only counts, or it would hide all that was said since."""
        turn = turns.get(db, owner, turn_id)
        sides, conversation = votes.arena_of(turn)["sides"], conversations.get_idle(db, owner, turn.conversation_id)
        going_on = {}
        if vote in ("first", "second"):
            winner = sides[vote == "second"]
            reply_id = winner["message_id"] or ""
            if reply_id not in tree.children(db, conversation.id, [turn.message_id])[turn.message_id]:
                raise Invalid("That side has no reply. Vote for the other one, or for neither.")
            if tree.last_turn(db, conversation.leaf_id)[0].id == turn.message_id:
                branches.switch(db, conversation, reply_id, last_shown=True)
                going_on = {"settings": self._going_on(db, conversation, winner)}
        conversations.change(db, conversation.id, **going_on)
        votes.record(db, turn, vote)
        return turn

    def _going_on(self, db: sa.Connection, conversation: Conversation, winner: Side) -> ConversationSettings:
        """A winner whose profile is gone leaves the user to choose one: the loser does not stand in."""
        try:
            usual = self.profiles.get(db, conversation.owner, winner["profile_id"]).settings.model
        except Missing:
            usual = winner["model"]
        answering = {"profile_id": winner["profile_id"], "model": None if winner["model"] == usual else winner["model"]}
        return conversation.settings.model_copy(update=answering)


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
