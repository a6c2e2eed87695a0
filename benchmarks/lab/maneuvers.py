"""Whether one maneuver outdoes the rest in Through, against each starter foe.

python -m benchmarks.lab.maneuvers [RUNS]
"""

import sys
from collections import Counter

import msgspec
from msgspec.structs import replace

from veil.core.chance import Chance
from veil.core.play import Seat
from veil.games import open_game
from veil.games.through.bot.tactics import next_move
from veil.games.through.fight.attacks.follow_ups import FollowUp

GAME = open_game("through")
GM, PLAYER = Seat("gm", "GM", "gm"), Seat("player", "Player")
HEROES = ("maud", "casimir", "pike")
HABITS = ("none", "drain", "trip", "disarm", "shove", "suggested")
HP = 200


def after(state, seat, chance, **command):
    return GAME.decide(state, seat, GAME.read_command(command), chance).state


def harm_taken(foe, habit, seed, suggested):
    """In one fight, by a character with hit points enough to see it out."""
    chance, hero = Chance(seed), HEROES[seed % len(HEROES)]
    sheet = msgspec.to_builtins(GAME.library.characters[hero])
    state = after(GAME.start({}), PLAYER, chance, type="create_character", sheet=sheet)
    name = sheet["name"]
    state = after(state, GM, chance, type="overrule", character=name, max_hp=HP, hp=HP)
    state = after(state, GM, chance, type="add_foes", foes=[foe])
    least = HP
    while state.fight:
        move = next_move(GAME.asking(state, PLAYER), bold=False)
        if isinstance(move, FollowUp) and move.choice != "damage":
            move = GAME.suggestion(state, PLAYER)
            if habit == "suggested":
                suggested[move.choice] += 1
            else:
                move = replace(move, choice=habit)
        state = GAME.decide(state, PLAYER, move, chance).state
        least = min(least, state.characters[name].hp)
    return HP - least


def main(runs=300):
    print(f"Hit points lost in a fight, the mean of {runs}, by the maneuver that is always made:")
    print(f"{'':14}" + "".join(f"{habit:>10}" for habit in HABITS))
    suggested, totals = Counter(), Counter()
    for foe in GAME.library.foes:
        lost = {
            habit: sum(harm_taken(foe, habit, seed, suggested) for seed in range(runs)) / runs
            for habit in HABITS
        }
        totals.update(lost)
        print(f"{foe:14}" + "".join(f"{each:10.1f}" for each in lost.values()))
    print(f"{'all':14}" + "".join(f"{each:10.1f}" for each in totals.values()))
    shares = (f"{name} {count / suggested.total():.0%}" for name, count in suggested.most_common())
    print("Suggested:", ", ".join(shares))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
