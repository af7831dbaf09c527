"""The notebook as a file, on Jupyter's real contents managers."""

import asyncio
import contextvars
import copy
import gc
import json
import os
import resource
import sys
import weakref
from types import SimpleNamespace

import httpx
import nbformat
import pytest
from jupyter_core.utils import ensure_async
from jupyter_server.services.contents.largefilemanager import AsyncLargeFileManager, LargeFileManager
from jupyter_server.services.sessions.sessionmanager import SessionManager
from nbformat.sign import NotebookNotary
from support.agent import PYTHON
from support.jupyter import until
from tornado.web import HTTPError

from jupyter_hosted_chat.chat.errors import ChatError
from jupyter_hosted_chat.tools.notebook.documents import storage
from jupyter_hosted_chat.tools.notebook.documents.model import (
    Cell,
    Delete,
    Insert,
    Move,
    Rewrite,
    SetMetadata,
    SetOutputs,
    Stale,
)
from jupyter_hosted_chat.tools.notebook.documents.service import Documents
from jupyter_hosted_chat.tools.notebook.following import Follower
from jupyter_hosted_chat.tools.notebook.jupyter import Jupyter
from jupyter_hosted_chat.tools.notebook.kernels.model import Run
from jupyter_hosted_chat.tools.notebook.telling import Teller

pytestmark = pytest.mark.anyio


class SitesOwn(AsyncLargeFileManager):
    """Any subclass is reached only by its `get` and `save`."""

    async def get(self, *args, **kwargs):
        return await super().get(*args, **kwargs)

    async def save(self, *args, **kwargs):
        return await super().save(*args, **kwargs)


class HandsOn(AsyncLargeFileManager):
    def rename(self, *args):
        return super().rename(*args)


any_manager = pytest.mark.parametrize("site", [AsyncLargeFileManager, SitesOwn, LargeFileManager], indirect=True)
waiting_manager = pytest.mark.parametrize("site", [AsyncLargeFileManager, SitesOwn], indirect=True)


class Site:
    def __init__(self, folder, manager=AsyncLargeFileManager):
        self.root = folder / "root"
        self.root.mkdir(exist_ok=True)
        self.file = self.root / "a.ipynb"
        notary = NotebookNotary(data_dir=str(folder))
        self.manager = manager(root_dir=str(self.root), notary=notary, delete_to_trash=False)
        self.documents = Documents(Jupyter({"contents_manager": self.manager, "session_manager": SessionManager()}))

    async def open(self, *cells, minor=5):
        self.file.write_text(json.dumps(content(*cells, minor=minor)))
        return await self.documents.open("a.ipynb")

    async def refusal(self, work):
        with pytest.raises(ChatError) as caught:
            await work
        assert str(self.root) not in str(caught.value)
        return str(caught.value)

    @property
    def cells(self):
        return json.loads(self.file.read_text())["cells"]

    @property
    def sources(self):
        return ["".join(cell["source"]) for cell in self.cells]

    @property
    def names(self):
        return sorted(path.name for path in self.root.iterdir())

    @property
    def is_trusted(self):
        return self.manager.notary.check_signature(nbformat.read(self.file, 4))


@pytest.fixture
def anyio_backend():
    return "asyncio"


@pytest.fixture
def site(request, tmp_path):
    site = Site(tmp_path, getattr(request, "param", AsyncLargeFileManager))
    yield site
    site.manager.notary.store.close()


def code(source, **more):
    return {"cell_type": "code", "source": source, "metadata": {}, "outputs": [], "execution_count": None, **more}


def html(text):
    return [{"output_type": "display_data", "data": {"text/html": text}, "metadata": {}}]


def content(*cells, minor=5):
    return {"cells": list(cells), "metadata": {}, "nbformat": 4, "nbformat_minor": minor}


def first(name):
    return Insert(Cell(name, code(name)), None)


async def ids_of(document):
    return [cell.id for cell in (await document.read()).cells]


