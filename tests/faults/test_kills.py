"""Kill the server at random moments while users work. HOSTED_CHAT_KILLS sets how often."""

import json
import os
import random
import signal
import sqlite3
import time
import uuid
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from itertools import cycle, islice
from threading import Event

import httpx
import nbformat
import pytest
from support.agent import NotebookFile
from support.jupyter import until
from support.mcp_scripted import ScriptedMcp, listed
from support.model import Call, Pause

KILLS = int(os.environ.get("HOSTED_CHAT_KILLS", "5"))


class SlowMcp(ScriptedMcp):
    def answer(self, method, params):
        result = super().answer(method, params)
        time.sleep(0.15 * (method == "tools/call"))
        return result


def reply(request):
    """The calls follow from the question, so a reply that began again would write the same rows again."""
    if "You condense" in request.system:
        return [Pause(0.1), "A summary"]
    if request.messages[-1].role == "user" and "tool" in request.last_text[-60:]:
        return ["Calling", *(Call("write", text=f"{request.last_text[-32:]} {n}") for n in range(2))]
    return [step for _ in range(10) for step in ("word ", Pause(0.03))]


class Worker:
    """Repeats each request until the server has answered it, as a careful client would."""

    def __init__(self, chat, seed, actions):
        self.chat, self.user, self.chance, self.actions = chat, chat.user, random.Random(seed), actions
        self.accepted, self.doing, self.retries = [], "nothing", 0

    def work(self, finished):
        while not finished.is_set():
            match self.chance.choice(self.actions):
                case "compact":
                    self.request("compaction", f"{self.chat.path}/compact", allowed=400)
                case "archive":
                    self.request("archive", f"{self.chat.path}/archive", allowed=404)
                    self.request("restore", f"archives/{self.chat.id}/restore", allowed=404)
                case kind:
                    self.turn(f"{kind} {uuid.uuid4().hex}")

    def turn(self, text):
        turn = self.request("sending", f"{self.chat.path}/turns", text=text, request_id=text).json()["id"]
        self.accepted.append(text)
        while self.follow(turn) == "interrupted":  # the user presses Retry
            turn = self.request("resuming", f"{self.chat.path}/turns", resume=True, request_id=turn).json()["id"]
            self.retries += 1

    def follow(self, turn):
        after, kind = 0, ""
        while kind != "done":
            with suppress(httpx.TransportError):
                for number, kind, data in self.user.events(turn, after):
                    assert number > after
                    after, self.doing = (
                        number,
                        {"tool_start": "a tool call", "approval": "an approval"}.get(kind, "streaming"),
                    )
                    if kind == "approval":
                        time.sleep(0.1)
                        verdict = {"call_id": data["call_id"], "approve": self.chance.random() < 0.8}
                        self.request("an approval", f"turns/{turn}/approvals", allowed=409, **verdict)
            time.sleep(0.05 * (kind != "done"))
        assert data["status"] in ("completed", "interrupted"), data
        return data["status"]

    def request(self, doing, path, allowed=None, **body):
        def once():
            with suppress(httpx.TransportError):
                return [self.user.request("POST", path, body)]

        self.doing = doing
        [response] = until(once, 120)
        assert response.is_success or response.status_code == allowed, response.text
        return response


@pytest.mark.timeout(300 + 30 * KILLS)
def test_kills_lose_no_message_and_repeat_no_call(launch, model):
    model.default, chance, finished, hit = reply, random.Random(1), Event(), Counter()
    with SlowMcp(listed("write", "text")) as mcp, ThreadPoolExecutor(4) as pool:
        jupyter = launch(mcp_servers={"notes": mcp.entry})
        user = jupyter.user()
        habits = [["talk", "tool"], ["tool"], ["talk", "compact"], ["talk", "tool", *["archive"] * 12]]
        workers = [Worker(user.chat(user.profile(model, context_window=8192)), *pair) for pair in enumerate(habits)]
        running = [pool.submit(worker.work, finished) for worker in workers]
        try:
            for _ in range(KILLS):
                until(lambda: user.get("mcp-servers")["items"][0]["status"] == "ready")
                time.sleep(chance.uniform(0, 1))
                hit.update({worker.doing for worker in workers})
                jupyter.kill()
                jupyter.start()
                model.requests.clear()
        finally:
            finished.set()
        for future in running:
            future.result()
        for worker in workers:
            worker.turn("talk once more")
            assert worker.chat.get()["turns"][-1]["status"] == "completed"

    with closing(sqlite3.connect(jupyter.state_dir / "hosted-chat.sqlite")) as db:
        assert db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        assert db.execute("PRAGMA foreign_key_check").fetchall() == []
        rows = [
            (role, json.loads(parts)) for role, parts in db.execute("SELECT role, parts FROM messages ORDER BY number")
        ]
        owners = [chat for (chat,) in db.execute("SELECT conversation_id FROM messages ORDER BY number")]
    asked = [parts[0]["text"] for role, parts in rows if role == "user"]
    assert sorted(asked) == sorted(text for worker in workers for text in worker.accepted)

    ran, waiting, outcomes = Counter(arguments["text"] for _, arguments in mcp.calls), {}, Counter()
    assert max(ran.values()) == 1
    for chat, (_, parts) in zip(owners, rows, strict=True):
        for part in parts:
            if part["type"] == "tool_call":
                waiting[chat, part["call_id"]] = part["arguments"]["text"]
            elif part["type"] == "tool_result":
                times = ran.pop(waiting.pop((chat, part["call_id"])), 0)
                assert times in {"ok": [1], "unknown": [0, 1], "denied": [0], "not_run": [0]}[part["outcome"]]
                outcomes[part["outcome"]] += 1
    assert (waiting, ran) == ({}, {})
    retries = sum(worker.retries for worker in workers)
    assert retries
    print(f"{KILLS} kills, during {dict(hit)}; {retries} retries; {len(asked)} messages; calls: {dict(outcomes)}")


