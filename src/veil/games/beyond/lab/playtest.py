"""The playtest of Beyond the Veil."""

from collections.abc import Iterator, Mapping

from veil.core.pieces.poker import HANDS
from veil.core.words import signed, titled
from veil.games.beyond.lab import check_studies, hand_studies
from veil.games.beyond.lab.check_studies import fresh_chance
from veil.games.beyond.lab.measures import ABILITY, DRAW, HAND
from veil.games.beyond.lab.testers import Spread, attribute_spreads, beyond_sheet
from veil.games.beyond.model.attributes import ATTRIBUTES
from veil.games.beyond.model.content import Library
from veil.games.beyond.model.rules import Rules
from veil.lab.figures import beyond_noise, certain, percent
from veil.lab.playtest import contests
from veil.lab.playtest.contests import Cell
from veil.lab.playtest.findings import Bench, Chart, Finding, Study, names, pooled
from veil.lab.simulation.tally import Tally

AGAINST_A_CLASS = {"minion": 5, "elite": 2}
AGAINST_BARE_HANDS = {"minion": 2}
STARVING = 0.1
"""Cards to a Check."""


def classes(bench: Bench) -> Iterator[Finding]:
    library = bench.library
    assert isinstance(library, Library)
    each = bench.share_out(550, 6_600, len(library.classes) * len(library.foes))
    rows, aspects = {}, {}
    for id, name in names(library.classes).items():
        class_ = library.classes[id]
        if drawn := bench.shuffled(attribute_spreads(bench.variant.rules_as(Rules), class_)):
            rows[name] = [beyond_sheet(spread, id) for spread in drawn]
            aspects[name] = [spread[ATTRIBUTES.index(class_.aspect)] for spread in drawn]
    if not rows:
        return
    cells = contests.against_every_foe(bench, "classes", rows, AGAINST_A_CLASS, each)
    yield _hunger(
        bench.variant.rules_as(Rules), pooled(cells, lambda cell: aspects[cell[0]][cell[2]])
    )
    yield contests.class_finding(
        cells,
        "A level 1 character with starting gear, played by the cautious bot, on spreads drawn "
        "from all that the class allows.",
    )


def _hunger(rules: Rules, by_aspect: Mapping[int, Tally]) -> Finding:
    bonuses = sorted(by_aspect)
    calm = {bonus: float(1 - fresh_chance(rules, bonus)) for bonus in bonuses}
    fighting = {bonus: by_aspect[bonus].share("kept", DRAW) for bonus in bonuses}
    top = bonuses[-1]
    starves, starves_fighting = calm[top] < STARVING, fighting[top].value < STARVING
    rare = 0 < calm[top] < 0.25
    seldom = f"one Check in {1 / calm[top]:.0f}" if rare else f"{percent(calm[top])} of Checks"
    evidence = (
        f"At {signed(top)} a character fails {seldom}. In a conflict they keep a card from "
        f"{percent(fighting[top].value)} of their draws, hits and defences included."
    )
    if starves and starves_fighting:
        headline = "A skilled character’s Baize starves, in conflict and out of it"
    elif starves:
        headline = "A skilled character’s Baize starves between conflicts, but not in them"
    elif starves_fighting:
        headline = "A skilled character’s Baize starves in conflicts only"
    else:
        headline = "Even a skilled character’s Baize is fed"
    rows = {signed(bonus): [certain(calm[bonus]), fighting[bonus]] for bonus in bonuses}
    columns = ["Outside a conflict: failures", "In a conflict: cards kept"]
    return Finding(
        "Feeding the Baize",
        f"{headline}: at {signed(top)}, they fail {seldom}.",
        [evidence],
        Chart("bars", "Draws that bring a card", "Aspect bonus", columns, rows),
        "Failures are exact, and leave out Checks given up on purpose. Cards kept are counted in "
        f"the classes’ fights. A Baize starves on under one card in {1 / STARVING:.0f} draws.",
        {f"{column}, at {signed(top)}": rows[signed(top)][n] for n, column in enumerate(columns)},
    )


