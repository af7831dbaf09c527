"""The notebook tools on a notebook that jupyter-collaboration shares."""

import httpx
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.agent import PYTHON, Agent, NotebookFile
from support.collaboration import SLOW_DISK, SharedFile, Tab, collaborating, during_the_save
from support.jupyter import Jupyter, until
from support.model import Call, Gate

from jupyter_hosted_chat.tools.notebook.documents.ids import identified
from jupyter_hosted_chat.tools.notebook.documents.splices import splices

LIST = Call("list_cells")
CODE = {"cell_type": "code", "metadata": {}, "outputs": [], "execution_count": None}
WAIT = "import os, time\ndef wait(name):\n    while not os.path.exists(name): time.sleep(0.02)\n"
# Rooms save only when they are told to, so whatever the file holds is our doing.
UNSAVING = {"document_save_delay": None, "document_cleanup_delay": 0.2, "file_poll_interval": 0.05}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    jupyter = Jupyter(tmp_path_factory.mktemp("collaboration"), **collaborating(SLOW_DISK, **UNSAVING)).start()
    yield jupyter
    jupyter.kill()


@pytest.fixture
def open_tab(server, user, notebook):
    tabs = []
    yield lambda: tabs.append(Tab(server, user, notebook.path)) or tabs[-1]
    for tab in tabs:
        tab.leave()


def write_without_ids(notebook, *sources):
    cells = [{**CODE, "source": source} for source in sources]
    notebook.save({"cells": cells, "metadata": {"kernelspec": PYTHON}, "nbformat": 4, "nbformat_minor": 4})


def leave_until_closed(server, tab):
    tab.leave()
    until_closed(server, tab)


def until_closed(server, tab):
    log = server.log.read_text
    until(lambda: log().count(f"Initializing room {tab.room}") == log().count(f"Room {tab.room} deleted"))


@given(*[st.text("ab\n\r é😀", max_size=30)] * 2)
def test_splices_make_the_new_text(old, new):
    text = bytearray(old.encode())
    for splice in splices(old, new):
        text[splice.start : splice.stop] = splice.text.encode()
    assert text.decode() == new


def test_the_model_reads_what_is_typed_and_changes_only_what_differs(agent, notebook, open_tab):
    notebook.write(a="x = 1\nmiddle = 'é😀'\nlast = 1", b="b", c="c", d="d")
    tab = open_tab()
    cursor, untouched = tab.ycells[0]["source"].sticky_index(len("x = 1\nmid")), tab.ycells[1]["source"]
    tab.type(1, " typed")
    new = "x = 22\nmiddle = 'é😀'\nlast = 2"
    done = agent.do(
        LIST,
        Call("edit_cell", cell="a", source=new),
        Call("move_cell", cell="d", after="start"),
        Call("delete_cell", cell="c"),
        Call("insert_cell", source="# Title", type="markdown", after="a"),
    )
    assert done.outcomes == ["ok"] * 5 and "b typed" in done.texts[0]
    assert tab.sources == notebook.sources == ["d", new, "# Title", "b typed"]
    assert (cursor.get_index(), str(untouched)) == (len("x = 22\nmid"), "b typed")
    assert "trusted" not in notebook.file.read_text()

    tab.type(1, " # mine")
    assert agent.chat.user.post(f"turns/{done.turn_id}/undo")["kept"] == ["a"]
    assert tab.sources == notebook.sources == [new + " # mine", "b typed", "c", "d"]


def test_typing_is_never_lost_and_an_edit_of_what_was_not_seen_is_refused(agent, notebook, open_tab):
    notebook.write(a="a", b="b")
    tab, other, typed = open_tab(), open_tab(), "a"
    inserts = [Call("insert_cell", source=str(number)) for number in range(10)]
    turn_id = agent.start(LIST, [gate := Gate(), Call("edit_cell", cell="a", source="lost")], *inserts, "Done")
    gate.reached()
    tab.type(0, "!")
    gate.open()
    while len(tab.cells) < 12:
        tab.type(1, typed[-1])
        typed += typed[-1]
    assert agent.finish(turn_id).outcomes == ["ok", "not_run", *["ok"] * 10]
    assert tab.sources == other.sources == ["a!", "b" + typed[1:], *map(str, range(10))]


