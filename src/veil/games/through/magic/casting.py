"""T20, T21: spells, mishaps and dooms."""

from typing import Annotated

from msgspec import Meta

from veil.core.log import Line, Result
from veil.core.pieces.dice import shown
from veil.core.purposes import Subject
from veil.core.refusal import Refusal
from veil.core.words import Name, Text, joined, listed, sentence, signed
from veil.games.through.fight.attacks.targets import aimed, targets
from veil.games.through.fight.turns import ActionLost, TurnTaken, take_turn
from veil.games.through.magic.applying_effects import Source, enact
from veil.games.through.magic.magic_dice import Casting, read_cast, require_castable
from veil.games.through.model.content import Library, Mishap, Spell
from veil.games.through.model.effects import Afflict, filled
from veil.games.through.model.questions import (
    Answer,
    ask,
    controlled,
    require_living,
)
from veil.games.through.model.rules import Rules
from veil.games.through.model.state import (
    Action,
    Combatant,
    Event,
    Play,
    State,
    changed,
    fighting,
    get,
    stands,
)
from veil.games.through.party.gear import known_spell
from veil.games.through.present.wording import because, dice_words, sources
from veil.games.through.triggers.noticing import notice

DOOMS = 3
_ORDINALS = ("first", "second", "third")


def dice_range(who: Combatant) -> range:
    """T20 and, for its lower end, the sixth compulsion (T9)."""
    rules = who.profile.rules
    most = min(who.magic, rules.most_magic)
    least = min(rules.compelled_dice, most) if "two-dice" in who.compulsions else 1
    return range(max(least, 1), most + 1)


def dice_cast(who: Combatant, declared: int) -> int:
    """The dice that are rolled when a declared cast's turn comes, or 0 if there are none."""
    dice = dice_range(who)
    return min(max(declared, dice[0]), dice[-1]) if dice else 0


def sum_span(who: Combatant, dice: int) -> tuple[int, int]:
    """The least and the most that `[sum]` can come to."""
    rules = who.profile.rules
    least = read_cast([1] * dice, rules, who.spell_bonus)
    most = read_cast([rules.magic_die] * dice, rules, who.spell_bonus)
    return least.sum, most.sum


def statuses_given(spell: Spell, library: Library) -> tuple[str, ...]:
    ids = [effect.status for effect in spell.effects if isinstance(effect, Afflict)]
    return tuple(library.statuses[id].name for id in ids if id in library.statuses)


def require_dice(who: Combatant, dice: int) -> None:
    require_castable(dice, who.profile.rules)
    if dice > who.magic:
        raise Refusal(f"{who.name} has {dice_words(who.magic, 'Magic')} left.", "dice")
    if dice < (least := dice_range(who).start):
        raise Refusal(f"{who.name} is compelled to cast with at least {least} dice.", "dice")


class SpellCast(Event, frozen=True):
    caster: str
    spell: str
    text: str
    faces: tuple[int, ...]
    casting: Casting
    target: str = ""

    def apply(self, state: State) -> State:
        spent = len(self.faces) - self.casting.returned
        return changed(state, self.caster, magic=get(state, self.caster).magic - spent)

    def tell(self, state: State) -> Line:
        who, dice, total = get(state, self.caster), len(self.faces), self.casting.sum
        rules = who.profile.rules
        at = "" if self.target in ("", self.caster) else f" at {self.target}"
        opening = f"{self.caster} casts {self.spell}{at}"
        bonuses = [
            (who.spell_bonus, "for lost Humanity"),
            (rules.spell_bonus, sources(state, who, "spell_bonus")),
        ]
        working = "".join(f", {signed(step)} {why}" for step, why in bonuses if step)
        back = self.casting.returned
        usual = sum(face <= Rules().magic_returns for face in self.faces)
        returns = f"{dice_words(back) if back else 'No die'} {'return' if back > 1 else 'returns'}"
        why = because(state, who, "magic_returns") if back != usual else ""
        truth = joined(
            [
                f"{opening}: {listed(self.faces)}{working}, so [dice] is {dice} and [sum] {total}.",
                sentence(filled(self.text, dice, total)),
                f"{returns} to the pool{why}.",
            ],
            " ",
        )
        result = Result(self.caster, self.target, self.spell, total=None if who.hidden else total)
        if who.hidden:
            return Line(f"{opening}.", rules=("T20",), gm_text=truth, kind="cast", result=result)
        return Line(
            truth,
            rules=("T20",),
            dice=shown(rules.magic_die, self.faces),
            kind="cast",
            result=result,
        )


