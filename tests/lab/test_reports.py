"""Whole reports, on a sliver of the runs. What they assert of a game rests on its exact studies."""

import re
from collections import Counter
from html.parser import HTMLParser

import pytest

from tests.lab import packs
from veil.core.content.files import Source
from veil.games.beyond.lab import check_studies, hand_studies, playtest
from veil.games.beyond.lab.testers import attribute_spreads
from veil.games.through.lab import roll_studies
from veil.games.through.lab.testers import dice_spreads
from veil.lab.figures import certain, share
from veil.lab.goals import pursuit
from veil.lab.playtest import charts, contests, journeys
from veil.lab.playtest.findings import Bench, Chart
from veil.lab.playtest.reports import report
from veil.lab.simulation.comparison import differences
from veil.lab.simulation.workers import Crew
from veil.lab.variant import read_variant


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.ids, self.links, self.text = Counter(), [], [], ""
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags[tag] += 1
        for name, value in attributes:
            self.ids += [value] * (name == "id")
            self.links += [value] * (name in ("href", "xlink:href", "src"))
            self.links += re.findall(r"url\((.*?)\)", value or "")

    def handle_data(self, data):
        self.text += data

    def assert_self_contained(self):
        assert len(self.ids) == len(set(self.ids))
        assert set(self.links) <= {"data:,", *(f"#{id}" for id in self.ids)}
        assert not self.tags["script"]


@pytest.fixture(scope="module", params=["beyond", "through"])
def compared(request):
    """The game as drafted, against Tuned."""
    variants = [read_variant(request.param, rule_set=named) for named in ("", "tuned")]
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Bench, "share_out", lambda *_: 1)
        patch.setattr(pursuit, "FIRST_RUNS", 2)
        patch.setattr(pursuit, "QUICK", 240)
        patch.setattr(journeys, "QUICK_RUNS", 2)
        patch.setattr(contests, "PARTY_SIZES", (1,))
        every = contests.opposition
        patch.setattr(contests, "opposition", lambda *given: dict([*every(*given).items()][:2]))
        return report(variants, 1, True, Crew())


def study(run, game, **rules):
    return [*run(Bench(read_variant(game, rules), 1, True, Crew()))]


def test_a_report_has_its_goals_and_findings_first_and_a_chart_for_each(compared):
    made = compared.before
    html = made.html()
    page = Page(html)
    page.assert_self_contained()
    assert page.tags["svg"] == 2 * len(made.findings) >= 22, "one for a phone, too"
    opening = Page(html[: html.index("<svg")]).text
    assert all(finding.headline in opening for finding in made.findings)
    goals = opening[: opening.index("Findings")]
    assert [each.id for each in made.goals] == list(made.variant.open().library.goals) != []
    assert all(goal.name in goals and goal.evidence[:-1] in goals for goal in made.goals)
    costly = next(goal for goal in made.goals if goal.id == "wins-alone")
    assert (costly.standing, costly.runs) == ("undecided", 0)
    assert goals.count("Too costly") == 1, "those that were not tried take one line"


def test_every_class_meets_every_foe(two_studies):
    library = read_variant("beyond").open().library
    chart = study(playtest.classes, "beyond")[-1].chart
    assert set(chart.rows) == {each.name for each in library.classes.values()}
    foes = {column.partition(" ×")[0] for column in chart.columns[:-1]}
    assert foes == {each.name for each in library.foes.values()}


def test_a_comparison_finds_exact_changes_and_takes_few_runs_for_noise(compared):
    page = Page(compared.html())
    page.assert_self_contained()
    assert page.tags["svg"] == 2 * len(compared.contrasts) >= 22
    standings = Counter(d.standing for each in compared.contrasts for d in each.differences)
    assert standings["exact"] >= 3
    assert standings["too few runs"] > 5 * standings["more than noise"]
    assert compared.headlines()[-1].startswith("Too few runs to tell")


def test_tuned_cures_the_findings_that_are_exact(compared):
    cures = {
        "beyond": {"Difficulty by bonus": "Checks are a real risk"},
        "through": {"Contesting": "Contesting is a real", "Archery": "An archer who misses loses"},
    }[compared.before.variant.game]
    before, after = (
        {f.topic: f.headline for f in r.findings} for r in (compared.before, compared.after)
    )
    for topic, cured in cures.items():
        assert after[topic].startswith(cured)
        assert not before[topic].startswith(cured)


def test_the_sentences_follow_the_rules():
    [drafted], [hard] = (study(check_studies.difficulty, "beyond", target=n) for n in (9, 14))
    assert drafted.headline == "Checks are easy: a bonus of +1 passes 82% of the time."
    assert hard.headline == "Checks are hard: a bonus of +1 passes 37% of the time."
    [contesting] = study(roll_studies.contesting, "through")
    assert "takes 2.25 from the average attack, or 2.00" in contesting.sentences[0]


