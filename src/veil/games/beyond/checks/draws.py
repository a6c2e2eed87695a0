"""A Check from the draw (B6) to its settling (B15), and what follows from it (B12, B22, B23)."""

from fractions import Fraction
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from veil.core.content.tables.random_tables import ideas_from
from veil.core.log import Line, Result
from veil.core.offers import Odds
from veil.core.pieces.cards import Card, labels
from veil.core.play import Occasion, Verdict
from veil.core.words import Name, Text, sentence
from veil.games.beyond.checks.deck import deck_of, moved, take, without
from veil.games.beyond.checks.judging import Judgement, judge
from veil.games.beyond.checks.odds import pass_chance
from veil.games.beyond.conflict.damage import counter_wounds, failure_cost, hit_wounds
from veil.games.beyond.conflict.wounds import wound
from veil.games.beyond.hands import baize
from veil.games.beyond.model.attributes import Attribute, Tested
from veil.games.beyond.model.rules import Rules
from veil.games.beyond.model.state import (
    Blow,
    Character,
    Draw,
    Event,
    Opponent,
    Play,
    State,
    Trial,
    conflict_of,
    foe_named,
    foe_struck,
    with_character,
    with_conflict,
)
from veil.games.beyond.model.traits import causes_for, rules_for
from veil.games.beyond.model.vocabulary import CHECK
from veil.games.beyond.party.grit import bearable, change_grit
from veil.games.beyond.party.statuses import age_statuses, give_status
from veil.games.beyond.present.wording import at_stake, because, high_risk, in_a_sentence

How = Literal["accepted", "given-up", "stacked", "ruled", "dropped"]
_PURPOSES = {"attack": ("B21",), "defence": ("B23",)}


def attribute_of(character: Character, tested: Tested) -> Attribute:
    """B13."""
    return character.aspect if tested == "aspect" else tested


def trial_of(character: Character, tested: Tested, red_black: bool, stakes: str = "") -> Trial:
    return Trial(attribute_of(character, tested), tested == "aspect", red_black, stakes=stakes)


def judged(cards: tuple[Card, ...], trial: Trial, rules: Rules) -> Judgement:
    return judge(cards, trial.attribute, getattr(rules, trial.attribute), trial.red_black, rules)


def explained(state: State, character: Character, draw: Draw, for_gm: bool = False) -> str:
    judgement = draw.judgement
    if draw.veiled and not for_gm:
        return f"Against hidden numbers, {'a pass' if judgement.passed else 'a failure'}"
    foe = foe_named(state, draw.trial.foe)
    return judgement.explain(lambda value: causes_for(value, state, character, foe))


def rules_behind(draw: Draw) -> tuple[str, ...]:
    trial = draw.trial
    kind = ["B12"] if trial.pushed else []
    if trial.aspect and trial.purpose != "attack":
        kind.append("B13")
    arithmetic = ("B6",) if draw.veiled else draw.judgement.rules
    return (*arithmetic, *kind, *_PURPOSES.get(trial.purpose, ()))


def _opening(name: str, trial: Trial) -> str:
    if trial.pushed:
        return f"{name} pushes their luck"
    if trial.purpose == "attack":
        return f"{name} attacks {trial.foe}"
    if trial.attack:
        resisted = high_risk(trial.attribute.title(), trial.red_black)
        return f"{trial.foe} attacks with {trial.attack.name}. {name} resists with {resisted}"
    article = "an" if trial.aspect and not trial.red_black else "a"
    return f"{name} makes {article} {in_a_sentence(trial)}"


def _result(name: str, draw: Draw) -> Result:
    """In a defence the foe is the actor, and the outcome is still that of the character's Check."""
    trial, judgement = draw.trial, draw.judgement
    actor, target = (trial.foe, name) if trial.purpose == "defence" else (name, trial.foe)
    summed = bool(judgement.counted) and not (draw.veiled or judgement.by_joker)
    return Result(
        actor,
        target,
        trial.attack.name if trial.attack else "",
        "pass" if judgement.passed else "fail",
        total=judgement.total if summed else None,
        needed=None if draw.veiled else judgement.target,
        great=judgement.passed and trial.pushed,
        defending=trial.purpose == "defence",
    )


