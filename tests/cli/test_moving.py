"""backup, restore, copy-to and rotate-key."""

import itertools
import os
import shutil
import sqlite3
from contextlib import closing

import pytest
import sqlalchemy as sa
from support.commands import run
from support.jupyter import Chat, Jupyter
from support.model import Gate
from support.postgres import KEY, fresh_url
from support.stores import InProcess

from jupyter_hosted_chat.chat.policy import KEY_FILE
from jupyter_hosted_chat.store import copying, rotation, schema
from jupyter_hosted_chat.store.database import FILE_NAME, Database
from jupyter_hosted_chat.store.vault import Vault, new_key

# By then the lease of a turn in the backup has run out.
A_MINUTE_LATER = """
import time
from jupyter_hosted_chat import app
app.HostedChat.clock = app.Clock(now=lambda: time.time() + 60)
"""


def rows(state_dir, table, url=None):
    with closing(Database(state_dir, url)) as database:
        return database.read_now(lambda db: db.execute(sa.select(table)).all())


def saved_key(state_dir, setting=None):
    (secret,) = rows(state_dir, schema.secrets)
    with closing(Database(state_dir)) as database:
        return database.read_now(Vault.open(state_dir, setting).read, secret.owner, secret.name)


def check_whole(server, used):
    ada = server.user("ada")
    chat = Chat(ada, used.chat.id)
    assert chat.texts()[:2] == ["A needle", "Fine \0 数据"]
    assert (
        ada.request("GET", f"{chat.path}/attachments/{chat.parts('image')[0]['attachment_id']}").content[:3] == b"GIF"
    )
    assert ada.ids(q="needle") == [chat.id]
    ada.post(f"archives/{used.archived.id}/restore")
    Chat(ada, used.archived.id).ask("And on")
    assert used.model.requests[-1].headers["authorization"] == "Bearer sk-ada"
    assert [said.text for said in used.model.requests[-1].messages if said.role == "user"] == ["Put away", "And on"]


def test_a_backup_made_during_a_turn_restores_on_a_new_machine(used, tmp_path):
    url = fresh_url()
    used.model.will(["Half", gate := Gate()])
    turn = used.chat.send("Meanwhile")
    gate.reached()
    said = run(used.server, "backup", tmp_path)
    (backup,) = tmp_path.iterdir()
    assert "A server is using" in run(used.server, "restore", backup, "--replace", status=1)
    assert "running a turn" in run(used.server, "copy-to", url, status=1)
    gate.open()
    assert used.ada.wait_for(turn, "done")["status"] == "completed"
    assert f"{used.server.state_dir / KEY_FILE} belongs with it" in said
    assert backup.stat().st_mode & 0o777 == 0o600
    before = backup.read_bytes()
    assert b"sk-ada" not in before

    new = Jupyter(tmp_path / "new", config=A_MINUTE_LATER)
    assert "1 conversation and 1 archive" in run(new, "restore", backup, "--key", used.server.state_dir / KEY_FILE)
    assert backup.read_bytes() == before
    try:
        check_whole(new.start(), used)
        assert new.user("ada").wait_for(turn, "done")["status"] == "interrupted"
    finally:
        new.kill()


def test_copy_to_postgresql_and_back_through_a_backup(used, idle, launch, tmp_path):
    url = fresh_url()
    assert "Copied and verified 1 conversation and 1 archive" in run(idle, "copy-to", url)
    assert "not empty" in run(idle, "copy-to", url, status=1)
    replica = launch(database_url=url, encryption_key=(idle.state_dir / KEY_FILE).read_text())
    check_whole(replica, used)
    run(replica, "backup", tmp_path / "backup")
    run(back := Jupyter(tmp_path / "back"), "restore", tmp_path / "backup")
    assert set(map(repr, rows(back.state_dir, schema.messages))) == set(map(repr, rows(tmp_path, schema.messages, url)))


def test_copy_to_takes_the_sqlite_store_when_the_settings_name_postgresql_already(idle, tmp_path):
    settings = (f"--HostedChat.database_url={(url := fresh_url())}", f"--HostedChat.encryption_key={KEY}")
    assert "no SQLite store" in run(idle, "copy-to", url, *settings, "--state-dir", tmp_path, status=1)
    said = run(idle, "copy-to", url, *settings)
    assert "1 conversation and 1 archive" in said
    assert f"encryption_key to the contents of {idle.state_dir / KEY_FILE}" in said


def test_a_copy_that_differs_is_undone(idle, tmp_path):
    with closing(Database(tmp_path, url := fresh_url())) as target:
        shorten = "ALTER TABLE conversations ALTER created_at TYPE real"
        target.write_now(lambda db: db.exec_driver_sql(shorten))
        assert "conversations differs" in run(idle, "copy-to", url, status=1)
        assert target.read_now(copying.count_rows) == 0


def test_nothing_is_overwritten_silently(idle, tmp_path):
    run(idle, "backup", backup := tmp_path / "backup")
    assert "exists" in run(idle, "backup", backup, status=1)
    with closing(sqlite3.connect(idle.state_dir / FILE_NAME)) as db, db:
        db.execute("UPDATE conversations SET title = 'Newer'")
    assert "--replace" in run(idle, "restore", backup, status=1)
    assert rows(idle.state_dir, schema.conversations)[0].title == "Newer"
    run(idle, "restore", backup, "--replace")
    assert rows(idle.state_dir, schema.conversations)[0].title == "A test"
    (kept,) = idle.state_dir.glob("before-restore-*")
    other = Jupyter(tmp_path / "other")
    assert "--key" in run(other, "restore", kept)
    assert rows(other.state_dir, schema.conversations)[0].title == "Newer"


