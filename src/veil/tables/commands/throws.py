"""Running a game's command, which may have to wait for real cards or dice.

A command that needs them is stored with its tape so far. Each answer runs it again on the
longer tape, so no result is ever drawn twice and the games need know nothing of the wait.
"""

from collections.abc import Sequence

import msgspec
from msgspec.structs import replace

from veil.adventure.state import GameState
from veil.core.budget import DICE_SHOWN
from veil.core.chance import Chance
from veil.core.log import Line, Result
from veil.core.offers import Choice, Field, Form, Option, Prompt
from veil.core.pieces.cards import labels, parse_cards
from veil.core.pieces.dice import Die, LabelledDice, face_words, parse_faces, parse_labelled
from veil.core.play import AnyCommand, AnyEvent, Seat
from veil.core.purposes import Subject
from veil.core.refusal import Forbidden, Refusal
from veil.core.words import Text, capital, counted, listed
from veil.tables import limits
from veil.tables.play import TableCommand, TableEvent, TablePlay, tag_of
from veil.tables.saves.records import Draw, Seq, TableState, Throw, Wanted
from veil.tables.tape import NO_REAL_CARDS, Asking, Diverged, Tape

THE_GM = "the GM"
"""Stands among the names of characters when play waits for the GM's real dice."""


class ThrowAsked(TableEvent, frozen=True):
    throw: Throw

    def apply(self, state: TableState[GameState]) -> TableState[GameState]:
        throws = {throw.number: throw for throw in (*state.throws, self.throw)}
        return replace(state, throws=tuple(throws.values()))


class ThrowClosed(TableEvent, frozen=True):
    number: int
    dropped: bool = False

    def apply(self, state: TableState[GameState]) -> TableState[GameState]:
        return replace(state, throws=tuple(t for t in state.throws if t.number != self.number))

    def tell(self, state: TableState[GameState]) -> Line | None:
        wanted = next(throw.wanted for throw in state.throws if throw.number == self.number)
        text = f"Play has moved on, so {_who(wanted)} need not {_task(wanted)}."
        only = None if wanted.by else ()
        return Line(text, only=only, kind="bookkeeping") if self.dropped else None


class RollDice(TableCommand, frozen=True, tag="roll"):
    """A free roll, such as `2d6+1 for the door`. A secret one is seen by its roller and the GM."""

    PURPOSE = "talk"

    dice: LabelledDice
    secret: bool = False

    def perform(self, play: TablePlay) -> None:
        for throw in play.state.throws:
            if throw.seat == play.seat.id and _is_free(throw):
                raise _waiting_for(throw)
        attempt(play, play.seat, self)

    def line(self, roller: Seat, chance: Chance) -> Line:
        roll, label = parse_labelled(self.dice)
        rolled = roll.throw(chance, roller.name, "a free roll")
        dice = rolled.dice if len(rolled.dice) <= DICE_SHOWN else ()
        obvious = not dice or (len(dice) == 1 and dice[0].face == rolled.total)
        faces = "" if obvious else f" ({listed(map(face_words, dice))})"
        verb = "secretly rolls" if self.secret else "rolls"
        named = f"{roll} “{label}”" if label else str(roll)
        total = str(rolled.total).replace("-", "−")
        text = f"{roller.name} {verb} {named}{faces}: {total}."
        only = (roller.id,) if self.secret else None
        return Line(text, dice=dice, only=only, kind="roll", result=Result(total=rolled.total))


def _is_free(throw: Throw) -> bool:
    return throw.command.get("type") == tag_of(RollDice)


def _is_awaited(throw: Throw) -> bool:
    """A free roll, or one that the GM alone knows of, holds nobody up."""
    return not _is_free(throw) and bool(throw.wanted.by or throw.actor != throw.seat)


def _who(wanted: Wanted) -> str:
    return wanted.by or THE_GM


def _waiting_for(throw: Throw) -> Refusal:
    # What the GM is to roll could give away a hidden foe's dice.
    task = _task(throw.wanted) if throw.wanted.by else "roll or draw"
    return Refusal(f"Veil is waiting for {_who(throw.wanted)} to {task}.")


def run(play: TablePlay, command: AnyCommand) -> None:
    if throw := holding_up(play, command):
        # A refusal for lack of right must not depend on the state of play.
        try:
            play.referee.decide(play.state.game, play.seat, command, Tape(play.chance, True))
        except Forbidden:
            raise
        except Refusal:
            pass
        raise _waiting_for(throw)
    attempt(play, play.seat, command)


def holding_up(play: TablePlay, command: AnyCommand) -> Throw | None:
    """A player finishes one command before the next, which could otherwise fish for a result."""
    for throw in play.state.throws:
        if throw.actor == play.seat.id and (not play.seat.is_gm or throw.command == _json(command)):
            return throw
    return None


