"""Through the Veil in its book: examples and odds from the engine, and each kind of stat block."""

from msgspec.structs import replace

from veil.core.content.emblems import Emblem
from veil.core.content.rules import Trait
from veil.core.content.stories.journeys import Reward
from veil.core.words import counted, listed, slug, titled
from veil.games.through.checks.rolls import highest_pass, passes
from veil.games.through.fight.fights import foe_of
from veil.games.through.model import content
from veil.games.through.model.content import CharacterClass, FoeKind, Library
from veil.games.through.model.effects import Effects
from veil.games.through.model.rules import PAIR_SUM, RESOURCES, ROLL_DIE, Rules, bend_in_pairs
from veil.games.through.model.state import State, refit
from veil.games.through.moves.odds import cast_chances, pass_chance
from veil.games.through.present.foe_notes import move_notes
from veil.games.through.present.rewards import given_by, reward_words
from veil.games.through.present.trigger_words import effects_words, triggers_words
from veil.games.through.present.view_builder import foe_view
from veil.games.through.present.wording import (
    dice_words,
    memory_heading,
    stat_words,
    status_words,
    trait_words,
    weapon_words,
)
from veil.kit.book import Contents, Note, StatBlock, anyone, odds_table, party_facts, reward_block

EMBLEM: Emblem = "campfire"
CHAPTERS = (
    Contents("Classes and abilities", "knight", ("classes", "characters")),
    Contents("Gear and statuses", "chest", ("items", "statuses", "counters")),
    Contents("Magic", "wisp", ("spells", "mishaps", "dooms")),
    Contents("Compulsions and maneuvers", "mask", ("compulsions", "maneuvers")),
    Contents("Foes", "horned-skull", ("foes", "encounters", "grafts", "friends"), secret=True),
)
_AIMS = {"self": "On yourself", "ally": "On a friend", "foe": "On a foe"}


def idle_sections(rules: Rules) -> tuple[str, ...]:
    return () if rules.mishaps else ("mishaps", "dooms")


def making(rules: Rules) -> str:
    return f"""
1. **Choose a class.** It gives you gear, coin and abilities, and may give spells.
2. **Share {dice_words(rules.resource_dice)}** among HP (d{rules.hp_die}), Stamina
   (d{rules.stamina_die}) and Magic (d{rules.magic_die}) (T1).
3. **Roll your HP dice** for your hit points, and add what your class and gear give (T2).
4. **Note your stats:** {stat_words(bend_in_pairs(rules, ()))}, as your class and gear move
   them (T3).
5. **Write {counted(rules.humanity, "memory", "memories")}.** They are your Humanity, and each
   death will take one (T6).
6. **Take a name, and an Estus flask** of {counted(rules.flask_sips, "sip")} (T22).

Or take a ready-made character just as they are, and begin at once.
"""


def examples(rules: Rules) -> dict[str, str]:
    start = bend_in_pairs(rules, ())
    number = start.big + rules.check_bonus
    face = min(max(number, 1), ROLL_DIE)
    result = "a pass" if passes([face], number, rules, ROLL_DIE) else "a failure"
    checks = [
        (stat, *(_check(stat - less, rules) for less in (0, rules.difficulty)))
        for stat in range(1, PAIR_SUM)
    ]
    attacks = [
        (stat, *(pass_chance(dice, stat + rules.combat_bonus, rules) for dice in (1, 2, 3)))
        for stat in range(1, PAIR_SUM)
    ]
    highest = highest_pass(start.big + rules.combat_bonus, rules)
    blow = f"{highest} or less on either die" if highest else "no face of either die"
    casts = [(dice, *cast_chances(dice, rules)) for dice in range(1, rules.most_magic + 1)]
    found = {
        "T3": f"**Everyone begins with** {stat_words(start)}.",
        "T4": f"**Example.** With Big {start.big}, you shoulder a door and roll {face}: {result}."
        f"\n\n**Your chance of passing:**\n\n{odds_table(('Stat', 'Check', 'Difficult'), checks)}",
        "T15": f"**Example.** You swing with Big {start.big} and spend two dice, so {blow} passes."
        "\n\n**Your chance of passing** an attack or a contest:\n\n"
        + odds_table(("Stat", "1 die", "2 dice", "3 dice"), attacks),
    }
    if rules.mishaps:
        table = odds_table(("Magic dice", "Mishap", "Doom"), casts)
        found["T21"] = f"**The chance of trouble:**\n\n{table}"
    return found


def _check(stat: int, rules: Rules) -> object:
    return pass_chance(1, stat + rules.check_bonus, rules, ROLL_DIE)


def check_words(tested: str, risky: bool) -> str:
    return f"{'difficult ' if risky else ''}{tested.title()} check"


