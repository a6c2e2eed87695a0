"""T20, T21: what the faces of a cast come to. Its sum, and any mishap or doom."""

from collections import Counter
from collections.abc import Sequence

from msgspec import Struct

from veil.core.refusal import Refusal
from veil.games.through.model.effects import MAX_SUM
from veil.games.through.model.rules import Rules


class Casting(Struct, frozen=True):
    """What the faces of a cast come to."""

    sum: int
    returned: int
    mishap: bool
    doom: bool


def require_castable(dice: int, rules: Rules) -> None:
    if not 1 <= dice <= rules.most_magic:
        raise Refusal(f"A cast takes 1 to {rules.most_magic} Magic dice, not {dice:,}.", "dice")


def read_cast(faces: Sequence[int], rules: Rules, bonus: int = 0) -> Casting:
    """T20, T21. `bonus` is the caster's from T8, which adds to the sum and never to a face."""
    require_castable(len(faces), rules)
    alike = max(Counter(faces).values()) if rules.mishaps else 1
    return Casting(
        sum=min(max(sum(faces) + bonus + rules.spell_bonus, 1), MAX_SUM),
        returned=sum(face <= rules.magic_returns for face in faces),
        mishap=alike == 2,
        doom=alike > 2,
    )
