"""The list of conversations."""

from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from playwright.sync_api import expect


def test_rename_pin_tag_and_delete(lab):
    older, _ = (lab.user.chat(lab.profile_id, title=title) for title in ("Older", "Newer"))
    rows = lab.panel.locator(".hc-list-open")
    lab.button("Conversations").click()
    expect(rows).to_have_text(["Newer", "Older"])

    lab.menu("Actions for Older", "Rename…")
    lab.page.keyboard.type("Sales <i>\n")
    lab.menu("Actions for Sales <i>", "Pin")
    expect(lab.panel.get_by_role("list", name="Pinned")).to_have_text("Sales <i>")
    lab.menu("Actions for Sales <i>", "Tags…")
    lab.page.keyboard.type("a,b,c,d,e,f,g,h,i,j,k\n")
    expect(lab.panel.get_by_role("dialog")).to_contain_text("Give up to 10 tags")
    expect(tags := lab.panel.get_by_role("textbox", name="tags")).to_have_value("a,b,c,d,e,f,g,h,i,j,k")
    tags.fill("a,b,c,d,e, work;  q3 ,Work,")
    tags.press("Enter")
    lab.button("2 more").click()
    lab.button("q3").click()
    expect(rows).to_have_count(1)
    assert older.get()["tags"] == [*"abcde", "work", "q3"]
    lab.button("q3").click()

    lab.menu("Actions for Newer", "Delete…")
    lab.button("Cancel").click()
    expect(rows).to_have_count(2)
    lab.menu("Actions for Newer", "Delete…")
    lab.button("Delete").click()
    expect(rows).to_have_count(1)
    rows.click()
    expect(lab.panel.get_by_role("heading", name="Sales <i>")).to_be_visible()
    expect(lab.input).to_be_focused()


def test_it_pages_and_follows_changes_made_elsewhere(lab):
    chats = [lab.user.chat(lab.profile_id, title=f"Chat {number}") for number in range(35)]
    rows = lab.panel.locator(".hc-list-open")
    lab.button("Conversations").click()
    expect(rows).to_have_count(30)
    lab.button("Show more").click()
    expect(rows).to_have_count(35)
    rows.nth(33).click()
    lab.button("Conversations").click()
    expect(rows.nth(33)).to_be_in_viewport()
    chats[0].ask("Hi")
    expect(rows.first).to_have_text("Chat 0")
    lab.user.delete(chats[1].path)
    expect(rows).to_have_count(34)
    lab.button("Back").click()
    expect(lab.panel.get_by_role("heading", name="New chat")).to_be_visible()


def test_groups_follow_the_browsers_calendar(open_lab, server, user, model):
    chat = user.chat(user.profile(model))
    made = datetime.fromtimestamp(chat.get()["updated_at"], ZoneInfo("Pacific/Kiritimati"))
    midnight = made.replace(hour=0, minute=0, second=0, microsecond=0) + timedelta(days=1)
    lab = open_lab(server, user, timezone_id="Pacific/Kiritimati")
    for later, group in [(-1, "Today"), (1, "Yesterday"), (86_401, "Last 7 days"), (7 * 86_400 + 1, "Earlier")]:
        lab.page.clock.set_fixed_time(midnight + timedelta(seconds=later))
        lab.button("Conversations").click()
        expect(lab.panel.get_by_role("list", name=group)).to_have_text("A test")
        lab.button("Back").click()
