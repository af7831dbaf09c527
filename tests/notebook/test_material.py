"""What is attached to a message, from a kernel or over HTTP: without its secrets, and whole if it fits."""

import re
import warnings

import pytest
from support.jupyter import Chat

from jupyter_hosted_chat.masking.names import HIDDEN

LINES = "".join(f"row {n}, 1234567890\n" for n in range(1, 20_001))


@pytest.fixture
def fit(owner):
    def fitted(*context, **settings):
        context = [{"label": "It", "text": text, "keep": keep} for text, keep in context]
        settings = {"profile_id": owner.ids("profiles")[0], "budget": 8192, **settings}
        return owner.post("material/fit", context=context, settings=settings)["context"]

    return fitted


def notebook_of(*cells):
    return "\n\n".join(f"## Cell {n} (code)\n{cell}" for n, cell in enumerate(cells, 1))


def test_attachments_are_masked_before_they_are_stored_and_the_message_is_not(home, owner, model):
    chat, typed = owner.chat(owner.ids("profiles")[0]), "Why is password=typed-1234 refused?"
    context = [{"label": "Cell", "text": "pwd = 'in-a-cell-1'"}, {"label": "Output", "text": "No in-a-cell-1"}]
    chat.ask(typed, context=context)
    assert [part["text"] for part in chat.parts("context")] == [f"pwd = '{HIDDEN}'", f"No {HIDDEN}"]
    assert model.requests[0].last_text.endswith(typed)
    assert "in-a-cell" not in model.requests[0].text
    assert model.requests[0].text.count("stands for a secret") == 1


def test_a_profiles_key_is_hidden_by_its_value(owner, model):
    owner.profile(model, name="Other", api_key="shapeless-1")
    assert owner.post("material/mask", texts=["Got shapeless-1."])["texts"] == [f"Got {HIDDEN}."]


def test_var_and_fix_hide_what_the_kernel_holds(home, kernel, owner, model):
    kernel.run("import os\nos.environ['SHOP_TOKEN'] = 'from-env-1'\ndb_pass = 'from-var-1'\nlog = ['from-env-1 x']")
    kernel.run("target = 'host=db password=from-dsn-1'")
    failing = "def go():\n    secret = '1-lacol-morf'[::-1]\n    raise OSError(secret, db_pass, 'kept')\ngo()"
    kernel.run(failing, fails=True)
    kernel.run("%chat fix --var db_pass --var log --var target")
    kernel.run("del os.environ['SHOP_TOKEN'], db_pass, log, target")
    text = model.requests[0].last_text
    assert "from-" not in text
    assert f"host=db password={HIDDEN}" in text
    assert f"OSError: [Errno {HIDDEN}] {HIDDEN}: 'kept'" in text


def test_a_new_cell_with_a_mask_comes_with_a_word(kernel, model):
    model.will(f"```python\npwd = '{HIDDEN}'\n```")
    assert "in the place of a secret" in kernel.run("%%chat --code\nLog in").markdown


def test_a_variable_that_fits_is_whole_with_no_warning(client, model):
    essay, numbers = LINES[:40_000], list(range(2000))
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        client.ask("Read", variables={"essay": essay, "numbers": numbers})
    assert essay in model.requests[0].last_text
    assert str(numbers) in model.requests[0].last_text.replace("\n", "")


def test_a_variable_that_does_not_fit_is_cut_and_both_sides_are_told(client, owner, model):
    with pytest.warns(UserWarning, match="Variable rows was not sent whole. Its end is left out: lines"):
        client.new("Rows").ask("Read", variables={"rows": LINES, "small": "whole"})
    rows, small = Chat(owner, *owner.ids()).parts("context")
    *_, last, note = rows["text"].splitlines()
    assert re.fullmatch(r"row \d+, 1234567890", last)
    assert rows["omitted"] in note
    assert rows["text"] in model.requests[0].last_text
    assert "omitted" not in small


def test_a_chat_cell_says_that_its_variable_was_cut(kernel):
    kernel.run("many = list(range(100_000))")
    assert "Variable many was not sent whole" in kernel.run("%%chat --var many\nSum?").markdown


def test_what_may_not_be_cut_is_refused(owner):
    chat = owner.chat(owner.ids("profiles")[0])
    body = {"text": "Read", "context": [{"label": "Rows", "text": LINES}]}
    assert owner.refused("POST", f"{chat.path}/turns", body)[0] == 413


def test_the_start_of_a_larger_file_claims_no_count_of_its_lines(owner):
    context = [{"label": "It", "text": LINES, "keep": "start", "omitted": "It has 9 GB."}]
    [part] = owner.post("material/fit", context=context, settings={"profile_id": owner.ids("profiles")[0]})["context"]
    assert re.fullmatch(r"Only its first [\d,]+ bytes fit. It has 9 GB.", part["omitted"])


def test_an_output_keeps_its_ends_and_says_which_lines_are_missing(fit):
    [part] = fit((LINES, "ends"))
    first, last = (
        int(n.replace(",", "")) for n in re.search(r"lines (\S+) to (\S+) of 20,000", part["omitted"]).groups()
    )
    rows = re.findall(r"^row (\d+), 1234567890$", part["text"], re.M)
    assert list(map(int, rows)) == [*range(1, first), *range(last + 1, 20_001)]
    assert part["text"].count("row") == len(rows)


@pytest.mark.parametrize("keep", ["start", "ends", "cells"])
@pytest.mark.parametrize("piece", ["1234567890 ", "1234567890,", "数据1234567890，", "🙂"])
def test_any_cut_fits_and_leaves_numbers_whole(owner, model, keep, piece):
    chat = owner.chat(owner.ids("profiles")[0], budget=4096)
    chat.ask("Read", context=[{"label": "It", "text": piece * 9000, "keep": keep}] * 2)
    for part in chat.parts("context"):
        assert set(re.findall(r"\d+", re.sub(r"\[.*\]", "", part["text"]))) <= {"1234567890"}
        assert part["omitted"] in part["text"]


def test_a_notebook_gives_up_long_outputs_before_cells_and_a_huge_cell_before_its_neighbours(fit):
    [part] = fit((notebook_of("a = 1", f"b = 2\n### Output\n{LINES}", "## Cell 9 (code)\nc = 3"), "cells"))
    assert part["omitted"] == "The middle of the output is left out in cell 2."
    assert all(piece in part["text"] for piece in ("a = 1", "row 1,", "row 20000,", "c = 3"))
    [part] = fit((notebook_of(LINES, "b = 2", "c = 3"), "cells"))
    assert part["text"].startswith("[… cell 1 left out …]\n\n## Cell 2 (code)\nb = 2\n\n## Cell 3 (code)\nc = 3\n[")
