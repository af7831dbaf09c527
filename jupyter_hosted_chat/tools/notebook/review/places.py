"""Where cells stood before and after a turn, and where one goes back to in a notebook that has changed since."""

from collections.abc import Iterable, Set
from difflib import SequenceMatcher

from .entry import Effect


class Places:
    def __init__(self, effects: Iterable[Effect]) -> None:
        """Those of one turn in one notebook, in order."""
        self.before: list[str] = []  # also those that were added meanwhile
        self.after: list[str] = []
        for effect in effects:
            if effect.order:
                self._take_in(effect.order)
                self.after = effect.order_after

    def above(self, cell_id: str) -> list[str]:
        """Before the turn; the nearest first."""
        return self.before[: self.before.index(cell_id)][::-1]

    def has_moved(self, cell_id: str) -> bool:
        if cell_id not in self.after:
            return False
        return set(self.above(cell_id)) & set(self.after) != set(self.after[: self.after.index(cell_id)])

    def was_moved_since(self, cell_id: str, now: list[str], moved: Set[str]) -> bool:
        """It has none of the neighbours that the turn gave it or took from it, leaving aside the cells it `moved`."""
        common = (set(self.after) & set(now)) - moved | {cell_id}
        present = _neighbours(cell_id, now, common)
        return not any(present & _neighbours(cell_id, order, common) for order in (self.after, self.before))

    def way_back(self, cell_ids: Set[str], now: list[str], displaced: Set[str]) -> dict[str, str | None]:
        """The cell that each goes after, if they are put back in this order. The `displaced` are no landmarks."""
        runs = SequenceMatcher(None, self.before, [one for one in now if one not in displaced], autojunk=False)
        landmarks = {one for run in runs.get_matching_blocks() for one in self.before[run.a : run.a + run.size]}
        line = [one for one in self.before if one in landmarks or one in cell_ids]
        return {one: above for above, one in zip([None, *line], line, strict=False) if one in cell_ids}

    def _take_in(self, order: list[str]) -> None:
        known, at = set(self.before), 0
        for index, one in enumerate(order):
            if one not in known:
                at = self.before.index(order[index - 1]) + 1 if index and order[index - 1] in known else at
                self.before.insert(at, one)
                at += 1


def _neighbours(cell_id: str, order: list[str], among: Set[str]) -> set[tuple[int, str | None]]:
    line = [None, *(one for one in order if one in among), None]
    return {(side, line[line.index(cell_id) + side]) for side in (-1, 1)}
