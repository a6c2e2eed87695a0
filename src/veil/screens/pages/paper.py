"""Pages to print: the reference, character sheets and foe cards."""

from veil.adventure.play import AUTOMATIC_GM
from veil.adventure.referee import CharacterView, GameView
from veil.core.content.rules import Rules, to_save
from veil.core.game import About
from veil.core.refusal import Forbidden
from veil.core.words import find
from veil.games import open_game
from veil.screens import rulebook
from veil.screens.rendering import game_macros, render
from veil.tables.sitting import Sitting


def _paper(root: str, about: About, title: str, **shown: object) -> str:
    return render("paper.html", root, title=title, about=about, game=game_macros(about.id), **shown)


def reference(root: str, about: About, rules: Rules) -> str:
    return _paper(
        root, about, about.title, reference=rulebook.reference(about, rulebook.Voice(rules))
    )


def blank_character(about: About, rules: Rules) -> CharacterView:
    """Any character lends the sheet its headings, so that the template needs no rules."""
    game = open_game(about.id)
    play = game.asking(game.start({}), AUTOMATIC_GM)
    game.cue_character(play, next(iter(game.library.characters)), "")
    # The rules come second, since they might have refused that character.
    game.read_command({"type": "set_house_rules", "rules": to_save(rules)}).perform(play)
    view: GameView = game.view(play.state, AUTOMATIC_GM)
    return view.characters[0]


def blank_sheet(root: str, about: About, rules: Rules) -> str:
    character = blank_character(about, rules)
    return _paper(root, about, "A blank sheet", character=character, filled=False)


def filled_sheet(sitting: Sitting, name: str) -> str:
    party = {character.name: character for character in sitting.game.characters}
    character = find(party, name, "character")
    # Notes are in no view: only the character's player and the GM may read them.
    trusted = sitting.seat.is_gm or character.seat == sitting.seat.id
    notes = sitting.state.play.characters[character.name].notes if trusted else ""
    shown = {"character": character, "notes": notes, "filled": True}
    return _paper(sitting.prefix, sitting.about, character.name, **shown)


def foe_cards(sitting: Sitting) -> str:
    if not sitting.seat.is_gm:
        raise Forbidden("Only the GM can print the foes.")
    game = sitting.referee.game
    foes = [game.foe_card(sitting.rules, id) for id in game.library.foes]
    return _paper(sitting.prefix, sitting.about, f"Foes of {sitting.about.title}", foes=foes)
