import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


@pytest.fixture
def hasty_planner(monkeypatch):
    """For long play in which it matters that the planner moves, and not how well."""
    monkeypatch.setattr("veil.adventure.planner.race.MAX_WORLDS", 4)
    monkeypatch.setattr("veil.adventure.planner.fights.ROUNDS", 1)
    monkeypatch.setattr("veil.adventure.planner.choosing.MOST_MOVES", 2)
    monkeypatch.setattr("veil.adventure.planner.builds.MOST_STEPS", 20)
    monkeypatch.setattr("veil.adventure.planner.story.MOST_STEPS", 20)
    monkeypatch.setattr("veil.adventure.planner.story.TO_THE_END", 20)
