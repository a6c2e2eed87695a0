"""A journey as every seat sees it. What a stop holds is not in it until the party is there."""

from msgspec import Struct
from msgspec.structs import replace

from veil.adventure.journeys.cards import RewardCard, card_of, gifts_of, is_carried, items_of
from veil.adventure.journeys.trail import Stop, Trail, Visit
from veil.adventure.state import GameState, Progress
from veil.core.content.emblems import Emblem
from veil.core.content.packs import Pack
from veil.core.content.stories.journeys import Journey, Reward, StopKind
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


def _build(trail: Trail, game: AnyGame, state: GameState, name: str) -> tuple[RewardCard, ...]:
    """What was taken and has not been lost, and then what was bought or found."""
    rewards, scope = game.library.rewards, game.scope(state, name)
    picks = [pick for pick in trail.picks if pick.character == name]
    cards = []
    for pick in picks:
        if (reward := rewards.get(pick.reward)) is None:
            cards.append(RewardCard(pick.name, "", "", "chest", "common"))
        elif not (scope and _is_only_items(reward, game)) or is_carried(reward, game, scope):
            cards.append(card_of(reward, game))
    taken = {pick.reward for pick in picks}
    for id, reward in rewards.items():
        # A reward for one class may be the starting gear of another.
        is_extra = id not in taken and not reward.classes and _is_only_items(reward, game)
        if scope and is_extra and is_carried(reward, game, scope):
            cards.append(card_of(reward, game))
    return tuple(cards)


def _is_only_items(reward: Reward[Struct], game: AnyGame) -> bool:
    return 0 < len(items_of(reward, game)) == len(gifts_of(reward, game))


def view_of(progress: Progress, game: AnyGame, state: GameState) -> JourneyView | None:
    if not (progress.journey and (view := _of_the_road(progress, game))):
        return None
    builds = {
        each.name: _build(progress.journey, game, state, each.name) for each in game.party(state)
    }
    return replace(view, builds={name: cards for name, cards in builds.items() if cards})


@by_identity
def _of_the_road(progress: Progress, game: AnyGame) -> JourneyView | None:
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
        {},
    )
