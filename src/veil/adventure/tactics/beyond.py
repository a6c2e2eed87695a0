"""How bots play Beyond the Veil.

The cautious bot heals early, turns failures into cards, saves Stack the Deck for what would
really hurt, and holds a small hand back while it builds toward a bigger one against a boss.
The bold bot spends every hand at once, goes for the biggest foe, and pushes whatever fails.
"""

from collections.abc import Sequence

from veil.beyond import effects as do
from veil.beyond.baize import improves
from veil.beyond.decisions import Accept, KeepCard, Push, StackTheDeck
from veil.beyond.gear import Buy, Equip, UseItem
from veil.beyond.hands import PlayHand
from veil.beyond.turns import Attack
from veil.beyond.view import CharacterView, DrawView, FoeView, ItemView, View
from veil.core.chance import Chance
from veil.core.offers import Option, Prompt
from veil.core.poker import SIZES

UNKNOWN_WOUNDS = 6
UNKNOWN_HARM = 3


def choose(
    view: View,
    seat_id: str,
    prompt: Prompt | None,
    options: Sequence[Option],
    bold: bool,
    chance: Chance,
) -> Option | None:
    own = {each.name: each for each in view.characters if each.seat == seat_id}
    if prompt is None:
        chores = (_Bot(view, me, options, bold).tidy_up() for me in own.values())
        return next(filter(None, chores), None)
    me = own.get(getattr(prompt.options[0].command, "character", ""))
    if me is None:
        return prompt.options[0]
    if me.draw:
        return _Bot(view, me, prompt.options, bold).decide(me.draw)
    if not any(isinstance(each.command, Attack) for each in prompt.options):
        return prompt.options[0]
    return _Bot(view, me, [*prompt.options, *options], bold).take_turn() or prompt.options[0]