def spread_study(bench: Bench) -> Iterator[Finding]:
    every = attribute_spreads(bench.variant.rules_as(Rules))
    bonuses = sorted({spread[0] for spread in every})
    most = bench.share_out(610, 6_600, len(bonuses) * len(bench.library.foes))
    chosen: dict[str, list[Spread]] = {}
    for bonus in bonuses:
        alike = [spread for spread in every if spread[0] == bonus]
        chosen[signed(bonus)] = bench.shuffled(alike)
    rows = {row: [beyond_sheet(each) for each in drawn] for row, drawn in chosen.items()}
    cells = contests.against_every_foe(bench, "spreads", rows, AGAINST_BARE_HANDS, most)
    rates, tried = contests.by_row(cells), {(row, place) for row, _, place in cells}
    low, high = signed(bonuses[0]), signed(bonuses[-1])
    best = max(rates, key=lambda row: rates[row].value)
    count = (
        f"All {len(every):,}"
        if len(tried) == len(every)
        else f"{len(tried):,} of the {len(every):,}"
    )
    yield Finding(
        "Spreads against foes",
        f"With no class, an Aspect of {high} wins {percent(rates[high].value)} of fights, "
        f"and one of {low} wins {percent(rates[low].value)}.",
        [f"The best record is at {best}: {percent(rates[best].value)}.", *_lopsided(cells, chosen)],
        contests.win_grid(cells, "Aspect bonus"),
        f"{count} legal spreads, with Health as the Aspect, bare hands and no abilities. "
        f"{contests.cell_size(cells)}.",
        {f"Aspect {row}": rate for row, rate in rates.items()},
    )


def _lopsided(cells: Mapping[Cell, Tally], chosen: Mapping[str, list[Spread]]) -> Iterator[str]:
    """Whether a deep weakness costs a character who is good at attacking."""
    able = {cell: tally for cell, tally in cells.items() if chosen[cell[0]][cell[2]][0] > 0}

    def shape(cell: Cell) -> str:
        row, _, place = cell
        return "lopsided" if min(chosen[row][place]) <= -3 else "even"

    rates = contests.wins(pooled(able, shape))
    if len(rates) == 2:
        real = beyond_noise(rates["lopsided"], rates["even"])
        yield (
            f"Among those with an Aspect above 0, spreads with an Attribute of −3 or worse win "
            f"{percent(rates['lopsided'].value)} and the rest {percent(rates['even'].value)}, "
            f"a gap that is {'more than' if real else 'within'} noise."
        )


def adventures(bench: Bench) -> Iterator[Finding]:
    played = contests.play_adventures(bench, 42, 600)
    counts = contests.uses(played, HAND)
    by_rank = {titled(hand): counts[hand] for hand in HANDS if hand in counts}
    total = sum(each.value for each in by_rank.values())
    if total:
        small = sum(counts[hand].value for hand in ("high-card", "pair")) / total
        five = sum(counts[hand].value for hand in HANDS[HANDS.index("straight") :])
        rows = {hand: [each] for hand, each in by_rank.items()}
        yield Finding(
            "Hands in play",
            f"High cards and pairs are {percent(small)} of the hands that get played.",
            [
                f"A party plays {total:.0f} hands in an adventure, "
                f"{five:.1f} of them a straight or better."
            ],
            Chart("bars", "Hands played in one adventure", "Hand", ["Played"], rows, "number"),
            "Counted over all the adventures below, by cautious and bold bots alike.",
            by_rank,
        )
    abilities = contests.uses(played, ABILITY)
    assert isinstance(bench.library, Library)
    known = bench.library.abilities.values()
    prices = {each.name: f" ({each.hand.replace('-', ' ')})" for each in known if each.hand}
    yield from contests.use_finding("Abilities in play", "ability", "abilities", abilities, prices)
    yield from contests.endings(bench, played)


COLOURS = ("#1b6b4c", "#c08a1e", "#5a6f9c", "#62ae89")
STUDIES: tuple[Study, ...] = (
    check_studies.difficulty,
    check_studies.deck_memory,
    hand_studies.rarity,
    hand_studies.chasing,
    classes,
    spread_study,
    contests.fight_lengths,
    adventures,
)
