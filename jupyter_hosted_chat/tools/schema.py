"""Rewrites a tool's JSON Schema so that it is small and every provider takes it."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any
from urllib.parse import unquote

from ..chat.message import Json

MAX_DEPTH = 12
MAX_NODES = 2000  # references can multiply a small schema without bound

_NOISE = {"title", "$schema", "$id", "$comment", "$defs", "definitions", "examples", "discriminator"}
_ANCHORS = ("$anchor", "$dynamicAnchor", "$recursiveAnchor")
_REFERENCES = ("$ref", "$dynamicRef", "$recursiveRef")
_UNIONS = ("anyOf", "oneOf", "allOf")
_HOLD_ONE = (
    *("additionalProperties", "unevaluatedProperties", "propertyNames", "additionalItems", "unevaluatedItems"),
    *("contains", "not", "if", "then", "else", "contentSchema"),
)
_HOLD_BY_NAME = ("patternProperties", "dependentSchemas", "dependencies")
_DATA = ("const", "default", "enum")
_TYPES = ("string", "number", "integer", "boolean", "array", "object")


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


def plain(slimmed: Json) -> Json:
    """With only the keywords that the strictest provider takes. The tool's own server still checks the rest."""
    branches = [branch for keyword in _UNIONS for branch in slimmed.get(keyword, ()) if branch.get("type") != "null"]
    schema = {**branches[0], **slimmed} if branches else slimmed
    kinds = schema["type"] if isinstance(schema.get("type"), list) else [schema.get("type")]
    kind = next((kind for kind in kinds if kind in _TYPES), "object" if "properties" in schema else "string")
    result: Json = {"type": kind}
    if isinstance(schema.get("description"), str):
        result["description"] = schema["description"]
    choices = schema.get("enum")
    if kind == "string" and isinstance(choices, list) and choices and all(c and isinstance(c, str) for c in choices):
        result["enum"] = choices
    if kind == "array":
        result["items"] = plain(schema.get("items", {}))
    if kind == "object":
        result["properties"] = {name: plain(field) for name, field in schema.get("properties", {}).items()}
        if required := [name for name in schema.get("required", ()) if name in result["properties"]]:
            result["required"] = required
    return result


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
        reference = next((schema[keyword] for keyword in _REFERENCES if keyword in schema), None)
        if depth > MAX_DEPTH or self._nodes > MAX_NODES or reference in entered:
            return {"type": schema.get("type", "object")}
        if isinstance(reference, str):
            siblings = {key: value for key, value in schema.items() if key not in _REFERENCES}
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
            elif key == "items" and isinstance(value, list):  # a tuple, in the way of older drafts
                result[key] = {"anyOf": [self.node(item, entered, depth + 1) for item in value]} if value else {}
            elif key == "items" or (key in _HOLD_ONE and isinstance(value, dict)):
                result[key] = self.node(value, entered, depth + 1)
            elif key in _HOLD_BY_NAME and isinstance(value, dict):
                result[key] = {
                    name: self.node(v, entered, depth + 1) if isinstance(v, dict) else v for name, v in value.items()
                }
            elif _is_worth_sending(key, value):
                result[key] = value
        if optional:
            result = _not_null(result)
        if result.get("type") == "array":
            result.setdefault("items", {})
        return result

    def _target(self, reference: str) -> Json:
        """One that is not in this schema allows anything."""
        address, _, fragment = reference.partition("#")
        target: Any = self._named.get(address) if address else self._root
        if fragment and not fragment.startswith("/"):
            target = self._named.get(f"#{fragment}")
        for step in unquote(fragment).split("/")[1:]:
            members = {str(n): item for n, item in enumerate(target)} if isinstance(target, list) else target
            target = members.get(step.replace("~1", "/").replace("~0", "~")) if isinstance(members, dict) else None
        return target if isinstance(target, dict) else {}

    @cached_property
    def _named(self) -> dict[str, Json]:
        named: dict[str, Json] = {}
        for node in _objects_in(self._root):
            named |= {f"#{node[key]}": node for key in _ANCHORS if isinstance(node.get(key), str)}
            named |= {node["$id"]: node} if isinstance(node.get("$id"), str) else {}
        return named


def _is_worth_sending(keyword: str, value: Any) -> bool:
    if keyword in _DATA:
        return keyword != "default" or value not in (None, False, "", [], {})
    if keyword in (*_NOISE, *_ANCHORS, *_REFERENCES):
        return False
    return all(node.keys().isdisjoint(_REFERENCES) for node in _objects_in(value))  # or it would point at nothing


def _objects_in(value: Any) -> Iterator[Json]:
    waiting = [value]
    while waiting:
        if isinstance(value := waiting.pop(), dict):
            yield value
            waiting += value.values()
        elif isinstance(value, list):
            waiting += value


def _not_null(schema: Json) -> Json:
    if isinstance(schema.get("type"), list) and (kinds := [kind for kind in schema["type"] if kind != "null"]):
        schema["type"] = kinds[0] if len(kinds) == 1 else kinds
    if branches := [branch for branch in schema.get("anyOf", ()) if branch.get("type") != "null"]:
        del schema["anyOf"]
        return {**branches[0], **schema} if len(branches) == 1 else {**schema, "anyOf": branches}
    return schema
