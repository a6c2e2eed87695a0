"""Builds a seat's view up from what its role may know."""

from msgspec.structs import replace

from veil.core.content.emblems import Emblem
from veil.core.content.rules import Trait
from veil.core.language.wording import Voice
from veil.core.memo import by_identity
from veil.core.words import capital, joined
from veil.games.through.checks.rolls import highest_pass
from veil.games.through.death.compulsions import first_action_words, kind_of, unfelt
from veil.games.through.fight.attacks.damage import greatest
from veil.games.through.fight.declaring import action_words, undeclared
from veil.games.through.fight.foes.intents import intents
from veil.games.through.fight.orders import orders_words
from veil.games.through.gm.foes import band_words
from veil.games.through.magic.casting import statuses_given
from veil.games.through.model.content import (
    Ability,
    Compulsion,
    Item,
    Library,
    Memory,
    Orders,
    Spell,
)
from veil.games.through.model.effects import Effects
from veil.games.through.model.rules import PAIRS, Rules
from veil.games.through.model.state import (
    BARE_HANDS,
    IN_DEATH,
    Character,
    Combatant,
    Fight,
    Foe,
    Profile,
    Question,
    State,
    engaged_with,
    get,
)
from veil.games.through.moves.owed import decisions, waiting
from veil.games.through.party.flask import forgets
from veil.games.through.party.sheets import warnings
from veil.games.through.present.foe_notes import move_notes
from veil.games.through.present.trigger_notes import counters_of, house_notes
from veil.games.through.present.view_types import (
    CharacterView,
    DeathView,
    FightView,
    FoeView,
    ItemView,
    NoteView,
    Numbers,
    PairView,
    PhaseView,
    PoolView,
    SpellView,
    View,
    WeaponView,
)
from veil.games.through.present.wording import (
    item_words,
    memory_heading,
    status_words,
    trait_words,
    weapon_words,
)
from veil.kit.triggers.ledger import TABLE

_PHASES = ("Declare", "Shots", "Melee", "Magic")


def view_of(state: State, library: Library, for_gm: bool) -> View:
    owed, fight = decisions(state), state.fight
    return View(
        characters=[
            _character(state, c, library, c.name in owed) for c in state.characters.values()
        ],
        foes=[
            foe_view(state, foe, library, for_gm, foe.name in owed) for foe in state.foes.values()
        ],
        fight=_fight(state, fight) if fight else None,
        deaths=[_death(state, each, library) for each in _death_questions(state)],
        waiting=waiting(state),
        session=state.session,
        session_over=state.session_over,
        place=state.place,
        bonfire=state.bonfire,
        shop=[_item(item, False, library) for item in state.shop.values()],
        prepared=[band_words(band) for band in state.prepared] if for_gm else [],
        counters=counters_of(state, library, TABLE),
    )


def _verbs(effects: Effects) -> tuple[str, ...]:
    return tuple(str(effect.__struct_config__.tag) for effect in effects)


@by_identity
def _item(item: Item, in_use: bool, library: Library) -> ItemView:
    return ItemView(
        item.name,
        item.text,
        item_words(item, library),
        "weapon" if item.weapon else item.slot or ("usable" if item.use else "kept"),
        in_use,
        item.price,
        _verbs(item.use),
        greatest(item.weapon) if item.weapon else 0,
        item.weapon.stat if item.weapon else "",
        item.emblem or _plain_emblem(item),
    )


def _plain_emblem(item: Item) -> Emblem:
    if item.weapon:
        return "bow" if item.weapon.ranged else "sword"
    if item.slot in ("head", "body"):
        return "shield"
    return "potion" if item.use else "ring"


@by_identity
def _spell(spell: Spell, library: Library) -> SpellView:
    gives = statuses_given(spell, library)
    emblem = spell.emblem or "scroll"
    return SpellView(spell.name, spell.text, spell.aim, _verbs(spell.effects), gives, emblem)


@by_identity
def _pairs(rules: Rules) -> tuple[PairView, ...]:
    return tuple(
        PairView(a.title(), getattr(rules, a), b.title(), getattr(rules, b)) for a, b in PAIRS
    )


@by_identity
def _weapon(profile: Profile) -> WeaponView:
    weapon, passing = profile.weapon, highest_pass(profile.aim, profile.rules)
    name = "Bare hands" if profile.weapon_name == BARE_HANDS else profile.weapon_name or "Attack"
    return WeaponView(
        name, weapon.stat, weapon.damage, weapon.ranged, passing, weapon_words(weapon)
    )


