import io
import json
import sys

import pytest

from veil.cli import main


class Command:
    """Runs `veil` in this process, through its real entry point."""

    def __init__(self, capsys, monkeypatch):
        self._capsys, self._monkeypatch = capsys, monkeypatch

    def run(self, *arguments, typed=b""):
        self._monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(typed)))
        with pytest.raises(SystemExit) as stopped:
            main([str(each) for each in arguments])
        return stopped.value.code, *self._capsys.readouterr()

    def says(self, *arguments, typed=b""):
        status, out, error = self.run(*arguments, typed=typed)
        assert (status, error) == (0, "")
        return out

    def json(self, *arguments):
        return json.loads(self.says(*arguments, "--json"))

    def refuses(self, *arguments, typed=b""):
        status, _, error = self.run(*arguments, typed=typed)
        assert status == 2
        return error.strip()


@pytest.fixture
def veil(capsys, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    return Command(capsys, monkeypatch)
