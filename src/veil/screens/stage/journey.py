"""A journey on the page: setting out, the map, the three cards, the build, and the run told."""

from collections.abc import Iterator
from itertools import groupby

from msgspec import Struct
from msgspec.structs import replace

from veil.adventure.journeys.travel import KINDS
from veil.adventure.journeys.view import EMBLEMS, JourneyView, StopView
from veil.adventure.referee import StoryView
from veil.adventure.scenes.beginnings import BeginAdventure
from veil.core.offers import Option, Prompt
from veil.core.purposes import Purpose
from veil.core.words import listed
from veil.screens.rendering import Piece, macros
from veil.screens.screen import Screen

_PARTS = macros("journey.html")


class Path(Struct, frozen=True):
    """Its ends are in hundredths of the map's width and height."""

    ends: tuple[float, float, float, float]
    look: str


def _asked(screen: Screen, purpose: Purpose) -> dict[str, Option]:
    """The owed decision's options of one purpose, by what each is about."""
    options = screen.prompt.options if screen.prompt else ()
    return {each.subject.using: each for each in options if each.purpose == purpose}


def outset(screen: Screen) -> Iterator[Piece]:
    """The difficulty and the seed, for a table that has yet to set out."""
    for form in screen.forms:
        if form.purpose == "begin" and (id := form.command.get("adventure")):
            levels = next((each.choices for each in form.fields if each.name == "difficulty"), ())
            yield _PARTS.outset, screen.about_game.id, id, form.subject.using, levels


def lobby(screen: Screen) -> Iterator[Piece]:
    """Who has come so far, at a table with no GM that has yet to set out."""
    if screen.has_gm or screen.story or screen.is_fighting or not screen.playing:
        return
    # A host who came by Play alone never gave a name, so they go by their character's.
    hosts = [
        next(iter(each.characters), each.name)
        for each in screen.seats
        if each.host and not screen.seat.host
    ]
    if screen.company[1:] or screen.arriving or hosts:
        yield _PARTS.lobby, screen.company, screen.arriving, listed(hosts, "or") if hosts else ""


def heading(screen: Screen, story: StoryView, journey: JourneyView) -> Piece:
    own = [each.name for each in screen.playing]
    builds = sorted(journey.builds.items(), key=lambda build: build[0] not in own)
    twists = journey.twists[: journey.difficulty]
    name = story.name if journey.travelling and journey.stops else ""
    act = journey.act if journey.stops else 0
    return _PARTS.heading, name, act, journey.acts, builds, twists, journey.seed


def between_stops(screen: Screen, journey: JourneyView) -> Iterator[Piece]:
    if takings := _asked(screen, "reward"):
        cards = journey.deals[takings[""].subject.actor]
        yield _PARTS.cards, [(card, takings[id].command) for id, card in cards.items()]
    elif any(journey.deals.values()) and (screen.seat.role == "watcher" or not journey.stops):
        yield _PARTS.choosing, {name: list(cards.values()) for name, cards in journey.deals.items()}
    elif journey.stops:
        yield _map(journey, _asked(screen, "travel"))


def _middle(place: int, of: int) -> float:
    return round(100 * (place + 0.5) / of, 1)


def _map(journey: JourneyView, ways: dict[str, Option]) -> Piece:
    rows = [list(row) for _, row in groupby(journey.stops, lambda stop: stop.row)]
    spots = {
        stop.number: (_middle(lane, len(row)), _middle(len(rows) - stop.row, len(rows)))
        for row in rows
        for lane, stop in enumerate(row)
    }
    ahead = _within_reach(journey)
    walked = {stop.number for stop in journey.stops if stop.standing != "ahead"}

    def path(stop: StopView, to: int) -> Path:
        look = "walked" if {stop.number, to} <= walked else "lost"
        if stop.number == journey.at:
            look = "next"
        elif stop.number in ahead:
            look = "ahead"
        return Path((*spots[stop.number], *spots[to]), look)

    def look(stop: StopView) -> str:
        if stop.number in journey.ways_on:
            return "next"
        if stop.number == journey.at:
            return "here"
        return "ahead" if stop.number in ahead else "walked" if stop.number in walked else "lost"

    paths = [path(stop, to) for stop in journey.stops for to in stop.leads]
    shown = [
        [(stop, look(stop), KINDS[stop.kind], ways.get(str(stop.number))) for stop in row]
        for row in reversed(rows)
    ]
    return _PARTS.map, f"{journey.act} {journey.at}", shown, paths


