import pytest

from tests.tables.room import Room, texts, view
from veil.core.pieces.cards import DECK, Card
from veil.core.refusal import Forbidden

CHECK = {"character": "Brann", "attribute": "health"}


def in_the_deck(sitting):
    seen = view(sitting)
    held = [card for each in seen["characters"] for card in each["baize"]]
    return [c for c in DECK if c not in (*held, *seen["deck"]["discards"], *seen["deck"]["drawn"])]


def test_entered_cards_are_the_draw_and_the_log_marks_them(room):
    gm, player, other = room.table("beyond")
    first, second = in_the_deck(gm)[:2]
    room.do(player, "check", **CHECK, cards=f"{first.spoken}, {second.label}")
    assert view(other)["deck"]["drawn"] == [first, second]
    assert "entered" in texts(other)[-1].lower()
    assert room.run(gm.fairness()).entered == 2


def test_a_card_that_is_not_in_the_deck_is_refused_saying_where_it_is(room):
    gm, player, other = room.table("beyond")
    held = Card(view(gm)["characters"][1]["baize"][0])
    first, second, free = in_the_deck(gm)[:3]

    def where(card):
        refusal = room.refused(player, "check", **CHECK, cards=f"{free} {card}")
        assert card.label in refusal.sentence and refusal.field == "cards"
        return refusal.sentence

    assert "Дарья's Baize" in where(held).replace("’", "'")
    room.do(other, "check", character="Дарья", attribute="sense", cards=f"{first} {second}")
    assert "draw" in where(first)
    room.take(other)
    assert "discard" in where(first)


def test_the_gm_can_switch_real_cards_off(room):
    gm, player, _ = room.table("beyond")
    room.do(player, "use_real_dice")
    room.do(gm, "set_table", real_cards=False)
    cards = " ".join(in_the_deck(gm)[:2])
    assert "does not allow" in room.refused(player, "check", **CHECK, cards=cards).sentence
    assert "does not allow" in room.refused(player, "use_real_dice").sentence
    assert all(field.kind != "cards" for form in player.forms for field in form.fields)
    room.do(player, "check", **CHECK)
    assert len(view(gm)["deck"]["drawn"]) == 2


@pytest.fixture
def asked(room):
    """A table at which the first player has been asked to draw."""
    seats = room.table("beyond")
    room.do(seats[1], "use_real_dice")
    question = room.do(seats[1], "check", **CHECK)
    return *seats, question


def test_a_seat_with_real_cards_is_asked_for_them_even_across_a_restart(room, asked):
    gm, player, other, question = asked
    assert player.prompt.text.startswith("Draw 2 cards") and other.waiting == ["Brann"]
    assert view(gm)["deck"]["drawn"] == []
    cards = in_the_deck(gm)[-2:]
    with Room(room.database) as restarted:
        player = restarted.sit(player)
        restarted.do(player, "enter_throw", question=question, cards=" ".join(cards))
        assert view(player)["deck"]["drawn"] == cards


def test_a_wrong_answer_leaves_the_question_open(room, asked):
    gm, player, other, question = asked
    free, held = str(in_the_deck(gm)[0]), view(gm)["characters"][0]["baize"][0]
    for cards, cause in (
        (free, "Enter 2 cards, not 1."),
        (f"{free} {held}", "Baize"),
        ("x", "card"),
    ):
        assert cause in room.refused(player, "enter_throw", question=question, cards=cards).sentence
    assert isinstance(room.refused(other, "leave_to_veil", question=question), Forbidden)
    assert "waiting for Brann" in room.refused(player, "check", **CHECK).sentence
    room.do(gm, "leave_to_veil", question=question)
    assert len(view(gm)["deck"]["drawn"]) == 2


def test_an_open_question_follows_the_deck_and_lapses_with_its_character(room, asked):
    gm, player, other, _ = asked
    room.do(other, "check", character="Дарья", attribute="sense")
    assert {choice.value for choice in player.prompt.form.fields[0].choices} == {*in_the_deck(gm)}
    room.do(gm, "remove_character", character="Brann")
    assert player.prompt is None and "need not draw" in texts(player)[-1]


