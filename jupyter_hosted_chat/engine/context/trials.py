"""Find the pieces of a request that an endpoint refuses, whatever its words, by asking with some left out.

The first trial leaves out all that may be the cause. If that is refused too, the pieces are not at fault, and the
refusal stands. Otherwise they are put back, in their order, until the refusal returns.
"""

from collections.abc import Awaitable, Callable, Generator, Sequence
from typing import NamedTuple, TypeVar

from ...chat.errors import ModelError, Objection
from ...chat.exchange import Answer
from ...chat.message import says_something
from .omissions import Piece

T = TypeVar("T")

MOST_STEPS = 48  # of narrowing down, each with one trial
RUN = 3  # so many pieces refused in a row have one cause
FILTERED = "The provider's content filter ended this reply. Reword the message."


class Trial(NamedTuple):
    left_out: list[Piece]
    final: bool  # if it is accepted, nothing more could be put back, so its answer is the one that is wanted

    @property
    def keys(self) -> frozenset[str]:
        return frozenset(key for piece in self.left_out for key in piece.keys)


# It is sent the objection to each trial, or None for one that was accepted. It ends when there is nothing left to try.
Trials = Generator[Trial, Objection | None, None]


class Filtered(ModelError):
    """An answer that the filter ended before its first word, which is how some endpoints refuse a prompt."""

    def __init__(self, answer: Answer) -> None:
        super().__init__("content_filter", FILTERED, objection=Objection())
        self.answer = answer


def accepted(answer: Answer) -> Answer:
    if answer.finish == "content_filter" and not says_something(answer.parts):
        raise Filtered(answer)
    return answer


async def run(trials: Trials, first: Objection, attempt: Callable[[Trial], Awaitable[T | None]]) -> T | None:
    """What `attempt` makes of a final trial. None if the refusal is not of anything that can be left out."""
    verdict: Objection | None = None
    while True:
        try:
            trial = trials.send(verdict)
        except StopIteration:
            return None
        try:
            if result := await attempt(trial):
                return result
            verdict = None
        except ModelError as error:
            if not (verdict := error.objection) or (first.likely and not verdict.likely):  # another failure
                raise


def search(
    pieces: list[Piece], found: Sequence[Piece] = (), named: int | None = None, question: Sequence[Piece] = ()
) -> Trials:
    """The endpoint's words point at the pieces from `named` on. Those `found` stay out of every trial.

    A refusal that goes away with the `question` stands.
    """
    count, found = len(pieces), list(found)

    def trial(cut: int) -> Trial:
        return Trial([*found, *pieces[cut:]], final=cut == count)

    for kept in dict.fromkeys([named or 0, 0]):
        pointed_at = named == kept == count - 1 and not question
        if not (yield trial(kept)._replace(final=pointed_at)):
            break
    else:
        return
    if question and not (yield Trial([*found, *question], final=False)):
        return
    yield trial(count)  # the refusal may have been chance

    # The first `kept` pieces are known to be accepted, and the first `refused` not to be, without those `found`.
    start, refused, in_a_row, proven = kept, count, 0, False
    for _ in range(MOST_STEPS):
        if refused - kept > 1:
            cut = min(start + 4 * (kept - start) + 1, (kept + refused) // 2)  # the cause is likely to be an early one
            if (yield trial(cut)):
                refused = cut
            else:
                kept, in_a_row = cut, 0
            continue
        # What is left out stays out, and a refused request costs nothing, so it is asked twice more.
        if not (proven := proven or bool((yield trial(refused)) and (yield trial(refused)))):
            yield trial(count)
            return
        found.append(pieces[kept])
        start = kept = refused
        refused, in_a_row = count, in_a_row + 1
        if in_a_row == RUN and named is not None and kept > named:
            break
        if in_a_row == RUN and (yield trial(kept)):  # it took this before, so now it refuses anything
            return
        yield trial(count)
        if kept == count:
            return
    yield trial(kept)._replace(final=True)
