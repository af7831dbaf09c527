"""The tools that work on the open notebook. A browser tab carries them out, so they see unsaved changes."""

from dataclasses import dataclass, replace

from ...chat.lanes import in_thread
from ...chat.message import Json
from ...chat.tool import Permit, Tool, ToolOutput, TurnScope
from ...chat.turn import NotebookLink
from ...masking.names import HIDDEN
from ...masking.text import masked
from .relay import NotebookRelay

BUSY = (
    "The kernel is busy with the %%chat cell that asked, so it cannot {action} until this reply ends. "
    "You can still insert or edit cells without running them. The user can add `--var NAME` to describe a variable."
)
NOT_PYTHON = (
    "This kernel runs {language}, and only Python's variables can be inspected. "
    "To see one, insert a cell that prints it, in {language}, and run that."
)
UNSEEN = "[Its images are not shown to you.]"
INSPECTING = ("list_variables", "describe_variable")
WRITING_CODE = ("list_cells", "insert_cell", "edit_cell")


@dataclass(frozen=True)
class _Definition:
    description: str
    properties: dict[str, Json]
    required: tuple[str, ...] = ()
    writes: bool = False


_TEXT, _FLAG = {"type": "string"}, {"type": "boolean"}
_TYPES = {"string": str, "boolean": bool, "integer": int}
_DEFINITIONS = {
    "list_cells": _Definition(
        "List the open notebook's cells, each with a handle. A handle changes when its cell does.",
        {"start": {"type": "integer"}},
    ),
    "read_cell": _Definition("Read a cell's source, outputs and current handle.", {"cell": _TEXT}, ("cell",)),
    "insert_cell": _Definition(
        "Add a cell after the given handle, or at the end. Set run to also run it.",
        {"source": _TEXT, "after": _TEXT, "type": {"type": "string", "enum": ["code", "markdown"]}, "run": _FLAG},
        ("source",),
        writes=True,
    ),
    "edit_cell": _Definition(
        f"Replace a cell's whole source. Set run to also run it. Keep any {HIDDEN}: the secret is put back.",
        {"cell": _TEXT, "source": _TEXT, "run": _FLAG},
        ("cell", "source"),
        writes=True,
    ),
    "run_cell": _Definition("Run a cell and return its outputs.", {"cell": _TEXT}, ("cell",), writes=True),
    "list_variables": _Definition("List the variables in the notebook's kernel.", {}),
    "describe_variable": _Definition(
        "Describe a kernel variable: shape, types, missing counts, first rows.", {"name": _TEXT}, ("name",)
    ),
}
KEYS = [f"notebook/{name}" for name in _DEFINITIONS]


@dataclass(frozen=True)
class NotebookTools:
    relay: NotebookRelay

    async def tools(self, scope: TurnScope) -> list[Tool]:
        if scope.notebook is None:
            return []
        return list(map(_Notebook(self.relay, scope, scope.notebook).tool, _DEFINITIONS))


class _Notebook:
    def __init__(self, relay: NotebookRelay, scope: TurnScope, link: NotebookLink) -> None:
        self._relay, self._scope, self._link, self._tab = relay, scope, link, link.tab

    def tool(self, name: str) -> Tool:
        """None is `read_only`: calls that overlapped could go to two tabs, or find the kernel busy with each other."""
        definition = _DEFINITIONS[name]
        parameters: Json = {"type": "object", "properties": definition.properties}
        if definition.required:
            parameters["required"] = list(definition.required)
        return Tool(
            "notebook",
            name,
            definition.description + self._in_its_language(name),
            parameters,
            run=lambda arguments, _, permit: self._run(name, arguments, permit),
            needs_approval=lambda arguments: definition.writes and not self._obstacle(name, arguments),
            core=True,
        )

    def _in_its_language(self, name: str) -> str:
        """A model takes a notebook for Python's, even if it only answers and calls nothing."""
        if not (language := self._link.language):
            return ""
        if name in INSPECTING:
            return f" It works only in Python, and this kernel runs {language}."
        return f" The notebook is in {language}: write {language}, not Python." * (name in WRITING_CODE)

    async def _run(self, name: str, arguments: Json, permit: Permit) -> ToolOutput:
        if obstacle := self._obstacle(name, arguments):
            return ToolOutput("not_run", obstacle)
        known = {key: arguments[key] for key in _DEFINITIONS[name].properties if arguments.get(key) is not None}
        call = {
            "tool": name,
            "arguments": known,
            "path": self._link.path,
            "tab": self._tab,
            "from_panel": self._link.tab is not None,
            "unasked": _DEFINITIONS[name].writes and not permit.approved,  # it relies on a standing approval
        }
        output, tab = await self._relay.send(self._scope, call, permit)
        self._tab = tab or self._tab  # each tab has its own unsaved copy, so a turn stays with one
        text = output.text
        if name != "list_variables":  # it has no values, and `creds: Config` would pass for one
            text = await in_thread(masked, text, self._link.secrets)  # a tab cannot ask a kernel that `%%chat` holds
        if output.images and not self._scope.profile.takes_images:
            return replace(output, text=f"{text}\n{UNSEEN}", images=[])
        return replace(output, text=text)

    def _obstacle(self, name: str, arguments: Json) -> str | None:
        """Why the call cannot be made, so that nobody is asked to approve it in vain."""
        definition = _DEFINITIONS[name]
        for key, schema in definition.properties.items():
            value = arguments.get(key)
            if value is None and key not in definition.required:
                continue
            if type(value) is not _TYPES[schema["type"]] or value not in schema.get("enum", [value]):
                return f"`{key}` must be {' or '.join(schema.get('enum', ['of type ' + schema['type']]))}."
        if name == "insert_cell" and HIDDEN in arguments["source"]:
            return f"{HIDDEN} only stands for a secret that you cannot see. Use the variable that holds it."
        if self._link.language and name in INSPECTING:
            return NOT_PYTHON.format(language=self._link.language)
        if self._link.kernel_busy and name in INSPECTING:
            return BUSY.format(action="be inspected")
        if self._link.kernel_busy and (name == "run_cell" or (definition.writes and arguments.get("run"))):
            return "Nothing was changed. " + BUSY.format(action="run a cell")
        return None
