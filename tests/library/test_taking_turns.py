"""Nobody's files, or questions about them, hold up another's; and what was not ready is said."""

import asyncio
import logging
import sqlite3
import threading
from contextlib import closing

import pytest
from support.mcp_bench import eventually

from jupyter_hosted_chat.chat.lanes import lane
from jupyter_hosted_chat.chat.policy import Site
from jupyter_hosted_chat.chat.retrieved import UNREAD
from jupyter_hosted_chat.library.knowledge import backlog, files, indexer, retrieval
from jupyter_hosted_chat.store import passages
from jupyter_hosted_chat.store.changes import Changes
from jupyter_hosted_chat.store.database import Database

pytestmark = pytest.mark.anyio
LARGE = "A stork. " * (backlog.LARGE // 8)


@pytest.fixture
def anyio_backend():
    return "asyncio"


@pytest.fixture
def reading(monkeypatch):
    """Lists the files as they are begun. One with `slow` in its name is read once `go` is set."""

    class Reading(list):
        go = threading.Event()

    def add(self, path, stamp, add=indexer.Indexer.add):
        begun.append(name := path.rpartition("/")[2])
        if "slow" in name:
            begun.go.wait(60)
        add(self, path, stamp)

    begun = Reading()
    monkeypatch.setattr(indexer.Indexer, "add", add)
    monkeypatch.setattr(retrieval, "TURN_WAIT", 60)
    return begun


@pytest.fixture
async def knowledge(tmp_path, reading):
    (state := tmp_path / "state").mkdir()
    with closing(Database(state)) as database:
        log = logging.getLogger()
        yield (made := retrieval.Knowledge(Site(state, tmp_path), Changes(database, log), log))
        reading.go.set()
        await made.close()


@pytest.fixture
def write(tmp_path):
    def write_(path, text="A heron."):
        (tmp_path / path).parent.mkdir(exist_ok=True)
        (tmp_path / path).write_text(text)
        return path

    return write_


async def test_a_note_is_behind_nobodys_large_file(knowledge, reading, write):
    for user in ("ada", "bob", "cy"):
        await knowledge.status(user, write(f"slow-{user}.md", LARGE))
    await eventually(lambda: len(reading) == backlog.AT_ONCE)
    for user in ("ada", "dee"):
        found = await knowledge.passages(user, [write(f"{user}.md")], "heron")
        assert ([part["path"] for part in found.passages], found.warnings) == ([f"{user}.md"], [])


@pytest.mark.parametrize("text", ["A stork.", LARGE], ids=["small", "large"])
async def test_one_user_never_has_every_indexer(knowledge, reading, write, text):
    for number in range(5):
        write(f"many/slow-{number}.md", text)
    await knowledge.status("ada", "many")
    assert (await knowledge.passages("bob", [write("own.md", text)], "stork")).passages


async def test_users_take_turns_file_by_file(knowledge, reading, write):
    for user in ("ada", "bob", "cy"):
        for number in range(6):
            write(f"{user}/slow-{user}-{number}.md")
        await knowledge.status(user, user)
    reading.go.set()
    await eventually(lambda: len(reading) >= 4)
    assert {name.split("-")[1] for name in reading[:4]} == {"ada", "bob", "cy"}


async def test_a_file_that_two_want_is_read_once(knowledge, reading, write):
    await knowledge.status("ada", write("slow.md"))
    await eventually(lambda: reading)
    asking = asyncio.create_task(knowledge.passages("bob", ["slow.md"], "heron"))
    await knowledge.status("bob", "slow.md")
    reading.go.set()
    assert (await asking).passages and reading == ["slow.md"]


async def test_what_was_not_ready_is_named_to_the_user_and_the_model(knowledge, reading, write, monkeypatch):
    await knowledge.passages("ada", [write("note.md"), write("picture.md", "\0")], "heron")
    monkeypatch.setattr(retrieval, "TURN_WAIT", 0)
    found = await knowledge.passages("ada", ["note.md", "picture.md", "gone.md", write("slow.md")], "heron")
    gone, skipped, late = found.warnings
    assert "“gone.md” does not exist" in gone and "“picture.md” was skipped" in skipped
    assert "Not indexed yet" in late and "“slow.md”" in late and "note.md" not in late
    old = {"type": "context", "label": UNREAD, "text": "From before the edit"}
    (passage, note), _ = found.added_to([old], 1000, [])
    assert passage["path"] == "note.md" and late in note["text"]


async def test_many_looks_are_few_and_hold_up_nobody(knowledge, write, monkeypatch):
    surveys, go = [], threading.Event()

    def survey(self, path, survey=files.Root.survey):
        surveys.append(path)
        if path == "big":
            go.wait(60)
        return survey(self, path)

    async def as_user(name, request, *arguments):
        lane.set((name,))
        return await request(name, *arguments)

    monkeypatch.setattr(files.Root, "survey", survey)
    write("big/a.md")
    first = asyncio.create_task(as_user("ada", knowledge.status, "big"))
    await eventually(lambda: surveys)
    flood = asyncio.gather(*(as_user("ada", knowledge.status, "big") for _ in range(200)))
    assert (await as_user("bob", knowledge.status, write("note.md")))["files"] == 1
    for name in ("ada", "bob"):
        assert (await as_user(name, knowledge.passages, ["note.md"], "heron")).passages
    go.set()
    assert {status["files"] for status in [await first, *await flood]} == {1} and surveys.count("big") == 2


def test_a_half_added_file_is_never_seen_and_is_swept_away(tmp_path, monkeypatch):
    (index := passages.PassageIndex(tmp_path / "index")).create("DELETE")
    index.put(path := str(index.file), "old", ["heron"] * (2 * passages.BATCH))
    seen = []

    def terms_of(text, terms_of=passages.terms_of):
        if text.endswith("last"):  # between two transactions, where others may read and write
            index.put(str(tmp_path), "1", ["wren"])
            seen.extend(len(index.search({path: stamp}, ["heron"], 1)) for stamp in ("old", "new"))
            raise KeyboardInterrupt
        return terms_of(text)

    def stored():
        with closing(sqlite3.connect(index.file)) as db:
            return db.execute("SELECT count(*) FROM passages").fetchone()[0]

    monkeypatch.setattr(passages, "terms_of", terms_of)
    with pytest.raises(KeyboardInterrupt):
        index.put(path, "new", ["heron"] * passages.BATCH + ["last"])
    assert (seen, stored()) == ([1, 0], 3 * passages.BATCH + 1)
    monkeypatch.setattr(passages, "ABANDONED", -1)
    assert index.prune([], seconds=600) and stored() == 2 * passages.BATCH + 1
    index.put(path, "new", ["stork"])
    assert stored() == 2
