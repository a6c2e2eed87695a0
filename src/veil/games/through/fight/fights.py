"""T13, T17, T26: how a fight begins, who joins or leaves it, and how it ends."""

from collections.abc import Sequence

from msgspec.structs import replace

from veil.core.content.stories.scenes import Surprise
from veil.core.log import Line, Result, Tone
from veil.core.memo import by_identity
from veil.core.play import Verdict
from veil.core.purposes import Subject
from veil.core.refusal import Refusal
from veil.core.words import Name, find, listed
from veil.games.through.death.death import with_band, without_foe
from veil.games.through.model.content import Ability, FoeKind, Library, Resources
from veil.games.through.model.questions import owed_by, own_living
from veil.games.through.model.rules import MAX_HP, PAIR_SUM, Rules
from veil.games.through.model.state import (
    IN_FIGHT,
    Character,
    Command,
    Event,
    Fight,
    Foe,
    Play,
    State,
    fight_of,
    fighting,
    in_fight,
    out_of_fight,
    put,
    refit,
)
from veil.games.through.party.statuses import SURPRISED
from veil.games.through.triggers.noticing import notice
from veil.kit.foes.muster import Ending, under_free_names
from veil.kit.party import MAX_PARTY
from veil.kit.triggers.firing import end_span


@by_identity
def _nature(kind: FoeKind) -> Ability:
    stat = {str(kind.weapon.stat): kind.stat} if kind.stat != PAIR_SUM // 2 else {}
    return Ability(name=kind.name, set={**stat, **kind.set}, add=kind.add, triggers=kind.triggers)


def foe_of(kind: FoeKind, name: str, library: Library, party: int = 1, hidden: bool = False) -> Foe:
    """A foe with copies of all that it needs from the packs. `refit` works out its profile."""
    return Foe(
        name,
        orders=kind.orders,
        resources=Resources(stamina=kind.stamina, magic=kind.magic),
        rolled_hp=min(kind.hp + kind.hp_each * (party - 1), MAX_HP),
        traits=(_nature(kind),),
        spells=tuple(library.spells[id] for id in kind.spells if id in library.spells),
        hidden=hidden,
        kind=kind,
        graft=library.grafts.get(kind.graft),
        move_spells={
            move.spell: library.spells[move.spell].name
            for move in kind.moves.values()
            if move.spell in library.spells
        },
    )


def _has_ritual(state: State, who: Character) -> bool:
    """One that has yet to be written down counts, since the fight will wait for it."""
    unwritten = any(q.text == "first-action" for q in owed_by(state, who.name, ("compulsion",)))
    return "first-action" in who.compulsions and (unwritten or who.first_action is not None)


class FightBegan(Event, frozen=True):
    party: tuple[str, ...]

    def apply(self, state: State) -> State:
        party = [state.characters[name] for name in self.party]
        for who in party:
            state = put(state, replace(who, stamina=who.profile.max_stamina))
        compelled = tuple(who.name for who in party if _has_ritual(state, who))
        return replace(state, fight=Fight(party=self.party, compelled=compelled))


class FoesArrived(Event, frozen=True):
    foes: tuple[Foe, ...]

    def apply(self, state: State) -> State:
        arrived = {foe.name: refit(foe, state.rules) for foe in self.foes}
        return replace(state, foes={**state.foes, **arrived})

    def tell(self, state: State) -> Line:
        names = listed(foe.name for foe in self.foes)
        result = Result(great=any(foe.kind.mighty and not foe.hidden for foe in self.foes))
        if fight_of(state).round:
            verb = "joins" if len(self.foes) == 1 else "join"
            return Line(f"{names} {verb} the fight.", rules=("T26",), kind="fight", result=result)
        return Line(f"A fight begins against {names}.", rules=("T13",), kind="fight", result=result)


class TakenBySurprise(Event, frozen=True):
    names: tuple[str, ...]

    def apply(self, state: State) -> State:
        for name in self.names:
            who = state.characters.get(name) or state.foes[name]
            others = [status for status in who.statuses if status.name != SURPRISED.name]
            state = put(state, refit(replace(who, statuses=(*others, SURPRISED)), state.rules))
        return state

    def tell(self, state: State) -> Line:
        text = f"Taken by surprise, {listed(self.names)} cannot contest this round."
        return Line(text, rules=("T17",), kind="status", result=Result(using=SURPRISED.name))


class Joined(Event, frozen=True):
    character: str

    def apply(self, state: State) -> State:
        fight, name = fight_of(state), self.character
        fresh = _has_ritual(state, state.characters[name]) and name not in fight.fled
        return in_fight(
            state,
            party=(*fight.party, name),
            fled=tuple(each for each in fight.fled if each != name),
            compelled=(*fight.compelled, name) if fresh else fight.compelled,
        )

    def tell(self, state: State) -> Line:
        return Line(
            f"{self.character} joins the fight.",
            rules=("T26",),
            kind="action",
            result=Result(self.character),
        )


