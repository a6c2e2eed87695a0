"""A trigger at a real table, where dice can be thrown by hand and a move undone."""

from tests.tables.room import texts, view

TITHE = """game = "through"
[house_rules.tithe]
name = "Tithe"
[[house_rules.tithe.triggers]]
when = "check"
at_most = "once a session"
effects = [{ do = "coin", amount = "d6" }]
"""


def test_g3_a_triggers_die_is_thrown_by_hand_and_undo_gives_back_its_use(room):
    gm, player, other = room.table("through")
    room.do(gm, "add_pack", file={"name": "tithe.toml", "text": TITHE})
    room.do(gm, "set_house_rules", named="tithe")
    room.do(player, "use_real_dice")

    def coin():
        return next(each["coin"] for each in view(gm)["characters"] if each["name"] == "Brann")

    before = coin()
    question = room.do(player, "check", character="Brann", attribute="luck")
    question = room.do(player, "enter_throw", question=question, dice="5")
    for face in (4, 6):
        assert "1d6" in player.prompt.text
        room.do(player, "enter_throw", question=question, dice=str(face))
        assert coin() == before + face and any("Brann: Tithe." in each for each in texts(other))
        room.do(gm, "undo")
        assert coin() == before