def waiting(play: TablePlay) -> list[str]:
    """Whom the game waits for."""
    if not (known := list(filter(_is_awaited, play.state.throws))):
        return list(dict.fromkeys(play.referee.waiting(play.state.game)))
    moved = {throw.actor for throw in known}
    done = {member.name for member in play.party if member.seat in moved}
    owing = [name for name in play.referee.waiting(play.state.game) if name not in done]
    return list(dict.fromkeys([*(_who(throw.wanted) for throw in known), *owing]))


def _decide(
    play: TablePlay, actor: Seat, command: AnyCommand, tape: Tape
) -> tuple[Sequence[AnyEvent], Sequence[Line]]:
    if isinstance(command, RollDice):
        return (), [command.line(actor, tape)]
    return play.referee.decide(play.state.game, actor, command, tape).events, ()


def _json(command: AnyCommand) -> dict[str, object]:
    return msgspec.json.decode(msgspec.json.encode(command), type=dict[str, object])


def attempt(
    play: TablePlay,
    actor: Seat,
    command: AnyCommand,
    recorded: Sequence[Draw] = (),
    waived: bool = False,
) -> None:
    real_cards = play.state.settings.real_cards

    def thrower(by: str) -> str:
        if isinstance(command, RollDice):
            return actor.id
        if not by:
            return next((c.id for c in play.seating.chairs.values() if c.role == "gm"), "")
        newcomer = actor.id if command.purpose() in ("create", "ready-made") else ""
        return next((m.seat for m in play.party if m.name == by), newcomer)

    def asks(by: str) -> bool:
        if by in play.referee.stand_ins and not isinstance(command, RollDice):
            return False
        by_hand = [chair.id for chair in play.seating.chairs.values() if chair.real_dice]
        return real_cards and bool(by_hand) and thrower(by) in by_hand

    tape = Tape(play.chance, real_cards, asks, recorded, waived)
    try:
        events, lines = _decide(play, actor, command, tape)
    except Asking as asking:
        if len(play.state.throws) >= limits.OPEN_THROWS:
            raise Refusal("Too many draws and rolls are waiting to be entered.") from None
        seat, draws = thrower(asking.wanted.by), tuple(tape.draws)
        throw = Throw(play.seq, seat, actor.id, _json(command), asking.wanted, draws)
        play.emit(ThrowAsked(throw))
        return
    for event in events:
        play.emit(event)
    play.lines += lines
    play.draws += tape.draws
    for draw in tape.draws:
        if draw.entered:
            _mark_entered(play.lines, draw, draw in tape.screened)


_ENTERED = " (Entered by hand.)"


def _mark_entered(lines: list[Line], draw: Draw, screened: bool) -> None:
    thrown = {*draw.cards, *((draw.sides, face) for face in draw.faces)}
    for place, line in enumerate(lines):
        if thrown <= {*line.cards, *((die.sides, die.face) for die in line.dice)}:
            if not line.text.endswith(_ENTERED):
                gm_text = line.gm_text and line.gm_text + _ENTERED
                lines[place] = replace(line, text=line.text + _ENTERED, gm_text=gm_text)
            return
    what = labels(draw.cards) or f"{listed(draw.faces)} on {len(draw.faces)}d{draw.sides}"
    public = not lines or any(line.only is None for line in lines)
    only = None if public else lines[0].only
    lines.append(
        Line(f"Entered by hand: {what}.", only=() if screened else only, kind="bookkeeping")
    )


def _suspended(play: TablePlay, throw: Throw) -> tuple[Seat, AnyCommand]:
    actor = play.seating.chairs.get(throw.actor)
    known: tuple[type[AnyCommand], ...] = (*play.referee.commands, RollDice)
    kinds = {tag_of(kind): kind for kind in known}
    if actor is None:
        raise Diverged
    return actor.seat, msgspec.convert(throw.command, kinds[str(throw.command["type"])])


def still_wanted(play: TablePlay, throw: Throw) -> Wanted | None:
    """The question as it stands now, or None if play has left it behind."""
    tape = Tape(play.chance, True, lambda by: True, throw.tape)
    try:
        _decide(play, *_suspended(play, throw), tape)
    except Asking as asking:
        same = replace(asking.wanted, deck=throw.wanted.deck) == throw.wanted
        return asking.wanted if same and len(tape.draws) == len(throw.tape) else None
    except (Refusal, Diverged):
        pass
    return None


def review(play: TablePlay) -> None:
    """After a move: keeps each open question true to the deck, or drops it."""
    for throw in play.state.throws:
        wanted = still_wanted(play, throw)
        if wanted is None:
            play.emit(ThrowClosed(throw.number, dropped=True))
        elif wanted != throw.wanted:
            play.emit(ThrowAsked(replace(throw, wanted=wanted)))