def test_what_is_typed_in_a_cell_while_its_change_is_saved_comes_first(server, agent, notebook, open_tab):
    notebook.write(a="a", b="b")
    tab, typed = open_tab(), "a"
    for change in (Call("edit_cell", cell="a", source="lost"), Call("delete_cell", cell="a")):
        with during_the_save(server, agent, change) as turn_id:
            tab.type(0, "!")
            typed += "!"
        assert agent.finish(turn_id).outcomes == ["ok", "not_run"]
        assert tab.sources == notebook.sources == [typed, "b"]
    with during_the_save(server, agent, Call("move_cell", cell="a", after="b")) as turn_id:
        tab.type(0, "?")
    assert (agent.finish(turn_id).outcomes, tab.sources) == (["ok", "ok"], ["b", "a!!?"])


def test_a_users_save_during_ours_has_both_changes(server, agent, notebook, open_tab):
    notebook.write(a="a")
    tab, other = open_tab(), open_tab()
    with during_the_save(server, agent, Call("insert_cell", source="b")) as turn_id:
        tab.type(0, " typed")
        tab.save()
        other.sync()
        other.type(0, "!")
    assert agent.finish(turn_id).outcomes == ["ok", "ok"]
    assert until(lambda: tab.sync() or tab.saves) == ["success"]
    assert tab.sources == notebook.sources == ["a typed!", "b"]


def test_another_programs_change_comes_first_and_a_file_that_cannot_be_written_changes_nothing(
    agent, notebook, open_tab
):
    notebook.write(a="a")
    tab = open_tab()
    notebook.edit("a", "theirs")
    assert agent.do(Call("insert_cell", source="b")).outcomes == ["ok"]
    assert tab.sources == notebook.sources == ["theirs", "b"]
    notebook.file.chmod(0o444)
    done = agent.do(Call("insert_cell", source="c"))
    assert (done.outcomes, tab.sources) == (["not_run"], ["theirs", "b"]) and "read-only" in done.texts[0]


def test_outputs_stream_and_a_cell_is_marked_only_while_it_runs(server, agent, user, notebook, open_tab):
    steps = "print('x' * 50_000, flush=True); wait('one'); print('more', flush=True); wait('two')"
    notebook.write(a=WAIT + steps)
    turn_id = agent.start(Call("run_cell", cell="a"), "Done")
    until(lambda: notebook.printed(0))
    tab = open_tab()  # the room opens during the run
    until(lambda: tab.running == [0])
    before = tab.received
    (notebook.file.parent / "one").touch()
    until(lambda: tab.cells[0]["outputs"][0]["text"].endswith("x\nmore\n"))
    assert tab.received - before < 2000
    leave_until_closed(server, tab)  # and closes
    user.post(f"turns/{turn_id}/stop")
    agent.finish(turn_id)
    until_closed(server, tab)
    tab.join()
    assert (tab.running, tab.cells[0]["execution_count"]) == ([], 1)
    assert tab.cells[0]["outputs"][0]["text"] == notebook.printed(0) == "x" * 50_000 + "\nmore\n"


def test_a_cell_that_keeps_replacing_its_output_does_not_swell_the_history(agent, notebook, open_tab):
    loop = "for n in range(8): clear_output(True); display({'text/plain': str(n) * 600_000}, raw=True); time.sleep(0.3)"
    notebook.write(a=f"import time\nfrom IPython.display import clear_output\n{loop}")
    tab = open_tab()
    assert agent.do(Call("run_cell", cell="a")).outcomes == ["ok"]
    assert [output["data"]["text/plain"] for output in tab.cells[0]["outputs"]] == ["7" * 600_000]
    assert tab.received < 4 * 600_000


def test_numbers_that_yjs_cannot_hold_are_rounded_as_a_browser_would(agent, notebook, open_tab):
    notebook.write(a="display({'application/json': [2**70 + 1, 1.0, 0.5, True]}, raw=True)")
    tab = open_tab()
    assert agent.do(Call("run_cell", cell="a")).outcomes == ["ok"]
    for cells in (tab.cells, notebook.cells):
        assert cells[0]["outputs"][0]["data"] == {"application/json": [2.0**70, 1, 0.5, True]}