def test_the_deck_swings_unless_it_is_reshuffled(monkeypatch):
    monkeypatch.setattr(Bench, "share_out", lambda *_: 40)
    assert study(check_studies.deck_memory, "beyond")[0].headline.startswith("Counting cards pays")
    [steady] = study(check_studies.deck_memory, "beyond", reshuffle="every-check")
    assert steady.headline.startswith("The odds hold steady")


def test_a_flush_cannot_be_chased_with_a_baize_of_four(monkeypatch):
    monkeypatch.setattr(Bench, "share_out", lambda *_: 3)
    assert study(hand_studies.chasing, "beyond", baize_size=4)[0].headline.startswith("0% of")


def test_the_spreads_are_those_of_the_rulebooks():
    assert len(attribute_spreads(read_variant("beyond").rules)) == 745
    assert len(dice_spreads(read_variant("through").rules)) == 15


def test_a_difference_is_exact_real_or_noise():
    before = {"a": certain(0.5), "b": share(500, 1_000), "c": share(500, 1_000), "d": certain(1)}
    after = {"a": certain(0.501), "b": share(600, 1_000), "c": share(520, 1_000), "d": certain(1)}
    standings = [each.standing for each in differences(before, after, "share", 2)]
    assert standings == ["exact", "more than noise", "within noise", "the same"]


@pytest.mark.parametrize("kind", ["bars", "lines", "grid"])
def test_a_name_stays_text_in_a_chart(kind):
    name = '_<b id="x">$x^2$ & 李雷 ليلى'
    chart = Chart(kind, name, "Who", [name, "Other"], {name: [share(1, 2), share(2, 2)]})
    page = Page(str(charts.svg(chart, "beyond", "one")))
    assert page.text.count(name) == 2
    assert not page.tags["b"]


@pytest.mark.parametrize("phone", [False, True])
def test_a_grid_of_many_foes_is_turned_so_that_its_figures_can_be_read(phone):
    foes = [f"Foe {number}" for number in range(20)]
    chart = Chart("grid", "Won", "Class", foes, {"Monk": [certain(0.37)] * len(foes)})
    drawn = str(charts.svg(chart, "beyond", "one", phone))
    assert len(set(re.findall(r'<text[^>]* y="([\d.]+)"[^>]*>37%', drawn))) == len(foes)


@pytest.fixture
def two_studies(monkeypatch):
    monkeypatch.setattr(pursuit, "QUICK", 0)
    monkeypatch.setattr(playtest, "STUDIES", (check_studies.difficulty, playtest.classes))
    monkeypatch.setattr(Bench, "share_out", lambda *_: 1)


def test_playtest_writes_the_same_page_at_any_number_of_workers(veil, tmp_path, two_studies):
    (tmp_path / "mine.toml").write_text(packs.BEYOND, encoding="utf-8")
    command = ("playtest", "beyond", "--quick", "--seed", 4, "--pack", "mine.toml")
    for workers in (1, 2):
        said = veil.says(*command, "--out", f"{workers}.html", "--workers", workers)
        assert "Checks are easy" in said
    one, two = ((tmp_path / f"{n}.html").read_text(encoding="utf-8") for n in (1, 2))
    assert one == two
    news = "=Avalanche <b>$x$ 李雷 is beaten in 0% of lone fights"
    assert news in Page(one[: one.index("Findings")]).text
    assert news in said
    assert said.count("New or changed") == 3


def test_compare_sets_two_sides_against_each_other(veil, tmp_path, two_studies):
    sides = ("--base-rule", "target=10", "--rule", "check_cards=sum", "--workers", 1)
    data = veil.json("compare", "beyond", "--quick", "--out", "both.html", *sides)
    assert data["before"]["rules"] == {"target": 10}
    assert data["after"]["rules"] == {"check_cards": "sum"}
    assert data["differences"]["Difficulty by bonus"][1]["standing"] == "exact"
    assert "check_cards=sum" in (tmp_path / "both.html").read_text(encoding="utf-8")


def test_a_report_is_refused_before_any_work(veil, tmp_path):
    assert "cannot be written" in veil.refuses("playtest", "beyond", "--out", "no/such/folder.html")
    assert "cannot be written" in veil.refuses("playtest", "beyond", "--out", tmp_path)
    assert "beyond" in veil.refuses("playtest", "beyound", "--out", "a.html")
    assert "the same" in veil.refuses("compare", "beyond", "--out", "a.html", "--rule", "target=9")
    assert not [*tmp_path.iterdir()]


def test_a_pack_alone_makes_another_variant():
    packed = read_variant("beyond", packs=[Source("mine.toml", packs.BEYOND)])
    assert not packed.plays_like(read_variant("beyond"))
    assert packed.name == "mine.toml"
