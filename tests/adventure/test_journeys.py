"""G5: journeys, in both games, on a small one of the tests' own."""

import functools
import random

import msgspec
import pytest

from tests.adventure.low_road import pack
from tests.adventure.playing import FRIEND, GM, HOST
from tests.random_play import WATCHER, check_moves, offered, union
from veil.adventure.journeys.dealing import reseeded
from veil.adventure.referee import Referee
from veil.core.chance import Chance
from veil.core.content.packs import PackRefusal, merge
from veil.core.refusal import Refusal
from veil.games import GAME_IDS, find_game, open_game

HEROES = {"beyond": ("hob", "odile", "tib"), "through": ("maud", "sorrel", "pike")}
both_games = pytest.mark.parametrize("game", GAME_IDS)


@functools.cache
def opened(game, *changes):
    """The starter's own rewards are left out, so that these tests do not hang on them."""
    library = msgspec.structs.replace(open_game(game).library, rewards={}, journeys={})
    return find_game(game)(merge(library, [pack(game, *changes)]))


class Run:
    def __init__(self, game, seed="7", luck=0, seats=(HOST,), gm=False, changes=(), **begin):
        self.game, self.referee = game, Referee(opened(game, *changes), automatic=not gm)
        self.leader = GM if gm else HOST
        self.chance, self.seats, self.events = Chance(luck), (self.leader, *seats), []
        self.state = self.start = self.referee.start({})
        for seat, hero in zip(seats, HEROES[game], strict=False):
            self.do(seat, type="take_ready_made", character=hero)
        self.do(self.leader, type="begin_adventure", adventure="low-road", seed=seed, **begin)
        self.choose("choose")

    def do(self, seat, command=None, **written):
        command = command or self.referee.read_command(written)
        outcome = self.referee.decide(self.state, seat, command, self.chance)
        self.state = outcome.state
        self.events += outcome.events

    @property
    def trail(self):
        return self.state.progress.journey

    @property
    def hero(self):
        return self.referee.view(self.state, GM).game.characters[0]

    def moves(self, purpose, seat=None):
        moves = self.referee.moves(self.state, seat or self.leader)
        return [move for move in moves if move.purpose() == purpose]

    def choose(self, purpose, which=0, seat=None):
        self.do(seat or self.leader, self.moves(purpose, seat)[which])

    def step(self):
        seat = next(each for each in self.seats if self.referee.owes(self.state, each))
        self.do(seat, self.referee.suggestion(self.state, seat))

    def until(self, condition):
        for _ in range(2000):
            if condition():
                return self
            self.step()
        pytest.fail("The journey did not get there.")

    def to_the_map(self):
        return self.until(lambda: self.moves("travel"))

    def to_cards(self):
        return self.until(lambda: self.trail.deals)

    def to_the_end(self):
        return self.until(lambda: self.state.progress.ending)

    def settle_fight(self, result):
        """As a GM would, so that no card or die decides it."""
        self.choose("choose")
        ending = {"beyond": "end_conflict", "through": "end_fight"}[self.game]
        self.do(GM, type=ending, result=result)


def told(run):
    kinds = ("map_dealt", "stop_reached", "rewards_dealt")
    return [each for each in run.events if each.__struct_config__.tag in kinds]


@both_games
def test_a_seed_deals_the_same_maps_stops_and_rewards_whatever_the_cards_and_dice(game):
    # The well's Check would decide whether its hoard is dealt at all.
    either_way = 'failed.to = "onward"', 'failed.to = "hoard"'
    runs = [Run(game, luck=luck, changes=(either_way,)).to_the_end() for luck in range(6)]
    unbeaten = [run for run in runs if not any(visit.beaten for visit in run.trail.met)]
    assert len(unbeaten) > 2 and len({len(run.events) for run in unbeaten}) > 1
    assert all(told(run) == told(unbeaten[0]) != [] for run in unbeaten)
    assert len({Run(game, seed=str(n)).to_the_end().trail.route for n in range(6)}) > 3


def test_a_seed_is_read_however_it_is_typed():
    assert Run("beyond", seed=" Old  Boot ").trail == Run("beyond", seed="old-boot").trail
    assert Run("beyond", seed=42).trail == Run("beyond", seed="42").trail
    assert Run("beyond", seed="", luck=1).trail.seed != Run("beyond", seed="", luck=2).trail.seed