def test_a_tab_that_was_offline_until_its_room_closed_loses_nothing(server, agent, user, notebook, open_tab):
    notebook.write(a="print(1)", b="x = 1\ny = 1", c="c")
    tab = open_tab()
    leave_until_closed(server, tab)
    tab.type(0, " # offline")
    tab.type(1, " # too")
    edits = Call("edit_cell", cell="b", source="x = 2\ny = 1"), Call("move_cell", cell="c", after="start")
    turn_id = agent.start(LIST, Call("run_cell", cell="a"), [gate := Gate(), edits[0]], edits[1], "Done")
    gate.reached()
    moved = NotebookFile(server, notebook.path.replace("work.", "moved."))
    renaming = {"json": {"path": moved.path}, "headers": {"Authorization": f"token {user.token}"}, "trust_env": False}
    httpx.patch(f"{server.url}api/contents/{notebook.path}", **renaming).raise_for_status()
    gate.open()
    assert agent.finish(turn_id).outcomes == ["ok"] * 4
    until_closed(server, tab)
    tab.join()
    assert tab.sources == ["c", "print(1) # offline", "x = 2\ny = 1 # too"]
    assert (tab.cells[1]["outputs"][0]["text"], moved.printed(1), notebook.file.exists()) == ("1\n", "1\n", False)


def test_nor_does_it_in_a_notebook_from_before_cell_ids(server, agent, notebook, open_tab):
    write_without_ids(notebook, "a")
    tab = open_tab()
    assert agent.do(Call("insert_cell", source="b")).outcomes == ["ok"]
    leave_until_closed(server, tab)
    tab.type(0, " # offline")
    assert agent.do(Call("insert_cell", source="c")).outcomes == ["ok"]
    until_closed(server, tab)
    tab.join()
    assert tab.sources == ["a # offline", "b", "c"]


def test_with_another_version_of_collaboration_a_call_is_refused_and_says_which_to_install(launch, model):
    server = launch(**collaborating("import jupyter_server_ydoc; jupyter_server_ydoc.__version__ = '2.4.2'"))
    user, notebook = server.user(), NotebookFile(server, "a.ipynb", a="a")
    agent = Agent(user.chat(user.profile(model), tool_approval="auto"), model, notebook.path)
    done = agent.do(Call("insert_cell", source="b"))
    assert (done.outcomes, notebook.sources) == (["not_run"], ["a"])
    assert "jupyter-collaboration==5.*" in done.texts[0]


@pytest.mark.parametrize("ids", ["ArbitraryFileIdManager", "LocalFileIdManager"])
def test_after_a_kill_no_cell_seems_to_run_and_an_undo_finds_cells_that_have_no_ids(launch, model, ids):
    server = launch(**collaborating(f"c.FileIdExtension.file_id_manager_class = 'jupyter_server_fileid.manager.{ids}'"))
    user, notebook = server.user(), SharedFile(server, "old.ipynb")
    write_without_ids(notebook, "same", "same", "kept")
    tab = Tab(server, user, notebook.path)
    agent = Agent(user.chat(user.profile(model), tool_approval="auto"), model, notebook.path)
    same = identified(notebook.cells, False)[0].id
    edit = Call("edit_cell", cell=f"{same}-2", source=WAIT + "wait('never')", run=True)
    turn_id = agent.start(LIST, Call("delete_cell", cell=same), edit)
    until(lambda: tab.running == [0])
    tab.type(1, " and typed")
    until(lambda: notebook.sources[1] == "kept and typed")  # the room saves by itself, as before
    server.kill()
    server.start()
    tab.join()
    assert len(user.post(f"turns/{turn_id}/undo")["undone"]) == 2
    until(lambda: not tab.running)
    assert tab.sources == notebook.sources == ["same", "same", "kept and typed"]
    assert notebook.content["nbformat_minor"] == 4 and notebook.cells[2] == {**CODE, "source": ["kept and typed"]}
    tab.leave()
