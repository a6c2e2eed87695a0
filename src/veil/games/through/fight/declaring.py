"""T14: the one action that each combatant declares for a round."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from veil.core.log import Line, Result
from veil.core.purposes import Purpose, Subject
from veil.core.refusal import Refusal
from veil.core.words import Text
from veil.games.through.death.compulsions import COMPULSIONS, first_action_words
from veil.games.through.fight.attacks.targets import aimed
from veil.games.through.magic.casting import require_dice
from veil.games.through.model.content import FirstAction
from veil.games.through.model.questions import Answer, controlled, require_living
from veil.games.through.model.state import (
    SHOTS,
    Action,
    ActionKind,
    Character,
    Combatant,
    Event,
    Fight,
    Play,
    State,
    engaged_with,
    fight_of,
    fighting,
    get,
    in_fight,
)
from veil.games.through.party.flask import FLASK, require_flask
from veil.games.through.party.gear import known_spell
from veil.games.through.party.using_items import usable
from veil.games.through.present.wording import dice_words

_PURPOSES: dict[ActionKind, Purpose] = {
    "attack": "attack",
    "cast": "cast",
    "flask": "use",
    "item": "use",
    "disengage": "act",
    "flee": "act",
    "wait": "act",
    "dodge": "defend",
    "cover": "defend",
}


def ritual_of(fight: Fight, who: Combatant) -> FirstAction | None:
    """T9, the third compulsion, while it is still to come."""
    able = who.name in fight.compelled and who.profile.rules.can_act
    return who.first_action if able and isinstance(who, Character) else None


def is_asked(fight: Fight, who: Combatant, round: int) -> bool:
    """Whether someone's action in this round is chosen by hand, and not by standing orders."""
    if not round % fight.patience and who.name in fight.party:
        return True
    return who.profile.rules.can_act and (who.orders.attack == "ask" or who.name in fight.compelled)


def undeclared(state: State) -> list[str]:
    """Those whose action the round is waiting for."""
    fight = state.fight
    if fight is None or fight.queue is not None:
        return []
    done = {action.who for action in fight.declared}
    names = [name for name in (*fight.party, *state.foes) if name not in done]
    return [name for name in names if is_asked(fight, get(state, name), fight.round)]


def action_words(action: Action) -> str:
    at = "" if action.target in ("", action.who) else f" at {action.target}"
    return {
        "attack": f"Attack {action.target or 'the nearest'} with {dice_words(action.dice)}",
        "cast": f"Cast {action.using}{at}",
        "flask": "Drink from the Estus flask",
        "item": f"Use {action.using}{at}",
        "disengage": "Disengage",
        "flee": "Flee",
        "dodge": f"Roll clear with {dice_words(action.dice)}",
        "cover": f"Cover {action.target}",
    }.get(action.kind, action.using or "Wait")


class ActionDeclared(Event, frozen=True):
    action: Action
    compelled: bool = False

    def apply(self, state: State) -> State:
        return in_fight(state, declared=(*fight_of(state).declared, self.action))

    def tell(self, state: State) -> Line | None:
        who = state.characters.get(self.action.who)
        if not (self.compelled and who and who.first_action):
            return None
        text = f"Ritual compels {who.name} to {first_action_words(who.first_action)}."
        return Line(
            text,
            rules=("T9",),
            kind="compulsion",
            result=Result(who.name, using=COMPULSIONS["first-action"].name),
        )


class ActionTakenBack(Event, frozen=True):
    who: str

    def apply(self, state: State) -> State:
        rest = tuple(each for each in fight_of(state).declared if each.who != self.who)
        return in_fight(state, declared=rest)


class _InDeclaring(Answer, frozen=True):
    def declaring(self, play: Play) -> tuple[Combatant, Fight]:
        who, fight = controlled(play, self.character), play.state.fight
        if self.question and (fight is None or fight.question != self.question):
            raise Refusal("That round is over.")
        require_living(who)
        if fight is None or not fighting(play.state, who.name):
            raise Refusal(f"{who.name} is not in a fight.")
        if fight.queue is not None:
            raise Refusal("This round's actions are already under way.")
        return who, fight


