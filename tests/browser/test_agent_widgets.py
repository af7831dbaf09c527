"""Widgets that the model's cells make, in a tab that opens later and in one that is open."""

from playwright.sync_api import expect
from support.agent import Agent, NotebookFile
from support.model import Call
from support.notebook import Notebook

WIDGET = "import ipywidgets\nout = ipywidgets.Output()\nwith out: print({!r})\nout"


def test_a_tab_joins_the_models_kernel_and_shows_its_widgets(lab, server, model):
    file = NotebookFile(
        server, "widgets-of-the-model.ipynb", early=WIDGET.format("before"), late=WIDGET.format("after")
    )
    agent = Agent(lab.user.chat(lab.profile_id, tool_approval="auto", title="Widgets"), model, file.path)
    assert agent.do(Call("run_cell", cell="early")).outcomes == ["ok"]
    lab.command("docmanager:open", path=file.path)
    notebook = Notebook(lab.page)
    try:
        expect(notebook.cell(0).locator(".widget-output")).to_have_text("before")
        assert agent.do(Call("run_cell", cell="late")).outcomes == ["ok"]
        expect(notebook.cell(1).locator(".widget-output")).to_have_text("after")
    finally:
        notebook.panel.evaluate("async panel => { await panel.sessionContext.shutdown(); panel.dispose() }")
