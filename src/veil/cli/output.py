"""Writing to the terminal, which must never take a pack's or a player's text for its own codes."""

import json
import re

import click

_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def printable(text: str) -> str:
    return _CONTROLS.sub("", text)


def say(text: str, err: bool = False) -> None:
    click.echo(printable(text), err=err)


def say_json(data: object) -> None:
    """JSON escapes only some of the controls by itself. Escaping the rest loses nothing."""
    text = json.dumps(data, ensure_ascii=False)
    click.echo(_CONTROLS.sub(lambda control: f"\\u{ord(control[0]):04x}", text))
