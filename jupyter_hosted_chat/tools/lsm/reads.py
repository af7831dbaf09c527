"""Which files a call to LSM reads, by its arguments, and then by what its result says that it has read."""

import os
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from ...chat.message import Json
from ...chat.private import PrivatePath
from ...chat.tool import Permit, Refused
from ...store.guard import Guard, Verdict
from ..mcp.paths import PLACE, VARIABLE, paths_in, private_among, spellings, verdict_on
from ..mcp.toolset import require_leave
from .environment import MOST_MATCHES, is_denied
from .limits import restated

_FILES = ("file_read", "image_view", "file_grep")
_SKILLS = ("skill_list", "skill_load", "skill_read")
_BROWSER = ("browser_session", "browser_act", "browser_snapshot")
# Its other tools that only read give names, or what an approved command has printed. `secret_scan` gives line numbers.
GIVE_CONTENT = (*_FILES, *_SKILLS, *_BROWSER, "mcp_tool_call", "audit_tail")

UNSEARCHED = "Hidden and key-like files were not searched. Name one in `glob`, or its folder in `cwd`, to ask the user."
UNENTERED = "Hidden folders were searched only if `glob` or `cwd` names them."

_SETTING = re.compile(r"[A-Z_][A-Z0-9_]+|\w+_proxy")  # as the environment's variables are named
_LOCAL_PAGE = re.compile(r"\s*(view-source:)?file:", re.IGNORECASE)

_Judged = Iterator[tuple[str, Verdict | None]]