def draw_line(state: State, name: str, draw: Draw) -> Line:
    character, cards = state.characters[name], draw.judgement.cards
    foe = None if draw.veiled else foe_named(state, draw.trial.foe)
    explanation = explained(state, character, draw)
    unnamed = [c for c in causes_for("cards_drawn", state, character, foe) if c not in explanation]
    drawn = (labels(cards) or "nothing") + because(tuple(unnamed))
    start = f"{_opening(name, draw.trial)}, drawing {drawn}."
    return Line(
        f"{start} {explanation}.",
        "pass" if draw.judgement.passed else "fail",
        rules_behind(draw),
        cards,
        gm_text=f"{start} {explained(state, character, draw, True)}." if draw.veiled else "",
        kind="blow" if draw.trial.foe else "check",
        result=_result(name, draw),
    )


class Drew(Event, frozen=True):
    """A push's cards replace those of the draw before it."""

    character: Name
    draw: Draw
    answers: int = 0
    """The GM's call that it answers."""

    def apply(self, state: State) -> State:
        character, trial = state.characters[self.character], self.draw.trial
        old = character.draw.judgement.cards if character.draw else ()
        state = moved(state, self.character, self.draw.judgement.cards, old)
        calls = tuple([call for call in character.calls if call.question != self.answers])
        state = with_character(state, self.character, draw=self.draw, calls=calls)
        if (conflict := state.conflict) and not trial.pushed:
            if trial.purpose == "attack":
                state = with_conflict(state, acted=(*conflict.acted, self.character))
            elif trial.purpose == "defence":
                blows = list(conflict.blows)
                del blows[[blow.character for blow in blows].index(self.character)]
                state = with_conflict(state, blows=tuple(blows))
        return replace(state, asked=self.draw.question)

    def tell(self, state: State) -> Line:
        line, trial = draw_line(state, self.character, self.draw), self.draw.trial
        # The GM's call has named its stakes already.
        unasked = trial.purpose == "check" and not (self.answers or trial.pushed)
        return replace(line, text=line.text + at_stake(trial)) if unasked else line


def draw_for(play: Play, name: str, trial: Trial, answers: int = 0) -> None:
    foe = foe_named(play.state, trial.foe)
    rules = rules_for(play.state, play.state.characters[name], foe)
    why = f"{name}'s {in_a_sentence(trial)}"
    cards = take(play, name, rules.cards_drawn, why, rules.reshuffle == "every-check")
    staked = failure_cost(trial, rules, foe) if foe and trial.pushed else 0
    veiled = bool(foe and foe.hidden)
    draw = Draw(play.state.asked + 1, trial, judged(cards, trial, rules), veiled, staked)
    play.emit(Drew(name, draw, answers))
    play.notice(occasion_of(CHECK, name, draw))
    if trial.pushed:
        play.notice(occasion_of("push", name, draw))


def occasion_of(moment: str, name: str, draw: Draw) -> Occasion:
    return Occasion(
        moment, name, draw.trial.foe, _terms(draw, draw.judgement.passed), draw.judgement.cards
    )


def _terms(draw: Draw, passed: bool) -> dict[str, int | str]:
    """A Joker makes just what is needed, and a draw in which no card counts makes nothing."""
    trial, judgement = draw.trial, draw.judgement
    total = judgement.target if judgement.by_joker else judgement.total if judgement.counted else 0
    return {
        "total": total,
        "margin": total - judgement.target,
        "attribute": trial.attribute,
        "purpose": "check" if trial.purpose == "story" else trial.purpose,
        "passed": int(passed),
        "failed": int(not passed),
        "pushed": int(trial.pushed),
        "risky": int(trial.red_black),
        "question": draw.question,
    }


