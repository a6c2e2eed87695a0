"""What any offer says of its odds, its cost and its prize is what taking it does."""

import re
from collections import Counter
from fractions import Fraction
from itertools import combinations

import pytest
from msgspec.structs import replace

from tests.beyond.table import GM, Table, game_with, seat_of
from tests.chance import Scripted
from tests.random_play import offered
from veil.core.chance import Chance
from veil.core.play import Play
from veil.games.beyond.checks import calls, decisions
from veil.games.beyond.conflict import turns, wounds
from veil.games.beyond.gm import overrides
from veil.games.beyond.hands import playing
from veil.games.beyond.hands.baize import Dealt
from veil.games.beyond.model.state import SHARED, Deck
from veil.games.beyond.party import belongings, gear, shops, statuses
from veil.games.beyond.triggers.dialect import fire

FOES = list(game_with().library.foes)
CLASSES = {
    "Pim": ("pallbearer", (2, 0, 1, 1)),
    "Mab": ("medium", (0, 2, 1, 1)),
    "Lew": ("lamplighter", (1, 0, 2, 1)),
}


def performed(table, state, seat, command, chance=None):
    """The command alone, without the foes' answer to it."""
    play = Play(state, seat, table.game.library, chance or Chance(0))
    command.check(play)
    command.perform(play)
    return play


def stated(pattern, words):
    found = re.search(pattern, words, re.IGNORECASE)
    return int(found[1]) if found else 0


def assert_outcome(words, before, play, name):
    def events(kind):
        return [each for each in play.events if isinstance(each, kind)]

    was, now = before.characters[name], play.state.characters[name]
    assert stated(r"lose (\d+) Grit", words) == was.grit - now.grit, words
    assert ("go Down" in words) == (was.grit > 0 and now.grit == 0), words
    assert stated(r"deals? (\d+) wound", words) == sum(e.wounds for e in events(wounds.Wounded))
    assert stated(r"win (\d+) card", words) == sum(len(e.cards + e.surplus) for e in events(Dealt))
    named = {each.name for each in play.library.statuses.values() if f"e {each.name} " in words}
    assert named == {e.borne.status.name for e in events(statuses.StatusGained)}, words


def assert_odds(table, seat, command):
    """Plays every draw from a deck cut down to five cards."""
    deck = table.deck
    short = Deck(
        deck.cards[::7][:5], tuple(set(deck.cards + deck.discards) - set(deck.cards[::7][:5]))
    )
    state = replace(table.state, decks={SHARED: short})
    if draws := list(combinations(short.cards, 2)):
        plays = [performed(table, state, seat, command, Scripted(cards=" ".join(d))) for d in draws]
        for play in plays:  # The odds count a foe's triggers on the draw.
            fire(play)
        passes = sum(p.state.characters[command.character].draw.judgement.passed for p in plays)
        [odds] = table.game.odds(state, seat, command)
        assert Fraction(odds.chance) == Fraction(passes, len(draws))


def assert_truthful(table, seat, option):
    state, command = table.state, option.command
    name, play = command.character, performed(table, state, seat, command)
    was, now = state.characters[name], play.state.characters[name]

    def ruled(passed):
        return performed(table, play.state, GM, overrides.RuleResult(name, passed))

    match command:
        case decisions.Accept() | decisions.KeepCard():
            assert_outcome(option.hint, state, play, name)
        case decisions.Push():
            won, lost = option.hint.split("Fail:")
            assert_outcome(won, state, ruled(True), name)
            assert_outcome(lost, state, ruled(False), name)
        case turns.Attack():
            assert_outcome(option.hint, state, ruled(True), name)
        case shops.Buy() | shops.Sell():
            assert stated(r"for (\d+) coin", option.label) == abs(now.coin - was.coin)
        case gear.UseItem():
            assert ("takes your action" in option.hint) == bool(state.conflict)
            spending = turns.ActionSpent | belongings.ItemLost
            assert not all(isinstance(each, spending) for each in play.events), option.label
        case gear.Equip():
            stowed = [
                a.item.name
                for a, b in zip(was.items, now.items, strict=True)
                if a.equipped > b.equipped
            ]
            assert all(each in option.label and each in option.confirm for each in stowed)
    if isinstance(command, calls.Check | calls.AnswerCall | decisions.Push | turns.Attack):
        assert_odds(table, seat, command)
    for card in set(was.baize) - set(now.baize):
        assert card.label in option.label or card in option.cards, option.label
    if isinstance(command, playing.PlayHand):
        assert not set(option.cards) & set(now.baize) - {
            c for e in play.events if isinstance(e, Dealt) for c in e.cards
        }


def set_the_scene(table, foe, chance):
    """A story's Check, a called one and a shop, and then a fight."""
    play = Play(table.state, GM, table.game.library, chance)
    table.game.cue_check(play, "Pim", "sense", False, "Find the way")
    table.state = play.state
    table.gm("call_for_check", attribute="charisma", characters=["Mab"])
    table.gm("open_shop", items=["coffin-lid", "hip-flask", "fire-iron"])
    yield
    table.gm("add_foes", foes=[foe, "sore-loser"])
    yield


def test_every_offer_against_every_foe_states_what_it_does():
    seen = Counter()
    for seed, foe in enumerate(FOES):
        table, chance = Table(), Chance(seed)
        for name, (class_, scores) in CLASSES.items():
            attributes = dict(
                zip(("health", "sense", "determination", "charisma"), scores, strict=True)
            )
            table.join(name, attributes=attributes, **{"class": class_})
        table.gm("give_item", character="Lew", item="coffin-lid")
        for _, steps in zip(set_the_scene(table, foe, chance), (4, 30), strict=True):
            for _ in range(steps):
                seats = [seat_of(name) for name in CLASSES]
                owing = [seat for seat in seats if table.game.prompt(table.state, seat)]
                seat = chance.pick(owing or seats)
                options = offered(table.game, table.state, seat)
                for option in options:
                    assert_truthful(table, seat, option)
                    seen[type(option.command).__name__] += 1
                prompt = table.game.prompt(table.state, seat)
                if not prompt:
                    break
                command = chance.pick(prompt.options).command
                table.state = table.game.decide(table.state, seat, command, chance).state
    kinds = "Accept KeepCard Push Attack Check AnswerCall Buy Sell UseItem Equip PlayHand"
    assert set(kinds.split()) <= set(seen)


@pytest.mark.parametrize("hidden", [False, True])
def test_b23_the_church_grims_stare_says_that_it_rattles(hidden):
    table = Table("Brann")
    table.gm("add_foes", foes=["church-grim"], hidden=hidden)
    table.act("Brann", "end_turn", "KC 4C")
    table.act("Brann", "accept", "2C 3C")
    cost = "Lose Grit" if hidden else "Lose 3 Grit"
    hint = table.offers(seat_of("Brann"))["Take the blow"].hint
    assert hint == f"{cost} and be Rattled for 2 Checks (+2 to the target number)"
