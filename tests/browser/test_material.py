"""What goes from a notebook to the model: without its secrets, and whole if it fits."""

import re

import pytest
from playwright.sync_api import expect
from support.jupyter import Chat
from support.model import Call

from jupyter_hosted_chat.masking.names import HIDDEN

# Only the kernel knows this one: no cell spells it out, and nothing in its shape gives it away.
HOLD, HELD = "db_pass = 'yX2retnuh'[::-1]", "hunter2Xy"


@pytest.fixture(scope="module")
def standing_lab(notebook_lab):
    return notebook_lab


def handles(request):
    return re.findall(r"handle (\w+\.\w+)", request.results[0])


def sent(lab):
    return Chat(lab.user, *lab.user.ids()).parts("context")


def chip(lab, label):
    return lab.panel.locator(".hc-composer .hc-chip", has_text=label).first


def test_the_tools_show_no_secret_and_an_edit_keeps_it(lab, notebook, model):
    typed = f"options = dict(name='{'x' * 60}', api_key='typed-in-the-cell-1234567890')\nprint('Got', db_pass)"
    notebook.fill(f"{HOLD}\nnote = 'A private note'[::-1]\ncreds = range(3)", typed)
    notebook.run(0)

    def edit(request):
        seen = request.results[-1].partition(":\n")[2].partition("\n\nOutput")[0]
        return Call("edit_cell", cell=handles(request)[1], source=seen.replace("Got", "Saw"), run=True)

    model.will(
        [Call("list_cells"), Call("describe_variable", name="note"), Call("describe_variable", name="db_pass")],
        lambda request: Call("edit_cell", cell=handles(request)[0], source=f"db_pass = '{HIDDEN}'; a = '{HIDDEN}'"),
        lambda request: [Call("list_variables"), Call("read_cell", cell=handles(request)[1])],
        edit,
        "Done",
    )
    reply = lab.send("Tidy up")
    expect(reply).to_contain_text("not clear which of the cell's secrets")
    lab.button("Allow once").click()
    expect(reply.locator("ins")).to_have_text(["print('Saw', db_pass)"])
    lab.button("Allow once").click()
    expect(reply).to_have_attribute("data-status", "completed")
    assert notebook.sources()[0].startswith(HOLD)
    assert notebook.sources()[1] == typed.replace("Got", "Saw")
    request = model.requests[4]
    assert request.results[1] == "note: str, length 14\n<str, length 14>"
    assert "creds: range" in request.results[-3]
    assert request.results[-1].endswith(f"Output:\nSaw {HIDDEN}")
    assert [secret for secret in (HELD, "typed-", "etavirp") if secret in request.text] == []


def test_fix_sends_no_secret_and_replace_keeps_it(lab, notebook, model):
    broken = "token = 'typed-1234'\nraise ValueError(f'Refused {db_pass} and {token}')"
    model.will(f"```python\ntoken = '{HIDDEN}'\nprint('mended')\n```")
    notebook.fill(HOLD, broken)
    notebook.run(0)
    notebook.run(1)
    lab.button("Fix in chat", notebook.cell(1)).click()
    lab.button("Replace cell").click()
    lab.button("Replace", lab.page.get_by_role("dialog")).click()
    assert notebook.sources()[1] == "token = 'typed-1234'\nprint('mended')"
    lab.button("Insert below").click()
    expect(lab.page.get_by_text(f"The new cell has {HIDDEN}")).to_be_visible()
    assert sent(lab)[1]["text"].endswith(f"ValueError: Refused {HIDDEN} and {HIDDEN}")
    assert [secret for secret in (HELD, "typed-") if secret in model.requests[0].text] == []


def test_a_busy_kernels_output_is_masked_by_what_its_cells_and_earlier_answers_name(lab, notebook):
    notebook.fill(
        f"{HOLD}\nprint(db_pass)",
        "import time\npwd = 'typed-1234'",
        "print(db_pass, pwd)\nwhile True: time.sleep(0.05)",
    )
    notebook.run(0)
    lab.command("hosted-chat:add-outputs")
    expect(chip(lab, "Output of cell 1")).to_have_attribute("title", HIDDEN)
    notebook.run(1)
    notebook.start(2)
    expect(notebook.output(2)).to_contain_text(HELD)
    lab.command("hosted-chat:add-outputs")
    expect(chip(lab, "Output of cell 3")).to_have_attribute("title", f"{HIDDEN} {HIDDEN}")
    lab.command("notebook:interrupt-kernel")
    notebook.wait()
    for number in (1, 3):
        lab.button(f"Remove Output of cell {number}").click()


def test_a_notebook_is_whole_if_it_fits_and_else_its_chip_names_the_missing_cells(lab, notebook, model):
    sources = [f"cell_{n} = [{'1234567, ' * 200}]" for n in range(1, 41)]
    notebook.fill(*sources)
    lab.command("hosted-chat:add-notebook")
    whole = chip(lab, "sales.ipynb")
    expect(whole).to_contain_text("73.3 kB")
    lab.user.patch(f"profiles/{lab.profile_id}", context_window=8192)
    expect(whole).to_contain_text("cut to")
    note = re.match(r"Left out: cells (\d+) to (\d+) of 40\.", whole.get_attribute("title"))
    expect(lab.panel.locator(".hc-composer")).to_contain_text(note[0])
    assert lab.accessibility_faults() == []
    reply = lab.ask("Look")
    expect(reply).to_contain_text(f"sales.ipynb was not sent whole. {note[0]}")
    expect(lab.panel.locator(".hc-user .hc-chip")).to_contain_text("cut to")
    text = model.requests[0].last_text
    missing = [n for n, source in enumerate(sources, 1) if source not in text]
    assert missing == list(range(int(note[1]), int(note[2]) + 1))
    assert note[0] in text


def test_a_variable_and_a_file_are_whole_and_masked(lab, notebook, model):
    notebook.fill(f"{HOLD}\nessay = 'A line of it.\\n' * 1000 + db_pass")
    notebook.run(0)
    lab.input.press_sequentially("@essay")
    lab.panel.get_by_role("option", name="essay").click()
    expect(chip(lab, "Variable essay")).to_be_visible()
    settings = "RETRIES=3\n" * 4000
    notebook.hand_over(lab.input, "drop", ".env", "text/plain", f"{settings}SMTP_PASS=in-the-file".encode())
    expect(chip(lab, ".env")).to_be_visible()
    lab.ask("Look")
    essay, file = sent(lab)
    assert essay["text"].endswith("A line of it.\n" * 1000 + HIDDEN)
    assert file == {"type": "context", "label": ".env", "text": f"{settings}SMTP_PASS={HIDDEN}"}


def test_a_chat_cells_tools_hide_what_its_kernel_holds(lab, notebook, model):
    model.will(Call("list_cells"), lambda request: Call("read_cell", cell=handles(request)[0]), "Read")
    notebook.fill(f"%load_ext jupyter_hosted_chat\n{HOLD}\nprint('Got', db_pass)", "%%chat\nRead the first cell")
    notebook.run(0)
    notebook.run(1)
    assert model.requests[2].results[-1].endswith(f"Got {HIDDEN}")
