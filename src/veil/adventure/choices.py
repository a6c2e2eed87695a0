"""Beginning an adventure, and the choices that its scenes put to the table."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Annotated, Any

from msgspec import Meta

from veil.adventure import narrator
from veil.adventure.bots import is_bot
from veil.adventure.story import AdventureBegun, AdventureClosed, SceneChoiceMade, SceneFightFaced
from veil.adventure.telling import StoryCommand, Telling
from veil.core.game import Member
from veil.core.offers import Choice, Field, Form, Odds, Option, Prompt
from veil.core.refusal import Forbidden, Refusal
from veil.core.scenes import SceneChoice
from veil.core.words import Name, counted, find, listed, slug, titled


def _require_calm(telling: Telling) -> None:
    if telling.busy:
        raise Refusal("The story waits until the fight or decision in hand is over.")


class BeginAdventure(StoryCommand, frozen=True):
    adventure: Name

    def check(self, play: Telling) -> None:
        play.require_host("begin an adventure")
        find(play.library.adventures, self.adventure, "adventure", "adventure")
        if play.running:
            raise Refusal(f"{play.tale.title} is still being played.")
        if not play.party:
            raise Refusal("An adventure needs at least one character.")
        _require_calm(play)

    def perform(self, play: Telling) -> None:
        adventure = play.library.adventures[slug(self.adventure)]
        if play.automatic:
            with play.cue() as cue:
                play.game.cue_unattended(cue)
        play.emit(AdventureBegun(slug(self.adventure), adventure.name, adventure.start))


class CloseAdventure(StoryCommand, frozen=True):
    def check(self, play: Telling) -> None:
        play.require_host("set an adventure aside")
        if play.state.tale is None:
            raise Refusal("No adventure is being played.")

    def perform(self, play: Telling) -> None:
        play.emit(AdventureClosed())


class GoToScene(StoryCommand, frozen=True):
    scene: Name

    def check(self, play: Telling) -> None:
        play.require_gm("move the story to another scene")
        find(find_scenes(play), self.scene, "scene", "scene")
        _require_calm(play)

    def perform(self, play: Telling) -> None:
        narrator.enter(play, slug(self.scene))


def find_scenes(telling: Telling) -> dict[str, Any]:
    adventure = find(telling.library.adventures, telling.tale.adventure, "adventure")
    return dict(adventure.scenes)


def _require_turn(telling: Telling, stage: str, step: int | None) -> None:
    if not telling.seat.is_gm and not (telling.automatic and telling.seat.role == "player"):
        raise Forbidden("The GM moves the story on at this table.")
    stale = step is not None and step != telling.state.step
    if not telling.running or telling.tale.stage != stage or stale:
        raise Refusal("The story has moved on since that choice was offered.")
    _require_calm(telling)


class FaceSceneFight(StoryCommand, frozen=True):
    step: int | None = None

    def check(self, play: Telling) -> None:
        _require_turn(play, "facing", self.step)

    def perform(self, play: Telling) -> None:
        play.emit(SceneFightFaced())
        if fight := play.scene.fight:
            with play.cue() as cue:
                play.game.cue_fight(cue, narrator.foes_of(play), fight.surprised)


class ChooseInScene(StoryCommand, frozen=True):
    choice: Annotated[int, Meta(ge=1)]
    character: Name
    step: int | None = None

    def check(self, play: Telling) -> None:
        _require_turn(play, "choosing", self.step)
        member = self._member(play)
        if not is_bot(member.seat):
            play.require_owner(member.name, member.seat, or_gm=True)
        if self.choice not in dict(_open_choices(play)):
            raise Refusal("That choice is not open here.", "choice")

    def perform(self, play: Telling) -> None:
        choice, member = play.scene.choices[self.choice - 1], self._member(play)
        play.emit(SceneChoiceMade(self.choice, choice.label, member.name, bool(choice.check)))
        if choice.check is None:
            narrator.follow(play, choice.then)
        elif member.able:
            with play.cue() as cue:
                play.game.cue_check(cue, member.name, choice.check, choice.risky, choice.label)

    def odds(self, telling: Telling) -> tuple[Odds, ...]:
        return _odds(telling, telling.scene.choices[self.choice - 1], self._member(telling))

    def _member(self, telling: Telling) -> Member:
        return find({m.name: m for m in telling.party}, self.character, "character", "character")


COMMANDS = (BeginAdventure, CloseAdventure, GoToScene, FaceSceneFight, ChooseInScene)


def _open_choices(telling: Telling) -> Iterator[tuple[int, SceneChoice[Any, Any]]]:
    known, tale = telling.known, telling.tale
    for number, choice in enumerate(telling.scene.choices, 1):
        if choice.applies(known) and not (choice.runs_out and (tale.scene, number) in tale.taken):
            yield number, choice


def _odds(telling: Telling, choice: SceneChoice[Any, Any], member: Member) -> tuple[Odds, ...]:
    if choice.check is None or not member.able:
        return ()
    return telling.game.check_odds(telling.state.play, member.name, choice.check, choice.risky)


def _candidates(telling: Telling, choice: SceneChoice[Any, Any]) -> list[Member]:
    """Who this seat is offered for a choice: its own characters, and a bot who would do better."""
    seat = telling.seat
    party = [m for m in telling.party if seat.is_gm or m.seat == seat.id or is_bot(m.seat)]
    party = [member for member in party if member.able] or party
    own = [member for member in party if not is_bot(member.seat)]
    if choice.check is None:
        return [*own, *party][:1]

    def chance(member: Member) -> Fraction:
        return max(
            (Fraction(o.chance) for o in _odds(telling, choice, member)[:1]), default=Fraction()
        )

    best = sorted([*own, *party], key=chance, reverse=True)[:1]
    return own + [member for member in best if member not in own]


def _scene_options(telling: Telling) -> Iterator[Option]:
    for number, choice in _open_choices(telling):
        hint = f"{'High-risk ' * choice.risky}{titled(choice.check)} Check" if choice.check else ""
        for member in _candidates(telling, choice):
            named = choice.check and len(telling.party) > 1
            yield Option(
                f"{member.name}: {choice.label}" if named else choice.label,
                ChooseInScene(number, member.name, telling.state.step),
                choice.label,
                hint,
                weight="risky" if choice.risky else "plain",
            )


def scene_prompt(telling: Telling) -> Prompt | None:
    step = telling.state.step
    if telling.allows(face := FaceSceneFight(step)):
        names = [telling.library.foes[id].name for id in narrator.foes_of(telling)]
        foes = listed(
            name if names.count(name) == 1 else f"{name} ×{names.count(name)}"
            for name in dict.fromkeys(names)
        )
        fight = Option("Begin the fight", face, weight="main", forecast=telling.seat.is_gm)
        return Prompt(f"Against you: {foes}.", (fight,))
    try:
        _require_turn(telling, "choosing", step)
    except Refusal:
        return None
    options = tuple(_scene_options(telling))
    question = "What does the party do?" if telling.seat.is_gm else "What do you do?"
    return Prompt(question, options) if options else None


def beginnings(telling: Telling) -> list[Option]:
    return [
        Option(f"Begin {adventure.name}", command, "Adventure", adventure.text, weight="main")
        for id, adventure in telling.library.adventures.items()
        if telling.allows(command := BeginAdventure(id))
    ]


def adventure_forms(telling: Telling) -> Iterator[Form]:
    if not telling.allows(CloseAdventure()):
        return
    hint = f"{counted(len(telling.party), 'character')} will keep all that they have gained."
    close = {"type": "close_adventure"}
    yield Form("close-adventure", "Set the adventure aside", close, (), "Set aside", "Table", hint)
    if telling.seat.is_gm and telling.tale.adventure in telling.library.adventures:
        scenes = tuple(Choice(s.name, id, s.notes) for id, s in find_scenes(telling).items())
        field = Field("scene", "Scene", "choice", choices=scenes)
        yield Form("scene", "Go to a scene", {"type": "go_to_scene"}, (field,), "Go", "Adventure")
