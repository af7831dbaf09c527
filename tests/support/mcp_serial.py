"""An MCP server on stdio that takes one request at a time, and a while over each call."""

import json
import sys
import time

NAME = sys.argv[1] if sys.argv[1:] else "slow"  # of its one tool
ANSWERS = {
    "initialize": {
        "protocolVersion": "2025-11-25",
        "capabilities": {"tools": {}},
        "serverInfo": {"name": "serial", "version": "1"},
    },
    "tools/list": {"tools": [{"name": NAME, "inputSchema": {"type": "object"}}]},
    "tools/call": {"content": [{"type": "text", "text": "done"}]},
    "ping": {},
}

for request in map(json.loads, sys.stdin):
    if "id" in request:
        time.sleep(0.4 * (request["method"] == "tools/call"))
        answer = ANSWERS.get(request["method"])
        outcome = {"error": {"code": -32601, "message": "No such method"}} if answer is None else {"result": answer}
        print(json.dumps({"jsonrpc": "2.0", "id": request["id"], **outcome}), flush=True)
