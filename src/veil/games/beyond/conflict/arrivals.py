"""Foes entering a conflict, sent in or summoned."""

from collections import Counter
from collections.abc import Sequence

from msgspec.structs import replace

from veil.core.content.stories.scenes import Surprise
from veil.core.log import Line, Result
from veil.core.memo import by_identity
from veil.core.play import Occasion
from veil.core.words import listed
from veil.games.beyond.model.content import MAX_WOUNDS, Foe, FoeAttack
from veil.games.beyond.model.state import Conflict, Event, Opponent, Play, State, foe_named
from veil.kit.foes.muster import under_free_names
from veil.kit.party import MAX_PARTY
from veil.kit.triggers.firing import end_span


class FoesEntered(Event, frozen=True):
    """Begins a conflict, unless one is under way."""

    foes: tuple[Opponent, ...]
    surprised: Surprise = "nobody"

    def apply(self, state: State) -> State:
        conflict = state.conflict or Conflict()
        foes = {**conflict.foes, **{foe.name: foe for foe in self.foes}}
        return replace(state, conflict=replace(conflict, foes=foes))

    def tell(self, state: State) -> Line:
        kinds = Counter(each.foe.name for each in self.foes)
        named = {each.foe.name: each.name for each in self.foes}
        names = listed(f"{kind} ×{n}" if n > 1 else named[kind] for kind, n in kinds.items())
        result = Result(great=any(each.is_known_boss for each in self.foes))
        if state.conflict:
            return Line(
                f"{names} join{'' if self.foes[1:] else 's'} the conflict.",
                kind="arrival",
                result=result,
            )
        surprise = {"party": " The party is surprised.", "foes": " The party has surprise."}
        text = f"A conflict begins against {names}.{surprise.get(self.surprised, '')}"
        return Line(
            text,
            rules=("B22",) if self.surprised == "nobody" else ("B22", "B24"),
            kind="fight",
            result=result,
        )


@by_identity
def _scaled(foe: Foe, size: int) -> Foe:
    def made(attacks: tuple[FoeAttack, ...]) -> tuple[FoeAttack, ...]:
        return tuple(attack for attack in attacks if attack.from_party <= size)

    moves = {id: replace(move, attacks=made(move.attacks)) for id, move in foe.moves.items()}
    scaled = replace(foe, attacks=made(foe.attacks), moves=moves)
    return foe if scaled == foe else scaled


def enter(
    play: Play, foes: Sequence[Foe], hidden: bool, surprised: Surprise, sits_out: int = 0
) -> None:
    """Under free names, and scaled to the party (B24). They do nothing in the round `sits_out`."""
    size, entering = max(len(play.state.characters), 1), []
    for name, foe in under_free_names(foes, play.state.names):
        wounds = min(foe.wounds + foe.wounds_each * (size - 1), MAX_WOUNDS)
        opponent = Opponent(name, _scaled(foe, size), wounds, wounds, hidden, planned=sits_out)
        if surprised == "foes":
            opponent = replace(opponent, staggered=len(opponent.foe.attacks), surprised=True)
        entering.append(opponent)
    play.emit(FoesEntered(tuple(entering), surprised))
    # A new foe may take a fallen one's name, but not its counters.
    end_span(play, None, gone=tuple([each.name for each in entering]))
    for each in entering:
        play.notice(Occasion("arrive", each.name))


def summon(play: Play, id: str, count: int, by: str) -> None:
    """G4: as many as the table has room for. They first act in the next round."""
    state, kind = play.state, play.library.foes.get(id)
    count, summoner = min(count, MAX_PARTY - len(state.names)), foe_named(state, by)
    if state.conflict and kind and count > 0:
        hidden = bool(summoner and summoner.hidden)
        enter(play, [kind] * count, hidden, "nobody", state.conflict.round)


EVENTS = (FoesEntered,)
