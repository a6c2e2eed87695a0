"""T7 to T10: falling, forgetting, and coming back.

A death takes effect at once, so nobody can put it off by not answering. Its questions then wait
in order, even through another death: the memory, the bonus, the compulsion. See `aftermath.py`.
"""

from msgspec.structs import replace

from veil.core.log import Line, Result
from veil.core.words import slug
from veil.games.through.death.compulsions import COMPULSIONS, CompulsionGained
from veil.games.through.model.content import MAX_COMPULSIONS, MAX_COUNT, Compulsion, Library, Memory
from veil.games.through.model.questions import Answered, ask, owed_by
from veil.games.through.model.state import (
    IN_DEATH,
    Band,
    Character,
    Event,
    Foe,
    Play,
    State,
    get,
    out_of_fight,
    put,
    whole,
)
from veil.games.through.present.wording import memory_heading
from veil.games.through.triggers.noticing import notice

MAX_BANDS = 12
MAX_ERASED = 2_000


def with_band(bands: tuple[Band, ...], foe: Foe) -> tuple[Band, ...]:
    for n, band in enumerate(bands):
        if (band.kind, band.hidden) == (foe.kind, foe.hidden):
            return (*bands[:n], replace(band, count=min(band.count + 1, 20)), *bands[n + 1 :])
    return (*bands, Band(foe.kind, 1, foe.hidden))[-MAX_BANDS:]


def without_foe(state: State, name: str) -> State:
    foes = {each: foe for each, foe in state.foes.items() if each != name}
    return replace(out_of_fight(state, name), foes=foes)


def without_memory(state: State, name: str, memory: Memory) -> State:
    who = state.characters[name]
    kept = tuple([each for each in who.memories if each.kind != memory.kind])
    # The sheet's own five come first, so that the bound never drops one of them.
    lost = (*who.lost_memories, memory.kind)[:MAX_COUNT]
    state = put(state, replace(who, memories=kept, lost_memories=lost))
    earlier = [each.text for each in who.reworded if each.kind == memory.kind]
    return replace(state, erased=(*state.erased, *earlier, memory.text)[-MAX_ERASED:])


def _fallen(state: State, name: str, *kept: str) -> State:
    who = state.characters[name]
    state = out_of_fight(state, name)
    questions = tuple([q for q in state.questions if q.who != name or q.kind in kept])
    dead = replace(who, hp=0, kneeling=False, deaths=min(who.deaths + 1, MAX_COUNT))
    return replace(put(state, dead), questions=questions)


class FoeFell(Event, frozen=True):
    foe: str
    by: str = ""

    def apply(self, state: State) -> State:
        foe, state = state.foes[self.foe], without_foe(state, self.foe)
        if not foe.kind.mighty:
            return replace(state, slain=with_band(state.slain, foe))
        grafts = (*state.grafts, foe.graft) if foe.graft else state.grafts
        return replace(state, grafts=grafts[-MAX_BANDS:])

    def tell(self, state: State) -> Line:
        if state.foes[self.foe].kind.mighty:
            return Line(
                f"{self.foe} is slain, and no bonfire will undo it.",
                "pass",
                ("T11",),
                kind="fall",
                result=Result(self.by, self.foe, great=True),
            )
        return Line(f"{self.foe} falls.", "pass", kind="fall", result=Result(self.by, self.foe))


class Died(Event, frozen=True):
    character: str
    memory: Memory | None
    """None when the player is to choose it."""

    def apply(self, state: State) -> State:
        fallen = _fallen(state, self.character, "level", *IN_DEATH)
        return without_memory(fallen, self.character, self.memory) if self.memory else fallen

    def tell(self, state: State) -> Line:
        humanity = state.characters[self.character].humanity - 1
        text = f"{self.character} dies, and must choose a memory to pay with."
        heading = ""
        if self.memory:
            heading = memory_heading(self.memory.kind)
            text = (
                f"{self.character} dies, and Humanity falls to {humanity}. "
                f"One memory goes with it: “{self.memory.text}”"
            )
        return Line(
            text,
            "death",
            ("T7",),
            unmasked=True,
            kind="death",
            result=Result(target=self.character, using=heading, left=humanity),
        )


