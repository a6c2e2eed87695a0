"""The manual's examples, run as they are printed."""

import doctest
import re
import shlex
from pathlib import Path

import pytest

import veil
from tests.serving import veil as run
from veil.games import GAME_IDS

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"(?ms)^```{language}\n(.*?)^```", (ROOT / "docs" / page).read_text("utf-8"))


def test_the_python_examples():
    example = doctest.DocTestParser().get_doctest(blocks("python.md", "pycon")[0], {}, "", "", 0)
    failed, tried = doctest.DocTestRunner().run(example)
    assert (failed, tried > 5) == (0, True)


def test_the_public_names_are_the_documented_ones():
    documented = re.findall(r"(?m)^\| `(\w+)", (ROOT / "docs/python.md").read_text("utf-8"))
    assert sorted(documented) == sorted(veil.__all__)


@pytest.mark.parametrize("page", ["packs.md", "playing.md"])
def test_the_commands(page, tmp_path, monkeypatch):
    monkeypatch.setenv("VEIL_DATABASE", f"sqlite:///{tmp_path / 'veil.db'}")
    (tmp_path / "wardens.toml").write_text(blocks("packs.md", "toml")[0], "utf-8")
    for line in "".join(blocks(page, "sh")).splitlines():
        done = run(*shlex.split(line, comments=True)[1:], cwd=tmp_path, input="")
        assert (done.returncode, bool(done.stdout)) == (0, True), f"{line}\n{done.stderr}"


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.+)", page.read_text("utf-8"))
    return {re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    prose = re.sub(r"`[^`\n]*`", "", page.read_text("utf-8"))
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"


def test_every_file_that_the_architecture_names_exists():
    page = (ROOT / "docs/architecture.md").read_text("utf-8")
    named = re.findall(r"`([\w/]+/[\w/]*(?:\.\w+)?)`", page)
    games = [ROOT / "src/veil/games" / id for id in GAME_IDS]

    def exists(path):
        shared = any((folder / path).exists() for folder in (ROOT, ROOT / "src/veil"))
        return shared or all((game / path).exists() for game in games)

    assert [path for path in named if not exists(path)] == []
    assert len(named) > 10
