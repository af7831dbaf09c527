"""One call on an open notebook. It keeps an account of what it has done, so that any ending is reported truly."""

import asyncio
from dataclasses import dataclass, field
from functools import partial

from ...chat.errors import ChatError
from ...chat.exchange import Image
from ...chat.message import Json, NotebookPlace, Outcome
from ...chat.tool import CallProgress, Permit, Refused, ToolOutput
from .caller import Caller
from .changing import CHANGING, cell_named, edit_for, without_masks
from .documents.model import Cell, CellEdit, Delete, Document, Insert, Move, Rewrite, SetMetadata, Stale
from .endings import ENDINGS
from .kernels.model import NoKernel, Run
from .kernels.service import Kernel, Kernels
from .review.review import Review
from .running import Runner, unbroken
from .telling import Teller

HELD = "The %%chat cell that asked is running in this kernel, so {}. Tell the user to do that after this reply."
BRIEF_OUTPUT = 400  # characters for each cell of a run of all


@dataclass
class Call:
    name: str
    arguments: Json
    caller: Caller
    document: Document
    kernels: Kernels
    review: Review
    progress: CallProgress
    permit: Permit | None
    _said: list[str] = field(default_factory=list)
    _images: list[Image] = field(default_factory=list)
    _outcome: Outcome = "ok"
    _acted: bool = False  # the file or the kernel may have changed
    _cell_id: str | None = None

    async def check(self) -> None:
        """Raises a `ChatError` if the call would be refused. It changes nothing."""
        await self._plan(await self._look())

    async def carry_out(self) -> ToolOutput:
        """Being cancelled gives a result too, since what the code has put out until then is part of it."""
        try:
            await self._carry_out(await self._look())
        except (ChatError, asyncio.CancelledError) as error:
            if self._outcome == "ok":
                self._outcome = "error" if self._acted else "not_run"
                reason = str(error) if isinstance(error, ChatError) else "The call was stopped."
                self._said.append(f"The rest was not done. {reason}" if self._acted else reason)
        place = NotebookPlace(path=self.document.path)
        if self._cell_id:
            place["cell_id"] = self._cell_id
        return ToolOutput(self._outcome, "\n".join(self._said), self._images, notebook=place)

    async def _look(self) -> Teller:
        return Teller(self.caller, self.document, await self.document.read(), self.kernels)

    async def _plan(self, teller: Teller) -> CellEdit | None:
        name, arguments, notebook = self.name, self.arguments, teller.notebook
        if not notebook.writable and (name in (*CHANGING, "run_cell") or arguments.get("run_all")):
            raise Refused(f"{self.document.path} is read-only. Use run_code, or work in a new notebook.")
        if name == "restart_kernel" and self.caller.holds_kernel:
            raise Refused(HELD.format("it cannot be restarted"))
        if name == "run_code":
            without_masks(arguments["code"])
        if name == "run_cell" and (cell := cell_named(notebook, arguments["cell"])).type != "code":
            raise Refused(f"That is a {cell.type} cell. Only code cells are run.")
        if self.caller.holds_kernel and (name in ("run_cell", "run_code") or arguments.get("run")):
            await (await self._kernel(teller)).require_subshells()
        return await edit_for(name, arguments, teller) if name in CHANGING else None

    async def _carry_out(self, teller: Teller) -> None:
        arguments = self.arguments
        if edit := await self._plan(teller):
            return await self._change(edit, teller)
        match self.name:
            case "open_notebook":
                await self._choose_kernel(teller)
                self._said.append(await (await self._look()).listing())
            case "list_cells":
                self._said.append(await teller.listing(arguments.get("start", 1)))
            case "read_cell":
                cell = cell_named(teller.notebook, arguments["cell"])
                self._cell_id = cell.id
                self._said.append(await teller.cell(cell))
                text, self._images = await teller.outputs(cell.json.get("outputs", ()))
                self._said += [f"Output:\n{text}"] * bool(text)
            case "run_cell":
                cell = cell_named(teller.notebook, arguments["cell"])
                self._cell_id = cell.id
                self._said += [] if await teller.has_seen(cell) else [await teller.cell(cell)]
                await self._run_one(await self._kernel(teller), teller, cell)
            case "run_code":
                await self._run_one(await self._kernel(teller), teller, None)
            case "restart_kernel":
                await self._restart(teller)
            case _:
                await self._inspect(teller)
        return None

    async def _change(self, edit: CellEdit, teller: Teller) -> None:
        cell = edit.cell if isinstance(edit, Insert) else cell_named(teller.notebook, edit.cell_id)
        kernel = await self._kernel(teller) if self.arguments.get("run") and cell.type == "code" else None
        await self._confirm()
        try:
            await unbroken(self._apply(edit, teller, cell))
        except Stale:
            teller = await self._look()
            await self._plan(teller)  # it says what has changed
            raise
        if kernel:
            teller = await self._look()
            cell_named(teller.notebook, cell.id)  # the user may have deleted it already
            cell = Cell(cell.id, cell.json | {"source": edit.after}) if isinstance(edit, Rewrite) else cell
            await self._run_one(kernel, teller, cell)

    async def _apply(self, edit: CellEdit, teller: Teller, cell: Cell) -> None:
        caller, check = self.caller, self.permit.check if self.permit else lambda: None
        if caller.turn_id:
            secrets = await teller.secrets(cell.source)
            await self.review.apply(caller.owner, caller.turn_id, self.document, teller.notebook, edit, check, secrets)
        else:
            await self.document.apply(edit)
        self._acted, self._cell_id = True, None if isinstance(edit, Delete) else cell.id
        if "source" in self.arguments:
            caller.shown.wrote(cell.id, self.arguments["source"])
        verb = {Insert: "Inserted", Delete: "Deleted", Move: "Moved"}.get(type(edit), "Edited")
        self._said.append(f'{verb} the {cell.type} cell with id="{cell.id}".')

    async def _run_one(self, kernel: Kernel, teller: Teller, cell: Cell | None) -> None:
        runner = Runner(kernel, teller, self.progress)
        try:
            async with runner.saving():
                await self._run(runner, cell, "It")
        finally:
            self._say_if_unsaved(runner)

    async def _restart(self, teller: Teller) -> None:
        fresh = await self.kernels.running(self.document.path) is None
        kernel = await self._kernel(teller)
        await self._confirm()
        self._acted = True
        self.progress("Restarting the kernel")
        if not fresh:
            await unbroken(kernel.restart())
        self._said.append("The kernel was restarted, and has no variables.")
        if not self.arguments.get("run_all"):
            return
        runner = Runner(kernel, teller, self.progress)
        cells = [cell for cell in teller.notebook.cells if cell.type == "code" and cell.source.strip()]
        try:
            async with runner.saving():
                for done, cell in enumerate(cells, 1):
                    self._cell_id = cell.id
                    await self._run(runner, cell, f'Cell {teller.number(cell)} (id="{cell.id}")', briefly=True)
                    if self._outcome != "ok":
                        self._said.append(f"Code cells after it that were not run: {len(cells) - done}.")
                        return
        finally:
            self._say_if_unsaved(runner)
        self._cell_id = None
        self._said.append(f"The notebook runs from the top. Code cells that ran: {len(cells)}.")

    async def _run(self, runner: Runner, cell: Cell | None, subject: str, *, briefly: bool = False) -> None:
        run, teller = Run(), runner.teller
        try:
            if cell:
                label = f"cell {teller.number(cell)}"
                await runner.run(cell.source, run, cell.id, label, partial(self._confirm_source, cell))
            else:
                await runner.run(self.arguments["code"], run, None, "scratch code", self._confirm)
        finally:
            if run.state != "waiting":
                self._acted = True
                tags = cell.json["metadata"].get("tags", ()) if cell and briefly else ()
                meant = run.state == "error" and "raises-exception" in tags
                await unbroken(self._report(run, teller, subject, briefly and (meant or run.state == "ok")))

    async def _report(self, run: Run, teller: Teller, subject: str, in_passing: bool) -> None:
        outcome, ending = ENDINGS[run.state]
        text, images = await teller.outputs(run.outputs, BRIEF_OUTPUT if in_passing else None, plots=not in_passing)
        if not in_passing:
            self._outcome, self._images = outcome, images
        if text or not in_passing:
            self._said.append(f"{subject} {ending} " + (f"Output:\n{text}" if text else "It had no output."))

    async def _inspect(self, teller: Teller) -> None:
        owner, beside = self.caller.owner, self.caller.holds_kernel
        kernel = await self.kernels.running(self.document.path)
        if kernel is None:
            raise NoKernel("The notebook's kernel is not running, so it has no variables. Run a cell first.")
        await self._confirm()
        if self.name == "list_variables":  # it has no values, and `creds: Config` would pass for one
            lines = [f"{each['name']}: {each['type']}" for each in await kernel.variables(owner=owner, beside=beside)]
            self._said.append("\n".join(lines) or "The kernel has no variables yet.")
        else:
            description = await kernel.describe(self.arguments["name"].strip(), asked=False, owner=owner, beside=beside)
            self._said += await teller.masked([description["text"]])

    async def _choose_kernel(self, teller: Teller) -> None:
        """For a notebook that names none, as a new one does not."""
        if (name := self.arguments.get("kernel")) and "kernelspec" not in teller.notebook.metadata:
            kernel = await self.kernels.of(self.document, {"kernelspec": {"name": name}})
            await self.document.apply(SetMetadata(await kernel.metadata()))

    async def _kernel(self, teller: Teller) -> Kernel:
        return await self.kernels.of(self.document, teller.notebook.metadata)

    async def _confirm(self) -> None:
        if self.permit:
            await self.permit.confirm()

    async def _confirm_source(self, cell: Cell) -> None:
        """The kernel may have been busy for hours, and a cell's outputs must be those of its source."""
        teller = await self._look()
        if (present := cell_named(teller.notebook, cell.id)).source != cell.source:
            raise Refused(f"The user has changed this cell meanwhile, so it was not run.\n{await teller.cell(present)}")
        await self._confirm()

    def _say_if_unsaved(self, runner: Runner) -> None:
        if runner.unsaved:
            self._outcome = "unknown" if self._outcome == "unknown" else "error"
            self._said.append(f"The outputs could not be saved in the notebook. {runner.unsaved}")
