"""A journey as it is written: an adventure whose scenes are dealt onto a map. It is our addition.

`E` is a game's effects, and `C` what its Checks can test.
"""

from collections.abc import Collection, Iterator, Mapping
from typing import Annotated, Generic, Literal, TypeVar, get_args

from msgspec import Meta, Struct, field

from veil.core.content.emblems import Emblem
from veil.core.content.entries import Word, Written, refers
from veil.core.content.reading import Path, Problem
from veil.core.content.stories.scenes import Adventure, Gap, Scene, SceneChoice, SceneId, Way
from veil.core.language.parsing import FormulaText
from veil.core.words import Name, Text, quoted, suggest

E = TypeVar("E", covariant=True)
C = TypeVar("C", covariant=True)

ONWARD = "onward"
"""In place of a scene: the stop is over, and the party goes back to the map."""
NO_REWARD = "none"
LEVEL_POOL = "level"
"""The pool from which a character chooses at each new level."""
MAX_ACTS = 9
MAX_ROWS = 20
MAX_LANES = 4

StopKind = Literal["fight", "elite", "event", "shop", "rest", "boss"]
RowKind = Literal["fight", "elite", "event", "shop", "rest"]
Rarity = Literal["common", "uncommon", "rare"]
Pool = Annotated[tuple[SceneId, ...], Meta(max_length=100)]
RowKinds = Annotated[tuple[RowKind, ...], Meta(min_length=1, max_length=12)]


class Reward(Written, Generic[E], frozen=True, kw_only=True):
    """One of the three cards from which a character chooses on a journey."""

    name: Text = ""
    """Left out, it has the name, words and emblem of the first thing that it gives."""
    text: Text = ""
    emblem: Emblem = ""
    effects: Annotated[tuple[E, ...], Meta(min_length=1, max_length=10)]
    """What it gives to the character who takes it."""
    pools: Annotated[tuple[Word, ...], Meta(min_length=1, max_length=10)] = ("fight", "elite")
    """When it is dealt: after a fight, elite, boss or level, or where a scene names the pool."""
    rarity: Rarity = "common"
    """A common one is dealt twice as often as an uncommon one, and four times as a rare one."""
    classes: tuple[Annotated[str, refers("classes")], ...] = ()
    """Only for these classes. Leave it out for everyone."""
    condition: FormulaText = field(default="", name="if")
    """What must be true of the character."""
    from_act: Annotated[int, Meta(ge=1, le=MAX_ACTS)] = 1
    """The first act in which it is dealt."""
    repeats: bool = False
    """It can be dealt again to a character who has taken it."""


class JourneyScene(Scene[E, C], frozen=True, kw_only=True):
    """Its ways lead to other scenes, or back to the map with `to = "onward"`."""

    reward: Word = ""
    """The pool from which everyone chooses after this scene, or after winning its fight.

    A fight that names none deals from the pool of its kind of stop, and “none” deals nothing.
    """
    condition: FormulaText = field(default="", name="if")
    """It is dealt only while this holds for someone."""
    from_row: Annotated[int, Meta(ge=1, le=MAX_ROWS)] = 1
    """It is dealt no earlier in an act than this row."""
    wares: Annotated[int, Meta(ge=0, le=20)] = 0
    """How many of its shop's items the seed puts on sale. At 0, all are."""

    @property
    def only_rewards(self) -> bool:
        """Whether all that it does is to deal a reward, and lead back to the map."""
        if not self.reward or len(self.choices) != 1:
            return False
        [choice] = self.choices
        more = self.asides, self.effects, self.rest, self.shop, self.fight, self.picture, self.notes
        return not any(more) and choice == SceneChoice(label=choice.label, then=Way(to=ONWARD))


class Act(Written, Generic[E], frozen=True, kw_only=True):
    """A map with a boss at its end. Each pool lists the first scenes of that kind of stop."""

    name: Name
    text: Text = ""
    """Read as its map is laid out."""
    rows: Annotated[tuple[RowKinds, ...], Meta(min_length=1, max_length=MAX_ROWS)]
    """For each step before the boss, the kinds from which its stops are dealt."""
    lanes: Annotated[int, Meta(ge=1, le=MAX_LANES)] = 3
    """The most stops in a row."""
    fights: Pool = ()
    """The first scenes of such stops. None is met twice while there is another."""
    elites: Pool = ()
    events: Pool = ()
    shops: Pool = ()
    rests: Pool = ()
    bosses: Annotated[tuple[SceneId, ...], Meta(min_length=1, max_length=20)]
    spoils: dict[StopKind, Annotated[tuple[E, ...], Meta(max_length=10)]] = {}
    """What every character gets for the first win at each kind of stop, such as coin or a level."""

    def pool(self, kind: StopKind) -> tuple[str, ...]:
        pool: tuple[str, ...] = getattr(self, _POOLS[kind])
        return pool


