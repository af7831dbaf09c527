import os
import uuid

import httpx
import pytest
from hypothesis import HealthCheck, settings
from hypothesis.internal.conjecture import providers
from support.agent import NotebookFile
from support.jupyter import Jupyter
from support.model import Model

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")
# Hypothesis also draws on the constants of whichever modules a worker has imported, which no seed fixes.
providers._get_local_constants = lambda: providers._local_constants


def pytest_xdist_auto_num_workers(config):
    """Workers take seconds to start, which pays only for the whole suite. A spare one fills the others' waits."""
    return min(os.cpu_count() + 1, 8) if config.args == ["tests"] else 0


@pytest.fixture
def model():
    with Model() as scripted:
        yield scripted


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """Shared, with no tools. Tests keep apart by being different users."""
    jupyter = Jupyter(tmp_path_factory.mktemp("jupyter")).start()
    yield jupyter
    jupyter.kill()


@pytest.fixture
def launch(tmp_path):
    """Starts a server for this test alone; takes the arguments of `Jupyter`."""
    started = []

    def start(**settings):
        started.append(Jupyter(tmp_path / f"jupyter{len(started)}", **settings))
        return started[-1].start()

    yield start
    for jupyter in started:
        jupyter.kill()


@pytest.fixture
def user(server):
    return server.user()


@pytest.fixture
def chat(user, model):
    return user.chat(user.profile(model))


@pytest.fixture
def notebook(server, user):
    """A file that is not written yet, in a folder of this test's own. The kernels of that folder end with the test."""
    folder = f"work-{uuid.uuid4().hex[:8]}"
    yield NotebookFile(server, f"{folder}/work.ipynb")
    headers = {"Authorization": f"token {user.token}"}
    with httpx.Client(base_url=server.url, headers=headers, trust_env=False, verify=False, timeout=60) as http:
        for session in http.get("api/sessions").json():
            if session["path"].startswith(folder):
                http.delete(f"api/sessions/{session['id']}")
