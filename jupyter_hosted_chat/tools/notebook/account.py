"""What a call has done so far, from which any ending of it is reported truly."""

from dataclasses import dataclass, field

from ...chat.exchange import Image
from ...chat.message import NotebookPlace, Outcome
from ...chat.tool import ToolOutput


@dataclass
class Account:
    said: list[str] = field(default_factory=list)
    images: list[Image] = field(default_factory=list)
    outcome: Outcome = "ok"
    acted: bool = False  # the file or the kernel may have changed
    cell_id: str | None = None  # where the user should look

    def break_off(self, reason: str) -> None:
        """Unless code has already ended badly, which says more."""
        if self.outcome == "ok":
            self.outcome = "error" if self.acted else "not_run"
            self.said.append(f"The rest was not done. {reason}" if self.acted else reason)

    def fail(self, reason: str) -> None:
        self.outcome = "unknown" if self.outcome == "unknown" else "error"
        self.said.append(reason)

    def output(self, path: str) -> ToolOutput:
        place = NotebookPlace(path=path, cell_id=self.cell_id) if self.cell_id else NotebookPlace(path=path)
        return ToolOutput(self.outcome, "\n".join(self.said), self.images, notebook=place)
