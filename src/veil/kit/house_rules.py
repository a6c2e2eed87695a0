"""Changing a table's house rules (G1), one by one or to a set from the packs."""

import re
from collections.abc import Mapping, Sequence
from typing import Annotated, Generic, cast

from msgspec import Meta, Struct
from msgspec.structs import replace

from veil.core.content.packs import HouseRuleSet
from veil.core.content.rules import (
    R,
    Rules,
    RuleValue,
    Value,
    as_saved,
    describe,
    house_rules,
    read_rules,
    to_save,
)
from veil.core.log import Line
from veil.core.memo import by_identity
from veil.core.offers import Choice, Field, Form
from veil.core.play import Command, Event, Play
from veil.core.refusal import Refusal
from veil.core.words import Text, find_id, listed, titled
from veil.kit.model import L, S, State, changed


class HouseRulesChanged(Event[State], frozen=True):
    values: dict[str, Value]

    def apply(self, state: State) -> State:
        kind = type(state.rules)
        return changed(state, rules=read_rules(kind(), as_saved(kind, self.values)))

    def tell(self, state: State) -> Line:
        rules = self.apply(state).rules
        known, ours = describe(type(rules)), house_rules(rules)
        changes = [f"“{known[n].label}: {known[n].words(v)}”" for n, v in ours.items()]
        changes += [f"“{titled(id)}”" for id in rules.sets.split()]
        text = f"The house rules are now {listed(changes)}." if changes else "No house rules apply."
        return Line(
            text, "ruling", tuple(dict.fromkeys(known[n].number for n in ours)), kind="bookkeeping"
        )


def named_sets(sets: Mapping[str, HouseRuleSet[Struct]], named: str | Sequence[str]) -> list[str]:
    """The ids of sets as typed: a list, or ids or names with commas between them."""

    def id_of(word: str) -> str:
        return find_id(sets, word.strip()[:200], "set of house rules", "named")

    ids = []
    for words in filter(None, [named] if isinstance(named, str) else named):
        try:
            ids.append(id_of(words))
        except Refusal:
            # Only now, since a name may hold a comma of its own.
            ids += [id_of(word) for word in re.split("[,+]", words) if word.strip()]
    return list(dict.fromkeys(ids))


def under_sets(base: R, sets: Mapping[str, HouseRuleSet[Struct]], ids: Sequence[str]) -> R:
    """Where two sets give one value, the later has it."""
    for id in ids:
        base = read_rules(base, sets[id].values(base))
    return read_rules(base, {"sets": " ".join(id for id in ids if sets[id].has_triggers)})


class ChooseHouseRules(Command[Play[S, L]], Generic[S, L], frozen=True):
    """Changes `rules`, starting from a pack's `named` sets if any are given.

    Each game subclasses this as `SetHouseRules`, to mend what a change leaves out of bounds.
    """

    PURPOSE = "settings"
    rules: Annotated[dict[str, Value], Meta(max_length=200)] = {}
    named: Text | Annotated[tuple[Text, ...], Meta(max_length=20)] = ""

    def chosen(self, play: Play[S, L], base: R) -> R:
        if self.named != "":
            sets = play.library.house_rules
            base = under_sets(type(base)(), sets, named_sets(sets, self.named))
        try:
            return read_rules(base, self.rules)
        except Refusal as refusal:
            raise Refusal(refusal.sentence, f"rules.{refusal.field}") from None

    def check(self, play: Play[S, L]) -> None:
        play.require_host("change the house rules")
        self.chosen(play, play.state.rules)

    def perform(self, play: Play[S, L]) -> None:
        play.emit(cast(Event[S], HouseRulesChanged(to_save(self.chosen(play, play.state.rules)))))


def rule_fields(rules: Rules) -> tuple[Field, ...]:
    return tuple(_rule_field(v, getattr(rules, v.name)) for v in describe(type(rules)).values())


def _rule_field(value: RuleValue, now: Value) -> Field:
    hint = f"Rule {value.number}, {value.origin}. Default: {value.words(value.default)}."
    field = Field(f"rules.{value.name}", value.label, "flag", now, hint, rare=not value.featured)
    if value.choices:
        choices = tuple(Choice(words, each) for each, words in value.choices)
        return replace(field, kind="choice", choices=choices)
    if value.low is not None and value.high is not None:
        return replace(field, kind="number", low=value.low, high=value.high)
    return field


def _is_in_force(rules: Rules, id: str, named: HouseRuleSet[Struct]) -> bool:
    if named.has_triggers:
        return id in rules.sets.split()
    values = named.values(type(rules)())
    return bool(values) and read_rules(rules, values) == rules


@by_identity
def house_rule_forms(rules: Rules, sets: Mapping[str, HouseRuleSet[Struct]]) -> tuple[Form, ...]:
    command = {"type": "set_house_rules"}
    choices = tuple(Choice(each.name, id, each.text) for id, each in sets.items())
    named = Field("named", "Play under", "choice", choices=choices)
    if any(each.has_triggers for each in sets.values()):
        hint = "These take the place of all the table's house rules."
        ticked = [id for id, each in sets.items() if _is_in_force(rules, id, each)]
        named = Field("named", "Play under", "choices", ticked, hint, False, choices)
    fields = rule_fields(rules)
    forms = [Form("house-rules", "House rules", command, fields, "Save", "Table", edits=True)]
    if choices:
        forms.append(Form("rule-sets", "A set of house rules", command, (named,), "Use", "Table"))
    return tuple(replace(form, purpose="settings") for form in forms)