@pytest.mark.parametrize("spoil", [lambda data: b"", lambda data: b"notes", lambda data: data[: len(data) // 2]])
def test_a_spoilt_backup_replaces_nothing(idle, tmp_path, spoil):
    run(idle, "backup", backup := tmp_path / "backup")
    backup.write_bytes(spoil(backup.read_bytes()))
    assert "no whole backup" in run(idle, "restore", backup, "--replace", status=1)
    assert len(rows(idle.state_dir, schema.messages)) == 2


def test_a_wrong_file_or_key_replaces_nothing(idle, tmp_path):
    run(idle, "backup", backup := tmp_path / "backup")
    (other_key := tmp_path / "key").write_bytes(new_key())
    new = Jupyter(tmp_path / "new", config=A_MINUTE_LATER)
    for words, cause in [
        ([tmp_path], "is a folder"),
        ([tmp_path / "typo"], "is not there"),
        ([idle.state_dir / FILE_NAME], "only a part of a state directory"),
        ([backup, "--key", tmp_path / "typo"], "holds no encryption key"),
        ([backup, "--key", other_key], "opens none"),
        ([backup, "--HostedChat.statedir", tmp_path], "Did you mean state_dir?"),
    ]:
        assert cause in run(new, "restore", *words, "--replace", status=1)
    assert not rows(new.state_dir, schema.conversations)
    run(new, "restore", "--HostedChat.state_dir", tmp_path / "elsewhere", backup)
    assert rows(tmp_path / "elsewhere", schema.conversations)


def test_an_archive_that_is_restored_during_a_backup_is_in_it(used, idle, tmp_path):
    with closing(Database(idle.state_dir)) as database, InProcess(idle.state_dir) as server:
        waiting = [used.archived.id]

        def progress(stage, done, total):
            if waiting and done == total:
                server.run(server.archiver.restore("ada", waiting.pop()))

        assert copying.back_up(database, idle.state_dir, tmp_path / FILE_NAME, progress)[1] == []
    assert len(rows(tmp_path, schema.messages)) == 4


def test_a_missing_archive_or_store_is_named(idle, tmp_path):
    shutil.rmtree(idle.state_dir / "archives")
    assert ".json.zst is missing" in run(idle, "backup", tmp_path / "backup")
    assert ".json.zst is missing" in run(Jupyter(tmp_path / "new"), "restore", tmp_path / "backup")
    assert "no folder" in run(idle, "backup", f"{tmp_path}/typo/", status=2)
    (idle.state_dir / KEY_FILE).unlink()
    assert "is missing or damaged" in run(idle, "rotate-key", status=1)
    assert "no chat store" in run(idle, "backup", tmp_path / "b", "--state-dir", tmp_path / "typo", status=1)
    assert not (tmp_path / "typo").exists()


def test_a_running_server_follows_a_rotation(used):
    old = (used.server.state_dir / KEY_FILE).read_bytes()
    assert "Sealed 1 secret anew" in run(used.server, "rotate-key")
    assert old.strip() not in (used.server.state_dir / KEY_FILE).read_bytes()
    used.chat.ask("Still there?")
    assert used.model.requests[-1].headers["authorization"] == "Bearer sk-ada"
    used.ada.patch(f"profiles/{used.chat.get()['profile_id']}", api_key="sk-ada")
    assert "sk-ada" in saved_key(used.server.state_dir)


def test_a_rotation_that_dies_at_any_step_loses_no_key(idle, monkeypatch):
    class Crash(BaseException):
        pass

    for fatal in itertools.count():
        steps = itertools.count()

        def mortal(function, steps=steps, fatal=fatal):
            def call(*arguments):
                if next(steps) == fatal:
                    raise Crash
                result = function(*arguments)
                if next(steps) == fatal:
                    raise Crash
                return result

            return call

        with monkeypatch.context() as patch, closing(Database(idle.state_dir)) as database:
            for home, name in ((os, "replace"), (os, "fsync"), (Vault, "write"), (Database, "write_now")):
                patch.setattr(home, name, mortal(getattr(home, name)))
            try:
                rotation.rotate(database, idle.state_dir)
                break
            except Crash:
                patch.undo()
                assert "sk-ada" in saved_key(idle.state_dir)
    assert fatal > 15
    assert len((idle.state_dir / KEY_FILE).read_text().split()) == 1
    assert "sk-ada" in saved_key(idle.state_dir)


def test_a_key_in_the_settings_is_rotated_in_steps(idle):
    old = (idle.state_dir / KEY_FILE).read_text().strip()
    assert '"NEW OLD"' in run(idle, "rotate-key", f"--HostedChat.encryption_key={old}", status=1)
    assert "could not be read" in run(idle, "rotate-key", f"--HostedChat.encryption_key={KEY} {new_key().decode()}")
    run(idle, "rotate-key", f"--HostedChat.encryption_key={KEY} {old}")
    assert "sk-ada" in saved_key(idle.state_dir, KEY)