@by_identity
def _orders(orders: Orders) -> str:
    words = orders_words(orders) or "ask every time"
    return f"{capital(words)}."


@by_identity
def _numbers(who: Combatant, library: Library) -> Numbers:
    profile, rules = who.profile, who.profile.rules
    return Numbers(
        who.hp,
        profile.max_hp,
        PoolView(who.stamina, profile.max_stamina, rules.stamina_die),
        PoolView(who.magic, profile.max_magic, rules.magic_die),
        rules.armour,
        _weapon(profile),
        _pairs(rules),
        _orders(who.orders),
        tuple(_spell(spell, library) for spell in who.spells),
    )


def _statuses(who: Combatant, library: Library) -> tuple[NoteView, ...]:
    voice: Voice = "it" if isinstance(who, Foe) else "you"
    notes = []
    for status in who.statuses:
        does = trait_words(status, library, voice) if status.triggers or not status.text else ""
        notes.append(NoteView(status.name, joined([status.text, does], " "), status_words(status)))
    return tuple(notes)


def _engaged(state: State, name: str) -> tuple[str, ...]:
    return tuple(engaged_with(state.fight, name)) if state.fight else ()


def foe_view(state: State, foe: Foe, library: Library, for_gm: bool, owes: bool = False) -> FoeView:
    open_book = for_gm or not foe.hidden
    return FoeView(
        foe.name,
        foe.kind.text,
        foe.kind.mighty and open_book,
        foe.hidden,
        _numbers(foe, library) if open_book else None,
        _statuses(foe, library),
        _engaged(state, foe.name),
        owes,
        foe.kind.emblem or "shade",
        intents(state, for_gm).get(foe.name),
        foe.kind.phases[foe.plan.phase - 1].name if foe.plan.phase else "",
        move_notes(foe.kind, library) if open_book else (),
        counters_of(state, library, foe.name) if open_book else (),
        picture=foe.kind.picture,
    )


def _compulsion(who: Character, id: Compulsion, library: Library) -> NoteView:
    kind, first = kind_of(who, id), who.first_action if id == "first-action" else None
    ritual = f"You {first_action_words(first)}." if first else ""
    return NoteView(kind.name, kind.text, joined([ritual, trait_words(kind, library)], " "))


@by_identity
def _abilities(
    traits: tuple[Ability, ...], level: int, ruling: Trait | None, library: Library
) -> tuple[NoteView, ...]:
    notes = [
        NoteView(
            t.name, t.text, trait_words(t, library) if t.level <= level else f"From level {t.level}"
        )
        for t in traits
    ]
    return (*notes, *([NoteView("The GM's ruling", "", trait_words(ruling))] if ruling else []))


@by_identity
def _memories(memories: tuple[Memory, ...]) -> tuple[NoteView, ...]:
    return tuple(NoteView(memory_heading(memory.kind), memory.text) for memory in memories)


def _character(state: State, who: Character, library: Library, owes: bool) -> CharacterView:
    sheet, fight = _sheet(who, library, owes), state.fight
    if library.counters or state.rules.sets:
        abilities = (*sheet.abilities, *house_notes(state, library))
        sheet = replace(sheet, abilities=abilities, counters=counters_of(state, library, who.name))
    if who.compulsions and (untold := unfelt(state, who)):
        felt = (_compulsion(who, id, library) for id in who.compulsions if id not in untold)
        sheet = replace(sheet, compulsion_notes=tuple(felt))
    if fight is None:
        return sheet
    planned = (*fight.declared, *(fight.queue or ()))
    away = "Fled" if who.name in fight.fled else "Out of the fight"
    return replace(
        sheet,
        condition=sheet.condition or ("" if who.name in fight.party else away),
        fighting=who.name in fight.party,
        fled=who.name in fight.fled,
        casting=any(each.kind == "cast" and each.who == who.name for each in state.questions),
        engaged=_engaged(state, who.name),
        declared=next((action_words(action) for action in planned if action.who == who.name), ""),
    )


def _condition(who: Character) -> str:
    if not who.hp:
        return "Gone" if who.gone else "Dead"
    return "Kneeling" if who.kneeling else ""


