"""What the runs of each journey show: how much thinking pays, where runs end, what is taken."""

from collections.abc import Iterator, Mapping

from veil.core.content.stories.goals import HABITS, Bot
from veil.core.words import counted, listed, titled
from veil.lab.figures import Estimate, lead, percent, points, share
from veil.lab.goals.outings import (
    DEED,
    END,
    REWARD,
    TAKEN,
    WITH,
    WITHOUT,
    WON,
    WON_THROUGH,
    Setting,
    by_name,
    measure,
)
from veil.lab.goals.pursuit import FIRST_RUNS, Pursuit
from veil.lab.goals.verdicts import portion
from veil.lab.playtest.findings import Chart, Finding, extremes, names
from veil.lab.simulation.tally import Tally
from veil.lab.simulation.workers import Crew

QUICK_RUNS, FULL_RUNS = FIRST_RUNS, 32 * FIRST_RUNS
_BOTS: dict[Bot, str] = {
    "suggested": "Always the suggestion",
    "bold": "Bold habits",
    "cautious": "Cautious habits",
    "planner": "The planner",
}


def play_journeys(pursuit: Pursuit, quick: bool, crew: Crew) -> None:
    """The runs that these findings need, whatever the goals. Goals go on from them."""
    ids = list(pursuit.variant.open().library.journeys)
    habits = [Setting(id, bot=bot) for id in ids for bot in ("suggested", *HABITS)]
    trying = [Setting(id, trying=True) for id in ids]
    pursuit.play([*habits, *trying], QUICK_RUNS if quick else FULL_RUNS, crew, None)
    pursuit.play([Setting(id, bot="planner") for id in ids], FIRST_RUNS, crew, None)


def findings(pursuit: Pursuit) -> Iterator[Finding]:
    for id, name in names(pursuit.variant.open().library.journeys).items():
        alone = {bot: pursuit.played.get(Setting(id, bot=bot)) for bot in _BOTS}
        played = {bot: tally for bot, tally in alone.items() if tally}
        if "cautious" not in played:
            continue
        best: Bot = "planner" if "planner" in played else "cautious"
        yield _thinking(name, played)
        yield _ends(name, played, best)
        trying = pursuit.played.get(Setting(id, trying=True), Tally())
        yield from _offers(name, REWARD, best, played[best], played["cautious"], pursuit.rewards)
        yield from _offers(name, DEED, best, played[best], trying, {})


def _sizes(played: Mapping[Bot, Tally]) -> str:
    sizes = listed(f"{tally.runs:,} by {bot}" for bot, tally in played.items())
    return f"Runs alone at the first difficulty, on the same seeds: {sizes}."


def _thinking(name: str, played: Mapping[Bot, Tally]) -> Finding:
    rates = {bot: tally.share(WON) for bot, tally in played.items()}
    (best, high), first = list(rates.items())[-1], rates.get("suggested", rates["cautious"])
    ahead = lead(high, first)
    told = "more than noise" if ahead.low > 0 or ahead.high < 0 else "within noise"
    sentences = [f"That is a gap of {points(ahead.value)}, which is {told}."]
    if best != "planner":
        sentences.append("The planner takes too long for a quick report.")
    return Finding(
        f"What thinking pays in {name}",
        f"{_BOTS[best]} win{'s' if best == 'planner' else ''} {percent(high.value)} of runs, "
        f"and always taking the suggestion wins {percent(first.value)}.",
        sentences,
        Chart("bars", "Runs won", "Bot", ["Won"], {_BOTS[b]: [r] for b, r in rates.items()}),
        _sizes(played),
        {_BOTS[bot]: rate for bot, rate in rates.items()},
    )


def _ends(name: str, played: Mapping[Bot, Tally], best: Bot) -> Finding:
    places = sorted({place for tally in played.values() for place in tally[END]})
    rows = {place: [tally.share(place, END) for tally in played.values()] for place in places}
    lost = {place: played[best].share(place, END) for place in places if place != WON_THROUGH}
    worst = extremes(lost)[1] if lost else ""
    headline = f"The {best} bot lost no run." if best != "planner" else "The planner lost no run."
    if worst and lost[worst].value:
        headline = f"The likeliest place to lose is {worst} ({percent(lost[worst].value)} of runs)."
    return Finding(
        f"Where {name} ends",
        headline,
        [f"The headline is for {_BOTS[best].lower()}."],
        Chart("grid", "Runs that end there", "Place", [_BOTS[bot] for bot in played], rows),
        _sizes(played),
        lost,
    )


def _offers(
    name: str, kind: str, bot: Bot, chooser: Tally, trial: Tally, called: Mapping[str, str]
) -> Iterator[Finding]:
    """`chooser` shows the taste of `bot`, and `trial` what comes of having a thing by lot."""
    taken = {id: portion(chooser[each]) for id, each in by_name(chooser, TAKEN, kind).items()}
    if not taken:
        return

    def won(having: str, id: str, among: int = 1) -> Estimate:
        results = trial[measure(having, kind, id)]
        return share(results[WON], results.total(), among)

    label = {id: called.get(id) or (titled(id) if id.islower() else id) for id in taken}
    wins = {id: (won(WITH, id), won(WITHOUT, id)) for id in taken}
    # A rare reward has a handful of runs, too few for a test that leans on the normal curve.
    gaps = {id: lead(won(WITH, id, len(wins)), won(WITHOUT, id, len(wins))) for id in wins}
    real = [id for id, gap in gaps.items() if gap.low > 0 or gap.high < 0]
    helps = [id for id in real if wins[id][0].value > wins[id][1].value]
    sentences = [
        f"{words}: {listed(label[id] for id in ids)}."
        for words, ids in (("Clearly helps", helps), ("Clearly hurts", sorted({*real} - {*helps})))
        if ids
    ] or ["None changes the chance of winning by more than noise."]
    things, method = _WORDS[kind]
    least, most = extremes(taken)
    headline = (
        f"{label[most]} is taken most when offered, {percent(taken[most].value)} of the time, "
        f"and {label[least]} least, {percent(taken[least].value)}."
    )
    if kind == REWARD and bot != "planner":
        headline = "Only the planner has a taste in rewards; these runs chose them by lot."
    ranked = sorted(taken, key=lambda id: -taken[id].value)
    untried = [id for id in ranked if not all(trial[measure(h, kind, id)] for h in (WITH, WITHOUT))]
    if untried:
        named = listed(f"{label[id]} (taken {percent(taken[id].value)})" for id in untried)
        sentences.append(f"Too seldom on offer to be tried both ways: {named}.")
    rows = {label[id]: [taken[id], *wins[id]] for id in ranked if id not in untried}
    if not rows:
        return
    columns = ["Taken when offered", "Runs won with it", "Runs won without"]
    yield Finding(
        f"{things} in {name}",
        headline,
        sentences,
        Chart("grid", f"{things} on offer", "On offer", columns, rows),
        f"The first column is from {counted(chooser.runs, 'run')} by {_BOTS[bot].lower()}. The "
        f"others are from {counted(trial.runs, 'run')} by the cautious bot, {method}",
        {label[id]: rate for id, rate in taken.items()},
    )


_WORDS = {
    REWARD: ("Rewards", "which chooses by lot, counting those in which the reward was dealt."),
    DEED: (
        "Abilities, spells and maneuvers",
        "made by lot to use each whenever it could, or never.",
    ),
}