class _Answer(TableCommand, frozen=True):
    question: Seq

    def throw(self, play: TablePlay) -> Throw:
        for throw in play.state.throws:
            if throw.number == self.question:
                return throw
        raise Refusal("That draw or roll is no longer waited for.")

    def check(self, play: TablePlay) -> None:
        throw = self.throw(play)
        if throw.seat != play.seat.id and not play.seat.host:
            raise Forbidden(f"That draw or roll is {_who(throw.wanted)}'s, at another seat.")

    def resume(self, play: TablePlay, *answer: Draw) -> None:
        throw = self.throw(play)
        stale = still_wanted(play, throw) is None
        play.emit(ThrowClosed(throw.number, dropped=stale))
        if not stale:
            attempt(play, *_suspended(play, throw), (*throw.tape, *answer), waived=not answer)


class EnterThrow(_Answer, frozen=True):
    """Answers a question with real `cards` ("8H 4C") or the faces of real `dice` ("2 5")."""

    cards: Text = ""
    dice: Text = ""

    def perform(self, play: TablePlay) -> None:
        wanted = self.throw(play).wanted
        field = "dice" if wanted.sides else "cards"
        if not play.state.settings.real_cards:
            raise Refusal(NO_REAL_CARDS, field)
        if wanted.sides:
            draw = Draw(wanted.sides, parse_faces(self.dice, wanted.sides), entered=True)
        else:
            draw = Draw(cards=parse_cards(self.cards), entered=True)
        if (given := len(draw.faces or draw.cards)) != wanted.count:
            needed = counted(wanted.count, "face" if wanted.sides else "card")
            raise Refusal(f"Enter {needed}, not {given}.", field)
        try:
            self.resume(play, draw)
        except Refusal as refusal:
            raise Refusal(refusal.sentence, field) from None


class LeaveToVeil(_Answer, frozen=True):
    """Answers a question for real cards or dice by letting Veil draw or roll."""

    def check(self, play: TablePlay) -> None:
        if not _holds_up_from_afar(play, self.throw(play)):
            super().check(play)

    def perform(self, play: TablePlay) -> None:
        self.resume(play)


def _holds_up_from_afar(play: TablePlay, throw: Throw) -> bool:
    """Whether this seat is here and waits on a throw, while its thrower and the host are not."""
    unattended = play.is_away(throw.seat) and play.is_away(play.seating.host.id)
    return unattended and _is_awaited(throw) and not play.is_away(play.seat.id)


def _task(wanted: Wanted) -> str:
    task = f"draw {counted(wanted.count, 'card')}"
    if wanted.sides:
        task = f"roll {wanted.count}d{wanted.sides}"
    return f"{task} for {wanted.why}" if wanted.why else task


def _leave(wanted: Wanted) -> str:
    return f"Let Veil {'roll' if wanted.sides else 'draw'}"


def _subject(play: TablePlay, throw: Throw) -> Subject:
    """A free roll is a seat's own, and a character who is being made is not yet at the table."""
    party = {member.name for member in play.party}
    known = throw.wanted.by in party and not _is_free(throw)
    return Subject(actor=throw.wanted.by if known else "")


def prompt(play: TablePlay) -> Prompt | None:
    throw = next((each for each in play.state.throws if each.seat == play.seat.id), None)
    if throw is None:
        return None
    wanted = throw.wanted
    if wanted.sides:
        field = Field("dice", "What you rolled", "dice", high=wanted.sides, total=wanted.count)
    else:
        choices = tuple(Choice(card.label, card) for card in wanted.deck)
        field = Field("cards", "What you drew", "cards", choices=choices, total=wanted.count)
    title = "Your dice" if wanted.sides else "Your cards"
    command = {"type": "enter_throw", "question": throw.number}
    subject = _subject(play, throw)
    form = Form(
        f"throw-{throw.number}", title, command, (field,), "Enter", weight="main", subject=subject
    )
    return Prompt(
        f"{capital(_task(wanted))}.",
        (Option(_leave(wanted), LeaveToVeil(throw.number), subject=subject),),
        form if play.state.settings.real_cards else None,
        title,
        dice=(Die(wanted.sides),) * min(wanted.count, 12) if wanted.sides else (),
    )


def options(play: TablePlay) -> list[Option]:
    """The host, or in their absence anyone, can keep an absent seat from holding up the table."""
    return [
        Option(
            f"{_leave(throw.wanted)} for {_who(throw.wanted)}",
            LeaveToVeil(throw.number),
            f"Answer for {_who(throw.wanted)}",
            subject=_subject(play, throw),
            for_absent=True,
        )
        for throw in play.state.throws
        if throw.seat != play.seat.id and (play.seat.host or _holds_up_from_afar(play, throw))
    ]
