"""G3: triggers at a table of Beyond the Veil."""

import random
import re
from fractions import Fraction
from itertools import combinations
from pathlib import Path
from typing import get_args

import pytest
import tomli_w

from tests.beyond.table import GM, Table, cards, game_with, refused, seat_of
from tests.chance import Scripted
from tests.random_play import random_play
from veil.adventure.referee import Referee
from veil.core.chance import Chance
from veil.core.language.triggers import Watched
from veil.core.play import Seat
from veil.games.beyond.model import effects as do
from veil.games.beyond.model.vocabulary import CARD_TERMS, CHECK_TERMS, MOMENTS, TERMS
from veil.kit.triggers.ledger import TriggerFired

COUNTERS = {"dread": {"name": "Dread", "shared": True}, "heat": {"name": "Heat", "resets": "fight"}}


def pack(*triggers, **more):
    rules = {"name": "Ours", "triggers": list(triggers), **more}
    return tomli_w.dumps({"house_rules": {"ours": rules}, "counters": COUNTERS})


def table_with(*triggers, names=("Brann",), rules=None, **more):
    return Table(*names, pack=pack(*triggers, **more), sets="ours", **(rules or {}))


def on(when, *effects, condition="", **more):
    return {"when": when, "if": condition, "effects": list(effects), **more}


def effect(verb, amount=None, **more):
    return {"do": verb, **({} if amount is None else {"amount": amount}), **more}


def test_g3_a_loop_of_triggers_ends():
    table = table_with(on("hurt", effect("heal", 1)), on("healed", effect("harm", 1)))
    table.fight()
    table.act("Brann", "end_turn", "2S 3S")
    assert table.act("Brann", "accept").count("Brann: Ours.") == 2


def test_g3_damage_that_the_gm_deals_sets_triggers_off_and_a_corrected_number_does_not():
    table = table_with(on("hurt", effect("coin", "amount")), on("fall", effect("heal", 2)))
    table.gm("overrule", character="Brann", grit=5)
    assert table["Brann"].coin == 0
    table.gm("damage", character="Brann", amount=3)
    assert table["Brann"].coin == 3
    table.gm("damage", character="Brann", amount=9)
    assert table["Brann"].grit == 2


def test_g3_one_deed_sets_off_at_most_a_hundred():
    loops = [on("hurt", effect("heal", 1), effect("harm", 1)) for _ in range(8)]
    table = table_with(*loops, on("pass", effect("harm", 1)))
    table.check("Brann", "KS 2S")
    told = table.act("Brann", "accept")
    assert told.count("Brann: Ours.") == 100 and told.endswith("the rest are passed over.")


def test_g3_a_limit_and_a_counter_last_as_long_as_they_say():
    heat = effect("counter", "round + 1", counter="heat")
    table = table_with(on("round-begins", heat, at_most="twice a fight"))
    for _ in range(2):
        assert "Brann's Heat is now 2." in table.fight()
        for told in ("Heat is now 5.", "Round 3"):
            table.leave_in_deck("KS QS")
            table.act("Brann", "end_turn", "KS QS")
            assert table.act("Brann", "accept").endswith(told)
        assert [(c.name, c.value) for c in table["Brann"].counters] == [("Heat", 5)]
        table.gm("end_conflict", result="won")


def test_g3_the_tables_own_trigger_fires_once_for_any_party():
    dread = on("rest", effect("counter", counter="dread"))
    table = table_with(names=("Brann", "Cora"), table_triggers=[dread])
    assert table.gm("rest") == "The party rests. Ours. Dread is now 1."


def test_g3_a_draw_waits_for_a_friend_who_could_help():
    help = on("check", effect("bonus", 2), condition="failed", who="friend", ask=True)
    table = table_with(help, names=("Brann", "Cora"))
    table.check("Brann", "7S 2C")
    assert (table.choices("Brann"), table.view.waiting) == ([], ("Cora",))
    table.restart()
    table.tap("Cora", "Use Ours")
    assert "+2 (Ours): 9 against 9, a pass" in table["Brann"].draw.explanation


def test_g3_the_gms_ruling_waits_for_no_offer_and_withdraws_it():
    table = table_with(on("check", effect("succeed"), ask=True))
    table.check("Brann", "2S 3S")
    table.gm("rule_result", character="Brann", passed=False)
    assert table.view.waiting == ()


def test_g3_a_trigger_that_asks_lets_its_bearer_aim():
    table = table_with(on("play-hand", effect("wound", "total rank"), ask=True))
    table.fight()
    table.fight(name="Wight")
    table.hold("Brann", "4S")
    table.act("Brann", "play_hand", hand="high-card")
    table.tap("Brann", "Use Ours on Wight")
    assert (table["Ghoul"].wounds, table["Wight"].wounds) == (9, 5)


