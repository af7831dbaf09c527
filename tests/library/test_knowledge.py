"""Attached files, from the disk to the model's prompt and the reply's references."""

import gzip
import json
import os
import re
import uuid

import pytest
from support.jupyter import until
from support.pdf import pdf
from support.postgres import KEY, fresh_url

FILLER = "".join(f"## Topic {n}\n\n{f'Ordinary remarks on subject{n} and the weather. ' * 12}\n\n" for n in range(30))

NO_FILES = """
class NoFiles(Rights):
    def is_authorized(self, handler, user, action, resource):
        return resource != "contents" or not handler.request.headers.get("X-Without-Files")

c.ServerApp.authorizer_class = NoFiles
"""


@pytest.fixture
def folder(server):
    (made := server.root / f"docs-{uuid.uuid4().hex[:8]}").mkdir()
    return made


def fill(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())


def about(user, path, route="knowledge"):
    return user.http.get(route, params={"path": path})


def indexed(user, path):
    return until(lambda: (status := about(user, path).json()) and not status["pending"] and status)


def attached(user, model, *paths, **profile):
    for path in paths:
        indexed(user, path)
    return user.chat(user.profile(model, **profile), knowledge=list(paths))


def references(reply):
    return [item for event in reply.of("references") for item in event["items"]]


def test_each_kind_of_file_is_found_by_its_words(user, model, folder):
    cell = {"source": ["model.score(holdout)"], "outputs": [{"data": {"text/plain": "0.8731", "image/png": "AAAA"}}]}
    fill(
        folder,
        {
            "long.md": f"{FILLER}## Refunds\n\nCustomers are refunded within 14 days.\n\n{FILLER}",
            "src/io.py": "def load_sales_table(path):\n    return read(path, sep='|')\n",
            "报告.txt": "第三季度的客户流失率是百分之七。",
            "其他.txt": "我们的办公室在上海，猫很多。",
            "menu.txt": "\ufeffLe \x1b[32mCafé\x1b[0m ouvre à midi.\r\n",
            "fit.ipynb": json.dumps({"cells": [cell]}),
            "failed.ipynb": json.dumps({"cells": [{"source": "", "outputs": [{"ename": "KeyError", "evalue": "x"}]}]}),
            "report.html": f"<script>{'churn;' * 400_000}</script><![x]><h1>Churn</h1><p>It is <b>7</b>&#37;.</p>",
            "titled.html": "<title>Quarterly forecast</title><table><caption>Sales</caption><tr><td>Up</table>",
            "half.ipynb": json.dumps({"cells": [{"source": "A heron \ud83d"}]}),
            "site.md": f"Parking: ![map](data:image/png;base64,{'AAAA' * 1000}) behind the depot",
            "paper.PDF": pdf("Introduction", "The enzyme denatures at 61 degrees"),
        },
    )
    chat = attached(user, model, folder.name)
    for question, name, answer in [
        ("What is the refund period?", "long.md", "14 days"),
        ("Which separator does loadSalesTable use?", "src/io.py", "sep='|'"),
        ("客户流失率是多少？", "报告.txt", "百分之七"),
        ("猫呢", "其他.txt", "猫很多"),
        ("CAFE?", "menu.txt", "à midi"),
        ('"holdout" AND NOT (score* ^ NEAR', "fit.ipynb", "0.8731"),
        ("Why the KeyError?", "failed.ipynb", "KeyError: x"),
        ("churn", "report.html", "Churn\n\nIt is 7%."),
        ("forecast", "titled.html", "Quarterly forecast\n\nSales\n\nUp"),
        ("heron", "half.ipynb", "A heron \ufffd"),
        ("parking", "site.md", "behind the depot"),
        ("When does the enzyme denature?", "paper.PDF", "(page 2) The enzyme denatures at 61"),
    ]:
        best = references(chat.ask(question))[0]
        assert best["path"] == f"{folder.name}/{name}"
        assert 0 < best["score"] <= 1
        sent = model.requests[-1].last_text
        assert answer in sent
        assert sent.endswith(question)
        assert "subject7" not in sent


def test_earlier_messages_are_sent_unchanged(user, model, folder):
    fill(folder, {"a.md": "Apples are red.", "b.md": "Bananas are yellow."})
    chat = attached(user, model, folder.name)
    chat.ask("Apples?")
    fill(folder, {"a.md": "Apples are green."})
    chat.ask("Bananas?")
    first, second = (request.messages for request in model.requests)
    assert "Apples are red." in first[-1].text
    assert second[: len(first)] == first


