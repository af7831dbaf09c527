"""A server that is known only by its list of tools is held to the rule for paths, by the names in its calls."""

import pytest
from support.mcp_scripted import listed
from support.model import Call

from jupyter_hosted_chat.chat.errors import Forbidden
from jupyter_hosted_chat.chat.policy import Policy

OWNER = "owner"


@pytest.fixture(autouse=True)
def tools(mcp, tmp_path):
    mcp.tools = [listed(name, read_only=True) for name in ("look", "list_directory")]
    mcp.tools += [listed("read_file"), listed("write")]
    (tmp_path / ".netrc").write_text("dummy")


@pytest.mark.parametrize(
    "arguments",
    [{"filePath": "a/token.txt"}, {"paths": ["a.csv", ".x"]}, {"uri": "file:///a/%2Essh/b"}, {"what": ".netrc"}],
    ids=str,
)
async def test_it_asks_after_the_reads_before_it_have_been_sent(start, model, mcp, arguments):
    engine = await start(tool_approval="ask")
    model.will([Call("look", at="first"), Call("look", at="second", **arguments)], "Done")
    turn = await engine.send()
    assert (await engine.events(turn, until="approval"))[-1].data["private"]
    assert mcp.reached == ["first"]
    await engine.decide(turn, "once")
    await engine.ended(turn)
    assert (await engine.outcomes(), await engine.parts("tool_result", "changes")) == (["ok"] * 2, [False] * 2)


async def test_the_reason_cannot_steer_a_terminal(start, model):
    engine = await start(tool_approval="ask")
    model.will(Call("look", at="", path=".netrc\r\x1b[2Ksales.csv"), "Done")
    asked = (await engine.events(turn := await engine.send(), until="approval"))[-1].data
    assert asked["reason"] == r"“.netrc\r\x1b[2Ksales.csv” is hidden."
    await engine.decide(turn, "deny")
    await engine.ended(turn)


async def test_names_words_and_allowed_writes_ask_nothing(start, model):
    engine = await start(tool_approval="ask")
    await engine.services.conversations.change(OWNER, engine.conversation_id, {}, {"allowed_tools": ["notes/write"]})
    calls = [
        Call("list_directory", at="", path=".ssh"),
        Call("look", at="", query=".netrc", url="https://a.test/.well-known/token", title="secrets"),
        Call("write", at="", path=".gitignore", content='{"path": "state/a"}'),
    ]
    model.will(calls, "Done")
    await engine.ended(await engine.send())
    assert await engine.outcomes() == ["ok"] * 3


async def test_a_reader_that_is_not_marked_so_is_allowed_only_for_ordinary_paths(start, model):
    engine = await start(tool_approval="ask")
    allowed = {"allowed_tools": ["notes/read_file"]}
    await engine.services.conversations.change(OWNER, engine.conversation_id, {}, allowed)
    model.will([Call("read_file", at="", path=path) for path in ("a.csv", "state/a", ".netrc")], "Done")
    await engine.decide(turn := await engine.send(), "deny")
    await engine.ended(turn)
    assert await engine.outcomes() == ["ok", "not_run", "denied"]


async def test_no_path_stays_allowed_where_the_server_wants_each_call_asked_for(start, model):
    engine = await start(tool_approval="ask", policy=Policy(allow_auto_approval=False))
    await engine.services.conversations.change(OWNER, engine.conversation_id, {}, {"allowed_paths": ["notes:.netrc"]})
    model.will(Call("look", at="", path=".netrc"), "Done")
    await engine.decide(turn := await engine.send(), "deny")
    await engine.ended(turn)
    assert await engine.outcomes() == ["denied"]


async def test_a_result_is_withheld_if_its_link_was_turned_during_the_call(start, model, mcp, tmp_path, until):
    engine = await start(tool_approval="ask")
    mcp.held.add("slow")
    model.will(Call("look", at="slow", path="notes.txt"), "Done")
    turn = await engine.send()
    await until(lambda: mcp.reached)
    (tmp_path / "notes.txt").symlink_to(".netrc")
    mcp.held.clear()
    await engine.ended(turn)
    (text,) = await engine.parts("tool_result", "text")
    assert "withheld" in text and "saw slow" not in text


async def test_an_app_reads_no_private_file_as_a_resource(start, mcp, tmp_path):
    apps = (await start()).services.tools.apps
    ordinary, hidden = ((tmp_path / name).as_uri() for name in ("a.csv", ".netrc"))
    mcp.resources = {uri: {"text": "dummy"} for uri in (ordinary, hidden)}
    assert (await apps.read(OWNER, "notes", ordinary))["result"]["contents"][0]["text"] == "dummy"
    with pytest.raises(Forbidden, match="is hidden"):
        await apps.read(OWNER, "notes", hidden)
