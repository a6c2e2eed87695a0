"""Either game with an adventure around it. This is what a table runs."""

import copy
from collections.abc import Mapping, Sequence
from typing import Protocol

from msgspec import Struct
from msgspec.structs import replace

from veil.adventure import prepared, sheets, solo
from veil.adventure.automatic import bots, pauses, unattended
from veil.adventure.journeys import events as journeying
from veil.adventure.journeys import rewards, travel
from veil.adventure.journeys.view import JourneyView, view_of
from veil.adventure.play import AUTOMATIC_GM, AdventureCommand, AdventurePlay, story_in
from veil.adventure.scenes import beginnings, choices, narrator
from veil.adventure.state import EVENTS as SCENE_EVENTS
from veil.adventure.state import AdventureEvent, AdventureState, Ending, GameState
from veil.core.chance import Chance
from veil.core.content.emblems import Emblem
from veil.core.content.packs import Pack
from veil.core.content.rules import Rules
from veil.core.game import AnyGame, Game, Member, Outcome
from veil.core.log import Line
from veil.core.offers import Form, Odds, Option, Prompt
from veil.core.play import AnyCommand, AnyEvent, Seat
from veil.core.refusal import Refusal


class StoryView(Struct, frozen=True):
    adventure: str
    scene: str
    name: str
    lead: str
    text: str
    sequel: str
    notes: str
    ending: Ending | None
    emblem: Emblem = "archway"
    journey: JourneyView | None = None
    picture: str = ""


class CharacterView(Protocol):
    """What screens read of a character. A game's own templates read the rest."""

    @property
    def name(self) -> str: ...
    @property
    def seat(self) -> str: ...
    @property
    def emblem(self) -> object: ...
    @property
    def waited_for(self) -> bool: ...


class GameView(Protocol):
    @property
    def characters(self) -> Sequence[CharacterView]: ...
    @property
    def shop(self) -> Sequence[object]: ...


class RefereeView(Struct, frozen=True):
    game: GameView
    story: StoryView | None


