"""Adventures and journeys, a chapter each: the map, and every scene as a GM would run it."""

from collections.abc import Iterator
from itertools import groupby
from typing import get_args

from markupsafe import Markup
from msgspec import Struct
from msgspec.structs import replace

from veil.adventure.journeys.dealing import deal_stops
from veil.adventure.journeys.travel import KINDS
from veil.adventure.journeys.view import EMBLEMS
from veil.core.chance import Chance
from veil.core.content.stories.journeys import (
    NO_REWARD,
    ONWARD,
    Act,
    Journey,
    JourneyScene,
    StopKind,
)
from veil.core.content.stories.scenes import LAST_REST, Adventure, Conditional, FoeGroup, Scene, Way
from veil.core.language.wording import formula_words
from veil.core.words import capital, listed, titled
from veil.games import book_of
from veil.kit.book import foe_count
from veil.screens.book.entries import card
from veil.screens.book.manuscript import Article, Manuscript, Part, Section, anchor
from veil.screens.maps.scenes import scene_map
from veil.screens.rendering import macros

_ELSEWHERE = {LAST_REST: "the last rest", ONWARD: "the map"}
_TWISTS = "For a harder journey, play with the first of these, or the first two, and so on."


def story_parts(script: Manuscript) -> Iterator[Part]:
    for place, story in script.stories().items():
        if not (story.draft and any(story.gaps(script.library.facts()))):
            yield StoryWords(script, place, story).part()


class StoryWords:
    """One story's words, which the template asks for."""

    def __init__(self, script: Manuscript, place: str, story: Adventure[Struct, str]) -> None:
        self._script, self._place, self.story = script, place, story
        self._library = script.library
        self._vocabulary = script.library.vocabulary()
        self._numbers = {id: number for number, id in enumerate(story.scenes, 1)}

    def part(self) -> Part:
        story, place, parts = self.story, self._place, macros("book/stories.html")
        scenes = [
            Article(
                f"{place}.{id}",
                scene.name,
                parts.scene(self, f"{place}.{id}", self._numbers[id], scene),
            )
            for id, scene in story.scenes.items()
        ]
        twists = []
        if isinstance(story, Journey):
            kind, opening = "journey", parts.journey(self, get_args(StopKind))
            sets = self._library.house_rules
            for number, id in enumerate(story.difficulties, 1):
                twists.append(
                    card(self._script, "house_rules", id, sets[id], f"Difficulty {number}")
                )
        else:
            drawn = scene_map(self._numbered(), self._library.facts(), self._href)
            kind, opening = "adventure", parts.adventure(self, drawn)
        sections = [
            Section("", "", [Article(place, story.name, opening, kind)], "opening"),
            Section(f"{place}-difficulties", "Difficulties", twists, "cards", _TWISTS),
            Section(f"{place}-scenes", "Scenes", scenes, "scenes"),
        ]
        return Part(place, story.name, story.emblem or "archway", sections)

    def _href(self, scene: str) -> str:
        return f"#{self._place}.{scene}"

    def _numbered(self) -> Adventure[Struct, str]:
        scenes = {
            id: replace(scene, name=f"{self._numbers[id]}. {scene.name}")
            for id, scene in self.story.scenes.items()
        }
        return replace(self.story, scenes=scenes)

    def act_map(self, act: Act[Struct]) -> Markup:
        """One of the maps that the engine could deal."""
        dealt = deal_stops(act, Chance(act.name))
        rows = [list(row) for _, row in groupby(dealt, lambda stop: stop.row)]
        spots = [
            ((lane + 0.5) / len(row), stop.row) for row in rows for lane, stop in enumerate(row)
        ]
        signs = [
            (*spot, KINDS[s.kind], EMBLEMS[s.kind]) for spot, s in zip(spots, dealt, strict=True)
        ]
        paths = [(*spots[n], *spots[to]) for n, stop in enumerate(dealt) for to in stop.leads]
        return Markup(macros("book/stories.html").act_map(act.name, len(rows), signs, paths))

    def picture(self, entry: object) -> str:
        return self._script.picture(entry)

    def to(self, scene: str) -> Markup:
        if scene not in self.story.scenes:
            return Markup.escape(_ELSEWHERE.get(scene, titled(scene)))
        link = Markup('<a href="{}">{}&nbsp;<b>{}</b></a>')
        return link.format(self._href(scene), self.story.scenes[scene].name, self._numbers[scene])

    def entry(self, section: str, id: str) -> Markup:
        name = self._library.section(section)[id].name
        if id not in self._script.entries(section):
            return Markup.escape(name)
        return Markup('<a class="see" href="#{}">{}</a>').format(anchor(section, id), name)

    def effects(self, effects: tuple[Struct, ...]) -> str:
        words = book_of(self._script.game.about.id).outcome_words(effects, self._library)
        return words and f"{capital(words).removesuffix('.')}."

    def check(self, tested: str, risky: bool) -> str:
        return book_of(self._script.game.about.id).check_words(tested, risky)

    def condition(self, part: Conditional) -> str:
        held = [self._fact(mark, False) for mark in part.needs]
        held += [self._fact(mark, True) for mark in part.unless]
        return listed([*held, self.formula(part.condition)] if part.condition else held)

    def formula(self, condition: str) -> str:
        return formula_words(condition, self._vocabulary)

    def _fact(self, mark: str, denied: bool) -> str:
        if mark in self._library.facts():
            holds, fails = book_of(self._script.game.about.id).fact_words(mark, self._library)
            return fails if denied else holds
        return f"{'not ' if denied else ''}marked “{titled(mark)}”"

    def count(self, group: FoeGroup) -> str:
        terms = [foe_count(group)]
        if group.from_party > 1:
            terms.append(f"against {group.from_party} or more")
        if condition := self.condition(group):
            terms.append(f"if {condition}")
        return ", ".join(terms)

    def reward(self, scene: Scene[Struct, str]) -> str:
        pool = scene.reward if isinstance(scene, JourneyScene) else ""
        if pool == NO_REWARD:
            return "None"
        return pool and f"Choose from the {titled(pool)} pool"

    def marks(self, way: Way[Struct]) -> str:
        return listed(f"“{titled(mark)}”" for mark in way.marks)