class _Bot:
    def __init__(self, view: View, me: CharacterView, offers: Sequence[Option], bold: bool) -> None:
        self.view, self.me, self.bold = view, me, bold
        self.offers = [o for o in offers if getattr(o.command, "character", "") == me.name]
        self.foes = {foe.name: foe for foe in view.conflict.foes} if view.conflict else {}

    def _offered(self, kind: type) -> Option | None:
        return next((each for each in self.offers if isinstance(each.command, kind)), None)

    def decide(self, draw: DrawView) -> Option:
        if draw.passed:
            return self._worth_failing_for(draw) or self.offers[0]
        push, stack = self._offered(Push), self._offered(StackTheDeck)
        foe = self.foes.get(draw.foe)
        harm = (
            max((UNKNOWN_HARM if foe.harm is None else foe.harm) - self.me.armour, 1) if foe else 0
        )
        fatal = draw.purpose == "defence" and harm >= self.me.grit
        if self.bold:
            return push or stack or self._keep() or self.offers[0]
        if fatal and (escape := stack or push):
            return escape
        dire = draw.purpose == "story" and draw.title.startswith("Red/Black")
        if stack and dire and self.me.grit < self.me.max_grit:
            return stack
        return self._keep() or self.offers[0]

    def _keep(self) -> Option | None:
        """The prompt lists the more useful card first."""
        keep = self._offered(KeepCard)
        full = len(self.me.baize) >= self.me.baize_size
        return None if keep and full and not improves(self.me.baize, keep.cards[0]) else keep

    def _worth_failing_for(self, draw: DrawView) -> Option | None:
        """A Joker is worth one missed attack to a patient player."""
        if self.bold or draw.purpose != "attack" or draw.pushed or not self.view.jokers_wild:
            return None
        foe = self.foes.get(draw.foe)
        if not (foe and _wounds(foe) > 3 * self.me.wounds and self.me.abilities):
            return None
        jokers = (o for o in self.offers if not isinstance(o.command, Accept) and o.cards)
        return next((each for each in jokers if each.cards[0].is_joker), None)

    def take_turn(self) -> Option | None:
        attacks = {o.command.foe: o for o in self.offers if isinstance(o.command, Attack)}
        if not attacks:
            return None
        pick = max if self.bold else min
        target = pick(attacks, key=lambda name: _wounds(self.foes[name]))
        thrifty = not self.bold and all(foe.rank == "minion" for foe in self.foes.values())
        least = self.me.wounds + 1 + 2 * thrifty
        return self._best_hand() or self._best_item(least) or attacks[target]

    def tidy_up(self) -> Option | None:
        if self.foes:
            return None
        return self._equip() or self._buy() or self._best_hand() or self._best_item(3)

    def _best_hand(self) -> Option | None:
        abilities = {each.name: each for each in self.me.abilities}
        best, most = None, 0.0
        for option in self.offers:
            command = option.command
            if isinstance(command, PlayHand) and command.ability:
                ability = abilities[command.ability]
                size = SIZES[ability.hand or "high-card"]
                # Between conflicts a hand must not pay for its own cards, or it would never stop.
                effects = [
                    e for e in ability.effects if self.foes or isinstance(e, do.Heal | do.Cure)
                ]
                worth = sum(self._worth(each, command.target) for each in effects)
                worth -= self._reluctance(size)
                if worth > most:
                    best, most = option, worth
        return best

    def _reluctance(self, cards: int) -> float:
        """What the cards would be worth if they were kept."""
        if self.bold and self.foes:
            return 0.1 * cards
        if cards == 1:
            return 0.5 if len(self.me.baize) >= self.me.baize_size else 2.5
        pressed = self.me.grit * 2 <= self.me.max_grit
        boss = any(foe.rank == "boss" for foe in self.foes.values())
        return cards * (0.5 if pressed or boss else 1.2)

    def _best_item(self, least: float) -> Option | None:
        items = {each.name: each for each in self.me.items}
        best = None
        for option in self.offers:
            if isinstance(command := option.command, UseItem):
                effects = items[command.item].effects
                worth = sum(self._worth(each, command.target) for each in effects)
                if worth > least:
                    best, least = option, worth
        return best

    def _worth(self, effect: do.AnyEffect, target: str | None) -> float:
        """Roughly in wounds or Grit."""
        if isinstance(effect, do.NewSession):
            return 0
        if effect.to in ("foe", "foes"):
            foes = [f for f in self.foes.values() if effect.to == "foes" or f.name == target]
            return sum(_worth_against(effect, foe) for foe in foes)
        name = target if effect.to == "ally" else self.me.name
        friends = [c for c in self.view.characters if effect.to == "party" or c.name == name]
        return sum(self._worth_for(effect, friend) for friend in friends)

    def _worth_for(self, effect: do.AnyEffect, friend: CharacterView) -> float:
        match effect:
            case do.Heal():
                urgent = friend.grit * (3 if self.bold else 2) <= friend.max_grit
                healed = min(effect.amount, friend.max_grit - friend.grit)
                return healed * (1.5 if urgent else 0.4) + 3 * friend.down
            case do.Harm():
                return -effect.amount * (10 if effect.amount >= friend.grit else 0.7)
            case do.Cure():
                return 2 * sum(each.harmful for each in friend.statuses) * (not effect.status)
            case do.Draw():
                return min(effect.cards, friend.baize_size + 1 - len(friend.baize)) * bool(
                    self.foes
                )
            case do.Restack():
                return 3 * (not friend.stacks_left)
            case do.GiveStatus():
                long_fight = sum(map(_wounds, self.foes.values())) > 2 * self.me.wounds
                return 2.2 * (long_fight and not friend.down and not _bears(friend, effect))
        return 0

    def _equip(self) -> Option | None:
        items = {each.name: each for each in self.me.items}
        for option in self.offers:
            if isinstance(option.command, Equip) and self._improves(items[option.command.item]):
                return option
        return None

    def _improves(self, item: ItemView) -> bool:
        """Strictly better than all that it might displace, so that swapping comes to an end."""
        rivals = [i for i in self.me.items if i.equipped and set(i.slots) & set(item.slots)]
        return bool(item.slots) and _merit(item) > sum(map(_merit, rivals))

    def _buy(self) -> Option | None:
        wares = {each.name: each for each in self.view.shop}
        owned = {each.name for each in self.me.items}
        wanted = []
        for option in self.offers:
            if isinstance(option.command, Buy) and option.command.item not in owned:
                ware = wares[option.command.item]
                heals = any(isinstance(each, do.Heal) for each in ware.effects)
                if ware.price and (ware.effects or self._improves(ware)):
                    taste = (
                        ware.wounds + bool(ware.effects) if self.bold else ware.armour * 2 + heals
                    )
                    wanted.append((taste, ware.price, option))
        return max(wanted, key=lambda each: each[:2])[2] if wanted else None


def _merit(item: ItemView) -> float:
    return item.wounds + item.armour * 1.5 + 0.1


def _wounds(foe: FoeView) -> int:
    return UNKNOWN_WOUNDS if foe.wounds is None else foe.wounds


def _bears(bearer: CharacterView | FoeView, effect: do.GiveStatus) -> bool:
    return any(each.id == effect.status for each in bearer.statuses)


def _worth_against(effect: do.AnyEffect, foe: FoeView) -> float:
    match effect:
        case do.Wound():
            return min(effect.amount, _wounds(foe)) + (effect.amount >= _wounds(foe))
        case do.Stagger() if not foe.staggered:
            return min(effect.attacks, len(foe.attacks) or 1) * (foe.harm or UNKNOWN_HARM) * 0.6
        case do.GiveStatus() if not _bears(foe, effect):
            return min(_wounds(foe) / 3, 3)
    return 0
