import shlex

import pytest

from tests.docs.test_manual import blocks

COMMANDS = "".join(blocks("lab.md", "sh")).splitlines()


@pytest.mark.parametrize("line", COMMANDS, ids=[" ".join(line.split()[1:3]) for line in COMMANDS])
def test_a_command_of_the_manual_works(veil, line):
    assert len(veil.says(*shlex.split(line, comments=True)[1:]).splitlines()) > 3
