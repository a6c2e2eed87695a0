"""Pages to read: the rulebook, the whole log, recaps and fairness."""

from typing import Any

from veil.core.content.rules import Rules, describe, house_rules
from veil.core.game import About
from veil.games import all_games
from veil.screens import rulebook
from veil.screens.pages.table import seat_page
from veil.screens.rendering import render
from veil.tables.sitting import Sitting


def _rules(about: About, rules: Rules, typed: str) -> dict[str, Any]:
    return {
        "title": f"The rules of {about.title}",
        "about": about,
        "typed": typed,
        "preface": rulebook.preface(about, rules),
        "rules": rulebook.search(about, rules, typed),
    }


def rules(root: str, about: About, defaults: Rules, typed: str) -> str:
    others = [game.about for game in all_games().values() if game.about is not about]
    shown = _rules(about, defaults, typed)
    return render("rules.html", root, mood=about.id, others=others, house=(), **shown)


def table_rules(sitting: Sitting, typed: str) -> str:
    values = describe(type(sitting.rules))
    house = [(values[name], now) for name, now in house_rules(sitting.rules).items()]
    shown = _rules(sitting.about, sitting.rules, typed)
    return seat_page(sitting, "rules.html", others=(), house=house, **shown)


async def whole_log(sitting: Sitting, before: int, typed: str, tone: str) -> str:
    found = await sitting.history(before, typed, tone)
    title = "The journal" if tone else "The whole log"
    return seat_page(sitting, "history.html", title=title, found=found, typed=typed, tone=tone)


async def recaps(sitting: Sitting) -> str:
    return seat_page(sitting, "recaps.html", title="Recaps", sessions=await sitting.sessions())


async def fairness(sitting: Sitting) -> str:
    figures = await sitting.fairness()
    return seat_page(sitting, "fairness.html", title="Is it fair?", fairness=figures)