@any_manager
async def test_edits_leave_the_bytes_that_jupyter_would_write(site):
    attachments = {"a.svg": {"image/svg+xml": "<svg>\n</svg>"}}
    text = {"cell_type": "markdown", "id": "t", "source": "é\n中", "metadata": {"x": [{}]}, "attachments": attachments}
    document = await site.open(text, code("1", id="a", metadata={"tags": ["mine"]}), code("2", id="b"))
    outputs = [{"output_type": "stream", "name": "stdout", "text": "one\ntwo\n"}, *html("<b>\n</b>")]
    heard = []
    site.documents.listeners.append(lambda *told: heard.append(told))
    edits = first("new"), Rewrite("a", "1", "3\n4"), Delete("b", "2"), Move("t", "a"), SetOutputs("a", outputs, 7)
    await document.apply(*edits, SetOutputs("b", outputs, 8), SetMetadata({"kernelspec": PYTHON}))

    ran = code("3\n4", id="a", metadata={"tags": ["mine"]}, outputs=outputs, execution_count=7)
    expected = {**content(code("new", id="new"), ran, text), "metadata": {"kernelspec": PYTHON}}
    assert site.file.read_text() == nbformat.writes(nbformat.from_dict(expected)) + "\n"
    assert [cell.json for cell in (await document.read()).cells] == expected["cells"]
    assert [(told, what[:5]) for told, what in heard] == [(document, edits)]


async def test_a_refused_edit_takes_the_others_with_it(site):
    locked = code("1", id="fixed", metadata={"editable": False}), code("2", id="kept", metadata={"deletable": False})
    document = await site.open(*locked)
    before = site.file.read_bytes()
    for edit in Rewrite("kept", "old", "3"), Delete("no", ""), Move("kept", "no"), first("kept"):
        with pytest.raises(Stale):
            await document.apply(first("new"), edit)
    for edit, cause in [
        (Rewrite("fixed", "1", "3"), '"editable": false'),
        (Delete("fixed", "1"), '"editable": false'),
        (Delete("kept", "2"), '"deletable": false'),
        (SetOutputs("kept", [{"output_type": "stream"}], 1), "would not be valid"),
        (SetMetadata({"kernelspec": {}}), "would not be valid"),
    ]:
        assert cause in await site.refusal(document.apply(first("new"), edit))
    assert site.file.read_bytes() == before


@pytest.mark.parametrize(
    ("minor", "written"), [(2, [None] * 4), (4, ["x", "y", "z", "w"]), (5, [None] * 4), (5, ["same"] * 4)]
)
async def test_cells_keep_their_ids_where_the_file_gives_them_none(site, minor, written):
    cells = [code([source], **({"id": one} if one else {})) for source, one in zip("aabc", written, strict=True)]
    document = await site.open(*cells, minor=minor)
    one, twin, rewritten, untouched = await ids_of(document)
    await document.apply(Delete(one, "a"), Rewrite(rewritten, "b", "c"), first("new"))

    anew = await Site(site.root.parent).documents.open("a.ipynb")
    assert await ids_of(anew) == await ids_of(document) == ["new", twin, rewritten, untouched]
    assert json.loads(site.file.read_text())["nbformat_minor"] == minor
    assert ("id" in site.cells[0], "id" in site.cells[0]["metadata"]) == (minor == 5, minor < 5)
    if written[0] != "same":  # there it would have inherited the deleted cell's id
        assert site.cells[3] == cells[3]


async def test_an_id_is_colabs_or_comes_from_the_cell(site):
    document = await site.open(code("é"), code("é"), code("", metadata={"id": "from-Colab"}), minor=0)
    assert await ids_of(document) == ["c-fc90f822", "c-fc90f822-2", "from-Colab"]


async def test_format_3_and_a_byte_order_mark_open_and_are_not_written_until_edited(site):
    cell = {"cell_type": "code", "input": ["1"], "language": "python", "outputs": [], "metadata": {"mine": 1}}
    old = {"nbformat": 3, "nbformat_minor": 0, "metadata": {}, "worksheets": [{"cells": [cell], "metadata": {}}]}
    site.file.write_text(json.dumps(old), "utf-8-sig")
    document = await site.documents.open("a.ipynb")
    assert json.loads(site.file.read_bytes()) == old
    await document.apply(first("new"))
    nbformat.validate(nbformat.read(site.file, nbformat.NO_CONVERT))
    assert site.cells[1] == code(["1"], metadata={"mine": 1})