def test_g3_going_down_can_be_answered_before_the_conflict_is_lost():
    table = table_with(on("fall", effect("heal", 3), ask=True, at_most="once a session"))
    table.fight(harm=9)
    table.act("Brann", "end_turn", "2S 3S")
    table.act("Brann", "accept")
    assert table.tap("Brann", "Use Ours").endswith("Round 2")
    table.act("Brann", "end_turn", "2C 3C")
    assert "is beaten" in table.act("Brann", "accept")


def test_g3_the_last_foes_parting_blow_lands_before_the_conflict_ends():
    table = table_with(foe_triggers=[on("fall", effect("harm", 5, to="other"))])
    table.fight(wounds=1)
    table.act("Brann", "attack", "KS 2S", foe="Ghoul")
    assert "Ghoul: Ours. Brann loses 5 Grit: 2 of 7 left. The conflict is" in table.act(
        "Brann", "accept"
    )


@pytest.mark.parametrize(("result", "baize"), [("won", "2S RJ"), ("fled", "2S"), ("lost", "2S")])
def test_g3_a_stolen_card_comes_back_only_with_victory(result, baize):
    table = table_with(foe_triggers=[on("hit", effect("steal-card"))])
    table.hold("Brann", "2S RJ")
    table.fight()
    table.act("Brann", "end_turn", "2C 3C")
    assert "Ghoul steals Red Joker" in table.act("Brann", "accept")
    assert table["Brann"].stolen == cards("RJ")
    with refused("held by Ghoul"):
        table.hold("Brann", "RJ")
    table.gm("end_conflict", result=result)
    assert table["Brann"].baize == cards(baize)


def test_g3_a_hidden_foes_triggers_stay_out_of_the_odds_and_its_counters_out_of_the_log():
    ward = on("check", effect("fail"), effect("counter", counter="heat"), who="enemy")
    foe = tomli_w.dumps(
        {"foes": {"shade": {"name": "Shade", "wounds": 3, "harm": 1, "triggers": [ward]}}}
    )
    chances = []
    for hidden in (False, True):
        table = Table("Brann", pack=pack() + foe)
        table.gm("add_foes", foes="shade", hidden=hidden)
        chances.append(odds_of(table, "attack", foe="Shade"))
        assert bool(table["Shade"].does) != hidden
        assert ("Heat" in table.act("Brann", "attack", "KS 2S", foe="Shade")) != hidden
    assert chances == [[0], odds_of(Table("Brann"), "check", attribute="health")]


def odds_of(table, type, **fields):
    command = table.game.read_command({"type": type, "character": "Brann", **fields})
    return [Fraction(o.chance) for o in table.game.odds(table.state, seat_of("Brann"), command)]


DECIDING = [
    [on("check", effect("succeed"), effect("harm", "1d4"), condition="margin is -1 or -2")],
    [
        on("check", effect("bonus", "hearts - spades")),
        on("check", effect("fail"), condition="hand is pair"),
    ],
    [
        on("check", effect("counter", "lowest rank", counter="heat"), condition="colour is red"),
        on("check", effect("succeed"), condition="my heat is above 2"),
        on("check", effect("fail"), condition="jokers is 1 and suit is clubs"),
    ],
]


@pytest.mark.parametrize("red_black", [False, True])
@pytest.mark.parametrize("triggers", DECIDING)
def test_g3_odds_through_triggers_equal_playing_every_draw(triggers, red_black):
    table = table_with(*triggers)
    left = "2H 3H 7H 8H 3D 4D 8D KD 2S 7S 8S 9S AS 3C 6C 9C 10C RJ BJ"
    table.leave_in_deck(left)
    fields = {"attribute": "health", "red_black": red_black}
    passed = []
    for drawn in combinations(left.split(), 2):
        typed = {"type": "check", "character": "Brann", "cards": " ".join(drawn), **fields}
        after = table.game.decide(
            table.state, seat_of("Brann"), table.game.read_command(typed), Chance(0)
        )
        passed.append(after.state.characters["Brann"].draw.judgement.passed)
    assert odds_of(table, "check", **fields) == [Fraction(sum(passed), len(passed))]


def test_g3_odds_that_cannot_be_exact_are_not_shown():
    rolled = table_with(on("check", effect("bonus", "1d4")))
    assert odds_of(rolled, "check", attribute="health") == []
    many = table_with(on("check", effect("bonus", 1)), rules={"cards_drawn": 4})
    assert odds_of(many, "check", attribute="health") == []


def test_a_result_can_be_changed_only_while_its_cards_are_down():
    with refused("needs a trigger with when = “check”"):
        table_with(on("hit", effect("more-wounds", 1)))


STORY = """
[adventures.door]
name = "The Door"
start = "hall"
[adventures.door.scenes.hall]
name = "Hall"
text = "A door."
asides = [{ text = "It is cold.", if = "dread is 0" }]
choices = [
  { label = "Knock", then = { marks = "rap", effects = { do = "counter", counter = "dread" } } },
  { label = "Run", if = "rap and dread is 1 and my grit is above 3", then = { to = "end" } },
  { label = "Force it", check = "health", passed = { to = "end" }, failed = { to = "end" } },
]
[adventures.door.scenes.end]
name = "End"
text = "Out."
ending = "won"
"""


