"""Rewrites a tool's JSON Schema so that it is small and every provider takes it."""

from typing import Any

from ..chat.message import Json

MAX_DEPTH = 12
MAX_NODES = 2000  # references can multiply a small schema without bound

_NOISE = {"title", "$schema", "$id", "$comment", "$defs", "definitions", "examples", "discriminator"}
_UNIONS = ("anyOf", "oneOf", "allOf")


def slim(schema: Json) -> Json:
    """An object schema without references, titles, empty defaults, or null as a second way to leave a field out."""
    result = _Walk(schema).node(schema, ("#",), 0)
    properties = result.get("properties", {})
    # Providers refuse a union at the top. The tool's own server still checks which fields go together.
    for keyword in _UNIONS:
        for branch in result.get(keyword, ()):
            properties = {**branch.get("properties", {}), **properties}
    required = [name for name in result.get("required", ()) if name in properties]
    return {"type": "object", "properties": properties, **({"required": required} if required else {})}


def takes(**kinds: str) -> Json:
    """The schema of a tool whose parameters are all required."""
    properties = {name: {"type": kind} for name, kind in kinds.items()}
    return {"type": "object", "properties": properties, "required": list(kinds)}


def without(slimmed: Json, names: set[str]) -> Json:
    """The schema of the same tool, for a caller who is not to give those arguments."""
    properties = {name: value for name, value in slimmed["properties"].items() if name not in names}
    return {**slimmed, "properties": properties, "required": [n for n in slimmed.get("required", ()) if n not in names]}


class _Walk:
    def __init__(self, root: Json) -> None:
        self._root = root
        self._nodes = 0

    def node(self, schema: Any, entered: tuple[str, ...], depth: int, optional: bool = False) -> Json:
        self._nodes += 1
        if not isinstance(schema, dict):
            return {}
        reference = schema.get("$ref")
        if depth > MAX_DEPTH or self._nodes > MAX_NODES or reference in entered:
            return {"type": schema.get("type", "object")}
        if isinstance(reference, str):
            siblings = {key: value for key, value in schema.items() if key != "$ref"}
            return self.node({**self._target(reference), **siblings}, (*entered, reference), depth + 1, optional)

        listed = schema.get("required")
        required = [name for name in listed if isinstance(name, str)] if isinstance(listed, list) else []
        result: Json = {}
        for key, value in schema.items():
            if key == "properties":
                fields = value.items() if isinstance(value, dict) else ()
                result[key] = {name: self.node(v, entered, depth + 1, name not in required) for name, v in fields}
            elif key == "required":
                result[key] = required
            elif key in (*_UNIONS, "prefixItems"):
                if isinstance(value, list):
                    result[key] = [self.node(branch, entered, depth + 1) for branch in value]
            elif key == "items" or (key in ("additionalProperties", "not") and isinstance(value, dict)):
                result[key] = self.node(value, entered, depth + 1)
            elif key not in _NOISE and not (key == "default" and value in (None, False, "", [], {})):
                result[key] = value
        if optional:
            result = _not_null(result)
        if result.get("type") == "array":
            result.setdefault("items", {})
        return result

    def _target(self, reference: str) -> Json:
        target: Any = self._root if reference.startswith("#/") else None
        for step in reference.split("/")[1:]:
            target = target.get(step.replace("~1", "/").replace("~0", "~")) if isinstance(target, dict) else None
        return target if isinstance(target, dict) else {}


def _not_null(schema: Json) -> Json:
    if isinstance(schema.get("type"), list) and (kinds := [kind for kind in schema["type"] if kind != "null"]):
        schema["type"] = kinds[0] if len(kinds) == 1 else kinds
    if branches := [branch for branch in schema.get("anyOf", ()) if branch.get("type") != "null"]:
        del schema["anyOf"]
        return {**branches[0], **schema} if len(branches) == 1 else {**schema, "anyOf": branches}
    return schema
