"""An adventure as it is written. `E` is a game's effects, and `C` what its Checks can test."""

from collections.abc import Iterator
from typing import Annotated, Generic, Literal, TypeVar

from msgspec import Meta, field

from veil.core.content.emblems import Emblem
from veil.core.content.entries import FoeId, ItemId, Word, Written
from veil.core.content.pictures import PictureId
from veil.core.content.reading import Path, Problem
from veil.core.language.parsing import FormulaText
from veil.core.words import Name, Speech, Text, quoted, suggest

E = TypeVar("E", covariant=True)
C = TypeVar("C", covariant=True)

LAST_REST = "last-rest"
"""In place of a scene: where the party last rested, or else where the story began."""

SceneId = Annotated[str, Meta(max_length=80, extra={"refers": "", "among": "scenes"})]
Destination = Annotated[SceneId, Meta(extra={"also": (LAST_REST,)})]
Surprise = Literal["nobody", "party", "foes"]


class Conditional(Written, frozen=True, kw_only=True):
    """Applies when all of `needs` hold and none of `unless`: marks, or the game's own facts.

    Its `if` must hold too, for at least one character. That may name marks as well.
    """

    needs: tuple[Word, ...] = ()
    """Marks or facts, all of which must hold."""
    unless: tuple[Word, ...] = ()
    """Marks or facts, none of which may hold."""
    condition: FormulaText = field(default="", name="if")

    def applies(self, known: frozenset[str]) -> bool:
        return known.issuperset(self.needs) and known.isdisjoint(self.unless)


class Aside(Conditional, frozen=True, kw_only=True):
    text: Speech


class Way(Written, Generic[E], frozen=True, kw_only=True):
    """What comes of a choice, a Check or a fight. Without `to`, the party stays where it is."""

    to: Destination = ""
    """The next scene, or `last-rest`. Without one, the party stays."""
    text: Text = ""
    effects: tuple[E, ...] = ()
    marks: tuple[Word, ...] = ()
    """Words for the story to remember, such as “owes-the-ferryman”."""


class SceneChoice(Conditional, Generic[E, C], frozen=True, kw_only=True):
    """Either `then`, or a `check` with `passed` and `failed`."""

    label: Annotated[str, Meta(min_length=1, max_length=200, extra={"one_line": True})]
    """What the button says."""
    then: Way[E] | None = None
    """The way that it leads, with no Check."""
    check: C | None = None
    """An Attribute or a stat to test, which leads one of two ways."""
    risky: bool = False
    """A high-risk Check: Red/Black in Beyond, difficult in Through."""
    passed: Way[E] | None = None
    failed: Way[E] | None = None
    once: bool = False
    """Taken at most once. A choice that can leave the party where it is always is."""

    @property
    def ways(self) -> list[Way[E]]:
        return [way for way in (self.then, self.passed, self.failed) if way]

    @property
    def runs_out(self) -> bool:
        return self.once or any(not way.to for way in self.ways)


class FoeGroup(Conditional, frozen=True, kw_only=True):
    foe: FoeId
    count: Annotated[int, Meta(ge=1, le=20)] = 1
    each: bool = False
    """`count` for each character."""
    from_party: Annotated[int, Meta(ge=1, le=20)] = 1
    """Present only against a party of at least this many."""


class SceneFight(Written, Generic[E], frozen=True, kw_only=True):
    foes: Annotated[tuple[FoeGroup, ...], Meta(min_length=1, max_length=20)]
    surprised: Surprise = "nobody"
    won: Way[E]
    lost: Way[E]
    fled: Way[E] | None = None
    """Without it, fleeing is losing."""


class Scene(Written, Generic[E, C], frozen=True, kw_only=True):
    name: Name
    text: Speech
    """What the players read. An empty line begins a paragraph."""
    again: Text = ""
    """Read instead of `text` on later visits."""
    asides: tuple[Aside, ...] = ()
    """More to read, each on a condition."""
    notes: Text = ""
    """For a human GM's eyes."""
    effects: tuple[E, ...] = ()
    """On the first visit only."""
    rest: bool = False
    """A rest, or a bonfire."""
    shop: tuple[ItemId, ...] = ()
    """What is for sale."""
    fight: SceneFight[E] | None = None
    """It comes before the choices."""
    choices: Annotated[tuple[SceneChoice[E, C], ...], Meta(max_length=20)] = ()
    ending: Literal["won", "lost"] | None = None
    emblem: Emblem = ""
    picture: PictureId = ""
    """Shown in place of its emblem."""

    def ways(self) -> Iterator[tuple[Path, Way[E]]]:
        for outcome in ("won", "lost", "fled"):
            if way := getattr(self.fight, outcome, None):
                yield ("fight", outcome), way
        for number, choice in enumerate(self.choices, 1):
            for way in choice.ways:
                yield ("choices", number), way


GapKind = Literal["link", "unreached", "dead-end", "mark"]


class Gap(Problem, frozen=True):
    """Something that an adventure lacks while it is half written."""

    kind: GapKind

    @property
    def scene(self) -> str:
        return str(self.path[1]) if self.path[0] == "scenes" else ""


