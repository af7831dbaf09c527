"""Whatever a turn does to the cells, undoing it in any order gives the notebook back."""

from dataclasses import replace

from hypothesis import given, settings
from hypothesis import strategies as st

from jupyter_hosted_chat.tools.notebook.documents.edits import applied
from jupyter_hosted_chat.tools.notebook.documents.model import Cell, Delete, Insert, Move, Notebook, Rewrite
from jupyter_hosted_chat.tools.notebook.review.changes import net_changes
from jupyter_hosted_chat.tools.notebook.review.entry import Effect, Entry, Whereabouts
from jupyter_hosted_chat.tools.notebook.review.undoing import plan


def cell(name, source=None, **metadata):
    return Cell(name, {"id": name, "cell_type": "markdown", "source": source or name, "metadata": metadata})


class Work:
    def __init__(self, names):
        self.notebook, self.entries = Notebook([cell(name) for name in names], {}, writable=True), []

    @property
    def sources(self):
        return " ".join(one.source for one in self.notebook.cells)

    def by_user(self, *edits):
        self.notebook = applied(self.notebook, edits)

    def by_model(self, *edits):
        for edit in edits:
            effect, where = Effect.of(edit, self.notebook, []), Whereabouts("n", "n", outside=False, deleted=False)
            self.entries.append(Entry(str(len(self.entries)), "turn", where, effect, None, in_doubt=False))
            self.by_user(edit)

    def undo(self, *names):
        changes = net_changes(self.entries)
        originals = {one.cell_id: cell(one.cell_id, one.before).json for one in changes if one.cell_id in names}
        edits, verdicts = plan(changes, originals, self.notebook, ())
        self.by_user(*edits)
        self.entries = [replace(one, verdict=verdicts.get(one.effect.cell_id, one.verdict)) for one in self.entries]
        return verdicts


@settings(max_examples=300)
@given(st.data())
def test_any_turn_is_undone_whole_or_cell_by_cell(data):
    work = Work("abcde")
    for number in range(data.draw(st.integers(1, 9))):
        cells = work.notebook.cells
        after = data.draw(st.sampled_from([None, *(one.id for one in cells)]))
        edits = [Insert(cell(f"new{number}"), after)]
        if cells:
            one = data.draw(st.sampled_from(cells))
            edits += [Move(one.id, after), Delete(one.id, one.source), Rewrite(one.id, one.source, f"v{number}")]
        work.by_model(data.draw(st.sampled_from(edits)))
    names = data.draw(st.permutations([change.cell_id for change in net_changes(work.entries)]))
    singly = data.draw(st.integers(0, len(names)))
    for some in [*([name] for name in names[:singly]), names[singly:]]:
        assert not some or set(work.undo(*some).values()) == {"undone"}
    assert work.sources == "a b c d e"


def test_what_comes_to_nothing_is_no_change():
    work = Work("abc")
    work.by_model(Insert(cell("x"), "a"), Move("c", None), Delete("x", "x"), Move("c", "b"), Move("a", "a"))
    assert net_changes(work.entries) == []


def test_what_the_user_wrote_between_two_edits_is_what_comes_back():
    work = Work("a")
    work.by_model(Rewrite("a", "a", "first"), Insert(cell("x"), "a"))
    work.by_user(Rewrite("a", "first", "mine"), Rewrite("x", "x", "also-mine"))
    work.by_model(Rewrite("a", "mine", "second"), Delete("x", "also-mine"))
    work.undo("a", "x")
    assert work.sources == "mine also-mine"


def test_a_cell_comes_back_among_its_neighbours_when_the_one_above_has_left():
    work = Work("abcdef")
    work.by_model(Delete("c", "c"))
    work.by_user(Move("b", "f"), Insert(cell("mine"), None))
    work.undo("c")
    assert work.sources == "mine a c d e f b"


def test_a_cell_that_the_user_has_moved_or_locked_since_stays():
    work = Work("abcde")
    work.by_model(Move("a", "e"), Insert(cell("x"), None), Insert(cell("y"), None))
    work.by_user(Move("a", "c"), Delete("x", "x"), Insert(cell("x", deletable=False), None))
    assert work.undo("a", "x", "y") == {"a": "moved", "x": "locked", "y": "undone"}
    assert work.sources == "x b c a d e"
