import pytest

from tests.chromium import chromium
from tests.devices import PHONE, Device
from tests.serving import Server


# Playwright holds the thread's event loop while it is open, so it must not outlive a module.
@pytest.fixture(scope="module")
def browser():
    with chromium() as opened:
        yield opened


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("server")) as serving:
        yield serving
    assert "Traceback" not in serving.output, serving.output


@pytest.fixture
def device(browser):
    made = []

    def new(size=PHONE, **options):
        made.append(Device(browser, size, **options))
        return made[-1]

    yield new
    for each in made:
        each.context.close()
    assert [error for each in made for error in each.errors] == []
