"""T14: the one action that each combatant declares for a round."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from veil.core.log import Line
from veil.core.offers import Field, Form, Option, Prompt
from veil.core.refusal import Refusal
from veil.core.words import Text, slug
from veil.through.casting import dice_range, require_dice, spell_words
from veil.through.compulsions import first_action_words
from veil.through.content import FirstAction
from veil.through.flask import require_flask, sip_words, usable
from veil.through.gear import known_spell
from veil.through.questions import Answer, allowed, choices_of, controlled, own, require_living
from veil.through.rules import ROLL_DIE
from veil.through.state import (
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
from veil.through.turns import aimed, targets
from veil.through.vitals import hp_left
from veil.through.wording import dice_words, unrolled, weapon_words

MOST_ASKED = 4
MOST_OFFERED = 3
MOST_TARGETS = 6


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
    at = f" at {action.target}" * (action.target not in ("", action.who))
    return {
        "attack": f"Attack {action.target or 'the nearest'} with {dice_words(action.dice)}",
        "cast": f"Cast {action.using}{at}",
        "flask": "Drink from the Estus flask",
        "item": f"Use {action.using}{at}",
        "disengage": "Disengage",
        "flee": "Flee",
        "wait": action.using or "Wait",
    }[action.kind]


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
        return Line(text, rules=("T9",))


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

    def declared(self, play: Play) -> ActionDeclared:
        who, fight = self.declaring(play)
        if any(each.who == who.name for each in fight.declared):
            raise Refusal(f"{who.name} has already declared an action this round.")
        if first := ritual_of(fight, who):
            if self != _ritual(self.character, first, self.question):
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
            case "flask":
                require_flask(state, who)
            case "disengage" if not engaged_with(fight, who.name):
                raise Refusal(f"{who.name} is not in melee with anyone.")
            case "wait":
                return replace(action, using=self.using)
        return action

    def check(self, play: Play) -> None:
        self.declared(play)

    def perform(self, play: Play) -> None:
        play.emit(self.declared(play))


class TakeBack(_InDeclaring, frozen=True):
    def check(self, play: Play) -> None:
        who, fight = self.declaring(play)
        if all(each.who != who.name for each in fight.declared) or ritual_of(fight, who):
            raise Refusal(f"{who.name} has no action to take back.")

    def perform(self, play: Play) -> None:
        play.emit(ActionTakenBack(self.declaring(play)[0].name))


def _ritual(name: str, first: FirstAction, question: int) -> Declare:
    return Declare(first.action, first.dice, "", first.spell, character=name, question=question)


def _health(who: Combatant) -> str:
    return "" if who.hidden else hp_left(who, who.hp)


def _attacks(state: State, who: Combatant, foes: list[str], declare: Declare) -> list[Option]:
    verb = "Shoot" if who.profile.weapon.ranged else "Attack"
    plans = [(foes[0], dice, verb) for dice in range(1, min(who.stamina, MOST_OFFERED) + 1)]
    plans += [(foe, 1, "Another target") for foe in foes[1:MOST_TARGETS] if who.stamina]
    return [
        Option(
            f"{verb} {foe} with {dice_words(dice)}",
            replace(declare, dice=dice, target=foe),
            group,
            _health(get(state, foe)),
            dice=unrolled(ROLL_DIE, dice),
        )
        for foe, dice, group in plans
    ]


def _other_actions(state: State, who: Combatant, declare: Declare) -> list[Option]:
    found, dice = [], dice_range(who).start
    for spell in who.spells if who.magic else ():
        hint = f"With {dice_words(dice)}: {spell_words(who, spell, dice)}" * bool(spell.text)
        cast = replace(declare, action="cast", using=spell.name)
        found.append(Option(f"Cast {spell.name}", cast, "Spells", hint))
    if isinstance(who, Character) and who.hp < who.profile.max_hp:
        sip = replace(declare, action="flask")
        found.append(Option("Drink from the Estus flask", sip, "Flask", sip_words(who)))
    for item in {each.item.name: each.item for each in who.items if each.item.use}.values():
        target = targets(state, who, item.aim)[0]
        label = f"Use {item.name}{f' on {target}' * (target != who.name)}"
        use = replace(declare, action="item", target=target, using=item.name)
        found.append(Option(label, use, "Instead", item.text))
    hint = "No blade reaches you this round."
    found.append(Option("Disengage", replace(declare, action="disengage"), "Instead", hint))
    hint = "Keeps your Stamina for contests."
    found.append(Option("Wait", replace(declare, action="wait"), "Instead", hint))
    hint = "You leave once this round's blows have fallen."
    flee = Option("Flee", replace(declare, action="flee"), "Instead", hint, weight="risky")
    return [*found, flee]


def _turn_options(play: Play, who: Combatant) -> tuple[list[Option], list[Option]]:
    """The likeliest actions, few enough for a phone, and the rest. A stand-in is shown all."""
    state = play.state
    declare = Declare(character=who.name, question=fight_of(state).question)
    attacks = _attacks(state, who, targets(state, who, "foe"), declare)
    every = allowed(play, [*attacks, *_other_actions(state, who, declare)])
    spells = [each for each in every if each.group == "Spells"]
    blows = [each for each in every if each.group in ("Attack", "Shoot")]
    if spells and who.profile.max_magic > who.profile.max_stamina:
        likely = spells[: MOST_ASKED - 1] + blows[:1]
    else:
        likely = blows[: max(MOST_ASKED - len(spells), 1)] + spells[: MOST_ASKED - 1]
    if 2 * who.hp <= who.profile.max_hp:
        likely += [each for each in every if each.group == "Flask"]
    rest = [each for each in every if each not in likely]
    is_own = isinstance(who, Character) and who.seat == play.seat.id
    return (likely, rest) if likely and is_own else (likely + rest, [])


def turn_prompt(play: Play, who: Combatant) -> Prompt:
    state, fight = play.state, fight_of(play.state)
    title = f"{who.name}: round {fight.round}"
    if first := ritual_of(fight, who):
        deed = first_action_words(first)
        command = _ritual(who.name, first, fight.question)
        only = Option(deed[0].upper() + deed[1:], command, weight="main")
        text = "Ritual: every fight opens in the same way."
        return Prompt(text, (only,), title=title, rules=("T9",))
    foes, (options, _) = targets(state, who, "foe"), _turn_options(play, who)
    options[0] = replace(options[0], weight="main")
    form = None
    if who.profile.rules.can_act and who.stamina > (1 if foes[1:] else MOST_OFFERED):
        fields = (
            Field("target", "Target", "choice", foes[0], choices=choices_of(foes)),
            Field("dice", "Stamina dice", "number", 2, low=1, high=who.stamina),
        )
        fixed = {"type": "declare", "character": who.name, "question": fight.question}
        form = Form(f"attack-{slug(who.name)}", "Another attack", fixed, fields, "Attack")
    weapon = f"{who.profile.weapon_name or 'Its attack'} ({weapon_words(who.profile.weapon)})"
    text = f"{weapon[0].upper()}{weapon[1:]}, with {dice_words(who.stamina, 'Stamina')} in hand."
    if not who.profile.rules.can_act:
        text = f"{who.name} cannot act."
    return Prompt(text, tuple(options), form, title, rules=("T14", "T15"))


def options(play: Play) -> list[Option]:
    fight = play.state.fight
    if fight is None:
        return []
    mine = {who.name for who in own(play)}.union(play.state.foes if play.seat.is_gm else ())
    found = [
        Option(
            f"Take back {action.who}'s action",
            TakeBack(character=action.who, question=fight.question),
            "Fight",
            action_words(action),
        )
        for action in fight.declared
        if action.who in mine
    ]
    party, waiting = own(play), undeclared(play.state)
    for who in party if play.state.foes else ():
        if who.name in waiting and not ritual_of(fight, who):
            whose = f"{who.name}: " * (len(party) > 1 or play.seat.is_gm)
            found += [replace(o, label=whose + o.label) for o in _turn_options(play, who)[1]]
    return allowed(play, found)


def forms(play: Play) -> list[Form]:
    waiting = undeclared(play.state)
    field = Field("using", "What do you do?", hint="It takes your action, and the GM rules on it.")
    return [
        Form(
            f"something-else-{slug(who.name)}",
            "Do something else",
            {
                "type": "declare",
                "action": "wait",
                "character": who.name,
                "question": fight_of(play.state).question,
            },
            (field,),
            "Declare",
            "Fight",
        )
        for who in own(play)
        if who.name in waiting and not ritual_of(fight_of(play.state), who)
    ]


COMMANDS = (Declare, TakeBack)
EVENTS = (ActionDeclared, ActionTakenBack)
