"""Personal instructions, personas, templates and starters."""

from playwright.sync_api import expect


def test_instructions_are_saved_and_sent(lab, model):
    lab.menu("Chat menu", "Personal instructions")
    lab.panel.get_by_label("About me").fill("字" * 1001)
    expect(lab.panel).to_contain_text("3 bytes too long")
    expect(lab.button("Save")).to_be_disabled()
    lab.panel.get_by_label("About me").fill("I study herons.")
    lab.panel.get_by_label("How to answer").fill("In haiku.")
    assert lab.accessibility_faults() == []
    lab.button("Save").click()
    lab.ask("Hi")
    lab.user.put("instructions", about="", style="")
    assert "I study herons." in model.requests[-1].system
    assert "In haiku." in model.requests[-1].system


def test_a_starter_asks_for_its_variables_and_keeps_the_draft(lab):
    lab.input.fill("Good morning.")
    assert lab.accessibility_faults() == []
    lab.button("Explore a dataset").click()
    dataset = lab.panel.get_by_label("dataset", exact=True)
    dataset.fill("$& {{question}}")
    lab.page.keyboard.press("Escape")
    lab.button("Explore a dataset").click()
    expect(dataset).to_have_value("$& {{question}}")
    lab.button("Insert").click()
    expect(lab.panel.get_by_role("dialog")).to_contain_text("Fill this in.")
    expect(lab.panel.get_by_label("question", exact=True)).to_be_focused()
    dataset.focus()
    assert lab.accessibility_faults() == []
    lab.page.keyboard.press("Enter")
    lab.page.keyboard.type("Who leaves?\n")
    expect(lab.input).to_be_focused()
    text = lab.input.input_value()
    assert text.startswith("Good morning.\n\nWrite code for a first look at $& {{question}}:")
    assert text.endswith("Who leaves?")


def test_a_persona_of_ones_own_from_writing_to_deleting(lab, model):
    lab.menu("Personas and templates", "Write your own")
    lab.button("New persona").click()
    lab.panel.get_by_label("Name", exact=True).fill("Translator")
    lab.panel.get_by_label("Instructions", exact=True).fill("Translate into {{ 语言 }}. Keep {{ ref('x') }}.")
    lab.panel.get_by_label("Opening line").fill("I speak {{语言}} <b>well</b>.")
    lab.panel.get_by_label("Suggested questions").fill("Good day\n\nGood night\n")
    assert lab.accessibility_faults() == []
    lab.button("Save").click()
    expect(lab.button("Actions for Translator")).to_be_visible()
    assert lab.accessibility_faults() == []
    lab.button("Back").click()

    lab.input.press_sequentially("/tran")
    lab.panel.get_by_role("option", name="Translator").click()
    lab.panel.get_by_label("语言").fill("Welsh")
    lab.button("Use").click()
    expect(lab.panel).to_contain_text("I speak Welsh <b>well</b>.")
    lab.button("Good night").click()
    expect(lab.input).to_have_value("Good night")
    lab.ask("Good night")
    default = lab.user.get("capabilities")["defaults"]["system_prompt"]
    assert model.requests[-1].system.startswith(default + "\n\nTranslate into Welsh. Keep {{ ref('x') }}.")

    lab.button("Remove Translator").click()
    expect(lab.button("Remove Translator")).to_have_count(0)
    lab.ask("And now?")
    assert "Welsh" not in model.requests[-1].system

    lab.command("hosted-chat:prompts")
    lab.menu("Actions for Translator", "Delete")
    lab.button("Delete").click()
    expect(lab.button("Actions for Translator")).to_have_count(0)
    assert lab.user.ids("prompts") == []


def test_a_persona_leaves_the_system_prompt_alone(lab, model):
    chat = lab.user.chat(lab.profile_id, system_prompt="Mine")
    lab.show(chat.id)
    for name, words in [("Tutor", "Act as a patient tutor."), ("Statistician", "Act as a consulting statistician.")]:
        lab.menu("Personas and templates", name)
        expect(lab.button(f"Remove {name}")).to_be_visible()
        lab.ask("Hi")
        assert model.requests[-1].system.startswith(f"Mine\n\n{words}")
        assert model.requests[-1].system.count("Act as") == 1
    lab.button("Remove Statistician").click()
    expect(lab.button("Remove Statistician")).to_have_count(0)
    assert (chat.get()["system_prompt"], chat.get()["persona"]) == ("Mine", None)


def test_a_persona_whose_words_are_in_the_system_prompt_asks_before_that_goes(lab):
    for answer, left in [("Keep it", "Be Ada. And mine."), ("Restore the default", None)]:
        chat = lab.user.chat(lab.profile_id, system_prompt="Be Ada. And mine.", persona={"name": "Ada"})
        lab.show(chat.id)
        lab.button("Remove Ada").click()
        lab.button(answer).click()
        expect(lab.button("Remove Ada")).to_have_count(0)
        assert (chat.get()["system_prompt"], chat.get()["persona"]) == (left, None)


def test_a_persona_that_is_deleted_while_it_is_edited_is_saved_anew(lab):
    first = lab.user.post("prompts", kind="persona", name="Ada", text="Be Ada.")["id"]
    lab.command("hosted-chat:prompts")
    lab.menu("Actions for Ada", "Edit")
    lab.panel.get_by_label("Instructions", exact=True).fill("Be Ada, briefly.")
    lab.user.delete(f"prompts/{first}")
    lab.button("Save").click()
    expect(lab.button("Actions for Ada")).to_be_visible()
    [saved] = lab.user.get("prompts")["items"]
    lab.user.delete(f"prompts/{saved['id']}")
    assert (saved["name"], saved["text"]) == ("Ada", "Be Ada, briefly.")


def test_a_name_that_is_taken_is_refused(lab):
    lab.menu("Personas and templates", "Write your own")
    lab.button("New template").click()
    lab.panel.get_by_label("Text", exact=True).fill("Look")
    lab.panel.get_by_label("Name", exact=True).fill("explore a  dataset")
    expect(lab.panel).to_contain_text("This name is taken")
    expect(lab.button("Save")).to_be_disabled()
    lab.panel.get_by_label("Text", exact=True).fill("")
    lab.panel.get_by_label("Name", exact=True).fill("")
    lab.button("Back").click()
