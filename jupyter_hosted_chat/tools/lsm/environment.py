"""The environment that the managed LSM runs in: what it inherits, and what it is kept away from."""

import os
import re
import shlex
import shutil
import sys
from functools import cache
from pathlib import Path

from ...chat.policy import KEY_FILE

MOST_MATCHES = 200  # that a search gives, as LSM does by default

_INHERITED = re.compile(
    r"HOME|USER|LOGNAME|SHELL|TERM|TZ|TMPDIR|LANG|LANGUAGE|LC_[A-Z]+|XDG_[A-Z]+_HOME|VIRTUAL_ENV|CONDA_PREFIX"
    r"|LD_LIBRARY_PATH|CUDA_VISIBLE_DEVICES|SSL_CERT_(FILE|DIR)|(REQUESTS|CURL)_CA_BUNDLE|HOSTED_CHAT_SERVER_PID"
)
_PROXY = re.compile(r"(https?|no)_proxy", re.IGNORECASE)
# Setting a deny list replaces LSM's own, so that comes first.
_DENIED = (".ssh/id_rsa", ".ssh/id_ed25519", ".env", "secrets", "credentials", ".git/config")
_DENIED_OF_JUPYTER = (KEY_FILE, ".jupyter", "jupyter_cookie_secret")
_ALWAYS_DENIED = (*_DENIED, *_DENIED_OF_JUPYTER)
_UNSEARCHED = (*_ALWAYS_DENIED, "id_rsa", "id_ed25519", "jpserver-*", "hosted-chat.sqlite*")


def lsm_environment(root_dir: Path, state_dir: Path, own_dir: Path) -> dict[str, str]:
    """All but the port and the secrets. `own_dir` is LSM's state directory."""
    root_dir, state_dir = root_dir.resolve(), state_dir.resolve()
    above = {part.casefold() for part in root_dir.parts}  # denying one of these names would deny the whole root
    denied = [name for name in _ALWAYS_DENIED if name not in above]
    denied += [f"jpserver-{os.getpid()}.json", f"jpserver-{os.getpid()}-open.html"]
    # LSM denies a path of several parts only as a whole. It takes a bare name to deny all that lies below.
    denied += [str(state_dir / f"hosted-chat.sqlite{suffix}") for suffix in ("", "-wal", "-journal")]
    if root_dir == root_dir.parent:
        denied.append("environ")  # with / as the root, /proc would show the server's environment
    settings = {
        "HOST": "127.0.0.1",
        "WORKSPACE_ROOT": str(root_dir),
        "STATE_DIR": str(own_dir),
        "AUTH_MODE": "oauth",
        "AUTH_BYPASS_LOCALHOST": "false",
        "MAX_GREP_RESULTS": str(5 * MOST_MATCHES),  # so that those in skipped files neither crowd others out nor show
        "UI_WALLPAPER": "none",
        "FILE_DOWNLOAD_ENABLED": "false",  # its links would point at a loopback port
    }
    unsearched = list(_UNSEARCHED)
    if state_dir.is_relative_to(root_dir) and state_dir != root_dir:
        if state_dir.name.casefold() not in above:
            denied.append(state_dir.name)
        unsearched.append(re.sub(r"([*?\[\]{}\\])", r"\\\1", state_dir.name))
    if state_dir.is_relative_to(root_dir) and state_dir.name.casefold() in above:
        denied += [name for name in ("lsm", "archives") if name not in above]
    settings["RG_BIN"] = str(_search_that_skips(unsearched, own_dir / "rg"))
    settings["PATH_DENYLIST"] = ",".join(path for path in denied if "," not in path)
    inherited = {
        name: value
        for name, value in os.environ.items()
        if _INHERITED.fullmatch(name) or (_PROXY.fullmatch(name) and "@" not in value)
    }
    return {**inherited, "PATH": _path(), **{f"LOCAL_SHELL_MCP_{name}": value for name, value in settings.items()}}


def is_denied(target: str) -> bool:
    """Whether the managed LSM turns a path away in any case. It is from the root, or absolute if it lies outside."""
    path = f"/{target.casefold()}"
    named = (path.endswith(f"/{name}") or ("/" not in name and f"/{name}/" in path) for name in _ALWAYS_DENIED)
    return target.startswith("/") or any(named)


@cache
def has_ripgrep() -> bool:
    return shutil.which("rg", path=_path()) is not None


def _path() -> str:
    """With Jupyter's Python first, so that commands find the packages that notebooks use."""
    return os.pathsep.join([str(Path(sys.executable).parent), os.environ.get("PATH", os.defpath)])


def _search_that_skips(patterns: list[str], script: Path) -> Path:
    """LSM's text search does not consult the deny list. It runs `rg --json ... -- QUERY`, where the last glob wins.

    A glob such as `*` would also bring in hidden files, whose matches are dropped but would use up the search's limit.
    One that names a hidden folder finds nothing in it without `--hidden`.
    """
    globs = shlex.join(f"--glob=!**/{pattern}" for pattern in patterns)
    hidden = """g=${*: -3:1}; [[ $1 != --json || $g != !* && /$g == */.* ]] && hidden=--hidden || hidden=--glob=!.*"""
    script.write_text(f'#!/usr/bin/env bash\n{hidden}\nexec rg "${{@:1:$#-2}}" "$hidden" {globs} "${{@: -2}}"\n')
    script.chmod(0o700)
    return script
