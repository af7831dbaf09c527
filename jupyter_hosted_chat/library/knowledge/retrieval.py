"""Keep attached files indexed, and find the passages that bear on a question."""

import asyncio
import logging
from collections.abc import Container, Iterable, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from threading import Lock
from time import monotonic

from typing_extensions import TypedDict

from ...chat.errors import ChatError
from ...chat.lanes import Lanes
from ...chat.message import PassagePart
from ...chat.retrieved import Retrieved
from ...store.changes import Changes
from ...store.database import journal_mode
from ...store.passages import FILE_NAME, PassageIndex
from ...store.terms import asked_for
from .backlog import Backlog
from .files import Item, Root, Survey

MOST_PASSAGES = 6
WEAKEST = 0.35  # of the best passage's score
TURN_WAIT = 8  # seconds for which a message waits for files that are not indexed yet
PRUNING = 3600  # seconds
MOST_NAMED = 5  # files in a warning
MOST_SKIPPED = 20  # that a status names
MOST_LISTED = 1000


class FileJson(TypedDict):
    path: str
    is_folder: bool


class FolderJson(TypedDict):
    items: list[FileJson]
    truncated: bool


class SkippedJson(TypedDict):
    path: str
    message: str


class KnowledgeJson(FileJson):
    files: int
    indexed: int
    pending: int
    skipped: list[SkippedJson]
    truncated: bool


class Knowledge:
    def __init__(self, root_dir: Path, state_dir: Path, changes: Changes, log: logging.Logger) -> None:
        self._root_dir, self._state_dir = root_dir, state_dir
        self._index = PassageIndex(state_dir / FILE_NAME)
        self._backlog = Backlog(self._index, changes, log)
        # One thread of each for a user. Messages have their own, so that no looking around holds one up.
        self._for_messages, self._for_looks = Lanes(2, "hosted-chat-passages"), Lanes(2, "hosted-chat-knowledge")
        self._asked: dict[tuple[str, str], asyncio.Task[KnowledgeJson]] = {}  # by user and path, until it begins
        self._creating, self._pruned = Lock(), -float("inf")

    async def passages(self, owner: str, paths: Sequence[str], question: str) -> Retrieved:
        """Only from what the files hold now."""
        run = self._for_messages.run
        files, refusals = await run(self._files, paths)
        stamps = _stamps(files)
        problems = await run(self._current, stamps)
        if stale := _without(files, problems):
            self._backlog.add(owner, stale)
            await self._backlog.wait(owner, stale, TURN_WAIT)
            problems = await run(self._current, stamps)
        # A file that is finished from here on is named as not ready, so it must give no passages.
        ready = {real: stamps[real] for real in problems}
        hits = await run(self._index.search, ready, asked_for(question), 2 * MOST_PASSAGES)
        found: dict[str, PassagePart] = {}
        for real, text, score in hits:
            if score >= WEAKEST * hits[0].score:  # by text, since copies of a file are common
                found.setdefault(
                    text, PassagePart(type="passage", path=files[real].path, text=text, score=round(score, 2))
                )
        return Retrieved(list(found.values())[:MOST_PASSAGES], _warnings(paths, files, problems, refusals))

    async def status(self, owner: str, path: str) -> KnowledgeJson:
        """Asking starts the indexing of whatever is new or changed. Equal requests that wait share one answer."""
        if not (task := self._asked.get((owner, path))):
            task = self._asked[owner, path] = asyncio.create_task(self._status(owner, path))
        return await asyncio.shield(task)

    async def listing(self, path: str, wanted: str) -> FolderJson:
        """What can be attached in a folder, among the names that contain `wanted`."""

        def read() -> FolderJson:
            items = [
                FileJson(path=item.path, is_folder=item.is_folder)
                for item in self._root.children(self._root.find(path))
                if item and wanted.casefold() in item.path.rpartition("/")[2].casefold()
            ]
            items.sort(key=lambda item: (not item["is_folder"], item["path"].casefold()))
            return {"items": items[:MOST_LISTED], "truncated": len(items) > MOST_LISTED}

        return await self._for_looks.run(read)

    async def close(self) -> None:
        await self._backlog.close()

    async def _status(self, owner: str, path: str) -> KnowledgeJson:
        def look() -> tuple[Survey, dict[str, str | None]]:
            self._asked.pop((owner, path), None)  # whoever asks from now on may have changed a file that was seen
            survey = self._root.survey(path)
            return survey, self._current(_stamps(survey.files))

        survey, problems = await self._for_looks.run(look)
        self._backlog.add(owner, pending := _without(survey.files, problems))
        skipped = [SkippedJson(path=survey.files[at].path, message=why) for at, why in sorted(problems.items()) if why]
        return {
            "path": survey.top.path,
            "is_folder": survey.top.is_folder,
            "files": len(survey.files),
            "indexed": len(problems) - len(skipped),
            "pending": len(pending),
            "skipped": skipped[:MOST_SKIPPED],
            "truncated": survey.truncated,
        }

    @cached_property
    def _root(self) -> Root:
        return Root(self._root_dir, self._state_dir)

    def _files(self, paths: Iterable[str]) -> tuple[dict[str, Item], list[str]]:
        """With why any path gives none."""
        files, refusals = dict[str, Item](), []
        for path in paths:
            try:
                files |= self._root.survey(path).files
            except ChatError as error:
                refusals.append(str(error))
        return files, refusals

    def _current(self, stamps: Mapping[str, str]) -> dict[str, str | None]:
        """For each file that is up to date in the index, why it was skipped, if it was."""
        with self._creating:
            self._index.create(self._journal_mode)
        if monotonic() - self._pruned > PRUNING and self._index.prune(stamps, seconds=0.2):
            self._pruned = monotonic()
        return {path: entry.problem for path, entry in self._index.current(stamps).items()}

    @cached_property
    def _journal_mode(self) -> str:
        return journal_mode(self._index.file)


def _warnings(
    paths: Sequence[str], files: Mapping[str, Item], problems: Mapping[str, str | None], refusals: Sequence[str]
) -> list[str]:
    """A folder's skipped files are left to its chip, or every message would name them."""
    attached = {path.strip("/") for path in paths}
    skipped = [
        f"“{files[at].path}” was skipped. {why}" for at, why in problems.items() if why and files[at].path in attached
    ]
    warnings = [*refusals, *skipped]
    if len(warnings) > MOST_NAMED:
        warnings[MOST_NAMED:] = [f"{len(warnings) - MOST_NAMED} more of the attached paths could not be read."]
    if late := sorted(item.path for item in _without(files, problems).values()):
        names = ", ".join(f"“{path}”" for path in late[:MOST_NAMED])
        more = f" and {len(late) - MOST_NAMED:,} more" if len(late) > MOST_NAMED else ""
        warnings.append(
            f"Not indexed yet, so not searched for this message: {names}{more}. Send it again once indexing has ended."
        )
    return warnings


def _without(files: Mapping[str, Item], indexed: Container[str]) -> dict[str, Item]:
    return {real: item for real, item in files.items() if real not in indexed}


def _stamps(files: Mapping[str, Item]) -> dict[str, str]:
    return {real: item.stamp for real, item in files.items()}
