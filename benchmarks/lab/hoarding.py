"""Whether saving every card for a full house is the best way through The Morning Stakes.

python -m benchmarks.lab.hoarding [RUNS [SIZE]]

All three players take the same ways through the story, and lay down a winning hand if they can.
"""

import sys
from collections import Counter

from veil.adventure.automatic.runs import PLAYER, next_move, play_out, ready_party
from veil.core.pieces.poker import cards_short
from veil.games import open_game
from veil.games.beyond.checks.decisions import Accept, KeepCard
from veil.games.beyond.conflict.answers import BreakWindUp
from veil.games.beyond.conflict.turns import Attack
from veil.games.beyond.hands.playing import PlayHand
from veil.games.beyond.hands.surplus import MakeRoom

GAME = open_game("beyond", ())
SCENES = GAME.library.adventures["morning-stakes"].scenes
TOP_DECK = ("office", "wheelhouse", "high-table")
LAST_GRIT = 2
"""Below the top deck, a hoarder with no more than this stops failing on purpose."""


def short(cards):
    return min(cards_short(cards, hand) for hand in ("full-house", "four-of-a-kind"))


def short_after(move, baize):
    card = move.keep if isinstance(move, Accept) else move.card
    if card is None or (isinstance(move, MakeRoom) and move.discard is None):
        return short(baize)
    return short([*(each for each in baize if each != move.discard), card])


def hoard(state, usual):
    """Plays no hand, takes any card that helps, and spares the last foe until the hand is made."""
    play, scene = state.play, state.progress.scene
    me = next(each for each in play.characters.values() if each.seat == PLAYER.id)
    moves = GAME.moves(play, PLAYER)
    if isinstance(usual, PlayHand | BreakWindUp):
        return next((move for move in moves if isinstance(move, Attack)), None)
    keeps = [move for move in moves if isinstance(move, Accept | KeepCard | MakeRoom)]
    if not keeps or (me.grit <= LAST_GRIT and scene not in TOP_DECK):
        return usual
    attacking = me.draw and me.draw.trial.purpose == "attack"
    stalling = bool(attacking and len(play.conflict.foes) == 1 and short(me.baize))
    return min(keeps, key=lambda m: (short_after(m, me.baize), isinstance(m, KeepCard) != stalling))


def leader(hoards_in):
    def lead(referee, state, bot, chance):
        scene = state.progress.scene
        for move in referee.story_moves(state, PLAYER) if not GAME.busy(state.play) else ():
            way = SCENES[scene].choices[move.choice - 1].then if hasattr(move, "choice") else None
            if way and way.to == "fair-and-square":
                return move
        move = next_move(referee, state, bot, chance)
        if hoards_in(scene):
            move = hoard(state, move) or referee.story_moves(state, PLAYER)[-1]
        return move

    return lead


PLAYERS = {
    "Spends, by the cautious habits": lambda scene: False,
    "Spends below, hoards on the top deck": lambda scene: scene in TOP_DECK,
    "Hoards all the way": lambda scene: scene != "showdown",
}


def main(runs=300, size=1):
    for name, hoards_in in PLAYERS.items():
        endings = Counter()
        for seed in range(int(runs)):
            party = ready_party(GAME, int(size), seed)
            lead = leader(hoards_in)
            endings[
                play_out(GAME, "morning-stakes", party, seed=seed, log=False, lead=lead).ending
            ] += 1
        by_hand, by_force = endings["fair-and-square"], endings["morning"]
        print(f"{name:38}wins {by_hand + by_force} of {runs}, {by_hand} of them by showing a hand")


if __name__ == "__main__":
    main(*sys.argv[1:])
