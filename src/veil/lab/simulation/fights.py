"""Any party against any foes, played by bots on the real engine."""

import re
from collections.abc import Iterable, Sequence

import tomli_w
from msgspec import structs

from veil.adventure.automatic.bots import MAX_BOTS
from veil.core.chance import Chance
from veil.core.content.files import Source
from veil.core.content.stories.goals import Bot
from veil.core.refusal import Refusal
from veil.core.words import listed, plain, slug, titled
from veil.games import measures_of, typical_of
from veil.kit.party import numbered
from veil.lab.answers import Answer
from veil.lab.figures import percent
from veil.lab.simulation import measures
from veil.lab.simulation.bot_table import RESULTS, BotTable
from veil.lab.simulation.simulator import Seed, Trial
from veil.lab.simulation.summaries import summarise
from veil.lab.simulation.tally import RESULT, Tally
from veil.lab.variant import Sheet, Variant

MAX_FOES = 20
_MANNERS: dict[Bot, str] = {
    "planner": "The bots look ahead.",
    "suggested": "The bots always take the suggestion.",
    "cautious": "The bots play cautiously.",
    "bold": "The bots play boldly.",
}
_COUNT_FIRST = re.compile(r"(?P<count>[0-9]{1,9}) ?[x×* ] ?(?P<name>.+)")
_COUNT_LAST = re.compile(r"(?P<name>.+?)(?: x| ?[×*=: ]) ?(?P<count>[0-9]{1,9})")


class FreshFight(Trial, frozen=True):
    """A fight that begins at a fresh table. Subclasses say who comes to it."""

    variant: Variant
    foes: tuple[str, ...]
    bot: Bot

    @property
    def chunk(self) -> int:
        return 1 if self.bot == "planner" else 10

    def muster(self, table: BotTable) -> None:
        raise NotImplementedError

    def play(self, seed: str, tally: Tally) -> str:
        table, result = self._played(seed)
        measures_of(self.variant.game)(table.events, tally)
        return result

    def log(self, seed: str) -> list[str]:
        return self._played(seed)[0].log()

    def mustered(self, seed: str) -> BotTable:
        table = BotTable(self.variant.open(), self.variant.start(), Chance(seed), self.bot)
        self.muster(table)
        return table

    def _played(self, seed: str) -> tuple[BotTable, str]:
        table = self.mustered(seed)
        return table, table.fight(self.foes)


class Fight(FreshFight, frozen=True):
    party: tuple[str | Sheet, ...]
    """Ready-made characters by id, and sheets."""

    def muster(self, table: BotTable) -> None:
        for character in self.party:
            table.admit(character)

    @property
    def title(self) -> str:
        table = self.mustered("")
        counts = {table.game.library.foes[id].name: self.foes.count(id) for id in self.foes}
        foes = [name if count == 1 else f"{name} ×{count}" for name, count in counts.items()]
        return (
            f"{listed(each.name for each in table.game.party(table.state))} against {listed(foes)}"
        )

    def summary(self, tally: Tally, seed: Seed) -> Answer:
        shown = [each for each in RESULTS if each in ("won", "lost") or tally[RESULT][each]]
        results = {each: titled(each) for each in shown}
        return summarise(self.title, tally, seed, results, bot_notes(self.variant, self.bot, tally))


def bot_notes(variant: Variant, bot: Bot, tally: Tally) -> list[str]:
    return [
        f"Rules: {variant.name}. {_MANNERS[bot]}",
        f"Someone falls in {percent(measures.falls(tally).value, 1)} of runs.",
    ]


def read_fight(
    variant: Variant, party: Sequence[str | Source], foes: Sequence[str], bot: Bot = "cautious"
) -> Fight:
    """`party` holds ready-made characters, classes and sheets. A foe is `rat` or `3 rat`."""
    variant, ready = read_party(variant, [each for each in party if isinstance(each, str)])
    sheets = [_read_sheet(variant, each) for each in party if isinstance(each, Source)]
    if not (ready or sheets):
        known = listed(variant.open().library.characters, "or")
        raise Refusal(f"The party is missing; name a class, or {known}.", "party")
    if len(ready) + len(sheets) > MAX_BOTS:
        raise Refusal(f"A party has at most {MAX_BOTS} characters.", "party")
    fight = Fight(variant, _read_foes(variant, foes), bot, (*ready, *sheets))
    fight.mustered("")  # Two of one name are refused here, and not in a worker.
    return fight


def _read_sheet(variant: Variant, file: Source) -> Sheet:
    written = file.parse()
    try:
        variant.open().read_sheet(written, variant.rules)
    except Refusal as refusal:
        raise Refusal(f"{file.name}: {refusal}") from None
    return written


def read_party(variant: Variant, typed: Iterable[str]) -> tuple[Variant, tuple[str, ...]]:
    """A class stands for a typical member of it, who joins the variant's ready-made characters."""
    library, ids = variant.open().library, list[str]()
    made: dict[str, Sheet] = {}
    for word in _entries(variant, ("characters", "classes"), typed)[: MAX_BOTS + 1]:
        if _is_known(variant, ["classes"], word) and not _is_known(variant, ["characters"], word):
            class_ = variant.id_of("classes", word, "class")
            [name] = numbered(library.classes[class_].name, (str(s["name"]) for s in made.values()))
            ids.append(f"typical-{len(made)}")
            made[ids[-1]] = typical_of(variant.game)(class_, library.classes[class_], name)
        elif (id := variant.id_of("characters", word, "ready-made character or class")) in ids:
            raise Refusal(f"{library.characters[id].name} is in the party twice.", "party")
        else:
            ids.append(id)
    if made:
        pack = Source("classes", tomli_w.dumps({"game": variant.game, "characters": made}))
        variant = structs.replace(variant, packs=(*variant.packs, pack))
    return variant, tuple(ids)


def _read_foes(variant: Variant, typed: Iterable[str]) -> tuple[str, ...]:
    foes: list[str] = []
    for entry in _entries(variant, ["foes"], typed):
        name, count = plain(entry[:200]), 1
        match = _COUNT_FIRST.fullmatch(name) or _COUNT_LAST.fullmatch(name)
        if match and not _is_known(variant, ["foes"], name):
            name, count = match["name"], int(match["count"])
        foes += [variant.id_of("foes", name, "foe")] * min(count, MAX_FOES + 1)
    if not 1 <= len(foes) <= MAX_FOES:
        raise Refusal(f"A fight has 1 to {MAX_FOES} foes.", "foes")
    return tuple(foes)


def _entries(variant: Variant, sections: Sequence[str], typed: Iterable[str]) -> list[str]:
    """Commas part entries, unless they belong to a name. So do spaces, between known words."""
    entries: list[str] = []
    for text in typed:
        for part in [text] if _is_known(variant, sections, text) else re.split("[,;\n]", text):
            words = [part.strip()] if _is_known(variant, sections, part) else part.split()
            several = all(_is_known(variant, sections, word) for word in words)
            entries += words if several else [part.strip()]
    return entries


def _is_known(variant: Variant, sections: Sequence[str], word: str) -> bool:
    entries = (e for name in sections for e in variant.open().library.section(name).items())
    return any(slug(word) in (id, slug(entry.name)) for id, entry in entries)
