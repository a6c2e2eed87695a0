"""Every number and switch of Through the Veil. House rules and traits change these (G1)."""

from collections.abc import Iterable
from pathlib import Path
from typing import Annotated, Literal, get_args

from msgspec.structs import replace

from veil.core.content import rules as core
from veil.core.content.rules import Trait, bend, rule

Stat = Literal["small", "big", "contempt", "faith", "lore", "luck"]
STATS: tuple[Stat, ...] = get_args(Stat)
PAIRS: tuple[tuple[Stat, Stat], ...] = (("small", "big"), ("contempt", "faith"), ("lore", "luck"))
USES: dict[Stat, str] = {
    "small": "Sneaking, squeezing and a steady aim",
    "big": "Lifting, breaking and standing firm",
    "contempt": "Defying, bullying and seeing through",
    "faith": "Trusting, comforting and keeping on",
    "lore": "Knowing, reading and working out",
    "luck": "Guessing, finding and getting away with it",
}
OPPOSITE: dict[str, Stat] = {one: other for pair in PAIRS for one, other in (pair, pair[::-1])}
PAIR_SUM = 10
ROLL_DIE = 10

Resource = Literal["hp", "stamina", "magic"]
RESOURCES: dict[Resource, str] = {"hp": "HP", "stamina": "Stamina", "magic": "Magic"}
MAX_POOL = 20
MAX_CAST = 8
MAX_HP = 9_999


