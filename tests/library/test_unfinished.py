"""Wherever a conversation is taken, half a reply says that it is one."""

from urllib.parse import urljoin

import httpx
import pytest
from support.model import Drop, Finish
from support.transcripts import imported

from jupyter_hosted_chat.library.transfer.wording import UNFINISHED


@pytest.mark.parametrize(("ending", "ends"), [(Finish("length"), "completed"), (Drop(), "failed")])
def test_exports_links_and_imports_mark_a_reply_that_is_not_whole(server, user, model, ending, ends):
    model.will(["```python\nload()\n```\n```python\ndelete(order=12", ending], "A whole reply")
    chat = user.chat(profile := user.profile(model))
    chat.ask("Order 12345", ends=ends)
    chat.ask("Next")

    def export(chat, kind):
        return user.request("GET", f"{chat.path}/export", format=kind)

    for each in (chat, imported(user, profile, export(chat, "json").json())):
        assert [one.get("unfinished") for one in export(each, "json").json()["messages"]] == [None, True, None, None]
        page = httpx.get(urljoin(server.url, user.post(f"{each.path}/shares")["path"]), trust_env=False)
        for text in (export(each, "markdown").text, export(each, "ipynb").text, page.text):
            assert text.count(UNFINISHED) == 1
            assert text.index("delete") < text.index(UNFINISHED) < text.index("Next")
        cells = export(each, "ipynb").json()["cells"]
        assert [cell["source"] for cell in cells if cell["cell_type"] == "code"] == [["load()"]]


def test_a_reply_that_was_resumed_is_whole(user, model):
    model.will(["Half", Drop()], "Whole")
    chat = user.chat(user.profile(model))
    chat.ask("Hi", ends="failed")
    chat.ask(resume=True)
    assert UNFINISHED not in user.request("GET", f"{chat.path}/export", format="markdown").text
