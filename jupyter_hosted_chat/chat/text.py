"""Half a surrogate pair is valid in JSON and in a Python string, but cannot be encoded.

It is replaced where text enters: from a request, a model, a tool, a file or the store. No other code has to care.
"""

from typing import TypeVar, cast

Value = TypeVar("Value")


def well_formed(value: Value) -> Value:
    """A string or a JSON value, with U+FFFD for each lone surrogate."""
    if isinstance(value, str) and not value.isascii():
        return cast(Value, value.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "replace"))
    if isinstance(value, list):
        return cast(Value, [well_formed(item) for item in value])
    if isinstance(value, dict):
        return cast(Value, {well_formed(key): well_formed(item) for key, item in value.items()})
    return value