class Declare(_InDeclaring, frozen=True):
    """`using` is the spell or item or, for one who waits, what they do meanwhile.

    A cast with no `dice` asks for them in the magic phase.
    """

    action: ActionKind = "attack"
    dice: Annotated[int, Meta(ge=0, le=1000)] = 0
    target: Text = ""
    using: Text = ""

    def purpose(self) -> Purpose:
        return _PURPOSES[self.action]

    def uses_up_an_item(self) -> bool:
        return self.action == "item"

    def subject(self) -> Subject:
        return Subject(
            self.character,
            self.target,
            {"wait": "", "flask": FLASK}.get(self.action, self.using),
            dice=self.dice,
        )

    def declared(self, play: Play) -> ActionDeclared:
        who, fight = self.declaring(play)
        if any(each.who == who.name for each in fight.declared):
            raise Refusal(f"{who.name} has already declared an action this round.")
        if first := ritual_of(fight, who):
            if self != ritual_action(self.character, first, self.question):
                deed = first_action_words(first)
                raise Refusal(f"Ritual compels {who.name} to {deed} before anything else.")
            return ActionDeclared(
                Action(who.name, first.action, first.dice, using=first.spell), True
            )
        if not who.profile.rules.can_act and self.action != "wait":
            raise Refusal(f"{who.name} cannot act.")
        return ActionDeclared(self._action(play.state, who, fight))

    def _action(self, state: State, who: Combatant, fight: Fight) -> Action:
        action = Action(who.name, self.action)
        match self.action:
            case "attack":
                if (dice := self.dice or 1) > who.stamina:
                    held = dice_words(who.stamina, "Stamina")
                    raise Refusal(f"{who.name} has {held} to attack with.", "dice")
                return replace(action, dice=dice, target=aimed(state, who, "foe", self.target))
            case "cast":
                spell = known_spell(who, self.using)
                if not who.magic:
                    raise Refusal(f"{who.name} has no Magic dice left.")
                if self.dice:
                    require_dice(who, self.dice)
                target = self.target and aimed(state, who, spell.aim, self.target)
                return replace(action, dice=self.dice, target=target, using=spell.name)
            case "item":
                item = usable(who, self.using)
                target = aimed(state, who, item.aim, self.target)
                return replace(action, target=target, using=item.name)
            case "dodge" | "cover":
                return self._evasion(state, who)
            case "flask":
                require_flask(state, who)
            case "disengage" if not engaged_with(fight, who.name):
                raise Refusal(f"{who.name} is not in melee with anyone.")
            case "wait":
                return replace(action, using=self.using)
        return action

    def _evasion(self, state: State, who: Combatant) -> Action:
        """T27."""
        if not isinstance(who, Character):
            raise Refusal("Only a character can roll clear, or cover a friend.", "action")
        if self.action == "dodge":
            if (dice := self.dice or 1) > who.stamina:
                held = dice_words(who.stamina, "Stamina")
                raise Refusal(f"{who.name} has {held} to roll clear with.", "dice")
            return Action(who.name, "dodge", dice, SHOTS)
        if not self.target or (friend := aimed(state, who, "ally", self.target)) == who.name:
            raise Refusal(f"Say which friend {who.name} covers.", "target")
        return Action(who.name, "cover", 0, SHOTS, friend)

    def check(self, play: Play) -> None:
        self.declared(play)

    def perform(self, play: Play) -> None:
        play.emit(self.declared(play))


class TakeBack(_InDeclaring, frozen=True):
    PURPOSE = "act"

    def check(self, play: Play) -> None:
        who, fight = self.declaring(play)
        if all(each.who != who.name for each in fight.declared) or ritual_of(fight, who):
            raise Refusal(f"{who.name} has no action to take back.")

    def perform(self, play: Play) -> None:
        play.emit(ActionTakenBack(self.declaring(play)[0].name))


def ritual_action(name: str, first: FirstAction, question: int) -> Declare:
    return Declare(first.action, first.dice, "", first.spell, character=name, question=question)


COMMANDS = (Declare, TakeBack)
EVENTS = (ActionDeclared, ActionTakenBack)
