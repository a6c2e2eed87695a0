"""The manual's pages on the API and on hosting say what the server does."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

from tests.api.seats import answer, table
from veil.adventure.referee import Referee
from veil.games import open_game
from veil.tables import limits
from veil.tables.saves.codec import codec_of

DOCS = Path(__file__).parents[2] / "docs"
API, HOSTING = ((DOCS / name).read_text(encoding="utf-8") for name in ("api.md", "hosting.md"))


def test_the_example_plays_a_check(server):
    (example,) = re.findall(r"```python\n(.*?)```", API, re.DOTALL)
    command = [
        sys.executable,
        "-X",
        "utf8",
        "-c",
        example.replace("http://127.0.0.1:8000", server.url),
    ]
    told = subprocess.check_output(command, env=os.environ | {"no_proxy": "*"}, encoding="utf-8")
    assert re.search(r"(a pass|a fail\w*|passes.*)\.$", told), told


def test_every_route_is_listed(http):
    paths = answer(http.get("/openapi.json"))["paths"]
    served = {(method.upper(), path) for path in paths for method in paths[path]}
    listed = re.findall(r"`(GET|POST|DELETE) (/api\S*|…\S*)`", API)
    assert {(method, path.replace("…", "/api/tables/{id}")) for method, path in listed} == served


def test_the_commands_are_accepted_as_printed(http):
    gm, player = table(http, players=1)
    printed = re.findall(r'\| `(\{"type[^{]*?\})` \| (\w+)', API)
    codec = codec_of(Referee(open_game("beyond")))
    at_once = {"say", "check", "use_real_dice", "damage", "note", "undo"}
    for text, who in printed:
        command = json.loads(text)
        codec.command(command)
        # The others need a table in some particular state, so they are only read.
        if command["type"] in at_once:
            at_once.remove(command["type"])
            answer((gm if who == "GM" else player).post("/commands", command))
    assert not at_once


def test_every_limit_is_stated():
    stated = HOSTING.partition("## Limits")[2].partition("\n## ")[0]
    for name, limit in vars(limits).items():
        if name.isupper():
            figure = f"{limit // 10**6} MB" if name.endswith("BYTES") else f"{limit:,}"
            assert re.search(rf"(?<![\d,]){figure}(?!,?\d)", stated), name