def test_a_message_sees_the_files_as_they_are_now(user, model, folder):
    fill(folder, {"rate.md": "The rate is 11.", "old.md": "The rate was 99."})
    chat = attached(user, model, folder.name)
    before = (folder / "rate.md").stat()
    fill(folder, {"rate.md": "The rate is 22.", "new.md": "The rate will be 33."})
    os.utime(folder / "rate.md", ns=(before.st_atime_ns, before.st_mtime_ns))
    (folder / "old.md").unlink()

    def snippets():
        found = {item["snippet"] for item in references(chat.ask("rate"))}
        assert not found & {"The rate is 11.", "The rate was 99."}
        return found

    until(lambda: snippets() == {"The rate is 22.", "The rate will be 33."})


def test_only_the_conversations_own_files_are_searched(user, model, folder):
    fill(folder, {"mine/a.md": "The code word is heron.", "mine2/a.md": "The code word is otter."})
    indexed(user, folder.name)
    chat = attached(user, model, f"{folder.name}/mine")
    assert [item["snippet"] for item in references(chat.ask("code word"))] == ["The code word is heron."]


def test_a_question_that_matches_nothing_gets_the_opening_once(user, model, folder):
    fill(folder, {"a.md": "Quarterly figures."})
    chat = attached(user, model, f"{folder.name}/a.md")
    assert [(item["snippet"], item["score"]) for item in references(chat.ask("Summarise it"))] == [
        ("Quarterly figures.", 0)
    ]
    assert references(chat.ask("Thanks!")) == []


def test_passages_give_way_to_a_long_message(user, model, folder):
    fill(folder, {"a.md": FILLER})
    chat = attached(user, model, folder.name, context_window=8192)
    assert len(references(chat.ask("weather"))) > 2
    assert references(chat.ask("weather " * 2500, parent_id=None)) == []


def test_hidden_and_outside_files_stay_out(server, user, model, folder):
    outside = server.folder / f"{folder.name}.md"
    outside.write_text("secret outside")
    fill(folder, {"open.md": "no secret", ".env.md": "secret", ".git/a.md": "secret", "node_modules/a.md": "secret"})
    fill(folder, {"env/pyvenv.cfg": "", "env/a.py": "secret"})
    links = {"out.md": outside, "up": server.folder, "alias.md": ".env.md", "circle": ".", "self.md": "self.md"}
    for name, target in links.items():
        (folder / name).symlink_to(target)
    os.mkfifo(folder / "pipe.md")
    forbidden = [f"{folder.name}/{name}" for name in (".env.md", ".git/a.md", "out.md", "up", "alias.md")]
    forbidden.append(f"../{outside.name}")
    assert {about(user, path).status_code for path in forbidden} == {403}
    assert about(user, str(outside)).status_code == 404
    assert about(user, f"{folder.name}/pipe.md").status_code == 400
    assert about(user, f"{folder.name}/up", "knowledge/files").status_code == 403
    listed = [item["path"].split("/")[1] for item in about(user, folder.name, "knowledge/files").json()["items"]]
    assert listed == ["circle", "env", "node_modules", "open.md"]

    assert indexed(user, folder.name)["files"] == 1
    chat = user.chat(user.profile(model), knowledge=[folder.name, str(outside), *forbidden])
    assert [item["snippet"] for item in references(chat.ask("secret"))] == ["no secret"]


def test_unreadable_files_are_named_with_a_remedy(user, folder):
    faults = {
        "broken.ipynb": ('{"cells": 3}', "not a valid notebook"),
        "broken.pdf": (b"%PDF-1.4 and no more", "not a readable PDF"),
        "huge.txt": ("x" * 2_000_001, "limit of 2 MB"),
        "locked.pdf": (pdf("Text", password="sesame"), "password"),
        "scan.pdf": (pdf(""), "OCR"),
        "zipped.txt": (gzip.compress(FILLER.encode(), mtime=0), "not text"),
    }
    fill(folder, {name: content for name, (content, _) in faults.items()})
    fill(folder, {"no-printing.pdf": pdf("Text", password=""), "empty.md": "", "data.csv": "a,b"})
    status = indexed(user, folder.name)
    assert (status["files"], status["indexed"]) == (8, 2)
    for skipped, (name, (_, remedy)) in zip(status["skipped"], faults.items(), strict=True):
        assert skipped["path"].endswith(name)
        assert remedy in skipped["message"]
    assert indexed(user, f"{folder.name}/data.csv")["indexed"] == 1


def test_knowledge_and_prompts_work_with_postgresql(launch, model):
    server = launch(database_url=fresh_url(), encryption_key=KEY, env={"JUPYTERHUB_USER": "ada"})
    user = server.user("ada")
    fill(server.root, {"a.md": "A heron."})
    chat = attached(user, model, "a.md")
    assert [item["snippet"] for item in references(chat.ask("heron"))] == ["A heron."]
    theirs = attached(server.user("bo"), model, "a.md")  # on a Hub, that is a file in another home
    user.http.patch(f"{server.url}api/contents/a.md", json={"path": "b.md"})
    until(lambda: chat.get()["knowledge"] == ["b.md"])
    assert theirs.get()["knowledge"] == ["a.md"]
    saved = user.post("prompts", kind="template", name="Odd", text="a\0b")
    assert user.get("prompts")["items"] == [saved]


