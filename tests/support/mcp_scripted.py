"""A scripted MCP server on loopback, of the revision with a handshake and sessions."""

import json
import threading
import uuid
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

DROP = object()  # closes the connection without an answer
HANG = object()  # never answers
GATED = object()  # answers once `gate` is set


def listed(name, *properties, read_only=False, **fields):
    schema = {"type": "object", "properties": {name: {"type": "string"} for name in properties}}
    return {"name": name, "inputSchema": schema, "annotations": {"readOnlyHint": read_only}, **fields}


def said(text, **fields):
    return {"content": [{"type": "text", "text": text}], **fields}


class ScriptedMcp:
    """`results` maps a tool's name to a result, an HTTP status or one of the above; `resources` a URI to content."""

    TOKEN = "scripted-mcp-secret"

    def __init__(self, *tools):
        self.tools, self.results, self.resources, self.calls = list(tools), {}, {}, []
        self.sessions, self.forgotten_status, self.hangs = set(), 404, False
        self.pages = {"/data": lambda _: "reached"}  # other paths: from the request's body to JSON
        self.name, self.authorization, self.gate = "scripted", f"Bearer {self.TOKEN}", threading.Event()
        self.ended = threading.Event()
        self.held_methods, self.waiting_at = set(), None  # such requests are answered once the test lets them go
        self.redirects_calls, self.cut_short = False, 0
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._server.mcp = self
        self.origin = f"http://127.0.0.1:{self._server.server_port}"
        self.entry = {"url": f"{self.origin}/mcp", "headers": {"Authorization": f"Bearer {self.TOKEN}"}}
        threading.Thread(target=self._server.serve_forever, args=(0.02,), daemon=True).start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.ended.set()
        self._server.shutdown()
        self._server.server_close()

    def answer(self, method, params):
        while method in self.held_methods and not self.ended.wait(0.005):
            self.waiting_at = method
        match method:
            case "initialize":
                info, capabilities = {"name": self.name, "version": "1"}, {"tools": {}, "resources": {}}
                return {"protocolVersion": "2025-11-25", "capabilities": capabilities, "serverInfo": info}
            case "tools/list":
                start = int(params.get("cursor", 0))
                more = {"nextCursor": str(start + 2)} if start + 2 < len(self.tools) else {}
                return {"tools": self.tools[start : start + 2], **more}
            case "tools/call":
                self.calls.append((params["name"], params.get("arguments", {})))
                if self.results.get(params["name"]) is GATED:
                    return said("let through" if self.gate.wait(60) else "forgotten")
                return self.results.get(params["name"], said(f"ran {params['name']}"))
            case "resources/read":
                return {"contents": [{"uri": params["uri"], **self.resources[params["uri"]]}]}
        return {}


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        mcp, sent = self.server.mcp, self.rfile.read(int(self.headers["Content-Length"]))
        if self.path in mcp.pages:
            self._page(sent.decode())
            return
        if not sent:
            mcp.cut_short += 1
            return
        request = json.loads(sent)
        if mcp.redirects_calls and request.get("method") == "tools/call" and self.path == "/mcp":
            self._send(307, headers={"Location": "/mcp/"})
            return
        session = self.headers["Mcp-Session-Id"]
        if mcp.hangs:
            answer = HANG
        elif self.headers["Authorization"] != mcp.authorization:
            answer = 401
        elif request.get("method") == "initialize":
            mcp.sessions.add(session := uuid.uuid4().hex)
            answer = mcp.answer("initialize", {})
        elif session not in mcp.sessions:
            answer = mcp.forgotten_status if session else 400
        else:
            answer = mcp.answer(request["method"], request.get("params", {})) if "id" in request else 202
        if answer is HANG:
            mcp.ended.wait()
        elif isinstance(answer, int):
            self._send(answer)
        elif answer is not DROP:
            body = json.dumps({"jsonrpc": "2.0", "id": request["id"], "result": answer}).encode()
            self._send(200, body, {"Content-Type": "application/json", "Mcp-Session-Id": session})

    def do_GET(self):
        if self.path in self.server.mcp.pages:
            self._page("")
        else:
            self._send(405 if self.path == "/mcp" else 404)

    def _page(self, sent):
        body = json.dumps(self.server.mcp.pages[self.path](sent)).encode()
        self._send(200, body, {"Content-Type": "application/json", "Access-Control-Allow-Origin": "*"})

    def do_DELETE(self):
        if self.server.mcp.hangs:
            self.server.mcp.ended.wait()
        self._send(200)

    def _send(self, status, body=b"", headers=None):
        with suppress(OSError):
            self.send_response(status)
            for name, value in {"Content-Length": str(len(body)), **(headers or {})}.items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(body)

    def log_message(self, *_):
        pass
