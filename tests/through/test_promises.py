"""The odds and costs that an offer states are what happens, over every way its dice can fall."""

import re
from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from tests.through.table import FAIL, GM, Table, seat_of
from veil.core.chance import Chance
from veil.games.through.checks.checks import CheckRolled
from veil.games.through.death.kneeling import Knelt
from veil.games.through.fight.attacks.exchange import Exchanged
from veil.games.through.fight.evading import Dodged
from veil.games.through.fight.turns import ActionLost
from veil.games.through.magic.casting import MishapStruck, SpellCast
from veil.games.through.party.flask import FlaskForgotten, Sipped

HERO, FACES = "Aldric", range(1, 11)
DEEDS = (Dodged, CheckRolled, Exchanged, SpellCast, Sipped, FlaskForgotten, ActionLost)


class Loaded(Chance):
    """The hero's first throw shows `mine`, over and over if need be, and a foe's d10 `theirs`."""

    def __init__(self, mine=(1,), theirs=FAIL):
        super().__init__(0)
        self.mine, self.theirs = mine, theirs

    def dice(self, count, sides, by="", why=""):
        if by == HERO and self.mine:
            faces, self.mine = (self.mine * count)[:count], ()
            return tuple(min(face, sides) for face in faces)
        return (self.theirs if sides == 10 else 1,) * count


def first(events, kinds):
    return next((each for each in events if isinstance(each, kinds)), None)


def lowest_is(face, dice):
    """With no dice, any one face stands for all of them."""
    if not dice:
        return Fraction(1, 10)
    return Fraction(11 - face, 10) ** dice - Fraction(10 - face, 10) ** dice


def own_faces(deed):
    if isinstance(deed, Exchanged):
        return deed.attack if deed.attacker == HERO else deed.contest
    return (deed.face,) if isinstance(deed, CheckRolled) else getattr(deed, "faces", ())


def measured(play):
    """The exact chance of each thing that odds can be stated for."""
    deed, found = first(play().events, DEEDS), Counter()
    if isinstance(deed, CheckRolled):
        passed = sum(first(play((face,)).events, CheckRolled).passed for face in FACES)
        found["to remember it" if deed.aside else "to pass"] = Fraction(passed, 10)
    elif isinstance(deed, Dodged):
        for face in FACES:
            if first(play((face,)).events, Dodged).passed:
                found["to roll clear"] += lowest_is(face, len(deed.faces))
    elif isinstance(deed, SpellCast):
        for faces in product(range(1, 7), repeat=len(deed.faces)):
            if struck := first(play(faces).events, MishapStruck):
                found["doom" if struck.doom else "mishap"] += Fraction(1, 6 ** len(faces))
    elif isinstance(deed, Exchanged):
        attacks = deed.attacker == HERO
        ours, theirs = len(own_faces(deed)), len(deed.contest if attacks else deed.attack)
        for mine, other in product(FACES, repeat=2):
            events = play((mine,), other).events
            start = events.index(first(events, Exchanged))
            blows = next((e.blows for e in events[start:] if getattr(e, "blows", ())), ())
            clash = events[start].result == "clash"
            for blow in () if clash else blows:
                weight = lowest_is(mine, ours) * lowest_is(other, theirs)
                if blow.by == HERO:
                    found["to hit" if attacks else "to strike back"] += weight
                elif attacks:
                    found["to be hit back"] += weight
    return +found


def hold_to_its_word(table, seat, option):
    game, state = table.game, table.state

    def play(*faces):
        return game.decide(state, seat, option.command, Loaded(*faces))

    odds = game.odds(state, seat, option.command)
    stated = +Counter({each.of: Fraction(each.chance) for each in odds})
    outcome, words = play(), f"{option.label} {option.hint} {option.confirm}"
    deed, was, now = first(outcome.events, DEEDS), state.characters, outcome.state.characters
    was, now = was[HERO], now[HERO]
    if odds:
        assert stated == measured(play), words
    if option.dice:
        assert len(option.dice) == len(own_faces(deed)), words
    if found := re.search(r"Roll (\d+) or under", words):
        assert measured(play)["to pass"] == Fraction(int(found[1]), 10), words
    if found := re.search(r"It will take (\d+)", words):
        assert len(own_faces(deed)) == int(found[1]), words
    if found := re.search(r"(Buy|Sell) .* for (\d+)", option.label):
        assert now.coin - was.coin == int(found[2]) * {"Buy": -1, "Sell": 1}[found[1]], words
    for stat, after in re.findall(r"(\w+) \d→(\d)", words):
        assert getattr(now.profile.rules, stat.lower()) == int(after), words
    if option.group in ("Gear", "Sell") and not option.label.startswith("Use"):
        lost = re.search(r"lose (\d+) hit point", option.confirm)
        assert was.hp - now.hp == (int(lost[1]) if lost else 0), words
    if getattr(option.command, "action", "") == "flask" or option.group == "Flask":
        assert ("Luck check" in words) == isinstance(deed, CheckRolled), words
    if HERO in (state.fight.compelled if state.fight else ()) and hasattr(option.command, "action"):
        assert ("will be lost" in words) == isinstance(deed, (ActionLost, FlaskForgotten)), words
    if isinstance(deed, Exchanged) and own_faces(deed):
        assert ("will kneel" in words) == bool(first(outcome.events, Knelt)), words
    return {each.of for each in odds}


