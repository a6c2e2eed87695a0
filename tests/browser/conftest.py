import pytest

from tests.chromium import chromium
from tests.devices import LAPTOP, PHONE, Device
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


@pytest.fixture
def party(server, device):
    """`party("beyond", "Hob")` is a GM's laptop, and a phone for each ready-made character."""

    def gather(game, *characters, size=PHONE):
        gm = device(LAPTOP).start(server.url, game)
        invite, phones = gm.invite(), []
        for name, character in zip(("Ana", "Ben", "Cy"), characters, strict=False):
            phones.append(device(size).join(invite, name))
            phones[-1].tap(f"Play {character}")
            gm.reads(character)
        return gm, *phones

    return gather
