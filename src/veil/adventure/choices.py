"""The choices that an adventure's scenes put to the table."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import Annotated, Any

from msgspec import Meta

from veil.adventure import narrator, whom
from veil.adventure.beginnings import adrift_prompt
from veil.adventure.story import SceneChoiceMade, SceneFightFaced, SteppedForward
from veil.adventure.telling import StoryCommand, Telling
from veil.core.game import Member
from veil.core.offers import Odds, Option, Prompt
from veil.core.refusal import Refusal
from veil.core.scenes import SceneChoice
from veil.core.words import Name, listed, titled


def _require_turn(telling: Telling, stage: str, step: int | None) -> None:
    narrator.require_voice(telling)
    stale = step is not None and step != telling.state.step
    if not telling.running or telling.tale.stage != stage or stale:
        raise Refusal("The story has moved on since that choice was offered.")
    narrator.require_calm(telling)


def _require_say(telling: Telling, character: str) -> None:
    member = narrator.member_named(telling, character)
    if not telling.by_bot(member):
        telling.require_owner(member.name, member.seat, or_gm=True)


class FaceSceneFight(StoryCommand, frozen=True):
    step: int | None = None

    def check(self, play: Telling) -> None:
        _require_turn(play, "facing", self.step)

    def perform(self, play: Telling) -> None:
        play.emit(SceneFightFaced())
        if fight := play.scene.fight:
            with play.cue() as cue:
                play.game.cue_fight(cue, narrator.foes_of(play), fight.surprised)


class StepForward(StoryCommand, frozen=True):
    """Names the character on whom the outcome of a scene's fight falls."""

    character: Name
    step: int | None = None

    def check(self, play: Telling) -> None:
        _require_turn(play, "fighting", self.step)
        _require_say(play, self.character)

    def perform(self, play: Telling) -> None:
        play.emit(SteppedForward(narrator.member_named(play, self.character).name))
        narrator.follow(play, narrator.outcome_of_fight(play))


class ChooseInScene(StoryCommand, frozen=True):
    choice: Annotated[int, Meta(ge=1)]
    character: Name
    step: int | None = None

    def check(self, play: Telling) -> None:
        _require_turn(play, "choosing", self.step)
        _require_say(play, self.character)
        if self.choice not in narrator.open_choices(play):
            raise Refusal("That choice is not open here.", "choice")

    def perform(self, play: Telling) -> None:
        choice = play.scene.choices[self.choice - 1]
        member = narrator.member_named(play, self.character)
        play.emit(SceneChoiceMade(self.choice, choice.label, member.name, bool(choice.check)))
        if choice.check is None:
            narrator.follow(play, choice.then)
        elif member.able:
            with play.cue() as cue:
                play.game.cue_check(cue, member.name, choice.check, choice.risky, choice.label)

    def odds(self, telling: Telling) -> tuple[Odds, ...]:
        member = narrator.member_named(telling, self.character)
        return _odds(telling, telling.scene.choices[self.choice - 1], member)


COMMANDS = (FaceSceneFight, StepForward, ChooseInScene)


def _odds(telling: Telling, choice: SceneChoice[Any, Any], member: Member) -> tuple[Odds, ...]:
    if choice.check is None:
        return ()
    if not member.able:
        return (Odds("0", "to pass"),)
    return telling.game.check_odds(telling.state.play, member.name, choice.check, choice.risky)


def _at_hand(telling: Telling, among: Sequence[Member]) -> tuple[list[Member], list[Member]]:
    """Those whom this seat plays, which for the GM is all, and the bots that it can send."""
    seat = telling.seat
    own = [member for member in among if seat.is_gm or member.seat == seat.id]
    return own, [member for member in among if member not in own and telling.by_bot(member)]


def _testers(telling: Telling, choice: SceneChoice[Any, Any]) -> list[Member]:
    """Who this seat is offered for a Check: its own characters, and a bot who would do better."""
    own, bots = _at_hand(telling, [member for member in telling.party if member.able])
    if not (own or bots):
        own, bots = _at_hand(telling, telling.party)

    def chance(member: Member) -> Fraction:
        return max(
            (Fraction(o.chance) for o in _odds(telling, choice, member)[:1]), default=Fraction()
        )

    best = sorted([*own, *bots], key=chance, reverse=True)[:1]
    return own + [member for member in best if member not in own]


def _takers(telling: Telling, choice: SceneChoice[Any, Any]) -> tuple[list[Member], bool]:
    """Who this seat is offered for a choice, and whether it matters who."""
    if choice.check:
        return _testers(telling, choice), len(telling.party) > 1
    own, bots = _at_hand(telling, whom.bearers(telling, whom.effects_along(telling, choice.ways)))
    if own or bots:
        return own or bots, True
    own, bots = _at_hand(telling, telling.party)
    return sorted([*own, *bots], key=lambda m: (not m.able, telling.by_bot(m)))[:1], False


def _scene_options(telling: Telling) -> Iterator[Option]:
    for number, choice in narrator.open_choices(telling).items():
        test = f"{titled(choice.check)} Check" if choice.check else ""
        members, named = _takers(telling, choice)
        for member in members:
            yield Option(
                f"{member.name}: {choice.label}" if named else choice.label,
                ChooseInScene(number, member.name, telling.state.step),
                choice.label,
                f"High-risk {test}" if test and choice.risky else test,
                weight="risky" if choice.risky else "plain",
            )


def _fight_prompt(telling: Telling) -> Prompt:
    names = [telling.library.foes[id].name for id in narrator.foes_of(telling)]
    foes = listed(
        name if names.count(name) == 1 else f"{name} ×{names.count(name)}"
        for name in dict.fromkeys(names)
    )
    face = FaceSceneFight(telling.state.step)
    fight = Option("Begin the fight", face, weight="main", forecast=telling.seat.is_gm)
    return Prompt(f"Against you: {foes}.", (fight,))


def _whom_prompt(telling: Telling) -> Prompt | None:
    own, bots = _at_hand(telling, narrator.claimants(telling) or telling.party)
    options = tuple(
        Option(f"{member.name} steps forward", StepForward(member.name, telling.state.step))
        for member in (*own, *bots)
    )
    text = f"{narrator.outcome_of_fight(telling).text} This falls to one of the party. Who?"
    return Prompt(text.strip(), options) if options else None


def scene_prompt(telling: Telling) -> Prompt | None:
    if narrator.is_adrift(telling):
        return adrift_prompt(telling)
    try:
        stage = telling.tale.stage
        _require_turn(telling, stage, None)
    except Refusal:
        return None
    if stage == "facing":
        return _fight_prompt(telling)
    if stage == "fighting":
        return _whom_prompt(telling)
    options = tuple(_scene_options(telling)) if stage == "choosing" else ()
    question = "What does the party do?" if telling.seat.is_gm else "What do you do?"
    return Prompt(question, options) if options else None
