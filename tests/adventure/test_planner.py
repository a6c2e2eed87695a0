"""The planner: what it may know, and that it can judge what no habit has heard of."""

import pytest
from msgspec.structs import replace

from veil.adventure.automatic.bots import AddBot, bot_in, bot_move, read_bot
from veil.adventure.automatic.runs import PLAYER, next_move, play_out
from veil.adventure.planner.choosing import planned_move
from veil.adventure.planner.luck import BATCH, Luck
from veil.adventure.planner.rehearsal import Rehearsal
from veil.adventure.planner.spoils import reward_move
from veil.adventure.play import AUTOMATIC_GM, AdventurePlay
from veil.core.chance import Chance
from veil.core.content.files import Source
from veil.core.instinct import Instinct
from veil.core.pieces.cards import deck_with
from veil.core.play import Play
from veil.core.refusal import Refusal
from veil.games import GAME_IDS, instinct_of, open_game
from veil.kit.foes.plans import Plan

HEROES = {"beyond": "hob", "through": "maud"}
JOURNEYS = {"beyond": "long-odds", "through": "dead-letter"}


def facing(game, *foes, seed=1, **how):
    play = Play(game.start({}), AUTOMATIC_GM, game.library, Chance(seed))
    game.cue_character(play, HEROES[game.about.id], PLAYER.id)
    state = play.state
    for foe in foes:
        command = game.read_command({"type": "add_foes", "foes": [foe], **how})
        state = game.decide(state, AUTOMATIC_GM, command, Chance(seed)).state
    return state


def foes_of(state):
    return state.conflict.foes if hasattr(state, "conflict") else state.foes


def with_foes(state, foes):
    if hasattr(state, "conflict"):
        return replace(state, conflict=replace(state.conflict, foes=foes))
    return replace(state, foes=foes)


def thought(game, state):
    rehearsal = Rehearsal(instinct_of(game))
    return bot_move(game, state, PLAYER, "planner", rehearsal=rehearsal), rehearsal.steps


STRANGERS = {
    "beyond": ("wounds = 1\nharm = 1", "wounds = 40\nharm = 9\nset = { target = 15 }"),
    "through": ("hp = 1\nstamina = 1", 'hp = 90\nstamina = 5\nweapon = { damage = "3d6" }'),
}


@pytest.mark.parametrize("id", GAME_IDS)
def test_a_hidden_foes_numbers_change_neither_its_move_nor_its_effort(id):
    packs = (f'game = "{id}"\n[foes.it]\nname = "It"\n{each}' for each in STRANGERS[id])
    games = [open_game(id, (Source("it.toml", pack),)) for pack in packs]
    weak, strong = (thought(game, facing(game, "it", hidden=True)) for game in games)
    assert weak == strong
    assert weak[1] > 0
    assert thought(games[0], facing(games[0], "it")) != thought(games[1], facing(games[1], "it"))


@pytest.mark.parametrize("id", GAME_IDS)
def test_it_sees_no_hidden_intent_and_no_foe_kept_for_later(id):
    game = open_game(id)
    foe, kind = next((id, each) for id, each in game.library.foes.items() if len(each.moves) > 1)
    state, instinct = facing(game, foe), instinct_of(game)
    [(name, opponent)] = foes_of(state).items()

    def intending(move, hidden):
        plan = Plan(move, (game.party(state)[0].name,), hidden=hidden)
        return with_foes(state, {name: replace(opponent, plan=plan)})

    one, other = list(kind.moves)[:2]
    assert instinct.as_seen(intending(one, True)) == instinct.as_seen(intending(other, True))
    assert instinct.as_seen(intending(one, False)) != instinct.as_seen(intending(other, False))
    assert thought(game, intending(one, True))[0] in game.moves(state, PLAYER)
    later = game.read_command({"type": "add_foes", "foes": [foe], "prepare": True})
    waiting = game.decide(state, AUTOMATIC_GM, later, Chance(1)).state
    assert waiting.prepared
    assert instinct.as_seen(waiting) == instinct.as_seen(state)


class Enough(Exception):
    pass


class Blind(Chance):
    """The table's own luck, which no thought may draw on."""

    def dice(self, *_):
        raise AssertionError

    cards = dice

    def pick(self, among):
        return among[0]


@pytest.mark.parametrize("id", GAME_IDS)
def test_on_a_journey_it_knows_neither_the_coming_draws_nor_what_the_seed_will_deal(id):
    unmet = {"travel", "reward", "attack"}

    def lead(referee, state, bot, chance):
        habit = next_move(referee, state, bot, chance)
        if habit.purpose() in unmet:
            unmet.remove(habit.purpose())
            trails = (replace(state.progress.journey, seed=seed) for seed in "abc")
            states = (replace(state, progress=replace(state.progress, journey=t)) for t in trails)
            first, *others = (next_move(referee, each, "planner", Blind(0)) for each in states)
            assert others == [first, first]
        if not unmet:
            raise Enough
        return habit

    with pytest.raises(Enough):
        play_out(open_game(id), JOURNEYS[id], [HEROES[id]], "cautious", 1, lead=lead)


