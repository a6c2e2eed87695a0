"""What one command may do, so that no content can hold up a server or fill its memory."""

from veil.core.chance import Chance
from veil.core.refusal import Refusal

MAX_EVENTS = 20_000
MAX_DICE = 50_000
DICE_SHOWN = 40
"""A line of the log gives the total of a larger roll, and draws none of its dice."""


class OverBudget(Refusal):
    pass


class Budget:
    """Shared by every `Play` within one command. Each event spends from it."""

    __slots__ = ("_chance", "_thrown_before", "events")

    def __init__(self, chance: Chance) -> None:
        self.events = 0
        self._chance = chance
        self._thrown_before = chance.thrown

    @property
    def dice(self) -> int:
        return self._chance.thrown - self._thrown_before

    @property
    def pausing(self) -> bool:
        """Whether play that needs nobody should stop where it can later be taken up."""
        return False

    def spend(self) -> None:
        self.events += 1
        if self.events > MAX_EVENTS:
            raise OverBudget(f"That sets off more than the {MAX_EVENTS:,} events of one command.")
        if self._chance.thrown - self._thrown_before > MAX_DICE:
            raise OverBudget(f"That rolls more than the {MAX_DICE:,} dice of one command.")


class Unlimited(Budget):
    """For play that is bounded in some other way, and holds up no table."""

    def spend(self) -> None:
        pass
