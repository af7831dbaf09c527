"""The endpoint guard, proxies and certificate authorities. Nothing here can leave loopback: see `Internet`."""

import asyncio
import os

import httpx
import pytest
from support.asking import KEY, Asker
from support.internet import PUBLIC, Internet, Proxy, authority
from support.model import Model, Raw, Silence

from jupyter_hosted_chat.chat.errors import Invalid
from jupyter_hosted_chat.chat.message import text_of
from jupyter_hosted_chat.net.address import check_endpoint, is_public

NAME = "api.example.com"
SETTING = "c.HostedChat.allow_private_endpoints = True"


@pytest.fixture(scope="module")
def signed(tmp_path_factory):
    path = tmp_path_factory.mktemp("authority") / "ca.pem"
    with Model(authority(path, NAME)) as model:
        yield model, path


@pytest.fixture
def secure(signed, monkeypatch):
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("SSL_CERT_FILE", str(signed[1]))
    signed[0].reset()
    return signed[0]


@pytest.fixture
def internet():
    return Internet({NAME: [PUBLIC]})


@pytest.fixture
def connect(secure, internet):
    return lambda: Asker(f"https://{NAME}:{secure.port}/v1", resolve=internet.resolve, dial=internet.dial)


@pytest.fixture
def proxy(secure, monkeypatch):
    with Proxy(secure.port) as proxy:
        monkeypatch.setenv("HTTPS_PROXY", f"http://name:word@{proxy.address}")
        yield proxy


def test_which_addresses_are_public():
    private = "127.0.0.1 0.0.0.0 10.1.2.3 172.16.0.1 192.168.1.1 169.254.1.1 100.64.0.1 224.0.0.1 240.0.0.1 192.0.0.192"
    private += " :: ::1 fe80::1 fd00::1 fec0::1 ff0e::1 ::ffff:10.0.0.1 ::10.0.0.1 64:ff9b::10.0.0.1 2002:a00:1::"
    assert [address for address in private.split() if is_public(address)] == []
    assert all(map(is_public, [PUBLIC, "2606:2800::1", f"::ffff:{PUBLIC}", f"64:ff9b::{PUBLIC}"]))


@pytest.mark.parametrize(
    "url",
    [
        f"http://{NAME}",
        *(f"https://{host}" for host in ("127.0.0.1", "[::1]", "2130706433", "127.1", "0x7f.0x1", PUBLIC)),
        *(f"https://{host}" for host in ("localhost", "LOCALHOST.", "gpu-box", "a.localhost", "a.internal")),
        "https://inside.example.com",
        "https://mixed.example.com",
    ],
)
def test_private_endpoints_are_refused_on_saving_and_on_asking(connect, internet, url):
    internet.names |= {"inside.example.com": ["127.0.0.1"], "mixed.example.com": [PUBLIC, "127.0.0.1"]}
    with pytest.raises(Invalid, match=SETTING):
        asyncio.run(check_endpoint(url, may_be_private=False, resolve=internet.resolve))
    asyncio.run(check_endpoint(url, may_be_private=True, resolve=internet.resolve))
    with connect() as ask:
        error = ask.failure(url=url, private=False)
    assert (SETTING in str(error), error.passing, internet.dialled) == (True, False, [])


def test_a_name_is_checked_again_on_connecting(connect, internet):
    for host in (NAME, "not-yet.example.com"):
        asyncio.run(check_endpoint(f"https://{host}", may_be_private=False, resolve=internet.resolve))
    internet.names[NAME] = ["127.0.0.1"]
    with connect() as ask:
        ask(private=True)  # its open connection must not serve a guarded request
        assert SETTING in str(ask.failure(private=False))


def test_the_checked_address_is_the_one_dialled(connect, internet, secure):
    with connect() as ask:
        ask(private=False)
        ask(private=False)
    assert (internet.lookups, internet.dialled) == (1, [PUBLIC])
    assert secure.requests[0].headers["host"] == f"{NAME}:{secure.port}"


def test_the_next_address_is_tried(connect, internet):
    internet.names[NAME], internet.unreachable = ["2606:2800::1", "2606:2800::2", PUBLIC], {"2606:2800::1"}
    with connect() as ask:
        ask(private=False)
    assert internet.dialled == ["2606:2800::1", PUBLIC]