INVENTED = """
game = "through"
[statuses.glass]
name = "Glass"
add = { extra_hp = -99 }
[items.bell]
name = "Bell"
aim = "foe"
use = [{ do = "status", status = "glass" }]
[items.charm]
name = "Charm"
triggers = [{ when = "round-ends", effects = [{ do = "heal", amount = 4 }] }]
[items.burr]
name = "Burr"
price = 50
triggers = [{ when = "round-ends", effects = [{ do = "harm", amount = 1, to = "self" }] }]
[rewards]
charm = { effects = [{ do = "give", item = "charm" }], pools = ["odd"] }
burr = { effects = [{ do = "give", item = "burr" }], pools = ["odd"] }
coin = { name = "Coin", effects = [{ do = "coin", amount = 1 }], pools = ["odd"] }
[journeys.odd]
name = "Odd"
start = "gate"
end = "dawn"
acts = [{ name = "One", rows = [["fight"]], fights = ["ox"], bosses = ["ox"] }]
[journeys.odd.scenes]
gate = { name = "Gate", text = "A gate.", reward = "odd", choices = [
  { label = "Give up", then.to = "dark" }, { label = "Go", then.to = "onward" },
] }
dawn = { name = "Dawn", text = "Dawn.", ending = "won" }
dark = { name = "Dark", text = "Dark.", ending = "lost" }
[journeys.odd.scenes.ox]
name = "Ox"
text = "An ox."
reward = "none"
fight = { foes = [{ foe = "tallow-ox" }], won.to = "onward", lost.to = "dark" }
"""


def invented():
    return open_game("through", (Source("odd.toml", INVENTED),))


def test_it_uses_an_invented_item_that_habit_ignores():
    game = invented()
    gift = game.read_command({"type": "give_item", "character": "Maud", "item": "bell"})
    state = game.decide(facing(game), AUTOMATIC_GM, gift, Chance(1)).state
    foe = game.read_command({"type": "add_foes", "foes": ["chandler"]})
    state = game.decide(state, AUTOMATIC_GM, foe, Chance(1)).state
    assert bot_move(game, state, PLAYER, "cautious").subject().using != "Bell"
    assert bot_move(game, state, PLAYER, "planner").subject().using == "Bell"


@pytest.mark.parametrize("seed", range(3))
def test_it_finds_the_good_way_and_the_good_reward_and_one_seed_gives_one_run(seed):
    first, again = (play_out(invented(), "odd", ["maud"], "planner", seed) for _ in range(2))
    assert [pick.reward for pick in first.state.progress.journey.picks] == ["charm"]
    assert first.log == again.log
    assert play_out(invented(), "odd", ["maud"], "suggested", seed).ending == "dark"


def second_reward(pack):
    """The choice that follows a fight on the road, as a function of the planner's opinion."""
    pack = pack.replace('reward = "odd",', "").replace('"none"', '"odd"')
    game = open_game("through", (Source("odd.toml", pack.replace("tallow-ox", "husk")),))

    def lead(referee, state, bot, chance):
        *_, last = referee.story_moves(state, PLAYER) or [None]
        if last and last.purpose() == "reward":
            raise Enough(AdventurePlay(state, PLAYER, Blind(0), game, True), referee)
        return last or next_move(referee, state, bot, chance)

    with pytest.raises(Enough) as stopped:
        play_out(game, "odd", ["maud"], "cautious", 1, lead=lead)
    play, referee = stopped.value.args

    def choose(opinion=""):
        rehearsal = Rehearsal(instinct_of(game), opinion)
        move = reward_move(rehearsal, play, referee.story_moves(play.state, PLAYER))
        return move.subject().using, rehearsal.steps

    return choose


def test_a_reward_on_the_road_is_judged_alike_whether_or_not_it_is_remembered():
    choose = second_reward(INVENTED)
    cold, other, warm = choose(), choose("second"), choose()
    assert cold == warm
    assert cold[0] == other[0] == "charm"
    assert cold[1] != other[1], "A second opinion fights other bouts."


def test_it_passes_over_rewards_that_all_do_harm():
    pack = INVENTED.replace('"heal", amount = 4', '"harm", amount = 5, to = "self"')
    pack = pack.replace('{ do = "coin", amount = 1 }', '{ do = "give", item = "burr" }')
    assert second_reward(pack.replace("amount = 1, to", "amount = 4, to"))()[0] == ""


