"""Changing a table's house rules (G1), one by one or to a set from the packs."""

from collections.abc import Mapping
from typing import Annotated, Generic, cast

from msgspec import Meta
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
from veil.core.words import Text, find, listed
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
        text = f"The house rules are now {listed(changes)}." if changes else "No house rules apply."
        return Line(
            text, "ruling", tuple(dict.fromkeys(known[n].number for n in ours)), kind="bookkeeping"
        )


class ChooseHouseRules(Command[Play[S, L]], Generic[S, L], frozen=True):
    """Changes `rules`, starting from a pack's `named` set if one is given.

    Each game subclasses this as `SetHouseRules`, to mend what a change leaves out of bounds.
    """

    PURPOSE = "settings"
    rules: Annotated[dict[str, Value], Meta(max_length=200)] = {}
    named: Text = ""

    def chosen(self, play: Play[S, L], base: R) -> R:
        if self.named:
            named = find(play.library.house_rules, self.named, "set of house rules", "named")
            base = read_rules(type(base)(), named.set)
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


@by_identity
def house_rule_forms(rules: Rules, sets: Mapping[str, HouseRuleSet]) -> tuple[Form, ...]:
    command = {"type": "set_house_rules"}
    choices = tuple(Choice(each.name, id, each.text) for id, each in sets.items())
    named = Field("named", "Play under", "choice", choices=choices)
    fields = rule_fields(rules)
    forms = [Form("house-rules", "House rules", command, fields, "Save", "Table", edits=True)]
    if choices:
        forms.append(Form("rule-sets", "A set of house rules", command, (named,), "Use", "Table"))
    return tuple(replace(form, purpose="settings") for form in forms)
