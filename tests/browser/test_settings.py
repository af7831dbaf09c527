"""A conversation's settings, and what the screens say where the administrator has turned something off."""

import re

from playwright.sync_api import expect
from support.jupyter import until
from support.model import Tokens


def field(lab, label):
    return lab.panel.get_by_label(label, exact=True)


def open_settings(lab, **fields):
    chat = lab.user.chat(lab.profile_id, **fields)
    lab.show(chat.id)
    lab.menu("Chat menu", "Conversation settings")
    return chat


def go_back(lab):
    lab.button("Back").click()
    expect(lab.input).to_be_visible()


def test_settings_chosen_before_the_first_message_apply_to_it(lab, model):
    lab.command("hosted-chat:settings")
    field(lab, "System prompt").fill("Answer in Latin.")
    go_back(lab)
    assert lab.user.ids() == []
    lab.ask("Hi")
    assert model.requests[-1].system.startswith("Answer in Latin.")


def test_each_setting_is_saved_as_it_is_changed(lab, model):
    cheap = lab.user.profile(model, name="Cheap")
    lab.user.patch(f"profiles/{lab.profile_id}", search_tool="web_search")
    chat = open_settings(lab, allowed_tools=["lsm/run", "lsm/write"])
    typed = {
        "Budget": "16 000",
        "Summary prompt": "Shorten {transcript}",
        "Searches a turn": "5",
        "Fetches a turn": "1",
        "What the model is told": "Search {searches} times.",
    }
    for label, text in typed.items():
        field(lab, label).fill(text)
    field(lab, "Summariser").select_option(cheap)
    lab.button("Remove lsm/run").click()
    field(lab, "Search the web").uncheck()
    field(lab, "Tools that can change things").select_option("auto")
    expect(lab.panel).to_contain_text("change files and read hidden ones unasked")
    assert lab.accessibility_faults() == []
    go_back(lab)
    saved = chat.get()
    assert saved == saved | {
        "budget": 16_000,
        "summary_prompt": "Shorten {transcript}",
        "summary_profile_id": cheap,
        "max_searches": 5,
        "max_fetches": 1,
        "web_prompt": "Search {searches} times.",
        "allowed_tools": ["lsm/write"],
        "web_search": False,
        "tool_approval": "auto",
        "system_prompt": None,
        "web_fetch": None,
    }


def test_defaults_can_be_restored(lab):
    chat = open_settings(lab, system_prompt="Be rude.", budget=5000)
    lab.button("Restore the default").click()
    expect(field(lab, "System prompt")).to_have_value(lab.user.get("capabilities")["defaults"]["system_prompt"])
    field(lab, "Budget").fill("")
    field(lab, "Budget").press("Enter")
    until(lambda: (chat.get()["system_prompt"], chat.get()["budget"]) == (None, None))
    expect(lab.panel.get_by_role("status").filter(has_text="Saved")).to_be_visible()


def test_a_mistake_stays_in_its_field_and_is_not_lost_silently(lab):
    chat = open_settings(lab)
    field(lab, "System prompt").fill("語" * 30_000)
    field(lab, "Budget").fill("100")
    field(lab, "Summary prompt").fill("Shorten it")
    lab.button("Back").click()
    lab.button("Cancel").click()
    expect(field(lab, "Budget")).to_have_accessible_description("Enter a number from 4,096 to 32,768.")
    expect(field(lab, "Summary prompt")).to_have_accessible_description(re.compile("must contain {transcript}"))
    expect(field(lab, "Summary prompt")).to_have_value("Shorten it")
    expect(field(lab, "System prompt")).to_have_accessible_description(re.compile("about 30,000 tokens"))
    assert [chat.get()[name] for name in ("system_prompt", "budget", "summary_prompt")] == [None] * 3


def test_what_the_administrator_turned_off_is_hidden_or_explained(launch, open_lab, model):
    server = launch(
        profiles={"team": {"name": "Team", "base_url": model.url, "model": "scripted"}},
        allow_personal_profiles=False,
        allow_auto_approval=False,
        allow_web=False,
        allow_memory=False,
        daily_token_quota=1000,
    )
    lab = open_lab(server, server.user())

    lab.command("hosted-chat:add-profile")
    expect(lab.panel).to_contain_text("You cannot add your own")
    lab.button("Actions for Team").click()
    expect(lab.panel.get_by_role("menuitem")).to_have_text(["View"])
    lab.page.keyboard.press("Enter")
    lab.button("Test").click()
    expect(lab.panel).to_contain_text("scripted answered")
    expect(lab.panel.get_by_role("textbox")).to_have_count(0)

    lab.command("hosted-chat:settings")
    expect(lab.panel.get_by_role("group", name="Approvals")).to_contain_text("always asks first")
    expect(lab.panel.get_by_role("group", name="Web")).to_contain_text("turned off web access")
    expect(field(lab, "Fetch pages")).to_have_count(0)

    lab.command("hosted-chat:memory")
    expect(lab.panel).to_contain_text("turned off the memory")

    model.will(["Costly", Tokens(2000, 10)])
    lab.user.chat(lab.user.ids("profiles")[0]).ask("Hi")
    lab.command("hosted-chat:usage")
    expect(lab.panel.get_by_role("group", name="Today")).to_contain_text(re.compile("of your 1,000 tokens.*used up"))
