"""What an endpoint refuses stays out on a real server, in the preview too, through restarts, imports and fallbacks."""

import pytest
from support.asking import PROTOCOLS
from support.model import Refuse


def strict(request):
    return Refuse(400, "Zorblax") if "poison" in request.text and request.body["model"] == "scripted" else "ok"


def poisoned(user, model, **profile):
    chat = user.chat(user.profile(model, **profile))
    for text in ("first", "poison", "last"):
        chat.ask(text)
    model.default = strict
    return chat


@pytest.mark.parametrize("protocol", PROTOCOLS)
def test_a_refused_part_stays_out_after_a_restart_and_the_preview_agrees(launch, model, protocol):
    server = launch()
    user = server.user()
    chat = poisoned(user, model, protocol=protocol)
    assert len(chat.ask("Go on").of("warning")) == 1
    server.kill()
    server.start()
    shown, before = user.get(f"{chat.path}/context")["messages"], len(model.requests)
    assert chat.ask("More").of("warning") == []
    [request] = model.requests[before:]
    assert [said.text for said in request.messages[:-1]] == [message["text"] for message in shown]
    assert "first" in request.text and "poison" in chat.texts()


def test_an_imported_conversation_finds_its_refused_part_again(user, model):
    chat = poisoned(user, model)
    chat.ask("Go on")
    file = user.get(f"{chat.path}/export", format="json")
    copy = user.post("conversations/import", **file, profile_id=user.profile(model))
    assert "“poison”" in type(chat)(user, copy["id"]).ask("More").of("warning")[0]["message"]


def test_a_fallback_makes_its_own_search(user, model):
    chat = poisoned(user, model, fallback_profile_id=user.profile(model))
    model.will(Refuse(402))
    reply = chat.ask("Go on")
    assert (len(reply.of("failover")), len(reply.of("warning")), reply.text) == (1, 1, "ok")
