"""The limits of docs/limits.md, on a server whose memory is capped."""

import base64
import json
import sys

import psutil
import websocket

ROOM = 700 * 2**20  # bytes of address space, beyond what the server has after its first turn
FULL = 63 * 2**20  # just within the limit of a body


def filled(start, item, end, size=FULL):
    return b"".join([start, (item + b",") * (size // (len(item) + 1) - 1), item, end])


def picture(size):
    return {"data": base64.b64encode(b"\x89PNG\r\n\x1a\n".ljust(size)).decode()}


def too_much(chat, profile):
    """Yields a method, a path, a body, the status and a word of the message."""
    turns, imports = ("POST", f"{chat.path}/turns"), ("POST", f"conversations/import?profile_id={profile}")
    yield *turns, (b" " * 2**20 for _ in range(400)), 413, "64 MB"
    yield *turns, b"[" * FULL, 400, "nested"
    yield *turns, filled(b'{"x": [', b"{}", b"]}"), 413, "100,000 JSON values"
    yield *turns, filled(b'{"x": [', b'"\\\\"', b"]}"), 413, "100,000 JSON values"
    yield *turns, b'{"text": "%s"}' % (b"a" * FULL), 413, "window"
    yield *turns, {"text": "a", "context": [{"label": "", "text": ""}] * 101}, 400, "100 items"
    yield *turns, {"images": [picture(40 * 2**20)]}, 413, "5 MB"
    yield *turns, {"images": [picture(9)] * 9}, 400, "8 items"
    yield *imports, filled(b"[", b"[]", b"]"), 413, "2,000,000 JSON values"
    yield *imports, filled(b"[", b"{}", b"]", 2_900_000), 413, "50,000"
    yield *imports, filled(b'[{"role": "user", "parts": [', b"0", b"]}]", 3_900_000), 400, "Message 1"
    yield *imports, filled(b'[{"role": "user", "tool_calls": [', b"{}", b"]}]", 2_900_000), 400, "Message 1"
    yield *imports, filled(b"[", b'{"role": "system", "content": "%s"}' % (b"a" * 1500), b"]"), 413, "system messages"
    yield "PATCH", chat.path, b'{"system_prompt": "%s"}' % (b"a" * FULL), 400, "100000 characters"
    yield "PATCH", chat.path, {"title": "a" * 501}, 400, "500 characters"
    yield "PATCH", chat.path, {"tags": ["a"] * 11}, 400, "10 items"
    yield "PATCH", f"profiles/{profile}", b'{"parameters": {"a": "%s"}}' % (b"a" * FULL), 400, "100,000 characters"
    yield "PATCH", f"profiles/{profile}", b'{"headers": {"%s": ""}}' % (b"a" * FULL), 400, "16000 characters"
    yield "PUT", "memory", b'{"text": "%s"}' % (b"a" * FULL), 413, "4,000"
    yield "PUT", "instructions", b'{"about": "%s"}' % (b"a" * FULL), 413, "3,000"
    yield "GET", f"conversations?q={'a' * 501}", None, 400, "500 characters"
    yield "GET", f"{chat.path}?limit=1001", None, 400, "1000"


def test_what_users_bring_is_taken_and_too_much_is_refused_with_little_memory(launch, model):
    # Without the variable, each new thread would reserve 64 MB of address space.
    jupyter = launch(python=sys.executable, env={"MALLOC_ARENA_MAX": "1"})
    user, process = jupyter.user(), psutil.Process(jupyter.process.pid)
    chat = user.chat(profile := user.profile(model, context_window=1_000_000))
    chat.ask("Hi")
    process.rlimit(psutil.RLIMIT_AS, (process.memory_info().vms + ROOM, psutil.RLIM_INFINITY))

    for method, path, body, status, word in too_much(chat, profile):
        answer = user.http.request(method, path, content=json.dumps(body) if isinstance(body, dict) else body)
        assert len(answer.text) < 2000, word
        assert (answer.status_code, word in answer.text) == (status, True), answer.text
    url = f"ws{jupyter.url[4:]}hosted-chat/socket"
    socket = websocket.create_connection(url, 60, header={"Authorization": f"token {user.token}"})
    socket.send(" " * 4097)
    assert socket.recv_data()[1][:2] == (1009).to_bytes(2)
    socket.shutdown()
    assert chat.texts() == ["Hi", "ok"]

    chat.ask(table := 'a,"b\\",[{}],' * 150_000)  # commas and brackets in a string are no values
    assert chat.texts()[2] == table
    user.chat(profile).ask("Photos", images=[picture(5 * 2**20)] * 8)
    talk = [{"role": role, "content": "Some words"} for role in ("user", "assistant")] * 2500
    assert user.post("conversations/import", profile_id=profile, messages=talk)["has_more"]
    assert "Traceback" not in jupyter.log.read_text()
