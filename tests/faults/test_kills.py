"""Kill the server at random moments while users work. HOSTED_CHAT_KILLS sets how often."""

import json
import os
import random
import sqlite3
import time
import uuid
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from threading import Event

import httpx
import pytest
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
