"""Measure the notebook tools against floors in the same run: `python tests/benchmarks/agent.py [call] [hold]`.

Run it on a quiet machine. On a busy one, go by the ratios, and for a hold by its CPU time.
"""

import base64
import random
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path
from statistics import median

import httpx

sys.path.insert(0, str(Path(__file__).parents[1]))

from support.agent import Agent, NotebookFile
from support.jupyter import TOKEN, Jupyter
from support.kernel import Kernel
from support.model import Call, Model
from support.outside import Outsider

ROUNDS, CALLS = 7, 10
MOST_HELD = 50  # milliseconds

# A timer on the server's loop asks to be called every millisecond. `probe` answers with its longest gaps since the
# last time: by the clock, and by the CPU time that the server's threads had meanwhile, which a load hardly blurs.
PROBE = """
import time
from jupyter_server.serverapp import ServerApp
from tornado.web import RequestHandler

def start_with_probe(app, usual=ServerApp.start_ioloop):
    longest = {"clock": 0, "cpu": 0}

    def tick(last_clock, last_cpu):
        clock, cpu = time.monotonic() * 1000, time.process_time() * 1000
        gap = clock - last_clock
        longest.update(clock=max(longest["clock"], gap), cpu=max(longest["cpu"], min(gap, cpu - last_cpu)))
        app.io_loop.call_later(0.001, tick, clock, cpu)

    class Probe(RequestHandler):
        def get(self):
            self.finish(longest)
            longest.update(clock=0, cpu=0)

    app.web_app.add_handlers(".*", [("/base/probe", Probe)])
    app.io_loop.add_callback(tick, time.monotonic() * 1000, time.process_time() * 1000)
    usual(app)

ServerApp.start_ioloop = start_with_probe
"""
chance = random.Random(9)


