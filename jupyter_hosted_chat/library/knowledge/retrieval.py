"""Keep attached files indexed, and find the passages that bear on a question."""

import asyncio
import logging
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from time import monotonic

from typing_extensions import TypedDict

from ...chat.errors import ChatError, Unavailable
from ...chat.message import PassagePart
from ...store.changes import Changes
from ...store.database import journal_mode
from ...store.passages import FILE_NAME, PassageIndex
from ...store.terms import asked_for
from .files import Item, Root
from .indexer import Indexer

MOST_PASSAGES = 6
WEAKEST = 0.35  # of the best passage's score
TURN_WAIT = 8  # seconds for which a message waits for files that are not indexed yet
PROGRESS = 1  # seconds between reports
PRUNING = 3600  # seconds
FAULT_SHOWN = 10  # seconds after a failure in which nothing is tried again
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
        self._root_dir, self._state_dir, self._changes, self._log = root_dir, state_dir, changes, log
        self._index = PassageIndex(state_dir / FILE_NAME)
        self._indexer = Indexer(self._index)
        self._waiting: dict[str, str] = {}  # stamps by real path; the last is next
        self._reading: tuple[str, str] | None = None
        self._advanced = asyncio.Condition()
        self._watchers: set[str] = set()
        self._work: asyncio.Task[None] | None = None
        self._fault, self._failed, self._pruned = "", -float("inf"), -float("inf")

    async def passages(self, owner: str, paths: Sequence[str], question: str) -> list[PassagePart]:
        """Best first, and only from what the files hold now. A path that is gone or hidden gives none."""
        files = await asyncio.to_thread(self._files, paths)
        stamps = _stamps(files)
        stale = self._queue(owner, stamps, await asyncio.to_thread(self._current, stamps))
        with suppress(TimeoutError):
            async with asyncio.timeout(TURN_WAIT), self._advanced:
                await self._advanced.wait_for(lambda: not any(map(self._is_due, stale.items())))
        hits = await asyncio.to_thread(self._index.search, stamps, asked_for(question), 2 * MOST_PASSAGES)
        found: dict[str, PassagePart] = {}
        for real, text, score in hits:
            if score >= WEAKEST * hits[0].score:  # by text, since copies of a file are common
                found.setdefault(
                    text, PassagePart(type="passage", path=files[real].path, text=text, score=round(score, 2))
                )
        return list(found.values())[:MOST_PASSAGES]

    async def status(self, owner: str, path: str) -> KnowledgeJson:
        """Asking starts the indexing of whatever is new or changed."""
        survey = await asyncio.to_thread(lambda: self._root.survey(path))
        stamps = _stamps(survey.files)
        problems = await asyncio.to_thread(self._current, stamps)
        pending = self._queue(owner, stamps, problems)
        skipped = [SkippedJson(path=survey.files[at].path, message=why) for at, why in sorted(problems.items()) if why]
        return {
            "path": survey.top.path,
            "is_folder": survey.top.is_folder,
            "files": len(stamps),
            "indexed": len(problems) - len(skipped),
            "pending": len(pending),
            "skipped": skipped[:MOST_SKIPPED],
            "truncated": survey.truncated,
        }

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

        return await asyncio.to_thread(read)

    async def close(self) -> None:
        self._waiting.clear()
        self._indexer.stop()
        if self._work:
            await self._work

    @cached_property
    def _root(self) -> Root:
        return Root(self._root_dir, self._state_dir)

    def _files(self, paths: Iterable[str]) -> dict[str, Item]:
        files: dict[str, Item] = {}
        for path in paths:
            with suppress(ChatError):
                files |= self._root.survey(path).files
        return files

    def _current(self, stamps: Mapping[str, str]) -> dict[str, str | None]:
        """For each file that is up to date in the index, why it was skipped, if it was."""
        self._index.create(self._journal_mode)
        if monotonic() - self._pruned > PRUNING and self._index.prune(stamps, seconds=0.2):
            self._pruned = monotonic()
        return {path: entry.problem for path, entry in self._index.current(stamps).items()}

    @cached_property
    def _journal_mode(self) -> str:
        return journal_mode(self._index.file)

    def _queue(self, owner: str, stamps: Mapping[str, str], current: Mapping[str, object]) -> dict[str, str]:
        """The latest request goes first, so that one edited file does not wait behind a large folder."""
        stale = {path: stamp for path, stamp in stamps.items() if path not in current}
        if stale and monotonic() - self._failed < FAULT_SHOWN:
            raise Unavailable(self._fault)
        for path, stamp in reversed(stale.items()):
            if (path, stamp) != self._reading:
                self._waiting.pop(path, None)
                self._waiting[path] = stamp
        if stale:
            self._watchers.add(owner)
            self._work = self._work or asyncio.create_task(self._index_waiting())
        return stale

    def _is_due(self, file: tuple[str, str]) -> bool:
        return file == self._reading or file[0] in self._waiting

    async def _index_waiting(self) -> None:
        reported = monotonic()
        while self._waiting:
            self._reading = self._waiting.popitem()
            try:
                await asyncio.to_thread(self._indexer.add, *self._reading)
            except (Unavailable, OSError) as error:
                self._log.warning("Indexing failed: %s", error)
                self._fault, self._failed = str(error), monotonic()
                self._waiting.clear()
            self._reading = None
            async with self._advanced:
                self._advanced.notify_all()
            if not self._waiting:
                await asyncio.to_thread(self._indexer.rest)
            if not self._waiting or monotonic() - reported > PROGRESS:
                reported = monotonic()
                for owner in self._watchers:
                    self._changes.changed(owner, "knowledge")
        self._watchers.clear()
        self._work = None


def _stamps(files: Mapping[str, Item]) -> dict[str, str]:
    return {real: item.stamp for real, item in files.items()}