@pytest.mark.parametrize("lanes", [2, 3, 4])
def test_every_stop_lies_on_a_way_to_the_boss_and_no_way_is_forced_twice_running(lanes):
    row = '["fight", "fight", "event", "shop"]'
    wide = 'rows = [["fight", "fight"], ["rest"], ', f"lanes = {lanes}\nrows = [{row}, {row}, "
    for seed in range(40):
        stops = Run("beyond", seed=str(seed), changes=(wide,)).trail.stops
        led_to = {place for stop in stops for place in stop.leads}
        assert led_to == {place for place, stop in enumerate(stops) if stop.row > 1}
        assert [stop.kind for stop in stops if not stop.leads] == ["boss"]
        assert all(stops[to].row == stop.row + 1 for stop in stops for to in stop.leads)
        after_forced = [stops[stop.leads[0]] for stop in stops if len(stop.leads) == 1]
        assert all(len(stop.leads) > 1 for stop in after_forced if stop.row < 4)


def test_nobody_is_shown_what_a_stop_holds_until_the_party_is_there():
    run = Run("beyond")
    stops = run.referee.view(run.state, GM).story.journey.stops
    assert [stop.kind for stop in stops if stop.name] == ["boss"]
    met = set()
    for luck in range(12):
        state = reseeded(run.state, Chance(luck))
        assert state.progress.journey.stops == run.trail.stops
        move = run.moves("travel")[0]
        met.add(run.referee.decide(state, HOST, move, Chance(0)).state.progress.scene)
    assert len(met) > 2


@both_games
def test_a_build_has_the_rewards_that_are_held_however_they_came(game):
    run = Run(game).to_cards()
    taken, other, _ = run.trail.deals[0].rewards
    run.choose("reward")

    def build():
        cards = run.referee.view(run.state, HOST).story.journey.builds[run.hero.name]
        return [card.name.lower().replace(" ", "-") for card in cards]

    run.do(GM, type="give_item", character=run.hero.name, item=other)
    assert build() == [taken, other]
    run.do(GM, type="take_item", character=run.hero.name, item=taken.replace("-", " "))
    assert build() == [other]


@both_games
def test_each_character_takes_one_of_three_before_the_party_goes_on(game):
    run = Run(game, seats=(HOST, FRIEND)).to_cards()
    mine, theirs = run.trail.deals
    assert len(set(mine.rewards)) == len(set(theirs.rewards)) == 3
    assert [move.reward for move in run.moves("reward")] == [*mine.rewards, ""]
    stale = run.moves("reward")[1]
    with pytest.raises(Refusal, match="another seat"):
        run.do(FRIEND, stale)
    undealt = next(f"charm-{n}" for n in range(1, 9) if f"charm-{n}" not in mine.rewards)
    with pytest.raises(Refusal, match="no reward on offer"):
        run.do(HOST, type="take_reward", character=mine.character, reward=undealt)
    run.choose("reward")
    assert f"Charm {mine.rewards[0].removeprefix('charm-')}" in [i.name for i in run.hero.items]
    assert run.referee.waiting(run.state) == [theirs.character]
    with pytest.raises(Refusal, match=f"waits for {theirs.character}"):
        run.do(HOST, type="go_to_stop", stop=run.trail.ways_on()[0] + 1)
    run.choose("reward", -1, FRIEND)
    assert len(run.trail.picks) == 1 and run.moves("travel") == run.moves("travel", FRIEND) != []
    run.choose("travel")
    with pytest.raises(Refusal, match="no such reward"):
        run.to_cards().do(HOST, stale)


@both_games
def test_a_level_brings_a_choice_and_nothing_is_dealt_to_one_who_has_it(game):
    run = Run(game).to_the_end()
    deals = [each for each in run.events if each.__struct_config__.tag == "rewards_dealt"]
    assert [deal.level for deal in deals if deal.pool == "level"] == [2]
    assert [deal.pool for deal in deals].count("boss") == 1
    taken = [deal.rewards[0] for deal in deals if deal.rewards]
    assert [pick.reward for pick in run.trail.picks] == taken == list(dict.fromkeys(taken))


@both_games
def test_a_reward_for_one_class_is_dealt_to_no_other(game):
    opening = 'text = "It is open.",', 'text = "It is open.", reward = "hoard",'
    run = Run(game, seats=(HOST, FRIEND), changes=(opening,))
    assert [(deal.character, deal.rewards) for deal in run.trail.deals] == [
        (run.hero.name, ("heirloom",))
    ]


def test_a_reward_of_a_later_act_is_not_dealt_in_the_first():
    opening = 'text = "It is open.",', 'text = "It is open.", reward = "hoard",'
    later = 'pools = ["hoard"]', 'pools = ["hoard"]\nfrom_act = 2'
    assert Run("beyond", changes=(opening,)).trail.deals
    assert not Run("beyond", changes=(opening, later)).trail.deals


