"""Pages to read: the whole log, recaps and fairness."""

from itertools import groupby
from typing import TypeVar

from veil.adventure.prepared import open_tables
from veil.screens.pages.table import seat_page
from veil.screens.rendering import html_of, macros
from veil.tables.log.markdown import written_up
from veil.tables.log.recaps import deeds, last_adventure
from veil.tables.refusals import Missing
from veil.tables.sitting import Sitting

T = TypeVar("T")


async def whole_log(sitting: Sitting, before: int, typed: str, tone: str) -> str:
    found = await sitting.history(before, typed, tone)
    if not tone:
        return seat_page(sitting, "history.html", title="The whole log", found=found, typed=typed)
    forms = [each for each in sitting.forms if each.purpose in ("journal", "oracle")]
    shown = {"found": found, "typed": typed, "forms": {each.purpose: each for each in forms}}
    sparks = open_tables(sitting.referee.library)
    return seat_page(sitting, "journal.html", title="The journal", sparks=sparks, **shown)


async def recaps(sitting: Sitting, session: int) -> str:
    """Session 0 is the latest in which anything has happened."""
    told = await sitting.recaps()
    recap = of_session(told, session or max((r.number for r in told if r.beats), default=1))
    markdown = written_up(sitting.name, recap).markdown
    runs = [(kind, list(run)) for kind, run in groupby(recap.beats, lambda beat: beat.kind)]
    shown = {"recap": recap, "runs": runs, "markdown": markdown, "sessions": len(told)}
    return seat_page(sitting, "recaps.html", title=f"Session {recap.number}", **shown)


async def deeds_done(sitting: Sitting, session: int) -> str:
    """For a closing page: those of a session or, with 0, of the last adventure."""
    told = await sitting.recaps()
    if session:
        recap = of_session(told, session)
        beats, best = recap.beats, recap.best_hand
    else:
        beats, best = last_adventure(told), told[-1].best_of_adventure
    return html_of([(macros("closing.html").remembered, deeds(beats), best)])


def of_session(told: list[T], number: int) -> T:
    """With 0, the last."""
    if number > len(told):
        raise Missing(f"This table has not reached session {number}.", "session")
    return told[number - 1]


async def fairness(sitting: Sitting) -> str:
    figures = await sitting.fairness()
    return seat_page(sitting, "fairness.html", title="Is it fair?", fairness=figures)