def _notice_result(
    play: Play, name: str, draw: Draw, passed: bool, how: How, kept: Card | None
) -> None:
    foe, terms, cards = draw.trial.foe, _terms(draw, passed), draw.judgement.cards
    moments = ["pass" if passed else "fail"]
    if how == "stacked":
        moments.append("stack")
    if how == "given-up" and draw.judgement.passed:
        moments.append("fail-on-purpose")
    if draw.trial.purpose == "attack":
        moments.append("hit" if passed else "miss")
    if draw.trial.purpose == "defence":
        moments.append("resist" if passed else "struck")
    for moment in moments:
        play.notice(Occasion(moment, name, foe, terms, cards))
    if draw.trial.purpose == "defence":
        play.notice(Occasion("miss" if passed else "hit", foe, name, terms, cards))
    if kept:
        play.notice(Occasion("keep-card", name, foe, cards=(kept,)))


def plain_chance(state: State, character: Character, trial: Trial) -> tuple[Odds, ...]:
    """A foe with hidden numbers is left out of the figure, whatever it would do to it."""
    foe = foe_named(state, trial.foe)
    hidden = foe is not None and foe.hidden
    rules = rules_for(state, character, None if hidden else foe)
    deck, bonus = deck_of(state, character.name), getattr(rules, trial.attribute)
    chance: Fraction = pass_chance(
        deck.cards, trial.attribute, bonus, trial.red_black, rules, deck.discards
    )
    of = {"attack": "to hit", "defence": "to resist"}.get(trial.purpose, "to pass")
    return (Odds(str(chance), f"{of} an ordinary foe" if hidden else of),)


class Settled(Event, frozen=True):
    character: Name
    passed: bool
    how: How = "accepted"
    kept: Card | None = None
    discarded: Card | None = None
    story: bool = False

    def apply(self, state: State) -> State:
        character = state.characters[self.character]
        drawn = character.draw.judgement.cards if character.draw else ()
        kept = (self.kept,) if self.kept else ()
        gone = (self.discarded,) if self.discarded else ()
        return with_character(
            moved(state, self.character, discarded=(*gone, *without(drawn, kept))),
            self.character,
            draw=None,
            baize=(*without(character.baize, gone), *kept),
            stacked=character.stacked + (1 if self.how == "stacked" else 0),
        )

    def verdict(self) -> Verdict | None:
        return (
            Verdict("passed" if self.passed else "failed", self.character) if self.story else None
        )

    def tell(self, state: State) -> Line | None:
        name, draw = self.character, state.characters[self.character].draw
        if draw is None:
            return None
        what, result = in_a_sentence(draw.trial), "pass" if self.passed else "failure"
        parts = Result(name, outcome="pass" if self.passed else "fail")
        if self.how == "ruled":
            return Line(
                f"The GM rules {name}'s {what} a {result}.",
                "ruling",
                ("G1",),
                kind="check",
                result=parts,
            )
        if self.how == "stacked":
            return Line(
                f"{name} Stacks the Deck, and the {what} succeeds.",
                "pass",
                ("B14",),
                kind="check",
                result=replace(parts, great=True),
            )
        if self.how == "dropped":
            return Line(f"{name}'s {what} no longer matters.", kind="bookkeeping")
        if self.kept is None:
            # In a conflict or a scene, the next line says what came of it.
            accepts = Line(f"{name} accepts the {result}.", rules=("B15",), kind="bookkeeping")
            return accepts if draw.trial.purpose == "check" else None
        keeps = f"keeps {baize.kept(self.kept, self.discarded)}."
        if self.passed:
            return Line(
                f"{name} {keeps}", rules=("B22",), cards=(self.kept,), kind="keep", result=parts
            )
        verb = "gives up the pass" if draw.judgement.passed else "takes the failure"
        return Line(
            f"{name} {verb} and {keeps}", "fail", ("B17",), (self.kept,), kind="keep", result=parts
        )


class FortuneTurned(Event, frozen=True):
    """What a Red/Black Check wins or costs is the GM's to say; this only offers an idea."""

    character: Name
    passed: bool
    idea: Text = ""

    def tell(self, state: State) -> Line:
        result = "wins an enormous benefit" if self.passed else "faces a dire result"
        idea = f" One idea: {sentence(self.idea)}" if self.idea else ""
        return Line(
            f"{self.character} {result}.{idea}",
            rules=("B12",),
            kind="passage",
            result=Result(self.character, outcome="pass" if self.passed else "fail"),
        )