@dataclass(frozen=True)
class Reads:
    """Of one call. Every method blocks, and raises `Refused`."""

    guard: Guard
    tool: str
    arguments: Json
    managed: bool

    def private(self) -> list[PrivatePath]:
        private = self._on_its_machine(self._named())
        if self.managed and self.tool in _FILES:  # so that nobody is asked in vain
            for one in private:
                if is_denied(one["target"]):
                    raise Refused(f"“{one['path']}” is denylisted in LSM or outside its root, whatever is approved.")
        return private if self.tool in GIVE_CONTENT else []

    def released(self, result: Json, permit: Permit) -> Json:
        """LSM names the files that it has opened, after all links. On another machine, nothing else tells of those."""
        require_leave(named := self.private(), permit)
        if not isinstance(structured := result.get("structuredContent"), dict):
            return result
        data = structured.get("data", structured)
        while isinstance(data, dict) and isinstance(data.get("data"), dict):  # as a remote worker's is wrapped
            data = data["data"]
        if not isinstance(data, dict):
            return result
        opened = [] if result.get("isError") else self._on_its_machine(self._opened(data))
        require_leave((one for one in opened if not any(_is_same(one, asked) for asked in named)), permit)
        if self.tool == "file_grep" and "matches" in data:
            self._sift_matches(data, aimed=bool(named))
        elif self.tool == "skill_list" and "skills" in data:
            data["skills"] = [skill for skill in data["skills"] if not self._of_skill(skill)[1]]
        elif self.tool == "audit_tail" and "entries" in data:
            data["entries"] = [_without_content(entry) for entry in data["entries"] if "raw" not in entry]
        else:
            return result
        return restated(result)

    def _named(self) -> _Judged:
        if self.tool in _SKILLS:
            config = Path(os.environ.get("XDG_CONFIG_HOME", "~/.config")).expanduser()
            for skills in (Path(self.guard.root, ".agents/skills"), config / "agents/skills"):
                if os.path.isdir(skills / str(self.arguments.get("name"))) or not self.managed:  # noqa: PTH112
                    yield self._of_skill({**self.arguments, "source_path": skills})
                    break
            return
        for path in paths_in({name: self.arguments.get(name) for name in ("path", "cwd")}):
            self._require_no_variable(path)
        # LSM ignores an argument that it does not know, so an allowed path in one must not open a whole search.
        for path in paths_in({"cwd": self.arguments.get("cwd")} if self.tool == "file_grep" else self.arguments):
            if self.tool not in _BROWSER or _LOCAL_PAGE.match(path):
                yield path, verdict_on(self.guard, path)
        glob = self.arguments.get("glob")
        # One with alternatives, or a negated one, could show the user one file and reach all the others.
        if self.tool == "file_grep" and isinstance(glob, str) and glob and not re.search(r"^!|[\[{]", glob):
            path = os.path.normpath(f"{self._cwd}/{glob}")
            # With a letter for each wildcard, `*token*` is as ordinary as the tokenizer that it is after.
            if not self.guard.judge(self._cwd) and verdict_on(self.guard, re.sub(r"[*?]", "x", path)):
                yield path, verdict_on(self.guard, path)

    def _opened(self, data: Json) -> _Judged:
        if self.tool in _BROWSER:
            pages = (str(page.get("url")) for page in [data, *data.get("pages", ())])
            yield from ((url, verdict_on(self.guard, url)) for url in pages if _LOCAL_PAGE.match(url))
        elif self.tool in _SKILLS:
            if "source_path" in data:
                yield self._of_skill(data)
        elif self.tool in _FILES:
            paths = (file["path"] for file in data.get("files", [data]) if "path" in file)
            yield from ((path, self.guard.judge(path.replace("\\", "/"))) for path in paths)

    def _sift_matches(self, data: Json, aimed: bool) -> None:
        """The note is the same whether or not a skipped file matched, or queries could spell that file out."""

        def is_shown(path: str | None) -> bool:
            verdict = path and self.guard.judge(f"{self._cwd}/{path}".replace("\\", "/"))
            return bool(path) and (not verdict or (aimed and verdict.kind != "refused"))

        shown = set(filter(is_shown, {match["path"] for match in data["matches"]}))
        matches = [match for match in data["matches"] if match["path"] in shown]
        wanted = str(self.arguments.get("max_results"))
        kept = matches[:MOST_MATCHES] if self.managed else matches
        kept = kept[: int(wanted) or None] if re.fullmatch(r"[0-9]{1,9}", wanted) else kept
        data |= {"matches": kept, "count": len(kept), "truncated": data.get("truncated") or len(kept) < len(matches)}
        data["note"] = UNENTERED if aimed else UNSEARCHED

    def _of_skill(self, skill: Json) -> tuple[str, Verdict | None]:
        """Skills live in hidden folders, and are there to be read. What one links to or keeps beside it may not be."""
        name, path = str(skill.get("name")), str(skill.get("path") or "SKILL.md")
        skills = Path(skill["source_path"])
        if os.path.isfile(skills / name / "SKILL.md"):  # noqa: PTH113
            return f"{name}/{path}", self.guard.judge(path, os.path.realpath(skills / name))
        return f"{name}/{path}", self.guard.judge(f"{name}/{path}", str(skills))

    def _require_no_variable(self, path: str) -> None:
        """LSM would fill in any of its environment, and repeat the value in "Path not found"."""
        names = (bare or braced for bare, braced in VARIABLE.findall(path))
        filled = any(_SETTING.fullmatch(name) and not PLACE.fullmatch(name) for name in names)
        if filled and not os.path.lexists(Path(self.guard.root, path)):
            raise Refused(f"“{path}” names an environment variable, which may hold a secret. Spell the path out.")

    def _on_its_machine(self, judged: _Judged) -> list[PrivatePath]:
        private, machine = private_among(judged), not self.managed and self.arguments.get("machine")
        return [{**one, "target": f"{machine}:/{one['target']}"} for one in private] if machine else private

    @property
    def _cwd(self) -> str:
        return spellings(str(self.arguments.get("cwd") or "."))[0]


def _without_content(entry: Json) -> Json:
    """The audit log has each result as LSM gave it, with all that was withheld. A `raw` entry is a torn line of one."""
    if entry.get("tool") not in GIVE_CONTENT or "result" not in entry:
        return entry
    return {**entry, "result": "[Left out. Make the call again to see it.]"}


def _is_same(opened: PrivatePath, asked: PrivatePath) -> bool:
    """An LSM elsewhere has a root of its own, from which it names what was asked for by an absolute path."""
    return asked["target"].endswith(f"/{opened['path']}")
