import pytest
from support.postgres import fresh_url
from support.stores import InProcess

from jupyter_hosted_chat.store.database import Database


@pytest.fixture(params=["sqlite", "postgresql"])
def database_url(request):
    """An empty database of each kind; None means SQLite in the state directory."""
    return fresh_url() if request.param == "postgresql" else None


@pytest.fixture
def database(tmp_path, database_url):
    """Opened, with `tmp_path` as its state directory."""
    opened = Database(tmp_path, database_url)
    yield opened
    opened.close()


@pytest.fixture
def here(tmp_path, database_url):
    """The services, with `tmp_path` as their state directory."""
    with InProcess(tmp_path, database_url) as services:
        yield services
