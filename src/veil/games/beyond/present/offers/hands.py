"""The words for playing a hand (B19, B20)."""

from collections.abc import Iterator

from veil.core.offers import Choice, Field, Form, Option
from veil.core.pieces.cards import Card, labels, parse_cards
from veil.core.purposes import Subject
from veil.core.words import listed, slug, titled
from veil.games.beyond.checks.deck import without
from veil.games.beyond.hands.aiming import self_harm, targets
from veil.games.beyond.hands.baize import playable
from veil.games.beyond.model.state import (
    Character,
    Play,
    State,
)
from veil.games.beyond.model.traits import known_abilities, rules_for
from veil.games.beyond.moves.hands import ability_plays, bare_plays, held_hands
from veil.games.beyond.present.wording import (
    a_hand,
    does,
)


def ability_options(play: Play, character: Character) -> Iterator[Option]:
    """Each ability at its likeliest target; other targets belong on their own cards."""
    for ability, moves in ability_plays(play, character):
        hint = does(ability, play.library) or ability.text
        several = len(targets(play.state, ability.effects)) > 1
        for move in moves:
            target = move.target or ""
            whom = f" on {target}" if several else ""
            yield Option(
                f"{ability.name}{whom} ({titled(ability.hand or '').lower()})",
                move,
                "Abilities",
                hint,
                "" if move is moves[0] else target,
                cards=parse_cards(move.cards),
                confirm=self_harm(play.state, character, ability.effects, target),
            )


def hand_options(state: State, character: Character) -> Iterator[Option]:
    about = character.name if character.abilities else ""
    for move in bare_plays(state, character):
        assert move.hand
        cards = parse_cards(move.cards)
        label = f"Play {a_hand(move.hand)}: {labels(cards)}"
        cost = _forgone(state, character, cards)
        yield Option(label, move, "Hands", "With no ability", about, cards=cards, confirm=cost)


def _forgone(state: State, character: Character, cards: tuple[Card, ...]) -> str:
    """A warning, if spending `cards` would leave an ability unpaid for."""
    wild = rules_for(state, character).jokers_wild
    before, after = playable(character.baize, wild), playable(without(character.baize, cards), wild)
    lost = [a.name for a in known_abilities(character) if a.hand in before.keys() - after.keys()]
    return f"The Baize will no longer pay for {listed(lost, 'or')}." if lost else ""


def hand_forms(play: Play, character: Character) -> Iterator[Form]:
    """For paying with other cards than the suggested ones."""
    hands = [move.hand for move in held_hands(play.state, character) if move.hand]
    if len(character.baize) < 2 or not hands:
        return
    hint = f"From {labels(character.baize)}, such as {character.baize[0]}. Empty, the cheapest."
    fields = [
        Field(
            "hand", "Hand", "choice", hands[0], choices=tuple(Choice(titled(h), h) for h in hands)
        ),
        Field("cards", "Cards", hint=hint, required=False),
    ]
    if uses := [(a, [m.target for m in moves]) for a, moves in ability_plays(play, character)]:
        abilities = tuple(Choice(a.name, a.name, when={"hand": (a.hand,)}) for a, _ in uses)
        aim = tuple(
            Choice(name, name, when={"ability": tuple(a.name for a, on in uses if name in on)})
            for name in dict.fromkeys(name for _, on in uses for name in on if name)
        )
        fields.append(Field("ability", "For", "choice", required=False, choices=abilities))
        if aim:
            fields.append(Field("target", "On", "choice", choices=aim))
    command = {"type": "play_hand", "character": character.name}
    id = f"hand-{slug(character.name)}"
    yield Form(
        id,
        "Play chosen cards",
        command,
        tuple(fields),
        "Play",
        about=character.name,
        purpose="ability",
        subject=Subject(character.name),
    )
