"""How long another user's send waits during each long job: `python tests/benchmarks/jobs.py [STORE...] [SHAPE...]`.

A send is timed to the end of its reply, which the model gives at once.
The stores are wal, journal and postgresql; the shapes are small, huge and images. Run it on a quiet machine.
"""

import base64
import json
import random
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

from support.jupyter import Chat, Jupyter
from support.model import Model
from support.postgres import KEY, fresh_url

from jupyter_hosted_chat.store.vault import new_key

AS_ON_NFS = "from jupyter_hosted_chat.store import database; database.LOCAL_FILE_SYSTEMS.clear()"
STORES = {
    "wal": dict,
    "journal": lambda: {"config": AS_ON_NFS},
    "postgresql": lambda: {"database_url": fresh_url(), "encryption_key": f"{KEY} {new_key().decode()}"},
}
chance = random.Random(9)


def words(count):
    return " ".join(f"word{chance.randrange(20_000)}" for _ in range(count))


def picture(size):
    return [{"type": "image_url", "image_url": base64.b64encode(b"\x89PNG" + chance.randbytes(size)).decode()}]


SHAPES = {
    "small": lambda: [words(20) for _ in range(30_000)],
    "huge": lambda: [words(20), *(words(2_000_000) for _ in range(3))],
    "images": lambda: [words(20), *(picture(100_000) for _ in range(400))],
}


def measure(jupyter, model, contents):
    mover, other = jupyter.user(), jupyter.user()
    mover.http.timeout = other.http.timeout = 900
    messages = [{"role": ("user", "assistant")[n % 2], "content": content} for n, content in enumerate(contents)]
    file = json.dumps({"profile_id": mover.profile(model, api_key="a key"), "title": "Long", "messages": messages})
    profile = other.profile(model)
    other.chat(profile).ask("Warm up")

    def during(name, job):
        waits, refused = [], 0
        with ThreadPoolExecutor(1) as pool:
            chat, began, running = other.chat(profile), time.monotonic(), pool.submit(job)
            while not running.done() or not waits:
                asked = time.monotonic()
                answer = other.request("POST", f"{chat.path}/turns", {"text": "Still there?"})
                if answer.is_success:
                    other.wait_for(answer.json()["id"], "done")
                waits.append(time.monotonic() - asked)
                refused += answer.is_error
                model.requests.clear()
                time.sleep(0.1)
        print(f"  {name}: {time.monotonic() - began:.1f} s; longest send {max(waits):.2f} s; {refused} refused")
        return running.result()

    def command(*arguments):
        program = f"{AS_ON_NFS * (AS_ON_NFS in config.read_text())}\nfrom jupyter_hosted_chat.cli import main; main()"
        subprocess.run([sys.executable, "-c", program, *arguments, "--config", config], check=True, capture_output=True)

    def take_in():
        return Chat(mover, mover.http.post("conversations/import", content=file).raise_for_status().json()["id"])

    config = jupyter.folder / "config/jupyter_server_config.py"
    during("nothing", lambda: time.sleep(2))
    long = during("import", take_in)
    for form in ("json", "markdown", "ipynb"):
        during(f"export as {form}", lambda form=form: mover.request("GET", f"{long.path}/export", format=form))
    second = during("share", lambda: share(long))
    during("archive", lambda: mover.post(f"{long.path}/archive"))
    during("restore", lambda: mover.post(f"archives/{long.id}/restore"))
    during("backup", lambda: command("backup", jupyter.folder))
    during("rotate-key", lambda: command("rotate-key"))
    during("delete a branch", lambda: mover.delete(f"{long.path}/messages/{second}"))
    long = take_in()
    during("delete", lambda: mover.delete(long.path))


def share(chat):
    """As much as a link may show, or a refusal for its size. Returns the id of the second message."""
    ids, more, before = [], True, {}
    while more:
        page = chat.user.get(chat.path, limit=1000, **before)
        ids[:0], more = [message["id"] for message in page["messages"]], page["has_more"]
        before = {"before": ids[0]}
    chat.user.request("POST", f"{chat.path}/shares", {"through": ids[:5000][-1]})
    return ids[1]


def chosen(names):
    return [name for name in names if name in sys.argv] or list(names)


if __name__ == "__main__":
    for store in chosen(STORES):
        for shape in chosen(SHAPES):
            print(f"{store}, {shape}")
            with tempfile.TemporaryDirectory() as folder, Model() as model:
                jupyter = Jupyter(folder, python=sys.executable, **STORES[store]()).start()
                try:
                    measure(jupyter, model, SHAPES[shape]())
                finally:
                    jupyter.kill()
