"""A slip of the thumb loses nothing, and no rule leaves a way round its cost."""

import pytest

from tests.beyond.table import EVEN, GM, Table, cards, refused, seat_of
from veil.core.chance import Chance
from veil.core.play import Play

MISS, HIT, RED_HIT = "2C 3C", "KC 4C", "KH QH"


@pytest.fixture
def table():
    return Table("Brann", "Ida")


def form(table, seat, id):
    return {each.id: each for each in table.game.forms(table.state, seat)}.get(id)


def give(table, name, *items):
    for item in items:
        table.gm("give_item", character=name, item=item)


def worn(table, name):
    return [each.name for each in table[name].items if each.equipped]


def test_changing_one_number_leaves_the_rest_as_play_left_them(table):
    table.fight()
    assert form(table, GM, "overrule-brann").edits and form(table, GM, "foe-ghoul").edits
    table.gm("damage", character="Brann", amount=3)
    table.gm("overrule", character="Brann", coin=9)
    table.tap("Ida", "Attack Ghoul", HIT)
    table.tap("Ida", "Hit")
    table.gm("overrule_foe", foe="Ghoul", harm=5)
    assert (table["Brann"].grit, table["Brann"].coin) == (4, 9)
    assert (table["Ghoul"].wounds, table["Ghoul"].harm) == (8, 5)


def test_forms_ask_whom_though_their_commands_need_nobody(table):
    give(table, "Brann", "fire-iron")
    to = form(table, seat_of("Brann"), "pass-brann").fields[1]
    assert (to.name, to.required, to.default) == ("to", True, None)
    assert all(form(table, GM, id).fields[0].required for id in ("award-level", "call"))
    assert form(table, seat_of("Brann"), "leave-brann").submit == "Leave it for good"
    assert "leaves Fire Iron behind" in table.act("Brann", "pass_item", item="fire-iron")
    table.gm("award_level")
    assert table["Brann"].level == table["Ida"].level == 2


def test_b16_whoever_loses_a_place_chooses_the_card(table):
    table.hold("Brann", "AH AS KD KC 2S")
    table.gm("give_status", bearer="Brann", status="in-debt")
    table.restart()
    assert table.deck.discards == () and len(table.choices("Brann")) == 5
    table.tap("Brann", "Keep 2♠ in place of A♥")
    assert set(table["Brann"].baize) == set(cards("AS KD KC 2S"))
    assert table.deck.discards == cards("AH")


def test_b16_a_baize_with_no_places_leaves_nothing_to_choose(table):
    table.hold("Brann", "AH AS")
    table.gm("bend_rule", character="Brann", rule="baize_size", value=0)
    assert (table["Brann"].baize, table.choices("Brann")) == ((), [])


def test_b4_equipping_asks_before_it_stows_the_only_weapon(table):
    give(table, "Brann", "sextons-spade", "coffin-lid")
    option = table.offers(seat_of("Brann"))["Equip Coffin Lid, and stow Sexton's Spade"]
    assert option.confirm.endswith("stow Sexton's Spade. A hit will deal 1 wound, not 2.")


def test_b4_with_both_hands_full_the_player_picks_which_to_empty(table):
    give(table, "Brann", "fire-iron", "silver-hatpin", "coffin-lid")
    assert "Equip Coffin Lid, and stow Fire Iron" in table.offers(seat_of("Brann"))
    table.tap("Brann", "Equip Coffin Lid, and stow Silver Hatpin")
    assert worn(table, "Brann") == ["Fire Iron", "Coffin Lid"]


def test_b4_a_remedy_is_kept_until_someone_needs_it(table):
    def uses():
        return [label for label in table.offers(seat_of("Brann")) if label.startswith("Use")]

    give(table, "Brann", "hip-flask", "smelling-salts")
    assert uses() == []
    table.gm("give_status", bearer="Ida", status="rattled")
    assert uses() == ["Use Smelling Salts on Ida"]
    table.gm("damage", character="Brann", amount=1)
    assert "Use Hip Flask" in uses() and "Use Hip Flask on Ida" not in uses()


