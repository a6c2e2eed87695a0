"""On whom a scene's effects can fall, found by trying them on each character."""

from collections.abc import Iterable, Sequence

from msgspec import Struct
from msgspec.structs import astuple

from veil.adventure.play import AUTOMATIC_GM, AdventurePlay
from veil.core.chance import Chance
from veil.core.content.stories.scenes import Adventure, Way
from veil.core.game import Member
from veil.core.play import AnyEvent, Play


def is_personal(effect: Struct) -> bool:
    """Whether it is aimed at the one who chose, in either game's words."""
    return getattr(effect, "to", "party") in ("self", "ally", "target")


def effects_along(play: AdventurePlay, ways: Iterable[Way[Struct]]) -> list[Struct]:
    """The ways' own effects, and those of first arriving where they lead."""
    effects: list[Struct] = []
    for way in ways:
        effects += way.effects
        if way.to in play.adventure.scenes and way.to not in play.progress.visited:
            effects += play.adventure.scenes[way.to].effects
    return effects


def opening_effects(adventure: Adventure[Struct, str]) -> Sequence[Struct]:
    return adventure.scenes[adventure.start].effects


def bearers(play: AdventurePlay, effects: Iterable[Struct]) -> list[Member]:
    """Those on whom the effects could fall, or nobody if it makes no difference who is named."""
    personal, party = list(filter(is_personal, effects)), play.party
    if not personal or len(party) < 2:
        return []
    trials = [tried(play, personal, member) for member in party]
    if all(trial == trials[0] for trial in trials):
        return []
    # A price that one character cannot pay passes to a friend, who is then the one to name.
    touched = [[each for each in party if _names(trial, each)] for trial in trials]
    alone = [member for member, them in zip(party, touched, strict=True) if them == [member]]
    among = [member for member, them in zip(party, touched, strict=True) if member in them]
    return alone or among or party


def _names(events: Iterable[AnyEvent], member: Member) -> bool:
    return any(member.name in astuple(event) for event in events)


def tried(play: AdventurePlay, effects: Sequence[Struct], member: Member) -> list[AnyEvent]:
    cue = Play(play.state.play, AUTOMATIC_GM, play.library, Chance(0))
    for effect in effects:
        play.game.cue_effect(cue, effect, member.name)
    return cue.events
