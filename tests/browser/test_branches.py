"""Regenerate, edit, the pager, deleting, and finding one's way in a long conversation."""

import re

from playwright.sync_api import expect
from support.browser import long_chat

PIXEL = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg=="


def test_regenerate_adds_siblings_and_delete_falls_back(lab, model):
    lab.user.profile(model, name="Second", model="second")
    model.will("First try", "Second try", "Third try")
    lab.ask("Hi")
    lab.button("Regenerate").click()
    expect(lab.replies).to_contain_text(re.compile("Second try.*2/2"))
    lab.menu("More actions", "Second", within=lab.replies)
    expect(lab.replies).to_contain_text(re.compile("Third try.*3/3"))
    assert model.requests[-1].body["model"] == "second"
    expect(lab.button("Model: Scripted")).to_be_visible()

    lab.button("Previous version").press("Enter")
    expect(lab.replies).to_contain_text(re.compile("Second try.*2/3"))
    expect(lab.button("Previous version")).to_be_focused()
    lab.menu("More actions", "Delete…", within=lab.replies)
    lab.button("Delete").click()
    expect(lab.replies).to_contain_text(re.compile("Third try.*2/2"))


def test_an_edit_keeps_context_and_images_and_gives_the_draft_back(lab, model):
    lab.user.patch(f"profiles/{lab.profile_id}", takes_images=True)
    chat = lab.user.chat(lab.profile_id)
    image = {"name": "plot.png", "media_type": "image/png", "data": PIXEL}
    chat.ask("Old", context=[{"label": "Cell 3", "text": "df.head()"}], images=[image], origin="Live Workspace")
    chat.ask("Follow-up")
    lab.show(chat.id)
    first = lab.questions.first
    expect(first).to_contain_text("Sent by Live Workspace")
    expect(first.get_by_role("img", name="plot.png")).to_have_js_property("naturalWidth", 1)
    lab.button(re.compile("Cell 3"), first).click()
    expect(first).to_contain_text("df.head()")

    lab.input.fill("my next thought")
    lab.button("Edit", first).click()
    expect(lab.input).to_have_value("Old")
    lab.input.press("Escape")
    expect(lab.input).to_have_value("my next thought")
    lab.button("Edit", first).click()
    lab.ask("New")
    expect(lab.questions).to_contain_text(re.compile("New.*2/2"))
    expect(lab.input).to_have_value("my next thought")
    assert "df.head()" in model.requests[-1].text
    assert sum(said.images for said in model.requests[-1].messages) == 1
    lab.button("Previous version").click()
    expect(lab.questions).to_contain_text(["Old", "Follow-up"])

    # The version that is chosen further down is there again after a look at the other branch.
    lab.button("Regenerate", lab.replies.last).click()
    expect(lab.replies.last).to_contain_text("2/2")
    lab.button("Previous version", lab.replies.last).click()
    expect(lab.replies.last).to_contain_text("1/2")
    lab.button("Next version", first).click()
    expect(lab.questions).to_have_count(1)
    lab.button("Previous version", first).click()
    expect(lab.questions).to_have_count(2)
    expect(lab.replies.last).to_contain_text("1/2")


def test_jumping_to_a_message_switches_the_branch(lab, model):
    chat = lab.user.chat(lab.profile_id)
    model.will("Left behind", "Current")
    chat.ask("Hi")
    left_behind = chat.get()["messages"][-1]["id"]
    chat.ask(regenerate=True)
    lab.show(chat.id, left_behind)
    expect(lab.replies).to_contain_text(re.compile("Left behind.*1/2"))


def test_a_long_conversation_is_drawn_a_stretch_at_a_time(lab):
    chat, messages = long_chat(lab, 5000)
    drawn = lab.panel.locator(".hc-message")
    lab.show(chat.id)
    expect(lab.panel.get_by_text("Message 4999.")).to_be_in_viewport()
    expect(drawn).to_have_count(50)

    lab.panel.get_by_role("region", name="Messages").evaluate("node => { node.scrollTop = 0 }")
    expect(drawn).to_have_count(100)
    expect(lab.panel.get_by_text("Message 4950.")).to_be_in_viewport()

    lab.show(chat.id, messages[1234].id)
    expect(lab.panel.get_by_text("Message 1234.")).to_be_in_viewport()
    assert drawn.count() < 60
    lab.button("Go to the latest message").click()
    expect(lab.panel.get_by_text("Message 4999.")).to_be_in_viewport()
    expect(drawn).to_have_count(50)
