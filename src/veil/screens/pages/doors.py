"""The ways to a table: the home page, starting one, an invite and a personal link."""

from collections.abc import Sequence

from veil.core.game import About, AnyGame
from veil.core.offers import Choice, Field, Form
from veil.games import all_games
from veil.screens.pages.table_names import fresh_name
from veil.screens.rendering import game_macros, render
from veil.screens.screen import Screen
from veil.tables.sitting import Sitting


def _key_field(keyed: bool) -> tuple[Field, ...]:
    field = Field("key", "This server’s key", hint="Whoever runs the server can tell you.")
    return (field,) if keyed else ()


def _alone(about: About, sittings: Sequence[Sitting]) -> dict[str, object]:
    name = fresh_name({sitting.name for sitting in sittings})
    return {"game": about.id, "name": name, "gm": False, "player": "Wanderer"}


def home(root: str, sittings: Sequence[Sitting], keyed: bool) -> str:
    """`keyed` says that the server asks for its key before it makes a table."""
    file = Field("file", "An exported table", "file", hint="A .veil.json file.")
    return render(
        "home.html",
        root,
        sittings=[Screen(sitting) for sitting in sittings],
        games=[
            (game.about, game_macros(id), _alone(game.about, sittings))
            for id, game in all_games().items()
        ],
        importing=Form("import", "Import", {}, (file, *_key_field(keyed)), "Import"),
        keyed=keyed,
    )


def new_table(root: str, game: AnyGame, keyed: bool) -> str:
    runners = (
        Choice("I am the GM", True, "Tell your own story, or run a written adventure."),
        Choice("Veil is the GM", False, "Everyone plays, alone or together."),
    )
    sets = tuple(
        Choice(s.name, s.settings(id, game.library.RULES()), s.text)
        for id, s in game.library.house_rules.items()
    )
    fields = (
        Field("name", "Name the table", default="Our table"),
        Field("player", "Your name", required=False),
        Field("gm", "Who runs the game?", "choice", True, choices=runners),
        *_key_field(keyed),
        Field("rules", "House rules", "choice", {}, required=False, choices=sets, rare=True),
        Field("real_cards", "Players may use real cards and dice", "flag", True, rare=True),
        Field("odds", "Show the odds of each choice", "flag", True, rare=True),
    )
    about = game.about
    form = Form("start", about.title, {"game": about.id}, fields, "Start the table")
    return _door(root, form, "start", about)


def invite(root: str, table: str, name: str, about: About, held: Sequence[Sitting]) -> str:
    """`held` are the seats that this browser already has there."""
    form = Form("join", name, {}, (Field("name", "Your name"),), "Take a seat")
    return _door(root, form, "join", about, table, [Screen(each) for each in held])


def personal_link(root: str, table: str, about: About) -> str:
    return _door(root, Form("link", "Your seat", {}, (), "Sit down"), "link", about, table)


def _door(
    root: str,
    form: Form,
    action: str,
    about: About,
    table: str = "",
    returning: Sequence[Screen] = (),
) -> str:
    shown = {"form": form, "action": action, "table_id": table, "returning": returning}
    return render("door.html", root, title=form.title, mood=about.id, **shown)