class NotebookTurn:
    """It makes each kind of change, and ends in a cell that prints for ever. Each piece of its code logs its runs."""

    def __init__(self, chat, model, notebook, number):
        self.notebook, self.marks = notebook, {step: f"{number}.{step};" for step in (1, 4, 5, 6)}
        code = {
            step: f"import time\nwith open('runs', 'a') as runs: runs.write('<{mark}')\nprint('{mark}', flush=True)"
            for step, mark in self.marks.items()
        }
        endless = f"{code[6]}\nwhile True: time.sleep(0.05); print('more')"
        # Each call, and how its effect shows in the file.
        self.steps = [
            (Call("list_cells"), lambda cells: True),
            (Call("edit_cell", cell="a", source=code[1], run=True), lambda cells: self._ran(code[1], 1, cells)),
            (Call("delete_cell", cell="b"), lambda cells: "b" not in [cell.id for cell in cells]),
            (Call("move_cell", cell="c", after="start"), lambda cells: cells[0].id == "c"),
            (Call("insert_cell", source=code[4], run=True), lambda cells: self._ran(code[4], 4, cells)),
            (Call("run_code", code=code[5]), lambda cells: True),
            (Call("insert_cell", source=endless, run=True), lambda cells: False),
        ]
        calls = iter([call for call, _ in self.steps])
        model.default = lambda request: next(calls)
        self.id = chat.send("Work", notebook={"path": notebook.path})
        self._starts = (None for _, kind, _ in chat.user.events(self.id) if kind == "tool_start")

    def wait_for_step(self, step):
        assert len(list(islice(self._starts, step + 1))) == step + 1, "the turn has ended"
        self._starts.close()

    def wait_for_a_write(self):
        """It spins, to come within the few milliseconds that the writing takes."""

        def look():
            with suppress(FileNotFoundError):
                return sorted(self.notebook.file.parent.iterdir()), self.notebook.file.stat().st_mtime_ns

        before, give_up = look(), time.monotonic() + 60
        while look() == before:
            assert time.monotonic() < give_up, "nothing was saved"

    def _ran(self, source, step, cells):
        return any(cell.source == source and cell.outputs[0].text == f"{self.marks[step]}\n" for cell in cells)


@pytest.mark.timeout(300 + 30 * KILLS)
def test_kills_leave_a_valid_notebook_that_can_be_undone(launch, model):
    chance, jupyter, hit = random.Random(2), launch(), Counter()
    notebook, user = (
        NotebookFile(jupyter, "work/a.ipynb", a="a = 1", b="b = 1", large="plot()", c="c = 1"),
        jupyter.user(),
    )
    content, log = notebook.content, notebook.file.with_name("runs")
    content["cells"][2]["outputs"] = [
        {"output_type": "display_data", "metadata": {}, "data": {"image/png": "A" * 2**23}}
    ]
    notebook.save(content)
    log.touch()

    def cells_on_disk():
        read = nbformat.reads(notebook.file.read_text(), nbformat.NO_CONVERT)
        nbformat.validate(read)
        return read.cells

    original, profile = cells_on_disk(), user.profile(model)
    for number, moment in zip(range(kills := KILLS * 3 // 5), cycle(["printing", "saving", "any"])):
        chat = user.chat(profile, tool_approval="auto")
        turn = NotebookTurn(chat, model, notebook, number)
        turn.wait_for_step(step := 6 if moment == "printing" else chance.randint(1, 6))
        printed = until(lambda: "more" in (text := notebook.printed(-1)) and text) if moment == "printing" else None
        if moment == "saving":
            turn.wait_for_a_write()
        else:
            time.sleep(chance.uniform(0, 0.3))
        os.kill(jupyter.process.pid, signal.SIGSTOP)  # at once; finding its kernels, to end them too, takes a while
        jupyter.kill()
        left, runs = cells_on_disk(), log.read_text()
        assert printed is None or left[-1].outputs[0].text.startswith(printed)

        jupyter.start()
        assert user.wait_for(turn.id, "done")["status"] == "interrupted"
        outcomes, model.default = chat.outcomes(), "Done"
        assert len(outcomes) > step
        assert set(outcomes[:-1]) == {"ok"}
        assert outcomes[-1] in (["unknown"] if printed else ["ok", "unknown", "not_run"])
        for position, (outcome, (_, shows)) in enumerate(zip(outcomes, turn.steps, strict=False)):
            assert outcome != "ok" or shows(left), (number, position)
        for position, mark in turn.marks.items():
            outcome = outcomes[position] if position < len(outcomes) else "not_run"
            assert runs.count(f"<{mark}") in {"ok": [1], "unknown": [0, 1], "not_run": [0]}[outcome], (number, position)
        chat.ask(resume=True, notebook={"path": notebook.path})
        assert cells_on_disk() == left

        assert user.post(f"turns/{turn.id}/undo")["kept"] == []
        assert (cells_on_disk() == original, log.read_text()) == (True, runs)
        hit[f"{moment}: {outcomes[-1]}"] += 1
        model.requests.clear()
    print(f"{kills} kills; the moment and the last call's outcome: {dict(hit)}")
