"""The choices that an adventure's scenes put to the table."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from veil.adventure.journeys import rewards, travel
from veil.adventure.play import AdventureCommand, AdventurePlay
from veil.adventure.scenes import narrator, whom
from veil.adventure.scenes.beginnings import adrift_prompt
from veil.adventure.state import SceneChoiceMade, Stage, SteppedForward
from veil.core.content.stories.scenes import SceneChoice
from veil.core.game import Member
from veil.core.offers import Odds, Option, Prompt
from veil.core.purposes import Subject
from veil.core.refusal import Refusal
from veil.core.words import Name, listed, titled


def _require_say(play: AdventurePlay, character: str) -> None:
    member = narrator.member_named(play, character)
    if not play.by_bot(member):
        play.require_owner(member.name, member.seat, or_gm=True)


class FaceSceneFight(AdventureCommand, frozen=True):
    PURPOSE = "choose"

    step: int | None = None

    def check(self, play: AdventurePlay) -> None:
        narrator.require_turn(play, "facing", self.step)

    def perform(self, play: AdventurePlay) -> None:
        narrator.begin_fight(play)


class StepForward(AdventureCommand, frozen=True):
    """Names the character on whom the outcome of a scene's fight falls."""

    PURPOSE = "choose"

    character: Name
    step: int | None = None

    def subject(self) -> Subject:
        return Subject(actor=self.character)

    def check(self, play: AdventurePlay) -> None:
        narrator.require_turn(play, "fighting", self.step)
        _require_say(play, self.character)

    def perform(self, play: AdventurePlay) -> None:
        play.emit(SteppedForward(narrator.member_named(play, self.character).name))
        narrator.follow(play, narrator.outcome_of_fight(play))


class ChooseInScene(AdventureCommand, frozen=True):
    PURPOSE = "choose"

    choice: Annotated[int, Meta(ge=1)]
    character: Name
    step: int | None = None

    def subject(self) -> Subject:
        return Subject(actor=self.character, using=str(self.choice))

    def check(self, play: AdventurePlay) -> None:
        narrator.require_turn(play, "choosing", self.step)
        _require_say(play, self.character)
        if self.choice not in narrator.open_choices(play):
            raise Refusal("That choice is not open here.", "choice")

    def perform(self, play: AdventurePlay) -> None:
        choice = play.scene.choices[self.choice - 1]
        member = narrator.member_named(play, self.character)
        play.emit(SceneChoiceMade(self.choice, choice.label, member.name, bool(choice.check)))
        if choice.check is None:
            narrator.follow(play, choice.then)
        elif member.able:
            with play.cue() as cue:
                play.game.cue_check(cue, member.name, choice.check, choice.risky, choice.label)

    def odds(self, play: AdventurePlay) -> tuple[Odds, ...]:
        member = narrator.member_named(play, self.character)
        return _odds(play, play.scene.choices[self.choice - 1], member)


COMMANDS = (FaceSceneFight, StepForward, ChooseInScene)


def _odds(
    play: AdventurePlay, choice: SceneChoice[Struct, str], member: Member
) -> tuple[Odds, ...]:
    if choice.check is None:
        return ()
    if not member.able:
        return (Odds("0", "to pass"),)
    return play.game.check_odds(play.state.play, member.name, choice.check, choice.risky)


def _at_hand(play: AdventurePlay, among: Sequence[Member]) -> tuple[list[Member], list[Member]]:
    """Those whom this seat plays, which for the GM is all, and the bots that it can send."""
    seat = play.seat
    own = [member for member in among if seat.is_gm or member.seat == seat.id]
    return own, [member for member in among if member not in own and play.by_bot(member)]


def _testers(play: AdventurePlay, choice: SceneChoice[Struct, str]) -> list[Member]:
    """Who this seat is offered for a Check: its own characters, and a bot who would do better."""
    own, bots = _at_hand(play, [member for member in play.party if member.able])
    if not (own or bots):
        own, bots = _at_hand(play, play.party)

    def chance(member: Member) -> Fraction:
        return max(
            (Fraction(o.chance) for o in _odds(play, choice, member)[:1]), default=Fraction()
        )

    best = sorted([*own, *bots], key=chance, reverse=True)[:1]
    return own + [member for member in best if member not in own]


def _spokesman(play: AdventurePlay) -> list[Member]:
    own, bots = _at_hand(play, play.party)
    return sorted([*own, *bots], key=lambda m: (not m.able, play.by_bot(m)))[:1]


