"""What reaches the terminal, and what happens when nothing can."""

import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

from tests.adventure.playing import FORD

CODES = r"\u001b]0;title\u0007\u009b2J"


@pytest.mark.parametrize(
    "command",
    [
        "pack check loud.toml",
        "pack check broken.toml",
        "pack list --pack loud.toml",
        "pack list --pack loud.toml --json",
        "play ford --pack loud.toml --auto --seed 1",
        "play ford --pack loud.toml --auto --seed 1 --json",
        "sim adventure ford --pack loud.toml --runs 2 --seed 1 --workers 1",
        "sim adventure ford --pack loud.toml --runs 2 --seed 1 --workers 1 --csv",
        "sim adventure ford --pack loud.toml --seed 1 --replay 1",
    ],
)
def test_a_packs_escape_codes_never_reach_the_terminal(veil, command):
    loud = re.sub(r'((?:text|label|name) = "[^"]*)"', lambda m: f'{m[1]}{CODES}"', FORD.read_text())
    loud += f'\n[items."bell{CODES}"]\nname = "Bell"\n'
    Path("loud.toml").write_text(loud)
    Path("broken.toml").write_text(f'{loud}"key{CODES}" = 1\n')
    status, out, error = veil.run(*command.split())
    assert status == (2 if "broken" in command else 0), error
    assert not set(out + error) & set("\x1b\x07\x9b")
    if "--json" in command:
        assert json.loads(out)


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="Needs a device that is always full.")
@pytest.mark.parametrize("command", ["roll d6", "odds roll d6"])
@pytest.mark.parametrize(
    ("redirect", "status", "said"),
    [
        (">/dev/full", 1, "The output could not be written: No space left on device.\n"),
        (">/dev/full 2>&1", 1, ""),
        (">&- <&-", 0, ""),
    ],
)
def test_a_full_or_closed_output_gives_no_traceback(command, redirect, status, said):
    line = ["sh", "-c", f'"$0" -m veil {command} {redirect}', sys.executable]
    done = subprocess.run(line, capture_output=True, text=True, timeout=120, check=False)
    assert (done.returncode, done.stderr) == (status, said)
