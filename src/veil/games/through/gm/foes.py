"""The GM's foes: picked from the packs or made up, sent in at once or kept out of sight."""

from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from veil.core.content.scenes import Surprise
from veil.core.log import Line
from veil.core.offers import Choice, Field, Form, Option
from veil.core.pieces.dice import Dice
from veil.core.refusal import Refusal
from veil.core.words import Name, NewName, Text, find, slug
from veil.games.through.fight.fights import bring_in, require_stage
from veil.games.through.model.content import FoeKind, Library, Orders, Pool, Weapon
from veil.games.through.model.rules import MAX_HP, MAX_POOL, Stat
from veil.games.through.model.state import Band, Command, Event, Play, State
from veil.games.through.party.gear import STAT_CHOICES
from veil.games.through.present.wording import foe_words
from veil.kit.party import MAX_PARTY, MUSTER_FIELDS

MAX_PREPARED = 30
Waiting = Literal["prepared", "risen"]


def band_words(band: Band) -> str:
    return band.kind.name if band.count == 1 else f"{band.kind.name} ×{band.count}"


class FoesPrepared(Event, frozen=True):
    band: Band

    def apply(self, state: State) -> State:
        return replace(state, prepared=(*state.prepared, self.band))

    def tell(self, state: State) -> Line:
        return Line(f"Waiting out of sight: {band_words(self.band)}.", "note", only=())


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
        return None if self.sent_in else Line(f"Put away: {band_words(band)}.", "note", only=())


class _Muster(Command, frozen=True, kw_only=True):
    PURPOSE = "muster"
    count: Annotated[int, Meta(ge=1, le=20)] = 1
    hidden: bool = False
    prepare: bool = False
    """Keeps them out of sight for later."""
    surprised: Surprise = "nobody"

    def kinds(self, library: Library) -> list[FoeKind]:
        raise NotImplementedError

    def check(self, play: Play) -> None:
        play.require_gm("bring in foes")
        kinds = self.kinds(play.library)
        if not self.prepare:
            require_stage(play.state, len(kinds) * self.count)
        elif len(play.state.prepared) + len(kinds) > MAX_PREPARED:
            raise Refusal(f"At most {MAX_PREPARED} groups of foes can wait out of sight.")

    def perform(self, play: Play) -> None:
        kinds = self.kinds(play.library)
        if self.prepare:
            for kind in kinds:
                play.emit(FoesPrepared(Band(kind, self.count, self.hidden)))
        else:
            bring_in(play, kinds * self.count, self.hidden, self.surprised)


class AddFoes(_Muster, frozen=True):
    """`count` of each of the packs' `foes`. It begins a fight, or joins the one under way."""

    foes: Annotated[tuple[Name, ...], Meta(min_length=1, max_length=MAX_PARTY)]

    def kinds(self, library: Library) -> list[FoeKind]:
        known = {kind.name: kind for kind in library.foes.values()} | library.foes
        return [find(known, word, "foe", "foes") for word in self.foes]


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

    def found(self, play: Play) -> tuple[int, Band]:
        play.require_gm("handle the foes who wait out of sight")
        for place, band in enumerate(getattr(play.state, self.among)):
            if slug(self.band) in (slug(band_words(band)), slug(band.kind.name)):
                return place, band
        raise Refusal("Those foes are no longer waiting.", "band")


class SendInFoes(_OfBand, frozen=True):
    surprised: Surprise = "nobody"

    def check(self, play: Play) -> None:
        require_stage(play.state, self.found(play)[1].count)

    def perform(self, play: Play) -> None:
        place, band = self.found(play)
        play.emit(BandLeft(self.among, place, sent_in=True))
        bring_in(play, [band.kind] * band.count, band.hidden, self.surprised)


class PutAwayFoes(_OfBand, frozen=True):
    def check(self, play: Play) -> None:
        self.found(play)

    def perform(self, play: Play) -> None:
        play.emit(BandLeft(self.among, self.found(play)[0]))


_GROUPS: dict[Waiting, str] = {"prepared": "Foes", "risen": "Foes met before"}


def options(play: Play) -> list[Option]:
    found, calm = [], play.state.fight is None
    for among, group in _GROUPS.items() if play.seat.is_gm else ():
        for name, band in {band_words(b): b for b in getattr(play.state, among)}.items():
            if play.allows(send := SendInFoes(band=name, among=among)):
                hint = foe_words(band.kind)
                found.append(Option(f"Send in {name}", send, group, hint, forecast=calm))
            found.append(Option(f"Put away {name}", PutAwayFoes(band=name, among=among), group))
    return found


_AT_ONCE = {"prepare": (False, None)}
_SURPRISES = (
    Choice("Nobody", "nobody", when=_AT_ONCE),
    Choice("The party", "party", "They cannot contest this round.", when=_AT_ONCE),
    Choice("The foes", "foes", "They cannot contest this round.", when=_AT_ONCE),
)
_MUSTER = (
    *MUSTER_FIELDS,
    Field("surprised", "Who is surprised", "choice", "nobody", choices=_SURPRISES),
)
_MADE_UP = (
    Field("name", "Name"),
    Field(
        "hp", "Hit points", "number", 6, "Fodder has 4, a knight 12, a boss 30.", low=1, high=999
    ),
    Field("roll_under", "Passes on this or under", "number", 5, low=1, high=9),
    Field("damage", "Damage", default="d6"),
    Field("ranged", "It shoots", "flag", False, required=False),
    *_MUSTER,
    Field("stamina", "Stamina dice", "number", 2, high=MAX_POOL, rare=True),
    Field("attack", "Attacks with this many dice", "number", 1, high=MAX_POOL, rare=True),
    Field("contest", "Contests with this many dice", "number", 1, high=MAX_POOL, rare=True),
    Field("armour", "Armour", "number", 0, high=20, rare=True),
    Field("stat", "Its weapon's stat", "choice", "big", choices=STAT_CHOICES, rare=True),
    Field("mighty", "Mighty: it stays dead", "flag", False, required=False, rare=True),
    Field("text", "What it looks like", "prose", required=False, rare=True),
)


def forms(play: Play) -> list[Form]:
    if not play.seat.is_gm:
        return []
    calm = play.state.fight is None
    kinds = tuple(Choice(kind.name, id, foe_words(kind)) for id, kind in play.library.foes.items())
    fields = (Field("foes", "Foes", "choices", choices=kinds), *_MUSTER)
    title = "Start a fight" if calm else "Add foes"
    submit = "Start the fight" if calm else "Add"
    picked = Form(
        "add-foes",
        title,
        {"type": "add_foes"},
        fields,
        submit,
        "Foes",
        forecast=calm,
        purpose="muster",
    )
    made = replace(picked, id="make-up-foe", title="Make up a foe", fields=_MADE_UP)
    picked = replace(picked, weight="main" if calm else "plain")
    return [*[picked] * bool(kinds), replace(made, command={"type": "make_up_foe"})]


COMMANDS = (AddFoes, MakeUpFoe, SendInFoes, PutAwayFoes)
EVENTS = (FoesPrepared, BandLeft)
