"""The GM's foes: picked from the packs or made up, sent in at once or kept out of sight."""

from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from veil.core.content.stories.scenes import Surprise
from veil.core.log import Line
from veil.core.pieces.dice import Dice
from veil.core.purposes import Subject
from veil.core.refusal import Refusal
from veil.core.words import NewName, Text, slug
from veil.games.through.fight.fights import bring_in, require_party
from veil.games.through.model.content import FoeKind, Library, Orders, Pool, Weapon
from veil.games.through.model.rules import MAX_HP, Stat
from veil.games.through.model.state import Band, Command, Event, Play, State
from veil.kit.foes import muster
from veil.kit.party import require_places

Waiting = Literal["prepared", "risen"]


def band_words(band: Band) -> str:
    return muster.band_words(band.kind.name, band.count)


class FoesPrepared(Event, frozen=True):
    band: Band

    def apply(self, state: State) -> State:
        return replace(state, prepared=(*state.prepared, self.band))

    def tell(self, state: State) -> Line:
        return muster.waiting_line(band_words(self.band))


class BandLeft(Event, frozen=True):
    among: Waiting
    place: Annotated[int, Meta(ge=0)]
    sent_in: bool = False

    def apply(self, state: State) -> State:
        bands = list(getattr(state, self.among))
        del bands[self.place]
        return replace(state, **{self.among: tuple(bands)})

    def tell(self, state: State) -> Line | None:
        band = getattr(state, self.among)[self.place]
        line = Line(f"Put away: {band_words(band)}.", "note", only=(), kind="bookkeeping")
        return None if self.sent_in else line


class _Muster(muster.Muster[State, Library, FoeKind], frozen=True):
    def require_party(self, state: State) -> None:
        require_party(state)

    def keep(self, play: Play, kind: FoeKind) -> None:
        play.emit(FoesPrepared(Band(kind, self.count, self.hidden)))

    def send_in(self, play: Play, foes: list[FoeKind]) -> None:
        bring_in(play, foes, self.hidden, self.surprised)


class AddFoes(_Muster, frozen=True):
    """`count` of each of the packs' `foes`. It begins a fight, or joins the one under way."""

    foes: muster.Picked

    def kinds(self, library: Library) -> list[FoeKind]:
        return muster.picked(library.foes, self.foes)


class MakeUpFoe(_Muster, frozen=True):
    name: NewName
    hp: Annotated[int, Meta(ge=1, le=MAX_HP)] = 6
    stamina: Pool = 2
    roll_under: Annotated[int, Meta(ge=1, le=9)] = 5
    damage: Dice = "d6"
    ranged: bool = False
    stat: Stat = "big"
    armour: Annotated[int, Meta(ge=0, le=20)] = 0
    attack: Pool = 1
    contest: Pool = 1
    mighty: bool = False
    text: Text = ""

    def made_up(self, library: Library) -> tuple[str, FoeKind]:
        return "foes", self.kinds(library)[0]

    def kinds(self, library: Library) -> list[FoeKind]:
        kind = FoeKind(
            name=self.name,
            text=self.text,
            add={"armour": self.armour} if self.armour else {},
            hp=self.hp,
            stamina=self.stamina,
            stat=self.roll_under,
            weapon=Weapon(stat=self.stat, damage=self.damage, ranged=self.ranged),
            # Foes act last, so one that kept no die back would contest for ever and never strike.
            orders=Orders(attack=self.attack, contest=self.contest, keep=min(self.attack, 1)),
            mighty=self.mighty,
        )
        return [kind]


class _OfBand(Command, frozen=True, kw_only=True):
    PURPOSE = "muster"
    band: Text
    """As the GM's view names it, such as `Ghoul ×3`."""
    among: Waiting = "prepared"

    def subject(self) -> Subject:
        return Subject(using=self.band)

    def found(self, play: Play) -> tuple[int, Band]:
        play.require_gm("handle the foes who wait out of sight")
        bands: tuple[Band, ...] = getattr(play.state, self.among)
        # “Ghoul” is a lone one if there is such a band, and otherwise any band of that kind.
        for names in (map(band_words, bands), (band.kind.name for band in bands)):
            for place, name in enumerate(names):
                if slug(name) == slug(self.band):
                    return place, bands[place]
        raise Refusal("Those foes are no longer waiting.", "band")


class SendInFoes(_OfBand, frozen=True):
    surprised: Surprise = "nobody"

    def check(self, play: Play) -> None:
        _, band = self.found(play)
        require_party(play.state)
        require_places(play.state, band.count)

    def perform(self, play: Play) -> None:
        place, band = self.found(play)
        play.emit(BandLeft(self.among, place, sent_in=True))
        bring_in(play, [band.kind] * band.count, band.hidden, self.surprised)


class PutAwayFoes(_OfBand, frozen=True):
    def check(self, play: Play) -> None:
        self.found(play)

    def perform(self, play: Play) -> None:
        play.emit(BandLeft(self.among, self.found(play)[0]))


COMMANDS = (AddFoes, MakeUpFoe, SendInFoes, PutAwayFoes)
EVENTS = (FoesPrepared, BandLeft)