class Alone:
    def __init__(self):
        self.referee, self.seat = (
            Referee(game_with(pack() + STORY), True),
            Seat("p", "P", host=True),
        )
        self.state = self.referee.start({"session_cards": 0})
        self.send("take_ready_made", character="hob")
        self.send("begin_adventure", adventure="door")

    def send(self, type, **fields):
        self.perform(self.referee.read_command({"type": type, **fields}))

    def perform(self, command, deal=""):
        self.state = self.referee.decide(self.state, self.seat, command, Scripted(cards=deal)).state

    @property
    def offered(self):
        return {o.label: o.command for o in self.referee.prompt(self.state, self.seat).options}


def test_a_scenes_if_knows_marks_counters_and_characters():
    alone = Alone()
    assert "It is cold." in alone.state.progress.text and "Run" not in alone.offered
    alone.perform(alone.offered["Knock"])
    assert "Run" in alone.offered


def test_b14_with_no_gm_a_complication_makes_the_next_check_harder():
    alone = Alone()
    alone.perform(alone.offered["Force it"], "2S 3S")
    alone.perform(alone.offered["Stack the Deck"])
    (hob,) = alone.referee.view(alone.state, GM).game.characters
    assert [(each.name, each.does) for each in hob.statuses] == [
        ("Noticed", "+2 to the target number")
    ]


def random_trigger(rng):
    moment = rng.choice([*MOMENTS.values(), MOMENTS["check"], MOMENTS["check"]])
    terms = [*TERMS.values(), *moment.terms]

    def number():
        term = rng.choice([each for each in terms if each.kind == "number"])
        whose = rng.choice(["my", "their", "the other's", "the party's"]) if term.personal else ""
        return rng.choice(
            [f"{whose} {term.id}", f"{whose} {term.id} - 1", "my heat", "1d4", "dread"]
        )

    def random_effect():
        kinds = [
            k
            for k in get_args(do.AnyEffect)
            if moment.id == "check" or not issubclass(k, do.OnResult)
        ]
        kind = rng.choice(kinds)
        values = {
            **dict.fromkeys(("amount", "cards", "attacks"), rng.choice([1, 2, number()])),
            "to": rng.choice(get_args(do.Whom)),
            "which": rng.choice(
                [*get_args(do.Which), *(["played"] if kind is do.PassCard else [])]
            ),
            "counter": rng.choice(list(COUNTERS)),
            "status": rng.choice(["rattled", "in-debt"]),
            "item": next(iter(game_with().library.items)),
            "foe": "empty-coat",
            "ability": next(iter(game_with().library.abilities)),
            "hand": "pair",
            "text": "So.",
        }
        known = {name: values[name] for name in kind.__struct_fields__ if name in values}
        return {"do": kind.__struct_config__.tag, **known}

    effects = [random_effect() for _ in range(rng.randint(1, 2))]
    return on(
        moment.id,
        *effects,
        condition=rng.choice(["", "", f"{number()} is at least 1", "I am hurt"]),
        who=rng.choice(get_args(Watched)) if moment.you else "me",
        ask=len(effects) == 1 and rng.random() < 0.4,
        at_most=rng.choice(["", "", "once a round", "twice a fight"]),
    )


@pytest.mark.parametrize("first", range(0, 12, 4))
def test_random_play_with_random_triggers(first):
    assert sum(fired_in_random_play(seed) for seed in range(first, first + 4)) > 50


def fired_in_random_play(seed):
    rng = random.Random(seed)
    own, foes, tables = ([random_trigger(rng) for _ in range(n)] for n in (12, 6, 3))
    game = game_with(pack(*own, foe_triggers=foes, table_triggers=tables))
    rules = {"sets": "ours", "jokers": seed % 5, "cards_drawn": rng.choice([1, 2, 4])}
    rules["decks"] = rng.choice(["shared", "personal"])

    def nobody_waits_on_nothing(state):
        assert bool(game.waiting(state)) == (game.busy(state) or bool(state.complications))

    _, history = random_play(game, seed, 120, rules, nobody_waits_on_nothing)
    return sum(isinstance(event, TriggerFired) for event in history)


def test_the_pack_reference_lists_just_the_moments_and_terms_that_there_are():
    page = (Path(__file__).parents[2] / "docs" / "packs-beyond.md").read_text("utf-8")

    def rows(heading):
        section = page.split(f"\n## {heading}\n")[1].split("\n## ")[0]
        return set(re.findall(r"(?m)^\| `([a-z -]+)` \|", section)) - {"when"}

    assert rows("Moments") == set(MOMENTS)
    terms = (*TERMS.values(), *CARD_TERMS, *CHECK_TERMS)
    assert rows("Terms") == {term.id.replace("-", " ") for term in terms}
