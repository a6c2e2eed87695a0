"""A reward as its card shows it."""

from msgspec import Struct

from veil.core.content.emblems import Emblem
from veil.core.content.stories.journeys import Rarity, Reward
from veil.core.game import AnyGame
from veil.core.language.values import Scope
from veil.core.memo import by_identity
from veil.core.words import Named


class Gift(Struct, frozen=True):
    section: str
    id: str
    entry: Named


class RewardCard(Struct, frozen=True):
    name: str
    text: str
    does: str
    """Its rules, written out."""
    emblem: Emblem
    rarity: Rarity


@by_identity
def gifts_of(reward: Reward[Struct], game: AnyGame) -> tuple[Gift, ...]:
    """The entries that it gives."""
    library, given = game.library, filter(None, map(game.given_by, reward.effects))
    known = ((section, id) for section, id in given if id in library.section(section))
    return tuple(Gift(section, id, library.section(section)[id]) for section, id in known)


def items_of(reward: Reward[Struct], game: AnyGame) -> list[str]:
    return [gift.id for gift in gifts_of(reward, game) if gift.section == "items"]


def is_carried(reward: Reward[Struct], game: AnyGame, scope: Scope) -> bool:
    return any(scope.has_fact(f"has-{item}", "me") for item in items_of(reward, game))


@by_identity
def card_of(reward: Reward[Struct], game: AnyGame) -> RewardCard:
    first = next((gift.entry for gift in gifts_of(reward, game)), None)
    emblem: Emblem = reward.emblem or getattr(first, "emblem", reward.emblem)
    text, does = reward.text or getattr(first, "text", ""), game.reward_words(reward.effects)
    # Words that state the rules are not said twice, though their brackets have been worked out.
    is_rules = text.partition("[")[0].removesuffix(".") in does
    return RewardCard(
        reward.name or (first.name if first else "A reward"),
        "" if is_rules else text,
        does,
        emblem or "chest",
        reward.rarity,
    )
