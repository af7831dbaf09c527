"""Find what an endpoint refuses in a conversation, whatever its words, by asking with pieces left out.

The first trial leaves out all that may be the cause. If that is refused too, the conversation is not at fault, and
the refusal stands. Otherwise the pieces are put back, the newest first, until the refusal returns.
"""

from collections.abc import Generator, Iterable, Sequence
from typing import NamedTuple

from ...chat.errors import Objection
from ...chat.message import Message, calls_of
from ..context import omissions
from ..context.assemble import Frame
from ..context.omissions import Piece

MOST_TRIALS = 24
MOST_MENDS = 16  # an endpoint may name its refused schemas one at a time
RUN = 3  # so many of one named kind refused in a row, and the rest of that kind are taken to be
MOST_NAMED = 8  # in a warning


class Trial(NamedTuple):
    left_out: list[Piece]
    final: bool  # if it is accepted, nothing more could be put back, so its answer is the reply


# It is sent the objection to each trial, or None for one that was accepted. It ends when there is nothing left to try.
Trials = Generator[Trial, Objection | None, None]


def trials(
    frame: Frame, history: Sequence[Message], trusted: set[str], objection: Objection, *, filtered: bool
) -> Trials:
    """Of the messages whose ids are `trusted`, only the images are in doubt, and the replay if the words name it."""
    mends, first = list[Piece](), objection
    for _ in range(MOST_MENDS):
        known = frame.omissions | keys_of(mends)
        if not (new := [omissions.mend(tool, known) for tool in frame.tools if tool.name in objection.tools]):
            break
        objection = (yield Trial(mends := mends + new, final=True)) or objection
    if objection.words == first.words:
        mends = []

    known, about = frame.omissions | keys_of(mends), objection.about
    pieces = [piece for piece in _pieces(frame, history, trusted, about, filtered) if not piece.keys <= known]
    if any(piece.subjects & (about - {"images", "tools", "replay"}) for piece in pieces):
        about -= {"images"}  # it names one type of image
    # A replay is last, since any change before it can take it out of the request, and so hide it.
    pieces.sort(key=lambda piece: ("replay" in piece.subjects, bool(piece.subjects & about)))
    named = next((position for position, piece in enumerate(pieces) if piece.subjects & about), None)
    if pieces:
        yield from _search(pieces, mends, named, steady=filtered or named is not None)


def keys_of(pieces: Iterable[Piece]) -> frozenset[str]:
    return frozenset(key for piece in pieces for key in piece.keys)


def warning(left_out: list[Piece], objection: Objection) -> str:
    labels = [piece.label for piece in left_out]
    more = f"; and {len(labels) - MOST_NAMED} more" * (len(labels) > MOST_NAMED)
    said = f" It said: “{objection.words}”" * bool(objection.words)
    return (
        f"The endpoint refused the request, so these are left out for it: {'; '.join(labels[:MOST_NAMED])}{more}. "
        f"Nothing was deleted.{said}"
    )


def _search(pieces: list[Piece], found: list[Piece], named: int | None, *, steady: bool) -> Trials:
    """The first `kept` pieces are known to be accepted, and the first `refused` not to be, without those `found`.

    Unless the refusal is `steady`, it may have been chance, so nothing is left out until it has been seen again.
    """
    count = len(pieces)
    refused = count if steady else count + 1

    def trial(cut: int) -> Trial:
        return Trial(found + pieces[cut:], final=cut == count or cut + 1 == refused == count)

    for kept in dict.fromkeys([named or 0, 0]):
        if not (yield trial(kept)):
            break
        refused = kept
    else:
        return

    start, run = kept, 0
    for _ in range(MOST_TRIALS - 3):
        if refused - kept > 1:
            cut = min(start + 4 * (kept - start) + 1, (kept + refused) // 2)  # the cause is likely to be recent
            cut = count if refused > count and kept >= 5 else cut
            if (yield trial(cut)):
                refused = cut
            else:
                kept, run = cut, 0
            continue
        found, run = [*found, pieces[kept]], run + 1
        kept = start = refused
        if run == RUN and named is not None and kept > named:
            break
        refused = count
        yield trial(count)
        if kept == count:
            return
    yield Trial(found + pieces[kept:], final=True)


def _pieces(
    frame: Frame, history: Sequence[Message], trusted: set[str], about: frozenset[str], filtered: bool
) -> list[Piece]:
    """In the order in which they are put back. A piece comes after any that it is a part of."""
    asked = max(position for position, message in enumerate(history) if message.role == "user")
    names = {call["call_id"]: call["name"] for message in history for call in calls_of(message.parts)}
    pieces, step = list[Piece](), list[Piece]()
    for position, message in reversed(list(enumerate(history))):
        if filtered and position == asked:  # what the filter refuses in the question is the user's to reword
            continue
        for piece in omissions.pieces_of(message, names):
            if bool(frame.images) if "images" in piece.subjects else message.id not in trusted:
                step.append(piece)
        if message.role != "tool":
            # A prompt cannot end in words of the model's own, so the running exchange keeps its calls.
            whole = calls_of(message.parts) and position < asked and message.id not in trusted
            pieces += [omissions.calls_piece(message), *step] if whole else step
            step = []
    if len(trusted) < len(history) or len(history) == 1:
        if frame.through:
            pieces.append(Piece(frozenset([omissions.summary_key(frame.through)]), "the summary of earlier turns"))
        if frame.memory.strip():
            pieces.append(Piece(frozenset([omissions.MEMORY]), "your memory"))
    if "tools" in about:
        pieces += map(omissions.tool_piece, frame.tools)
    for messages, whose in ((history[asked:], "this reply"), (history[:asked], "earlier replies")):
        own = [
            message
            for message in messages
            if message.replay
            and message.replay["issuer"] == frame.issuer
            and ("replay" in about or message.id not in trusted)
        ]
        pieces.append(omissions.replay_piece(own, f"the reasoning and the endpoint's own searches in {whose}"))
    return pieces
