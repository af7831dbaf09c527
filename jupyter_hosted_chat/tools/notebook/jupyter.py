"""The parts of the Jupyter server through which a notebook is reached."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True)
class Jupyter:
    """A site may replace any manager, and its methods may or may not be coroutines."""

    settings: Mapping[str, Any] = field(default_factory=dict, repr=False)  # of its web application

    @property
    def contents(self) -> Any:
        return self.settings["contents_manager"]

    @property
    def sessions(self) -> Any:
        return self.settings["session_manager"]

    @property
    def kernels(self) -> Any:
        return self.settings["kernel_manager"]
