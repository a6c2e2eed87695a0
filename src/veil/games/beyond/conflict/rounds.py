"""The course of a conflict (B22, B23): everything that happens without anyone being asked."""

from collections.abc import Sequence
from typing import Literal

from msgspec.structs import replace

from veil.core.content.stories.scenes import Surprise
from veil.core.log import Line, Result
from veil.core.play import Occasion, Verdict
from veil.core.words import Name, listed
from veil.games.beyond.checks.draws import BlowsLanded, Settled, draw_for, settle
from veil.games.beyond.conflict.arrivals import enter
from veil.games.beyond.conflict.foe_effects import do_deeds
from veil.games.beyond.conflict.intents import (
    blows_of,
    deeds_left,
    deeds_of,
    defence,
    is_planned,
    move_due,
    wind_up_of,
)
from veil.games.beyond.conflict.planning import keep_plans
from veil.games.beyond.hands.moving_cards import free_stolen
from veil.games.beyond.hands.surplus import place_surplus
from veil.games.beyond.model.content import Foe
from veil.games.beyond.model.state import (
    Blow,
    Conflict,
    Event,
    Play,
    State,
    conflict_of,
    in_the_fray,
    with_conflict,
    with_foe,
)
from veil.games.beyond.model.traits import rules_for
from veil.games.beyond.party.bounds import keep_within_bounds
from veil.games.beyond.party.grit import change_grit
from veil.games.beyond.party.statuses import age_statuses, end_statuses
from veil.games.beyond.triggers.dialect import fire
from veil.kit.foes.muster import Ending
from veil.kit.triggers.firing import end_span


class RoundBegan(Event, frozen=True):
    round: int
    question: int

    def apply(self, state: State) -> State:
        old = conflict_of(state)
        conflict = Conflict(old.foes, self.round, self.question, fled=old.fled)
        return replace(state, conflict=conflict, asked=self.question)

    def tell(self, state: State) -> Line:
        return Line(
            f"Round {self.round}", "heading", kind="round", result=Result(amount=self.round)
        )


class FoesAttacked(Event, frozen=True):
    blows: tuple[Blow, ...] = ()
    lost: dict[str, int] = {}
    """The attacks that each staggered foe did not make."""
    idle: tuple[str, ...] = ()
    """The bosses that were left with nothing to do (B27)."""

    def apply(self, state: State) -> State:
        for name, lost in self.lost.items():
            state = with_foe(state, name, staggered=conflict_of(state).foes[name].staggered - lost)
        for foe in conflict_of(state).foes.values():
            if foe.surprised:
                state = with_foe(state, foe.name, surprised=False)
        for name in self.idle:
            state = with_foe(state, name, idled=conflict_of(state).round)
        return with_conflict(state, phase="foes", blows=self.blows)

    def tell(self, state: State) -> Line | None:
        if not self.lost:
            return None
        verb = "are" if len(self.lost) > 1 else "is"
        return Line(
            f"{listed(self.lost)} {verb} off balance, and slow to strike.",
            rules=("B24",),
            kind="status",
        )


class MoveMade(Event, frozen=True):
    """A foe makes its named move, or winds it up. The blows and effects are events of their own."""

    foe: Name

    def tell(self, state: State) -> Line | None:
        foe = conflict_of(state).foes[self.foe]
        move, winding = foe.foe.moves[foe.plan.move], foe.plan.winding_up
        if move.attacks and not (winding or move.text or move.effects):
            return None
        text = f"{self.foe}: {move.wind_up if winding else f'{move.name}. {move.text}'}".strip()
        result = Result(self.foe, using="" if winding else move.name)
        return Line(text, rules=("G4",), kind="action", result=result)


class Escaped(Event, frozen=True):
    characters: tuple[str, ...]

    def apply(self, state: State) -> State:
        return with_conflict(state, fled=(*conflict_of(state).fled, *self.characters), fleeing=())

    def tell(self, state: State) -> Line:
        verb = "get" if self.characters[1:] else "gets"
        return Line(
            f"{listed(self.characters)} {verb} away.",
            rules=("B24",),
            kind="status",
            result=Result(outcome="fled"),
        )


class ConflictEnded(Event, frozen=True):
    result: Ending
    ruled: bool = False

    def apply(self, state: State) -> State:
        return replace(state, conflict=None)

    def verdict(self) -> Verdict:
        return Verdict(self.result)

    def tell(self, state: State) -> Line:
        result = {"won": "has won", "lost": "is beaten", "fled": "has fled"}[self.result]
        parts = Result(outcome=self.result)
        if self.ruled:
            return Line(
                f"The GM ends the conflict: the party {result}.",
                "ruling",
                ("B23",),
                kind="fight-end",
                result=parts,
            )
        tone: Literal["pass", "fail"] = "pass" if self.result == "won" else "fail"
        return Line(
            f"The conflict is over: the party {result}.",
            tone,
            ("B23",),
            kind="fight-end",
            result=parts,
        )


