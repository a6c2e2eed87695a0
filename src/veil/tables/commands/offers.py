"""What one seat can do: the game's offers and the table's own, together."""

from msgspec.structs import replace

from veil.core.offers import Form, Odds, Option, Prompt
from veil.tables.commands import seats, setup, stand_ins, talk, throws, undo
from veil.tables.log.lines import LogReader
from veil.tables.play import TableCommand, TablePlay
from veil.tables.saves.records import Entry


def prompt(play: TablePlay) -> Prompt | None:
    if asked := throws.prompt(play):
        return asked
    owed = play.referee.prompt(play.state.game, play.seat)
    if owed is None or any(throws.holding_up(play, each.command) for each in owed.options):
        return None
    return replace(owed, options=tuple(with_odds(play, each) for each in owed.options))


def options(play: TablePlay, last_move: Entry | None, reader: LogReader) -> list[Option]:
    """Without their odds, which are worked out only for those that someone will read."""
    if play.seat.role == "watcher":
        return []
    offered = play.referee.options(play.state.game, play.seat)
    if play.state.throws:
        offered = [each for each in offered if not throws.holding_up(play, each.command)]
    found = [*throws.options(play), *offered, *stand_ins.options(play)]
    if play.seat.is_gm and last_move:
        found.append(undo.option(last_move, reader))
    return found


def odds(play: TablePlay, option: Option) -> tuple[Odds, ...]:
    shown = play.state.settings.odds and not isinstance(option.command, TableCommand)
    return play.referee.odds(play.state.game, play.seat, option.command) if shown else ()


def with_odds(play: TablePlay, option: Option) -> Option:
    found = odds(play, option)
    return option if found == option.odds else replace(option, odds=found)


def forms(play: TablePlay) -> list[Form]:
    if play.seat.role == "watcher":
        return []
    found = list(play.referee.forms(play.state.game, play.seat))
    if not play.state.settings.real_cards:
        found = [kept for form in found if (kept := _without_real_cards(form))]
    return [*found, *talk.forms(play), *seats.forms(play), *setup.forms(play)]


def _without_real_cards(form: Form) -> Form | None:
    real = [field for field in form.fields if field.kind in ("cards", "dice")]
    if any(field.required for field in real):
        return None
    return replace(form, fields=tuple(field for field in form.fields if field not in real))
