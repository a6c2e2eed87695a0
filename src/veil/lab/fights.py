"""Any party against any foes, played by bots on the real engine."""

import re
from collections.abc import Iterable, Sequence
from typing import Any

from veil.adventure.bots import MAX_BOTS
from veil.core.chance import Chance
from veil.core.files import Source
from veil.core.refusal import Refusal
from veil.core.words import counted, listed, plain, slug, titled
from veil.lab import measures
from veil.lab.answers import Answer, Row
from veil.lab.bot_table import RESULTS, BotTable
from veil.lab.comparison import differences
from veil.lab.figures import percent
from veil.lab.simulator import Seed, Trial
from veil.lab.summaries import summarise
from veil.lab.tally import RESULT, ROUNDS, Tally
from veil.lab.variant import Variant

MAX_FOES = 20
_COUNT_FIRST = re.compile(r"(?P<count>[0-9]{1,9}) ?[x×* ] ?(?P<name>.+)")
_COUNT_LAST = re.compile(r"(?P<name>.+?)(?: x| ?[×*=: ]) ?(?P<count>[0-9]{1,9})")


class Encounter(Trial, frozen=True):
    """A fight that begins at a fresh table. Subclasses say who comes to it."""

    variant: Variant
    foes: tuple[str, ...]
    bold: bool

    def muster(self, table: BotTable) -> None:
        raise NotImplementedError

    def play(self, seed: str, tally: Tally) -> str:
        table, result = self._played(seed)
        measures.note(table.events, tally)
        return result

    def log(self, seed: str) -> list[str]:
        return self._played(seed)[0].log()

    def mustered(self, seed: str) -> BotTable:
        table = BotTable(self.variant.open(), self.variant.start(), Chance(seed), self.bold)
        self.muster(table)
        return table

    def _played(self, seed: str) -> tuple[BotTable, str]:
        table = self.mustered(seed)
        return table, table.fight(self.foes)


class Fight(Encounter, frozen=True):
    party: tuple[str | dict[str, Any], ...]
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
        return summarise(
            self.title, tally, seed, results, bot_notes(self.variant, self.bold, tally)
        )


def bot_notes(variant: Variant, bold: bool, tally: Tally) -> list[str]:
    return [
        f"Rules: {variant.name}. The bots play {'boldly' if bold else 'cautiously'}.",
        f"Someone falls in {percent(measures.falls(tally).value, 1)} of runs.",
    ]


def side_by_side(before: Fight, one: Tally, after: Fight, other: Tally) -> Answer:
    """One fight under two sets of rules."""
    shares = [
        {"Party wins": t.share("won"), "Someone falls": measures.falls(t)} for t in (one, other)
    ]
    lengths = [{"Rounds": each.mean(ROUNDS)} for each in (one, other)]
    among = len(shares[0]) + len(lengths[0])
    found = differences(shares[0], shares[1], "share", among)
    found += differences(lengths[0], lengths[1], "number", among)
    sentences = [each.sentence for each in found if each.real] or [
        "No difference is more than noise."
    ]
    sentences.append(
        f"Before: {before.variant.name}, {counted(one.runs, 'run')}. "
        f"After: {after.variant.name}, {counted(other.runs, 'run')}."
    )
    rows = [Row(each.label, each.cells) for each in found]
    return Answer(after.title, sentences, ("Figure", "Before", "After", "Change", "Which is"), rows)


def read_fight(
    variant: Variant, party: Sequence[str | Source], foes: Sequence[str], bold: bool = False
) -> Fight:
    """`party` holds ready-made characters and sheets. Foes are typed as `rat` or `3 rat`."""
    ready = read_party(variant, [each for each in party if isinstance(each, str)])
    sheets = [_read_sheet(variant, each) for each in party if isinstance(each, Source)]
    if not 1 <= len(ready) + len(sheets) <= MAX_BOTS:
        known = listed(variant.open().library.characters, "or")
        raise Refusal(f"A party has 1 to {MAX_BOTS} characters, such as {known}.", "party")
    fight = Fight(variant, _read_foes(variant, foes), bold, (*ready, *sheets))
    fight.mustered("")  # Two of one name are refused here, and not in a worker.
    return fight


def _read_sheet(variant: Variant, file: Source) -> dict[str, Any]:
    written = file.parse()
    try:
        variant.open().read_sheet(written, variant.rules)
    except Refusal as refusal:
        raise Refusal(f"{file.name}: {refusal}") from None
    return written


def read_party(variant: Variant, typed: Iterable[str]) -> tuple[str, ...]:
    names = _entries(variant, "characters", typed)
    ids = tuple(variant.id_of("characters", name, "ready-made character") for name in names)
    if twice := next((id for id in ids if ids.count(id) > 1), None):
        name = variant.open().library.characters[twice].name
        raise Refusal(f"{name} is in the party twice.", "party")
    return ids


def _read_foes(variant: Variant, typed: Iterable[str]) -> tuple[str, ...]:
    foes: list[str] = []
    for entry in _entries(variant, "foes", typed):
        name, count = plain(entry[:200]), 1
        match = _COUNT_FIRST.fullmatch(name) or _COUNT_LAST.fullmatch(name)
        if match and not _is_known(variant, "foes", name):
            name, count = match["name"], int(match["count"])
        foes += [variant.id_of("foes", name, "foe")] * min(count, MAX_FOES + 1)
    if not 1 <= len(foes) <= MAX_FOES:
        raise Refusal(f"A fight has 1 to {MAX_FOES} foes.", "foes")
    return tuple(foes)


def _entries(variant: Variant, section: str, typed: Iterable[str]) -> list[str]:
    """Commas part entries, unless they belong to a name. So do spaces, between bare ids."""
    entries: list[str] = []
    for text in typed:
        for part in [text] if _is_known(variant, section, text) else re.split("[,;\n]", text):
            bare = all(
                slug(word) in variant.open().library.section(section) for word in part.split()
            )
            entries += (
                part.split() if bare and not _is_known(variant, section, part) else [part.strip()]
            )
    return entries


def _is_known(variant: Variant, section: str, word: str) -> bool:
    entries = variant.open().library.section(section)
    return any(slug(word) in (id, slug(entry.name)) for id, entry in entries.items())