def test_each_way_of_not_connecting_has_its_words(connect, internet, secure, model):
    internet.names |= {"other.example.com": [PUBLIC], "down.example.com": ["127.0.0.2"]}
    internet.unreachable.add("127.0.0.2")
    with connect() as ask:
        for url, words, passing in [
            (f"https://other.example.com:{secure.port}", "certificate is not trusted", False),
            (f"https://{NAME}:{model.port}", "wants http://", False),
            ("https://missing.example.com", "name was not found", True),
            ("https://down.example.com", "connection was refused", True),
        ]:
            error = ask.failure(url=url)
            assert (error.kind, words in str(error), error.passing) == ("network", True, passing), error
    assert secure.requests == []


def test_a_companys_authority(connect, signed, monkeypatch):
    monkeypatch.delenv("SSL_CERT_FILE")
    with connect() as ask:
        assert "SSL_CERT_FILE" in str(ask.failure())
    monkeypatch.setenv("REQUESTS_CA_BUNDLE", str(signed[1]))
    with connect() as ask:
        assert text_of(ask().parts) == "ok"


@pytest.mark.parametrize("resolves", [True, False])
def test_a_proxy_carries_the_request_without_seeing_the_key(connect, internet, secure, proxy, resolves):
    internet.names = internet.names if resolves else {}
    with connect() as ask:
        assert text_of(ask(private=False).parts) == "ok"
    [head] = proxy.heads
    assert head.startswith(f"CONNECT {NAME}:{secure.port} ")
    assert ("Basic bmFtZTp3b3Jk" in head, KEY in head) == (True, False)


def test_the_guard_holds_behind_a_proxy(connect, internet, proxy):
    internet.names[NAME] = ["127.0.0.1"]
    with connect() as ask:
        assert SETTING in str(ask.failure(private=False))
        for url in ("https://intranet/", "https://127.0.0.1/", "https://2130706433/"):
            with pytest.raises(httpx.ConnectError, match="not a public address"):
                ask.run(ask.providers.public.get(url))
    assert (proxy.heads, internet.dialled) == ([], [])


def test_plain_http_goes_through_a_proxy_to_the_checked_address(connect, model, monkeypatch):
    with Proxy(model.port) as proxy:
        monkeypatch.setenv("http_proxy", proxy.address)
        with connect() as ask:
            assert ask.run(ask.providers.public.get(f"http://{NAME}/models")).status_code == 200
            with pytest.raises(httpx.ConnectError, match="not found"):
                ask.run(ask.providers.public.get("http://missing.example.com/"))
            ask(url=model.url)  # a local model is never sought through the proxy
    assert [head.split("\r\n")[:2] for head in proxy.heads] == [
        [f"GET http://{PUBLIC}/models HTTP/1.1", f"Host: {NAME}"]
    ]


@pytest.mark.parametrize("exempt", ["*", NAME, "a.test, .example.com", "*.example.com"])
def test_no_proxy(connect, internet, proxy, monkeypatch, exempt):
    monkeypatch.setenv("NO_PROXY", exempt)
    with connect() as ask:
        ask(private=False)
    assert (proxy.heads, internet.dialled) == ([], [PUBLIC])


def test_a_proxys_refusal_is_named_as_such(connect, proxy):
    proxy.refusal = "407 Proxy Authentication Required"
    with connect() as ask:
        error = ask.failure()
    assert (error.kind, error.passing) == ("network", False)
    assert "407" in str(error) and "HTTPS_PROXY" in str(error) and "name:word" not in str(error)


def test_one_users_cookie_does_not_reach_another(connect, model):
    model.pages["/page"] = Raw("", headers={"Set-Cookie": "session=1"})
    with connect() as ask:
        for _ in range(2):
            ask.run(ask.providers.trusted.get(f"{model.origin}/page"))
    assert "cookie" not in model.gets[1].headers


def test_a_silent_server_times_out_as_in_httpx(connect, model):
    model.pages["/page"] = Raw("Half", Silence())
    with connect() as ask, pytest.raises(httpx.ReadTimeout):
        ask.run(ask.providers.trusted.get(f"{model.origin}/page", timeout=httpx.Timeout(None, read=0.05)))


def test_a_connection_that_was_closed_while_idle_is_replaced(connect, secure, internet):
    with connect() as ask:
        ask()
        secure.hang_up()
        ask.run(asyncio.sleep(0.05))  # lets the loop hear of it
        assert (text_of(ask().parts), len(internet.dialled)) == ("ok", 2)
