"""G1: what the GM can give and take."""

from veil.core.memo import by_identity
from veil.core.offers import Choice, Field, Form, Option, choices_of
from veil.core.purposes import Subject
from veil.core.words import slug
from veil.games.through.death.compulsions import kind_of
from veil.games.through.gm.gifts import TakeCompulsion, TakeStatus, known_statuses
from veil.games.through.model.state import Character, Combatant, Play, State
from veil.games.through.present.offers.downtime import item_choices
from veil.games.through.present.offers.parts import whom
from veil.games.through.present.wording import memory_heading, trait_words


def _living(state: State) -> list[Combatant]:
    return [*(who for who in state.characters.values() if who.hp), *state.foes.values()]


def options(play: Play) -> list[Option]:
    found = []
    for who in _living(play.state) if play.seat.is_gm else ():
        name = who.name
        for status in who.statuses:
            end = TakeStatus(status.name, character=name)
            found.append(Option(f"End {status.name} for {name}", end, about=name))
        for id in who.compulsions:
            free = TakeCompulsion(id, character=name)
            found.append(Option(f"Free {name} from {kind_of(who, id).name}", free, about=name))
    return found


def _pick(name: str, choices: tuple[Choice, ...]) -> Field:
    return Field(name, name.title(), "choice", choices=choices)


_MEMORY = (Field("text", "The memory", "prose"), Field("heading", "Its heading", required=False))


@by_identity
def _takings(who: Combatant) -> list[Form]:
    memories = who.memories if isinstance(who, Character) else ()
    things = {
        "item": choices_of(each.item.name for each in who.items),
        "spell": choices_of(spell.name for spell in who.spells),
        "memory": tuple(Choice(memory_heading(m.kind), m.kind, m.text) for m in memories),
    }
    return [
        Form(
            f"take-{thing}-{slug(who.name)}",
            f"Take {'an' if thing == 'item' else 'a'} {thing}",
            {"type": f"take_{thing}", "character": who.name},
            (_pick(thing, choices),),
            "Take",
            about=who.name,
            purpose="overrule",
            subject=Subject(target=who.name),
        )
        for thing, choices in things.items()
        if choices
    ]


def forms(play: Play) -> list[Form]:
    living = _living(play.state) if play.seat.is_gm else []
    party = [who.name for who in living if isinstance(who, Character)]
    if not party:
        return []
    who, anyone = whom(party), whom(each.name for each in living)
    statuses = tuple(
        Choice(n, n, s.text or trait_words(s)) for n, s in known_statuses(play).items()
    )
    spells = tuple(Choice(s.name, id, s.text) for id, s in play.library.spells.items())
    compulsions = tuple(Choice(c.name, id, c.text) for id, c in play.library.compulsions.items())
    # The table's own loot is the library's last, and the likeliest to be wanted.
    items = item_choices(play.library)[::-1]
    gifts = (
        ("give-an-item", "Give an item", "give_item", (who, _pick("item", items))),
        ("give-a-status", "Give a status", "give_status", (anyone, _pick("status", statuses))),
        ("give-a-spell", "Give a spell", "give_spell", (anyone, _pick("spell", spells))),
        (
            "give-a-compulsion",
            "Give a compulsion",
            "give_compulsion",
            (who, _pick("compulsion", compulsions)),
        ),
        ("give-a-memory", "Give a memory", "give_memory", (who, *_MEMORY)),
    )
    return [
        Form(id, title, {"type": kind}, fields, "Give", "Give and take", purpose="award")
        for id, title, kind, fields in gifts
        if all(field.choices for field in fields if field.kind == "choice")
    ] + [form for each in living for form in _takings(each)]
