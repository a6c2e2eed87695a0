"""T2, T5, T11, T12: levels, grafts and true friends."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from veil.core.content.rules import verify_trait
from veil.core.log import Line, Result
from veil.core.pieces.dice import shown
from veil.core.purposes import Subject
from veil.core.refusal import Refusal
from veil.core.words import Name, Text, find, joined, listed, sentence
from veil.games.through.model.content import (
    MAX_COUNT,
    MAX_HUMANITY,
    MAX_TRAITS,
    MEMORY_KINDS,
    Ability,
    Friend,
    Graft,
    Memory,
)
from veil.games.through.model.questions import Answer, ask, owed_by, require_living
from veil.games.through.model.rules import (
    MAX_POOL,
    OPPOSITE,
    PAIR_SUM,
    RESOURCES,
    Resource,
    Rules,
    Stat,
)
from veil.games.through.model.state import (
    Character,
    Command,
    Event,
    Play,
    State,
    changed,
    character_named,
    put,
    refit,
)
from veil.games.through.party.vitals import Healed, PoolChanged, PoolName
from veil.games.through.triggers.noticing import notice
from veil.kit.party import MAX_PARTY, numbered


class LevelAwarded(Event, frozen=True):
    character: str

    def tell(self, state: State) -> Line:
        return Line(
            f"{self.character} has earned a level.",
            "pass",
            ("T5",),
            kind="bookkeeping",
            result=Result(target=self.character),
        )


class LevelTaken(Event, frozen=True):
    character: str

    def apply(self, state: State) -> State:
        level = min(state.characters[self.character].level + 1, MAX_COUNT)
        return changed(state, self.character, level=level)

    def tell(self, state: State) -> Line:
        who = self.apply(state).characters[self.character]
        gained = [trait.name for trait in who.traits if trait.level == who.level]
        gains = f", and gains {listed(gained)}" if gained else ""
        text = f"{who.name} reaches level {who.level}{gains}."
        return Line(text, "pass", ("T5",), kind="level", result=Result(who.name, amount=who.level))


class DieGained(Event, frozen=True):
    character: str
    die: Resource

    def apply(self, state: State) -> State:
        who = state.characters[self.character]
        dice = min(getattr(who.resources, self.die) + 1, MAX_POOL)
        pool = {} if self.die == "hp" else {self.die: getattr(who, self.die) + 1}
        return changed(
            state, who.name, resources=replace(who.resources, **{self.die: dice}), **pool
        )

    def tell(self, state: State) -> Line:
        dice = getattr(self.apply(state).characters[self.character].resources, self.die)
        return Line(
            f"{self.character} gains one {RESOURCES[self.die]} die, making {dice}.",
            rules=("T1",),
            kind="bookkeeping",
        )


class HitPointsRolled(Event, frozen=True):
    character: str
    sides: int
    faces: tuple[int, ...]
    kept: int

    def apply(self, state: State) -> State:
        who = state.characters[self.character]
        hp = who.hp and who.hp + self.kept - who.rolled_hp
        return put(state, refit(replace(who, rolled_hp=self.kept, hp=hp), state.rules))

    def tell(self, state: State) -> Line:
        old = state.characters[self.character].rolled_hp
        most = self.apply(state).characters[self.character].profile.max_hp
        text = (
            f"{self.character} rolls {len(self.faces)}d{self.sides} for hit points: "
            f"{sum(self.faces)} against the old {old}. The higher stands, for {most} hp in all."
        )
        return Line(
            text,
            rules=("T2",),
            dice=shown(self.sides, self.faces),
            kind="roll",
            result=Result(self.character, total=sum(self.faces), most=most),
        )


class StatShifted(Event, frozen=True):
    character: str
    stat: Stat

    def apply(self, state: State) -> State:
        shifts = state.characters[self.character].shifts
        return changed(
            state, self.character, shifts={**shifts, self.stat: shifts.get(self.stat, 0) + 1}
        )

    def tell(self, state: State) -> Line:
        rules = self.apply(state).characters[self.character].profile.rules
        pair = [
            f"{stat.title()} {getattr(rules, stat)}" for stat in (self.stat, OPPOSITE[self.stat])
        ]
        return Line(f"{self.character} now has {listed(pair)}.", rules=("T3",), kind="bookkeeping")


def _grown(state: State, name: str, memory: Memory, trait: Ability) -> State:
    who = state.characters[name]
    return changed(state, name, memories=(*who.memories, memory), traits=(*who.traits, trait))


class Grafted(Event, frozen=True):
    character: str
    memory: Memory
    trait: Ability

    def apply(self, state: State) -> State:
        left = tuple(graft for graft in state.grafts if graft.name != self.trait.name)
        return replace(_grown(state, self.character, self.memory, self.trait), grafts=left)

    def tell(self, state: State) -> Line:
        text = (
            f"{self.character} takes the graft of {self.trait.name}, and 1 Humanity with a memory "
            f"that was never theirs: “{self.memory.text}”"
        )
        return Line(
            joined([text, self.trait.text], " "),
            "story",
            ("T11",),
            kind="memory",
            result=Result(target=self.character, using=self.trait.name, amount=1, great=True),
        )


class FriendMade(Event, frozen=True):
    character: str
    memory: Memory
    habit: Ability

    def apply(self, state: State) -> State:
        return _grown(state, self.character, self.memory, self.habit)

    def tell(self, state: State) -> Line:
        text = (
            f"{self.character} has a true friend in {self.habit.name}, and 1 Humanity with the "
            f"memory that they share: “{self.memory.text}” A habit rubs off. {self.habit.text}"
        )
        return Line(
            text,
            "story",
            ("T12",),
            kind="memory",
            result=Result(target=self.character, using=self.habit.name, amount=1),
        )


def can_level(state: State, who: Character) -> bool:
    return not who.gone and who.level + len(owed_by(state, who.name, ("level",))) < MAX_COUNT


def award_level(play: Play, name: str) -> None:
    play.emit(LevelAwarded(name))
    ask(play, "level", name)


def _roll_hp(play: Play, name: str) -> None:
    who = play.state.characters[name]
    if who.resources.hp:
        sides = who.profile.rules.hp_die
        faces = play.chance.dice(who.resources.hp, sides, name, f"{name}'s hit points")
        play.emit(HitPointsRolled(name, sides, faces, max(sum(faces), who.rolled_hp)))


def _gain_die(play: Play, name: str, die: Resource) -> None:
    play.emit(DieGained(name, die))
    if die == "hp":
        _roll_hp(play, name)


def _fill_new_room(play: Play, before: Character) -> None:
    """T5, T11: whatever a new ability or graft adds to a pool arrives ready for use."""
    name, was = before.name, before.profile
    now = play.state.characters[name].profile
    added: dict[PoolName, int] = {
        "stamina": now.max_stamina - was.max_stamina,
        "magic": now.max_magic - was.max_magic,
        "flask": now.rules.flask_sips - was.rules.flask_sips,
    }
    for pool, more in added.items():
        if more > 0:
            play.emit(PoolChanged(name, pool, more))
    if before.hp and now.max_hp > was.max_hp:
        play.emit(Healed(name, now.max_hp - was.max_hp))


def can_shift(who: Character, stat: Stat) -> bool:
    return bool(getattr(who.profile.rules, stat) < PAIR_SUM - 1)


def has_room(who: Character) -> bool:
    return who.humanity < MAX_HUMANITY and len(who.traits) < MAX_TRAITS


def new_memory(who: Character, source: str, text: str) -> Memory:
    kinds = [*MEMORY_KINDS, *(memory.kind for memory in who.memories)]
    return Memory(kind=numbered(source, kinds)[0], text=text)


def engraft(play: Play, name: str, graft: Graft) -> None:
    before = play.state.characters[name]
    memory = new_memory(before, graft.name, graft.memory)
    trait = Ability(
        name=graft.name, text=graft.text, set=graft.set, add=graft.add, triggers=graft.triggers
    )
    play.emit(Grafted(name, memory, trait))
    _fill_new_room(play, before)
    _gain_die(play, name, graft.die)
    if can_shift(play.state.characters[name], graft.stat):
        play.emit(StatShifted(name, graft.stat))


def befriend(play: Play, name: str, friend: Friend) -> None:
    memory = new_memory(play.state.characters[name], friend.name, friend.memory)
    habit = Ability(name=friend.name, text=sentence(friend.habit), triggers=friend.triggers)
    play.emit(FriendMade(name, memory, habit))
    _gain_die(play, name, friend.die)


class AwardLevel(Command, frozen=True):
    PURPOSE = "award"
    characters: Annotated[tuple[Name, ...], Meta(min_length=1, max_length=MAX_PARTY)]

    def subject(self) -> Subject:
        return Subject(target=self.characters[0] if len(self.characters) == 1 else "")

    def _names(self, play: Play) -> list[str]:
        play.require_gm("award a level")
        chosen = [character_named(play.state, name, "characters") for name in self.characters]
        for who in chosen:
            if not can_level(play.state, who):
                raise Refusal(f"{who.name} can rise no further.", "characters")
        return list(dict.fromkeys(who.name for who in chosen))

    def check(self, play: Play) -> None:
        self._names(play)

    def perform(self, play: Play) -> None:
        for name in self._names(play):
            award_level(play, name)


class TakeLevel(Answer, frozen=True):
    PURPOSE = "grow"
    die: Resource
    shift: Stat | None = None

    def check(self, play: Play) -> None:
        who = play.state.characters[self.owed(play, "level").who]
        if self.shift and not can_shift(who, self.shift):
            raise Refusal(f"{who.name}'s {self.shift.title()} cannot go above 9.", "shift")

    def perform(self, play: Play) -> None:
        name = self.settle(play, "level").who
        before = play.state.characters[name]
        play.emit(LevelTaken(name))
        _fill_new_room(play, before)
        play.emit(DieGained(name, self.die))
        _roll_hp(play, name)
        if self.shift:
            play.emit(StatShifted(name, self.shift))
        notice(play, "level", name)


def _receiver(play: Play, name: str, deed: str) -> Character:
    play.require_gm(deed)
    who = character_named(play.state, name)
    require_living(who)
    if not has_room(who):
        raise Refusal(f"{who.name} can hold no more Humanity.", "character")
    return who


class AwardGraft(Command, frozen=True):
    """A graft that a slain foe left, one from the packs, or one that is `made` up."""

    PURPOSE = "award"

    character: Name
    graft: Text = ""
    made: Graft | None = None

    def subject(self) -> Subject:
        return Subject(target=self.character, using=self.graft)

    def made_up(self, library: object) -> tuple[str, Graft] | None:
        return ("grafts", self.made) if self.made else None

    def _graft(self, play: Play) -> Graft:
        if self.made:
            verify_trait(Rules, self.made)
            return self.made
        known = {**play.library.grafts, **{graft.name: graft for graft in play.state.grafts}}
        return find(known, self.graft, "graft", "graft")

    def check(self, play: Play) -> None:
        _receiver(play, self.character, "award a graft")
        self._graft(play)

    def perform(self, play: Play) -> None:
        engraft(play, character_named(play.state, self.character).name, self._graft(play))


class AwardFriend(Command, frozen=True):
    PURPOSE = "award"
    character: Name
    friend: Text = ""
    made: Friend | None = None

    def subject(self) -> Subject:
        return Subject(target=self.character, using=self.friend)

    def made_up(self, library: object) -> tuple[str, Friend] | None:
        return ("friends", self.made) if self.made else None

    def _friend(self, play: Play) -> Friend:
        return self.made or find(play.library.friends, self.friend, "friend", "friend")

    def check(self, play: Play) -> None:
        _receiver(play, self.character, "award a true friend")
        self._friend(play)

    def perform(self, play: Play) -> None:
        befriend(play, character_named(play.state, self.character).name, self._friend(play))


COMMANDS = (AwardLevel, TakeLevel, AwardGraft, AwardFriend)
EVENTS = (LevelAwarded, LevelTaken, DieGained, HitPointsRolled, StatShifted, Grafted, FriendMade)