class MishapStruck(Event, frozen=True):
    caster: str
    name: str = ""
    text: str = ""
    doom: int = 0

    def apply(self, state: State) -> State:
        return changed(state, self.caster, dooms=self.doom) if self.doom else state

    def tell(self, state: State) -> Line:
        opening = f"Two dice match, and {self.caster} suffers a mishap"
        if self.doom:
            opening = (
                f"Three dice match, and {self.caster} meets the {_ORDINALS[self.doom - 1]} doom"
            )
        what = f"{self.name}. {self.text}".strip() if self.name else "the GM says what it is."
        return Line(
            f"{opening}: {what}",
            "fail",
            ("T21",),
            kind="cast",
            result=Result(self.caster, using=self.name, outcome="fail", great=self.doom > 0),
        )


def cast(play: Play, who: Combatant, spell: Spell, dice: int, target: str) -> None:
    name, rules = who.name, who.profile.rules
    by = name if name in play.state.characters else ""
    faces = play.chance.dice(dice, rules.magic_die, by, f"{name}'s {spell.name}")
    casting = read_cast(faces, rules, who.spell_bonus)
    play.emit(SpellCast(name, spell.name, spell.text, faces, casting, target))
    id = next((id for id, known in play.library.spells.items() if known.name == spell.name), "")
    other = "" if target == name else target
    notice(play, "cast", name, other, faces, sum=casting.sum, spell=id)
    enact(play, spell.effects, Source(name, target, spell.name, dice, casting.sum))
    if (casting.mishap or casting.doom) and stands(play.state, name):
        notice(play, "mishap", name, "", faces, sum=casting.sum, spell=id, doom=int(casting.doom))
        step = min(who.dooms + 1, DOOMS) if casting.doom else 0
        table: list[Mishap] = list(play.library.mishaps.values())
        if step:
            table = [doom for doom in play.library.dooms.values() if doom.step == step]
        if not table:
            play.emit(MishapStruck(name, doom=step))
            return
        mishap = play.chance.pick(table)
        text = "" if who.hidden else filled(mishap.text, dice, casting.sum)
        play.emit(MishapStruck(name, mishap.name, text, step))
        enact(play, mishap.effects, Source(name, name, mishap.name, dice, casting.sum))


def cast_in_turn(play: Play, action: Action) -> None:
    """The dice and the target are asked for now, unless declared or there is no choice."""
    who = get(play.state, action.who)
    spell = next((each for each in who.spells if each.name == action.using), None)
    dice = dice_range(who)
    if not (spell and dice):
        play.emit(ActionLost(who.name, "magic" if spell else "nothing"))
        return
    possible = targets(play.state, who, spell.aim)
    if not action.dice and (len(dice) > 1 or (len(possible) > 1 and not action.target)):
        ask(play, "cast", who.name, text=spell.name)
        return
    take_turn(play, who)
    target = action.target if action.target in possible else possible[0]
    cast(play, who, spell, dice_cast(who, action.dice), target)


class Cast(Answer, frozen=True):
    """Outside a fight, at any time. In one, when the declared spell's turn comes."""

    PURPOSE = "cast"

    spell: Name
    dice: Annotated[int, Meta(ge=0, le=1000)] = 1
    target: Text = ""

    def subject(self) -> Subject:
        return Subject(self.character, self.target, self.spell, dice=self.dice)

    def check(self, play: Play) -> None:
        who = controlled(play, self.character)
        require_living(who)
        spell = known_spell(who, self.spell)
        if self.question or fighting(play.state, who.name):
            if not (self.question or any(q.kind == "cast" for q in play.state.questions)):
                raise Refusal("In a fight a spell is declared first, and cast in the magic phase.")
            if (declared := self.owed(play, "cast").text) != spell.name:
                raise Refusal(f"{who.name} declared {declared} this round.", "spell")
        require_dice(who, self.dice)
        aimed(play.state, who, spell.aim, self.target)

    def perform(self, play: Play) -> None:
        who = controlled(play, self.character)
        spell = known_spell(who, self.spell)
        if fighting(play.state, who.name):
            self.settle(play, "cast")
            take_turn(play, who)
        cast(play, who, spell, self.dice, aimed(play.state, who, spell.aim, self.target))


class SpellHeld(Event, frozen=True):
    caster: str

    def tell(self, state: State) -> Line:
        return Line(
            f"{self.caster} lets the spell go uncast.",
            rules=("T20",),
            kind="action",
            result=Result(self.caster),
        )


class HoldSpell(Answer, frozen=True):
    PURPOSE = "act"

    def check(self, play: Play) -> None:
        self.owed(play, "cast")

    def perform(self, play: Play) -> None:
        play.emit(SpellHeld(self.settle(play, "cast").who))
        play.emit(TurnTaken())


COMMANDS = (Cast, HoldSpell)
EVENTS = (SpellCast, MishapStruck, SpellHeld)
