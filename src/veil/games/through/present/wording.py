"""Rule values, dice and gear put into words, for the log, the view and the offers alike."""

from collections.abc import Sequence

from msgspec.structs import replace

from veil.core.content.rules import HOUSE_RULE, Trait, causes, describe
from veil.core.language.wording import Voice
from veil.core.log import Line, Result
from veil.core.memo import by_identity
from veil.core.pieces.dice import Die
from veil.core.words import counted, joined, listed, signed, titled
from veil.games.through.checks.rolls import highest_pass
from veil.games.through.model.content import Capable, FoeKind, Item, Library, Status, Weapon
from veil.games.through.model.rules import MAX_POOL, PAIRS, Rules, mirrored
from veil.games.through.model.state import Combatant, Foe, State, borne
from veil.games.through.present.trigger_words import triggers_words

_HEADINGS = {"heart_friend": "Heart friend", "class": "Calling"}
_NO_PACKS = Library(game="through")
_NATURE = "its nature"
# A rule value's label is made for a form. These are the commonest, as a card would say them.
_GAINS: dict[str, tuple[str, ...]] = {
    "extra_hp": ("hit point", "hit points"),
    "extra_stamina": ("Stamina die", "Stamina dice"),
    "extra_magic": ("Magic die", "Magic dice"),
    "stamina_regain": ("Stamina die back each round", "Stamina dice back each round"),
    "flask_sips": ("sip in the flask", "sips in the flask"),
    "flask_bonus": ("healing from a sip",) * 2,
    "damage_bonus": ("damage",) * 2,
    "spell_bonus": ("to the sum of a spell",) * 2,
    "combat_bonus": ("to combat rolls",) * 2,
    "check_bonus": ("to checks",) * 2,
    "magic_returns": ("face on which a Magic die returns", "faces on which a Magic die returns"),
    "parry": ("armour on a passed contest",) * 2,
}
_SETTINGS: dict[tuple[str, object], str] = {
    ("mishaps", False): "No mishaps or dooms",
    ("can_contest", False): "Cannot contest",
    ("can_act", False): "Cannot act",
    ("memory_lost", "choose"): "Choose which memory a death takes",
}
_UNTIL = {
    "roll": "for the next roll",
    "attack": "until their next attack is over",
    "fight": "until the fight ends",
    "bonfire": "until a bonfire",
    "lifted": "until it is lifted",
}


def dice_words(count: int, kind: str = "") -> str:
    return counted(count, f"{kind} die".strip(), f"{kind} dice".strip())


def unrolled(sides: int, count: int) -> tuple[Die, ...]:
    return (Die(sides),) * min(count, MAX_POOL)


def best_of(faces: Sequence[int], sides: int) -> tuple[Die, ...]:
    """The dice of a roll, of which only the lowest counts."""
    best = faces.index(min(faces)) if faces else 0
    return tuple(Die(sides, face, n == best) for n, face in enumerate(faces))


def secret(who: Combatant, text: str, truth: Line) -> Line:
    """`truth` for everyone, unless it holds a hidden foe's numbers. Then players read `text`."""
    return replace(truth, text=text, gm_text=truth.text) if who.hidden else truth


def hp_result(who: Combatant, amount: int, hp: int, actor: str = "", using: str = "") -> Result:
    """Harm or healing that leaves someone at `hp`, which stays unsaid for a hidden foe."""
    if who.hidden:
        return Result(actor, who.name, using, amount=amount)
    most = who.profile.max_hp
    return Result(actor, who.name, using, amount=amount, left=min(max(hp, 0), most), most=most)


def _causes(state: State, who: Combatant, value: str) -> list[str]:
    own = who.kind.name if isinstance(who, Foe) else None
    found = causes(value, state.rules, map(mirrored, borne(who)))
    return [_NATURE if cause == own else cause for cause in found]


def because(state: State, who: Combatant, value: str) -> str:
    """G1: what moved a rule value for someone, in brackets, if anything did."""
    found = _causes(state, who, value)
    return f" ({listed(found)})" if found else ""


def owing_to(state: State, who: Combatant, value: str) -> str:
    """The same, for use inside brackets."""
    return _with(_causes(state, who, value))


