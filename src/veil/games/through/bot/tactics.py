"""How a bot plays Through the Veil, from its view and its offers alone."""

from collections.abc import Iterable, Sequence
from fractions import Fraction

from veil.core.chance import Chance
from veil.core.offers import Option, Prompt
from veil.games.through.fight.blows import FollowUp
from veil.games.through.fight.declaring import Declare
from veil.games.through.fight.exchange import Contest
from veil.games.through.magic.casting import Cast
from veil.games.through.party.flask import Drink, Remind, UseItem
from veil.games.through.party.gear import Equip
from veil.games.through.party.growth import TakeLevel
from veil.games.through.party.shops import Buy
from veil.games.through.present.view_types import CharacterView, FoeView, ItemView, SpellView, View

OPENING_ROUNDS = 2


def choose(
    view: View,
    seat_id: str,
    prompt: Prompt | None,
    options: Sequence[Option],
    bold: bool,
    chance: Chance,
) -> Option | None:
    """The next tap, or None when there is nothing worth doing."""
    mine = {each.name: each for each in view.characters if each.seat == seat_id and not each.gone}
    for option in options:
        if isinstance(option.command, Remind):
            return option
    if prompt is None:
        chores = (_chore(view, me, options, bold) for me in mine.values() if me.hp)
        return next(filter(None, chores), None)
    first = prompt.options[0]
    me = mine.get(getattr(first.command, "character", ""))
    if me is None:
        return first
    match first.command:
        case Declare():
            return _action(view, me, [*prompt.options, *options], bold) or first
        case Contest():
            return _with_dice(prompt.options, _contest_dice(me, prompt.options, bold)) or first
        case Cast():
            return _with_dice(prompt.options, min(me.magic.left, 3 if bold else 2)) or first
        case FollowUp():
            return _follow_up(prompt.options) or first
        case TakeLevel():
            die = "hp" if not bold else "magic" if me.magic.most > 1 else "stamina"
            return next((o for o in prompt.options if getattr(o.command, "die", "") == die), first)
    return first


def _health(who: CharacterView) -> Fraction:
    return Fraction(who.hp, who.max_hp)


def _with_dice(options: Iterable[Option], dice: int) -> Option | None:
    return next((each for each in options if getattr(each.command, "dice", None) == dice), None)


def _contest_dice(me: CharacterView, options: Sequence[Option], bold: bool) -> int:
    """A die comes back before the next attack, so only kneeling makes the last one dear."""
    last = me.stamina.left == 1 and not _with_dice(options, 2)
    return 0 if last and "Weariness" in me.compulsions and not bold else 1


def _follow_up(options: Iterable[Option]) -> Option | None:
    offered = {o.command.choice: o for o in reversed([*options]) if isinstance(o.command, FollowUp)}
    return next((offered[c] for c in ("damage", "disarm", "trip", "none") if c in offered), None)


def _action(view: View, me: CharacterView, options: Sequence[Option], bold: bool) -> Option | None:
    plans = [(each, each.command) for each in options if isinstance(each.command, Declare)]
    plans = [(each, plan) for each, plan in plans if plan.character == me.name]
    if len(plans) == 1:
        return None

    def find(action: str, using: str = "") -> Option | None:
        return next((o for o, c in plans if (c.action, c.using) == (action, using)), None)

    def use(verb: str) -> Option | None:
        return next(filter(None, (find("item", i.name) for i in me.items if verb in i.does)), None)

    hurt = _health(me) <= (Fraction(1, 4) if bold else Fraction(2, 5))
    if hurt and (cure := find("flask") or use("heal")):
        return cure
    if (spell := _spell(view, me, bold)) and (cast := find("cast", spell.name)):
        return cast
    if any(foe.mighty for foe in view.foes) and (thrown := use("harm")):
        return thrown
    attacks = [(o, c) for o, c in plans if c.action == "attack"]
    dice = min(me.stamina.left, 3) if bold else 1
    left = {foe.name: foe.numbers.hp if foe.numbers else 0 for foe in view.foes}
    if attacks:
        return min(attacks, key=lambda plan: (abs(plan[1].dice - dice), left[plan[1].target]))[0]
    # With nothing left to strike with, staying would only feed the foes.
    return None if me.stamina.most else find("flee")


def _spell(view: View, me: CharacterView, bold: bool) -> SpellView | None:
    """Healing, a status for a long fight, or harm. The cautious save a die for a mighty foe."""
    if not me.magic.left:
        return None
    if any(each.fighting and _health(each) <= Fraction(2, 5) for each in view.characters):
        for spell in me.spells:
            if spell.aim == "ally" and "heal" in spell.does:
                return spell
    mighty = any(foe.mighty for foe in view.foes)
    if not (bold or mighty or me.magic.left > 1 or not me.stamina.most):
        return None
    harm = next((s for s in me.spells if s.aim == "foe" and "harm" in s.does), None)
    return (_lasting(view, me) if mighty or len(view.foes) > 2 else None) or harm


def _lasting(view: View, me: CharacterView) -> SpellView | None:
    """A spell whose status nobody bears yet, while the fight is young enough to repay it."""
    if view.fight is None or view.fight.round > OPENING_ROUNDS:
        return None
    bearers: list[CharacterView | FoeView] = [*view.characters, *view.foes]
    borne = {status.name for each in bearers for status in each.statuses}
    return next((s for s in me.spells if s.gives and borne.isdisjoint(s.gives)), None)


def _is_better(me: CharacterView, item: ItemView) -> bool:
    if item.kind == "weapon":
        stats = {pair.left.lower(): pair.left_value for pair in me.stats}
        stats |= {pair.right.lower(): pair.right_value for pair in me.stats}
        held = [each for each in me.items if each.kind == "weapon" and each.in_use]
        # Taking a weapon up can shift the stats, so more damage is asked for as well.
        return all(
            item.power > each.power
            and item.power * stats[item.stat] > each.power * stats[each.stat]
            for each in held
        )
    return item.kind in ("head", "body", "charm") and all(
        each.kind != item.kind for each in me.items if each.in_use
    )


def _chore(view: View, me: CharacterView, options: Sequence[Option], bold: bool) -> Option | None:
    """Between fights: mending, better gear, and shopping."""
    hurt = _health(me) <= (Fraction(1, 3) if bold else Fraction(1, 2))
    owned, wares = {i.name: i for i in me.items}, {i.name: i for i in view.shop}
    for option in options:
        if getattr(option.command, "character", "") != me.name:
            continue
        match command := option.command:
            case Drink():
                wanted = hurt
            case UseItem():
                wanted = hurt and "heal" in owned[command.item].does
            case Equip():
                wanted = command.in_use and _is_better(me, owned[command.item])
            case Buy():
                item = wares[command.item]
                useful = _is_better(me, item) or not {"heal", "harm"}.isdisjoint(item.does)
                wanted = useful and item.name not in owned
            case _:
                wanted = False
        if wanted:
            return option
    return None
