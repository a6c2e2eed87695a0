"""Internal: the `veil` command. Heavy imports happen inside commands, so that help is quick."""

import os
import sys

import click

from veil.cli import content, hosting, lab, play, tools
from veil.core.refusal import Refusal


@click.group(invoke_without_command=True, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="veil", prog_name="Veil")
@click.pass_context
def veil(context: click.Context) -> None:
    """Beyond the Veil and Through the Veil: at a table, alone, or in the lab."""
    if context.invoked_subcommand is None:
        click.echo(context.get_help())


for _command in (*hosting.COMMANDS, play.play, *tools.COMMANDS, *content.COMMANDS, *lab.COMMANDS):
    veil.add_command(_command)


def main(arguments: list[str] | None = None) -> None:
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
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)


def _leave(sentence: str, status: int) -> None:
    click.echo(sentence, err=True)
    sys.exit(status)
