"""A turn's changes are shown under its reply and marked in the notebook, and are kept or undone from either."""

import uuid

import pytest
from playwright.sync_api import expect
from support.agent import Agent, NotebookFile
from support.jupyter import until
from support.model import Call, Refuse, Silence
from support.notebook import Notebook

LIST = Call("list_cells")


@pytest.fixture
def file(lab):
    yield (file := NotebookFile(lab.server, f"review-{uuid.uuid4().hex[:6]}.ipynb"))
    close = """async path => {
      for (const one of [...jupyterapp.shell.widgets('main')].filter(one => one.context?.path === path)) {
        await one.sessionContext.shutdown();
        one.dispose();
      }
    }"""
    lab.page.evaluate(close, file.path)
    file.file.unlink()


@pytest.fixture
def agent(lab, model, file):
    return Agent(lab.user.chat(lab.profile_id, tool_approval="auto"), model, file.path)


def edit(cell, source):
    return Call("edit_cell", cell=cell, source=source)


def labels(page):
    return page.locator(".hc-mark > span")


def test_a_failed_reply_is_reviewed_in_the_chat(lab, agent, file):
    file.write(a="a = 1", b="b = 1", c="c = 1", d="d = 1")
    quiet = agent.do(LIST).turn_id
    steps = (
        edit("a", "a = 2"),
        edit("b", "b = '<b>'"),
        Call("delete_cell", cell="c"),
        Call("insert_cell", source="e = 2"),
    )
    agent.finish(agent.start(LIST, *steps, Refuse(401, "Bad key")))
    asked = []
    lab.page.on("request", note := lambda request: asked.append(request.url))
    lab.show(agent.chat.id)
    lab.button("1 cell added, 2 edited, 1 deleted").click()
    lab.page.remove_listener("request", note)
    assert not any(f"{quiet}/changes" in url for url in asked)
    review = lab.replies.last.locator(".hc-review")
    first, second, deleted, added = (review.get_by_role("listitem").nth(at) for at in range(4))
    expect(second.locator("del, ins")).to_have_text(["b = 1", "b = '<b>'"])
    expect(review).to_contain_text("What the code did to files and variables is not undone.")

    lab.button(file.path, added).click()
    notebook = Notebook(lab.page)
    expect(lab.page.locator(".jp-Cell.jp-mod-active .cm-content")).to_have_text("e = 2")
    expect(labels(lab.page)).to_have_text(["Cell edited", "Cell edited", "Cell deletedc = 1", "Cell added"])
    assert lab.accessibility_faults(".hc-review, .hc-mark, .hc-marks-bar") == []
    lab.button("Keep", first).click()
    expect(labels(lab.page)).to_have_count(3)
    lab.button("Undo", deleted).dblclick()
    expect(deleted.get_by_role("status")).to_have_text("Undone")
    until(lambda: notebook.sources() == ["a = 2", "b = '<b>'", "c = 1", "d = 1", "e = 2"])

    notebook.cell(1).locator(".cm-content").fill("b = 'mine, and not saved'")
    lab.button("Undo the rest").click()
    expect(dialog := lab.page.get_by_role("dialog", name="Undo 2 changes?")).to_contain_text("files and variables")
    lab.button("Undo", dialog).click()
    verdicts = ["Kept", "Not undone: the cell has been edited since.", "Undone", "Undone"]
    expect(review.get_by_role("status")).to_have_text(verdicts)
    expect(lab.button("1 cell added, 2 edited, 1 deleted · 2 undone · 1 not undone")).to_be_visible()
    until(lambda: notebook.sources() == file.sources == ["a = 2", "b = 'mine, and not saved'", "c = 1", "d = 1"])
    expect(lab.page.locator(".hc-mark, .hc-marks-bar")).to_have_count(0)


def test_marks_come_live_and_agree_with_notebook_7(lab, agent, file, open_lab):
    file.write(**{f"c{number}": f"x = {number}" for number in range(60)})
    lab.command("docmanager:open", path=file.path)
    notebook = Notebook(lab.page)
    notebook.panel.evaluate(
        "({content}) => { content.notebookConfig = {...content.notebookConfig, windowingMode: 'full'} }"
    )
    steps = edit("c59", "last = 1"), Call("move_cell", cell="c3", after="c1"), Call("delete_cell", cell="c0")
    turn_id = agent.start(LIST, Call("read_cell", cell="c59"), *steps, Silence())
    bar = lab.page.locator(".hc-marks-bar")
    expect(bar).to_contain_text("3 changes by the chat")
    until(lambda: notebook.sources()[0] == "x = 1")
    notebook.select(30)
    lab.button("Next change", bar).click()
    expect(last := lab.page.get_by_role("group", name="Cell edited")).to_be_in_viewport()
    lab.button("Keep", last).press("Enter")
    expect(bar).to_contain_text("2 changes by the chat")

    seven = open_lab(lab.server, lab.user, f"notebooks/{file.path}")
    expect(labels(seven.page)).to_have_text(["Cell deletedx = 0", "Cell moved"])
    seven.button("Undo", seven.page.get_by_role("group", name="Cell deleted")).click()
    until(lambda: notebook.sources()[:4] == ["x = 0", "x = 1", "x = 3", "x = 2"])
    expect(bar).to_contain_text("1 change by the chat")
    lab.user.post(f"turns/{turn_id}/stop")
    lab.button("Next change", bar).click()
    lab.button("Review", lab.page.get_by_role("group", name="Cell moved")).click()
    expect(lab.panel.get_by_role("region", name="Changed cells")).to_contain_text("1 cell edited, 1 deleted, 1 moved")
    cells = notebook.panel.evaluate("panel => panel.model.toJSON().cells")
    assert {name for cell in cells for name in cell["metadata"]} <= {"trusted"}
    lab.button("Keep all", bar).click()
    expect(lab.panel.locator(".hc-change").get_by_role("status")).to_have_text(["Kept", "Kept", "Undone"])
    expect(seven.page.locator(".hc-mark, .hc-marks-bar")).to_have_count(0)
