import pytest

from tests.tables.room import Room


@pytest.fixture
def room(tmp_path):
    with Room(f"sqlite:///{tmp_path / 'veil.db'}") as room:
        yield room