def _with(found: Sequence[str]) -> str:
    named = [f"a {cause}" if cause == HOUSE_RULE else cause for cause in found]
    return f" with {listed(named)}" if named else ""


def hardship(state: State, who: Combatant, applies: bool, why: str) -> tuple[int, str]:
    """One difficulty of a roll, for `roll_words`."""
    if not applies:
        return 0, ""
    return -who.profile.rules.difficulty, f"{why}{owing_to(state, who, 'difficulty')}"


def roll_words(
    state: State,
    who: Combatant,
    faces: Sequence[int],
    stat: str,
    parts: Sequence[tuple[int, str]],
    sides: int = 0,
) -> str:
    """`7 and 3, best 3, needing 4 or less (Big 6, −2 difficult)`."""
    rules = who.profile.rules
    sides = sides or rules.stamina_die
    parts = [(step, why) for step, why in parts if step]
    number = getattr(rules, stat) + sum(step for step, _ in parts)
    highest = highest_pass(number, rules, sides)
    moved = [cause for cause in _causes(state, who, stat) if cause != _NATURE]
    reasons = [f"{stat.title()} {getattr(rules, stat)}{_with(moved)}"]
    reasons += [f"{signed(step)} {why}" for step, why in parts]
    if rules.roll_under == "strict":
        reasons.append(f"strictly under{owing_to(state, who, 'roll_under')}")
    if rules.ten_fails and number >= sides:
        reasons.append(f"a {sides} fails{owing_to(state, who, 'ten_fails')}")
    rolled = f"{listed(faces)}, best {min(faces)}" if len(faces) > 1 else str(faces[0])
    needing = f"needing {highest} or less" if highest else "with no face low enough"
    return f"{rolled}, {needing} ({'; '.join(reasons)})"


def cause_of(state: State, who: Combatant, value: str) -> str:
    return listed(_causes(state, who, value))


def sources(state: State, who: Combatant, value: str) -> str:
    return f"from {cause_of(state, who, value)}"


def memory_heading(kind: str) -> str:
    return _HEADINGS.get(kind, titled(kind) if kind.islower() else kind)


def trait_words(trait: Trait, library: Library = _NO_PACKS, voice: Voice = "you") -> str:
    """Without a library, whatever its triggers name is called by its id."""
    known = describe(Rules)
    parts = []
    for name, value in trait.set.items():
        label = known[name].label
        plain = label if value is True else f"{label}: {known[name].words(value)}"
        parts.append(_SETTINGS.get((name, value), plain))
    for name, step in trait.add.items():
        one, many = _GAINS.get(name, ("", ""))
        gain = f"{signed(step)} {one if abs(step) == 1 else many}"
        parts.append(gain if one else f"{known[name].label} {signed(step)}")
    if isinstance(trait, Capable) and trait.triggers:
        parts.append(triggers_words(trait.triggers, library, voice))
    return ". ".join(parts)


def weapon_words(weapon: Weapon) -> str:
    return f"{weapon.stat.title()}, {weapon.damage}{', ranged' if weapon.ranged else ''}"


def item_words(item: Item, library: Library = _NO_PACKS) -> str:
    weapon = weapon_words(item.weapon) if item.weapon else ""
    once = "One use" if item.use else ""
    return joined([weapon, titled(item.slot or ""), trait_words(item, library), once], ". ")


@by_identity
def foe_words(kind: FoeKind) -> str:
    hp = f"{kind.hp} hp"
    if kind.hp_each:
        hp += f", +{kind.hp_each} a further character"
    blow = f"{kind.weapon.damage}{' ranged' if kind.weapon.ranged else ''} on {kind.stat} or under"
    magic = dice_words(kind.magic, "Magic") if kind.magic else ""
    pools = [dice_words(kind.stamina, "Stamina"), magic]
    return joined([hp, blow, *pools, "mighty" if kind.mighty else ""])


def status_words(status: Status) -> str:
    """A borne status counts the present round among its rounds."""
    if status.rounds > 1:
        return f"for {counted(status.rounds - 1, 'more round')}"
    return "until this round ends" if status.rounds else _UNTIL[status.until]


def stat_words(rules: Rules) -> str:
    return ", ".join(
        f"{one.title()} {getattr(rules, one)}/{other.title()} {getattr(rules, other)}"
        for one, other in PAIRS
    )
