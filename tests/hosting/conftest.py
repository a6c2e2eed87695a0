import pytest

from tests.hosting.programs import Postgres
from tests.tables.room import Room


@pytest.fixture(scope="session")
def postgres():
    with Postgres() as postgres:
        yield postgres


@pytest.fixture(params=["sqlite", "postgresql"])
def database(request, tmp_path):
    if request.param == "sqlite":
        return f"sqlite:///{tmp_path / 'veil.db'}"
    return request.getfixturevalue("postgres").new_database()


@pytest.fixture
def room(database):
    with Room(database) as room:
        yield room
