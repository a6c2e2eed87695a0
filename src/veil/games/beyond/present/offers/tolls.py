"""What a move would deal to each foe, with all that it sets off, found by making it on a copy."""

from collections.abc import Sequence

from veil.core.offers import Toll
from veil.core.pieces.cards import Card
from veil.core.play import AnyCommand
from veil.core.words import counted, listed
from veil.games.beyond.conflict.wounds import AllWounded, Wounded
from veil.games.beyond.model.state import Play
from veil.games.beyond.triggers.dialect import fire
from veil.games.beyond.triggers.odds import NoChance, Uncertain


class _Blind(NoChance):
    """Deals no card, so a figure tells nothing of the deck and counts only what is held."""

    def cards(
        self, deck: Sequence[Card], count: int, by: str = "", why: str = ""
    ) -> tuple[Card, ...]:
        return ()


_BLIND = _Blind(0)


def tolls_of(play: Play, move: AnyCommand) -> tuple[Toll, ...]:
    """None are given where dice decide, or any foe's numbers are hidden."""
    foes = play.state.conflict.foes if play.state.conflict else {}
    if not foes or any(each.hidden for each in foes.values()):
        return ()
    copy = Play(play.state, play.seat, play.library, _BLIND)
    try:
        move.perform(copy)
        fire(copy)
    except Uncertain:
        return ()
    left = copy.state.conflict.foes if copy.state.conflict else {}
    dealt = dict.fromkeys(foes, 0)
    for event in copy.events:
        if isinstance(event, Wounded | AllWounded):
            for name in [event.foe] if isinstance(event, Wounded) else foes:
                if name in foes and (name in left or dealt[name] < foes[name].wounds):
                    dealt[name] += event.wounds
    return tuple(Toll(name, wounds, name not in left) for name, wounds in dealt.items() if wounds)


def sets_off(names: Sequence[str], tolls: Sequence[Toll]) -> str:
    total = sum(each.amount for each in tolls)
    in_all = f": {counted(total, 'wound')} in all" if total else ""
    return f"Sets off {listed(names)}{in_all}" if names else ""
