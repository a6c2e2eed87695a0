"""Whole adventures, played by bots."""

from collections.abc import Mapping, Sequence
from typing import Annotated

from msgspec import Meta

from veil.adventure.automatic.bots import MAX_BOTS
from veil.adventure.automatic.runs import Run, play_out, ready_party
from veil.adventure.play import find_story
from veil.core.content.files import Source
from veil.core.content.reading import read
from veil.core.content.stories.goals import Bot
from veil.core.refusal import Refusal
from veil.core.words import listed, titled
from veil.games import find_game, measures_of, open_games
from veil.lab.answers import Answer
from veil.lab.figures import percent
from veil.lab.simulation.bot_table import UNFINISHED
from veil.lab.simulation.fights import bot_notes, read_party
from veil.lab.simulation.simulator import Seed, Trial
from veil.lab.simulation.summaries import summarise
from veil.lab.simulation.tally import RESULT, Tally
from veil.lab.variant import Variant, read_variant

OUTCOME = "outcome"


class AdventureTrial(Trial, frozen=True):
    """Without a `party`, each run draws `size` ready-made characters."""

    variant: Variant
    adventure: str
    bot: Bot = "cautious"
    size: int = 3
    party: tuple[str, ...] = ()
    difficulty: int = 1

    @property
    def chunk(self) -> int:
        return 1 if self.bot == "planner" else 2

    def play(self, seed: str, tally: Tally) -> str:
        try:
            run = self._played(seed, log=False)
        except Refusal:  # A dead end or an endless fight, which a replay will name.
            tally.note(OUTCOME, UNFINISHED)
            return UNFINISHED
        tally.note(OUTCOME, "won" if run.won else "lost")
        measures_of(self.variant.game)(run.events, tally)
        return run.ending

    def log(self, seed: str) -> list[str]:
        return list(self._played(seed, log=True).log)

    def _played(self, seed: str, log: bool) -> Run:
        game, rules = self.variant.open(), dict(self.variant.settings)
        party = self.party or ready_party(game, self.size, seed)
        return play_out(game, self.adventure, party, self.bot, seed, rules, log, self.difficulty)

    def endings(self, tally: Tally) -> dict[str, str]:
        """A label for every ending that is written or was reached, the won ones first."""
        scenes = self.variant.open().library.stories()[self.adventure].scenes
        written = sorted((s.ending == "lost", id) for id, s in scenes.items() if s.ending)
        labels = {id: f"{scenes[id].name} ({scenes[id].ending})" for _, id in written}
        return labels | {id: titled(id) for id in sorted(tally[RESULT]) if id not in labels}

    def summary(self, tally: Tally, seed: Seed) -> Answer:
        library = self.variant.open().library
        party = listed(library.characters[id].name for id in self.party)
        anyone = "one ready-made character" if self.size == 1 else f"parties of {self.size}"
        title = f"{library.stories()[self.adventure].name}, played by {party or anyone}"
        won = tally.share("won", OUTCOME)
        notes = bot_notes(self.variant, self.bot, tally)
        notes.insert(1, f"The party wins {percent(won.value, 1)} of the time ({won.span}).")
        return summarise(title, tally, seed, self.endings(tally), notes)


def read_adventure(
    adventure: str,
    party: Sequence[str] = (),
    size: int | str = 3,
    bot: Bot = "cautious",
    rules: Mapping[str, object] | None = None,
    packs: Sequence[Source] = (),
    rule_set: str | Sequence[str] = "",
    difficulty: int | str = 1,
) -> AdventureTrial:
    """The adventure, by id or name, says which game it is."""
    opened, id = find_story(open_games(packs), adventure)
    game = opened.about.id
    own = [pack for pack in packs if find_game(pack.game()).about.id == game]
    variant = read_variant(game, rules, own, rule_set)
    variant, ready = read_party(variant, party)
    most = min(MAX_BOTS, len(variant.open().library.characters))
    count: int = read(len(ready) or size, Annotated[int, Meta(ge=1, le=most)], name="party size")
    hardest = opened.library.stories()[id].hardest
    level: int = read(difficulty, Annotated[int, Meta(ge=1, le=hardest)], name="difficulty")
    return AdventureTrial(variant, id, bot, count, ready, level)
