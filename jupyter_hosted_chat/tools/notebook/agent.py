"""The services of the notebook tools, built once for the server."""

from .jupyter import Jupyter
from .kernels.service import Kernels


class NotebookAgent:
    def __init__(self, jupyter: Jupyter) -> None:
        self.jupyter = jupyter
        self.kernels = Kernels(jupyter)
