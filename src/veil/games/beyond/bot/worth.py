"""What an effect is worth to a bot, roughly in wounds or Grit."""

from typing import TypeGuard, assert_never

from msgspec import Struct

from veil.games.beyond.model import effects as do
from veil.games.beyond.model.state import Character, Opponent, State
from veil.games.beyond.model.traits import rules_for

_USUAL_HARM = 3


class Appraisal(Struct, frozen=True):
    """`foes` are as the bot sees them, and `hit` is what its own attack deals."""

    state: State
    user: Character
    foes: dict[str, Opponent]
    hit: int
    bold: bool
    grit: float = 1
    """How dear Grit is, beside what the plain habits make of it."""

    def worth(self, effects: do.Effects, target: str | None) -> float:
        total = 0.0
        for effect in effects:
            if _is_on_a_foe(effect):
                if effect.to == "foes":
                    total += sum([_against(effect, foe) for foe in self.foes.values()])
                elif foe := self.foes.get(target or ""):
                    total += _against(effect, foe)
            elif isinstance(effect, do.Aimed):
                party = self.state.characters
                name = target if effect.to in ("ally", "friend") else self.user.name
                if effect.to == "party":
                    total += sum([self._for(effect, each) for each in party.values()])
                elif friend := party.get(name or ""):
                    total += self._for(effect, friend)
        return total

    def _for(self, effect: do.Aimed, friend: Character) -> float:
        rules = rules_for(self.state, friend)
        match effect:
            case do.Heal():
                urgent = friend.grit * (3 if self.bold else 2) <= rules.grit
                healed = min(do.known(effect.amount), rules.grit - friend.grit)
                return self.grit * healed * (1.5 if urgent else 0.4) + (0 if friend.grit else 3)
            case do.Harm():
                return -do.known(effect.amount) * (
                    10 if do.known(effect.amount) >= friend.grit else 0.7 * self.grit
                )
            case do.Cure():
                harmful = [each for each in friend.statuses if each.status.harmful]
                return 0 if effect.status else 2 * len(harmful)
            case do.Draw():
                room = rules.baize_size + 1 - len(friend.baize)
                return min(do.known(effect.cards), room) if self.foes else 0
            case do.Restack():
                return 3 if friend.stacked >= rules.stacks else 0
            case do.GiveStatus():
                long_fight = sum([foe.wounds for foe in self.foes.values()]) > 2 * self.hit
                return 2.2 if long_fight and friend.grit and not _bears(friend, effect) else 0
            case do.Discard() | do.StealCard():
                return -min(do.known(effect.cards), len(friend.baize))
            case do.PassCard() | do.Counter() | do.Wound() | do.Stagger() | do.Learn():
                return 0
            case do.GiveItem() | do.TakeItem() | do.Coin() | do.Level() | do.SpendHand():
                return 0
            case _:
                assert_never(effect)


def _is_on_a_foe(effect: do.AnyEffect) -> TypeGuard[do.OnFoe]:
    if isinstance(effect, do.GiveStatus):
        return effect.to in ("foe", "foes")
    return isinstance(effect, (do.Wound, do.Stagger))


def _bears(bearer: Character | Opponent, effect: do.GiveStatus) -> bool:
    return any(each.id == effect.status for each in bearer.statuses)


def _against(effect: do.OnFoe, foe: Opponent) -> float:
    match effect:
        case do.Wound():
            return (
                foe.wounds + 1 if do.known(effect.amount) >= foe.wounds else do.known(effect.amount)
            )
        case do.Stagger():
            lost = min(do.known(effect.attacks), len(foe.foe.attacks) or 1)
            return 0 if foe.off_balance else lost * (foe.foe.harm or _USUAL_HARM) * 0.6
        case do.GiveStatus():
            return 0 if _bears(foe, effect) else min(foe.wounds / 3, 3)
        case _:
            assert_never(effect)
