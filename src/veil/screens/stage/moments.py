"""What the stage makes of a line of the log. It goes by the line's kind and result alone."""

from collections.abc import Callable
from typing import Literal

from msgspec import Struct

from veil.core.log import Kind, Result
from veil.core.words import titled
from veil.tables.log.lines import Logged

Touch = Literal["harm", "heal", "fall", "miss", "named"]
Cue = Literal["", "pass", "fail", "harm", "heal", "fall", "gain", "triumph", "dread"]

_UNSTAGED = (
    *("session", "session-end", "adventure", "scene", "passage", "choice", "ending"),
    *("page", "round", "bookkeeping"),
)
_CUES: dict[Kind, Cue] = {
    "keep": "gain",
    "level": "triumph",
    "loot": "gain",
    "rest": "heal",
}
_FIGHT_ENDS: dict[str, tuple[str, Cue]] = {
    "won": ("Victory", "triumph"),
    "lost": ("Defeat", "dread"),
    "fled": ("Escaped", "pass"),
}


class Mark(Struct, frozen=True, omit_defaults=True):
    """What flies from a character or a foe."""

    who: str
    """Empty for every foe."""
    touch: Touch
    text: str = ""
    bar: tuple[int, int] | None = None
    """Their meter before and after, in hundredths."""


class Moment(Struct, frozen=True, omit_defaults=True):
    gist: str = ""
    """A few words. Without them, the line's own are shown."""
    cue: Cue = ""
    marks: tuple[Mark, ...] = ()
    striker: str = ""
    banner: str = ""
    """The headline of a moment that takes the whole stage."""


def moment_of(line: Logged) -> Moment | None:
    """None for a line that the stage tells in another way, or need not tell."""
    if line.kind in _UNSTAGED:
        return None
    if line.kind == "keep" and line.result and line.cards[1:]:
        return Moment(f"{line.result.actor} gets {len(line.cards)} cards", "gain")
    if line.kind == "arrival" and line.tone == "plain" and line.result and line.result.actor:
        return Moment(f"{line.result.actor} joins the party")
    staging = _STAGINGS.get(line.kind)
    if staging and line.result:
        return staging(line.result)
    return Moment(cue=_CUES.get(line.kind, ""))


def _bar(r: Result, step: int) -> tuple[int, int] | None:
    if r.left is None or not r.most:
        return None
    before = min(max(r.left - step, 0), r.most)
    return round(100 * before / r.most), round(100 * r.left / r.most)


def _hurt(r: Result) -> Mark:
    if r.amount is None:
        return Mark(r.target, "harm", "Hit")
    if r.amount == 0:
        return Mark(r.target, "miss", "Unhurt")
    return Mark(r.target, "harm", f"−{r.amount}", _bar(r, -r.amount))


def _on_every_foe(r: Result, touch: Touch) -> tuple[Mark, ...]:
    return (Mark("", touch, f"−{r.amount}"),) if r.amount else ()


def _fall(r: Result) -> Moment:
    banner = "Vanquished" if r.great else ""
    if not r.target:
        return Moment(cue="fall", marks=_on_every_foe(r, "fall"), banner=banner)
    mark = Mark(r.target, "fall", f"−{r.amount}" if r.amount else "", _bar(r, -(r.amount or 0)))
    return Moment(f"{r.target} falls", "fall", (mark,), banner=banner)


def _for(r: Result) -> str:
    return "" if r.amount is None else f" for {r.amount}"


def _blow(r: Result) -> Moment:
    by, at, back = r.actor, r.target, r.back
    if r.defending:
        if r.outcome == "pass":
            return Moment(f"{at} fends off {by}", "pass", (Mark(at, "miss", "Blocked"),), by)
        return Moment(f"{by} gets through to {at}", "fail", striker=by)
    if back and r.amount is not None:
        answer = "is hit" if back.amount is None else f"takes {back.amount}"
        both = f"{at} takes {r.amount}, {by} {answer}"
        return Moment(both, "harm", (_hurt(r), _hurt(back)), by)
    if back:
        return Moment(f"{at} strikes back{_for(back)}", "harm", (_hurt(back),), at)
    if r.amount is not None:
        return Moment(f"{by} hits {at}{_for(r)}", "harm", (_hurt(r),), by)
    if r.outcome == "pass":
        return Moment(f"{by} hits {at}", "pass", striker=by)
    if r.outcome == "tie":
        return Moment(f"{by} and {at} are matched", "", (Mark(at, "miss", "A tie"),), by)
    return Moment(f"{by} misses {at}", "fail", (Mark(at, "miss", "Miss"),), by)


