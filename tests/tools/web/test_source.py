"""Search and fetch, against a scripted SearXNG and scripted pages. Every connection goes to loopback."""

import asyncio
import gzip
import itertools
import json
import os
from urllib.parse import parse_qs

import pytest
from support.asking import Asker
from support.internet import PUBLIC, Internet
from support.mcp_bench import Permitted
from support.model import Drop, Model, Raw, Refuse, Silence

from jupyter_hosted_chat.chat.conversation import ConversationSettings
from jupyter_hosted_chat.chat.message import Message
from jupyter_hosted_chat.chat.profile import ProfileSettings
from jupyter_hosted_chat.chat.tool import TurnScope
from jupyter_hosted_chat.tools.web import fetch as web_fetch
from jupyter_hosted_chat.tools.web.source import WebTools, allowance

SITE = "docs.example.com"
PROSE = "A left join keeps every row of the café table, and fills in what the other table has for each of them. "
PAGE = f"""<html><head><title>Joins</title><script>track()</script></head><body><nav><a href="/">Pricing</a></nav>
<article><h1>Joining</h1><p>{PROSE * 3}</p><pre><code>left.join(right)</code></pre><p>{PROSE}</p></article>
</body></html>"""


def profile(**fields):
    return ProfileSettings(name="Test", base_url="http://127.0.0.1", model="scripted", **fields)


def said(text, role="user", **fields):
    return Message(role, [{"type": "text", "text": text}], **fields)


def html(page=PAGE, **headers):
    return Raw(page, content_type="text/html", headers=headers)


def redirect(target):
    return Raw(status=302, headers={"Location": target})


def results(*found, **rest):
    return Raw(json.dumps({"results": found, **rest}), content_type="application/json")


class Web:
    def __init__(self, site, asker, internet):
        self.site, self.asker, self.internet, self.url = site, asker, internet, f"http://{SITE}:{site.port}"

    def begin(self, *history, service=None, own=None, **settings):
        self.history, providers = list(history), self.asker.providers
        source = WebTools(service or self.site.origin, providers.public, providers.trusted)
        settings = ConversationSettings(profile_id="p", **settings)
        scope = TurnScope("me", "c", "t", settings, own or profile(), None, self.history, print)
        self.tools = {tool.name: tool for tool in self.asker.run(source.tools(scope))}

    def search(self, query="joins"):
        return self._run("web_search", query=query)

    def fetch(self, url="/page"):
        return self._run("web_fetch", url=self.url + url if str(url).startswith("/") else url)

    def asks_about(self, url):
        return self.tools["web_fetch"].needs_approval({"url": url})

    def _run(self, name, **arguments):
        output = self.asker.run(self.tools[name].run(arguments, print, Permitted()))
        self.history.append(Message("tool", output.web))
        return output


@pytest.fixture(scope="module")
def shared():
    internet = Internet({SITE: [PUBLIC], "inside.example.com": ["127.0.0.1"]})
    with pytest.MonkeyPatch.context() as patch:
        for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
            patch.delenv(name)
        asker = Asker(resolve=internet.resolve, dial=internet.dial)
    with Model() as site, asker:
        yield Web(site, asker, internet)


@pytest.fixture
def web(shared):
    shared.site.reset()
    shared.site.pages = {"/page": html(), "/search": results()}
    shared.begin()
    return shared


@pytest.mark.parametrize(
    ("switches", "own", "configured", "expected"),
    [
        ({}, {}, False, (0, 0)),
        ({}, {}, True, (3, 2)),
        ({}, {"search_tool": "web_search"}, False, (3, 2)),
        ({}, {"takes_tools": False}, True, (0, 0)),
        ({"web_search": True, "web_fetch": True}, {}, False, (0, 2)),
        ({"web_search": False, "max_fetches": 5}, {}, True, (0, 5)),
        ({"web_fetch": False, "max_searches": 1}, {}, True, (1, 0)),
    ],
)
def test_the_allowance(switches, own, configured, expected):
    assert allowance(ConversationSettings(profile_id="p", **switches), profile(**own), configured) == expected


def test_what_the_endpoint_does_itself_is_not_offered(web):
    web.begin(own=profile(search_tool="web_search"))
    assert list(web.tools) == ["web_fetch"]
    web.begin(own=profile(fetch_tool="web_fetch"))
    assert list(web.tools) == ["web_search"]


