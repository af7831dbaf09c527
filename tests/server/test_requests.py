import base64
import json

import httpx
import pytest
from support.jupyter import TOKEN

PNG = b"\x89PNG\r\n\x1a\n and so on"


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        (b"", "empty"),
        (b'{"text": " \\n"}', "empty"),
        (b'{"text": 7}', "`text`"),
        (b'["text"]', "object"),
        (b'{"text": "cut', "JSON"),
        (b'{"text": "a", "x": NaN}', "JSON"),
        (b'{"text": "\xff"}', "UTF-8"),
        (b'{"regenerate": true}', "no message"),
        (b'{"text": "a", "regenerate": true}', "not both"),
        (b'{"text": "a", "request_id": "\\u0000"}', "`request_id`"),
        (b'{"images": [{"data": "PHN2Zy8+"}]}', "no PNG"),
        (b'{"text": "a", "x": ' + b"[" * 100 + b"]" * 100 + b"}", "nested"),
        (b"[" * 200_000, "nested"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_bad_turn_names_its_fault_and_stores_nothing(chat, body, cause):
    response = chat.user.http.post(f"{chat.path}/turns", content=body)
    assert (response.status_code, cause in response.json()["message"]) == (400, True), response.text
    assert chat.get()["messages"] == []


def test_a_body_over_the_limit_is_refused(chat):
    assert chat.user.http.post(f"{chat.path}/turns", content=b" " * (65 << 20)).status_code == 413


@pytest.mark.parametrize("query", [{"limit": 0}, {"limit": "many"}, {"cursor": "%%%"}, {"cursor": "WzEsMl0="}])
def test_a_bad_query_is_refused(user, query):
    assert user.refused("GET", "conversations", **query)[0] == 400


def test_odd_text_is_kept_but_for_half_a_pair(user, model):
    text = "nul \0, half a pair \ud83d, a separator \u2028, <b>{braces}</b> and $HOME"
    chat = user.chat(user.profile(model), title=None)
    body = json.dumps({"text": text}).encode("utf-8-sig")
    user.wait_for(turn := user.http.post(f"{chat.path}/turns", content=body).json()["id"], "done")
    assert (user.get(f"turns/{turn}")["status"], chat.texts()[0]) == ("completed", text.replace("\ud83d", "\ufffd"))


def test_an_image_is_stored_with_its_message_and_goes_to_profiles_that_take_it(user, chat, model):
    reply = chat.ask("What is this?", images=[{"name": "plot.png", "data": base64.b64encode(PNG).decode()}])
    assert "not sent images" in reply.of("warning")[0]["message"]
    [part] = chat.parts("image")
    response = user.request("GET", f"{chat.path}/attachments/{part['attachment_id']}")
    assert (response.content, response.headers["Content-Type"]) == (PNG, "image/png")
    user.patch(f"profiles/{chat.get()['profile_id']}", takes_images=True)
    chat.ask("Edited", parent_id=None, images=[part])
    assert [request.messages[0].images for request in model.requests] == [0, 1]
    assert chat.parts("image") == [part]


def test_a_long_branch_is_read_in_pages(user, chat):
    for number in range(3):
        chat.ask(f"Q{number}")
    last = user.get(chat.path, limit=3)
    first = user.get(chat.path, limit=3, before=last["messages"][0]["id"])
    assert first["messages"] + last["messages"] == chat.get()["messages"]
    assert (first["has_more"], last["has_more"], len(first["turns"]), len(last["turns"])) == (False, True, 2, 2)


def test_with_jupyters_token_every_browser_is_the_same_person(launch, model):
    jupyter = launch(named=False, base_url="/")
    profile = jupyter.user().profile(model)
    assert jupyter.user().ids("profiles") == [profile]
    assert httpx.get(f"{jupyter.url}hosted-chat/api/profiles", trust_env=False).status_code == 403
    with httpx.Client(base_url=jupyter.url, trust_env=False) as browser:
        browser.get("lab", params={"token": TOKEN})
        assert browser.get("hosted-chat/api/profiles").json()["items"][0]["id"] == profile
        assert browser.delete(f"hosted-chat/api/profiles/{profile}").status_code == 403  # no XSRF token


def test_when_it_is_off_there_is_nothing(launch):
    jupyter = launch(enabled=False)
    user = jupyter.user()
    assert user.request("GET", "profiles").status_code == 404
    assert "hostedChatEnabled" not in user.http.get(f"{jupyter.url}lab").text
    assert not jupyter.state_dir.exists()
