"""What a game gives to its book, from its `present/book.py`."""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from typing import Protocol

from msgspec import Struct

from veil.core.content.emblems import Emblem
from veil.core.content.packs import Pack
from veil.core.content.rules import Rules
from veil.core.content.stories.encounters import Band, Encounter
from veil.core.content.stories.journeys import Reward
from veil.core.content.stories.scenes import FoeGroup
from veil.core.language.triggers import MAX_COUNT, Counter
from veil.core.language.wording import formula_words
from veil.core.offers import percent
from veil.core.words import listed, titled


class Note(Struct, frozen=True):
    name: str
    rules: str
    flavour: str = ""


class StatBlock(Struct, frozen=True):
    """An entry of a pack, below its name and description."""

    kind: str = ""
    figures: Sequence[tuple[str, object]] = ()
    notes: Sequence[Note] = ()
    name: str = ""
    """For an entry that has none of its own."""


class Contents(Struct, frozen=True):
    """One chapter of a pack's entries."""

    title: str
    emblem: Emblem
    sections: tuple[str, ...]
    secret: bool = False


class GameBook(Protocol):
    EMBLEM: Emblem
    CHAPTERS: Sequence[Contents]
    """A section that none of them lists is for the GM."""

    def idle_sections(self, rules: Rules, /) -> Sequence[str]:
        """Those that these rules have switched off."""

    def making(self, rules: Rules, /) -> str:
        """The steps of making a character, in Markdown."""

    def examples(self, rules: Rules, /) -> Mapping[str, str]:
        """Worked examples and tables of odds in Markdown, by the number of their rule."""

    def check_words(self, tested: str, risky: bool, /) -> str: ...

    def fact_words(self, fact: str, library: Pack, /) -> tuple[str, str]:
        """One of the library's facts as a clause: when it holds, and when it does not."""

    def outcome_words(self, effects: Sequence[Struct], library: Pack, /) -> str:
        """What a scene does, told to whoever it falls on."""

    def block(self, entry: Struct, rules: Rules, library: Pack, /) -> StatBlock | None:
        """None for a kind that the workshop's card describes well enough."""


def reward_block(
    reward: Reward[Struct], words: str, gifts: Iterable[tuple[str, str] | None], library: Pack
) -> StatBlock:
    """`gifts` are the section and id of whatever each effect gives."""
    first = next((library.section(gift[0])[gift[1]] for gift in gifts if gift), reward)
    classes = listed((library.classes[id].name for id in reward.classes), "or")
    terms = [f"to the {classes}"] if classes else []
    if reward.from_act > 1:
        terms.append(f"from act {reward.from_act}")
    if reward.condition:
        terms.append(f"if {formula_words(reward.condition, library.vocabulary())}")
    kind = f"{titled(reward.rarity)} · {', '.join(map(titled, reward.pools))}"
    notes = [Note("", words), Note("", "", f"Dealt only {', '.join(terms)}." if terms else "")]
    return StatBlock(kind, notes=notes, name=reward.name or first.name)


def counter_block(counter: Counter) -> StatBlock:
    terms = [f"Begins at {counter.start}"]
    if counter.most < MAX_COUNT:
        terms.append(f"stops at {counter.most}")
    if counter.resets:
        terms.append(f"begins again after each {counter.resets}")
    kind = "One for the table" if counter.shared else "One each"
    return StatBlock(kind, notes=[Note("", listed(terms))])


def foe_count(group: FoeGroup | Band) -> str:
    return f"×{group.count} for each character" if group.each else f"×{group.count}"


def encounter_block(encounter: Encounter, library: Pack) -> StatBlock:
    foes = library.foes
    lines = "; ".join(f"{foes[each.foe].name} {foe_count(each)}" for each in encounter.foes)
    surprise = {"party": "The party is surprised", "foes": "The foes are surprised"}
    notes = [Note("Foes", lines), Note("", surprise.get(encounter.surprised, ""))]
    return StatBlock("Keep their numbers hidden" if encounter.hidden else "", notes=notes)


def party_facts(library: Pack) -> dict[str, tuple[str, str]]:
    """The words of the facts that both games know."""
    facts = {"alone": ("there is one character", "there are several characters")}
    for id, item in library.items.items():
        facts[f"has-{id}"] = anyone(f"has {item.name}")
    for id, calling in library.classes.items():
        facts[f"class-{id}"] = anyone(f"is of the class {calling.name}")
    return facts


def anyone(said: str) -> tuple[str, str]:
    return f"anyone {said}", f"nobody {said}"


def odds_table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    lines = [headings, ["---"] * len(headings), *([_cell(each) for each in row] for row in rows)]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def _cell(value: object) -> str:
    return percent(value) if isinstance(value, Fraction) else str(value)