def test_it_takes_the_right_to_read_files_and_spares_the_state_directory(launch, model, tmp_path):
    server = launch(config=NO_FILES, state_dir=str(tmp_path / "jupyter0/root/state"))
    user = server.user()
    fill(server.root, {"a.md": "A heron.", "state/b.md": "A heron's secret.", "json.py": "raise SystemExit"})
    chat = attached(user, model, "/")
    assert [item["path"] for item in references(chat.ask("heron"))] == ["a.md"]
    assert about(user, "state/b.md").status_code == 403

    user.http.headers["X-Without-Files"] = "yes"
    assert about(user, "a.md").status_code == user.refused("GET", "knowledge/files")[0] == 403
    assert user.refused("PATCH", chat.path, {"knowledge": ["a.md"]})[0] == 403
    copy = user.post("conversations/import", **user.get(f"{chat.path}/export"), profile_id=chat.get()["profile_id"])
    assert (copy["knowledge"], copy["left_out"]) == ([], ["knowledge"])
    assert references(reply := chat.ask("heron")) == []
    assert "you may not read files" in warnings(reply)


def test_the_user_and_the_model_are_told_of_a_file_that_was_not_read(user, model, folder):
    fill(folder, {"note.md": "A heron."})
    chat = user.chat(user.profile(model), knowledge=[f"{folder.name}/note.md", f"{folder.name}/gone.md"])
    [warning] = chat.ask("Any heron?").of("warning")
    assert "gone.md” does not exist" in warning["message"]
    assert warning["message"] in json.dumps(model.requests[-1].body, ensure_ascii=False)


def warnings(reply):
    return " ".join(warning["message"] for warning in reply.of("warning"))


def test_key_like_files_are_listed_as_skipped_and_never_sent(user, model, folder):
    private = ["secrets.yaml", "token.txt", ".env.local", "kaggle.json", "credentials/db.md", ".streamlit/a.toml"]
    fill(folder, {**dict.fromkeys(private, "hunter2"), "deploy.txt": "-----BEGIN RSA PRIVATE KEY-----\nhunter2"})
    fill(folder, {"tokenizer.py": "split()", "secretary.md": "Ada", ".git/HEAD": "", ".gitignore": ""})
    (folder / "notes.md").symlink_to("secrets.yaml")
    status = indexed(user, folder.name)
    skipped = {one["path"].partition("/")[2]: one["message"] for one in status["skipped"]}
    assert (status["files"], status["indexed"], status["skipped_count"]) == (2, 2, 8)
    assert {name for name, why in skipped.items() if "It is hidden" in why} == {".env.local", ".streamlit"}
    assert "It looks like a key" in skipped["notes.md"]
    assert about(user, f"{folder.name}/secrets.yaml").status_code == 403

    chat = attached(user, model, folder.name)
    told = warnings(chat.ask("Summarise it"))
    assert "secrets.yaml" in told and told in model.requests[-1].last_text and "split()" in model.requests[-1].last_text
    assert warnings(chat.ask("hunter")) == ""
    assert "hunter2" not in json.dumps([request.body for request in model.requests])


def test_a_secret_in_an_ordinary_file_or_an_output_is_masked(user, model, folder):
    cell = {"source": "print(key)", "outputs": [{"text": "sk-proj-dummy1hunter2dummy3"}]}
    fill(folder, {"a.ipynb": json.dumps({"cells": [cell]}), "config.yaml": "host: db7\npassword: hunter2!"})
    attached(user, model, folder.name).ask("Summarise it")
    sent = model.requests[-1].last_text
    assert "host: db7" in sent and "print(key)" in sent and "hunter2" not in sent


def test_a_large_file_of_tokens_is_sent(user, model, folder):
    fill(folder, {"tokens.txt": "word\n" * 5000 + "zebra"})
    assert warnings(attached(user, model, folder.name).ask("Is a zebra there?")) == ""
    assert "word\nzebra" in model.requests[-1].last_text


def test_no_number_is_cut_and_an_output_is_whole(user, model, folder):
    cell = {"source": "total()", "outputs": [{"text": f"{'x' * 589} total 1234567890"}]}
    fill(folder, {"sum.ipynb": json.dumps({"cells": [cell]}), "row.txt": ",".join(["1234567890"] * 400)})
    reply = attached(user, model, folder.name).ask("1234567890")
    sent = [model.requests[-1].last_text, *(item["snippet"] for item in references(reply))]
    assert "total 1234567890" in sent[0]
    assert set(re.findall(r"\d{2,}", " ".join(sent).replace(folder.name, ""))) == {"1234567890"}