def bring_in(
    play: Play, foes: Sequence[Foe], hidden: bool = False, surprised: Surprise = "nobody"
) -> None:
    beginning = play.state.conflict is None
    enter(play, foes, hidden, surprised)
    if beginning:
        end_span(play, "round")
        end_span(play, "fight")
        play.notice(Occasion("fight-begins"))
        _begin_round(play, 1)
        if surprised == "party":
            _foes_attack(play)


def _begin_round(play: Play, round: int) -> None:
    play.emit(RoundBegan(round, play.state.asked + 1))
    play.notice(Occasion("round-begins"))


def end_conflict(play: Play, result: Ending, ruled: bool = False) -> None:
    for character in play.state.characters.values():
        if (draw := character.draw) is None or not draw.trial.foe:
            continue
        # B24: waiting for a friend to fell the last foe is no way out of a failed push.
        if draw.trial.pushed and not draw.judgement.passed and not ruled:
            settle(play, character, draw, False, "accepted")
        else:
            play.emit(Settled(character.name, draw.judgement.passed, "dropped"))
    foes = tuple(conflict_of(play.state).foes)
    play.emit(ConflictEnded(result, ruled))
    free_stolen(play, escaped=result != "won")
    before = play.state
    end_statuses(play, "round", "conflict")
    for character in play.state.characters.values():
        change_grit(play, character.name, rules_for(play.state, character).recovery)
    play.notice(Occasion("fight-ends", values={"won": int(result == "won")}), before)
    fire(play)
    end_span(play, "round")
    end_span(play, "fight", gone=foes)


def carry_on(play: Play) -> None:
    """Plays on from any change until somebody has a decision to make."""
    fire(play)
    while play.state.conflict and _step(play, play.state.conflict):
        fire(play)
    for name in play.state.characters:
        keep_within_bounds(play, name)
        place_surplus(play, name)


def _step(play: Play, conflict: Conflict) -> bool:
    free_stolen(play)
    if conflict.landed:
        play.emit(BlowsLanded())
        for blow in conflict.landed:
            do_deeds(play, blow.attack.effects, blow.foe, [blow.character], blow.attack.name)
        return True
    if keep_plans(play, conflict):
        return True
    if conflict.foes and play.state.triggers.offered:
        return False
    standing = {each.name: each for each in in_the_fray(play.state)}
    if not conflict.foes or not standing:
        end_conflict(play, "won" if not conflict.foes else "fled" if conflict.fled else "lost")
        return False
    awaited = False
    for blow in conflict.blows:
        if character := standing.get(blow.character):
            # A defence offers no choice until its cards are down, so nobody is asked to draw.
            if character.draw is None:
                draw_for(play, character.name, defence(character, blow))
                return True
            awaited = True
    if awaited or _has_cards_down(play.state):
        return False
    if conflict.phase == "party":
        if standing.keys() - conflict.acted:
            return False
        _foes_attack(play)
    elif escaping := tuple(name for name in conflict.fleeing if name in standing):
        play.emit(Escaped(escaping))
    else:
        _end_round(play, conflict.round)
    return True


def _has_cards_down(state: State) -> bool:
    return any(each.draw and each.draw.trial.foe for each in state.characters.values())


def _end_round(play: Play, round: int) -> None:
    play.notice(Occasion("round-ends"))
    fire(play)
    for bearer in play.state.names:
        age_statuses(play, bearer, "round")
    end_span(play, "round")
    if conflict_of(play.state).foes and (in_the_fray(play.state) or play.state.triggers.offered):
        _begin_round(play, round + 1)


def _foes_attack(play: Play) -> None:
    """Each foe does what its intent said (G4)."""
    while keep_plans(play, conflict_of(play.state)):
        pass
    state, conflict = play.state, conflict_of(play.state)
    blows, lost, idle, deeds = list[Blow](), {}, [], []
    for foe in conflict.foes.values():
        if not is_planned(conflict, foe):
            continue
        blows += blows_of(state, conflict, foe)
        made = deeds_left(conflict, foe)
        if made < deeds_of(foe):
            lost[foe.name] = deeds_of(foe) - made
            if not made and foe.foe.rank == "boss":
                idle.append(foe.name)
        if move := move_due(foe) if made else None:
            deeds.append((foe, move))
        if move or (foe.plan.winding_up and wind_up_of(foe)):
            play.emit(MoveMade(foe.name))
    play.emit(FoesAttacked(tuple(blows), lost, tuple(idle)))
    for foe, move in deeds:
        do_deeds(play, move.effects, foe.name, foe.plan.targets, move.name)


EVENTS = (RoundBegan, FoesAttacked, MoveMade, Escaped, ConflictEnded)
