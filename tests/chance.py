"""A script in place of randomness."""

from veil.core.chance import Chance
from veil.core.pieces.cards import parse_cards


class Scripted(Chance):
    """Gives the listed faces, cards and picks in order, and fails when play asks for more.

    A pick is an index, and is 0 unless listed. `lenient` lets seeded chance follow the script.
    """

    def __init__(self, dice=(), cards="", picks=(), lenient=False):
        super().__init__(0)
        self.faces, self.picks, self.lenient = list(dice), list(picks), lenient
        self.enter(parse_cards(cards))

    def dice(self, count, sides, by="", why=""):
        faces, self.faces = self.faces[:count], self.faces[count:]
        assert self.lenient or len(faces) == count, f"no scripted face for {count}d{sides} {why}"
        assert all(1 <= face <= sides for face in faces), f"{faces} on a d{sides} {why}"
        return (*faces, *super().dice(count - len(faces), sides))

    def cards(self, deck, count, by="", why=""):
        assert self.lenient or len(self._entered) >= count, f"no scripted card {why}"
        return super().cards(deck, count)

    def pick(self, among):
        return among[self.picks.pop(0) if self.picks else 0]
