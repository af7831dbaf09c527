"""An outside agent at `hosted-chat/mcp`, speaking JSON-RPC by hand.

agent = Outsider(server, user.token)                      # has shaken hands
agent.call("run_code", path="a.ipynb", code="1")          # the result's text; fails=True expects `isError`
with agent.calling("run_code", ...) as lines: ...         # leaving the block drops the connection
"""

import itertools
import json
from contextlib import contextmanager

import httpx

ONCE = httpx.Limits(max_keepalive_connections=0)
HELLO = {"protocolVersion": "2025-11-25", "capabilities": {}, "clientInfo": {"name": "by hand", "version": "1"}}


class Outsider:
    def __init__(self, server, token):
        self.url, self._ids, self.last_id = f"{server.url}hosted-chat/mcp", itertools.count(1), None
        headers = {"Authorization": f"Bearer {token}", "Accept": "application/json, text/event-stream"}
        self.http = httpx.Client(headers=headers, timeout=120, trust_env=False, verify=False, limits=ONCE)
        response = self.http.post(self.url, json=self.request("initialize", **HELLO)).raise_for_status()
        self.greeting = answer_in(response)["result"]
        self.http.headers["Mcp-Session-Id"] = response.headers["Mcp-Session-Id"]
        self.http.headers["MCP-Protocol-Version"] = self.greeting["protocolVersion"]
        self.notify("initialized")

    def request(self, method, /, **params):
        self.last_id = next(self._ids)
        return {"jsonrpc": "2.0", "id": self.last_id, "method": method, "params": params}

    def ask(self, method, /, **params):
        body = json.dumps(self.request(method, **params))  # httpx would not encode half a surrogate pair
        return answer_in(self.http.post(self.url, content=body, headers={"Content-Type": "application/json"}))

    def notify(self, what, /, **params):
        body = {"jsonrpc": "2.0", "method": f"notifications/{what}", "params": params}
        assert self.http.post(self.url, json=body).status_code == 202

    def call(self, tool, /, *, fails=False, **arguments):
        result = self.ask("tools/call", name=tool, arguments=arguments)["result"]
        assert result["isError"] == fails, result
        return result["content"][0]["text"]

    @contextmanager
    def calling(self, tool, /, **arguments):
        """Gives the messages of the answer as they come, with those of progress."""
        body = self.request("tools/call", name=tool, arguments=arguments, _meta={"progressToken": "watched"})
        with self.http.stream("POST", self.url, json=body) as response:
            yield _messages(response.raise_for_status().iter_lines())


def answer_in(response):
    streamed = response.headers["Content-Type"].startswith("text/event-stream")
    return list(_messages(response.iter_lines()))[-1] if streamed else response.json()


def _messages(lines):
    return (json.loads(line[5:]) for line in lines if line.startswith("data:"))