def fact_words(fact: str, library: Library) -> tuple[str, str]:
    facts = party_facts(library) | {"died": anyone("has died")}
    facts["hollow"] = anyone(f"is down to {content.HOLLOW} Humanity")
    facts |= {f"coin-{n}": anyone(f"has {n} coin") for n in content.PURSES}
    facts |= {f"humanity-{n}": anyone(f"has {n} Humanity or more") for n in content.HUMANITIES}
    for kind in content.MEMORY_KINDS:
        facts[f"forgot-{slug(kind)}"] = anyone(f"has lost the {memory_heading(kind)} memory")
    return facts[fact]


def outcome_words(effects: Effects, library: Library) -> str:
    yours = tuple(replace(each, to="self") if each.to == "target" else each for each in effects)
    return effects_words(yours, library)


def block(entry: object, rules: Rules, library: Library) -> StatBlock | None:
    match entry:
        case CharacterClass():
            return _class(entry, library)
        case content.Item():
            return _item(entry, library)
        case content.Status():
            until = status_words(replace(entry, rounds=0))
            lasts = f"for {counted(entry.rounds, 'round')}" if entry.rounds else until
            return StatBlock(lasts.capitalize(), notes=[Note("", trait_words(entry, library))])
        case content.Spell():
            does = Note("", effects_words(entry.effects, library))
            return StatBlock(_AIMS[entry.aim], notes=[does])
        case content.Mishap():
            kind = f"Doom {entry.step}" if isinstance(entry, content.Doom) else ""
            return StatBlock(kind, notes=[Note("", outcome_words(entry.effects, library))])
        case content.Graft():
            gains = f"One {RESOURCES[entry.die]} die, and {entry.stat.title()} +1"
            notes = [Note("Gives", gains), Note("Always", trait_words(entry, library))]
            return StatBlock(notes=[*notes, Note("Memory", "", entry.memory)])
        case content.Friend():
            habit = Note("Habit", triggers_words(entry.triggers, library, "you"), entry.habit)
            gives = Note("Gives", f"One {RESOURCES[entry.die]} die")
            return StatBlock(notes=[gives, Note("Memory", "", entry.memory), habit])
        case FoeKind():
            return _foe(entry, rules, library)
        case content.Sheet():
            pools = [(label, getattr(entry.resources, id)) for id, label in RESOURCES.items()]
            memories = list(entry.memories.by_kind().items())[: rules.humanity]
            notes = [Note(memory_heading(kind), "", text) for kind, text in memories]
            chosen = library.classes.get(entry.calling)
            return StatBlock(chosen.name if chosen else "No class", pools, notes)
        case Reward():
            words = reward_words(entry.effects, library)
            return reward_block(entry, words, map(given_by, entry.effects), library)
    return None


def _class(entry: CharacterClass, library: Library) -> StatBlock:
    gear = [library.items[id].name for id in entry.items]
    notes = [
        Note("Always", trait_words(entry, library)),
        Note("Starts with", listed([*gear, f"{entry.coin} coin"])),
        Note("Spells", listed(library.spells[id].name for id in entry.spells)),
        Note("Memory", "", entry.memory),
        *(
            Note(f"{each.name} (level {each.level})", trait_words(each, library), each.text)
            for each in entry.abilities
        ),
    ]
    return StatBlock(notes=notes)


def _item(item: content.Item, library: Library) -> StatBlock:
    kind = "Weapon" if item.weapon else titled(item.slot or ("one-use" if item.use else "carried"))
    notes = [
        Note("", weapon_words(item.weapon) if item.weapon else ""),
        Note("", trait_words(item, library)),
        Note(_AIMS[item.aim], effects_words(item.use, library)),
    ]
    return StatBlock(f"{kind} · {item.price} coin" if item.price else kind, notes=notes)


def _foe(kind: FoeKind, rules: Rules, library: Library) -> StatBlock:
    foe = refit(foe_of(kind, kind.name, library), rules)
    numbers = foe_view(State(rules=rules), foe, library, for_gm=True).numbers
    assert numbers is not None
    figures: list[tuple[str, object]] = [
        ("HP", numbers.max_hp),
        ("Stamina", numbers.stamina.most),
        ("Shot" if numbers.weapon.ranged else "Damage", numbers.weapon.damage),
        ("Hits on", f"≤{numbers.weapon.roll_under}"),
        ("Armour", numbers.armour),
    ]
    more = f"+{kind.hp_each} HP for each character after the first"
    spells = listed(library.spells[id].name for id in kind.spells)
    bends = Trait(name=kind.name, set=kind.set, add=kind.add)
    notes = [
        Note("", more if kind.hp_each else ""),
        Note(dice_words(numbers.magic.most, "Magic"), spells),
        Note("Traits", trait_words(bends)),
        Note("Orders", numbers.orders),
        *(Note(each.name, each.detail, each.text) for each in move_notes(kind, library)),
        Note("Graft", library.grafts[kind.graft].name if kind.graft else ""),
    ]
    return StatBlock("Mighty" if kind.mighty else "", figures, notes)
