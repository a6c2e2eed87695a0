"""One way to play a game: its packs and its house rules."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import TypeVar

from msgspec import Struct

from veil.adventure.state import GameState
from veil.core.content.files import Source
from veil.core.content.rules import Rules, Value, describe, house_rules, read_rules
from veil.core.game import AnyGame
from veil.core.refusal import Refusal
from veil.core.words import Named, listed, quoted, slug, suggest, titled
from veil.games import find_game, open_game
from veil.kit.house_rules import named_sets, under_sets

R = TypeVar("R", bound=Rules)

Sheet = dict[str, object]
"""A character sheet, as written."""


class Variant(Struct, frozen=True):
    game: str
    packs: tuple[Source, ...] = ()
    settings: tuple[tuple[str, Value], ...] = ()
    name: str = "As drafted"

    def open(self) -> AnyGame:
        return open_game(self.game, self.packs)

    def start(self) -> GameState:
        return _start(self)

    @property
    def rules(self) -> Rules:
        return self.open().rules(self.start())

    def rules_as(self, kind: type[R]) -> R:
        """For a game's own studies, which know whose rules they are."""
        rules = self.rules
        assert isinstance(rules, kind)
        return rules

    def id_of(self, section: str, word: str, kind: str) -> str:
        """The id of a pack's entry, given that or its name."""
        entries: Mapping[str, Named] = self.open().library.section(section)
        known = {slug(entry.name): id for id, entry in entries.items()} | {id: id for id in entries}
        if (id := known.get(slug(word[:200]))) is None:
            raise Refusal(f"There is no {kind} called {quoted(word)}{suggest(word, entries)}")
        return id

    def changes_from(self, other: "Variant") -> list[str]:
        """Each rule value that differs, in words."""
        pairs = (
            (value, getattr(other.rules, name), getattr(self.rules, name))
            for name, value in describe(self.open().library.RULES).items()
        )
        values = [
            f"{v.label}: {v.words(now)} (was {v.words(was)})" for v, was, now in pairs if was != now
        ]
        ours, theirs = self.rules.sets.split(), other.rules.sets.split()
        added = [f"With the triggers of {titled(id)}" for id in ours if id not in theirs]
        dropped = [f"Without the triggers of {titled(id)}" for id in theirs if id not in ours]
        return [*values, *added, *dropped]

    def plays_like(self, other: "Variant") -> bool:
        return (self.rules, self.open().library) == (other.rules, other.open().library)


@lru_cache(maxsize=32)
def _start(variant: Variant) -> GameState:
    state: GameState = variant.open().start(dict(variant.settings))
    return state


def read_variant(
    game: str,
    rules: Mapping[str, object] | None = None,
    packs: Sequence[Source] = (),
    rule_set: str | Sequence[str] = "",
) -> Variant:
    """`rules`, as typed, apply on top of the packs' sets of house rules that `rule_set` names."""
    id = find_game(game).about.id
    library = open_game(id, tuple(packs)).library
    ids = named_sets(library.house_rules, rule_set)
    base = under_sets(library.RULES(), library.house_rules, ids)
    names = [*(library.house_rules[each].name for each in ids), *(pack.name for pack in packs)]
    chosen = read_rules(base, rules or {})
    settings = house_rules(chosen)
    names += spelt({n: v for n, v in settings.items() if v != getattr(base, n)})
    restored = {n: getattr(library.RULES(), n) for n in house_rules(base) if n not in settings}
    names += spelt(restored)
    if chosen.sets:
        settings["sets"] = " ".join(named_sets(library.house_rules, chosen.sets.split()))
    return Variant(id, tuple(packs), tuple(settings.items()), listed(names) or "As drafted")


def spelt(settings: Mapping[str, Value]) -> list[str]:
    """House rules as `--rule` takes them."""
    return [f"{name}={str(value).lower()}" for name, value in settings.items()]
