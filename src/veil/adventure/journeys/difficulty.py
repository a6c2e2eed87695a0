"""A journey's difficulties, which are house rules that hold only while it is played."""

from collections.abc import Mapping

from veil.adventure.journeys.events import UsualRulesKept
from veil.adventure.play import AUTOMATIC_GM, AdventurePlay
from veil.core.content.rules import Value, read_rules, to_save


def set_rules(play: AdventurePlay, values: Mapping[str, Value]) -> None:
    now = to_save(play.game.rules(play.state.play))
    if changed := {name: value for name, value in values.items() if now.get(name) != value}:
        command = play.game.read_command({"type": "set_house_rules", "rules": changed})
        play.move(AUTOMATIC_GM, command)


def impose(play: AdventurePlay) -> None:
    """Each twist is laid over the table's own rules, and over the twists before it."""
    usual = rules = play.game.rules(play.state.play)
    sets = usual.sets.split()
    for id in play.journey.difficulties[: play.trail.difficulty]:
        twist = play.library.house_rules[id]
        rules = read_rules(rules, twist.values(rules))
        if twist.has_triggers and id not in sets:
            sets.append(id)
    before, after = to_save(usual), to_save(rules) | {"sets": " ".join(sets)}
    if kept := {name: value for name, value in before.items() if after[name] != value}:
        play.emit(UsualRulesKept(kept))
        set_rules(play, after)


def lift(play: AdventurePlay) -> None:
    trail = play.state.progress and play.state.progress.journey
    if trail and trail.usual_rules:
        play.emit(UsualRulesKept())
        set_rules(play, trail.usual_rules)