def _check(r: Result) -> Moment:
    if r.outcome == "pass":
        return Moment(f"{r.actor} passes", "pass")
    return Moment(f"{r.actor} fails", "fail") if r.outcome == "fail" else Moment()


def _harm(r: Result) -> Moment:
    if not r.target:
        return Moment(cue="harm", marks=_on_every_foe(r, "harm"))
    gist = f"{r.target} is hit" if r.amount is None else f"{r.target} takes {r.amount}"
    return Moment(gist, "harm", (_hurt(r),))


def _heal(r: Result) -> Moment:
    if not r.amount:
        return Moment(cue="heal")
    healed = Mark(r.target, "heal", f"+{r.amount}", _bar(r, r.amount))
    return Moment(f"{r.target} regains {r.amount}", "heal", (healed,))


def _hand(r: Result) -> Moment:
    hand = titled(r.hand or "")
    gist = f"{r.actor}: {r.using or hand}"
    if r.great:
        return Moment(gist, "triumph", banner=f"{hand}!")
    return Moment(gist, "gain", (Mark(r.actor, "named", hand),))


def _cast(r: Result) -> Moment:
    if r.outcome == "fail":
        banner = "Doom" if r.great else "Mishap"
        return Moment(f"{r.actor} suffers {r.using}", "dread", banner=banner)
    return Moment(f"{r.actor} casts {r.using}", "gain", (Mark(r.actor, "named", r.using),))


def _trigger(r: Result) -> Moment:
    if not (r.actor and r.using):
        return Moment(cue="gain")
    return Moment(f"{r.actor}: {r.using}", "gain", (Mark(r.actor, "named", r.using),))


def _status(r: Result) -> Moment:
    if not r.great:
        return Moment()
    return Moment(f"{r.using} is broken", "triumph", (Mark(r.target, "named", "Broken"),))


def _phase(r: Result) -> Moment:
    return Moment(f"{r.actor} changes", "dread", banner=r.using or r.actor)


def _level(r: Result) -> Moment:
    if not r.amount:
        return Moment(cue="triumph")
    who = r.target or r.actor
    mark = Mark(who, "named", f"Level {r.amount}")
    return Moment(f"{who} reaches level {r.amount}", "triumph", (mark,))


def _oracle(r: Result) -> Moment:
    return Moment(f"The oracle: {r.using}") if r.outcome else Moment()


def _death(r: Result) -> Moment:
    return Moment(f"{r.target} dies", "dread", (Mark(r.target, "fall"),))


def _memory(r: Result) -> Moment:
    if r.left is not None:
        return Moment(f"{r.target} forgets {r.using}".strip(), "dread", banner="Forgotten")
    if r.great:
        return Moment(f"{r.target} takes the graft of {r.using}", "triumph", banner="Grafted")
    return Moment()


def _roll(r: Result) -> Moment:
    return Moment(f"{r.actor} has {r.most} hp") if r.most else Moment()


def _entrance(r: Result) -> Moment:
    return Moment(cue="dread", banner="A mighty foe") if r.great else Moment()


def _fight(r: Result) -> Moment:
    return _entrance(r) if r.great else Moment("Foes appear")


def _fight_end(r: Result) -> Moment:
    headline, cue = _FIGHT_ENDS.get(r.outcome, ("", ""))
    return Moment(headline, cue, banner=headline)


_STAGINGS: dict[Kind, Callable[[Result], Moment]] = {
    "arrival": _entrance,
    "blow": _blow,
    "cast": _cast,
    "check": _check,
    "death": _death,
    "fall": _fall,
    "fight": _fight,
    "fight-end": _fight_end,
    "hand": _hand,
    "harm": _harm,
    "heal": _heal,
    "memory": _memory,
    "level": _level,
    "oracle": _oracle,
    "phase": _phase,
    "roll": _roll,
    "status": _status,
    "trigger": _trigger,
}
