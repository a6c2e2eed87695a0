"""Internal: the `veil` command. Heavy imports happen inside commands, so that help is quick."""

import errno
import io
import os
import sys
from pathlib import Path
from typing import TextIO

import click

from veil.cli import content, hosting, lab, play, publish, tools
from veil.cli.groups import SharedGroup
from veil.cli.output import say
from veil.core.refusal import Refusal


@click.group(
    cls=SharedGroup,
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="veil", prog_name="Veil")
@click.pass_context
def veil(context: click.Context) -> None:
    """Beyond the Veil and Through the Veil: at a table, alone, or in the lab."""
    if context.invoked_subcommand is None:
        click.echo(context.get_help())


for _command in (
    *hosting.COMMANDS,
    play.play,
    tools.roll,
    *content.COMMANDS,
    *lab.COMMANDS,
    publish.publish,
):
    veil.add_command(_command)


_UNWRITABLE = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EBADF, errno.EIO)


def main(arguments: list[str] | None = None) -> None:
    # Python leaves a stream that was closed before it started as None.
    sys.stdin = sys.stdin or io.TextIOWrapper(io.BytesIO())
    sys.stdout, sys.stderr = sys.stdout or _nowhere(), sys.stderr or _nowhere()
    for stream in (sys.stdout, sys.stderr):
        # Suits and names must survive a pipe on a system whose default encoding lacks them.
        stream.reconfigure(encoding="utf-8", errors="replace")  # type: ignore[union-attr]
    try:
        sys.exit(veil.main(arguments, "veil", standalone_mode=False) or 0)
    except Refusal as refusal:
        _leave(refusal.sentence, 2)
    except click.ClickException as error:
        _leave(error.format_message(), 2)
    except (click.Abort, KeyboardInterrupt):
        _leave("Stopped.", 130)
    except BrokenPipeError:
        _abandon(sys.stdout)
        sys.exit(1)
    except OSError as error:
        if error.errno not in _UNWRITABLE:
            raise
        _abandon(sys.stdout)
        _leave(f"The output could not be written: {error.strerror}.", 1)


def _nowhere() -> TextIO:
    return Path(os.devnull).open("w", encoding="utf-8")


def _abandon(stream: TextIO) -> None:
    """Python would try what is left in its buffer once more as it exits, and complain."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def _leave(sentence: str, status: int) -> None:
    try:
        say(sentence, err=True)
    except OSError:
        _abandon(sys.stderr)
    sys.exit(status)
