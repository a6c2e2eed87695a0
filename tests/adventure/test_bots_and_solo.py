import pytest

from tests.adventure.playing import FRIEND, HOST, Evening, setting_out
from tests.random_play import GM, PLAYERS, random_play
from veil.adventure.referee import Referee
from veil.core.refusal import Forbidden, Refusal
from veil.games import all_games, open_game


def test_a_bot_is_offered_only_for_a_check_that_it_would_do_better():
    assert list(setting_out("elm", "yew").asked(HOST)) == [
        "Ash: Search the reeds",
        "Elm: Search the reeds",
        "Wade in",
    ]
    assert list(setting_out("yew").asked(HOST)) == ["Ash: Search the reeds", "Wade in"]


def test_a_bot_decides_its_own_draw_at_once():
    evening = setting_out("elm")
    evening.tap(HOST, "Elm: Search the reeds", "KS 2C")
    assert evening.story().sequel == "A rope!"
    assert [item.name for item in evening.character("Elm").items] == ["Rope"]


def test_only_the_host_dismisses_and_only_a_bot():
    evening = setting_out("elm")
    with pytest.raises(Forbidden):
        evening.do(FRIEND, {"type": "dismiss_bot", "character": "Elm"})
    with pytest.raises(Refusal, match="no bot called"):
        evening.do(HOST, {"type": "dismiss_bot", "character": "Ash"})
    evening.do(HOST, {"type": "dismiss_bot", "character": "elm"})
    assert [member.name for member in evening.referee.party(evening.state)] == ["Ash"]


@pytest.mark.parametrize(
    ("likelihood", "dice", "answer"),
    [
        ("even", (5, 3), "Yes."),
        ("even", (6, 3), "No."),
        ("likely", (7, 1), "Yes, but at a cost."),
        ("unlikely", (4, 6), "No, but there is a way."),
    ],
)
def test_the_oracle(likelihood, dice, answer):
    evening = Evening()
    asked = {"type": "ask_oracle", "question": "Is it deep?", "likelihood": likelihood}
    evening.do(HOST, asked, dice=dice)
    assert f"“Is it deep?” {answer} (" in evening.log[-1]


def test_the_journal_is_kept_in_the_log():
    evening = Evening()
    evening.do(HOST, {"type": "write_journal", "text": "Never trust an eel."})
    assert evening.log == ["Host writes: Never trust an eel."]


def test_a_sheet_file_is_uploaded_or_refused_beside_its_field():
    text = 'name = "Oak"\r\naspect = "Sense"\r\n[attributes]\r\nhealth = 1\r\nsense = 1\r\n'
    text += "determination = 1\r\ncharisma = "
    evening = Evening()
    with pytest.raises(Refusal, match="must sum to 4") as refusal:
        evening.do(HOST, {"type": "upload_sheet", "file": {"name": "o.toml", "text": text + "2"}})
    assert refusal.value.field == "file"
    evening.do(HOST, {"type": "upload_sheet", "file": {"name": "o.toml", "text": text + "1"}})
    assert evening.character("Oak").aspect == "sense"


@pytest.mark.parametrize("id", all_games())
@pytest.mark.parametrize("automatic", [False, True])
@pytest.mark.sampled
def test_random_play_with_an_adventure_around_the_game(id, automatic):
    referee = Referee(open_game(id), automatic)
    host = type(GM)("host", "Host", host=True) if automatic else GM
    told = set()
    for seed in range(3):
        _, events = random_play(referee, seed, 200, seats=(host, *PLAYERS))
        told.update(type(event).__name__ for event in events)
    assert {"AdventureBegun", "SceneEntered"} <= told
