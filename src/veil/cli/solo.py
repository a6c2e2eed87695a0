"""A solo game in the terminal. It is an ordinary table, saved in the ordinary database."""

import asyncio
from collections.abc import Mapping, Sequence

import msgspec

from veil.cli.terminal import Terminal
from veil.core.chance import Chance
from veil.core.content.files import Source
from veil.core.game import AnyGame
from veil.core.offers import Form, Option
from veil.core.purposes import Purpose
from veil.core.refusal import Refusal
from veil.tables.hall import Hall
from veil.tables.saves.recovery import listing
from veil.tables.sitting import Sitting
from veil.tables.storage.database import checkpoint, open_database, read_url
from veil.tables.storage.store import Store

_FOR_A_SHARED_TABLE: tuple[Purpose, ...] = ("say", "talk", "settings", "seats", "direct")


def play_alone(
    game: AnyGame,
    adventure: str,
    seed: int | None,
    afresh: bool,
    database: str | None,
    rules: Mapping[str, object],
    packs: Sequence[Source],
    difficulty: int = 1,
) -> None:
    dealt = str(seed) if seed is not None and adventure in game.library.journeys else ""
    begin = {
        "type": "begin_adventure",
        "adventure": adventure,
        "seed": dealt,
        "difficulty": difficulty,
    }
    store, terminal = Store(open_database(read_url(database))), Terminal()
    name = f"{game.library.stories()[adventure].name[:60]}, in the terminal"
    saved = [] if afresh else [table.id for table in listing(store) if table.name == name]

    async def sit(hall: Hall) -> Sitting:
        if saved:
            sitting = await hall.recover(saved[-1])
            if not (sitting.story and sitting.story.ending):
                terminal.say("Resuming your saved game, under its own rules. --new begins again.")
                return sitting
        return await hall.create(
            game.about.id, name, gm=False, player="Wanderer", rules=rules, packs=packs
        )

    # The loop runs only between questions, so that Ctrl-C at a question is an ordinary one.
    with asyncio.Runner() as runner:
        running = Hall(store, Chance(seed)).running()
        sitting = runner.run(sit(runner.run(running.__aenter__())))
        try:
            while command := _turn(terminal, sitting, begin):
                try:
                    runner.run(sitting.perform(command))
                    checkpoint(store.engine)  # The terminal may be closed at any question.
                except Refusal as refusal:
                    if command == begin:  # Nobody is asked first, so it would be tried for ever.
                        raise
                    terminal.warn(refusal.sentence)
        finally:
            runner.run(running.__aexit__(None, None, None))


def _turn(terminal: Terminal, sitting: Sitting, begin: object) -> object:
    """The next command, or None when the player stops or the story has ended."""
    terminal.catch_up(sitting.log())
    prompt, story = sitting.prompt, sitting.story
    if story and story.ending and not prompt:
        terminal.say(f"The end. {'You prevailed' if story.ending == 'won' else 'All is lost'}.")
        return None
    if story is None and sitting.game.characters and not sitting.waiting:
        return begin
    others: list[Option | Form] = [*sitting.options, *sitting.forms]
    others = [offer for offer in others if offer.purpose not in _FOR_A_SHARED_TABLE]
    command = terminal.choose(sitting.about.id, sitting.game, prompt, others)
    if command is None:
        terminal.say("Saved. The same command resumes it.")
    return msgspec.to_builtins(command)
