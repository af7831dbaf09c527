"""The services of the notebook tools, built once for the server."""

from .jupyter import Jupyter


class NotebookAgent:
    def __init__(self, jupyter: Jupyter) -> None:
        self.jupyter = jupyter
