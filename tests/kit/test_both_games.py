"""The same evening's business, played under each game's rules."""

import pytest

from tests.beyond import table as beyond
from tests.through import table as through
from tests.through.table import GM, WATCHER, refused, seat_of
from veil.core.purposes import Subject
from veil.kit.foes.muster import MAX_PREPARED
from veil.kit.gear import MAX_ITEMS

WARES = """
[items.lamp]
name = "Lamp"
price = 7
[items.bell]
name = "Bell"
price = 30
[items.rust]
name = "Rust"
add = { armour = -2 }
[items.haggling-ring]
name = "Haggling Ring"
add = { resale = 50 }
"""
TABLES = {
    "beyond": (beyond.Table, "wounds = 3\nharm = 1\nattacks = []"),
    "through": (through.Table, "hp = 3"),
}


@pytest.fixture(params=TABLES)
def table(request):
    """Ana has 10 coin, and Ben what he came with."""
    kind, numbers = TABLES[request.param]
    table = kind("Ana", "Ben", pack=f'{WARES}[foes.rat]\nname = "Rat"\n{numbers}')
    table.gm("overrule", character="Ana", coin=10)
    return table


def offered(table, seat, purpose):
    return [each for each in table.game.options(table.state, seat) if each.purpose == purpose]


def carried(table, name):
    return [each.item.name for each in table.state.characters[name].items]


def coin(table):
    return table.state.characters["Ana"].coin


def foes(table):
    return [name for name in table.state.names if name not in table.state.characters]


def test_a_shop_offers_what_can_be_paid_for_and_buys_back_at_half_rounded_down(table):
    told = table.gm("open_shop", items=["lamp", "BELL"])
    assert told == "For sale, in coin: Lamp (7) and Bell (30)."
    [buy] = offered(table, seat_of("Ana"), "buy")
    assert buy.subject == Subject("Ana", using="Lamp")
    with refused("no item for sale called “oar”; choose from Lamp or Bell"):
        table.act("Ana", "buy", item="oar")
    with refused("Bell costs 30 coin, and Ana has 10"):
        table.act("Ana", "buy", item="bell")
    table.perform(seat_of("Ana"), buy.command)
    assert (coin(table), carried(table, "Ana")) == (3, ["Lamp"])
    [sell] = offered(table, seat_of("Ana"), "sell")
    table.perform(seat_of("Ana"), sell.command)
    assert (coin(table), carried(table, "Ana")) == (6, [])
    [close] = offered(table, GM, "shop")
    table.perform(GM, close.command)
    assert not offered(table, seat_of("Ana"), "buy")


@pytest.mark.parametrize(("resale", "ring", "paid"), [(20, False, 6), (20, True, 21)])
def test_resale_is_a_house_rule_that_an_item_can_bend(table, resale, ring, paid):
    table.gm("set_house_rules", rules={"resale": resale})
    for item in ["bell", "haggling-ring"] if ring else ["bell"]:
        table.gm("give_item", character="Ana", item=item)
    table.gm("open_shop", items=["lamp"])
    [sell] = offered(table, seat_of("Ana"), "sell")
    assert f"for {paid}" in sell.label
    table.perform(seat_of("Ana"), sell.command)
    assert coin(table) == 10 + paid


def test_the_last_coin_can_be_spent(table):
    table.gm("overrule", character="Ana", coin=7)
    table.gm("open_shop", items=["lamp"])
    table.act("Ana", "buy", item="lamp")
    assert coin(table) == 0


def test_only_the_gm_opens_a_shop_and_a_misspelt_ware_is_named(table):
    with refused("Only the GM"):
        table.send(seat_of("Ana"), "open_shop", items=["lamp"])
    with refused("did you mean “lamp”"):
        table.gm("open_shop", items=["lampp"])


def test_the_gm_stocks_a_shop_from_wares_in_order_of_price(table):
    (form,) = (each for each in table.game.forms(table.state, GM) if each.purpose == "shop")
    hints = {each.value: each.hint for each in form.fields[0].choices}
    assert [id for id in hints if id in ("rust", "bell", "lamp")] == ["lamp", "bell", "rust"]
    assert hints["lamp"] == "7 coin." and hints["rust"].startswith("Free.")
    assert "coin" not in hints["rust"]


def test_someone_with_full_hands_can_neither_buy_nor_be_handed_more(table):
    table.gm("give_item", character="Ben", item="bell")
    table.act("Ben", "pass_item", item="Bell", to="ana")
    assert (carried(table, "Ana"), carried(table, "Ben")) == (["Bell"], [])
    with refused("Ana has it already"):
        table.act("Ana", "pass_item", item="Bell", to="Ana")
    for name in ["Ben", *["Ana"] * (MAX_ITEMS - 1)]:
        table.gm("give_item", character=name, item="bell")
    table.gm("open_shop", items=["lamp"])
    with refused("Ana can carry at most 40"):
        table.act("Ana", "buy", item="Lamp")
    with refused("Ana can carry at most 40"):
        table.act("Ben", "pass_item", item="Bell", to="Ana")