@by_identity
def _sheet(who: Character, library: Library, owes: bool) -> CharacterView:
    """A character as they look outside a fight."""
    numbers, rules = _numbers(who, library), who.profile.rules
    compulsions = tuple(_compulsion(who, id, library) for id in who.compulsions)
    return CharacterView(
        name=who.name,
        seat=who.seat,
        class_name=who.class_name,
        text=who.text,
        level=who.level,
        hp=who.hp,
        max_hp=numbers.max_hp,
        hp_dice=PoolView(who.resources.hp, who.resources.hp, rules.hp_die),
        stamina=numbers.stamina,
        magic=numbers.magic,
        flask=who.flask,
        max_flask=rules.flask_sips,
        flask_locked=forgets(who),
        armour=rules.armour,
        coin=who.coin,
        weapon=numbers.weapon,
        stats=numbers.stats,
        humanity=who.humanity,
        memories=tuple(memory.text for memory in who.memories),
        memory_notes=_memories(who.memories),
        lost_memories=len(who.lost_memories),
        deaths=who.deaths,
        combat_bonus=who.combat_bonus,
        spell_bonus=who.spell_bonus,
        dooms=who.dooms,
        compulsions=tuple(each.name for each in compulsions),
        compulsion_notes=compulsions,
        abilities=_abilities(who.traits, who.level, who.ruling, library),
        items=tuple(_item(each.item, each.in_use, library) for each in who.items),
        spells=numbers.spells,
        statuses=_statuses(who, library),
        orders=numbers.orders,
        warnings=tuple(warnings(who)),
        kneeling=who.kneeling,
        dead=not (who.hp or who.gone),
        gone=who.gone,
        epitaph=who.epitaph,
        condition=_condition(who),
        fighting=False,
        fled=False,
        engaged=(),
        declared="",
        waited_for=owes,
        emblem=next((t.emblem for t in who.traits if t.name == who.class_name), "") or "wanderer",
    )


def _death_questions(state: State) -> list[Question]:
    """The question that each death has come to."""
    first: dict[str, Question] = {}
    for each in state.questions:
        if each.kind in IN_DEATH and not each.ruled:
            first.setdefault(each.who, each)
    return list(first.values())


def _death(state: State, question: Question, library: Library) -> DeathView:
    who = state.characters[question.who]
    name, humanity = who.name, who.humanity
    match question.kind:
        case "forget":
            text = f"{name} must choose a memory to pay with."
            return DeathView(name, "memory", f"{name} dies", text, humanity, "", None)
        case "memory":
            text = f"{name} says it aloud, for the last time."
            return DeathView(name, "memory", f"{name} dies", text, humanity, question.text, None)
        case "bonus":
            text = "The memory is gone. Something harder grows in its place."
            return DeathView(name, "bonus", f"{name} forgets", text, humanity, "", None)
        case "epitaph":
            text = "No memory was left to pay with."
            return DeathView(name, "epitaph", f"{name} is gone", text, humanity, "", None)
    held = next(
        (_compulsion(who, id, library) for id in who.compulsions if id == question.text), None
    )
    text = f"A compulsion takes hold of {name}."
    return DeathView(name, "compulsion", f"{name} is changed", text, humanity, "", held)


def _happening(state: State) -> str:
    for each in state.questions:
        match each.kind:
            case "contest":
                verb = "shoots at" if get(state, each.other).profile.weapon.ranged else "attacks"
                return f"{each.other} {verb} {each.who}."
            case "tie":
                return f"{each.who} and {each.other} both pass."
            case "maneuver":
                return f"{each.who} has the better of {each.other}."
            case "cast":
                return f"{each.who} is casting."
            case "ruling":
                return f"The GM rules on {each.by}'s maneuver."
    return "Everyone declares one action." if undeclared(state) else ""


def _fight(state: State, fight: Fight) -> FightView:
    phase = 0
    if fight.queue is not None:
        ahead = any(each.kind in ("contest", "cast") for each in state.questions)
        phase = 1 + (fight.queue[0].phase if ahead else fight.phase)
    to_act = undeclared(state) or dict.fromkeys(action.who for action in fight.queue or ())
    return FightView(
        fight.round,
        _PHASES[phase],
        tuple(PhaseView(name, n == phase) for n, name in enumerate(_PHASES)),
        fight.engaged,
        _happening(state),
        tuple(name for name in to_act if name in state.characters),
    )