async def test_long_texts_are_written_as_jupyter_would(site):
    text = '\\é\\"\r\n\u2028😀' * 200_000
    data = {"text/plain": text[:600_000], "image/png": "A" * 600_000, "application/json": {"a": [text, 1.5, None, []]}}
    document = await site.open(code("1", id="a"))
    outputs = [{"output_type": "display_data", "data": data, "metadata": {}}]
    await document.apply(SetOutputs("a", outputs, 1))
    expected = nbformat.from_dict(content(code("1", id="a", outputs=outputs, execution_count=1)))
    assert site.file.read_bytes() == (nbformat.writes(expected) + "\n").encode()
    assert site.is_trusted
    anew = await Site(site.root.parent).documents.open("a.ipynb")
    assert (await anew.read()).cells[0].json["outputs"] == outputs


async def test_an_unwieldy_output_is_never_joined_and_keeps_its_bytes_and_its_trust(site):
    lines = ["x" * 999 + "\n"] * 5000 + ["🎉"]
    outputs = [{"output_type": "stream", "name": "stdout", "text": lines}, *html(lines)]
    document = await site.open(code(["1\n", "2"], id="a", outputs=outputs))
    expected = nbformat.read(site.file, 4)
    site.manager.notary.sign(expected)
    await document.apply(Rewrite("a", "1\n2", "3"))
    expected.cells[0].source = "3"
    assert (await document.read()).cells[0].json["outputs"] == outputs
    assert site.file.read_bytes() == (nbformat.writes(expected) + "\n").encode()
    assert site.is_trusted


async def test_half_a_character_does_not_cost_the_save(site):
    document = await site.open(code("'\ud83d'", id="a"))
    assert (await document.read()).cells[0].source == "'\ufffd'"
    await document.apply(SetOutputs("a", html("\ud83d!"), 1))
    assert site.cells[0]["outputs"] == html(["\ufffd!"])


@any_manager
async def test_only_a_change_is_parsed_or_written(site):
    document = await site.open(code("1", id="a"))
    status = site.file.stat()
    notebook = await document.read()
    await document.apply(Rewrite("a", "1", "1"), Move("a", None), SetOutputs("a", [], None, running=True))
    assert await document.read() is notebook
    assert site.file.stat().st_mtime_ns == status.st_mtime_ns

    site.file.write_text(site.file.read_text().replace('"1"', '"2"'))
    os.utime(site.file, ns=(status.st_atime_ns, status.st_mtime_ns))
    assert (await document.read()).cells[0].source == "2"


async def test_a_document_is_one_object_until_nobody_holds_it(site):
    document = await site.open()
    await document.apply(first("new"))
    assert await site.documents.open("./a.ipynb") is document
    notebook = weakref.ref(await document.read())
    del document
    gc.collect()
    assert notebook() is None


async def test_a_cell_whose_code_the_kernel_drops_gets_its_outputs_back(site):
    document = await site.open(code(["1"], id="a", outputs=html(["old"]), execution_count=3))
    before, notebook, told = site.cells, await document.read(), asyncio.Event()
    teller, no_tabs = Teller(None, document, notebook, None), SimpleNamespace(is_saving=lambda _: False)
    follower, run = Follower(teller, lambda *_, **__: told.set(), no_tabs), Run("running")
    follower.start(None)
    with follower.watching(run, notebook.cell("a")):
        await told.wait()
        assert site.cells[0]["outputs"] == []
        run.state = "waiting"
    assert (await follower.finish(), site.cells, site.is_trusted) == (None, before, False)


async def test_another_programs_write_during_a_save_is_kept(site):
    document = await site.open(code("1", id="a"))

    def write_once(**_):
        if site.sources == ["1"]:
            site.file.write_text(json.dumps(content(code("theirs", id="a"))))

    site.manager.register_pre_save_hook(write_once)
    await document.apply(first("new"))
    assert site.sources == ["new", "theirs"]


