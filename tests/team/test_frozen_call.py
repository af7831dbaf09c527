"""A replica that is frozen just before a call must not send it when it wakes."""

import psutil
from support.jupyter import Chat, clock, until
from support.mcp_scripted import ScriptedMcp, listed
from support.model import Call
from support.postgres import KEY, fresh_url


def test_the_user_asks_again_and_the_row_is_written_once(launch, model):
    with ScriptedMcp(listed("write", "text")) as mcp:
        shared = {"database_url": fresh_url(), "encryption_key": KEY, "mcp_servers": {"notes": mcp.entry}}
        # With no upkeep, nothing but the check before the call can tell the sleeper that its turn is gone.
        sleeper, heir = launch(config=clock(lease=6, tick=3600), **shared), launch(config=clock(lease=6), **shared)
        user = sleeper.user()
        chat = user.chat(user.profile(model), tool_approval="auto")
        elsewhere = Chat(heir.user(user.token), chat.id)
        model.will(Call("write", text="first"), Call("write", text="second"), "Written")
        until(lambda: user.get("mcp-servers")["items"][0]["status"] == "ready")

        mcp.held_methods = {"ping"}
        turn = chat.send("Write it")
        user.wait_for(turn, "tool_start")
        until(lambda: mcp.waiting_at)
        (process := psutil.Process(sleeper.process.pid)).suspend()
        mcp.held_methods.clear()
        until(lambda: elsewhere.user.get(f"turns/{turn}")["status"] == "interrupted")
        elsewhere.ask("Write it, please")

        process.resume()
        until(lambda: "hosted_chat_turns_running 0.0" in user.http.get(f"{sleeper.url}metrics").text)
        user.post("mcp-servers/notes/calls", name="write", arguments={"text": "last"}, approved=True)
        assert [arguments["text"] for _, arguments in mcp.calls] == ["second", "last"]
