"""Beyond the Veil and Through the Veil.

The names in `__all__` are the public API, which every later release keeps. All the modules
below this one are internal.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from veil.core.refusal import Refusal

if TYPE_CHECKING:
    from veil.games.beyond.lab.exact_odds import check_odds
    from veil.games.beyond.lab.scripting import check
    from veil.games.through.lab.scripting import duel_odds, simulate_duel
    from veil.lab.exact.rolls import roll_odds
    from veil.lab.scripting import simulate_fight

_HOMES = {
    "check": "games.beyond.lab.scripting",
    "check_odds": "games.beyond.lab.exact_odds",
    "duel_odds": "games.through.lab.scripting",
    "roll_odds": "lab.exact.rolls",
    "simulate_duel": "games.through.lab.scripting",
    "simulate_fight": "lab.scripting",
}
__all__ = [
    "Refusal",
    "check",
    "check_odds",
    "duel_odds",
    "roll_odds",
    "simulate_duel",
    "simulate_fight",
]


def __getattr__(name: str) -> object:
    # On first use, since every `veil` command imports this module and few need the lab.
    if name in _HOMES:
        return getattr(import_module(f"veil.{_HOMES[name]}"), name)
    raise AttributeError(f"module 'veil' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
