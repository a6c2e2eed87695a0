"""How a bot plays Through the Veil: which of its moves it takes."""

from veil.games.through.bot.chores import chore
from veil.games.through.bot.fighting import action
from veil.games.through.fight.attacks.exchange import Contest, most_contest
from veil.games.through.fight.attacks.follow_ups import FollowUp
from veil.games.through.model.questions import own
from veil.games.through.model.state import (
    Character,
    Combatant,
    Command,
    Play,
    Question,
    get,
)
from veil.games.through.moves import unasked
from veil.games.through.moves.answers import casts, levels, open_maneuvers
from veil.games.through.moves.gather import decided_by
from veil.games.through.moves.owed import first_decision


def next_move(play: Play, bold: bool) -> Command | None:
    """The next move, or None when there is nothing worth doing."""
    if reminders := unasked.reminders(play):
        return reminders[0]
    state = play.state
    decision = first_decision(state, play.seat)
    if decision is None:
        return next(filter(None, (chore(play, me, bold) for me in own(play) if me.hp)), None)
    me, question, wanted = state.characters.get(decision.who), decision.question, None
    if me is not None and not decision.offer:
        wanted = _answer(play, me, question, bold) if question else action(play, me, bold)
    return wanted or decided_by(play, decision)[0]


def _answer(play: Play, me: Character, question: Question, bold: bool) -> Command | None:
    """None where the suggestion will do."""
    state = play.state
    match question.kind:
        case "contest":
            dice = _contest_dice(me, get(state, question.other), bold)
            return Contest(dice, character=me.name, question=question.number)
        case "cast":
            dice = min(me.magic, 3 if bold else 2)
            return next((each for each in casts(state, question) if each.dice == dice), None)
        case "tie":
            return FollowUp("damage", character=me.name, question=question.number)
        case "maneuver":
            # A bold bot tries a pack's own maneuvers, so that the lab can show what they do.
            made = (id for id in open_maneuvers(play, question) if id in play.library.maneuvers)
            if bold and (choice := next(made, None)):
                return FollowUp(choice, character=me.name, question=question.number)
        case "level":
            die = "hp" if not bold else "magic" if me.profile.max_magic > 1 else "stamina"
            return next(each for each in levels(state, question) if each.die == die)
    return None


def _contest_dice(me: Character, attacker: Combatant, bold: bool) -> int:
    """A die comes back before the next attack, so only kneeling makes the last one dear."""
    wary = "kneel" in me.compulsions and not bold
    return 0 if wary and me.stamina == most_contest(attacker, me) == 1 else 1
