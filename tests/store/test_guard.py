"""The rule for what a model may read, on a real disk."""

import json
import os

import pytest

from jupyter_hosted_chat.chat.policy import Site
from jupyter_hosted_chat.store.guard import Guard

ORDINARY = """
    tokenizer.py tokenizer.json tokenizer_config.json special_tokens_map.json added_tokens.json token_counts.json
    keywords.csv keywords.txt key_metrics.csv key_metrics.json keys.csv tokens.csv answer_key.txt secretary.md
    secretary.txt secret_santa.txt monkey.png monkey.txt hockey.json turkey.yaml key.png keyboard.py token.py env.py
    env.yml environment.yml venv.txt password_policy.md reset_password.py test_secrets.py id_ecdsa.pub id_map.csv
    accounts.json service.yaml config.yaml settings.toml elevation.asc prod.env.example secrets.ipynb auth/token/view.py
    keys/c_major.csv kaggle.ipynb api.json Makefile README 销售.csv ./data/../sales.csv .ssh/../sales.csv
"""
KEY_LIKE = """
    server.pem Server.PEM key.pem.bak tls.key id_ecdsa id_rsa_work deploy_ed25519 kaggle.json service-account.json
    serviceAccountKey.json my_service_account.json app-firebase-adminsdk-x1.json token.txt token token.json hf_token.txt
    TOKEN.TXT api_key.txt apikey.txt api-keys.yaml api_key_openai.txt openai_key.txt key.json keys.json prod.env
    secrets.yaml secrets.prod.yml secrets-db.yaml secret.txt secrets.py credentials.csv aws_credentials creds.json
    rclone.conf client_secret_12-ab.apps.googleusercontent.com.json ada_accessKeys.csv rootkey.csv passwords.md
    db_password.txt cert.p12 vault.kdbx terraform.tfstate kubeconfig _netrc pgpass.conf secrets/db.csv keys/openai.txt
    jupyterhub_config.py token.pickle .ssh/id_ecdsa .streamlit/secrets.toml kaggle(1).json kaggle-Copy1.json id_rsa.txt
    #secrets.yaml# github-recovery-codes.txt cluster-kubeconfig.yaml cwallet.sso privkey.der db_pass.txt pwd.txt
    mykey.txt mycreds.txt prod.tfvars.json groq_token.py api_key.rtf credentials.db
"""


@pytest.fixture
def root(tmp_path, monkeypatch):
    """A home folder that lies below a hidden and key-like one."""
    (made := tmp_path / ".volumes/secrets/home").mkdir(parents=True)
    monkeypatch.setenv("HOME", str(made))
    for kind in ("CONFIG", "DATA", "RUNTIME"):
        monkeypatch.setenv(f"JUPYTER_{kind}_DIR", str(made / kind.lower()))
    return made


@pytest.fixture
def kind(root):
    def judge(path, state_dir=root / "chat", **site):
        verdict = Guard(Site(state_dir, root, **site)).judge(str(path))
        return verdict and verdict.kind

    return judge


def test_names_count_by_whole_words(kind, root):
    for start in ("", f"{root}/"):
        assert [name for name in ORDINARY.split() if kind(start + name)] == []
        assert [name for name in KEY_LIKE.split() if kind(start + name) != "key"] == []
        assert {kind(start + name) for name in (".netrc", ".aws/config", "a/.env.local", "a/../.bashrc")} == {"hidden"}


def test_content_tells_a_key_from_its_namesakes(kind, root):
    account = json.dumps({"type": "service_account", "private_key": "-----BEGIN PRIVATE KEY-----\ndummy"})
    files = {
        "sales-4f3a2b1c.json": (account, "key"),
        "laptop": ("-----BEGIN OPENSSH PRIVATE KEY-----\ndummy", "key"),
        "talk.key": ("PK\3\4 slides", None),
        "master.key": ("0123abcd", "key"),
        "how.md": (f"Such a file looks like {account}", None),
        "how.ipynb": (json.dumps({"cells": [{"source": account}]}), None),
        "remote.json": (json.dumps({"shell_port": 1, "key": "dummy", "signature_scheme": "hmac-sha256"}), "refused"),
    }
    for name, (content, _) in files.items():
        (root / name).write_text(content)
    os.mkfifo(root / "pipe")
    assert {name: kind(name) for name in files} == {name: expected for name, (_, expected) in files.items()}
    assert kind("pipe") is None


def test_a_name_that_only_hints_at_a_key_counts_if_the_file_holds_one(kind, root):
    hinting = ["env.txt", "env.sh", "openai.txt", "database.ini", "profiles.yml", "keys.py", "db_password.py"]
    for value, expected in (("", None), ("${DB_PASSWORD}", None), ("dummy-hunter2", "key")):
        (folder := root / str(len(value))).mkdir()
        for name in [*hinting, "db.py", "test_keys.py", "notes.txt", "access_log.txt", "token_counts.json"]:
            (folder / name).write_text(f'host = "db"\npassword = "{value}"\n')
            assert kind(folder / name) == (expected if name in hinting else None), (name, value)


def test_a_large_file_of_tokens_is_data(kind, root):
    (root / "tokens").mkdir()
    names = {"tokens.txt": None, "tokens/train.txt": None, "station_key.json": None, "passwords.csv": "key"}
    for name in names:
        (root / name).write_text("word\n" * 5000)
    assert {name: kind(name) for name in names} == names


def test_each_link_on_the_way_counts(kind, root):
    (root / "dotfiles").mkdir()
    links = {".aws": "dotfiles", "cloud": ".aws", "a.txt": ".netrc", "b.txt": "a.txt", "here": ".", "loop": "loop"}
    for name, target in links.items():
        (root / name).symlink_to(target)
    assert {kind(path) for path in ("cloud/config", "b.txt", "gone/../b.txt", "here/here/a.txt")} == {"hidden"}
    assert {kind(path) for path in ("dotfiles/config", "here/sales.csv", "loop", "a\0b")} == {None}


def test_the_servers_own_secrets_are_refused_wherever_they_are(kind, root):
    (root / "team.txt").write_text("dummy")
    os.link(root / "team.txt", root / "hard.txt")
    (root / "soft").symlink_to("runtime")
    site = {
        "profiles": {"team": {"api_key_file": "~/team.txt"}},
        "runtime_paths": [root / "run"],
        "config_files": [root / "start.py"],
        "database_url": f"sqlite:///{root}/talks.db",
    }
    refused = """
        team.txt TEAM.TXT hard.txt runtime runtime/any.json soft/any.json data/runtime/any.json run/any.json start.py
        other/jpserver-12.json other/jpserver-12-open.html other/jupyter_cookie_secret config/any.py .jupyter/any.json
        chat/lsm/users/ada/1/audit.jsonl talks.db-wal /proc/self/environ /proc/1/cmdline
    """
    assert [path for path in refused.split() if kind(path, **site) != "refused"] == []
    assert {kind(path, **site) for path in ("data/sales.csv", "a/runtime/times.csv", "a/team.txt", "chats")} == {None}


def test_a_guarded_folder_that_holds_the_root_leaves_the_project_ordinary(kind, root):
    for state_dir in (root, root.parent):
        assert kind("sales.csv", state_dir) is None
        own = ("lsm/1/audit.jsonl", "archives/a", "hosted-chat.sqlite", "hosted-chat-encryption-key")
        assert {kind(state_dir / name, state_dir) for name in own} == {"refused"}
