"""What the user is shown of a call that waits, and how they take the tools away from a running reply."""

import pytest
from support.agent import Agent, NotebookFile
from support.jupyter import until
from support.model import Call, Gate

from jupyter_hosted_chat.masking.names import HIDDEN


@pytest.fixture
def asking(user, model, notebook):
    return Agent(user.chat(user.profile(model)), model, notebook.path)


def previewer(user, turn_id):
    call_id = until(lambda: user.get(f"turns/{turn_id}")["approval"])["call_id"]
    return lambda **body: user.post(f"turns/{turn_id}/preview", call_id=call_id, **body)


def test_a_preview_follows_the_file_and_the_tab_and_hides_secrets(user, asking, notebook):
    notebook.write(first="import os", keyed="api_key = 'typed-1234'\nrate = 1")
    turn_id = asking.start(Call("list_cells"), Call("edit_cell", cell="keyed", source=f"api_key = '{HIDDEN}'"))
    preview = previewer(user, turn_id)
    shown = preview()
    assert (shown["path"], shown["refusal"]) == (notebook.path, None)
    assert shown["cell"] == {"number": 2, "source": f"api_key = '{HIDDEN}'\nrate = 1"}
    typed = preview(source="password = 'typed-5678'")
    assert (typed["cell"]["source"], typed["refusal"]) == (f"password = '{HIDDEN}'", "changed")
    assert preview() == shown

    notebook.write(keyed="rate = 10")
    assert (preview()["cell"], preview()["refusal"]) == ({"number": 1, "source": "rate = 10"}, "changed")
    notebook.write(other="")
    assert (preview()["cell"], preview()["refusal"]) == (None, "gone")
    assert user.refused("POST", f"turns/{turn_id}/preview", {"call_id": "another"})[0] == 409
    user.post(f"turns/{turn_id}/stop")


@pytest.mark.parametrize(("after", "number"), [(None, 2), ("", 2), ("start", 0), (" first ", 1)])
def test_a_preview_names_the_place_and_the_code_without_its_fence(user, asking, notebook, after, number):
    notebook.write(first="1", second="2")
    turn_id = asking.start(Call("insert_cell", source="```python\n3\n```", after=after))
    place = {"path": notebook.path, "cell": None, "after": number}
    assert previewer(user, turn_id)() == {**place, "proposed": "3", "refusal": None}
    user.post(f"turns/{turn_id}/stop")


def test_a_withheld_notebook_cannot_be_opened_from_another(server, agent, notebook):
    notebook.write(first="1")
    pay = NotebookFile(server, notebook.path.replace("work.ipynb", "pay.ipynb"), wages="wages = 7")
    calls = [Call("open_notebook", path=f"./{pay.path}"), Call("list_cells")]
    done = agent.do(calls, withheld=[pay.path])
    assert done.outcomes == ["not_run", "ok"]
    assert "wages" not in "".join(done.texts)


@pytest.mark.parametrize("began_with_it", [True, False])
def test_the_tools_are_withheld_from_the_rest_of_a_reply(server, user, agent, notebook, began_with_it):
    notebook.write(first="1")
    agent.path = notebook.path if began_with_it else None
    opening = Call("open_notebook", path=notebook.path)
    later = [Call("insert_cell", source="2"), Call("open_notebook", path=notebook.path)]
    turn_id = agent.start([others := Gate(), opening], [own := Gate(), *later], "Done", withheld=[])
    server.user().post("notebook/withheld", paths=[notebook.path, ""])
    user.post("notebook/withheld", paths=["elsewhere.ipynb"])
    others.open()
    own.reached()
    user.post("notebook/withheld", paths=[agent.path or ""])
    own.open()
    assert agent.finish(turn_id).outcomes == ["ok", "not_run", "not_run"]
    assert notebook.sources == ["1"]


def test_a_waiting_turn_is_listed_until_it_is_answered_and_only_to_its_user(server, user, asking, notebook):
    def standings(of=user, **query):
        return [(item["id"], item["status"]) for item in of.get("turns/standings", **query)["items"]]

    notebook.write(first="1")
    turn_id = asking.start(Call("insert_cell", source="2"), [ending := Gate(), "Done"])
    assert until(standings) == [(turn_id, "waiting")]
    assert standings(server.user(), ids=turn_id) == []
    call_id = user.get(f"turns/{turn_id}")["approval"]["call_id"]
    user.post(f"turns/{turn_id}/approvals", call_id=call_id, approve=False)
    assert standings() == []
    ending.open()
    asking.finish(turn_id)
    assert standings(ids=f"gone, {turn_id}") == [(turn_id, "completed")]
