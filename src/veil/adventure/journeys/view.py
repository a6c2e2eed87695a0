"""A journey as every seat sees it. What a stop holds is not in it until the party is there."""

from msgspec import Struct

from veil.adventure.journeys.cards import RewardCard, card_of
from veil.adventure.journeys.trail import Stop, Trail, Visit
from veil.adventure.state import Progress
from veil.core.content.emblems import Emblem
from veil.core.content.packs import Pack
from veil.core.content.stories.journeys import Journey, StopKind
from veil.core.game import AnyGame
from veil.core.memo import by_identity

EMBLEMS: dict[StopKind, Emblem] = {
    "fight": "crossed-swords",
    "elite": "horned-skull",
    "event": "signpost",
    "shop": "purse",
    "rest": "campfire",
    "boss": "crowned-skull",
}


class StopView(Struct, frozen=True):
    number: int
    kind: StopKind
    row: int
    leads: tuple[int, ...]
    name: str
    standing: str
    emblem: Emblem


class Twist(Struct, frozen=True):
    name: str
    text: str


class JourneyView(Struct, frozen=True):
    id: str
    seed: str
    difficulty: int
    twists: tuple[Twist, ...]
    """One for each difficulty, in force or not."""
    act: int
    acts: int
    travelling: bool
    stops: tuple[StopView, ...]
    at: int
    """The number of the stop where the party stands, or 0 at the foot of the map."""
    ways_on: tuple[int, ...]
    route: tuple[Visit, ...]
    deals: dict[str, dict[str, RewardCard]]
    """For each character who is choosing, the cards by their ids."""
    builds: dict[str, tuple[RewardCard, ...]]


def twists_of(journey: Journey[Struct, str], library: Pack) -> tuple[Twist, ...]:
    sets = (library.house_rules[id] for id in journey.difficulties)
    return tuple(Twist(each.name, each.text) for each in sets)


def _stop(number: int, stop: Stop, journey: Journey[Struct, str]) -> StopView:
    own = journey.scenes.get(stop.scene) if stop.kind == "boss" else None
    emblem = (own.emblem if own else "") or EMBLEMS[stop.kind]
    leads = tuple(place + 1 for place in stop.leads)
    return StopView(number, stop.kind, stop.row, leads, stop.name, stop.standing, emblem)


def _builds(trail: Trail, game: AnyGame) -> dict[str, tuple[RewardCard, ...]]:
    builds: dict[str, tuple[RewardCard, ...]] = {}
    for pick in trail.picks:
        reward = game.library.rewards.get(pick.reward)
        card = card_of(reward, game) if reward else RewardCard(pick.name, "", "", "chest", "common")
        builds[pick.character] = (*builds.get(pick.character, ()), card)
    return builds


@by_identity
def view_of(progress: Progress, game: AnyGame) -> JourneyView | None:
    trail, library = progress.journey, game.library
    if trail is None or (journey := library.journeys.get(progress.adventure)) is None:
        return None
    deals = {
        deal.character: {
            id: card_of(library.rewards[id], game) for id in deal.rewards if id in library.rewards
        }
        for deal in trail.deals
    }
    return JourneyView(
        progress.adventure,
        trail.seed,
        trail.difficulty,
        twists_of(journey, library),
        trail.act,
        len(journey.acts),
        progress.stage == "travelling",
        tuple(_stop(number, stop, journey) for number, stop in enumerate(trail.stops, 1)),
        trail.at + 1,
        tuple(place + 1 for place in trail.ways_on()),
        trail.met,
        deals,
        _builds(trail, game),
    )
