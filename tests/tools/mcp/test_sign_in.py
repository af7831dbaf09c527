"""OAuth where LSM cannot show it: a client that was registered by hand, and tokens that are refreshed."""

import asyncio
from urllib.parse import parse_qsl

import httpx
import pytest
import sqlalchemy as sa
from support.mcp_bench import Bench, Permitted
from support.mcp_scripted import ScriptedMcp, listed
from support.model import Call, Gate

from jupyter_hosted_chat.chat.errors import Unavailable
from jupyter_hosted_chat.store.schema import secrets

pytestmark = pytest.mark.anyio
RETURN_URL = "http://127.0.0.1/hosted-chat/signed-in"


@pytest.fixture
def mcp():
    with ScriptedMcp(listed("write")) as mcp:
        mcp.grants = []

        def issue(body):
            mcp.grants.append(dict(parse_qsl(body))["grant_type"])
            return {"access_token": mcp.TOKEN, "token_type": "Bearer", "refresh_token": "again"}

        resource = {"resource": mcp.entry["url"], "authorization_servers": [mcp.origin]}
        issuer = {
            "issuer": mcp.origin,
            "authorization_endpoint": f"{mcp.origin}/authorize",
            "token_endpoint": f"{mcp.origin}/token",
            "response_types_supported": ["code"],
            "code_challenge_methods_supported": ["S256"],
        }
        mcp.pages = {
            "/.well-known/oauth-protected-resource/mcp": lambda _: resource,
            "/.well-known/oauth-authorization-server": lambda _: issuer,
            "/token": issue,
        }
        yield mcp


async def begin(bench):
    entry = bench.servers.get("ada", "notes").entry
    return await (await bench.servers.sign_in()).start("ada", "notes", entry, RETURN_URL)


async def test_without_self_registration_the_refusal_names_the_remedy(mcp, tmp_path):
    async with Bench({"notes": {"url": mcp.entry["url"]}}, tmp_path) as bench:
        assert (await bench.settled())["notes"].status == "needs_login"
        with pytest.raises(Unavailable, match=f"redirect URI {RETURN_URL}/.*client_id"):
            await begin(bench)


async def test_a_registered_client_signs_in_and_an_expired_token_is_refreshed(mcp, tmp_path):
    entry = {
        "url": mcp.entry["url"],
        "oauth": {"issuer": mcp.origin, "client_id": "ours", "client_secret": "hush-hush"},
    }
    async with Bench({"notes": entry}, tmp_path) as bench:
        asked = httpx.URL((await begin(bench))[0]).params
        assert asked["client_id"] == "ours"
        await (await bench.servers.sign_in()).finish("ada", f"{asked['redirect_uri']}?code=1&state={asked['state']}")
        write = (await bench.tools())["write"]
        mcp.TOKEN, mcp.authorization = "the-next-token", "Bearer the-next-token"
        outputs = await asyncio.gather(*(write.run({}, print, Permitted()) for _ in range(3)))
        assert [output.outcome for output in outputs] == ["ok"] * 3
        assert await bench.tools("bob") == {}
        rows = await bench.database.read(lambda db: db.execute(sa.select(secrets.c.owner, secrets.c.name)).all())
        kept = [await bench.database.read(bench.vault.read, *row) for row in rows]
    assert mcp.grants == ["authorization_code", "refresh_token"] and len(mcp.calls) == 3
    assert {owner for owner, _ in rows} == {"ada"} and "hush-hush" not in str(kept)


@pytest.mark.parametrize("approval", ["ask", "auto"])
def test_signing_out_in_the_middle_of_a_reply_ends_its_calls(mcp, launch, model, approval):
    entry = {"url": mcp.entry["url"], "oauth": {"issuer": mcp.origin, "client_id": "ours"}}
    user = launch(mcp_servers={"notes": entry}).user()
    return_url = str(user.http.base_url.join("../signed-in"))
    asked = httpx.URL(user.post("mcp-servers/notes/sign-in", return_url=return_url)["url"]).params
    user.post("mcp-sign-ins", url=f"{asked['redirect_uri']}?code=1&state={asked['state']}")
    chat = user.chat(user.profile(model), tool_approval=approval)
    model.will([gate := Gate(), Call("write")], "Done")
    turn = chat.send("Write")
    gate.reached()
    user.post("mcp-servers/notes/sign-out")
    gate.open()
    assert next(kind for _, kind, _ in user.events(turn) if kind in ("approval", "done")) == "done"
    [result] = chat.parts("tool_result")
    assert (result["outcome"], "needs a login" in result["text"], mcp.calls) == ("not_run", True, [])