_POOLS: dict[StopKind, str] = {
    **{kind: f"{kind}s" for kind in get_args(RowKind)},
    "boss": "bosses",
}


class Journey(Adventure[E, C], frozen=True, kw_only=True):
    """It opens with `start`, goes onward through its acts, and closes with `end`."""

    scenes: Annotated[dict[Word, JourneyScene[E, C]], Meta(max_length=400)]  # type: ignore[assignment]
    acts: Annotated[tuple[Act[E], ...], Meta(min_length=1, max_length=MAX_ACTS)]
    end: SceneId
    """The scene that follows the last boss: an ending, or a way to several."""
    difficulties: Annotated[
        tuple[Annotated[str, refers("house_rules")], ...],
        Meta(max_length=9),
    ] = ()
    """Difficulty 3 lays the first three of these over the table's own rules."""

    @property
    def hardest(self) -> int:
        return len(self.difficulties) or 1

    def gaps(self, facts: frozenset[str]) -> Iterator[Gap]:
        """None: even as a `draft`, a journey that has any is refused with its `problems`."""
        return iter(())

    def problems(self, facts: frozenset[str]) -> Iterator[Problem]:
        if ONWARD in self.scenes:
            yield Problem(("scenes", ONWARD), f"“{ONWARD}” means the map; choose another id.")
            return
        dealt = [(("end",), self.end), *self._pooled()]
        for path, id in dealt:
            if id not in self.scenes:
                yield Problem(path, f"There is no scene {quoted(id)}{suggest(id, self.scenes)}")
        for number, act in enumerate(self.acts, 1):
            yield from self._act_problems(("acts", number), act)
        if ONWARD in self.reached(self.end):
            yield Problem(("end",), f"No map is left after the end, so it cannot lead {ONWARD}.")
        # To an adventure's checks, the map is one more scene, with a way to every stop.
        ways: tuple[SceneChoice[E, C], ...] = tuple(
            SceneChoice(label=id, then=Way(to=id)) for _, id in dealt if id in self.scenes
        )
        scenes = {**self.scenes, ONWARD: Scene(name=ONWARD, text=ONWARD, choices=ways)}
        plain = Adventure(name=self.name, start=self.start, fallen=self.fallen, scenes=scenes)
        if self.start in self.scenes and ONWARD not in self.reached(self.start):
            yield Problem(("start",), f"No way from the start leads {ONWARD} to the map.")
            return
        yield from (each for each in plain.problems(facts) if each.path[:2] != ("scenes", ONWARD))

    def _pooled(self) -> Iterator[tuple[Path, str]]:
        for number, act in enumerate(self.acts, 1):
            for kind, key in _POOLS.items():
                yield from ((("acts", number, key), id) for id in act.pool(kind))

    def _act_problems(self, path: Path, act: Act[E]) -> Iterator[Problem]:
        kinds: list[tuple[int, StopKind]] = [
            (number, kind) for number, row in enumerate(act.rows, 1) for kind in row
        ]
        first_rows = {kind: row for row, kind in reversed([*kinds, (len(act.rows) + 1, "boss")])}
        for kind, row in first_rows.items():
            if any(id not in self.scenes for id in act.pool(kind)):
                continue
            scenes = [self.scenes[id] for id in act.pool(kind)]
            if not any(scene.from_row <= row and not scene.condition for scene in scenes):
                cause = f"Row {row} can hold this kind of stop, so list one with no “if”"
                yield Problem((*path, _POOLS[kind]), f"{cause} and no later “from_row”.")

    def reward_problems(self, rewards: Mapping[str, Reward[Struct]]) -> Iterator[Problem]:
        pools: Collection[str] = {pool for reward in rewards.values() for pool in reward.pools}
        for id, scene in self.scenes.items():
            if scene.reward not in ("", NO_REWARD, *pools):
                hint = suggest(scene.reward, sorted(pools))
                cause = f"No reward is in the pool {quoted(scene.reward)}{hint}"
                yield Problem(("scenes", id, "reward"), cause)