class Forgot(Event, frozen=True):
    character: str
    memory: Memory

    def apply(self, state: State) -> State:
        return without_memory(state, self.character, self.memory)

    def tell(self, state: State) -> Line:
        humanity = state.characters[self.character].humanity - 1
        text = f"{self.character} forgets, and Humanity falls to {humanity}: “{self.memory.text}”"
        result = Result(
            target=self.character, using=memory_heading(self.memory.kind), left=humanity
        )
        return Line(text, "death", ("T7",), unmasked=True, kind="memory", result=result)


class Returned(Event, frozen=True):
    character: str

    def apply(self, state: State) -> State:
        who = replace(state.characters[self.character], flask_recalled=None)
        return put(state, whole(who, state.rules))

    def tell(self, state: State) -> Line:
        where = f"by the fire at {state.bonfire}" if state.bonfire else "where the story began"
        return Line(
            f"{self.character} wakes {where}, whole in body.",
            "death",
            ("T10",),
            kind="arrival",
            result=Result(self.character),
        )


class DiedForGood(Event, frozen=True):
    character: str
    epitaph: str

    def apply(self, state: State) -> State:
        state = _fallen(state, self.character)
        return put(
            state, replace(state.characters[self.character], gone=True, epitaph=self.epitaph)
        )

    def tell(self, state: State) -> Line:
        text = f"{self.character} dies with no memory left to pay, and does not come back."
        return Line(
            text, "death", ("T10",), kind="death", result=Result(target=self.character, great=True)
        )


def fall_if_slain(play: Play, name: str, by: str = "") -> None:
    """Call it once after harm to someone who was standing. `by` is the enemy who did it."""
    who = get(play.state, name)
    if who.hp:
        return
    notice(play, "fall", name, by)
    if by:
        notice(play, "slay", by, name)
    if not isinstance(who, Character):
        play.emit(FoeFell(name, by))
        return
    # A choice that was put off is made by chance, so that every death is paid for.
    for unmade in owed_by(play.state, name, ("forget",)):
        play.emit(Answered(unmade.number))
        left = play.state.characters[name].memories
        pay_with(play, name, play.chance.pick(left) if left else None)
    memories = play.state.characters[name].memories
    if memories[1:] and who.profile.rules.memory_lost == "choose":
        play.emit(Died(name, None))
        ask(play, "forget", name)
    elif memories:
        memory = play.chance.pick(memories)
        play.emit(Died(name, memory))
        notice(play, "forget", name, memory=slug(memory.kind))
        _ask_after_death(play, name, memory)
    else:
        epitaph = f"Here lies {name}, who forgot everything but how to go on."
        play.emit(DiedForGood(name, epitaph))
        ask(play, "epitaph", name)


def pay_with(play: Play, name: str, memory: Memory | None) -> None:
    """T7: the memory that a death was waiting for, unless all have gone meanwhile."""
    if memory:
        forget(play, name, memory)
    _ask_after_death(play, name, memory)


def _ask_after_death(play: Play, name: str, memory: Memory | None) -> None:
    who = play.state.characters[name]
    if memory:
        ask(play, "memory", name, text=memory.text)
    ask(play, "bonus", name)
    if len(left := unheld(who, play.library)) > 1 and who.profile.rules.compulsion == "choose":
        ask(play, "choose", name)
    elif left:
        compel(play, name, play.chance.pick(left))


def forget(play: Play, name: str, memory: Memory) -> None:
    play.emit(Forgot(name, memory))
    notice(play, "forget", name, memory=slug(memory.kind))


def revive(play: Play) -> None:
    """T10: with no fight on, the dead return at once."""
    for name, who in play.state.characters.items():
        if not (who.hp or who.gone):
            play.emit(Returned(name))
            notice(play, "wake", name)


def unheld(who: Character, library: Library) -> list[Compulsion]:
    room = len(who.compulsions) < MAX_COMPULSIONS
    return [each for each in library.compulsions if room and each not in who.compulsions]


def compel(play: Play, name: str, compulsion: Compulsion, ruled: bool = False) -> None:
    kind = play.library.compulsions[compulsion]
    copy = None if kind == COMPULSIONS.get(compulsion) else kind
    play.emit(CompulsionGained(name, compulsion, ruled, copy))
    ask(play, "compulsion", name, text=compulsion, ruled=ruled)
    if not unheld(play.state.characters[name], play.library):
        for moot in owed_by(play.state, name, ("choose",)):
            play.emit(Answered(moot.number))


EVENTS = (FoeFell, Died, Forgot, Returned, DiedForGood)
