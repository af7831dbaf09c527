"""A Plotly or Vega chart, as the specification from which it is drawn."""

import json
from base64 import b64decode
from typing import Any

POINTS = 200  # of each series

# Plotly's names for the types of its packed arrays, and those of `memoryview`.
_PACKED: dict[str, Any] = {
    "i1": "b", "u1": "B", "u1c": "B", "i2": "h", "u2": "H", "i4": "i", "u4": "I", "f4": "f", "f8": "d",
}  # fmt: skip


def chart_in(html: str) -> object | None:
    """Altair's HTML has no chart but in the call that ends its script."""
    _, call, arguments = html.rpartition("\n  })(")
    return json.JSONDecoder().raw_decode(arguments)[0] if call and '<div id="altair-viz-' in html else None


def read_chart(specification: object) -> tuple[str, list[str]]:
    """With what is lacking."""
    lacking: list[str] = []

    def readable(value: Any) -> Any:
        if isinstance(value, dict) and "bdata" in value:
            numbers = readable(memoryview(b64decode(value["bdata"])).cast(_PACKED[value["dtype"]]).tolist())
            return {"shape": value["shape"], "values": numbers} if "shape" in value else numbers
        if isinstance(value, dict):  # Plotly's `template` is its theme, which is longer than most charts
            return {key: readable(item) for key, item in value.items() if key != "template"}
        if not isinstance(value, list):
            return value
        if len(value) <= POINTS:
            return list(map(readable, value))
        lacking[:] = [f"a chart's values after the first {POINTS} of each series"]
        return [*map(readable, value[:POINTS]), f"… {len(value):,} in all"]

    return f"A chart, drawn from this:\n{json.dumps(readable(specification), ensure_ascii=False)}", lacking
