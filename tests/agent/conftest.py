import uuid

import httpx
import pytest
from support.agent import Agent, NotebookFile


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


@pytest.fixture
def agent(user, model, notebook):
    """It needs no approval, and takes images."""
    return Agent(user.chat(user.profile(model, takes_images=True), tool_approval="auto"), model, notebook.path)
