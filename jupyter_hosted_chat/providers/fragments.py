"""Puts Chat Completions' tool-call fragments together. No index, id or name can be trusted by itself."""

import json
from dataclasses import dataclass, field
from typing import Any

from ..chat.message import Json
from .events import parse


@dataclass
class PartialCall:
    index: Any
    id: str
    name: str
    pieces: list[str] = field(default_factory=list)
    extra: Any = None  # Gemini's signature

    @property
    def arguments(self) -> str:
        return "".join(self.pieces)

    @property
    def complete(self) -> bool:
        return bool(self.pieces) and self.pieces[-1].rstrip()[-1:] in "}" and parse(self.arguments) is not None


class Fragments:
    def __init__(self, tool_names: list[str]) -> None:
        self.calls: list[PartialCall] = []
        self._tool_names = tool_names

    def add(self, fragment: Json) -> None:
        function = fragment.get("function") or {}
        index, call_id, name = fragment.get("index"), str(fragment.get("id") or ""), function.get("name") or ""
        arguments = function.get("arguments")
        if not isinstance(arguments, str):
            arguments = "" if arguments is None else json.dumps(arguments)
        call = self._latest(index, call_id, name)
        if call and call.name and name and not call.pieces and self._is_rest_of_name(call, name):
            call.name, name = call.name + name, ""
        if call is None or _begins_another(call, call_id, name, arguments):
            call = PartialCall(index, call_id, name or (call.name if call else ""))
            self.calls.append(call)
        elif arguments.lstrip().startswith("{") and call.complete:
            call.pieces.clear()  # a placeholder, or the same call in full once more
        call.id, call.name = call.id or call_id, call.name or name
        call.extra = fragment.get("extra_content") or call.extra
        if arguments:
            call.pieces.append(arguments)

    def _latest(self, index: Any, call_id: str, name: str) -> PartialCall | None:
        """The call that a fragment would go on with."""
        candidates = [call for call in self.calls if index is None or call.index == index]
        last = self.calls[-1] if self.calls else None
        if not candidates and not name and last and call_id in ("", last.id) and not last.complete:
            return last
        candidates = [call for call in candidates if call_id and call.id == call_id] or candidates
        return candidates[-1] if candidates else None

    def _is_rest_of_name(self, call: PartialCall, name: str) -> bool:
        return call.name not in self._tool_names and any(tool.startswith(call.name + name) for tool in self._tool_names)


def _begins_another(call: PartialCall, call_id: str, name: str, arguments: str) -> bool:
    if name and call.name and name != call.name:
        return True
    opens = arguments.lstrip().startswith("{")
    if name and call_id and call.id and call_id != call.id:
        return opens or not arguments  # some give every fragment a new id
    if opens and call.complete:
        placeholder = call.arguments.strip() == "{}" and (not name or bool(call_id))
        repeated = (bool(call_id) or not name) and parse(arguments) == parse(call.arguments)
        return not placeholder and not repeated
    return False