class Referee(Game[AdventureState[GameState], Pack]):
    """With `automatic`, it stands in for the GM, and the players make the story's choices."""

    sliced = False
    """Whether a command returns after one slice, for its caller to go on with `PlayOn`."""
    stand_ins: frozenset[str] = frozenset()
    """The characters whom a bot plays while their players are away."""
    deputies: frozenset[str] = frozenset()
    """The seats that may go on for a host who is away."""

    def __init__(self, game: AnyGame, automatic: bool = False) -> None:
        super().__init__(game.library)
        self.game = game
        self.automatic = automatic
        self.about = game.about
        self.commands = (
            *game.commands,
            *beginnings.COMMANDS,
            *choices.COMMANDS,
            *travel.COMMANDS,
            *pauses.COMMANDS,
            *prepared.COMMANDS,
            *(bots.AddBot, bots.DismissBot, solo.AskOracle, solo.WriteJournal, sheets.UploadSheet),
        )
        self.events = (
            *game.events,
            *SCENE_EVENTS,
            *journeying.EVENTS,
            *pauses.EVENTS,
            *prepared.EVENTS,
            solo.OracleAnswered,
            solo.JournalWritten,
        )
        self.state_type = AdventureState[game.state_type]  # type: ignore[name-defined]

    def start(self, house_rules: Mapping[str, object]) -> AdventureState[GameState]:
        return AdventureState(self.game.start(house_rules))

    def at_table(self, stand_ins: frozenset[str], deputies: frozenset[str]) -> "Referee":
        """The same referee for one moment at a table, which takes long play a slice at a time."""
        referee = copy.copy(self)
        referee.sliced, referee.stand_ins, referee.deputies = True, stand_ins, deputies
        return referee

    def asking(self, state: AdventureState[GameState], seat: Seat) -> AdventurePlay:
        return self._play(state, seat, self.game.asking(state.play, seat).chance)

    def _play(self, state: AdventureState[GameState], seat: Seat, chance: Chance) -> AdventurePlay:
        budget = pauses.Halted(chance) if state.pause else pauses.Slice(chance)
        return AdventurePlay(state, seat, chance, self.game, self.automatic, self.stand_ins, budget)

    def _leading(self, seat: Seat) -> Seat:
        """The seat as it counts for a command that `GOES_ON`."""
        return replace(seat, host=True) if seat.id in self.deputies else seat

    def decide(
        self, state: AdventureState[GameState], seat: Seat, command: AnyCommand, chance: Chance
    ) -> Outcome[AdventureState[GameState]]:
        if command.GOES_ON:
            seat = self._leading(seat)
        play = self._play(state, seat, chance)
        if isinstance(command, AdventureCommand):
            command.check(play)
            command.perform(play)
        elif self.automatic and play.running and (why := self.game.needs_gm(command)):
            raise Refusal(why)
        else:
            play.move(seat, command)
        self._carry_on(play)
        return Outcome(play.events, play.state)

    def hear(
        self, state: AdventureState[GameState], seat: Seat, text: str, chance: Chance
    ) -> Outcome[AdventureState[GameState]]:
        heard = self.game.hear(state.play, seat, text, chance)
        if not heard.events:
            return Outcome((), state)
        play = self._play(state, seat, chance)
        play.absorb(heard.events, heard.state)
        self._carry_on(play)
        return Outcome(play.events, play.state)

    def _carry_on(self, play: AdventurePlay) -> None:
        unattended.carry_on(play)
        while play.state.pause == "more" and not self.sliced:
            play.budget = pauses.Slice(play.chance)
            unattended.carry_on(play)

    def evolve(
        self, state: AdventureState[GameState], event: AnyEvent
    ) -> AdventureState[GameState]:
        if isinstance(event, AdventureEvent):
            return event.apply(state)
        return replace(state, play=self.game.evolve(state.play, event))

    def narrate(self, state: AdventureState[GameState], event: AnyEvent) -> Line | None:
        if isinstance(event, AdventureEvent):
            return event.tell(state)
        return self.game.narrate(state.play, event)

    def view(self, state: AdventureState[GameState], seat: Seat) -> RefereeView:
        game, progress = self.game.view(state.play, seat), state.progress
        if progress is None:
            return RefereeView(game, None)
        adventure = story_in(self.library, progress.adventure)
        scene = adventure.scenes.get(progress.scene) if adventure else None
        emblem: Emblem = (scene.emblem or adventure.emblem) if scene and adventure else ""
        story = StoryView(
            adventure=progress.title,
            scene=progress.scene,
            name=progress.name,
            lead=progress.lead,
            text=progress.text,
            sequel=progress.sequel,
            notes=scene.notes if scene and seat.is_gm else "",
            ending=progress.ending,
            emblem=emblem or "archway",
            journey=view_of(progress, self.game, state.play),
            picture=scene.picture if scene else "",
        )
        return RefereeView(game, story)

    def has_secrets(self, state: AdventureState[GameState]) -> bool:
        return state.progress is not None or self.game.has_secrets(state.play)

    def owes(self, state: AdventureState[GameState], seat: Seat) -> bool:
        return self.game.owes(state.play, seat) or bool(self.story_moves(state, seat))

    def moves(self, state: AdventureState[GameState], seat: Seat) -> Sequence[AnyCommand]:
        own = self.game.moves(state.play, seat)
        if self.automatic and self.asking(state, seat).running:
            own = [move for move in own if not self.game.needs_gm(move)]
        return [*self.story_moves(state, seat), *own]

    def story_moves(self, state: AdventureState[GameState], seat: Seat) -> Sequence[AnyCommand]:
        """The answers to what the adventure asks, which waits until the game itself has none."""
        if seat.role == "watcher" or self.game.owes(state.play, seat):
            return ()
        play = self.asking(state, self._leading(seat))
        seated = not self.automatic or any(member.seat == seat.id for member in play.party)
        if seated and play.running and not (state.pause or narrator.is_adrift(play)):
            return choices.scene_moves(play)
        # Setting out, a pause and a changed pack are for people, and no simulation meets them.
        asked = self.prompt(state, seat)
        return [option.command for option in asked.options] if asked else ()

    def prompt(self, state: AdventureState[GameState], seat: Seat) -> Prompt | None:
        if seat.role == "watcher":
            return None
        owed = self.game.prompt(state.play, seat)
        if not owed and state.pause in pauses.HALTS:
            return pauses.prompt(self.asking(state, seat))
        if owed or not (self.automatic or state.progress):
            return owed
        play = self.asking(state, self._leading(seat))
        if self.automatic and not any(member.seat == seat.id for member in self.party(state)):
            ready = [o for o in self.game.options(state.play, seat) if o.purpose == "ready-made"]
            if ready:
                return Prompt("Who will you be?", tuple(ready))
        if self.automatic and state.progress is None and (ready := beginnings.options(play)):
            others = (replace(each, weight="plain") for each in ready[1:])
            return Prompt("Ready to set out?", (ready[0], *others))
        return choices.scene_prompt(play)

    def options(self, state: AdventureState[GameState], seat: Seat) -> Sequence[Option]:
        options = self.game.options(state.play, seat)
        if seat.id in self.deputies:
            hosts = self.game.options(state.play, self._leading(seat))
            options = [*options, *(o for o in hosts if o.command.GOES_ON and o not in options)]
        # A stand-in's first slice is over at once, and Stop would flash under the thumb.
        if state.pause == "more" and state.slices and seat.role != "watcher":
            options = [*options, pauses.STOP]
        if self.automatic and self.asking(state, seat).running:
            options = [option for option in options if not self.game.needs_gm(option.command)]
        if (leading := self._leading(seat)).host or seat.is_gm:
            options = [*options, *beginnings.options(self.asking(state, leading))]
        if seat.is_gm:
            options = [*options, *prepared.options(self.asking(state, seat))]
            options += rewards.options_for_absent(self.asking(state, seat))
        if self.automatic and (prompt := self.prompt(state, seat)):
            return [option for option in options if option not in prompt.options]
        return options

    def forms(self, state: AdventureState[GameState], seat: Seat) -> Sequence[Form]:
        if seat.role == "watcher":
            return ()
        play = self.asking(state, seat)
        return [
            *self.game.forms(state.play, seat),
            *beginnings.forms(self.asking(state, self._leading(seat))),
            *bots.bot_forms(play),
            sheets.FORM,
            *solo.FORMS,
            *prepared.forms(play),
        ]

    def odds(
        self, state: AdventureState[GameState], seat: Seat, command: AnyCommand
    ) -> tuple[Odds, ...]:
        if isinstance(command, choices.ChooseInScene):
            return command.odds(self.asking(state, seat))
        if isinstance(command, AdventureCommand):
            return ()
        return self.game.odds(state.play, seat, command)

    def rules(self, state: AdventureState[GameState]) -> Rules:
        return self.game.rules(state.play)

    def party(self, state: AdventureState[GameState]) -> Sequence[Member]:
        return self.game.party(state.play)

    def waiting(self, state: AdventureState[GameState]) -> Sequence[str]:
        if deals := rewards.open_deals(self.asking(state, AUTOMATIC_GM)):
            choosing = (deal.character for deal in deals)
            return list(dict.fromkeys((*self.game.waiting(state.play), *choosing)))
        if self.automatic and state.progress and not self.game.busy(state.play):
            return choices.awaited(self.asking(state, AUTOMATIC_GM))
        return self.game.waiting(state.play)

    def sheet(self, state: AdventureState[GameState], character: str) -> dict[str, object]:
        return self.game.sheet(state.play, character)

    def forgotten(self, state: AdventureState[GameState]) -> Sequence[str]:
        return self.game.forgotten(state.play)

    def verify(self, state: AdventureState[GameState]) -> None:
        self.game.verify(state.play)
        if self.game.fighting(state.play) and not (state.pause or self.waiting(state)):
            raise Refusal("A fight is under way in which nobody can move.")
        progress = state.progress
        trails = (each.journey for each in (progress, *state.aside) if each and each.journey)
        if not all(trail.is_sound() for trail in trails):
            raise Refusal("A journey's map has a path that leads nowhere.")
        if state.outset is not None:
            self.game.verify(state.outset)
        fits = {"checking": ("passed", "failed"), "fighting": ("won", "lost", "fled")}
        if progress and progress.result and progress.result not in fits.get(progress.stage, ()):
            raise Refusal("The adventure holds a result that nothing was waiting for.")