@pytest.mark.parametrize(("face", "tone"), [(5, "pass"), (6, "fail")])
def test_a_real_die_decides_a_check_in_through(room, face, tone):
    _, player, other = room.table("through")
    room.do(player, "use_real_dice")
    question = room.do(player, "check", character="Brann", attribute="luck")
    assert "1d10" in player.prompt.text
    assert "1 to 10" in room.refused(player, "enter_throw", question=question, dice="11").sentence
    room.do(player, "enter_throw", question=question, dice=str(face))
    line = other.log()[-1]
    assert (line.tone, line.dice[0].face) == (tone, face) and "Entered by hand" in line.text


def test_a_free_roll_asks_for_real_dice_and_holds_nobody_up(room):
    _, player, other = room.table("beyond")
    room.do(player, "use_real_dice")
    question = room.do(player, "say", text="/roll 3d10kh2+1 for the Door")
    assert player.prompt.text.startswith("Roll 3d10") and other.waiting == []
    assert "waiting" in room.refused(player, "roll", dice="d6").sentence
    room.do(player, "enter_throw", question=question, dice="0 2 5")
    assert texts(other)[-1] == (
        "Player 1 rolls 3d10kh2+1 “for the Door” (10, a dropped 2 and 5): 16. (Entered by hand.)"
    )


def test_b26_the_gm_draws_a_secret_check_by_hand_and_no_player_can_tell(room):
    gm, player, _ = room.table("beyond")
    room.do(gm, "use_real_dice")
    before = view(player, "seq")
    question = room.do(gm, "check_in_secret", **CHECK)
    assert "a secret Check" in gm.prompt.text and view(player, "seq") == before
    cards = in_the_deck(gm)[:2]
    room.do(gm, "enter_throw", question=question, cards=" ".join(cards))
    assert list(gm.log()[-1].cards) == cards and view(player, "seq") == before


def test_the_gm_rolls_for_a_foe_by_hand_while_the_player_waits(room):
    gm, player = room.table("through", 1)
    room.do(gm, "use_real_dice")
    room.do(
        gm, "make_up_foe", name="Ghoul", hp=90, stamina=4, roll_under=9, damage="d7", hidden=True
    )
    unasked = {"Ghoul's contest.", "Ghoul's attack.", "Ghoul's damage, having hit Brann."}
    while unasked:
        if gm.prompt and gm.prompt.form and gm.prompt.title == "Your dice":
            form = gm.prompt.form
            unasked.discard(gm.prompt.text.partition(" for ")[2])
            assert player.waiting == ["the GM"] and player.prompt is None
            ones = " ".join(["1"] * form.fields[0].total)
            room.do(gm, "enter_throw", question=form.command["question"], dice=ones)
        else:
            room.take(player if player.prompt else gm)
        assert gm.seq < 60
    assert not any("d7" in text for text in texts(player))


def test_anyone_can_let_veil_roll_for_a_gm_who_has_left(room):
    gm, player = room.table("through", 1)
    room.do(gm, "use_real_dice")
    room.do(gm, "make_up_foe", name="Ghoul", hp=90)
    room.connect(player)
    while player.waiting != ["the GM"]:
        room.take(player)
    (option,) = (each for each in player.options if each.label == "Let Veil roll for the GM")
    too_soon = room.refused(player, "check", character="Brann", attribute="big")
    assert too_soon.sentence == "Veil is waiting for the GM to roll or draw."
    room.connect(gm)
    assert option not in player.options
    question = option.command.question
    assert isinstance(room.refused(player, "leave_to_veil", question=question), Forbidden)
    room.leave(gm)
    assert isinstance(room.refused(player, "enter_throw", question=question, dice="9"), Forbidden)
    room.do(player, "leave_to_veil", question=question)
    assert all(throw.number != question for throw in gm.table.now.state.throws)
    room.leave(player)
