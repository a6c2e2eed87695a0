"""Either game with an adventure around it. This is what a table runs."""

from collections.abc import Mapping, Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from veil.adventure import bots, choices, narrator, sheets, solo, story
from veil.adventure.story import Ending, Story, StoryEvent
from veil.adventure.telling import AUTOMATIC_GM, StoryCommand, Telling
from veil.core.chance import Chance
from veil.core.game import Game, Member, Outcome, Staged
from veil.core.log import Line
from veil.core.offers import READY_MADE, Form, Odds, Option, Prompt
from veil.core.play import Command, Event, Seat
from veil.core.refusal import Refusal
from veil.core.rules import Rules

MAX_UNATTENDED = 2_000
"""Moves in a row with no person's turn among them. Past it lies a fight that cannot end."""


class StoryView(Struct, frozen=True):
    adventure: str
    scene: str
    name: str
    lead: str
    text: str
    sequel: str
    notes: str
    ending: Ending | None


class GuideView(Struct, frozen=True):
    game: Any
    story: StoryView | None


class Guide(Game[Story[Any], Any]):
    """With `automatic`, it stands in for the GM, and the players make the story's choices."""

    def __init__(self, game: Staged[Any, Any], automatic: bool = False) -> None:
        super().__init__(game.library)
        self.game = game
        self.automatic = automatic
        self.about = game.about
        self.commands = (
            *game.commands,
            *choices.COMMANDS,
            *(bots.AddBot, bots.DismissBot, solo.AskOracle, solo.WriteJournal, sheets.UploadSheet),
        )
        self.events = (*game.events, *story.EVENTS, solo.OracleAnswered, solo.JournalWritten)
        self.state_type = Story[game.state_type]  # type: ignore[name-defined]

    def start(self, house_rules: Mapping[str, object]) -> Story[Any]:
        return Story(self.game.start(house_rules))

    def asking(self, state: Story[Any], seat: Seat) -> Telling:
        return self._telling(state, seat, self.game.asking(state.play, seat).chance)

    def _telling(self, state: Story[Any], seat: Seat, chance: Chance) -> Telling:
        return Telling(state, seat, chance, self.game, self.automatic)

    def decide(
        self, state: Story[Any], seat: Seat, command: Command[Any], chance: Chance
    ) -> Outcome[Story[Any]]:
        telling = self._telling(state, seat, chance)
        if isinstance(command, StoryCommand):
            command.check(telling)
            command.perform(telling)
        elif self.automatic and telling.running and (why := self.game.needs_gm(command)):
            raise Refusal(why)
        else:
            telling.move(seat, command)
        return self._carry_on(telling)

    def hear(self, state: Story[Any], seat: Seat, text: str, chance: Chance) -> Outcome[Story[Any]]:
        heard = self.game.hear(state.play, seat, text, chance)
        if not heard.events:
            return Outcome((), state)
        telling = self._telling(state, seat, chance)
        telling.absorb(heard.events, heard.state)
        return self._carry_on(telling)

    def _carry_on(self, telling: Telling) -> Outcome[Story[Any]]:
        """Plays on for the automatic GM, the bots and the story, until a person is needed.

        It is all one command, so an undo takes back what followed from a move along with it.
        """
        for _ in range(MAX_UNATTENDED):
            if not (self._stand_in(telling) or narrator.move_on(telling)):
                break
        return Outcome(telling.events, telling.state)

    def _stand_in(self, telling: Telling) -> bool:
        play = telling.state.play
        if self.automatic and (prompt := self.game.prompt(play, AUTOMATIC_GM)):
            telling.move(AUTOMATIC_GM, prompt.options[0].command)
            return True
        for member in self.game.party(play):
            if bots.is_bot(member.seat):
                seat, bold = Seat(member.seat, member.name), bots.is_bold(member.seat)
                if option := bots.bot_choice(self.game, play, seat, bold, telling.chance):
                    telling.move(seat, option.command)
                    return True
        return False

    def evolve(self, state: Story[Any], event: Event[Any]) -> Story[Any]:
        if isinstance(event, StoryEvent):
            return event.apply(state)
        return Story(self.game.evolve(state.play, event), state.tale, state.step)

    def narrate(self, state: Story[Any], event: Event[Any]) -> Line | None:
        if isinstance(event, StoryEvent):
            return event.tell(state)
        line = self.game.narrate(state.play, event)
        if line and line.tone != "death" and self.game.fighting(state.play) and not event.verdict():
            return replace(line, blow_by_blow=True)
        return line

    def view(self, state: Story[Any], seat: Seat) -> GuideView:
        game, tale = self.game.view(state.play, seat), state.tale
        if tale is None:
            return GuideView(game, None)
        scenes = getattr(self.library.adventures.get(tale.adventure), "scenes", {})
        notes = scenes[tale.scene].notes if seat.is_gm and tale.scene in scenes else ""
        told = (tale.name, tale.lead, tale.text, tale.sequel)
        return GuideView(game, StoryView(tale.title, tale.scene, *told, notes, tale.ending))

    def prompt(self, state: Story[Any], seat: Seat) -> Prompt | None:
        if seat.role == "watcher":
            return None
        owed = self.game.prompt(state.play, seat)
        if owed or not (self.automatic or state.tale):
            return owed
        telling = self.asking(state, seat)
        if self.automatic and not any(member.seat == seat.id for member in self.party(state)):
            ready = [o for o in self.game.options(state.play, seat) if o.group == READY_MADE]
            if ready:
                return Prompt("Who will you be?", tuple(ready))
        if self.automatic and state.tale is None and (ready := choices.beginnings(telling)):
            return Prompt("Ready to set out?", tuple(ready))
        return choices.scene_prompt(telling)

    def options(self, state: Story[Any], seat: Seat) -> Sequence[Option]:
        options = self.game.options(state.play, seat)
        if self.automatic and self.asking(state, seat).running:
            options = [option for option in options if not self.game.needs_gm(option.command)]
        if seat.host or seat.is_gm:
            options = [*options, *choices.beginnings(self.asking(state, seat))]
        if self.automatic and (prompt := self.prompt(state, seat)):
            return [option for option in options if option not in prompt.options]
        return options

    def forms(self, state: Story[Any], seat: Seat) -> Sequence[Form]:
        if seat.role == "watcher":
            return ()
        telling = self.asking(state, seat)
        return [
            *self.game.forms(state.play, seat),
            *choices.adventure_forms(telling),
            *bots.bot_forms(telling),
            sheets.FORM,
            *solo.FORMS,
        ]

    def odds(self, state: Story[Any], seat: Seat, command: Command[Any]) -> tuple[Odds, ...]:
        if isinstance(command, choices.ChooseInScene):
            return command.odds(self.asking(state, seat))
        if isinstance(command, StoryCommand):
            return ()
        return self.game.odds(state.play, seat, command)

    def rules(self, state: Story[Any]) -> Rules:
        return self.game.rules(state.play)

    def party(self, state: Story[Any]) -> Sequence[Member]:
        return self.game.party(state.play)

    def waiting(self, state: Story[Any]) -> Sequence[str]:
        return self.game.waiting(state.play)

    def sheet(self, state: Story[Any], character: str) -> dict[str, Any]:
        return self.game.sheet(state.play, character)

    def forgotten(self, state: Story[Any]) -> Sequence[str]:
        return self.game.forgotten(state.play)

    def verify(self, state: Story[Any]) -> None:
        self.game.verify(state.play)
        tale = state.tale
        fits = {"checking": ("passed", "failed"), "fighting": ("won", "lost", "fled")}
        if tale and tale.result and tale.result not in fits.get(tale.stage, ()):
            raise Refusal("The adventure holds a result that nothing was waiting for.")