def hero(*friends, **rules):
    table = Table(*friends, **rules)
    table.join(HERO, hp=1, stamina=2, magic=1)
    table.gm("overrule", character=HERO, max_hp=40, hp=30, magic_dice=3, magic=3, coin=50)
    for spell in ("knit", "cinder"):
        table.gm("give_spell", character=HERO, spell=spell)
    table.orders(HERO, both_pass="damage", maneuver="none")
    return table


def hold_all(table):
    """Every offer to the hero's player, and to a GM who answers for them. Returns what had odds."""
    kinds = set()
    for option in table.offers(HERO).values():
        kinds |= hold_to_its_word(table, seat_of(HERO), option)
    for option in table.game.options(table.state, GM):
        if option.label.startswith(f"{HERO}: ") and len(option.dice) < 2:
            hold_to_its_word(table, GM, option)
    return kinds


RULES = [{}, {"roll_under": "strict", "hindered": True}, {"ten_fails": True, "combat_bonus": 6}]


@pytest.mark.parametrize("rules", RULES)
def test_between_fights(rules):
    table = hero(**rules)
    table.compel(HERO, "flask")
    table.compel(HERO, "two-dice")
    for item in ("longsword", "yew-bow", "kettle", "sexton-hood", "eel-broth"):
        table.give(HERO, item)
    table.gm("open_shop", items=["widows-ring", "waxed-coat"])
    table.gm("call_for_check", characters=[HERO], stat="lore", difficult=True)
    assert hold_all(table) == {"to pass", "to remember it", "mishap"}
    table.tap(HERO, "Roll Lore", 1)
    table.gm("heal", character=HERO, amount=99)
    table.gm("award_level", characters=[HERO])
    assert table.offers(HERO)["Put away Kettle"].confirm == "Aldric will lose 2 hit points."
    hold_all(table)


@pytest.mark.parametrize("rules", RULES)
@pytest.mark.parametrize("weapon", ["longsword", "yew-bow"])
@pytest.mark.parametrize("answer", ["damage", "maneuver"])
def test_attacks_and_contests(rules, weapon, answer):
    table = hero(**rules)
    table.give(HERO, weapon)
    table.compel(HERO, "kneel")
    table.fight(hp=99, stamina=3)
    table.orders("Ghoul", attack=1, contest=2, both_pass=answer, maneuver="trip")
    assert "to hit" in hold_all(table)
    table.wait(HERO)
    assert "to strike back" in hold_all(table)


def test_a_cast_in_its_turn():
    table = hero()
    table.fight(hp=99)
    table.tap(HERO, "Cast Cinder")
    assert {"mishap", "doom"} <= hold_all(table)


@pytest.mark.parametrize("friends", [(), ("Brann",)])
@pytest.mark.parametrize("spent", [{}, {"magic": 1}, {"flask": 0, "magic": 0, "stamina_dice": 0}])
@pytest.mark.parametrize(
    "ritual",
    [
        {"action": "flask"},
        {"action": "attack", "dice": 3},
        {"action": "cast", "spell": "Cinder", "dice": 1},
        {"action": "cast", "spell": "Cinder", "dice": 3},
    ],
)
def test_a_ritual_under_other_compulsions(friends, spent, ritual):
    table = hero(*friends)
    table.compel(HERO, "first-action", first_action=ritual)
    table.compel(HERO, "flask")
    table.compel(HERO, "two-dice")
    if spent:
        table.gm("overrule", character=HERO, **spent)
    table.fight(hp=99)
    for friend in friends:
        table.wait(friend)
    rolls = ritual["action"] == "flask" and not friends and "flask" not in spent
    assert ("to remember it" in hold_all(table)) == rolls
