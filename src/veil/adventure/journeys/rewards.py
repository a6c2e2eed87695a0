"""One reward of three, for each character."""

from collections.abc import Iterator
from itertools import islice

from msgspec import Struct

from veil.adventure.journeys.cards import card_of, gifts_of, is_carried
from veil.adventure.journeys.dealing import reward_order
from veil.adventure.journeys.events import RewardsDealt, RewardTaken
from veil.adventure.journeys.trail import Deal
from veil.adventure.play import AdventureCommand, AdventurePlay
from veil.adventure.scenes import narrator, whom
from veil.core.content.stories.journeys import LEVEL_POOL, Reward
from veil.core.game import Member
from veil.core.language.values import Scope, holds
from veil.core.offers import Option, Prompt
from veil.core.play import Seat
from veil.core.purposes import Subject
from veil.core.refusal import Refusal
from veil.core.words import Name, Text, find_id

CARDS = 3


def open_deals(play: AdventurePlay) -> list[Deal]:
    """Those that the journey waits for. A character who has left it chooses nothing."""
    progress = play.state.progress
    if not (progress and progress.journey and progress.journey.deals):
        return []
    if progress.stage != "travelling" or not play.running or play.game.fighting(play.state.play):
        return []
    party = [member.name for member in play.party]
    return [deal for deal in progress.journey.deals if deal.character in party]


def _on_offer(play: AdventurePlay, deal: Deal) -> dict[str, Reward[Struct]]:
    return {id: play.library.rewards[id] for id in deal.rewards if id in play.library.rewards}


class TakeReward(AdventureCommand, frozen=True):
    """Takes one of the rewards dealt to the character or, with none named, passes."""

    PURPOSE = "reward"

    character: Name
    reward: Text = ""
    deal: int | None = None
    """The number of the deal, by which a stale tap is known."""

    def subject(self) -> Subject:
        return Subject(actor=self.character, using=self.reward)

    def _chosen(self, play: AdventurePlay) -> tuple[Member, str]:
        play.seat.require_player()
        member = narrator.member_named(play, self.character)
        play.require_owner(member.name, member.seat, or_gm=True)
        deal = next((each for each in open_deals(play) if each.character == member.name), None)
        if deal is None or self.deal not in (None, deal.number):
            raise Refusal(f"{member.name} has no such reward to choose now.")
        offered = _on_offer(play, deal)
        return member, self.reward and find_id(offered, self.reward, "reward on offer", "reward")

    def check(self, play: AdventurePlay) -> None:
        self._chosen(play)

    def perform(self, play: AdventurePlay) -> None:
        take(play, *self._chosen(play))


def take(play: AdventurePlay, member: Member, id: str) -> None:
    if not id:
        play.emit(RewardTaken(member.name))
        return
    reward = play.library.rewards[id]
    play.emit(RewardTaken(member.name, id, card_of(reward, play.game).name))
    for effect in reward.effects:
        if any(each.name == member.name for each in play.party):
            with play.cue() as cue:
                play.game.cue_effect(cue, effect, member.name)
    # Whoever chooses a weapon or a coat means to use it.
    for item in (gift.entry for gift in gifts_of(reward, play.game) if gift.section == "items"):
        equip = {"type": "equip", "character": member.name, "item": item.name}
        command, seat = play.game.read_command(equip), Seat(member.seat, member.name)
        if play.game.asking(play.state.play, seat).allows(command):
            play.move(seat, command)


def takings(play: AdventurePlay, deal: Deal) -> list[TakeReward]:
    """In the order dealt, and then passing."""
    return [TakeReward(deal.character, id, deal.number) for id in (*_on_offer(play, deal), "")]


def owed_by_seat(play: AdventurePlay) -> Deal | None:
    if not (deals := open_deals(play)):
        return None
    own = [member.name for member in play.party if member.seat == play.seat.id]
    return next((deal for deal in deals if deal.character in own), None)


def _options(play: AdventurePlay, deal: Deal, for_absent: bool = False) -> Iterator[Option]:
    group = f"Choose for {deal.character}" if for_absent else ""
    for move in takings(play, deal):
        label, hint = "Take nothing", ""
        # It comes up where the fight's button was, as soon as a friend strikes the last blow.
        confirm = "" if move.reward else "You pass up these rewards, and cannot come back for one."
        if move.reward:
            card = card_of(play.library.rewards[move.reward], play.game)
            label, hint = card.name, card.does or card.text
        yield Option(label, move, group, hint, confirm=confirm, for_absent=for_absent)


def prompt(play: AdventurePlay, deal: Deal) -> Prompt:
    title = "A new level" if deal.pool == LEVEL_POOL else "Spoils"
    return Prompt(f"{deal.character}, choose one.", tuple(_options(play, deal)), title=title)


def options_for_absent(play: AdventurePlay) -> list[Option]:
    """A GM can choose for anyone."""
    others = (deal for deal in open_deals(play) if deal != owed_by_seat(play))
    return [option for deal in others for option in _options(play, deal, for_absent=True)]


def level_of(play: AdventurePlay, name: str) -> int:
    scope = play.game.scope(play.state.play, name)
    return int(scope.value("level", "me")) if scope else 1


def move_on(play: AdventurePlay) -> bool:
    """Deals to one character. True if it did."""
    trail = play.trail
    for place, member in enumerate(play.party):
        name = member.name
        deal = next((each for each in trail.deals if each.character == name), None)
        due = [each.pool for each in trail.due if each.character == name]
        level = trail.levels.get(name, 1) + 1
        if deal:
            continue
        if due:
            dealt = _three(play, member, due[0], place, trail.act, trail.at, len(due))
            play.emit(RewardsDealt(name, due[0], dealt))
        elif level <= level_of(play, name):
            dealt = _three(play, member, LEVEL_POOL, place, level)
            play.emit(RewardsDealt(name, LEVEL_POOL, dealt, level))
        else:
            continue
        return True
    return False


def _three(play: AdventurePlay, member: Member, pool: str, *occasion: int) -> tuple[str, ...]:
    order = reward_order(play.library.rewards, play.trail, pool, *occasion)
    return tuple(islice((id for id in order if _suits(play, member, id)), CARDS))


def is_meant_for(reward: Reward[Struct], scope: Scope) -> bool:
    if reward.classes and not any(scope.has_fact(f"class-{each}", "me") for each in reward.classes):
        return False
    return holds(reward.condition, scope)


def _suits(play: AdventurePlay, member: Member, id: str) -> bool:
    reward, trail = play.library.rewards[id], play.trail
    scope = play.game.scope(play.state.play, member.name)
    if scope is None or reward.from_act > max(trail.act, 1) or not is_meant_for(reward, scope):
        return False
    if reward.repeats:
        return True
    if any((pick.character, pick.reward) == (member.name, id) for pick in trail.picks):
        return False
    carried = is_carried(reward, play.game, scope)
    return not carried and bool(whom.tried(play, reward.effects, member))
