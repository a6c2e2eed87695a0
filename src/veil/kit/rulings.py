"""G1: the GM's ruling on a rule value, for one character or foe. It is a trait, and the last."""

from collections.abc import Callable, Mapping

from msgspec.structs import replace

from veil.core.content.rules import Rules, Trait, Value, describe, read_rules, verify_trait
from veil.core.offers import Choice, Field
from veil.core.refusal import Refusal
from veil.core.words import find, listed

RULING = "the GM's ruling"
_MOST_STEPS = 99

RulesUnder = Callable[[Trait], Rules]
"""Someone's rules, were this the ruling on them."""


def typed_value(kind: type[Rules], rule: str, value: Value) -> dict[str, Value]:
    """A rule and its value as the GM typed them, if a ruling can change it."""
    name = find(describe(kind), rule, "rule value", "rule").name
    try:
        values = {name: getattr(read_rules(kind(), {name: value}), name)}
    except Refusal as refusal:
        raise Refusal(refusal.sentence, "value") from None
    verify_trait(kind, Trait(name=RULING, set=values))
    return values


def amended(old: Trait | None, values: Mapping[str, Value], under: RulesUnder) -> Trait | None:
    """The ruling under which someone has these values, or None if they need none."""
    ruling = old or Trait(name=RULING)
    for name, wanted in values.items():
        settings = {key: value for key, value in ruling.set.items() if key != name}
        steps = {key: step for key, step in ruling.add.items() if key != name}
        ruling = _reaching(replace(ruling, set=settings, add=steps), name, wanted, under)
    return ruling if ruling.set or ruling.add else None


def _reaching(ruling: Trait, name: str, wanted: Value, under: RulesUnder) -> Trait:
    """A number is ruled as a difference if it can be, so that gear and growth still move it."""
    moved = ruling
    # A sum past a value's bounds is cut off, so one step may not be enough.
    for _ in range(_MOST_STEPS):
        now = getattr(under(moved), name)
        if now == wanted:
            return moved
        if type(wanted) is not int:
            break
        moved = replace(moved, add={**moved.add, name: moved.add.get(name, 0) + wanted - now})
    return replace(ruling, set={**ruling.set, name: wanted})


def bending_fields(kind: type[Rules], usual: str | None = None) -> tuple[Field, Field]:
    """Which rule value the GM bends, and to what."""
    choices = tuple(
        Choice(value.label, value.name, listed([each for each, _ in value.choices], "or"))
        for value in describe(kind).values()
        if value.personal
    )
    return (
        Field("rule", "Rule", "choice", usual, choices=choices),
        Field("value", "Its value", hint="A number, yes or no, or one of the rule's own words."),
    )