class Adventure(Written, Generic[E, C], frozen=True, kw_only=True):
    name: Name
    text: Text = ""
    start: SceneId = ""
    """The first scene."""
    fallen: SceneId = ""
    """The ending when no character is left to play."""
    scenes: Annotated[dict[Word, Scene[E, C]], Meta(max_length=200)] = {}
    emblem: Emblem = ""
    """Also for each scene that has none."""
    draft: Annotated[bool, Meta(extra={"unasked": True})] = False
    """It may have broken links and scenes out of reach, and can be begun once it has none."""

    @property
    def hardest(self) -> int:
        """The highest difficulty at which it can be played."""
        return 1

    def problems(self, facts: frozenset[str]) -> Iterator[Problem]:
        """What could not be played at all and, unless it is a draft, its gaps."""
        faulty = set()
        for id, scene in self.scenes.items():
            for cause in _scene_mistakes(scene):
                faulty.add(id)
                yield Problem(("scenes", id), cause)
        if not self.draft:
            gaps = self.gaps(facts)
            yield from (gap for gap in gaps if gap.scene not in faulty or gap.kind != "dead-end")

    def gaps(self, facts: frozenset[str]) -> Iterator[Gap]:
        """Broken links, dead ends, unknown marks and scenes that nothing leads to."""
        links: list[tuple[Path, str]] = [(("start",), self.start), (("fallen",), self.fallen)]
        marks = set(facts)
        for id, scene in self.scenes.items():
            links += [(("scenes", id, *path), way.to) for path, way in scene.ways()]
            marks.update(mark for _, way in scene.ways() for mark in way.marks)
        if not self.start:
            yield Gap(("start",), "Start is missing: name the first scene.", "link")
        for path, to in links:
            if to and to not in self.scenes and not (to == LAST_REST and path[0] == "scenes"):
                hint = suggest(to, self.scenes)
                yield Gap(path, f"There is no scene {quoted(to)}{hint}", "link")
        if self.fallen in self.scenes and not self.scenes[self.fallen].ending:
            yield Gap(("fallen",), f"{quoted(self.fallen)} must be a scene with an ending.", "link")
        reached = self.reached(self.start, self.fallen)
        for id, scene in self.scenes.items():
            found = list(_scene_gaps(("scenes", id), scene, marks))
            if id not in reached and self.start in self.scenes:
                cause = "No choice or fight leads to this scene, so it cannot be reached."
                found.append(Gap(("scenes", id), cause, "unreached"))
            if not found and not self._can_end(id):
                cause = "No ending can be reached from this scene."
                found.append(Gap(("scenes", id), cause, "dead-end"))
            yield from found

    def _can_end(self, id: str) -> bool:
        # A broken link is reported on its own, so it gets the benefit of the doubt here.
        reached = self.reached(id)
        return any(to not in self.scenes or self.scenes[to].ending for to in reached)

    def reached(self, *starts: str) -> set[str]:
        reached: set[str] = set()
        ahead = list(starts)
        while ahead:
            if (id := ahead.pop()) and id not in reached:
                reached.add(id)
                if id in self.scenes:
                    ahead += [way.to for _, way in self.scenes[id].ways()]
        return reached


def _scene_mistakes(scene: Scene[E, C]) -> Iterator[str]:
    fight = scene.fight
    if scene.ending and (scene.choices or fight):
        yield "An ending has no choices and no fight."
    if fight and not any(
        g.from_party == 1 and not (g.needs or g.unless or g.condition) for g in fight.foes
    ):
        yield "This fight could have no foes; give it one with no condition."
    for choice in scene.choices:
        tested = choice.check is not None
        if (bool(choice.then), bool(choice.passed), bool(choice.failed)) != (
            not tested,
            tested,
            tested,
        ):
            yield f"{quoted(choice.label)} needs either “then”, or “check”, “passed” and “failed”."


def _scene_gaps(path: Path, scene: Scene[E, C], marks: set[str]) -> Iterator[Gap]:
    fight = scene.fight
    stays = not fight or any(not way.to for way in (fight.won, fight.lost, fight.fled) if way)
    if stays and not scene.ending and not _has_way_out(scene):
        cause = "The party could be stuck here; give it an ending, or a choice that is always open."
        yield Gap(path, cause, "dead-end")
    for part in (*scene.asides, *scene.choices, *(fight.foes if fight else ())):
        for mark in (*part.needs, *part.unless):
            if mark not in marks:
                hint = suggest(mark, sorted(marks))
                yield Gap(path, f"Nothing sets the mark {quoted(mark)}{hint}", "mark")


def _has_way_out(scene: Scene[E, C]) -> bool:
    """One lasting choice with no condition, or two with opposite ones."""
    lasting = {(c.needs, c.unless) for c in scene.choices if not (c.runs_out or c.condition)}
    return ((), ()) in lasting or any(
        len(needs) == 1 and not unless and ((), needs) in lasting for needs, unless in lasting
    )