def test_an_ability_that_would_put_its_user_down_asks_first():
    table = Table()
    table.join("Ida", attributes=EVEN, **{"class": "haunted"})
    table.hold("Ida", "2S")
    table.fight()
    assert table.offers(seat_of("Ida"))["Tantrum (high card)"].confirm == ""
    table.gm("damage", character="Ida", amount=6)
    assert "1 Grit left" in table.offers(seat_of("Ida"))["Tantrum (high card)"].confirm


def test_b4_a_script_can_still_spend_a_remedy_that_is_not_offered(table):
    give(table, "Brann", "hip-flask")
    table.act("Brann", "use_item", item="hip-flask", target="Brann")
    assert not table.state.characters["Brann"].items


def test_b24_whoever_has_fled_can_still_hand_an_item_over(table):
    give(table, "Brann", "hip-flask")
    table.fight(attacks=0)
    table.act("Brann", "flee")
    table.act("Ida", "end_turn")
    table.act("Brann", "pass_item", item="hip-flask", to="Ida")
    assert [each.item.name for each in table.state.characters["Ida"].items] == ["Hip Flask"]


def test_b19_chosen_cards_go_only_with_the_abilities_and_targets_that_fit():
    table = Table("Brann")
    table.join("Ida", attributes=EVEN | {"sense": 2, "health": 0}, **{"class": "medium"})
    table.hold("Ida", "2S 2H")
    table.fight()
    _, _, ability, target = form(table, seat_of("Ida"), "hand-ida").fields
    assert [each.label for each in ability.offered({"hand": "pair"})] == ["True Name"]
    assert [each.label for each in target.offered({"ability": "True Name"})] == ["Ghoul"]
    assert target.offered({}) == ()


def fell(table, foe):
    table.act("Ida", "attack", "KD 4D", foe=foe)
    return table.act("Ida", "accept")


@pytest.mark.parametrize("count", [1, 2])
def test_b24_a_failed_push_is_paid_for_though_a_friend_fells_the_target(count):
    table = Table("Brann", "Ida", recovery=0)
    table.fight(wounds=1, harm=3, attacks=0, count=count)
    target = table.view.conflict.foes[0].name
    table.act("Brann", "attack", MISS, foe=target)
    table.act("Brann", "push", "5C 6C")
    table.restart()
    fell(table, target)
    if count == 2:
        assert table.offers(seat_of("Brann"))["Accept the miss"].hint == "Lose 3 Grit"
        table.tap("Brann", "Accept the miss")
    assert table["Brann"].grit == 4


def test_b24_a_push_after_the_target_fell_is_against_the_next_foe(table):
    table.fight(wounds=1, harm=1, attacks=0)
    table.fight(name="Ogre", harm=4, attacks=0)
    table.act("Brann", "attack", MISS, foe="Ghoul")
    fell(table, "Ghoul")
    assert "Fail: lose 4 Grit" in table.offers(seat_of("Brann"))["Push your luck"].hint
    table.act("Brann", "push", "5C 6C")
    assert "loses 4 Grit to Ogre" in table.act("Brann", "accept")


@pytest.mark.parametrize(("counter", "left"), [(1, 8), (0, 9)])
def test_b12_b23_a_passed_pushed_defence_strikes_back(counter, left):
    table = Table("Brann", push_counter=counter)
    table.fight()
    table.act("Brann", "end_turn", MISS)
    table.act("Brann", "push", RED_HIT)
    table.act("Brann", "accept")
    assert (table["Brann"].grit, table["Ghoul"].wounds) == (7, left)


def test_b24_a_foe_felled_by_striking_back_wastes_its_other_blows(table):
    table.fight(wounds=1, attacks=2)
    table.fight(name="Ogre", attacks=0)
    table.act("Ida", "end_turn")
    table.act("Brann", "end_turn", f"{MISS} 5C 6C")
    table.act("Brann", "push", RED_HIT)
    assert "Ghoul takes 1 wound, and falls" in table.act("Brann", "accept")
    assert "Push your luck" not in table.choices("Ida")
    table.tap("Ida", "Accept the failure")
    assert table["Ida"].grit == 7


