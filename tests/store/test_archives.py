import json
import os
import subprocess
from contextlib import suppress
from itertools import count
from pathlib import Path

import pytest
import sqlalchemy as sa
import zstandard
from hypothesis import given, settings
from support.histories import IMAGE, trees
from support.needs import needs

from jupyter_hosted_chat.chat.conversation import Checkpoint, Conversation, ConversationSettings
from jupyter_hosted_chat.chat.errors import ChatError, Conflict, Missing, Unavailable
from jupyter_hosted_chat.chat.images import attachment_id
from jupyter_hosted_chat.chat.message import Message
from jupyter_hosted_chat.chat.turn import Turn
from jupyter_hosted_chat.store import conversations, pages, snapshot, tree
from jupyter_hosted_chat.store.archives import Archives

OWNER = "an owner/with a slash"


class Crash(BaseException):
    pass


@pytest.fixture
def archives(database, tmp_path):
    return Archives(database, tmp_path)


def stored(database, messages=None):
    messages = [Message("user", [{"type": "text", "text": "Hello"}])] if messages is None else messages
    leaf_id = messages[-1].id if messages else None
    conversation = Conversation(OWNER, ConversationSettings(profile_id="p"), "Größe", tags=["q3"], leaf_id=leaf_id)
    turns = [
        (Turn(OWNER, conversation.id, m.id, "stopped", created_at=n, ended_at=n), m.id) for n, m in enumerate(messages)
    ]
    checkpoints = [Checkpoint("nul \0", m.id, 1, 2, created_at=n) for n, m in enumerate(messages[::3])]
    whole = snapshot.Snapshot(conversation, messages, turns, checkpoints, {attachment_id(IMAGE): IMAGE})
    database.write_now(snapshot.put, whole)
    return whole


def copies(database, archives, conversation_id):
    """What is found in the store and in the archive."""
    found = []
    with suppress(Missing):
        found.append(database.read_now(snapshot.take, OWNER, conversation_id))
    with suppress(Missing):
        found.append(archives.read(OWNER, conversation_id))
    return found


@settings(max_examples=40)
@given(messages=trees())
def test_any_tree_survives_archive_and_restore(database, archives, messages):
    whole = stored(database, messages)
    conversation_id = whole.conversation.id
    page = database.read_now(pages.page, OWNER, conversation_id, 3)
    archives.archive(OWNER, conversation_id)
    assert copies(database, archives, conversation_id) == [whole]
    archived = archives.read(OWNER, conversation_id).page(3, None)
    for name in ("messages", "has_more", "turns", "checkpoint"):
        assert getattr(archived, name) == getattr(page, name)
    archives.restore(OWNER, conversation_id)
    assert copies(database, archives, conversation_id) == [whole]
    assert not archives.file(OWNER, conversation_id).exists()


@pytest.mark.parametrize("fault", [Crash, OSError])
@pytest.mark.parametrize("move", ["archive", "restore"])
def test_a_fault_at_any_write_leaves_one_whole_conversation(database, archives, monkeypatch, move, fault):
    """After a crash nothing is written any more, so no clean-up hides what it left."""
    writes, failing = 0, None

    def failing_at_its_turn(function, is_write=lambda *arguments: True):
        def wrapped(*arguments, **keywords):
            nonlocal writes
            if failing and is_write(*arguments):
                writes += 1
                if writes == failing or (fault is Crash and writes > failing):
                    raise fault()
            return function(*arguments, **keywords)

        return wrapped

    for holder, name in [
        (os, "open"),
        (os, "fsync"),
        (Path, "replace"),
        (Path, "unlink"),
        (sa.RootTransaction, "commit"),
    ]:
        monkeypatch.setattr(holder, name, failing_at_its_turn(getattr(holder, name)))
    execute = failing_at_its_turn(sa.Connection.execute, lambda db, statement, *rest: statement.is_dml)
    monkeypatch.setattr(sa.Connection, "execute", execute)

    for step in count(1):
        failing, whole = None, stored(database)
        conversation_id = whole.conversation.id
        if move == "restore":
            archives.archive(OWNER, conversation_id)
        writes, failing = 0, step
        with suppress(fault, ChatError):
            getattr(archives, move)(OWNER, conversation_id)
        failing = None
        assert copies(database, archives, conversation_id) == [whole]
        with suppress(Missing):
            archives.restore(OWNER, conversation_id)
        archives.archive(OWNER, conversation_id)
        assert copies(database, archives, conversation_id) == [whole]
        if writes < step:
            break
    assert step > 4


def test_a_message_that_arrives_meanwhile_keeps_the_conversation(database, archives, monkeypatch):
    whole, encode = stored(database), snapshot.encode
    conversation_id, late = whole.conversation.id, Message("user", [], whole.conversation.leaf_id)

    def encode_slowly(taken):
        database.write_now(tree.add, conversation_id, [late])
        database.write_now(conversations.change, conversation_id, leaf_id=late.id)
        return encode(taken)

    monkeypatch.setattr(snapshot, "encode", encode_slowly)
    with pytest.raises(Conflict):
        archives.archive(OWNER, conversation_id)
    assert [kept.messages[-1] for kept in copies(database, archives, conversation_id)] == [late]
    assert not archives.file(OWNER, conversation_id).exists()


@pytest.fixture
def file(database, archives):
    if database.shared:
        pytest.skip("PostgreSQL keeps archives in a table")
    conversation_id = stored(database).conversation.id
    archives.archive(OWNER, conversation_id)
    return archives.file(OWNER, conversation_id)


def test_plain_zstd_reads_an_archive(file):
    needs("zstd")
    text = subprocess.run(["zstd", "-d", "-c", file], capture_output=True, check=True, encoding="utf-8").stdout
    assert "Größe" in text
    assert json.loads(text)["version"] == 1


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda data: data[:-20], "damaged"),
        (lambda data: data[:40] + b"xx" + data[42:], "damaged"),
        (lambda data: b"", "damaged"),
        (lambda data: zstandard.compress(b"[]"), "damaged"),
        (
            lambda data: zstandard.compress(zstandard.decompress(data).replace(b'"version": 1', b'"version": 2')),
            "newer",
        ),
        (lambda data: zstandard.compress(b" " * (2 << 20)), "limit of 1 MB"),
    ],
)
def test_a_damaged_archive_is_named_and_kept(archives, file, monkeypatch, damage, cause):
    monkeypatch.setattr(snapshot, "LIMIT", 1 << 20)
    file.write_bytes(damaged := damage(file.read_bytes()))
    conversation_id = file.name.removesuffix(".json.zst")
    with pytest.raises(Unavailable, match=f"{file.name}.*{cause}"):
        archives.restore(OWNER, conversation_id)
    assert file.read_bytes() == damaged
    assert [entry["id"] for entry in archives.listed(OWNER, "grösse", 10, None)["items"]] == [conversation_id]


def test_a_title_that_arrives_meanwhile_goes_into_the_archive(database, archives, monkeypatch):
    conversation_id, encode = stored(database).conversation.id, snapshot.encode

    def encode_slowly(taken):
        if not taken.conversation.titled:
            database.write_now(conversations.change, conversation_id, title="Late", titled=True)
        return encode(taken)

    monkeypatch.setattr(snapshot, "encode", encode_slowly)
    assert archives.archive(OWNER, conversation_id)["title"] == "Late"
    assert [kept.conversation.title for kept in copies(database, archives, conversation_id)] == ["Late"]