@any_manager
async def test_no_update_is_lost_between_edits_and_saves_through_jupyter(site):
    document = await site.open(code("x" * 200_000, id="large"))

    async def save(name):
        while True:
            model = await ensure_async(site.manager.get("a.ipynb", require_hash=True))
            model["content"]["cells"].append(code(name, id=name))
            await asyncio.sleep(0)
            try:
                saved = await ensure_async(site.manager.save({**model, "if_hash": model["hash"]}, "a.ipynb"))
                return saved["hash"] != model["hash"]
            except HTTPError as error:
                assert error.status_code == 412

    async def as_a_tab():
        return [await save(f"tab{number}") for number in range(6)]

    saved, *_ = await asyncio.gather(as_a_tab(), *(document.apply(first(f"model{number}")) for number in range(6)))
    assert all(saved)
    assert len(set(site.sources)) == len(site.sources) == 13
    assert site.names == [".ipynb_checkpoints", "a.ipynb"]


@waiting_manager
async def test_a_listing_does_not_wait_for_a_notebook_in_use_and_a_reading_does(site):
    document = await site.open()
    async with site.documents.holding(document):
        reading = asyncio.create_task(site.manager.get("a.ipynb"), context=contextvars.Context())
        listing = await asyncio.create_task(site.manager.get(""), context=contextvars.Context())
        assert [model["name"] for model in listing["content"]] == ["a.ipynb"]
        await document.apply(first("new"))
    assert len((await reading)["content"]["cells"]) == 1


@waiting_manager
async def test_a_cancelled_edit_is_made_whole_or_not_begun(site):
    document = await site.open()
    heard = []
    site.documents.listeners.append(lambda _, edits: heard.extend(edits))
    begun, waiting = (asyncio.create_task(document.apply(first(name))) for name in ("begun", "waiting"))
    site.manager.register_pre_save_hook(lambda **_: (begun.cancel(), waiting.cancel()))
    await asyncio.wait([begun, waiting])
    assert begun.cancelled() and waiting.cancelled()
    assert (site.sources, heard) == (["begun"], [first("begun")])


@any_manager
async def test_a_sites_hooks_events_and_checkpoints_hold(site):
    seen, events = [], asyncio.Queue()

    def strip(model, **_):
        for cell in model["content"]["cells"]:
            cell["outputs"].clear()

    def fail(os_path, model, **_):
        seen.append((os_path, model["path"], site.sources))
        raise OSError("After the file is written")

    async def heard(logger, schema_id, data):
        events.put_nowait(data)

    document = await site.open(code("1", id="a"))
    site.manager.register_pre_save_hook(strip)
    site.manager.event_logger.add_listener(schema_id=site.manager.event_schema_id, listener=heard)
    outputs = html("secret")
    await document.apply(SetOutputs("a", outputs, 1))
    assert site.cells[0]["outputs"] == (await document.read()).cells[0].json["outputs"] == []
    assert outputs == html("secret")
    assert len(await ensure_async(site.manager.list_checkpoints("a.ipynb"))) == 1
    while (await events.get())["action"] != "save":
        pass

    site.manager.register_post_save_hook(fail)
    await document.apply(Rewrite("a", "1", "2"))
    assert seen == [(str(site.file), "a.ipynb", ["2"])]

    def refuse(**_):
        raise HTTPError(403, "Frozen")

    site.manager.register_pre_save_hook(refuse)
    assert "no permission" in await site.refusal(document.apply(Rewrite("a", "2", "3")))
    assert site.sources == ["2"]


@any_manager
async def test_trust_stays_and_old_outputs_gain_none(site):
    foreign = code("1", id="foreign", outputs=html("<script>"), metadata={"trusted": True})
    document = await site.open(foreign, code("2", id="ours"))
    await document.apply(SetOutputs("ours", html("made here"), 1))
    assert (site.is_trusted, await document.file.trusted_cells()) == (False, {"ours"})
    await document.apply(SetOutputs("foreign", html("other"), 9, updates=True), SetOutputs("ours", html("new"), 2))
    assert (site.is_trusted, "<script>" in site.file.read_text()) == (False, True)
    old = (await document.read()).cell("foreign")
    await document.apply(SetOutputs("foreign", [*old.json["outputs"], *html("more")], 2))
    assert not site.is_trusted
    await document.apply(Delete("foreign", "1"))
    assert site.is_trusted
    await document.apply(Insert(old, None))
    assert not site.is_trusted

    async def is_trusted_after_edit_run_and_undo():
        await document.apply(Rewrite("foreign", "1", "2"))
        await document.apply(SetOutputs("foreign", html("anew"), 2))
        assert site.is_trusted
        undo = SetOutputs("foreign", copy.deepcopy(old.json["outputs"]), None, restored=True)
        await document.apply(Rewrite("foreign", "2", "1"), undo)
        return site.is_trusted

    assert not await is_trusted_after_edit_run_and_undo()

    await ensure_async(site.manager.trust_notebook("a.ipynb"))
    await document.apply(SetOutputs("ours", html("again"), 3))
    assert site.is_trusted
    assert await is_trusted_after_edit_run_and_undo()
    await document.apply(Delete("foreign", "1"))
    restarted = await Site(site.root.parent).documents.open("a.ipynb")
    await restarted.apply(Insert(copy.deepcopy(old), None))
    assert site.is_trusted
    assert "trusted" not in site.file.read_text()