@pytest.mark.parametrize("fighting", [False, True])
def test_b23_a_character_who_is_down_does_nothing(table, fighting):
    give(table, "Brann", "oilskin-coat", "hip-flask")
    table.hold("Brann", "AH AS")
    table.gm("open_shop", items=["hip-flask"])
    if fighting:
        table.fight()
    table.gm("damage", character="Brann", amount=7)
    assert table.offers(seat_of("Brann")) == {}
    assert form(table, seat_of("Brann"), "pass-brann") is None
    for command, fields in {
        "pass_item": {"item": "oilskin-coat", "to": "Ida"},
        "use_item": {"item": "hip-flask", "target": "Brann"},
        "check": {"attribute": "health"},
        "play_hand": {"hand": "pair"},
        "sell": {"item": "hip-flask"},
    }.items():
        with refused("Brann is Down"):
            table.act("Brann", command, **fields)


def test_b23_a_character_who_is_down_still_answers_the_gm(table):
    table.gm("damage", character="Brann", amount=7)
    assert form(table, GM, "call").fields[0].default == ["Ida"]
    table.gm("call_for_check", attribute="health", characters=["Brann"])
    assert "a pass" in table.check("Brann", HIT)


def test_b25_a_scene_brings_a_beaten_party_round():
    table = Table("Brann", recovery=0)
    table.gm("damage", character="Brann", amount=7)
    play = Play(table.state, GM, table.game.library, Chance(0))
    table.game.cue_place(play, "The bank", False, ())
    assert [each.able for each in table.game.party(play.state)] == [True]


def test_b24_armour_that_is_handed_over_in_a_conflict_stays_stowed(table):
    give(table, "Brann", "oilskin-coat")
    table.fight()
    table.act("Brann", "pass_item", item="oilskin-coat", to="Ida")
    assert ([each.name for each in table["Ida"].items], table["Ida"].armour) == (
        ["Oilskin Coat"],
        0,
    )


def test_b18_an_undecided_draw_is_no_fourth_card(table):
    table.check("Brann", HIT)
    table.gm("set_house_rules", rules={"session_cards": 3})
    table.gm("end_session")
    assert "draw of Brann" in table.offers(GM)["Begin session 2"].confirm
    assert "Brann accepts the pass" in table.gm("begin_session", f"{HIT} 2H 3H 4H 5H")
    assert (table["Brann"].draw, len(table["Brann"].baize)) == (None, 3)


def test_b18_a_draw_in_a_conflict_waits_for_the_next_session(table):
    table.fight()
    table.act("Brann", "attack", HIT, foe="Ghoul")
    table.gm("end_session")
    table.gm("begin_session")
    assert table["Brann"].draw.cards == cards(HIT)


def test_b6_unasked_checks_name_their_stakes_and_are_not_offered_in_a_conflict(table):
    assert "Health ♥ Check" in table.offers(seat_of("Brann"))
    assert table.check("Ida", HIT, stakes="the rope").endswith("At stake: the rope.")
    table.fight()
    assert not [label for label in table.offers(seat_of("Brann")) if "Check" in label]


def test_the_gm_can_answer_with_all_that_the_player_could(table):
    table.join(
        "Mab",
        attributes={"health": 0, "sense": 2, "determination": 1, "charisma": 1},
        **{"class": "medium"},
    )
    table.hold("Mab", "AH AS")
    table.gm("damage", character="Ida", amount=2)
    table.fight(count=3)
    theirs = {f"Mab: {label}" for label in table.offers(seat_of("Mab"))}
    answers = {label for label, o in table.offers(GM).items() if o.group == "Answer for Mab"}
    assert answers == theirs
    assert {
        "Mab: Flee",
        "Mab: Use Grave Salt on Ghoul 3",
        "Mab: True Name on Ghoul 2 (pair)",
    } <= answers
    assert "Ghoul 3 takes 3 wounds" in table.tap("GM", "Mab: Use Grave Salt on Ghoul 3")


def test_b24_surprise_is_kept_for_later_and_is_not_staggering():
    table = Table("Brann")
    assert "Keep for later" in [each.submit for each in form(table, GM, "add-foes").fields]
    table.fight(surprised="foes", prepare=True)
    table.tap("GM", "Send in Ghoul")
    assert (table["Ghoul"].surprised, table["Ghoul"].staggered) == (True, False)
    table.act("Brann", "end_turn")
    assert (table.view.conflict.round, table["Ghoul"].surprised) == (2, False)
