"""Finds what a refusal's words point at. A hint says where to look first; only an accepted request is proof."""

import re
from collections.abc import Sequence

from ..chat.exchange import ToolDefinition

IN_HISTORY = r"\b(messages|input|contents)[.\[]\d|tool_(result|use)\b|tool_calls\b"

_SUBJECTS = {
    "images": r"image|picture|pixel|\bvision|media.?type|mime.?type|\b(gif|webp|png|jpe?g)\b",
    "replay": r"signature|encrypted|thinking.{0,3} block|'rs_|server_tool_use|web_\w+_tool_result",
}
_TOOLS = r"schema|\btools\b|function.?declaration|(tool|function) (definition|call(ing|s)\b|use\b)"


def subjects(said: str) -> set[str]:
    """`said` is in lower case, here and below."""
    found = {subject for subject, pattern in _SUBJECTS.items() if re.search(pattern, said)}
    if re.search(_TOOLS, said) and not re.search(IN_HISTORY, said):
        found.add("tools")
    if len(kinds := set(re.findall(r"\b(gif|webp|png|jpeg)\b", said))) == 1:  # several are a list of the good ones
        found.add(f"image/{kinds.pop()}")
    return found


def named_tools(said: str, tools: Sequence[ToolDefinition]) -> set[str]:
    """Those whose schemas it complains of, by name or by position."""
    if re.search(IN_HISTORY, said) or not re.search("schema|parameters|properties", said):
        return set()
    numbers = re.findall(r"function_?declarations[.\[](\d+)", said) or re.findall(r"tools[.\[](\d+)", said)
    # A plain word such as `search` is a name only in quotes, or after "tool" or "function".
    names = {*re.findall(r"(?:['\"`]|tool:? |function:? )([\w-]+)", said), *re.findall(r"\b\w+[_-][\w-]+", said)}
    by_position = {tool.name for position, tool in enumerate(tools) if str(position) in numbers}
    return by_position or {tool.name for tool in tools if tool.name.lower() in names}
