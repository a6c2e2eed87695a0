import pytest

from tests.api.seats import visitor
from tests.serving import Server


@pytest.fixture(scope="session")
def shared_server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("api")) as server:
        yield server


@pytest.fixture
def server(shared_server):
    """Whatever a test sends, the server has nothing to complain of."""
    before = shared_server.output
    yield shared_server
    assert "Traceback" not in shared_server.output.removeprefix(before)


@pytest.fixture
def http(server):
    with visitor(server) as http:
        yield http