@pytest.mark.parametrize("typed", ["/", "/search", "/search?q=<query>"])
def test_a_search_gives_sources(web, typed):
    hits = [
        {"url": f"https://a.test/{n // 2}", "title": f"Page\n{n // 2}", "content": "About joins"} for n in range(40)
    ]
    web.site.pages["/search"] = results({"url": "javascript:alert(1)"}, None, {}, *hits)
    web.begin(service=web.site.origin + typed)
    output = web.search("a&format=csv é")
    assert parse_qs(web.site.gets[0].path.partition("?")[2]) == {"q": ["a&format=csv é"], "format": ["json"]}
    assert output.text.startswith("Page 0\nhttps://a.test/0\nAbout joins\n\nPage 1\n")
    assert output.web[0] == {"type": "web", "action": "search", "target": "a&format=csv é"}
    assert [source["url"] for source in output.web[1:]] == [f"https://a.test/{n}" for n in range(6)]


@pytest.mark.parametrize(
    ("reply", "words"),
    [
        (Refuse(403), "search.formats"),
        (redirect("/page"), "HTTP 302"),
        (html(), "as SearXNG does"),
        (Raw("[]"), "as SearXNG does"),
        (Raw(Drop()), "could not be reached"),
        (results(unresponsive_engines=[["a", "CAPTCHA"]]), "did not answer"),
    ],
)
def test_a_failed_search_says_why(web, reply, words):
    web.site.pages["/search"] = reply
    output = web.search()
    assert (output.outcome, words in output.text) == ("error", True), output


@pytest.mark.parametrize(
    "page",
    [
        html(),
        html(gzip.compress(PAGE.encode()), **{"Content-Encoding": "gzip"}),
        Raw(PAGE.encode("latin-1"), content_type="text/html; charset=ISO-8859-1"),
    ],
)
def test_a_fetch_gives_the_pages_own_text(web, page):
    web.site.pages |= {"/old": redirect("/page"), "/page": page}
    output = web.fetch("/old#part")
    assert PROSE.strip() in output.text and "left.join(right)" in output.text
    assert "Pricing" not in output.text and "track()" not in output.text
    assert output.web == [
        {"type": "web", "action": "fetch", "target": f"{web.url}/old"},
        {"type": "source", "title": "Joins", "url": f"{web.url}/page"},
    ]


def test_plain_text_is_given_as_it_is(web):
    web.site.pages["/page"] = Raw("a,b\n<1>,2\n", content_type="text/csv")
    assert web.fetch().text.endswith("\n\na,b\n<1>,2\n")


@pytest.mark.parametrize("host", ["127.0.0.1", "[::1]", "[::ffff:127.0.0.1]", "inside.example.com"])
def test_a_private_address_is_never_fetched(web, host):
    target = f"http://{host}:{web.site.port}/page"
    web.site.pages["/old"] = redirect(target)
    for output in (web.fetch(target), web.fetch("/old")):
        assert (output.outcome, "not a public address" in output.text) == ("error", True)
    assert [request.path for request in web.site.gets] == ["/old"]


@pytest.mark.parametrize(
    ("page", "words"),
    [
        (Refuse(404), "HTTP 404"),
        (redirect("/page"), "more than 5 times"),
        (redirect("ftp://docs.example.com/a"), "not a web page"),
        (redirect("http://[bad"), "could not be read"),
        (redirect("http://xn--/"), "could not be read"),
        (Raw("%PDF", content_type="application/pdf"), "application/pdf"),
        (html("<html><body><script>app()</script></body></html>"), "JavaScript"),
        (html(""), "no text"),
        (html("packed", **{"Content-Encoding": "br"}), "compressed"),
    ],
)
def test_a_failed_fetch_says_why(web, page, words):
    web.site.pages["/page"] = page
    output = web.fetch()
    assert (output.outcome, words in output.text) == ("error", True), output


def test_a_slow_page_is_given_up(web, monkeypatch):
    monkeypatch.setattr(web_fetch, "SECONDS", 0.2)
    web.site.pages["/page"] = Raw("<html>", Silence())
    assert "took more than" in web.fetch().text


def test_an_endless_page_and_a_packed_one_are_cut(web):
    web.site.pages["/endless"] = Raw((piece for piece in itertools.repeat("x" * 2**16)), content_type="text/plain")
    web.site.pages["/packed"] = Raw(gzip.compress(b"x" * 2**25, 1), headers={"Content-Encoding": "gzip"})
    for output in (web.fetch("/endless"), web.fetch("/packed")):
        assert (len(output.text) < 101_000, output.text.endswith("too long.]")) == (True, True)


