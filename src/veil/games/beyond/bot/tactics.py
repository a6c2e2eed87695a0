"""How bots play Beyond the Veil.

The cautious bot heals early, saves Stack the Deck for what would really hurt, and builds a big
hand: it gives up a cheap Check for the right card, and breaks the hand up only when it must.
The bold bot spends every hand at once, goes for the biggest foe, and pushes whatever fails.
"""

from collections.abc import Sequence
from math import inf

from veil.core.chance import Chance
from veil.core.offers import Option, Prompt
from veil.core.pieces.cards import Card
from veil.games.beyond.bot.big_hands import promise, worth_chasing
from veil.games.beyond.checks.decisions import Accept, KeepCard, Push, StackTheDeck
from veil.games.beyond.conflict.turns import Attack
from veil.games.beyond.hands.hands import PlayHand
from veil.games.beyond.hands.surplus import MakeRoom
from veil.games.beyond.model import effects as do
from veil.games.beyond.party.gear import Equip, UseItem
from veil.games.beyond.party.shops import Buy
from veil.games.beyond.present.view_types import CharacterView, DrawView, FoeView, ItemView, View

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
        return _Bot(view, me, [*prompt.options, *options], bold).decide(me.draw)
    if isinstance(prompt.options[0].command, MakeRoom):
        return max(prompt.options, key=_Bot(view, me, prompt.options, bold).gain)
    if not any(isinstance(each.command, Attack) for each in prompt.options):
        return prompt.options[0]
    return _Bot(view, me, [*prompt.options, *options], bold).take_turn() or prompt.options[0]


class _Bot:
    def __init__(self, view: View, me: CharacterView, offers: Sequence[Option], bold: bool) -> None:
        self.view, self.me, self.bold = view, me, bold
        self.offers = [o for o in offers if getattr(o.command, "character", "") == me.name]
        self.foes = {foe.name: foe for foe in view.conflict.foes} if view.conflict else {}
        self.goals = worth_chasing(
            {each.hand for each in me.abilities if each.level <= me.level + 1}
        )
        self.boss = any(foe.rank == "boss" for foe in self.foes.values())
        self.pressed = me.grit * 2 <= me.max_grit

    def _offered(self, kind: type) -> Option | None:
        return next((each for each in self.offers if isinstance(each.command, kind)), None)

    def _change(self, taken: Sequence[Card], gone: Sequence[Card | None]) -> float:
        """How much more the Baize would promise. The bold make no plans."""
        if self.bold:
            return 0
        now = frozenset(self.me.baize)
        then, wild = now.difference(gone).union(taken), self.view.jokers_wild
        return promise(then, self.goals, wild) - promise(now, self.goals, wild)

    def gain(self, option: Option) -> float:
        match option.command:
            case (
                Accept(keep=Card() as card, discard=discard)
                | KeepCard(card=card, discard=discard)
                | MakeRoom(card=card, discard=Card() as discard)
            ):
                return self._change([card], [discard])
        return 0

    def decide(self, draw: DrawView) -> Option:
        free = [o for o in self.offers if isinstance(o.command, Accept)]
        failing = [o for o in self.offers if isinstance(o.command, KeepCard)]
        if draw.passed:
            price = self._price_of_failing(draw)
            return max([*free, *failing], key=lambda o: self.gain(o) - price * (o in failing))
        # Of equal gains the first is taken, and the prompt lists the likeliest first.
        room = len(self.me.baize) < self.me.baize_size
        choices = [*failing, *free] if room else [o for o in self.offers if o in (*free, *failing)]
        return self._rescue(draw) or max(choices, key=self.gain)

    def _rescue(self, draw: DrawView) -> Option | None:
        push, stack = self._offered(Push), self._offered(StackTheDeck)
        if self.bold:
            return push or stack
        if draw.purpose == "defence" and self._blow(self.foes.get(draw.foe)) >= self.me.grit:
            return stack or push
        dire = draw.purpose == "story" and draw.title.startswith("Red/Black")
        return stack if dire and self.me.grit < self.me.max_grit else None

    def _blow(self, foe: FoeView | None) -> int:
        if foe is None:
            return 0
        return max((UNKNOWN_HARM if foe.harm is None else foe.harm) - self.me.armour, 1)

    def _price_of_failing(self, draw: DrawView) -> float:
        """A bot cannot weigh the stakes of the GM's Check or the story's, so that is priceless."""
        blow = self._blow(self.foes.get(draw.foe))
        if draw.title.startswith("Red/Black") or draw.pushed or draw.purpose in ("check", "story"):
            return inf
        if draw.purpose == "defence":
            return 1.5 * blow if (self.me.grit - blow) * 2 > self.me.max_grit else inf
        return (self.me.wounds if self.foes else 2) * (2 if self.pressed else 0.7)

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
                # Between conflicts, only mending is worth a hand.
                effects = [
                    e for e in ability.effects if self.foes or isinstance(e, do.Heal | do.Cure)
                ]
                worth = sum(self._worth(each, command.target) for each in effects)
                worth -= self._reluctance(option.cards)
                if worth > most:
                    best, most = option, worth
        return best

    def _reluctance(self, cards: Sequence[Card]) -> float:
        """What the cards would be worth if they were kept."""
        if self.bold and self.foes:
            return 0.1 * len(cards)
        if self.pressed and self.foes:
            return 0.5 * len(cards) - 0.3 * self._change((), cards)
        full = len(self.me.baize) >= self.me.baize_size
        spare = 2.5 if len(cards) == 1 and not full else 0.5 * len(cards)
        return spare - (0.5 if self.boss else 2) * self._change((), cards)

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