class Fled(Event, frozen=True):
    who: str

    def apply(self, state: State) -> State:
        if self.who in state.foes:
            return without_foe(state, self.who)
        state = out_of_fight(state, self.who)
        return in_fight(state, fled=(*fight_of(state).fled, self.who))

    def tell(self, state: State) -> Line:
        return Line(
            f"{self.who} flees the fight.",
            rules=("T26",),
            kind="action",
            result=Result(self.who, outcome="fled"),
        )


class FoeRemoved(Event, frozen=True):
    foe: str

    def apply(self, state: State) -> State:
        return without_foe(state, self.foe)

    def tell(self, state: State) -> Line:
        return Line(
            f"The GM takes {self.foe} out of the fight.",
            "ruling",
            kind="bookkeeping",
            result=Result(target=self.foe),
        )


def _recovered(who: Character, table: Rules) -> Character:
    if who.statuses:
        kept = [s for s in who.statuses if s.until in ("bonfire", "lifted") and not s.rounds]
        who = refit(replace(who, statuses=tuple(kept)), table)
    recalled = who.flask_recalled or None
    return replace(who, stamina=who.profile.max_stamina, kneeling=False, flask_recalled=recalled)


_ENDINGS: dict[Ending, tuple[str, Tone]] = {
    "won": ("The fight is won.", "pass"),
    "lost": ("The fight is lost.", "fail"),
    "fled": ("The party has fled, and the fight is over.", "plain"),
}


class FightEnded(Event, frozen=True):
    result: Ending
    ruled: bool = False

    def apply(self, state: State) -> State:
        risen = state.risen
        for foe in state.foes.values() if self.result != "won" else ():
            risen = with_band(risen, foe)
        return replace(
            state,
            characters={name: _recovered(c, state.rules) for name, c in state.characters.items()},
            foes={},
            fight=None,
            questions=tuple([each for each in state.questions if each.kind not in IN_FIGHT]),
            risen=risen,
        )

    def tell(self, state: State) -> Line:
        text, tone = _ENDINGS[self.result]
        if self.ruled:
            text, tone = f"The GM calls it. {text}", "ruling"
        return Line(text, tone, kind="fight-end", result=Result(outcome=self.result))

    def verdict(self) -> Verdict:
        return Verdict(self.result)


def require_party(state: State) -> None:
    if not any(who.hp for who in state.characters.values()):
        raise Refusal("A fight needs at least one living character.")


def bring_in(
    play: Play, kinds: Sequence[FoeKind], hidden: bool = False, surprised: Surprise = "nobody"
) -> None:
    """Begins a fight with every living character in it, or adds to the one under way."""
    if begins := play.state.fight is None:
        play.emit(FightBegan(tuple(name for name, c in play.state.characters.items() if c.hp)))
    party = fight_of(play.state).party
    taken, size = play.state.names, max(len(party), 1)
    kinds = kinds[: MAX_PARTY - len(taken)]
    names = [kind.name for kind in kinds]
    alike_together = sorted(kinds, key=lambda kind: names.index(kind.name))
    foes = [
        foe_of(kind, name, play.library, size, hidden)
        for name, kind in under_free_names(alike_together, taken)
    ]
    end_span(play, None, tuple(foe.name for foe in foes))
    play.emit(FoesArrived(tuple(foes)))
    caught = {"party": party, "foes": tuple(foe.name for foe in foes)}.get(surprised)
    if caught:
        play.emit(TakenBySurprise(caught))
    if begins:
        notice(play, "fight-begins")


def end_fight(play: Play, result: Ending, ruled: bool = False) -> None:
    notice(play, "fight-ends", won=int(result == "won"))
    play.emit(FightEnded(result, ruled))


def _require_fight(play: Play) -> None:
    if play.state.fight is None:
        raise Refusal("There is no fight under way.")


class JoinFight(Command, frozen=True):
    PURPOSE = "act"
    character: Name

    def subject(self) -> Subject:
        return Subject(self.character)

    def check(self, play: Play) -> None:
        who = own_living(play, self.character)
        _require_fight(play)
        if fighting(play.state, who.name):
            raise Refusal(f"{who.name} is in the fight already.")

    def perform(self, play: Play) -> None:
        play.emit(Joined(own_living(play, self.character).name))


class RemoveFoe(Command, frozen=True):
    PURPOSE = "muster"
    foe: Name

    def subject(self) -> Subject:
        return Subject(target=self.foe)

    def check(self, play: Play) -> None:
        play.require_gm("remove a foe")
        find(play.state.foes, self.foe, "foe standing", "foe")

    def perform(self, play: Play) -> None:
        play.emit(FoeRemoved(find(play.state.foes, self.foe, "foe").name))


class EndFight(Command, frozen=True):
    PURPOSE = "muster"
    result: Ending = "won"

    def check(self, play: Play) -> None:
        play.require_gm("end a fight")
        _require_fight(play)

    def perform(self, play: Play) -> None:
        end_fight(play, self.result, ruled=True)


COMMANDS = (JoinFight, RemoveFoe, EndFight)
EVENTS = (FightBegan, FoesArrived, TakenBySurprise, Joined, Fled, FoeRemoved, FightEnded)
