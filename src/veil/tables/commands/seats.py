"""Who sits at the table, and who plays whom."""

from msgspec.structs import replace

from veil.core.log import Line
from veil.core.offers import Choice, Field, Form
from veil.core.play import Role
from veil.core.purposes import Subject
from veil.core.refusal import Refusal
from veil.core.words import Name, NewName, likeness
from veil.kit.party import HandedOver, numbered
from veil.tables import keys, limits
from veil.tables.commands import stand_ins
from veil.tables.play import TableCommand, TablePlay
from veil.tables.saves.records import Chair, Seating
from veil.tables.tape import NO_REAL_CARDS


def _with(seating: Seating, chair: Chair) -> Seating:
    return replace(seating, chairs=seating.chairs | {chair.id: chair})


def require_unseated(seating: Seating, name: str) -> None:
    """Leads someone who has lost their link to their old seat, where they might take a second."""
    for chair in seating.chairs.values():
        if likeness(chair.name) == likeness(name):
            way = (
                "whoever runs the server for a new link, which “veil recover” gives"
                if chair.host
                else f"{seating.host.name} for your link, which they make under Menu → Seats"
            )
            raise Refusal(
                f"{chair.name} already has a seat here. If that is you, ask {way}."
                " If not, choose another name.",
                "name",
            )


def seat_newcomer(play: TablePlay, id: str, name: str, role: Role, token: str) -> None:
    chairs = play.seating.chairs
    if len(chairs) >= limits.SEATS:
        raise Refusal(f"A table has at most {limits.SEATS} seats, and these are all taken.")
    taken = [chair.name for chair in chairs.values()]
    if likeness(name) in map(likeness, taken):
        name = numbered(name, taken)[0]
    seating = keys.with_key(_with(play.seating, Chair(id, name, role)), id, token)
    text = f"{name} can now watch the table." if role == "watcher" else f"{name} takes a seat."
    play.reseat(seating, Line(text))


def issue_link(play: TablePlay, seat: str, token: str) -> None:
    play.require_host("issue a new personal link")
    chair = play.chair(seat, "seat")
    line = Line(f"{chair.name} has a new personal link.", "ruling")
    play.reseat(keys.with_key(play.seating, chair.id, token), line)


def issue_invite(play: TablePlay, host_token: str) -> None:
    play.require_host("issue a new invite")
    line = Line("There is a new invite, and the old one no longer works.", "ruling")
    play.reseat(keys.with_new_invite(play.seating, host_token), line)


class RenameSeat(TableCommand, frozen=True):
    """Renames one's own seat or, for the GM, any."""

    PURPOSE = "seats"

    seat: Name
    name: NewName

    def subject(self) -> Subject:
        return Subject(seat=self.seat)

    def check(self, play: TablePlay) -> None:
        chair = play.chair(self.seat, "seat")
        if chair.id != play.seat.id:
            play.require_host("rename another seat")
        for other in play.seating.chairs.values():
            if other.id != chair.id and likeness(other.name) == likeness(self.name):
                raise Refusal(f"Another seat is already called {other.name}.", "name")

    def perform(self, play: TablePlay) -> None:
        chair = play.chair(self.seat, "seat")
        line = Line(f"{chair.name} is now called {self.name}.", "ruling")
        play.reseat(_with(play.seating, replace(chair, name=self.name)), line)


class RemoveSeat(TableCommand, frozen=True):
    """Ends a seat's link and its connections. Its characters stay, to be handed over."""

    PURPOSE = "seats"

    seat: Name

    def subject(self) -> Subject:
        return Subject(seat=self.seat)

    def check(self, play: TablePlay) -> None:
        play.require_host("remove a seat")
        if play.chair(self.seat, "seat").host:
            raise Refusal("Your own seat holds the table, so it cannot be removed.", "seat")

    def perform(self, play: TablePlay) -> None:
        chair = play.chair(self.seat, "seat")
        chairs = {id: each for id, each in play.seating.chairs.items() if id != chair.id}
        seating = replace(keys.without_key(play.seating, chair.id), chairs=chairs)
        play.reseat(seating, Line(f"{chair.name}'s seat was removed.", "ruling"))


