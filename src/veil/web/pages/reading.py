"""Pages to read or print: the rulebook, the whole log, recaps, fairness and paper."""

from typing import Annotated, Any, Literal

from litestar import Response, get
from msgspec import Meta, Struct

from veil.adventure.play import AUTOMATIC_GM
from veil.core.content.rules import Rules, describe, house_rules, to_save
from veil.core.game import About
from veil.core.refusal import Forbidden
from veil.core.words import find
from veil.games import all_games, find_game, open_game
from veil.screens import rulebook
from veil.screens.rendering import game_macros
from veil.web.api import Short
from veil.web.bodies import AnyRequest, read_query
from veil.web.pages.table import SEAT, seat_page, seated
from veil.web.responses import page


class Search(Struct, frozen=True):
    q: Short = ""
    tone: Literal["", "journal"] = ""
    before: Annotated[int, Meta(ge=0)] = 0


def _rules(request: AnyRequest, about: About, rules: Rules) -> dict[str, Any]:
    typed = request.query_params.get("q", "")
    return {
        "title": f"The rules of {about.title}",
        "about": about,
        "typed": typed,
        "preface": rulebook.preface(about, rules),
        "rules": rulebook.search(about, rules, typed),
    }


def _as_written(request: AnyRequest) -> tuple[About, Rules]:
    game = find_game(request.path_params["game"])
    return game.about, game.empty_library.RULES()


@get("/rules/{game:str}")
async def rules(request: AnyRequest) -> Response[str]:
    about, defaults = _as_written(request)
    others = [game.about for game in all_games().values() if game.about is not about]
    shown = _rules(request, about, defaults)
    return page(request, "rules.html", mood=about.id, others=others, house=(), **shown)


@get(SEAT + "/rules")
async def table_rules(request: AnyRequest) -> Response[str]:
    sitting = await seated(request)
    values = describe(type(sitting.rules))
    house = [(values[name], now) for name, now in house_rules(sitting.rules).items()]
    shown = _rules(request, sitting.about, sitting.rules)
    return seat_page(request, sitting, "rules.html", others=(), house=house, **shown)


@get(SEAT + "/log")
async def whole_log(request: AnyRequest) -> Response[str]:
    sitting, search = await seated(request), read_query(request, Search)
    found = await sitting.history(search.before, search.q, search.tone)
    title = "The journal" if search.tone else "The whole log"
    shown = {"title": title, "found": found, "typed": search.q, "tone": search.tone}
    return seat_page(request, sitting, "history.html", **shown)


@get(SEAT + "/recaps")
async def recaps(request: AnyRequest) -> Response[str]:
    sitting = await seated(request)
    sessions = await sitting.sessions()
    return seat_page(request, sitting, "recaps.html", title="Recaps", sessions=sessions)


@get(SEAT + "/fairness")
async def fairness(request: AnyRequest) -> Response[str]:
    sitting = await seated(request)
    figures = await sitting.fairness()
    return seat_page(request, sitting, "fairness.html", title="Is it fair?", fairness=figures)


def _paper(request: AnyRequest, about: About, title: str, **shown: Any) -> Response[str]:
    macros = game_macros(about.id)
    return page(request, "paper.html", title=title, about=about, game=macros, **shown)


def _reference(request: AnyRequest, about: About, rules: Rules) -> Response[str]:
    return _paper(request, about, about.title, reference=rulebook.reference(about, rules))


@get("/rules/{game:str}/reference")
async def reference(request: AnyRequest) -> Response[str]:
    return _reference(request, *_as_written(request))


@get(SEAT + "/paper/reference")
async def table_reference(request: AnyRequest) -> Response[str]:
    sitting = await seated(request)
    return _reference(request, sitting.about, sitting.rules)


def _blank_sheet(request: AnyRequest, about: About, rules: Rules) -> Response[str]:
    # Any character lends the sheet its headings, so that the template needs no rules.
    game = open_game(about.id)
    play = game.asking(game.start({}), AUTOMATIC_GM)
    game.cue_character(play, next(iter(game.library.characters)), "")
    # The rules come second, since they might have refused that character.
    game.read_command({"type": "set_house_rules", "rules": to_save(rules)}).perform(play)
    character = game.view(play.state, AUTOMATIC_GM).characters[0]
    return _paper(request, about, "A blank sheet", character=character, filled=False)


@get("/rules/{game:str}/sheet")
async def blank_sheet(request: AnyRequest) -> Response[str]:
    return _blank_sheet(request, *_as_written(request))


@get(SEAT + "/paper/blank")
async def table_blank_sheet(request: AnyRequest) -> Response[str]:
    sitting = await seated(request)
    return _blank_sheet(request, sitting.about, sitting.rules)


@get(SEAT + "/paper/sheet")
async def filled_sheet(request: AnyRequest) -> Response[str]:
    sitting = await seated(request)
    party = {character.name: character for character in sitting.game.characters}
    character = find(party, request.query_params.get("name", ""), "character")
    # Notes are in no view: only the character's player and the GM may read them.
    trusted = sitting.seat.is_gm or character.seat == sitting.seat.id
    notes = sitting.state.play.characters[character.name].notes if trusted else ""
    shown = {"character": character, "notes": notes, "filled": True}
    return _paper(request, sitting.about, character.name, **shown)


@get(SEAT + "/paper/foes")
async def foe_cards(request: AnyRequest) -> Response[str]:
    sitting = await seated(request)
    if not sitting.seat.is_gm:
        raise Forbidden("Only the GM can print the foes.")
    game = sitting.referee.game
    foes = [game.foe_card(sitting.rules, id) for id in game.library.foes]
    return _paper(request, sitting.about, f"Foes of {sitting.about.title}", foes=foes)


ROUTES = [
    *(rules, table_rules, whole_log, recaps, fairness),
    *(reference, table_reference, blank_sheet, table_blank_sheet, filled_sheet, foe_cards),
]
