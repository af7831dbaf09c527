import pytest
from support.agent import Agent


@pytest.fixture
def agent(user, model, notebook):
    """It needs no approval, and takes images."""
    return Agent(user.chat(user.profile(model, takes_images=True), tool_approval="auto"), model, notebook.path)