def _takers(play: AdventurePlay, choice: SceneChoice[Struct, str]) -> tuple[list[Member], bool]:
    """Who this seat is offered for a choice, and whether it matters who.

    A price that only a friend can pay is for that friend to offer.
    """
    if choice.check:
        return _testers(play, choice), len(play.party) > 1
    if bearers := whom.bearers(play, whom.effects_along(play, choice.ways)):
        own, bots = _at_hand(play, bearers)
        return own or bots, True
    return _spokesman(play), False


def _choices_for_seat(play: AdventurePlay) -> list[tuple[int, Member, bool]]:
    """If every way on is a friend's, the seat has them all, so that nobody's absence holds it."""
    choices = narrator.open_choices(play)
    takers = {number: _takers(play, choice) for number, choice in choices.items()}
    found = [(n, member, named) for n, (members, named) in takers.items() for member in members]
    return found or [(n, member, False) for n in choices for member in _spokesman(play)]


def _scene_options(play: AdventurePlay) -> Iterator[Option]:
    for number, member, named in _choices_for_seat(play):
        choice = play.scene.choices[number - 1]
        test = f"{titled(choice.check)} Check" if choice.check else ""
        yield Option(
            f"{member.name}: {choice.label}" if named else choice.label,
            ChooseInScene(number, member.name, play.state.step),
            choice.label,
            f"High-risk {test}" if test and choice.risky else test,
            weight="risky" if choice.risky else "plain",
        )


def _fight_prompt(play: AdventurePlay) -> Prompt:
    entries = [play.library.foes[id] for id in narrator.foes_of(play)]
    names = [each.name for each in entries]
    foes = listed(
        name if names.count(name) == 1 else f"{name} ×{names.count(name)}"
        for name in dict.fromkeys(names)
    )
    face = FaceSceneFight(play.state.step)
    # On a journey nobody is there to hint at how the leader of the foes fights.
    hint = entries[0].text if entries and play.progress.journey else ""
    fight = Option("Begin the fight", face, hint=hint, weight="main", forecast=play.seat.is_gm)
    return Prompt(f"Against you: {foes}.", (fight,))


def awaited(play: AdventurePlay) -> list[str]:
    """Those of whom one must step forward after a fight, which nobody else can do for them."""
    if not play.running or play.progress.stage != "fighting":
        return []
    return [member.name for member in narrator.claimants(play)]


def _steps_forward(play: AdventurePlay) -> list[StepForward]:
    own, bots = _at_hand(play, narrator.claimants(play) or play.party)
    return [StepForward(member.name, play.state.step) for member in (*own, *bots)]


def _whom_prompt(play: AdventurePlay) -> Prompt | None:
    options = tuple(Option(f"{s.character} steps forward", s) for s in _steps_forward(play))
    text = f"{narrator.outcome_of_fight(play).text} This falls to one of the party. Who?"
    return Prompt(text.strip(), options) if options else None


def _stage_to_answer(play: AdventurePlay) -> Stage | None:
    try:
        narrator.require_turn(play, play.progress.stage, None)
    except Refusal:
        return None
    return play.progress.stage


def scene_moves(play: AdventurePlay) -> Sequence[AdventureCommand]:
    """The commands of `scene_prompt`, for an adventure that is not adrift."""
    if deal := rewards.owed_by_seat(play):
        return rewards.takings(play, deal)
    match _stage_to_answer(play):
        case "travelling":
            return travel.moves(play)
        case "facing":
            return [FaceSceneFight(play.state.step)]
        case "fighting":
            return _steps_forward(play)
        case "choosing":
            return [
                ChooseInScene(number, member.name, play.state.step)
                for number, member, _ in _choices_for_seat(play)
            ]
    return []


def scene_prompt(play: AdventurePlay) -> Prompt | None:
    if narrator.is_adrift(play):
        return adrift_prompt(play)
    if deal := rewards.owed_by_seat(play):
        return rewards.prompt(play, deal)
    stage = _stage_to_answer(play)
    if stage == "travelling":
        return travel.prompt(play)
    if stage == "facing":
        return _fight_prompt(play)
    if stage == "fighting":
        return _whom_prompt(play)
    options = tuple(_scene_options(play)) if stage == "choosing" else ()
    if len(options) == 1 and options[0].weight == "plain":
        options = (replace(options[0], weight="main"),)
    question = "What does the party do?" if play.seat.is_gm else "What do you do?"
    return Prompt(question, options) if options else None
