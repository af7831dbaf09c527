"""Votes on the arena's replies. The tally outlives the conversations."""

import sqlalchemy as sa

from ..chat.errors import Invalid
from ..chat.shapes import ScoreJson
from ..chat.turn import Arena, Turn, Vote
from .schema import turns as turn_rows
from .schema import votes

RESULTS = {"first": ("wins", "losses"), "second": ("losses", "wins"), "tie": ("ties",) * 2, "neither": ("losses",) * 2}


def arena_of(turn: Turn) -> Arena:
    if turn.arena is None:
        raise Invalid("That turn has one reply. Send a turn with `rival_profile_id` to compare two.")
    return turn.arena


def record(db: sa.Connection, turn: Turn, vote: Vote) -> None:
    """A second vote replaces the first."""
    arena = arena_of(turn)
    arena["vote"] = vote
    db.execute(turn_rows.update().where(turn_rows.c.id == turn.id), {"arena": arena})
    db.execute(votes.delete().where(votes.c.turn_id == turn.id))
    first, second = (side["model"] for side in arena["sides"])
    if first == second:  # or the model would win against itself
        first, second = (f"{side['model']} ({side['name']})" for side in arena["sides"])
    db.execute(
        votes.insert(), {"turn_id": turn.id, "owner": turn.owner, "first": first, "second": second, "vote": vote}
    )


def tally(db: sa.Connection, owner: str) -> list[ScoreJson]:
    scores: dict[str, ScoreJson] = {}
    for row in db.execute(sa.select(votes).where(votes.c.owner == owner)):
        for model, result in zip((row.first, row.second), RESULTS[row.vote], strict=True):
            scores.setdefault(model, ScoreJson(model=model, wins=0, losses=0, ties=0))[result] += 1  # type: ignore[literal-required]
    return sorted(scores.values(), key=lambda score: (-score["wins"], score["losses"], score["model"]))