@pytest.mark.parametrize(
    ("markup", "kind"),
    [("", "text/plain"), (f"<html><body><!--{'x' * 2_090_000}--><p>", "text/html")],
    ids=["text", "bytes"],
)
def test_a_long_page_is_cut_between_its_numbers_and_the_user_is_told(web, markup, kind):
    web.site.pages["/page"] = Raw(markup + "1234567890 " * 10_000, content_type=kind)
    output = web.fetch()
    assert set(output.text.split("\n\n")[-2].split()) == {"1234567890"}
    assert "is too long, so the model got only its first" in output.warning


def test_a_turn_has_three_searches_and_two_fetches(web):
    for wrong in (None, 7, " ", "file:///notes.txt", f"http://me:word@{SITE}/"):
        assert (web.fetch(wrong).outcome, web.asks_about(wrong)) == ("error", False)
    assert [web.search(wrong).outcome for wrong in (None, " ", "x" * 501)] == ["error"] * 3
    assert [web.search().outcome for _ in range(4)] == ["ok", "ok", "ok", "not_run"]
    assert [web.fetch().outcome for _ in range(3)] == ["ok", "ok", "not_run"]
    assert (len(web.site.gets), web.asks_about("https://a.test/")) == (5, False)


def test_calls_that_overlap_spend_the_allowance_in_their_order(web):
    web.begin(said(f"Read {web.url}/page"))
    search, fetch = web.tools.values()
    assert (search.read_only, fetch.read_only, web.asks_about(f"{web.url}/page")) == (True, True, False)

    async def step():
        pairs = [
            (search.run({"query": q}, print, Permitted()), fetch.run({"url": f"{web.url}/page"}, print, Permitted()))
            for q in "abcde"
        ]
        return await asyncio.gather(*itertools.chain(*pairs))

    outputs = web.asker.run(step())
    assert [output.outcome for output in outputs[::2]] == ["ok"] * 3 + ["not_run"] * 2
    assert [output.outcome for output in outputs[1::2]] == ["ok"] * 2 + ["not_run"] * 3
    assert len(web.site.gets) == 5


def test_half_a_surrogate_pair_gets_no_further(web):
    web.site.pages["/search"] = results({"url": "https://a.test/", "title": "a \ud83d"})
    web.site.pages["/page"] = Raw("b +2D0-", content_type="text/plain; charset=utf-7")
    assert (web.search().text[:3], web.fetch().text[-3:]) == ("a \ufffd", "b \ufffd")


def test_a_search_service_that_is_no_web_address_is_named(web):
    web.begin(service="ftp://127.0.0.1")
    assert "searxng_url" in web.search().text


@pytest.mark.parametrize(
    ("typed", "url"),
    [
        ("Read https://a.test/x?y=1.", "https://a.test/x?y=1"),
        ("(see https://a.test/Join_(SQL))", "https://a.test/Join_(SQL)"),
        ("[https://a.test/x](https://a.test/y), **https://a.test/z**", "https://a.test/y"),
        ("What is on A.test/x/#top?", "https://a.test/x"),
        ("pd.read_csv('http://a.test/x.csv')", "http://a.test/x.csv"),
        ("pd.read_csv('http://a.test/x.csv', sep=';')", "http://a.test/x.csv"),
        ("请看https://a.test/数据，谢谢", "https://a.test/%E6%95%B0%E6%8D%AE"),
    ],
)
def test_the_users_own_url_needs_no_approval(web, typed, url):
    web.begin(said(typed))
    assert not web.asks_about(url)


def test_any_other_url_does(web):
    web.site.pages["/search"] = results({"url": "https://found.test/a"})
    web.begin(
        said("Read https://docs.a.test/page?id=12"),
        said("https://b.test/", role="assistant"),
        said("https://c.test/", origin="an app"),
    )
    web.search()
    assert not web.asks_about("https://found.test/a")
    others = [
        "docs.a.test/page?id=123",
        "docs.a.test/page?id=1",
        "docs.a.test/",
        "a.test/page?id=12",
        "b.test",
        "c.test",
    ]
    others += [
        "secret.docs.a.test/page?id=12",
        "docs.a.test:8443/page?id=12",
        "found.test/a?data=1",
        "found.test/a////",
    ]
    assert [url for url in others if not web.asks_about(f"https://{url}")] == []