def _within_reach(journey: JourneyView) -> set[int]:
    first = (stop.number for stop in journey.stops if stop.row == 1)
    reached = set(journey.stops[journey.at - 1].leads if journey.at else first)
    for stop in journey.stops:
        if stop.number in reached:
            reached.update(stop.leads)
    return reached


def asked(story: StoryView | None, prompt: Prompt) -> Piece | None:
    """The tray, while the stage holds the map or the cards. It also tells what has just passed."""
    purpose = prompt.options[0].purpose
    if story is None or story.journey is None or purpose not in ("travel", "reward"):
        return None
    passing = [replace(each, hint="") for each in prompt.options if not each.subject.using]
    note = _warning(story.journey) if purpose == "travel" else ""
    # A new act's own words take the place of what came of the last stop.
    words = story.text or story.lead
    return _PARTS.asked, words, prompt, note, passing


def _warning(journey: JourneyView) -> str:
    """What the map's own words leave unsaid of the ways on."""
    ways = [stop for stop in journey.stops if stop.number in journey.ways_on]
    if any(stop.standing == "risen" for stop in ways):
        return "Risen foes give no second reward."
    if any(stop.kind == "elite" and stop.standing == "ahead" for stop in ways):
        return "An elite is harder, and pays better."
    return "Tap a lit stop."


def told(story: StoryView) -> Iterator[Piece]:
    """What has just passed, for a seat that has nothing to choose."""
    if story.text or story.lead:
        yield _PARTS.told, story.text or story.lead


def run(journey: JourneyView) -> Iterator[Piece]:
    """The sections of the ending page."""
    acts = [
        [(visit, EMBLEMS[visit.kind]) for visit in visits]
        for _, visits in groupby(journey.route, lambda visit: visit.act)
    ]
    yield _PARTS.route, acts
    yield _PARTS.builds, list(journey.builds.items())


def keepsake(screen: Screen, story: StoryView, journey: JourneyView) -> Piece:
    """The seed to share, and what the browser is to remember."""
    result = {
        "game": screen.about_game.id,
        "journey": journey.id,
        "seed": journey.seed,
        "difficulty": journey.difficulty,
        "ending": story.name,
        "won": story.ending == "won",
        "run": f"{screen.table_id} {journey.seed} {journey.difficulty} {len(journey.route)}",
    }
    return _PARTS.keepsake, result, screen.seat.role != "watcher"


def again(screen: Screen, story: StoryView, journey: JourneyView) -> Piece:
    offered = [each for each in screen.offers.at("again") if isinstance(each, Option)]
    tries: list[Option] = []
    for option in filter(screen.begins_again, offered):
        retry = option.command
        assert isinstance(retry, BeginAdventure)
        tries = [Option("Try again", retry, hint="A new map")]
        if story.ending == "won" and journey.difficulty < len(journey.twists):
            harder = replace(retry, difficulty=journey.difficulty + 1)
            twist = journey.twists[journey.difficulty]
            label = f"Difficulty {harder.difficulty}: {twist.name}"
            tries.insert(0, Option(label, harder, hint=twist.text))
        tries[0] = replace(tries[0], weight="main")
        tries.append(Option("Same seed", replace(retry, seed=journey.seed), hint="The same map"))
    others = [replace(each, weight="plain") for each in offered if not screen.begins_again(each)]
    # The page needs the room, so two ways stand in sight.
    return _PARTS.again, story.adventure, tries[:2], [*tries[2:], *others], screen.here, screen.home
