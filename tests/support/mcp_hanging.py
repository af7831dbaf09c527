"""An MCP server on stdio that takes one request at a time, and is steered by files in its working directory.

At a method named in `hang` it removes that file and stops for good, with a child, and deaf to SIGTERM. At one named in
`hold` it waits until that file has gone. It never answers one named in `ignore`. It notes what it does in `log`.
"""

import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

ANSWERS = {
    "initialize": {
        "protocolVersion": "2025-11-25",
        "capabilities": {"tools": {}},
        "serverInfo": {"name": "hanging", "version": "1"},
    },
    "tools/list": {"tools": [{"name": "work", "inputSchema": {"type": "object"}}]},
    "tools/call": {"content": [{"type": "text", "text": str(os.getpid())}]},
    "ping": {},
}


def names(file, method):
    try:
        return method in Path(file).read_text().split()
    except FileNotFoundError:
        return False


def note(*words):
    with Path("log").open("a") as log:
        print(*words, file=log)


for request in map(json.loads, sys.stdin):
    method = request["method"]
    if method == "tools/call":
        note("call", request["params"]["arguments"].get("name"))
    if names("hang", method):
        Path("hang").unlink()
        signal.signal(signal.SIGTERM, signal.SIG_IGN)
        child = subprocess.Popen([sys.executable, "-c", "import time; time.sleep(300)"], start_new_session=True)
        note("hung", os.getpid(), child.pid)
        time.sleep(300)
    if names("hold", method):
        note("held", method)
    while names("hold", method):
        time.sleep(0.01)
    if "id" in request and not names("ignore", method):
        answer = ANSWERS.get(method)
        outcome = {"error": {"code": -32601, "message": "No such method"}} if answer is None else {"result": answer}
        print(json.dumps({"jsonrpc": "2.0", "id": request["id"], **outcome}), flush=True)