@both_games
def test_a_scene_that_only_rewards_is_told_over_its_cards(game):
    way = 'label = "Set out", then.to = "onward"'
    to_hoard = way, 'label = "Set out", then = { to = "hoard", text = "You trip." }'
    run = Run(game, changes=(to_hoard,))
    assert [move.reward for move in run.moves("reward")] == ["heirloom", ""]
    assert run.state.progress.lead == "You trip. Gold."
    with_more = 'text = "Gold.",', 'text = "Gold.", rest = true,'
    assert Run(game, changes=(to_hoard, with_more)).state.progress.scene == "hoard"


def test_a_price_that_only_a_friend_can_pay_is_offered_to_that_friend():
    spade = '{ do = "take-item", item = "sextons-spade" }, { do = "coin", amount = 9 }'
    pawn = f'{{ label = "Pawn it", then = {{ to = "onward", effects = [{spade}] }} }}'
    way = '{ label = "Set out", then.to = "onward" }'
    run = Run(
        "beyond",
        seats=(HOST, FRIEND),
        changes=((way, f'{{ label = "Wait", then.text = "No." }}, {way}, {pawn}'),),
    )
    offered = [[o.label for o in run.referee.prompt(run.state, s).options] for s in (HOST, FRIEND)]
    assert offered == [["Set out", "Hob Marrable: Pawn it"], ["Set out"]]


@both_games
def test_bots_and_stand_ins_take_their_own_rewards(game):
    run = Run(game, seats=(HOST, FRIEND))
    run.do(HOST, type="add_bot", character=HEROES[game][2])
    away = run.to_cards().trail.deals[1].character
    run.until(lambda: run.referee.waiting(run.state) == [away])
    run.referee = run.referee.at_table(frozenset([away]), frozenset())
    run.do(HOST, type="play_on")
    assert run.trail.deals == () and run.moves("travel")
    assert len([e for e in run.events if e.__struct_config__.tag == "reward_taken"]) == 3


@both_games
def test_a_gm_chooses_the_way_and_the_players_their_rewards(game):
    run = Run(game, seats=(FRIEND,), gm=True)
    assert run.moves("travel", FRIEND) == []
    with pytest.raises(Refusal, match="No path leads there"):
        run.do(GM, type="go_to_stop", stop=len(run.trail.stops))
    run.choose("travel")
    coin = run.hero.coin
    run.settle_fight("won")
    assert run.hero.coin == coin + 2 and len(run.moves("reward", FRIEND)) == 4
    assert run.referee.prompt(run.state, GM) is None
    asked = run.referee.prompt(run.state, FRIEND).options
    assert [each.label for each in asked if each.confirm] == ["Take nothing"]
    for_them = [each for each in run.referee.options(run.state, GM) if each.for_absent]
    run.do(GM, for_them[0].command)
    assert len(run.trail.picks) == 1 and run.moves("travel")


@pytest.mark.parametrize("reward", ["", 'reward = "elite"'])
def test_t22_the_beaten_wake_at_their_bonfire_and_its_foes_rise_with_no_second_reward(reward):
    fight = 'text = "They bar the way."'
    run = Run("through", seats=(FRIEND,), gm=True, changes=((fight, f"{fight}\n{reward}"),))
    for _ in range(3):
        run.to_the_map().choose("travel")
        if run.trail.here.kind == "fight":
            run.settle_fight("won")
    third, picks = run.trail.at, len(run.to_the_map().trail.picks)
    run.choose("travel")
    run.until(lambda: run.trail.here.kind == "boss").settle_fight("lost")
    assert (run.trail.here.scene, run.trail.met[-1].beaten) == ("fire", True)
    assert [stop.row for stop in run.trail.stops if stop.standing == "risen"] == [3]
    picks, coin = len(run.trail.picks), run.hero.coin
    run.do(GM, type="go_to_stop", stop=third + 1)
    assert run.trail.route[-1] == run.trail.route[2]
    run.settle_fight("won")
    assert (run.trail.deals, len(run.trail.picks), run.hero.coin) == ((), picks, coin)
    assert len(run.trail.stops) - 1 in run.trail.ways_on()


def test_a_shop_sells_what_the_seed_deals():
    shop = (
        'text = "It is open.",',
        'text = "It is open.", shop = ["hip-flask", "lamp-oil", "grave-salt"], wares = 1,',
    )
    runs = [Run("beyond", seed=str(seed), changes=(shop,)) for seed in range(8)]
    stocks = {tuple(ware.id for ware in run.state.play.shop) for run in runs}
    assert len(stocks) > 1 and {len(stock) for stock in stocks} == {1}


@both_games
def test_a_difficulty_holds_only_while_its_journey_is_played(game):
    run = Run(game, difficulty=2)
    usual, twisted = run.start.play.rules, run.state.play.rules
    assert twisted.sets == "lean" and msgspec.structs.replace(twisted, sets="") != usual
    run.do(HOST, type="close_adventure")
    assert run.state.play.rules == usual
    run.do(HOST, type="resume_adventure", adventure="low-road")
    assert run.state.play.rules == twisted and run.moves("travel")
    assert run.to_the_end().state.play.rules == usual
    with pytest.raises(Refusal, match="up to difficulty 2"):
        run.do(HOST, type="begin_adventure", adventure="low-road", difficulty=3)