class UseRealDice(TableCommand, frozen=True):
    """Whether this seat is asked for each draw and roll of its characters."""

    PURPOSE = "settings"

    on: bool = True

    def check(self, play: TablePlay) -> None:
        if self.on and not play.state.settings.real_cards:
            raise Refusal(NO_REAL_CARDS, "on")

    def perform(self, play: TablePlay) -> None:
        chair = replace(play.seating.chairs[play.seat.id], real_dice=self.on)
        habit = "uses real cards and dice" if self.on else "lets Veil draw and roll"
        play.reseat(_with(play.seating, chair), Line(f"{chair.name} now {habit}."))


class HandOver(TableCommand, frozen=True):
    """Gives a character to another seat, named by id or name."""

    PURPOSE = "seats"

    character: Name
    to: Name

    def subject(self) -> Subject:
        return Subject(target=self.character, seat=self.to)

    def check(self, play: TablePlay) -> None:
        play.require_host("hand a character over")
        self._event(play)

    def perform(self, play: TablePlay) -> None:
        handed = self._event(play)
        play.emit(handed)
        stand_ins.end_for(play, handed.character)

    def _event(self, play: TablePlay) -> HandedOver:
        member = play.member(self.character)
        chair = play.chair(self.to, "to")
        if chair.role == "watcher":
            raise Refusal(f"{chair.name} only watches, and cannot play a character.", "to")
        if chair.id == member.seat:
            raise Refusal(f"{chair.name} already plays {member.name}.", "to")
        return HandedOver(member.name, chair.id, chair.name)


def forms(play: TablePlay) -> list[Form]:
    own = play.seating.chairs[play.seat.id]
    chairs = list(play.seating.chairs.values()) if own.host else [own]
    found = [_rename(chair) for chair in chairs]
    found += [_remove(chair) for chair in chairs if not chair.host]
    if play.state.settings.real_cards:
        hint = "Veil then asks what you drew or rolled, and does the rest."
        field = Field("on", "I use real cards and dice", "flag", own.real_dice, hint)
        command = {"type": "use_real_dice"}
        title = "Real cards and dice"
        found.append(
            Form("real-dice", title, command, (field,), "Save", "Table", purpose="settings")
        )
    if own.host and (party := play.party):
        characters = tuple(Choice(member.name, member.name) for member in party)
        seats = tuple(Choice(chair.name, chair.id) for chair in chairs if chair.role != "watcher")
        fields = (
            Field("character", "Character", "choice", choices=characters),
            Field("to", "New player", "choice", choices=seats),
        )
        title, command = "Hand a character over", {"type": "hand_over"}
        found.append(
            Form("hand-over", title, command, fields, "Hand over", "Seats", purpose="seats")
        )
    return found


def _rename(chair: Chair) -> Form:
    command = {"type": "rename_seat", "seat": chair.id}
    fields = (Field("name", "Name", default=chair.name),)
    title, about = f"Rename {chair.name}", f"seat:{chair.id}"
    return Form(
        f"rename-{chair.id}",
        title,
        command,
        fields,
        "Rename",
        "Seats",
        about=about,
        purpose="seats",
        subject=Subject(seat=chair.id),
    )


def _remove(chair: Chair) -> Form:
    command = {"type": "remove_seat", "seat": chair.id}
    hint = "Their link stops working, and this cannot be undone. Their characters stay."
    title, about = f"Remove {chair.name}", f"seat:{chair.id}"
    return Form(
        f"remove-{chair.id}",
        title,
        command,
        (),
        "Remove",
        "Seats",
        hint,
        about,
        "risky",
        purpose="seats",
        subject=Subject(seat=chair.id),
    )