def test_foes_kept_for_later_are_secret_until_they_are_sent_in_under_free_names(table):
    assert table.gm("add_foes", foes=["Rat"], count=2, hidden=True, prepare=True) == ""
    assert not foes(table)
    assert "Rat" not in repr(table.game.view(table.state, WATCHER))
    assert not offered(table, seat_of("Ana"), "muster")
    send, _ = offered(table, GM, "muster")
    assert (send.label, send.forecast) == ("Send in Rat ×2", True)
    table.perform(GM, send.command)
    assert not table.state.prepared
    table.gm("add_foes", foes=["rat"])
    assert foes(table) == ["Rat 1", "Rat 2", "Rat 3"]


def test_of_two_bands_of_one_kind_the_one_that_is_tapped_comes(table):
    for count in (3, 1):
        table.gm("add_foes", foes=["rat"], count=count, prepare=True)
    _, _, send_one, _ = offered(table, GM, "muster")
    table.perform(GM, send_one.command)
    assert foes(table) == ["Rat"]


def test_foes_that_are_put_away_never_come(table):
    table.gm("make_up_foe", name="Heron", prepare=True)
    _, put_away = offered(table, GM, "muster")
    table.perform(GM, put_away.command)
    assert not (table.state.prepared or foes(table))


def test_mustering_is_for_the_gm_and_has_its_limits(table):
    with refused("Only the GM"):
        table.send(seat_of("Ana"), "add_foes", foes=["rat"])
    with refused("at most 60 characters and foes"):
        table.gm("add_foes", foes=["rat"] * 3, count=20)
    table.gm("add_foes", foes=["rat"] * MAX_PREPARED, prepare=True)
    with refused("At most 30 groups"):
        table.gm("make_up_foe", name="Heron", prepare=True)


def test_a_doubled_tap_begins_one_session_whose_line_carries_its_number(table):
    table.gm("end_session")
    [begin] = offered(table, GM, "session")
    with refused("Only the GM, or the host"):
        table.perform(seat_of("Ana"), begin.command)
    table.perform(GM, begin.command)
    with refused("ession 2"):
        table.perform(GM, begin.command)
    assert [line.result.amount for line in table.lines if line.kind == "session"] == [2]


def test_a_ready_made_is_offered_to_a_newcomer_and_never_to_a_watcher(table):
    first, *_ = offered(table, seat_of("Cat"), "ready-made")
    assert not offered(table, seat_of("Ana"), "ready-made")
    with refused("A watcher cannot"):
        table.perform(WATCHER, first.command)
    table.join(first.subject.actor)
    with refused("is already here"):
        table.perform(seat_of("Cat"), first.command)
    table.gm("remove_character", character=first.subject.actor.lower())
    assert offered(table, seat_of("Cat"), "ready-made")[0] == first


def test_writing_keeps_what_another_saved_meanwhile(table):
    table.gm("describe", character="Ana", text="Tall.")
    table.act("Ana", "describe", text="Quiet.", was="")
    assert table.state.characters["Ana"].text.split() == ["Tall.", "Quiet."]
    table.act("Ana", "describe", text="Gone grey.")
    assert table.state.characters["Ana"].text == "Gone grey."
    with refused("belongs to another seat"):
        table.send(seat_of("Ben"), "write_notes", character="Ana", notes="Mine.")


def test_a_ruling_gives_the_number_that_was_asked_for_past_any_bound(table):
    table.gm("give_item", character="Ana", item="rust")
    table.gm("bend_rule", character="Ana", rule="armour", value=3)
    assert table["Ana"].armour == 3
    table.gm("bend_rule", character="Ana", rule="armour", value=0)
    assert table["Ana"].armour == 0 and table.state.characters["Ana"].ruling is None


def test_a_ruling_can_pass_the_number_at_which_adding_stops():
    table = beyond.Table("Ana")
    table.gm("bend_rule", character="Ana", rule="cards_drawn", value=5)
    table.check("Ana", "2H 3H 4H 5H 6H")
    assert len(table["Ana"].draw.cards) == 5


@pytest.mark.parametrize("secret", [{"prepare": True}, {"hidden": True}, {}])
def test_a_game_admits_to_secrets_whenever_the_gm_sees_more_than_a_player(table, secret):
    table.gm("add_foes", foes=["rat"], **secret)
    if not secret:
        table.gm("make_up_foe", name="Heron")
        table.gm("hide_intent", foe="Heron")
    assert table.game.view(table.state, GM) != table.game.view(table.state, WATCHER)
    assert table.game.has_secrets(table.state)
