"""Which offers are reached by touching things, and a fight's questions in a few words."""

from veil.core.offers import Option
from veil.core.words import titled
from veil.games.through.checks.checks import Check
from veil.games.through.death.aftermath import AcceptCompulsion, ChooseBonus, SpeakMemory
from veil.games.through.fight.attacks.exchange import Contest
from veil.games.through.fight.attacks.follow_ups import FollowUp
from veil.games.through.fight.declaring import Declare, TakeBack
from veil.games.through.magic.casting import Cast, HoldSpell
from veil.games.through.party.flask import Drink
from veil.games.through.party.growth import TakeLevel
from veil.screens.screen import Screen


def handle(option: Option) -> str | None:
    match option.command:
        case Declare(action="attack" | "cast" | "flask" | "item") | Check() | Drink() | TakeLevel():
            return ""
        case AcceptCompulsion(item=item) if item:
            return ""
        case Declare(action="dodge"):
            return "Roll clear"
        case Declare(action=action):
            return action.title()
        case TakeBack():
            return "Change your move"
        case Contest(always=True, dice=dice):
            return "Always contest" if dice else "Never contest"
        case Contest(dice=dice):
            return "" if dice else "Take the blow"
        case FollowUp(always=True):
            return "Always"
        case FollowUp(choice=choice):
            return "None" if choice == "none" else titled(choice)
        case Cast(question=question) if question:
            return ""
        case HoldSpell():
            return "Let it go"
    return None


def _price(price: AcceptCompulsion) -> str:
    """For a compulsion that a death has put on the stage in full."""
    if price.item:
        return "What do you blame?"
    return "How will each fight open?" if price.first_action else "It takes hold"


def _may_declare_otherwise(screen: Screen) -> bool:
    others = screen.offers.at("instead")
    return any(isinstance(each, Option) and isinstance(each.command, Declare) for each in others)


def headline(screen: Screen) -> str:
    """A question with one answer, such as a Ritual, keeps the words that explain it."""
    options = screen.prompt.options if screen.prompt else ()
    if not options or options[0].subject.actor not in screen.acting:
        return ""
    subject = options[0].subject
    match options[0].command:
        case SpeakMemory():
            return "Say it aloud"
        case AcceptCompulsion() as price if any(
            death.character == subject.actor for death in screen.view.deaths
        ):
            return _price(price)
        case Declare() if options[1:] or _may_declare_otherwise(screen):
            return "Your move"
        case _ if len(options) < 2:
            return ""
        case ChooseBonus():
            return "What grows there?"
        case Contest():
            return f"{subject.target} attacks"
        case FollowUp(choice="damage"):
            return "A tie\nDamage, or a maneuver?"
        case FollowUp():
            return "An opening"
        case Cast():
            return f"{subject.using}\nHow many Magic dice?"
        case TakeLevel():
            return "Choose a new die"
    return ""