def test_a_file_is_sent_whole_if_it_fits_and_else_both_are_told(user, model, folder):
    fill(folder, {"a.md": FILLER})
    roomy = attached(user, model, folder.name, context_window=128_000)
    assert warnings(roomy.ask("Summarise it")) == ""
    assert FILLER.split() == model.requests[-1].last_text.split(":", 1)[1].partition("</passage>")[0].split()
    assert references(roomy.ask("Thanks!")) == []

    tight = attached(user, model, folder.name, context_window=8192)
    for question, words in (("Summarise it", "only the start"), ("weather " * 2000, "no room")):
        told = warnings(reply := tight.ask(question, parent_id=None))
        assert words in told and told in model.requests[-1].last_text
    reply = tight.ask("subject7", parent_id=None)
    assert (references(reply)[0]["part"], references(reply)[0]["parts"], warnings(reply)) == (8, 30, "")
    assert "a.md (part 8 of 30)" in model.requests[-1].last_text


def test_files_past_the_limit_are_named_to_both(user, model, folder):
    log = {"source": "fit()", "outputs": [{"text": "epoch 1234567890\n" * 130_000 + "accuracy 0.87"}]}
    fill(folder, {"fit.ipynb": json.dumps({"cells": [log]}), "huge.txt": "x" * 2_000_001})
    assert [one["path"] for one in indexed(user, folder.name)["shortened"]] == [f"{folder.name}/fit.ipynb"]
    told = warnings(attached(user, model, folder.name).ask("accuracy"))
    for text in (told, model.requests[-1].last_text):
        assert f"searched: “{folder.name}/huge.txt”" in text and f"in part: “{folder.name}/fit.ipynb”" in text
    assert "accuracy 0.87" in model.requests[-1].last_text


def test_attached_files_and_references_follow_renames_in_jupyter(server, user, model, folder):
    def rename(old, new):
        answer = user.http.patch(f"{server.url}api/contents/{top}/{old}", json={"path": f"{top}/{new}"})
        assert answer.status_code == 200

    def place(path, since):
        return user.http.get("knowledge/place", params={"path": f"{top}/{path}", "since": since}).json()

    top, other = folder.name, server.user()
    fill(folder, {"notes/a.md": "A heron.", "notes2/b.md": "An otter.", "empty/data.bin": ""})
    chat = attached(user, model, f"/{top}/notes/a.md", f"{top}/notes2")
    theirs = attached(other, model, f"{top}/notes")
    chat.ask("heron")
    asked = chat.get()["messages"][0]["created_at"]
    rename("notes/a.md", "notes/birds.md")
    until(lambda: chat.get()["knowledge"][0] == f"{top}/notes/birds.md")
    rename("notes", "field notes")
    until(lambda: chat.get()["knowledge"] == [f"{top}/field notes/birds.md", f"{top}/notes2"])
    assert theirs.get()["knowledge"] == [f"{top}/field notes"]
    indexed(user, top)
    assert [item["path"] for item in references(chat.ask("heron"))] == [f"{top}/field notes/birds.md"]

    fill(folder, {"notes/a.md": "Another file of that name."})
    assert place("notes/a.md", asked)["path"] == f"{top}/field notes/birds.md"
    assert place("notes/a.md", chat.get()["messages"][-1]["created_at"])["path"] == f"{top}/notes/a.md"
    (folder / "field notes/birds.md").unlink()
    assert "birds.md” was deleted" in place("notes/a.md", asked)["message"]
    assert "empty” holds no file that can be read" in warnings(attached(user, model, f"{top}/empty").ask("heron"))


def test_a_rename_spares_another_roots_file_and_reaches_an_archive(launch, model):
    here = launch()
    there = launch(state_dir=str(here.state_dir))
    user, elsewhere = here.user("ada"), there.user("ada")
    fill(here.root, {"a.md": "A heron.", "b.md": "An otter."})
    fill(there.root, {"a.md": "Another project's."})
    profile = user.profile(model)
    mine, archived = (user.chat(profile, knowledge=["a.md"]) for _ in range(2))
    other, moved_here = (elsewhere.chat(profile, knowledge=[path]) for path in ("a.md", "b.md"))
    user.post(f"{archived.path}/archive")
    for old, new, chat in [("a.md", "c.md", mine), ("b.md", "d.md", moved_here)]:
        user.http.patch(f"{here.url}api/contents/{old}", json={"path": new})
        until(lambda: chat.get()["knowledge"] == [new])  # noqa: B023
    assert other.get()["knowledge"] == ["a.md"]
    assert user.post(f"archives/{archived.id}/restore")["knowledge"] == archived.get()["knowledge"] == ["c.md"]
