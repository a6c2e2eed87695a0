import json
from pathlib import Path

import pytest

from tests.cli.conftest import veil

__all__ = ["veil"]


@pytest.fixture(scope="session")
def answers():
    """Exact figures that were worked out with no part of Veil."""
    return json.loads(Path(__file__).with_name("answers.json").read_text())
