"""Searching the conversations, and stepping through the hits in one."""

from playwright.sync_api import expect
from support.jupyter import until
from support.model import Gate
from support.transcripts import exchange, imported

# Each marked text, the start of its line, and whether it is the topmost thing at its place on the screen.
MARKED = """name => [...(CSS.highlights.get(name) ?? [])].map(hit => {
  const range = new Range();
  range.setStart(hit.startContainer, hit.startOffset);
  range.setEnd(hit.endContainer, hit.endOffset);
  const {left, top} = range.getBoundingClientRect();
  const line = hit.startContainer.parentElement.closest('p, pre, td, .hc-bubble');
  return [String(range), line.textContent.slice(0, 6), line.contains(document.elementFromPoint(left + 2, top + 4))];
})"""


def expect_hit(lab, status, word, line):
    expect(lab.panel.locator(".hc-find").get_by_role("status")).to_have_text(status)
    until(lambda: lab.page.evaluate(MARKED, "hc-hit-current") == [[word, line, True]])


def search(lab, words):
    lab.command("hosted-chat:search")
    box = lab.panel.get_by_role("searchbox")
    expect(box).to_be_focused()
    box.fill(words)
    return box, lab.panel.get_by_role("list", name="Search results").get_by_role("button")


def test_search_marks_its_hits_and_jumps_to_another_branch(lab, model):
    imported(lab.user, lab.profile_id, exchange("Unrelated", title="Other"))
    earlier = [f"Filler {number}" for number in range(30)]
    chat = imported(lab.user, lab.profile_id, exchange("<b>KeyError</b> in 收入", *earlier, title="North (Q3)"))
    model.will("A fresh start")
    chat.ask("Reworded", parent_id=None)

    box, results = search(lab, "keyerror 收 (q3")
    expect(results).to_have_count(1)
    expect(results.locator("mark")).to_have_text(["(Q3", "KeyError", "收"])
    expect(results).to_contain_text("<b>KeyError</b>")
    expect(lab.button("Other")).to_be_hidden()
    assert lab.accessibility_faults() == []
    box.press("ArrowDown")
    lab.page.keyboard.press("Enter")
    expect(lab.questions.filter(has_text="KeyError")).to_be_in_viewport()
    assert chat.texts()[-1] == earlier[-1]
    expect(lab.panel).to_contain_text("The search has switched to another branch.")
    lab.button("Switch back").click()
    expect(lab.replies).to_contain_text(["A fresh start"])
    expect(lab.button("Switch back")).to_have_count(0)

    lab.button("Conversations").click()
    expect(results).to_have_count(1)
    lab.user.delete(chat.path)
    expect(lab.panel.get_by_text("No conversation has all of these words")).to_be_visible()
    box.press("Escape")
    expect(lab.button("Other")).to_be_visible()


def test_search_pages_keeps_its_place_and_explains_a_refusal(lab):
    for number in range(31):
        imported(lab.user, lab.profile_id, exchange("zebrafish", title=f"Tank {number}"))
    box, results = search(lab, "zebra")
    expect(results).to_have_count(30)
    lab.button("Show more").click()
    expect(results).to_have_count(31)
    results.last.click()
    lab.button("Conversations").click()
    expect(results.nth(30)).to_be_in_viewport()
    box.fill(" ".join("abcdefghijklm"))
    expect(lab.panel.get_by_role("alert")).to_contain_text("up to 12")
    lab.button("Clear the search").click()


