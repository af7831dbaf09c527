"""A notebook file under a server's root, and a scripted model that works on it with no browser.

notebook = NotebookFile(server, "a.ipynb", first="x = 1")      # code cells, by id
done = Agent(chat, model, notebook.path).do(Call("edit_cell", cell="first", source="x = 2"), ...)
done.outcomes, done.texts, done.turn_id, notebook.sources
"""

import json
from dataclasses import dataclass

PYTHON = {"name": "python3", "display_name": "Python 3", "language": "python"}


class NotebookFile:
    def __init__(self, server, path, /, **cells):
        self.path, self.file = path, server.root / path
        if cells:
            self.write(**cells)

    def write(self, kernelspec=PYTHON, /, **cells):
        code = {"cell_type": "code", "metadata": {}, "outputs": [], "execution_count": None}
        content = [{**code, "id": name, "source": source} for name, source in cells.items()]
        self.save({"cells": content, "metadata": {"kernelspec": kernelspec}, "nbformat": 4, "nbformat_minor": 5})

    def save(self, content):
        self.file.parent.mkdir(parents=True, exist_ok=True)
        self.file.write_text(json.dumps(content))

    def edit(self, cell_id, source):
        """As another program would."""
        content = self.content
        next(cell for cell in content["cells"] if cell["id"] == cell_id)["source"] = source
        self.save(content)

    @property
    def content(self):
        return json.loads(self.file.read_text())

    @property
    def cells(self):
        return self.content["cells"]

    @property
    def sources(self):
        return ["".join(cell["source"]) for cell in self.cells]

    def printed(self, position):
        return "".join("".join(output.get("text", "")) for output in self.cells[position]["outputs"])


@dataclass
class Done:
    turn_id: str
    results: list

    @property
    def outcomes(self):
        return [result["outcome"] for result in self.results]

    @property
    def texts(self):
        return [result["text"] for result in self.results]


@dataclass
class Agent:
    chat: object
    model: object
    path: str | None

    def start(self, *steps, **link):
        """Each step is one answer of the model. Returns the turn's id."""
        self.model.will(*steps)
        return self.chat.send("Work", notebook={"path": self.path, **link})

    def finish(self, turn_id):
        events = self.chat.user.events(turn_id)
        return Done(turn_id, [data for _, kind, data in events if kind == "tool_result"])

    def do(self, *steps, **link):
        return self.finish(self.start(*steps, "Done", **link))
