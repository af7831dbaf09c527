"""The parts of indexing that a server's defaults make slow to reach: limits, a stuck file and a damaged index."""

import asyncio
import logging
import os
from contextlib import closing

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.jupyter import until

from jupyter_hosted_chat.chat.errors import Unavailable
from jupyter_hosted_chat.chat.policy import Site
from jupyter_hosted_chat.chat.retrieved import passage_block
from jupyter_hosted_chat.library.knowledge import files, indexer
from jupyter_hosted_chat.library.knowledge.reading import PASSAGE, split
from jupyter_hosted_chat.library.knowledge.retrieval import Knowledge
from jupyter_hosted_chat.store.changes import Changes
from jupyter_hosted_chat.store.database import Database
from jupyter_hosted_chat.store.passages import FILE_NAME, PassageIndex
from jupyter_hosted_chat.store.terms import asked_for

PIECES = st.sampled_from(["word ", "\n", "\n\n", "\r\n", "# Title\n", "End. ", "流失率。", "😀" * 400, "x" * 1500])


@pytest.fixture
def index(tmp_path):
    made = PassageIndex(tmp_path / FILE_NAME)
    made.create("DELETE")
    return made


@given(st.lists(PIECES, max_size=60).map("".join))
def test_passages_are_small_and_hold_every_word(text):
    passages = split(text)
    assert all(0 < len(passage.encode()) <= PASSAGE for passage in passages)
    assert "".join("".join(passages).split()) == "".join(text.split())


def test_whatever_has_terms_is_found_by_them(index):
    @given(st.text(max_size=30))
    def check(text):
        index.put("/_", "1", ["other", text])
        if terms := asked_for(text):
            assert (text, 1) in [(hit.text, hit.score) for hit in index.search({"/_": "1"}, terms, 2)]

    check()


def test_a_large_folder_loses_its_deepest_files(tmp_path, monkeypatch):
    (tmp_path / "a").mkdir()
    for name in ("a/deep.md", "b.md", "c.md"):
        (tmp_path / name).touch()
    root = files.Root(Site(tmp_path / "state", tmp_path))
    assert not root.survey("").truncated
    monkeypatch.setattr(files, "MOST_FILES", 2)
    survey = root.survey("")
    assert survey.truncated
    assert [item.path for item in survey.files.values()] == ["b.md", "c.md"]


def test_a_file_that_never_ends_is_skipped_and_the_next_is_read(tmp_path, index, monkeypatch):
    os.mkfifo(stuck := tmp_path / "stuck.md")
    (fine := tmp_path / "fine.md").write_text("Words")
    worker = indexer.Indexer(index)
    with monkeypatch.context() as patch:
        patch.setattr(indexer, "PATIENCE", 0.2)
        worker.add(str(stuck), "1")
    worker.add(str(fine), "1")
    worker.rest()
    entries = index.current({str(stuck): "1", str(fine): "1"})
    assert "too long" in entries[str(stuck)].problem
    assert entries[str(fine)].passages == 1


def test_deleted_files_leave_the_index(tmp_path, index):
    (kept := tmp_path / "kept.md").touch()
    stamps = {str(kept): "1", str(tmp_path / "gone.md"): "1"}
    for path in stamps:
        index.put(path, "1", ["heron"])
    assert index.prune([], seconds=600)
    assert [hit.path for hit in index.search(stamps, ["heron"], 5)] == [str(kept)]


def test_a_damaged_index_names_its_remedy_which_works(tmp_path):
    (state := tmp_path / "state").mkdir()
    (state / FILE_NAME).write_text("not a database" * 100)
    (tmp_path / "a.md").write_text("A heron.")
    with closing(Database(state)) as database, asyncio.Runner() as runner:
        knowledge = Knowledge(Site(state, tmp_path), Changes(database, log := logging.getLogger()), log)
        with pytest.raises(Unavailable, match=f"delete {FILE_NAME}"):
            runner.run(knowledge.passages("me", ["a.md"], "heron"))
        (state / FILE_NAME).unlink()
        assert until(lambda: runner.run(knowledge.passages("me", ["a.md"], "heron")).passages)[0]["text"] == "A heron."
        runner.run(knowledge.close())


def ask(site, paths, question):
    with closing(Database(site.state_dir)) as database, asyncio.Runner() as runner:
        knowledge = Knowledge(site, Changes(database, log := logging.getLogger()), log)
        try:
            return runner.run(knowledge.passages("me", paths, question))
        finally:
            runner.run(knowledge.close())


def test_what_was_indexed_before_it_was_guarded_is_not_sent_and_leaves_the_index(tmp_path):
    (state := tmp_path / "state").mkdir()
    (earlier := state / "knowledge-1.sqlite").write_text("heron")
    (key := tmp_path / "team.txt").write_text("heron")
    (index := PassageIndex(state / FILE_NAME)).create("DELETE")
    index.put(str(key), stamp := files.Item("", key, key.stat()).stamp, ["heron"])
    found = ask(Site(state, tmp_path, profiles={"team": {"api_key_file": str(key)}}), [""], "heron")
    assert not found.passages and not index.current({str(key): stamp}) and not earlier.exists()
    assert "heron" not in passage_block({"type": "passage", "path": "a/secrets.yaml", "text": "heron", "score": 0})


def test_a_folder_past_its_limit_is_named(tmp_path, monkeypatch):
    (state := tmp_path / "state").mkdir()
    (tmp_path / "docs").mkdir()
    (tmp_path / "docs/a.md").touch()
    monkeypatch.setattr(files, "MOST_FILES", 0)
    (note,), (warning,) = ask(Site(state, tmp_path), ["docs"], "heron").added_to([], 1000, [])
    assert "deepest files are not searched: “docs”" in warning and warning in note["text"]