@pytest.mark.parametrize("id", GAME_IDS)
def test_it_settles_on_the_best_of_several_things_for_the_same_slot(id):
    slot = {"beyond": 'slots = ["charm"]', "through": 'slot = "head"'}[id]
    harm = {"beyond": "extra_wounds", "through": "damage_bonus"}[id]
    things = (f'[items.t{n}]\nname = "T{n}"\n{slot}\nadd.{harm} = {n}' for n in range(3))
    game = open_game(id, (Source("things.toml", "\n".join((f'game = "{id}"', *things))),))
    state, worn = facing(game), []
    for n in range(3):
        gift = {"type": "give_item", "character": game.party(state)[0].name, "item": f"t{n}"}
        state = game.decide(state, AUTOMATIC_GM, game.read_command(gift), Chance(1)).state
    while move := thought(game, state)[0]:
        assert move not in worn
        worn.append(move)
        state = game.decide(state, PLAYER, move, Chance(1)).state
    assert worn[-1].item == "T2"


def test_it_can_weigh_a_foe_whose_blows_do_nothing():
    pack = 'game = "through"\n[foes.moth]\nname = "Moth"\nhp = 9\nadd.damage_bonus = -9'
    game = open_game("through", (Source("moth.toml", pack),))
    assert thought(game, facing(game, "moth"))[0].action == "attack"


HOPELESS = """
[foes.cliff]
name = "Cliff"
hp = 900
stamina = 3
stat = 9
weapon = { damage = "d4" }
[items.hemlock]
name = "Hemlock"
use = [{ do = "kill", to = "self" }]
"""


def hopeless():
    pack = INVENTED.replace("tallow-ox", "cliff").replace("amount = 1, to", "amount = 9, to")
    return open_game("through", (Source("odd.toml", pack + HOPELESS),))


def test_against_any_odds_it_would_rather_live():
    game = hopeless()
    gift = game.read_command({"type": "give_item", "character": "Maud", "item": "hemlock"})
    state = game.decide(facing(game), AUTOMATIC_GM, gift, Chance(1)).state
    foe = game.read_command({"type": "add_foes", "foes": ["cliff"]})
    state = game.decide(state, AUTOMATIC_GM, foe, Chance(1)).state
    tried = instinct_of(game).contenders(state, PLAYER)
    assert "Hemlock" in {move.subject().using for move in tried}
    assert thought(game, state)[0].subject().using != "Hemlock"


def test_a_reward_that_ends_a_hopeless_bout_sooner_does_not_look_cheap():
    def lead(referee, state, bot, chance):
        *_, last = referee.story_moves(state, PLAYER)
        if last.purpose() == "reward":
            raise Enough(next_move(referee, state, bot, chance).subject().using)
        return last

    with pytest.raises(Enough, match="charm"):
        play_out(hopeless(), "odd", ["maud"], "planner", 1, lead=lead)


def test_a_companion_chooses_its_own_reward():
    picks = play_out(invented(), "odd", ["maud", "pike"], "planner", 1).state.progress.journey.picks
    assert [pick.reward for pick in picks] == ["charm", "charm"]


@pytest.mark.parametrize("id", GAME_IDS)
def test_it_plays_a_game_that_tells_it_nothing_but_what_is_hidden(id):
    class Bare(Instinct):
        def as_seen(self, state):
            return instinct_of(self.game).as_seen(state)

    game = open_game(id)
    state, rehearsal = facing(game, "bailiff"), Rehearsal(Bare(game))
    assert planned_move(rehearsal, state, PLAYER, None) in game.moves(state, PLAYER)
    assert rehearsal.steps > 0


def test_imagined_luck_is_shared_between_moves_and_spread_evenly():
    plain, other = Luck("s", 0), Luck("s", 0)
    other.dice(3, 6, "Pike", "a sip")
    assert plain.dice(1, 10, "Maud", "attack") == other.dice(2, 10, "Maud", "attack")[:1]
    assert {Luck("s", world).dice(1, BATCH)[0] for world in range(BATCH)} == {1, 2, 3, 4}


def test_imagined_cards_are_fair_and_nearly_the_same_from_decks_that_differ_by_one():
    deck = deck_with(2)[:20]
    whole, short = ([Luck("s", w).cards(d, 1)[0] for w in range(2_000)] for d in (deck, deck[1:]))
    assert all(70 < whole.count(card) < 130 for card in deck)
    assert all(one == other for one, other in zip(whole, short, strict=True) if one != deck[0])


def test_the_planner_is_the_usual_companion_and_bold_keeps_its_meaning():
    assert (AddBot("hob").kind, AddBot("hob", bold=True).kind) == ("planner", "bold")
    assert (bot_in("bot:cautious:hob"), bot_in("a-persons-seat")) == ("cautious", "planner")
    assert (read_bot(None), read_bot(" Planner ")) == ("cautious", "planner")
    with pytest.raises(Refusal, match="not for both"):
        read_bot("planner", bold=True)
