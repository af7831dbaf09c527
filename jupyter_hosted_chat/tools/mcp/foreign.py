"""Entries as Claude Desktop, Cursor, Cline, VS Code and their like write them, put into this product's words."""

import os
import re
import shlex
import shutil
from collections.abc import Mapping
from pathlib import Path
from typing import Any

_HOLDERS = ("mcpServers", "servers")  # of the entries, in a whole file
_RENAMED = {"serverUrl": "url", "httpUrl": "url"}
_APPROVALS = ("autoApprove", "alwaysAllow", "trust")
# They only describe the entry, or name a transport that its other keys tell.
_IDLE = ("type", "transport", "transportType", "name", "description", "version", "gallery", "dev")
_VARIABLE = re.compile(r"\$\{(?:(env|input):)?([\w.-]+)(?::-([^}]*))?\}")


class Unfilled(Exception):
    """Says which variable has no value, and what to do."""


def entries_in(setting: Mapping[str, Any]) -> Mapping[str, Any]:
    """Those that are switched on."""
    for name in _HOLDERS:
        if isinstance(inner := setting.get(name), dict) and all(isinstance(one, dict) for one in inner.values()):
            setting = {key: one for key, one in setting.items() if key not in (name, "inputs", "$schema")} | inner
    return {name: entry for name, entry in setting.items() if not _is_off(entry)}


def approvals_in(entry: Mapping[str, Any]) -> list[str]:
    """The keys by which another program would run tools unasked."""
    return [key for key in _APPROVALS if entry.get(key)]


class Translation:
    """A key that it does not know stays, so that a mistyped one is reported."""

    def __init__(self, entry: Mapping[str, Any], root: Path) -> None:
        self.secrets: list[str] = []  # what was filled in from the environment
        self._places = {"workspaceFolder": str(root), "userHome": os.path.expanduser("~")}  # noqa: PTH111
        self.fields = {
            _RENAMED.get(key, key): self._filled(value, key) for key, value in entry.items() if not _is_idle(key, value)
        }
        if isinstance(cwd := self.fields.get("cwd"), str):
            self.fields["cwd"] = root / cwd
        if isinstance(command := self.fields.get("command"), str) and not self.fields.get("args"):
            self.fields["command"], *self.fields["args"] = _words_of(command)

    def _filled(self, value: Any, key: str) -> Any:
        if isinstance(value, dict):
            return {name: self._filled(item, key) for name, item in value.items()}
        if isinstance(value, list | tuple):
            return [self._filled(item, key) for item in value]
        if not isinstance(value, str | Path):
            return value
        text = _VARIABLE.sub(lambda found: self._value(found, key), str(value))
        return _from_home(text) if key in ("command", "args", "cwd", "env") else text

    def _value(self, found: re.Match[str], key: str) -> str:
        kind, name, default = found.groups()
        if kind == "input":
            raise Unfilled(f"nobody is asked for {found[0]}. Write its value, or ${{env:NAME}}")
        if not kind and name in self._places:
            return self._places[name]
        if not kind and key == "args":
            return found[0]  # it may be meant for a shell that the command starts
        if value := os.environ.get(name):
            self.secrets += [] if name in ("HOME", "PATH", "USER") else [value]
            return value
        if default is None:
            raise Unfilled(f"the environment variable {name} is empty. Set it before Jupyter starts")
        return default


def _is_off(entry: object) -> bool:
    return isinstance(entry, dict) and (entry.get("disabled") is True or entry.get("enabled") is False)


def _is_idle(key: str, value: object) -> bool:
    if key in ("disabled", "enabled"):
        return isinstance(value, bool)
    return key in _IDLE or key in _APPROVALS or (key in ("disabledTools", "env", "cwd") and not value)


def _from_home(text: str) -> str:
    return os.path.expanduser(text) if re.match(r"~($|[/\\])", text) else text  # noqa: PTH111


def _words_of(command: str) -> list[str]:
    """Cursor takes a whole command line. The path of a program may hold spaces too."""
    try:
        words = [_from_home(word) for word in shlex.split(command)]
    except ValueError:
        return [command]
    return words if len(words) > 1 and shutil.which(words[0]) and not shutil.which(command) else [command]
