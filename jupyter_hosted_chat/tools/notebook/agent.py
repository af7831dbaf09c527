"""The services of the notebook tools, built once for the server."""

from .documents.service import Documents
from .jupyter import Jupyter
from .kernels.service import Kernels


class NotebookAgent:
    def __init__(self, jupyter: Jupyter) -> None:
        self.jupyter = jupyter
        self.documents = Documents(jupyter)
        self.kernels = Kernels(jupyter)
