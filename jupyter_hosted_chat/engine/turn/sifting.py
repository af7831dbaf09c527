"""Say which pieces of a turn's request may be what its endpoint refuses, and in which order to try them."""

from collections.abc import Sequence

from ...chat.errors import Objection
from ...chat.message import Message, calls_of
from ..context import omissions
from ..context.assemble import Frame
from ..context.omissions import Piece
from ..context.trials import Trial, Trials, search

MOST_MENDS = 16  # an endpoint may name its refused schemas one at a time
MOST_NAMED = 8  # in a warning


def trials(
    frame: Frame, history: Sequence[Message], trusted: set[str], objection: Objection, *, filtered: bool
) -> Trials:
    """In the `trusted` messages, only images and passages are in doubt, and the replay if the words name it."""
    last = next((message for message in reversed(history) if message.id not in trusted), None)
    stuck = last is not None and last.role != "assistant"  # the turn before this one got no answer either
    if not objection.likely and not stuck:
        return  # it passes for an outage until it has outlasted a turn

    mended, first = Trial([], final=True), objection
    for _ in range(MOST_MENDS):
        known = frame.omissions | mended.keys
        if not (new := [omissions.mend(tool, known) for tool in frame.tools if tool.name in objection.tools]):
            break
        objection = (yield (mended := Trial(mended.left_out + new, final=True))) or objection
    if objection.words == first.words:
        mended = Trial([], final=True)

    asked = max(position for position, message in enumerate(history) if message.role == "user")
    # What a filter refuses in the question, or because of it, is the user's to reword.
    question = [piece for piece in omissions.pieces_of(history[asked], {}) if filtered and not _is_passage(piece)]
    known, about = frame.omissions | mended.keys | Trial(question, final=False).keys, objection.about
    pieces = [piece for piece in _pieces(frame, history, asked, trusted, about) if not piece.keys <= known]
    if any(piece.subjects & (about - {"images", "tools", "replay"}) for piece in pieces):
        about -= {"images"}  # it names one type of image
    # A replay is last, since any change before it can take it out of the request, and so hide it.
    pieces.sort(key=lambda piece: ("replay" in piece.subjects, bool(piece.subjects & about)))
    named = next((position for position, piece in enumerate(pieces) if piece.subjects & about), None)
    if pieces:
        yield from search(pieces, mended.left_out, named, question)
    if stuck and frame.tools and not filtered and "tools" not in about:
        yield from search([omissions.tool_piece(tool) for tool in frame.tools])


def warning(left_out: list[Piece], objection: Objection) -> str:
    labels = [piece.label for piece in left_out]
    more = f"; and {len(labels) - MOST_NAMED} more" * (len(labels) > MOST_NAMED)
    said = f" It said: “{objection.words}”" * bool(objection.words)
    return (
        f"The endpoint refused the request, so these are left out for it: {'; '.join(labels[:MOST_NAMED])}{more}. "
        f"Nothing was deleted.{said}"
    )


def _is_passage(piece: Piece) -> bool:
    """The user did not choose it, and their next message may well retrieve it again."""
    return "passage" in piece.subjects


def _pieces(
    frame: Frame, history: Sequence[Message], asked: int, trusted: set[str], about: frozenset[str]
) -> list[Piece]:
    """In the order in which they are put back: the dearest, then the newest. A piece follows any that it is part of."""
    names = {call["call_id"]: call["name"] for message in history for call in calls_of(message.parts)}
    pieces, step = list[Piece](), list[Piece]()
    if len(trusted) < len(history) or len(history) == 1:
        if frame.through:
            pieces.append(Piece(frozenset([omissions.summary_key(frame.through)]), "the summary of earlier turns"))
        if frame.memory.strip():
            pieces.append(Piece(frozenset([omissions.MEMORY]), "your memory"))
    for position, message in reversed(list(enumerate(history))):
        for piece in omissions.pieces_of(message, names):
            if bool(frame.images) if "images" in piece.subjects else message.id not in trusted or _is_passage(piece):
                step.append(piece)
        if message.role != "tool":
            # A prompt cannot end in words of the model's own, so the running exchange keeps its calls.
            whole = calls_of(message.parts) and position < asked and message.id not in trusted
            pieces += [omissions.calls_piece(message), *step] if whole else step
            step = []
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
