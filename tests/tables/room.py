"""A hall of tables on a real database, driven without HTTP and without `await`."""

import asyncio
from contextlib import AsyncExitStack, ExitStack

import msgspec
from msgspec.structs import replace

from tests.random_play import fill
from veil.core.chance import Chance
from veil.core.refusal import Refusal
from veil.screens import views
from veil.tables.hall import Hall
from veil.tables.storage.database import open_database, read_url
from veil.tables.storage.store import Store

GAMES = ("beyond", "through")
NAMES = ("Brann", "Дарья", "李雷")


def sheet(game, name):
    if game == "beyond":
        attributes = {"health": 5, "sense": -5, "determination": 4, "charisma": 0}
        return {"game": game, "name": name, "aspect": "health", "attributes": attributes}
    kinds = ("home", "mother", "love", "heart_friend", "class")
    memories = {kind: f"What {name} keeps of {kind}, under the lamp." for kind in kinds}
    resources = {"hp": 2, "stamina": 2, "magic": 0}
    return {"game": game, "name": name, "resources": resources, "memories": memories}


def as_json(value):
    return msgspec.json.decode(msgspec.json.encode(value))


def view(sitting, *without):
    sitting.renew()
    return {key: part for key, part in as_json(views.view(sitting)).items() if key not in without}


def texts(sitting):
    return [line.text for line in sitting.log()]


def all_cards(seen):
    """How many cards a view of Beyond accounts for, once those that it names are all different."""
    deck = seen["deck"]
    named = [
        *deck["discards"],
        *deck["drawn"],
        *(c for h in seen["characters"] for c in h["baize"]),
    ]
    assert len(set(named)) == len(named), named
    return deck["remaining"] + len(named)


class Room:
    def __init__(self, database, seed=0):
        self.database = database
        self.chance = Chance(seed)
        self._screens = {}
        self._runner = asyncio.Runner()
        self.run = self._runner.run

    def __enter__(self):
        self.hall = Hall(Store(open_database(read_url(self.database))), self.chance)
        self._open = AsyncExitStack()
        self.run(self._open.enter_async_context(self.hall.running()))
        return self

    def __exit__(self, *_):
        for screen in self._screens.values():
            screen.close()
        self.run(self._open.aclose())
        self._runner.close()

    def connect(self, sitting):
        """Opens a live connection, which lasts until `leave`."""

        async def arrive():
            self._screens[sitting.seat.id] = screen = ExitStack()
            screen.enter_context(self.hall.screen(sitting))
            await asyncio.gather(*self.hall._chores)

        self.run(arrive())

    def leave(self, sitting):
        self._screens.pop(sitting.seat.id).close()

    def idle(self):
        """Lets the hall see to what it has heard."""
        self.run(asyncio.sleep(0.01))

    def table(self, game, players=2, **options):
        """The host, and then players who each have a character of `NAMES`."""
        host = self.run(self.hall.create(game, "The Lantern", **options))
        seats = [self.join(host, f"Player {number + 1}") for number in range(players)]
        for seat, name in zip(seats, NAMES, strict=False):
            self.do(seat, "create_character", sheet=sheet(game, name))
        return [host, *seats]

    def join(self, host, name):
        return self.run(self.hall.join(host.table_id, host.invite, name))

    def sit(self, sitting):
        """The same seat, reached through this room."""
        return self.run(self.hall.sit(sitting.table_id, sitting.token))

    def do(self, sitting, type, /, key="", **fields):
        return self.run(sitting.perform({"type": type, **fields}, key))

    def refused(self, sitting, type, /, **fields):
        before = sitting.seq, sitting.state
        try:
            self.do(sitting, type, **fields)
        except Refusal as refusal:
            assert (sitting.seq, sitting.state) == before
            return refusal
        raise AssertionError(f"{type} was accepted")

    def attempt(self, sitting, command):
        try:
            return self.run(sitting.perform(command))
        except Refusal:
            return None

    def take(self, sitting):
        """The first option of the seat's prompt."""
        return self.run(sitting.perform(as_json(sitting.prompt.options[0].command)))

    def settle(self, seats):
        for _ in range(2_000):
            if not (owing := [seat for seat in seats if seat.prompt]):
                return
            self.take(owing[0])
        raise AssertionError(f"Play never came to rest: {texts(seats[0])[-12:]}")

    def play(self, seats, rng, steps):
        """Random play. Whatever was offered as one tap must be accepted."""
        for _ in range(steps):
            seat, command, offered = any_command(seats, rng)
            if offered:
                self.run(seat.perform(command))
            else:
                self.attempt(seat, command)
            yield


def any_command(seats, rng):
    """A seat, something that its page offers, and whether that is a single tap."""
    owing = [seat for seat in seats if seat.prompt]
    if owing and rng.random() < 0.7:
        seat = rng.choice(owing)
        form = seat.prompt.form
        if form and form.command["type"] == "enter_throw" and rng.random() < 0.7:
            return seat, _thrown(form, rng), True
        return seat, as_json(rng.choice(seat.prompt.options).command), True
    seat = rng.choice(seats)
    if seat.options and rng.random() < 0.5:
        return seat, as_json(rng.choice(seat.options).command), True
    forms = [
        form
        for form in seat.forms
        if form.command["type"] != "remove_seat"
        and all(field.kind != "file" and _answerable(field) for field in form.fields)
    ]
    form = rng.choice(forms)
    fields = tuple(field for field in form.fields if field.kind not in ("cards", "dice"))
    return seat, fill(replace(form, fields=fields), rng), False


def _answerable(field):
    return field.kind != "choice" or field.choices


def _thrown(form, rng):
    (field,) = form.fields
    if field.kind == "dice":
        thrown = [rng.randint(1, field.high) for _ in range(field.total)]
    else:
        thrown = rng.sample([choice.value for choice in field.choices], field.total)
    return form.command | {field.name: " ".join(map(str, thrown))}