class Rules(core.Rules, frozen=True, kw_only=True):
    FIRST_DEFAULTS = Path(__file__).with_name("first-defaults.toml")
    RULEBOOK = Path(__file__).parents[1] / "rulebook.md"

    roll_under: Annotated[
        Literal["inclusive", "strict"],
        rule(
            "T4",
            "reading",
            "A d10 passes",
            choices={"inclusive": "at or under the stat", "strict": "only under the stat"},
            featured=True,
        ),
    ] = "inclusive"
    ten_fails: Annotated[bool, rule("T8", "reading", "A 10 always fails", featured=True)] = False
    compulsion: Annotated[
        Literal["random", "choose"],
        rule(
            "T9",
            "reading",
            "A new compulsion is",
            choices={"random": "drawn at random", "choose": "chosen by the player"},
            featured=True,
        ),
    ] = "random"
    stamina_regain: Annotated[
        int, rule("T13", "draft", "Stamina dice regained a round", low=1, high=20, featured=True)
    ] = 1
    clash: Annotated[
        Literal["always", "melee", "contested"],
        rule(
            "T16",
            "draft",
            "When both sides fail, a clash hurts",
            choices={
                "always": "always",
                "melee": "only in melee",
                "contested": "only if the defender contested",
            },
            featured=True,
        ),
    ] = "always"
    mishaps: Annotated[bool, rule("T21", "reading", "Mishaps and dooms", featured=True)] = True

    resource_dice: Annotated[
        int, rule("T1", "draft", "Resource dice at creation", low=1, high=12, personal=False)
    ] = 4
    hp_die: Annotated[int, rule("T1", "draft", "Sides of an HP die", low=2, high=20)] = 8
    magic_die: Annotated[int, rule("T1", "draft", "Sides of a Magic die", low=2, high=12)] = 6
    stamina_die: Annotated[int, rule("T1", "draft", "Sides of a Stamina die", low=2, high=20)] = 10
    extra_stamina: Annotated[int, rule("T1", "added", "Extra Stamina dice", low=-9, high=9)] = 0
    extra_magic: Annotated[int, rule("T1", "added", "Extra Magic dice", low=-9, high=9)] = 0
    extra_hp: Annotated[int, rule("T2", "added", "Extra hit points", low=-99, high=99)] = 0

    small: Annotated[int, rule("T3", "draft", "Small", low=1, high=9)] = 5
    big: Annotated[int, rule("T3", "draft", "Big", low=1, high=9)] = 5
    contempt: Annotated[int, rule("T3", "draft", "Contempt", low=1, high=9)] = 5
    faith: Annotated[int, rule("T3", "draft", "Faith", low=1, high=9)] = 5
    lore: Annotated[int, rule("T3", "draft", "Lore", low=1, high=9)] = 5
    luck: Annotated[int, rule("T3", "draft", "Luck", low=1, high=9)] = 5
    check_bonus: Annotated[int, rule("T4", "added", "Bonus to skill checks", low=-9, high=9)] = 0

    humanity: Annotated[
        int, rule("T6", "draft", "Humanity at creation", low=1, high=5, personal=False)
    ] = 5
    memory_lost: Annotated[
        Literal["random", "choose"],
        rule(
            "T7",
            "draft",
            "The memory that a death takes is",
            choices={"random": "drawn at random", "choose": "chosen by the player"},
        ),
    ] = "random"

    death_bonus: Annotated[int, rule("T8", "draft", "Bonus for each death", low=0, high=3)] = 1
    combat_bonus: Annotated[int, rule("T8", "added", "Bonus to combat rolls", low=-9, high=9)] = 0
    spell_bonus: Annotated[int, rule("T8", "added", "Bonus to a cast's sum", low=-9, high=9)] = 0
    kneel_damage: Annotated[
        int, rule("T9", "draft", "Extra damage to one who kneels", low=0, high=20)
    ] = 2
    compelled_dice: Annotated[
        int, rule("T9", "draft", "Fewest Magic dice under the compulsion", low=1, high=MAX_CAST)
    ] = 2

    attacks: Annotated[int, rule("T14", "added", "Attacks in one action", low=1, high=5)] = 1
    can_act: Annotated[bool, rule("T14", "added", "Can act in a fight")] = True
    unarmed: Annotated[bool, rule("T15", "added", "Fights bare-handed, armed or not")] = False
    unarmed_stat: Annotated[
        Stat,
        rule("T15", "added", "The stat of bare hands", choices={s: s.title() for s in STATS}),
    ] = "big"
    unarmed_die: Annotated[int, rule("T15", "added", "Bare hands' die", low=1, high=20)] = 4
    damage_bonus: Annotated[int, rule("T15", "added", "Bonus to damage", low=-20, high=20)] = 0
    clash_damage: Annotated[int, rule("T16", "draft", "Damage of a clash", low=0, high=20)] = 1
    parry: Annotated[
        int, rule("T16", "added", "Damage that a passed contest takes off a blow", low=0, high=20)
    ] = 0
    can_contest: Annotated[bool, rule("T17", "draft", "Can contest an attack")] = True
    free_contest: Annotated[
        bool, rule("T17", "added", "The first die of a contest costs no stamina")
    ] = False
    contests_shots: Annotated[
        bool, rule("T18", "added", "Can contest a shot without a ranged weapon")
    ] = False
    difficulty: Annotated[
        int, rule("T18", "added", "Penalty on a difficult roll", low=0, high=9)
    ] = 2
    hindered: Annotated[bool, rule("T19", "added", "Every roll is difficult")] = False

    most_magic: Annotated[
        int, rule("T20", "reading", "Most Magic dice in one cast", low=1, high=MAX_CAST)
    ] = 4
    magic_returns: Annotated[
        int, rule("T20", "draft", "Highest face on which a Magic die returns", low=0, high=12)
    ] = 3
    flask_sips: Annotated[int, rule("T22", "added", "Sips in the Estus flask", low=0, high=20)] = 3
    flask_die: Annotated[int, rule("T22", "added", "Sides of a sip's die", low=1, high=20)] = 8
    flask_bonus: Annotated[int, rule("T22", "added", "Bonus to a sip", low=0, high=20)] = 2

    armour: Annotated[int, rule("T23", "added", "Armour", low=0, high=20)] = 0
    head_slots: Annotated[int, rule("T23", "added", "Things worn on the head", low=0, high=9)] = 1
    body_slots: Annotated[int, rule("T23", "added", "Things worn on the body", low=0, high=9)] = 1
    charm_slots: Annotated[int, rule("T23", "added", "Charms worn at once", low=0, high=9)] = 2
    resale: Annotated[
        int, rule("T23", "added", "Percent of its price that an item sells for", low=0, high=100)
    ] = 50
    bleed: Annotated[
        int, rule("T24", "added", "Hit points lost as a round begins", low=0, high=20)
    ] = 0


def bend_in_pairs(rules: Rules, traits: Iterable[Trait]) -> Rules:
    """G1, with T3: whatever moves one stat moves its opposite the other way."""
    even = {}
    for one, other in PAIRS:
        lean = getattr(rules, one) - getattr(rules, other)
        even[one] = min(max(PAIR_SUM // 2 + lean, 1), PAIR_SUM - 1)
        if getattr(rules, one) + getattr(rules, other) == PAIR_SUM:
            even[one] = getattr(rules, one)
        even[other] = PAIR_SUM - even[one]
    return bend(replace(rules, **even), map(mirrored, traits))


def mirrored(trait: Trait) -> Trait:
    """The trait with each change to a stat written out for both sides of the pair."""
    if OPPOSITE.keys().isdisjoint(trait.set) and OPPOSITE.keys().isdisjoint(trait.add):
        return trait
    settings, additions = dict(trait.set), dict(trait.add)
    for name, value in trait.set.items():
        if name in OPPOSITE:
            settings |= {name: value, OPPOSITE[name]: PAIR_SUM - int(value)}
    for name, step in trait.add.items():
        if name in OPPOSITE:
            additions[OPPOSITE[name]] = additions.get(OPPOSITE[name], 0) - step
    return Trait(name=trait.name, set=settings, add=additions)
