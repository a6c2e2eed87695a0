"""The words for playing a hand (B19, B20)."""

from collections.abc import Iterator

from msgspec.structs import replace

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
from veil.games.beyond.moves.hands import ability_plays, bare_plays, held_hands, set_off_by
from veil.games.beyond.present.offers.tolls import sets_off, tolls_of
from veil.games.beyond.present.wording import (
    a_hand,
    does_directly,
)


def ability_options(play: Play, character: Character) -> Iterator[Option]:
    """Each ability at its likeliest target; other targets belong on their own cards."""
    for ability, moves in ability_plays(play, character):
        # Its triggers work whether it is played or not.
        hint = does_directly(ability, play.library) or ability.text
        several = len(targets(play.state, ability.effects)) > 1
        for move in moves:
            target = move.target or ""
            whom = f" on {target}" if several else ""
            cards = parse_cards(move.cards)
            assert ability.hand
            tolls = tolls_of(play, move)
            more = sets_off(set_off_by(play, character.name, ability.hand, cards, target), tolls)
            yield Option(
                f"{ability.name}{whom} ({titled(ability.hand).lower()})",
                move,
                "Abilities",
                f"{hint.removesuffix('.')}. {more}" if hint and more else hint or more,
                "" if move is moves[0] else target,
                cards=cards,
                confirm=self_harm(play.state, character, ability.effects, target),
                tolls=tolls,
            )


def hand_options(play: Play, character: Character) -> Iterator[Option]:
    """A hand that would do nothing is kept out of the way, on the character's own card."""
    state, about = play.state, character.name if character.abilities else ""
    moves = bare_plays(state, character)
    for move in moves:
        assert move.hand
        cards = parse_cards(move.cards)
        label = f"Play {a_hand(move.hand)}"
        if state.conflict and (names := set_off_by(play, character.name, move.hand, cards)):
            # The best of them is named under the Baize, where it can be touched.
            subject = replace(move.subject(), using=titled(move.hand) if move is moves[0] else "")
            tolls = tolls_of(play, move)
            hint = sets_off(names, tolls)
            yield Option(label, move, "Hands", hint, cards=cards, subject=subject, tolls=tolls)
        else:
            cost = _forgone(state, character, cards)
            label += f": {labels(cards)}"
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
