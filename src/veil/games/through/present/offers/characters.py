"""How characters are offered: ready-made, made step by step, reworded, or brought back."""

from itertools import product

from veil.core.memo import by_identity
from veil.core.offers import Choice, Field, Form, Option
from veil.core.purposes import Subject
from veil.core.words import joined, slug
from veil.games.through.model.content import (
    CharacterClass,
    Library,
    Resources,
)
from veil.games.through.model.questions import own
from veil.games.through.model.rules import RESOURCES, Rules, bend_in_pairs
from veil.games.through.model.state import (
    Character,
    Play,
)
from veil.games.through.party.characters import RaiseDead, TakeReadyMade
from veil.games.through.party.sheets import spread_warnings
from veil.games.through.present.offers.parts import allowed
from veil.games.through.present.wording import memory_heading, stat_words
from veil.kit import creation
from veil.kit.writing import description_form, notes_form


def options(play: Play) -> list[Option]:
    if play.seat.is_gm:
        dead = [name for name, who in play.state.characters.items() if not who.hp]
        return allowed(play, [Option(f"Bring {n} back", RaiseDead(n), about=n) for n in dead])
    if play.seat.role != "player" or own(play):
        return []
    found = []
    for id, sheet in play.library.characters.items():
        class_ = play.library.classes.get(sheet.calling)
        hint = joined([class_.name if class_ else "", sheet.text], ". ")
        emblem = (class_.emblem or None) if class_ else None
        found.append(creation.ready_made_option(sheet.name, TakeReadyMade(id), hint, emblem))
    return allowed(play, found)


_MEMORY_QUESTIONS = {
    "home": ("Where was home, and what was its custom?", "You can never go back there."),
    "mother": ("What do you remember of your mother?", "One true detail is enough."),
    "love": ("Whom did you come to love after death, and why can you not be together?", ""),
    "heart_friend": ("Who is your heart friend, and where do they fight on?", ""),
}


def _calling_field(library: Library) -> Field:
    asked = tuple(
        Choice(each.memory, id, when={"sheet.class": (id,)})
        for id, each in library.classes.items()
        if each.memory
    )
    label, hint = "What do you remember of your calling?", "The day that made you what you are."
    return Field("sheet.memories.class", label, "prose", hint=hint, hints=asked)


def _class_choice(id: str, class_: CharacterClass, rules: Rules) -> Choice:
    stats = stat_words(bend_in_pairs(rules, [class_]))
    advice = "Its spells need a Magic die or two." if class_.spells else ""
    hint = joined([class_.text, f"{stats}.", advice], " ")
    return Choice(class_.name, id, hint, emblem=class_.emblem or "wanderer")


def _spread_field(rules: Rules) -> Field:
    total, notes = rules.resource_dice, dict[str, str]()
    for hp, stamina in product(range(total + 1), repeat=2):
        if (magic := total - hp - stamina) >= 0:
            found = spread_warnings(Resources(hp=hp, stamina=stamina, magic=magic))
            notes |= {f"{hp},{stamina},{magic}": " ".join(found)} if found else {}
    uses = (
        f"d{rules.hp_die}s, rolled for your hit points",
        f"d{rules.stamina_die}s, spent to attack and to contest",
        f"d{rules.magic_die}s, spent to cast spells",
    )
    parts = zip(RESOURCES.items(), uses, strict=True)
    return Field(
        "sheet.resources",
        f"Spread {total} resource dice",
        "spread",
        {"hp": total // 2, "stamina": total - total // 2, "magic": 0},
        choices=tuple(Choice(label, id, use) for (id, label), use in parts),
        high=total,
        total=total,
        notes=notes,
    )


@by_identity
def _creation_form(library: Library, rules: Rules, first: bool) -> Form:
    classes = [_class_choice(id, each, rules) for id, each in library.classes.items()]
    classes.append(Choice("No class", "", f"Bare hands. {stat_words(bend_in_pairs(rules, []))}."))
    hint = "It shifts your three pairs of stats. You pass by rolling a d10 under one."
    memories = [
        Field(f"sheet.memories.{kind}", question, "prose", hint=nudge)
        for kind, (question, nudge) in _MEMORY_QUESTIONS.items()
    ]
    fields = (
        Field("sheet.class", "Choose a class", "choice", hint=hint, choices=tuple(classes)),
        _spread_field(rules),
        *[*memories, _calling_field(library)][: rules.humanity],
    )
    return creation.new_character_form("through", fields, first)


@by_identity
def _prose_forms(who: Character) -> list[Form]:
    name, key = who.name, slug(who.name)
    found = [description_form(name, who.text)]
    if kinds := tuple(Choice(memory_heading(m.kind), m.kind, m.text) for m in who.memories):
        fields = (
            Field("memory", "Memory", "choice", choices=kinds),
            Field("text", "In new words", "prose"),
        )
        command = {"type": "reword_memory", "character": name}
        found.append(
            Form(
                f"memory-{key}",
                "Reword a memory",
                command,
                fields,
                "Save",
                about=name,
                purpose="describe",
                subject=Subject(name),
            )
        )
    return [*found, notes_form(name, who.notes)]


def forms(play: Play) -> list[Form]:
    gm, mine = play.seat.is_gm, own(play)
    found = [_creation_form(play.library, play.state.rules, not (mine or gm))]
    for who in play.state.characters.values() if gm else mine:
        found += _prose_forms(who)
        if gm:
            found.append(creation.removal_form(who.name))
    return found