def test_a_twist_that_adds_is_harder_than_whatever_the_table_plays():
    run = Run("beyond", changes=(("set = { target = 11", "add = { target = 2"),))
    run.do(HOST, type="close_adventure")
    run.do(HOST, type="set_house_rules", rules={"target": 13})
    run.do(HOST, type="begin_adventure", adventure="low-road", difficulty=2, afresh=True)
    assert run.state.play.rules.target == 15
    run.do(HOST, type="close_adventure")
    assert run.state.play.rules.target == 13


@both_games
def test_trying_again_puts_the_party_back_and_keeps_a_friend_who_came_late(game):
    run = Run(game)
    before, seed = run.hero, run.trail.seed
    run.to_cards().to_the_map().do(FRIEND, type="take_ready_made", character=HEROES[game][1])
    run.seats += (FRIEND,)
    run.to_the_end().until(lambda: not run.referee.game.busy(run.state.play))
    assert run.hero.items != before.items
    again = next(o for o in run.referee.options(run.state, HOST) if "Low Road again" in o.label)
    run.do(HOST, again.command)
    assert (run.hero.items, run.hero.level, run.hero.coin) == (before.items, 1, before.coin)
    assert run.trail.picks == () and run.trail.seed != seed
    assert [member.seat for member in run.referee.party(run.state)] == [HOST.id, FRIEND.id]
    run.referee.verify(run.state)


@both_games
@pytest.mark.parametrize("gm", [False, True])
@pytest.mark.parametrize("seed", range(3))
def test_random_play_keeps_every_promise_and_replays(game, gm, seed):
    run, rng = Run(game, str(seed), seed, (HOST, FRIEND), gm), random.Random(seed)
    referee = run.referee
    for _ in range(150):
        owing = [seat for seat in run.seats if referee.owes(run.state, seat)]
        assert owing or run.state.progress.ending, "nobody can move"
        seat = rng.choice(owing or run.seats[:1])
        options = offered(referee, run.state, seat)
        check_moves(referee, run.state, seat, options)
        asked = referee.prompt(run.state, seat)
        among = asked.options if asked else [o for o in options if "Low Road again" in o.label]
        run.do(seat, rng.choice(among).command)
        referee.verify(run.state)
        msgspec.json.encode(referee.view(run.state, WATCHER))
        assert not offered(referee, run.state, WATCHER)
    stored = msgspec.json.decode(msgspec.json.encode(run.events), type=list[union(referee.events)])
    assert functools.reduce(referee.evolve, stored, run.start) == run.state
    assert msgspec.json.decode(msgspec.json.encode(run.state), type=referee.state_type) == run.state


@pytest.mark.parametrize(
    "change",
    [
        ('"The Marsh"', '"The Mire"'),
        ("toads", "frogs"),
        ("charm-", "token-"),
        ("low-road", "high-road"),
    ],
)
def test_a_pack_that_changes_under_a_journey_leaves_a_way_on(change):
    for place in (Run("beyond").to_cards(), Run("beyond").to_cards().to_the_map()):
        place.referee = Referee(opened("beyond", change), automatic=True)
        msgspec.json.encode(place.referee.view(place.state, HOST))
        place.until(lambda run=place: not run.state.progress or run.state.progress.ending)


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ('elites = ["warden"]', 'elites = ["wardn"]', "acts.1.elites: There is no scene “wardn”"),
        ('shops = ["pedlar"]', "", "acts.1.shops: Row 4 can hold this kind of stop"),
        ('name = "A Fire",', 'name = "A Fire", from_row = 3,', "acts.1.rests: Row 2 can hold"),
        ('end = "dawn"', 'end = "fire"', "end: No map is left after the end"),
        ('start = "gate"', 'start = "dark"', "start: No way from the start leads onward"),
        ('reward = "hoard"', 'reward = "horde"', "No reward is in the pool “horde”"),
        ('["mild", "lean"]', '["mild", "leen"]', "no “leen” among the house_rules"),
        ('["well", "mill"]', '["well"]', "scenes.mill: No choice or fight leads to this scene"),
        ('if = "alone"', 'if = "alown"', "scenes.mill.if: Nothing is called “alown”"),
        ("low-road", "morning-stakes", "An adventure has this id"),
        ("\nhoard = {", "\nonward = {", "“onward” means the map"),
    ],
)
def test_a_mistake_in_a_journey_is_named(old, new, said):
    with pytest.raises(PackRefusal) as refused:
        opened("beyond", (old, new))
    assert said in str(refused.value)
