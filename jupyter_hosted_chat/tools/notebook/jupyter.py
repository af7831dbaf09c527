"""The parts of the Jupyter server through which a notebook is reached."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Protocol


class Passes(Protocol):
    """Let code in a kernel call the chat as the person for whom it is run, and as nobody else."""

    def watch(self, kernel_id: str) -> object:
        """Before anything is sent to a new process of that kernel."""

    def issue(self, kernel_id: str, owner: str, request_id: str) -> dict[str, str]:
        """For the metadata of the request."""


@dataclass(frozen=True)
class Jupyter:
    """A site may replace any manager, and its methods may or may not be coroutines."""

    settings: Mapping[str, Any] = field(default_factory=dict, repr=False)  # of its web application
    passes: Passes | None = None

    @property
    def contents(self) -> Any:
        return self.settings["contents_manager"]

    @property
    def sessions(self) -> Any:
        return self.settings["session_manager"]

    @property
    def kernels(self) -> Any:
        return self.settings["kernel_manager"]
