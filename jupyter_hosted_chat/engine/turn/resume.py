"""Where a reply that ended early goes on: after its last results, and with the profile that it was asked with."""

import sqlalchemy as sa

from ...chat.conversation import Conversation
from ...chat.errors import Conflict, Invalid, Missing
from ...chat.message import Message, calls_of
from ...chat.turn import Turn
from ...profiles.profiles import Profiles
from ...store import tree, turns


def resumed(
    db: sa.Connection, profiles: Profiles, conversation: Conversation, profile_id: str | None
) -> tuple[list[Message], str | None]:
    """The messages that stay below the branch's last question, and the profile if it is not the conversation's.

    Text that broke off stays too, as a sibling of what is said now: few endpoints go on in mid-sentence.
    """
    question, *done = tree.last_turn(db, conversation.leaf_id)
    here = {message.turn_id for message in done}
    tried = [turn for turn in turns.around(db, [question]) if turn.id in here or not _said_something(turn)]
    if done and done[-1].role == "assistant" and not calls_of(done[-1].parts):
        writer = next((turn for turn in tried if turn.id == done[-1].turn_id), None)
        if not writer or writer.status == "completed":
            raise Conflict("The last reply is finished, so there is nothing to resume. Send a message, or regenerate.")
    while done and done[-1].role == "assistant" and not calls_of(done[-1].parts):
        done.pop()
    if not profile_id and tried and (profile_id := tried[-1].profile_id):
        try:
            profiles.get(db, conversation.owner, profile_id)
        except Missing:
            problem = "The profile that this reply was asked with was deleted, or is no longer provided."
            raise Invalid(f"{problem} Choose another one.") from None
    return done, profile_id


def _said_something(turn: Turn) -> bool:
    return any("message_id" in step for step in turn.steps)