@any_manager
async def test_modes_and_links_stay(site):
    await site.open()
    site.file.chmod(0o640)
    (site.root / "link.ipynb").symlink_to("a.ipynb")
    document = await site.documents.open("link.ipynb")
    await document.apply(first("soft"))
    assert (site.root / "link.ipynb").is_symlink()
    assert (site.sources, site.file.stat().st_mode & 0o777) == (["soft"], 0o640)
    (site.root / "hard.ipynb").hardlink_to(site.file)
    await document.apply(first("hard"))
    assert (site.root / "hard.ipynb").read_bytes() == site.file.read_bytes()


KILLED = """
import os, sys
from pathlib import Path
from jupyter_hosted_chat.tools.notebook.documents.replacing import replacing

with replacing(Path(sys.argv[1]), None) as file:
    file.write(b"half of a")
    file.flush()
    os.kill(os.getpid(), 9)
"""


@any_manager
async def test_a_kill_leaves_the_old_file_and_the_next_save_no_litter(site):
    document = await site.open(code("1", id="a"))
    for _ in range(2):
        killed = await asyncio.create_subprocess_exec(sys.executable, "-c", KILLED, site.file)
        assert await killed.wait() == -9
    assert (site.sources, len(site.names)) == (["1"], 2)
    with site.file.open() as old:
        await document.apply(first("new"))
        assert len(json.load(old)["cells"]) == 1  # it was never written to
    assert site.names == [".ipynb_checkpoints", "a.ipynb"]


@any_manager
async def test_a_full_disk_and_a_read_only_file_change_nothing(site):
    document = await site.open(code("1", id="a"))
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (5_000_000, limits[1]))
    try:
        assert "is full" in await site.refusal(document.apply(Rewrite("a", "1", "x" * 6_000_000)))
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    site.file.chmod(0o444)
    assert not (await document.read()).writable
    assert "read-only" in await site.refusal(document.apply(first("new")))
    assert (site.sources, site.names) == (["1"], ["a.ipynb"])
    site.file.chmod(0o644)
    await document.apply(first("new"))
    assert site.sources == ["new", "1"]


async def test_a_notebook_does_not_grow_past_what_can_be_opened(site, monkeypatch):
    monkeypatch.setattr(storage, "LARGEST", 1000)
    document = await site.open(code("1", id="a"))
    assert "would be larger" in await site.refusal(document.apply(Rewrite("a", "1", "x" * 1000)))
    assert site.sources == ["1"]
    assert "is larger" in await site.refusal(site.open(code("x" * 1000)))


@any_manager
async def test_what_is_no_notebook_is_named_and_never_overwritten(site):
    is_stock = type(site.manager) is AsyncLargeFileManager
    for text, cause in [
        ("", "empty file"),
        ("<<<<<<< HEAD", "not JSON"),
        ("[" * 100_000, "not JSON"),
        ("[]", "lacks the parts"),
        ('{"nbformat": 4, "nbformat_minor": 5, "metadata": {}}', "lacks the parts"),
        (json.dumps({**content(), "nbformat": 9}), "does not know"),
        (json.dumps({**content(), "metadata": {"kernelspec": {"name": "x"}}}), "'display_name' is a required"),
        (json.dumps(content(code("", id="a"), code("", id="b", execution_count="hush"))), "number 2"),
    ]:
        site.file.write_text(text)
        refusal = await site.refusal(site.documents.open("a.ipynb", create=True))
        assert (cause if is_stock else "not a valid notebook") in refusal and "hush" not in refusal
        assert site.file.read_text() == text


