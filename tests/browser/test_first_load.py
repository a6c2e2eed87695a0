import pytest

LOADED = """() => [...performance.getEntriesByType('navigation'),
    ...performance.getEntriesByType('resource')].map(e => [e.name, e.transferSize])"""


@pytest.mark.parametrize("game", ["beyond", "through"])
def test_a_new_phone_loads_a_table_in_under_300_kb_from_one_host(server, device, game):
    host = device().start(server.url, game, gm=False)
    host.tap("Play ")
    host.tap("Begin ", host.tray)
    phone = device(storage_state=host.context.storage_state())
    phone.page.goto(host.page.url)
    loaded = dict(phone.seated().page.evaluate(LOADED))
    assert all(name.startswith(server.url) for name in loaded)
    assert 20_000 < sum(loaded.values()) < 300_000, loaded
