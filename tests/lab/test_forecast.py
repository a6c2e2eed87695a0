import pytest

from tests.lab import packs
from veil.adventure.automatic.bots import AddBot
from veil.adventure.referee import Referee
from veil.core.chance import Chance
from veil.core.content.files import Source
from veil.core.play import Seat
from veil.core.refusal import Refusal
from veil.games import open_game
from veil.lab.simulation import forecast

GM, PLAYER = Seat("gm", "GM", "gm", host=True), Seat("one", "One")
GAMES = {
    "beyond": (packs.BEYOND, "hob", "straw-man", "avalanche"),
    "through": (packs.THROUGH, "maud", "scarecrow", "tide"),
}


@pytest.fixture(autouse=True)
def few_runs(monkeypatch):
    monkeypatch.setattr(forecast, "RUNS", 12)
    monkeypatch.setattr(forecast, "SECONDS", 600)


def sentences(game, command, bot=False):
    pack, character = GAMES[game][:2]
    referee = Referee(open_game(game, (Source("mine.toml", pack),)))
    joining = referee.read_command({"type": "take_ready_made", "character": character})
    seat, joining = (GM, AddBot(character)) if bot else (PLAYER, joining)
    state = referee.decide(referee.start({}), seat, joining, Chance(1)).state
    return forecast.forecast(referee.library, state, GM, referee.read_command(command))


@pytest.mark.parametrize("bot", [False, True])
@pytest.mark.parametrize("game", GAMES)
def test_a_forecast_follows_the_foes(game, bot):
    easy, hopeless = (
        sentences(game, {"type": "add_foes", "foes": [foe]}, bot) for foe in GAMES[game][2:]
    )
    assert easy[0].startswith("The party wins 100% of the time")
    assert hopeless[0].startswith("The party wins 0% of the time")
    assert "Someone falls in 100% of fights." in hopeless
    assert "12 times" in easy[-1]


@pytest.mark.parametrize("game", GAMES)
def test_foes_kept_for_later_are_forecast_as_if_they_came_now(game):
    now = {"type": "add_foes", "foes": [GAMES[game][2]]}
    assert sentences(game, now | {"prepare": True}) == sentences(game, now)


def test_a_command_that_begins_no_fight_has_no_forecast():
    with pytest.raises(Refusal, match="no fight"):
        sentences("beyond", {"type": "rest"})


def test_a_forecast_stops_when_its_time_is_up(monkeypatch):
    monkeypatch.setattr(forecast, "SECONDS", 0)
    assert "1 time," in sentences("beyond", {"type": "add_foes", "foes": ["sparrer"]})[-1]
