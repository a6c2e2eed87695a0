"""T5, T11, T12: a level to take, and the GM's awards."""

from veil.core.offers import Choice, Field, Form, Option, Prompt
from veil.core.purposes import Subject
from veil.core.words import slug
from veil.games.through.model.questions import address
from veil.games.through.model.rules import OPPOSITE, PAIR_SUM, RESOURCES
from veil.games.through.model.state import Character, Play, Question, State
from veil.games.through.moves.answers import levels
from veil.games.through.party.growth import AwardGraft, AwardLevel, TakeLevel, can_shift
from veil.games.through.present.offers.parts import STAT_CHOICES, allowed, suggesting, whom
from veil.games.through.present.wording import trait_words

_DIE_CHOICES = tuple(Choice(label, id) for id, label in RESOURCES.items())


def _shift_words(who: Character, move: TakeLevel) -> str:
    if move.shift is None:
        return ""
    now = getattr(who.profile.rules, move.shift)
    other = f"{OPPOSITE[move.shift].title()} {PAIR_SUM - now}→{PAIR_SUM - now - 1}"
    return f"And {move.shift.title()} {now}→{now + 1} for your aim, but {other}."


def level_prompt(state: State, question: Question) -> Prompt:
    who, at = state.characters[question.who], address(question)
    options = [
        Option(
            f"One more {RESOURCES[move.die]} die",
            move,
            hint=_shift_words(who, move),
            subject=Subject(who.name, using=RESOURCES[move.die]),
        )
        for move in levels(state, question)
    ]
    shifts = tuple(choice for choice in STAT_CHOICES if can_shift(who, choice.value))
    fields = (
        Field("die", "The new die", "choice", "hp", choices=_DIE_CHOICES),
        Field(
            "shift",
            "Raise by 1",
            "choice",
            hint="Its opposite falls.",
            required=False,
            choices=shifts,
        ),
    )
    command = {"type": "take_level", **at}
    form = Form(
        f"level-{slug(who.name)}",
        "Shift another stat, or none",
        command,
        fields,
        "Rise",
        purpose="grow",
        subject=Subject(who.name),
    )
    text = f"{who.name} gains a resource die, may shift one pair of stats, and rerolls hit points."
    return Prompt(text, suggesting(options), form, f"Level {who.level + 1}", rules=("T2", "T5"))


def options(play: Play) -> list[Option]:
    if not play.seat.is_gm:
        return []
    names = tuple(name for name, who in play.state.characters.items() if not who.gone)
    found = [Option("Award everyone a level", AwardLevel(names), "Party")] if len(names) > 1 else []
    found += [Option(f"Award {name} a level", AwardLevel((name,)), about=name) for name in names]
    found += [
        Option(
            f"Graft {graft.name} onto {name}", AwardGraft(name, graft.name), "Grafts", graft.text
        )
        for graft in play.state.grafts
        for name in names
    ]
    return allowed(play, found)


def forms(play: Play) -> list[Form]:
    living = [name for name, who in play.state.characters.items() if who.hp]
    if not (play.seat.is_gm and living):
        return []
    who = whom(living)
    graft, friend, group = {"type": "award_graft"}, {"type": "award_friend"}, "Grafts and friends"
    found = []
    if grafts := tuple(Choice(g.name, id, trait_words(g)) for id, g in play.library.grafts.items()):
        field = Field("graft", "Graft", "choice", choices=grafts)
        found.append(
            Form(
                "award-graft", "Award a graft", graft, (who, field), "Award", group, purpose="award"
            )
        )
    if friends := tuple(Choice(f.name, id, f.habit) for id, f in play.library.friends.items()):
        field = Field("friend", "Friend", "choice", choices=friends)
        found.append(
            Form(
                "award-friend",
                "Award a true friend",
                friend,
                (who, field),
                "Award",
                group,
                purpose="award",
            )
        )
    return found
