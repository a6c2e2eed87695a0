from tests.tables.conftest import room  # noqa: F401
