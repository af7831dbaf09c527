"""A secret that is accepted can be read after a restart, whatever has happened to the key file."""

import os
from pathlib import Path

import pytest

from jupyter_hosted_chat.chat.errors import Unavailable
from jupyter_hosted_chat.store import portions, rotation
from jupyter_hosted_chat.store.vault import KEY_FILE, Vault, new_key


@pytest.fixture
def vault(database, tmp_path):
    opened = Vault.open(tmp_path, None)
    database.write_now(opened.write, "owner", "earlier", "old secret")
    return opened


@pytest.mark.parametrize("lose", [Path.unlink, lambda file: file.write_bytes(b"")])
def test_a_key_file_that_is_removed_is_put_back(database, vault, tmp_path, lose):
    key = (file := tmp_path / KEY_FILE).read_bytes()
    lose(file)
    database.write_now(vault.write, "owner", "later", "new secret")
    restarted = Vault.open(tmp_path, None)
    found = [database.read_now(restarted.read, "owner", name) for name in ("earlier", "later")]
    assert (found, file.read_bytes(), file.stat().st_mode & 0o777) == (["old secret", "new secret"], key, 0o600)


def test_a_key_file_that_is_replaced_seals_from_then_on(database, vault, tmp_path):
    (tmp_path / KEY_FILE).write_bytes(new_key())
    database.write_now(vault.write, "owner", "later", "new secret")
    assert database.read_now(Vault.open(tmp_path, None).read, "owner", "later") == "new secret"


@pytest.mark.parametrize(
    "spoil", [lambda file: file.write_text("no key"), Path.mkdir, lambda file: file.symlink_to("a/b")]
)
def test_no_secret_is_accepted_while_the_key_file_is_unusable(database, vault, tmp_path, spoil):
    (tmp_path / KEY_FILE).unlink()
    spoil(tmp_path / KEY_FILE)
    with pytest.raises(Unavailable, match=f"No key can be saved.*{KEY_FILE}"):
        database.write_now(vault.write, "owner", "earlier", "new secret")
    assert database.read_now(vault.read, "owner", "earlier") == "old secret"


def test_it_needs_no_hard_links_and_outlasts_a_kill_while_it_is_made(database, tmp_path, monkeypatch):
    monkeypatch.delattr(os, "link")
    (killed := tmp_path / "killed").mkdir()
    (killed / KEY_FILE).touch()
    for folder in (tmp_path, killed):
        first, second = Vault.open(folder, None), Vault.open(folder, None)
        database.write_now(first.write, "owner", "first", "one")
        database.write_now(second.write, "owner", "second", "two")
        restarted = Vault.open(folder, None)
        assert [database.read_now(restarted.read, "owner", name) for name in ("first", "second")] == ["one", "two"]


def test_a_rotation_lets_servers_write_between_its_portions(database, vault, tmp_path, monkeypatch):
    names = [f"name {number}" for number in range(5)]
    for name in names:
        database.write_now(vault.write, "owner", name, "before")
    monkeypatch.setattr(portions, "ROWS", 2)
    monkeypatch.setattr(rotation, "sleep", lambda _: database.write_now(vault.write, "owner", names.pop(), "meanwhile"))
    assert rotation.rotate(database, tmp_path) == (6, 0)
    restarted = Vault.open(tmp_path, None)
    assert (len(names), database.read_now(rotation.unreadable, restarted)) == (2, [])
    assert database.read_now(restarted.read, "owner", "name 4") == "meanwhile"