class BlowsLanded(Event, frozen=True):
    """Those whose effects are to follow. With none, they have followed."""

    blows: tuple[Blow, ...] = ()

    def apply(self, state: State) -> State:
        return with_conflict(state, landed=self.blows)


class Stakes(Struct, frozen=True):
    """What one result of a Check brings. Hints are worded from it, and `settle` carries it out."""

    foe: Opponent | None = None
    """Who takes the `wounds`, or deals the loss of `grit`."""
    wounds: int = 0
    grit: int = 0
    status: str = ""
    cards: int = 0


def stakes_of(play: Play, name: str, trial: Trial, passed: bool, staked: int = 0) -> Stakes:
    """B23 to B25, with what triggers have added to the draw that is down (G3)."""
    stakes = _usual_stakes(play, name, trial, passed, staked)
    draw = play.state.characters[name].draw
    return _with_triggers(stakes, draw, passed) if draw and draw.trial == trial else stakes


def _with_triggers(stakes: Stakes, draw: Draw, passed: bool) -> Stakes:
    if passed and draw.more_wounds and stakes.foe:
        return replace(stakes, wounds=max(stakes.wounds + draw.more_wounds, 0))
    if not passed and draw.more_harm:
        return replace(stakes, grit=max(stakes.grit + draw.more_harm, 0))
    return stakes


def _usual_stakes(play: Play, name: str, trial: Trial, passed: bool, staked: int) -> Stakes:
    state, character = play.state, play.state.characters[name]
    if trial.purpose == "story" and trial.pushed:
        rules = rules_for(state, character)
        if passed:
            return Stakes(cards=rules.story_push_cards if rules.baize_size else 0)
        return Stakes(grit=bearable(state, character, rules.story_push_harm))
    if not trial.foe:
        return Stakes()
    foe = foe_struck(state, trial.foe) if passed else foe_named(state, trial.foe)
    if foe is None:
        return Stakes() if passed else Stakes(grit=staked)
    rules = rules_for(state, character, foe)
    if not passed:
        status = trial.attack.status if trial.attack and not trial.braced else ""
        known = status if status in play.library.statuses else ""
        return Stakes(foe, grit=failure_cost(trial, rules, foe), status=known)
    if trial.purpose == "attack":
        return Stakes(foe, hit_wounds(rules, trial.pushed))
    return Stakes(foe, counter_wounds(rules) if trial.pushed else 0)


def settle(
    play: Play,
    character: Character,
    draw: Draw,
    passed: bool,
    how: How,
    kept: Card | None = None,
    discarded: Card | None = None,
) -> None:
    name, trial = character.name, draw.trial
    play.emit(Settled(name, passed, how, kept, discarded, trial.purpose == "story"))
    _notice_result(play, name, draw, passed, how, kept)
    stakes = _with_triggers(_usual_stakes(play, name, trial, passed, draw.staked), draw, passed)
    if stakes.foe and stakes.wounds:
        wound(play, [stakes.foe.name], stakes.wounds, name, by_attack=True)
    if stakes.grit:
        change_grit(play, name, -stakes.grit, trial.foe, unguarded=trial.purpose == "attack")
    if stakes.cards and how != "stacked":
        baize.deal(play, name, stakes.cards)
    if trial.purpose == "check" and trial.red_black:
        ideas = ideas_from(play.library.tables, "boons" if passed else "dire-results", play.chance)
        play.emit(FortuneTurned(name, passed, ideas[0] if ideas else ""))
    age_statuses(play, name, "check")
    if foe_named(play.state, trial.foe):
        age_statuses(play, trial.foe, "check")
    if stakes.status:
        give_status(play, name, stakes.status, play.library.statuses[stakes.status])
    if stakes.foe and trial.attack and trial.attack.effects and not (passed or trial.braced):
        blow = Blow(trial.foe, trial.attack, name)
        play.emit(BlowsLanded((*conflict_of(play.state).landed, blow)))


EVENTS = (Drew, BlowsLanded, Settled, FortuneTurned)