@any_manager
async def test_paths_as_models_write_them(site):
    document = await site.documents.open("new/deep/b", create=True)
    assert json.loads((site.root / "new/deep/b.ipynb").read_text()) == content()
    for path in "./new//deep/b.ipynb", "/new/deep/b.ipynb", f"{site.root}/new/deep/b.ipynb", "new/x/../deep/b":
        assert await site.documents.open(path) is document
    assert (await site.documents.open("/top.ipynb", create=True)).path == "top.ipynb"

    (site.root / "data.csv").write_text("a,b")
    (site.root / "folder.ipynb").mkdir()
    before = sorted(site.root.parent.rglob("*"))
    outside = "../x", "new/../../x", f"{site.root}/../x", f"{site.root}2/x", "C:\\x.ipynb", "C:/x", "RTC:x", "~/x"
    for path, cause in [
        *((path, "outside Jupyter's root") for path in outside),
        *((path, "hidden") for path in (".x.ipynb", "new/.secret/x")),
        *((path, "folder") for path in (".", "/", "new/", "folder.ipynb", str(site.root))),
        *((path, "no path") for path in ("", "a\0")),
        ("data.csv", "not a notebook"),
        ("data.csv/x", "is a file"),
        ("x" * 300, "too long"),
    ]:
        assert cause in await site.refusal(site.documents.open(path, create=True)), path
    assert "no notebook at missing.ipynb" in await site.refusal(site.documents.open("missing.ipynb"))
    assert "is a folder" in await site.refusal(site.documents.open("new"))
    assert sorted(site.root.parent.rglob("*")) == before


@any_manager
async def test_a_rename_is_followed_and_a_deleted_notebook_stays_deleted(site):
    document = await site.documents.open("work/a", create=True)
    neighbour = await site.documents.open("workshop/a", create=True)

    async def rename():
        for old, new in ("work/a.ipynb", "work/b.ipynb"), ("work", "done"):
            await ensure_async(site.manager.update({"path": new}, old))
            await asyncio.sleep(0)

    await asyncio.gather(document.apply(first("one")), rename(), document.apply(first("two")))
    assert (document.path, neighbour.path) == ("done/b.ipynb", "workshop/a.ipynb")
    assert await site.documents.open("done/b.ipynb") is document
    assert sorted(await ids_of(document)) == ["one", "two"]

    await ensure_async(site.manager.delete("done/b.ipynb"))
    assert "no notebook at done/b.ipynb" in await site.refusal(document.apply(first("three")))
    assert [path.relative_to(site.root).as_posix() for path in site.root.glob("[!.]*/*.ipynb")] == [neighbour.path]


@pytest.mark.parametrize("site", [HandsOn], indirect=True)
async def test_a_plain_method_that_returns_a_coroutine_still_renames(site):
    document = await site.open()
    await site.manager.update({"path": "b.ipynb"}, "a.ipynb")
    assert (site.file.exists(), document.path, await ids_of(document)) == (False, "b.ipynb", [])


def test_the_server_keeps_a_renamed_notebooks_kernel_and_refuses_a_save_of_an_older_file(server, user, notebook):
    notebook.write(a="1")
    user.get("conversations")  # Jupyter is left as it is until the chat is first used
    headers = {"Authorization": f"token {user.token}"}
    with httpx.Client(base_url=server.url, headers=headers, trust_env=False, verify=False, timeout=60) as http:
        model = http.get(f"api/contents/{notebook.path}", params={"hash": 1}).json()
        saved = http.put(f"api/contents/{notebook.path}", json={**model, "if_hash": model["hash"]})
        assert saved.json()["hash"] == http.get(f"api/contents/{notebook.path}", params={"hash": 1}).json()["hash"]
        notebook.edit("a", "2")
        refused = http.put(f"api/contents/{notebook.path}", json={**model, "if_hash": saved.json()["hash"]})
        assert (refused.status_code, notebook.sources) == (412, ["2"])

        session = http.post("api/sessions", json={"path": notebook.path, "type": "notebook"}).json()
        folder = notebook.file.parent.name
        http.patch(f"api/contents/{folder}", json={"path": f"{folder}-moved"}).raise_for_status()
        until(lambda: http.get(f"api/sessions/{session['id']}").json()["path"] == f"{folder}-moved/work.ipynb")
