"""T1, T2, T6: a sheet made into a character, and a character written out as a sheet."""

import msgspec
from msgspec.structs import replace

from veil.core.content.rules import verify_trait
from veil.core.refusal import Refusal
from veil.core.words import find_id, quoted, slug, suggest
from veil.games.through.death.compulsions import COMPULSIONS, is_known
from veil.games.through.death.death import unheld
from veil.games.through.model.content import (
    MAX_COUNT,
    MAX_HUMANITY,
    MEMORY_KINDS,
    Ability,
    Capable,
    Carried,
    Library,
    Memories,
    Memory,
    Progress,
    Resources,
    Sheet,
)
from veil.games.through.model.questions import owed_by
from veil.games.through.model.rules import Rules
from veil.games.through.model.state import Character, State, all_traits, refit, whole
from veil.games.through.party.gear import with_item

_DERIVED = ("levels_owed", "unanswered", "gained_memories")
_KEPT = tuple(name for name in Progress.__struct_fields__ if name not in _DERIVED)
"""What a character and a sheet's progress hold under the same name."""


def spread_warnings(resources: Resources) -> list[str]:
    """T1: every spread is legal, but some cannot do much."""
    return [
        warning
        for dice, warning in (
            (resources.hp, "With no HP dice, only class and gear give more than 1 hit point."),
            (resources.stamina, "With no Stamina dice, you can neither attack nor contest."),
            (resources.magic, "With no Magic dice, you cannot cast spells."),
        )
        if not dice
    ]


def warnings(who: Character) -> list[str]:
    """What this character cannot do, now that class and gear have had their say."""
    stamina, magic = who.profile.max_stamina, who.profile.max_magic
    found = spread_warnings(Resources(hp=who.resources.hp, stamina=stamina, magic=magic))
    if magic and not who.spells:
        return [*found, "Magic dice do nothing until you know a spell."]
    return found


def build(sheet: Sheet, seat: str, library: Library, rules: Rules) -> Character:
    """The character before any hit points are rolled, or a refusal that names the field."""
    sheet.check(rules)
    memories = [Memory(kind=k, text=text) for k, text in sheet.memories.by_kind().items() if text]
    if sheet.progress is None:
        memories = memories[: rules.humanity]
    kept = {memory.kind for memory in memories}
    who = Character(
        sheet.name,
        resources=sheet.resources,
        seat=seat,
        text=sheet.text,
        calling=sheet.calling,
        memories=tuple(memories),
        lost_memories=tuple(kind for kind in MEMORY_KINDS if kind not in kept),
    )
    if sheet.progress:
        return _resumed(who, sheet.progress, library, rules)
    if sheet.calling:
        calling = find_id(library.classes, sheet.calling, "class", "class")
        class_ = library.classes[calling]
        trait = Ability(**{key: getattr(class_, key) for key in Capable.__struct_fields__})
        spells = tuple(library.spells[id] for id in dict.fromkeys(class_.spells))
        who = replace(who, calling=calling, class_name=class_.name, coin=class_.coin, spells=spells)
        who = refit(replace(who, traits=(trait, *class_.abilities)), rules)
        for id in class_.items:
            who = with_item(who, Carried(id=id, item=library.items[id]), rules)
    return whole(who, rules)


def _resumed(who: Character, progress: Progress, library: Library, rules: Rules) -> Character:
    memories = (*who.memories, *progress.gained_memories)
    who = replace(who, memories=memories, **{name: getattr(progress, name) for name in _KEPT})
    kinds = [*MEMORY_KINDS, *(slug(memory.kind) for memory in progress.gained_memories)]
    if len(set(map(slug, kinds))) < len(kinds) or len(memories) > MAX_HUMANITY:
        raise Refusal(
            f"A sheet holds at most {MAX_HUMANITY} memories, each of its own kind.", "progress"
        )
    if len(set(who.compulsions)) < len(who.compulsions):
        raise Refusal("A compulsion is on the sheet twice.", "progress.compulsions")
    for id in who.compulsions:
        if not is_known(who, id):
            cause = f"There is no compulsion {quoted(id)}{suggest(id, COMPULSIONS)}"
            raise Refusal(cause, "progress.compulsions")
    if not who.compulsion_kinds.keys() <= set(who.compulsions):
        raise Refusal("The sheet describes a compulsion that it does not hold.", "progress")
    askable = {"forget", "bonus", *who.compulsions}
    if unheld(who, library):
        askable.add("choose")
    if not askable.issuperset(progress.unanswered):
        raise Refusal("No death could have left that unanswered.", "progress.unanswered")
    if who.gone and (who.hp or memories):
        raise Refusal("Someone who is gone has no hit points and no memories.", "progress.gone")
    for trait in all_traits(who):
        verify_trait(Rules, trait)
    return refit(who, rules)


def written(sheet: Sheet) -> dict[str, object]:
    data: dict[str, object] = msgspec.json.decode(msgspec.json.encode(sheet))
    return {"game": "through", **data}


def sheet_of(state: State, who: Character) -> Sheet:
    own = {memory.kind: memory.text for memory in who.memories if memory.kind in MEMORY_KINDS}
    # An unspoken memory stays behind, since no sheet may hold one that is lost (T7).
    owed = owed_by(state, who.name, ("forget", "bonus", "choose", "compulsion"))
    unanswered = [each.text or each.kind for each in owed]
    progress = Progress(
        unanswered=tuple(unanswered[:MAX_COUNT]),
        levels_owed=len(owed_by(state, who.name, ("level",))),
        gained_memories=tuple(memory for memory in who.memories if memory.kind not in own),
        **{name: getattr(who, name) for name in _KEPT},
    )
    return Sheet(
        name=who.name,
        text=who.text,
        calling=who.calling,
        resources=who.resources,
        memories=msgspec.convert(own, Memories),
        progress=progress,
    )
