"""Beyond the Veil and Through the Veil.

The names in `__all__` are the public API, which every later release keeps. All the modules
below this one are internal.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from veil.core.refusal import Refusal

if TYPE_CHECKING:
    from veil.lab.scripting import (
        check,
        check_odds,
        duel_odds,
        roll_odds,
        simulate_duel,
        simulate_fight,
    )

__all__ = [
    "Refusal",
    "check",
    "check_odds",
    "duel_odds",
    "roll_odds",
    "simulate_duel",
    "simulate_fight",
]


def __getattr__(name: str) -> Any:
    # On first use, since every `veil` command imports this module and few need the lab.
    if name in __all__:
        return getattr(import_module("veil.lab.scripting"), name)
    raise AttributeError(f"module 'veil' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