def plot(size):
    data = base64.b64encode(b"\x89PNG\r\n\x1a\n" + chance.randbytes(size * 3 // 4)).decode()
    return {"output_type": "display_data", "metadata": {}, "data": {"image/png": data}}


def printed(size, last="Done 🎉"):
    lines = [f"{chance.random():.20f} {chance.random():.20f}\n" for _ in range(size // 50)]
    # One character beyond Latin-1 makes Python keep the whole text in wider ones.
    return {"output_type": "stream", "name": "stdout", "text": [*lines, last]}


def table(size, last="Done"):
    rows = [f"<tr><td>{chance.random():.20f}</td></tr>\n" for _ in range(size // 50)]
    data = {"text/html": ["<table>\n", *rows, f"</table>{last}"], "text/plain": ["<IPython.core.display.HTML object>"]}
    return {"output_type": "display_data", "metadata": {}, "data": data}


SHAPES = {  # of 20 MB each: the number of cells, and the output of one
    "200 plots": (200, lambda: plot(105_000)),
    "2,000 cells of text": (2000, lambda: printed(10_400)),
    "one text": (1, lambda: printed(21_000_000, "Done")),
    "one text with an emoji": (1, lambda: printed(21_000_000)),
    "one table": (1, lambda: table(23_000_000)),
    "one table with an emoji": (1, lambda: table(23_000_000, "🎉")),
    "one plot": (1, lambda: plot(21_000_000)),
}


def call(jupyter, model):
    notebook, rounds = NotebookFile(jupyter, "speed.ipynb", only="pass"), []
    outsider, agent = Outsider(jupyter, TOKEN), agent_on(jupyter, model, notebook)

    def save():
        python.jupyter("PUT", f"contents/{notebook.path}", type="notebook", content=content)

    with closing(Kernel(jupyter, notebook.path)) as python:
        content = notebook.content
        for _ in range(ROUNDS + 1):
            trip = median(timed(python.run, "pass") for _ in range(CALLS))
            saving = median(timed(save) for _ in range(CALLS))
            outside = median(timed(outsider.call, "run_cell", path=notebook.path, cell="only") for _ in range(CALLS))
            results = work(agent, *(Call("run_cell", cell="only") for _ in range(CALLS))).results
            rounds.append((trip, saving, median(result["duration_ms"] for result in results), outside))
    del rounds[0]  # it warmed up
    trips, saves, in_turn, outside = zip(*rounds, strict=True)
    print(f"the bare round trip of `pass`: {median(trips):.1f} ms; a save: {median(saves):.1f} ms")
    for name, times in (("in a turn", in_turn), ("over MCP, with its HTTP request", outside)):
        ratio = median(took / (trip + saving) for took, trip, saving in zip(times, trips, saves, strict=True))
        print(f"run_cell {name}: {median(times):.1f} ms, {ratio:.2f} times their sum")


def hold(jupyter, model):
    http = httpx.Client(base_url=jupyter.url, headers={"Authorization": f"token {TOKEN}"}, timeout=600, trust_env=False)

    def during(name, job, *arguments, **keywords):
        http.get("probe")
        seconds, held = timed(job, *arguments, **keywords) / 1000, http.get("probe").json()
        print(
            f"  {name}: {seconds:.1f} s; held {held['clock']:.0f} ms, {held['clock'] / MOST_HELD:.2f} of the limit;"
            f" by CPU time {held['cpu']:.0f} ms"
        )

    def open_and_save(path):
        http.put(f"api/contents/{path}", content=http.get(f"api/contents/{path}").content).raise_for_status()

    small = NotebookFile(jupyter, "small.ipynb", flood="for n in range(300_000): print('line', n)")
    print("a small notebook")
    during("the first request", jupyter.user().get, "profiles")
    agent = agent_on(jupyter, model, small)
    during("the first run", work, agent, Call("insert_cell", source="pass", run=True))
    during("the first call over MCP", lambda: Outsider(jupyter, TOKEN).call("list_cells", path=small.path))
    outsider = Outsider(jupyter, TOKEN)
    during("nothing", time.sleep, 2)
    during("a cell that prints 300,000 lines", work, agent, Call("run_cell", cell="flood"))
    during("the same over MCP", outsider.call, "run_cell", path=small.path, cell="flood")
    for number, (shape, (count, output)) in enumerate(SHAPES.items()):
        notebook = NotebookFile(jupyter, f"large{number}.ipynb", **{f"c{n}": f"x = {n}" for n in range(count + 1)})
        content = notebook.content
        for cell in content["cells"][1:]:
            cell["outputs"] = [output()]
        notebook.save(content)
        print(f"{shape}, {notebook.file.stat().st_size / 2**20:.0f} MB")
        agent, edit = agent_on(jupyter, model, notebook), Call("edit_cell", cell="c0", source="x = 'new'")
        during("list and read", work, agent, Call("list_cells"), Call("read_cell", cell="c1"))
        during("edit and move", work, agent, edit, Call("move_cell", cell="c0", after="c1"))
        during("run", work, agent, Call("run_cell", cell="c0"))
        during("run over MCP", outsider.call, "run_cell", path=notebook.path, cell="c0")
        during("delete and undo", delete_and_undo, agent)
        during("Jupyter's own open and save", open_and_save, notebook.path)


def agent_on(jupyter, model, notebook):
    user = jupyter.user()
    profile = user.profile(model, takes_images=True, context_window=1_000_000)
    return Agent(user.chat(profile, tool_approval="auto"), model, notebook.path)


def work(agent, *calls):
    done = agent.do(*calls)
    assert done.outcomes == ["ok"] * len(calls), done.texts
    return done


def delete_and_undo(agent):
    turn = work(agent, Call("delete_cell", cell="c1")).turn_id
    assert agent.chat.user.post(f"turns/{turn}/undo")["undone"] == ["c1"]


def timed(job, *arguments, **keywords):
    began = time.monotonic()
    job(*arguments, **keywords)
    return (time.monotonic() - began) * 1000


if __name__ == "__main__":
    for part, config in ((call, ""), (hold, PROBE)):
        if part.__name__ in sys.argv or len(sys.argv) == 1:
            with tempfile.TemporaryDirectory() as folder, Model() as scripted:
                server = Jupyter(folder, named=False, config=config, python=sys.executable).start()
                try:
                    part(server, scripted)
                finally:
                    server.kill()
