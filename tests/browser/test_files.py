"""Files as people save them, on their way in from the browser, and out to Jupyter's folders."""

import shutil

import pytest
from playwright.sync_api import expect
from support.notebook import Notebook
from support.pdf import pdf

from jupyter_hosted_chat.masking.names import HIDDEN

MENU = "Crème brûlée costs 7 € in Köln"


@pytest.fixture
def folder(lab):
    (made := lab.server.root / "saved").mkdir()
    yield made
    lab.command("filebrowser:go-to-path", path="/")
    lab.command("application:close-all")
    shutil.rmtree(made)


def test_each_way_in_sends_a_files_text(lab, model, folder):
    def chip(name):
        return lab.panel.locator(".hc-composer .hc-chip", has_text=name)

    (folder / "menu.csv").write_text(f"At: {MENU}", "cp1252")
    (folder / "paper.pdf").write_bytes(pdf("The enzyme denatures"))
    for name in ("menu.csv", "paper.pdf"):
        lab.input.press_sequentially(f"@/saved/{name[:4]}")
        lab.panel.get_by_role("option", name=name).click()
        expect(chip(name)).to_be_visible()
    hand_over = Notebook.hand_over
    hand_over(lab.input, "drop", "dropped.txt", "text/plain", f"Drop: {MENU}\r\npassword: hunter2!".encode("utf-16"))
    hand_over(lab.input, "paste", "pasted.txt", "text/plain", f"Paste: {MENU}".encode("cp1252"))
    expect(chip("ed.txt")).to_have_count(2)
    scan = {"name": "scan.pdf", "mimeType": "application/pdf", "buffer": pdf(None)}
    chosen = {"name": "chosen.pdf", "mimeType": "application/pdf", "buffer": pdf("At 61 degrees")}
    lab.panel.locator(".hc-composer input[type=file]").set_input_files([scan, chosen])
    expect(lab.panel).to_contain_text("scan.pdf cannot be attached. It has no text, only pictures.")
    expect(chip("chosen.pdf")).to_be_visible()

    lab.ask("Look")
    sent = model.requests[0].last_text
    wanted = [f"At: {MENU}", f"Drop: {MENU}\npassword: {HIDDEN}", f"Paste: {MENU}", "The enzyme", "At 61 degrees"]
    assert [text for text in wanted if text not in sent] == []
    assert "%PDF" not in sent


def test_an_export_is_saved_in_the_open_folder(lab, folder):
    def refuse(route):
        """Permissions would not stop root, as whom the tests may run."""
        if route.request.method == "PUT":
            route.fulfill(status=403, json={"message": "Permission denied"})
        else:
            route.fallback()

    lab.show(lab.user.chat(lab.profile_id, title="Minutes").id)
    lab.command("hosted-chat:export")
    lab.page.route(in_root := "**/api/contents/Minutes.md*", refuse)
    lab.button("Save in Jupyter").click()
    expect(lab.panel).to_contain_text("in / (Permission denied). Open a folder that you can write to")
    lab.command("filebrowser:go-to-path", path="saved")
    lab.button("Save in Jupyter").click()
    expect(lab.panel).to_contain_text("Saved as saved/Minutes.md.")
    expect(lab.page.locator(".jp-FileEditor")).to_contain_text("Minutes")
    lab.page.unroute(in_root)
    assert [file.name for file in folder.glob("*.md")] == ["Minutes.md"]
