from collections import Counter
from zlib import crc32

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption(
        "--brief",
        action="store_true",
        help="leave out `long` tests, and half the cases of `sampled` tests and browser tests",
    )


def _is_in_the_sample(item, place):
    """Parity of the bits, so that a grid of cases keeps each value. The name picks the half."""
    if item.get_closest_marker("sampled") or item.path.parent.name == "browser":
        is_one_of_several = hasattr(item, "callspec")
        half = crc32(item.originalname.encode()) % 2
        return not is_one_of_several or place.bit_count() % 2 == half
    return True


def pytest_collection_modifyitems(config, items):
    if not config.getoption("--brief"):
        return
    kept, left_out, places = [], [], Counter()
    for item in items:
        test = item.nodeid.partition("[")[0]
        stays = _is_in_the_sample(item, places[test]) and not item.get_closest_marker("long")
        places[test] += 1
        (kept if stays else left_out).append(item)
    config.hook.pytest_deselected(items=left_out)
    items[:] = kept


@pytest.fixture
def hasty_planner(monkeypatch):
    """For long play in which it matters that the planner moves, and not how well."""
    monkeypatch.setattr("veil.adventure.planner.race.MAX_WORLDS", 4)
    monkeypatch.setattr("veil.adventure.planner.fights.ROUNDS", 1)
    monkeypatch.setattr("veil.adventure.planner.choosing.MOST_MOVES", 2)
    monkeypatch.setattr("veil.adventure.planner.builds.MOST_STEPS", 20)
    monkeypatch.setattr("veil.adventure.planner.spoils.MOST_STEPS", 20)
    monkeypatch.setattr("veil.adventure.planner.story.MOST_STEPS", 20)
    monkeypatch.setattr("veil.adventure.planner.story.TO_THE_END", 20)