def test_search_lands_on_the_rare_word_and_steps_through_every_hit(lab):
    filler = "".join(rf"Line {number} has $\frac{{a}}{{b}}$." + "\n\n" for number in range(70))
    code = f"```python\nwide = [{'1, ' * 80}'Zebrafish']\n```"
    deep = "Deep in it, a **zebra**fish, a [zebrafish](https://a.invalid/zebrafish)."
    long = f"Firstly, an error.\n\n{filler}{deep}\n\n{code}\n\n{filler}"
    between = [f"Filler {number}" for number in range(120)]
    imported(lab.user, lab.profile_id, exchange("One error", "Another error", title="Other"))
    imported(lab.user, lab.profile_id, exchange("Oldest error", long, *between, "Newest error"))

    box, _ = search(lab, "error ZEBRAFISH")
    box.press("Enter")
    expect_hit(lab, "Message 2 of 3, hit 2 of 4", "zebrafish", "Deep i")
    find = lab.panel.get_by_role("searchbox", name="Find in this conversation")
    expect(find).to_be_focused()
    assert lab.accessibility_faults(".hc-find") == []
    find.press("Enter")
    expect_hit(lab, "Message 2 of 3, hit 3 of 4", "zebrafish", "Deep i")
    lab.button("Next hit").click()
    expect_hit(lab, "Message 2 of 3, hit 4 of 4", "Zebrafish", "wide =")
    find.press("Enter")
    expect_hit(lab, "Message 3 of 3", "error", "Newest")
    find.press("Enter")
    expect_hit(lab, "Message 1 of 3", "error", "Oldest")
    find.press("Shift+Enter")
    expect_hit(lab, "Message 3 of 3", "error", "Newest")
    lab.button("Previous hit").click()
    expect_hit(lab, "Message 2 of 3, hit 4 of 4", "Zebrafish", "wide =")
    assert len(lab.page.evaluate(MARKED, "hc-hit")) == 5

    find.press("Escape")
    expect(lab.input).to_be_focused()
    assert lab.page.evaluate(MARKED, "hc-hit") == []
    lab.menu("Chat menu", "Find in this conversation")
    expect(find).to_be_focused()
    find.fill("carp")
    expect(lab.panel).to_contain_text("No message has any of these words.")
    find.fill("filler 119")
    find.press("Enter")
    expect_hit(lab, "Message 120 of 120", "Filler 119", "Filler")
    lab.new_chat()
    expect(find).to_have_count(0)
    search(lab, "")


def test_a_reply_is_marked_while_it_streams_and_stepped_to_until_it_is_deleted(lab, model):
    model.will(["A carp", gate := Gate(), " and a pike"])
    reply = lab.send("Name a carp")
    lab.menu("Chat menu", "Find in this conversation")
    (find := lab.panel.get_by_role("searchbox")).fill("carp")
    until(lambda: len(lab.page.evaluate(MARKED, "hc-hit")) == 2)
    find.press("Enter")
    expect_hit(lab, "Message 1 of 1", "carp", "Name a")
    gate.open()
    expect(reply).to_have_attribute("data-status", "completed")
    find.press("Enter")
    expect_hit(lab, "Message 2 of 2", "carp", "A carp")
    lab.menu("More actions", "Delete…", reply)
    lab.button("Delete").click()
    expect(lab.panel).to_contain_text("Found in 1 message")
    find.press("Enter")
    expect_hit(lab, "Message 1 of 1", "carp", "Name a")


def test_search_finds_tags_and_keeps_to_the_chosen_one(lab):
    for title, tags in {"North": ["Büro", "BÜRO"], "South": ["büro", "q3"], "West": []}.items():
        imported(lab.user, lab.profile_id, exchange("Revenue", title=title, tags=tags))
    box, results = search(lab, "BÜR")
    expect(results.locator("mark")).to_have_text(["bür", "Bür"])
    expect(lab.panel.get_by_role("group", name="Filter by tag").get_by_role("button")).to_have_text(["Büro", "q3"])
    box.fill("revenue")
    expect(results).to_have_count(3)
    lab.button("Büro").click()
    expect(results).to_contain_text(["South", "North"])
    expect(results).to_have_count(2)
    results.first.click()
    expect_hit(lab, "Message 1 of 1", "Revenue", "Revenu")
    lab.button("Next hit").click()
    expect(lab.button("Go to the latest message")).to_have_count(0)
    lab.button("Conversations").click()
    box.fill("west")
    expect(lab.panel).to_contain_text("No conversation with the tag “Büro” has all of these words.")
    box.press("Escape")
    lab.panel.locator(".hc-list-open").first.click()
    lab.button("Conversations").click()
    expect(lab.panel.locator(".hc-list-open")).to_contain_text(["South", "North"])
    expect(lab.button("Büro")).to_have_attribute("aria-pressed", "true")
    lab.button("Büro").click()
