"""Forms and offers that a stale page or a careless tap cannot turn to harm."""

import pytest

from tests.through.table import GM, Table, refused, seat_of
from veil.core.offers import answered


def form_of(table, name, id):
    return next(form for form in table.game.forms(table.state, seat_of(name)) if form.id == id)


def submit(table, name, form, answers, *dice):
    return table.perform(seat_of(name), table.game.read_command(answered(form, answers)), dice)


@pytest.mark.parametrize(("name", "left"), [("Aldric", 11), ("Ghoul", 15)])
def test_change_numbers_changes_only_what_was_edited(name, left):
    table = Table("Aldric")
    table.fight()
    form = form_of(table, "GM", f"overrule-{name.lower()}")
    table.gm("damage", character=name, amount=5)
    submit(table, "GM", form, {"armour": 2})
    assert form.edits and (table[name].hp, table[name].armour) == (left, 2)


def test_standing_orders_change_only_what_was_edited():
    table = Table("Aldric")
    form = form_of(table, "Aldric", "orders-aldric")
    table.orders("Aldric", contest=5, target="weakest")
    submit(table, "Aldric", form, {"orders.maneuver": "trip"})
    orders = table.state.characters["Aldric"].orders
    assert form.edits
    assert (orders.attack, orders.contest, orders.target) == ("ask", 5, "weakest")
    assert orders.maneuver == "trip"
    for field in form_of(table, "Aldric", "orders-aldric").fields:
        assert field.default in [choice.value for choice in field.choices]


def test_no_form_chooses_for_itself_whom_something_falls_on():
    table = Table("Aldric", "Brann")
    table.give("Aldric", "longsword")
    table.fight()
    forms = [*table.game.forms(table.state, GM), form_of(table, "Aldric", "pass-aldric")]
    asked = [
        f for form in forms for f in form.fields if f.name in ("character", "characters", "to")
    ]
    assert len(asked) > 10
    assert all(field.required and field.default is None for field in asked)
    for command in ({"type": "award_level"}, {"type": "call_for_check", "stat": "big"}):
        with refused("must list at least 1"):
            table.gm(**command, characters=[])


def test_selling_the_only_weapon_asks_first_and_a_swap_names_what_it_stows():
    table = Table("Aldric")
    table.give("Aldric", "longsword")
    table.gm("open_shop", items=["kettle"])
    sale = "Sell Longsword for 5"
    assert table.offers("Aldric")[sale].confirm == "Longsword is Aldric's only weapon."
    table.give("Aldric", "yew-bow")
    assert not table.offers("Aldric")[sale].confirm
    assert "In place of Longsword" in table.offers("Aldric")["Wield Yew bow"].hint


@pytest.mark.parametrize("fighting", [False, True])
def test_mending_is_offered_only_for_those_who_need_it(fighting):
    table = Table("Aldric", "Brann", "Cora")
    for item in ("eel-broth", "smelling-salts"):
        table.give("Aldric", item)
    if fighting:
        table.fight()

    def uses():
        return [label for label in table.offers("Aldric") if label.startswith("Use")]

    assert uses() == []
    table.gm("damage", character="Brann", amount=1)
    table.gm("damage", character="Cora", amount=5)
    assert uses() == ["Use Eel broth on Cora", "Use Eel broth on Brann"]


def test_every_target_offered_with_a_spell_is_accepted():
    table = Table("Brann")
    table.join("Aldric", hp=1, stamina=1, magic=2)
    for spell in ("cinder", "knit", "hearth"):
        table.gm("give_spell", character="Aldric", spell=spell)
    form = form_of(table, "Aldric", "cast-aldric")
    spells, _, target = form.fields
    offered = {
        s.value: [t.value for t in target.offered({"spell": s.value})] for s in spells.choices
    }
    assert offered == {"Cinder": [], "Knit": ["Brann", "Aldric"], "Hearth": []}
    for spell, names in offered.items():
        for aim in [{"target": name} for name in names] or [{}]:
            assert f"casts {spell}" in submit(table, "Aldric", form, {"spell": spell, **aim}, 1)


def test_a_gm_who_answers_for_someone_has_all_of_their_choices():
    table = Table("Aldric")
    table.give("Aldric", "pitch-pot")
    table.fight(count=8)
    table.gm("overrule", character="Aldric", stamina=1)
    group = "Answer for Aldric"
    labels = {o.label for o in table.game.options(table.state, GM) if o.group == group}
    wanted = ("Flee", "Attack Ghoul 2 with 1 die", "Use Pitch pot on Ghoul 2")
    assert labels >= {f"Aldric: {label}" for label in wanted}
    forms = {f.title: f for f in table.game.forms(table.state, GM) if f.group == group}
    attacks = [o for o in table.offers("GM").values() if o.for_absent and o.purpose == "attack"]
    assert len({each.subject.target for each in attacks}) == 8
    assert "Bars the door" in submit(
        table, "GM", forms["Do something else"], {"using": "Bars the door"}
    )


def test_foes_whom_the_party_fled_are_not_said_to_be_raised():
    table = Table("Aldric")
    table.fight()
    table.tap("Aldric", "Flee")
    assert table.offers("GM")["Send in Ghoul"].group == "Foes met before"
    table.gm("add_foes", foes=["husk"])
    table.gm("end_fight", result="lost")
    again = [label for label in table.offers("GM") if label.startswith("Send in")]
    assert again == ["Send in Husk", "Send in Ghoul"]


def test_a_ritual_sip_can_be_remembered_for_someone_unhurt():
    table = Table("Aldric", "Brann")
    table.compel("Aldric", "flask")
    table.compel("Aldric", "first-action", first_action={"action": "flask"})
    table.fight()
    table.tap("Brann", "Remind Aldric of the Estus flask")
    assert table.prompt("Aldric").options[0].hint == "Heals d8+2; 3 sips left."
