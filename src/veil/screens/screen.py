"""What one seat's page may show. Each part is worked out when it is first asked for."""

from collections.abc import Callable, Iterable
from fractions import Fraction
from functools import lru_cache, partial
from typing import TYPE_CHECKING, Any

from msgspec import Struct
from msgspec.structs import replace

from veil.adventure.automatic.bots import bot_in
from veil.adventure.play import is_bot
from veil.adventure.referee import StoryView
from veil.adventure.scenes.beginnings import BeginAdventure
from veil.core.game import About
from veil.core.log import Result
from veil.core.memo import Earlier, once
from veil.core.offers import Form, Odds, Option, Prompt
from veil.games import regions_of
from veil.kit.shops import ShopView
from veil.screens.live.facts import Facts, by_table, by_view
from veil.screens.notebook.portraits import illustrated, pictured
from veil.screens.notebook.stage import Fixtures, TableNotebook
from veil.screens.rendering import Piece
from veil.screens.stage.offers import Circumstances, Groups, Offer, Placed, grouped, opener
from veil.tables.commands.throws import THE_GM
from veil.tables.log.lines import Logged
from veil.tables.sitting import SeatView, Sitting

if TYPE_CHECKING:
    from veil.screens.live.layout import GameRegions


class Companion(Struct, frozen=True):
    """What a move seldom changes of a character."""

    name: str
    seat: str
    emblem: object
    player: str


@lru_cache(maxsize=8192)
def _as_shown(odds: tuple[Odds, ...]) -> tuple[Odds, ...]:
    """To the whole percent, so that a change which nobody would see builds nothing."""
    rounded = [(each, round(Fraction(each.chance) * 100)) for each in odds]
    return tuple(Odds(f"{n}/100", each.of) if 0 < n < 100 else each for each, n in rounded)


def _odds_of(sitting: Sitting, options: Iterable[Option]) -> list[tuple[Odds, ...]]:
    return list(map(_as_shown, sitting.odds(options)))


def _priced(sitting: Sitting, offers: Iterable[Offer]) -> list[Offer]:
    found = list(offers)
    odds = iter(_odds_of(sitting, [each for each in found if isinstance(each, Option)]))
    return [replace(each, odds=next(odds)) if isinstance(each, Option) else each for each in found]


class Screen(Facts):
    """Templates reach a table only through this, and it holds nothing that the seat may not see.

    A fact is compared with the last screen's, so it must be a value that nothing changes later.
    """

    def __init__(
        self,
        sitting: Sitting,
        unfolded: frozenset[str] = frozenset(),
        earlier: Earlier | None = None,
    ) -> None:
        super().__init__(sitting)
        self._sitting = sitting
        self._earlier = earlier or Earlier()
        self.unfolded = unfolded
        """The ids of the folds that are open on this screen."""
        self.seat = sitting.seat

    @by_table
    def table_id(self) -> str:
        return self._sitting.table_id

    @by_table
    def table_name(self) -> str:
        return self._sitting.name

    @by_table
    def about_game(self) -> About:
        """Under the title of the table's own book, if it has one."""
        about, books = self._sitting.about, self._sitting.referee.library.books
        book = next(reversed(books.values()), None)
        return replace(about, title=book.name, pitch=book.text or about.pitch) if book else about

    @by_table
    def game_regions(self) -> "GameRegions":
        return regions_of(self._sitting.about.id)

    @by_table
    def root(self) -> str:
        return self._sitting.prefix

    @by_table
    def home(self) -> str:
        return f"{self.root}/"

    @once
    def here(self) -> str:
        return f"{self.root}/t/{self.table_id}/{self.seat.id}"

    @by_table
    def files(self) -> str:
        return f"{self.root}/files/{self.table_id}"

    @by_table
    def laid_out(self) -> dict[Any, Any]:
        """The latest of each part that any page has laid out since the table changed."""
        return {}

    @once
    def notebook(self) -> Fixtures:
        sitting, now = self._sitting, self._sitting.table.now
        grounds = now.notebook, now.seating
        return self._earlier.unless_changed(
            "notebook", grounds, lambda: TableNotebook(sitting).fixtures()
        )

    @once
    def staged(self) -> list[Piece]:
        """What the notebook puts on the stage."""
        if not (self._session_begun or self.notebook.is_staged):
            return []
        ended = bool(self.ended_session or (self.story and self.story.ending))
        return TableNotebook(self._sitting).on_stage(ended or self.is_fighting, self._session_begun)

    @by_table
    def _session_begun(self) -> str:
        move = self._sitting.table.now.last_move
        lines = move.lines if move else ()
        return next((line.text for line in lines if line.kind == "session"), "")

    @by_view
    def story(self) -> StoryView | None:
        return pictured(self._sitting, self._sitting.story)

    @once
    def prompt(self) -> Prompt | None:
        return self._sitting.prompt

    @by_table
    def seats(self) -> list[SeatView]:
        return self._sitting.seats

    @by_view
    def view(self) -> Any:
        """A `GameView`, which each game's own regions read as its own type."""
        return illustrated(self._sitting)

    @by_view
    def company(self) -> list[Companion]:
        party = [(each.name, each.seat, each.emblem) for each in self.view.characters]
        grounds = party, self.seats, self._sitting.stand_ins
        return self._earlier.unless_changed(
            "company", grounds, lambda: [Companion(*c, self._player(c[1], c[0])) for c in party]
        )

    @by_table
    def arriving(self) -> list[str]:
        """The players who are here, and have yet to choose a character."""
        here = (each for each in self.seats if each.role == "player" and each.connected)
        return [each.name for each in here if not each.characters]

    @once
    def playing(self) -> list[Any]:
        """The seat's own characters who are still in the game."""
        seat, gone = self.seat.id, self._gone
        return [c for c in self.view.characters if c.seat == seat and c.name not in gone]

    @by_table
    def _gone(self) -> set[str]:
        return {each.name for each in self._sitting.party if each.gone}

    @once
    def acting(self) -> set[str]:
        """Those of them whom the owed decision is about or, failing that, who are waited for."""
        if self.prompt:
            named = {each.subject.actor for each in self.prompt.options}
            if asked := {each.name for each in self.playing if each.name in named}:
                return asked
        return {each.name for each in self.playing if each.waited_for}

    @once
    def is_newcomer(self) -> bool:
        # The last words over a character come before the choice of the next.
        owing = self.prompt is not None and not self.choosing_character
        return self.seat.role == "player" and not (self.playing or owing)

    @once
    def is_gathering(self) -> bool:
        """Whether this seat hosts a table with no GM that has yet to set out."""
        waits = self._sitting.automatic and self.seat.host and self.story is None
        return waits and not self.is_newcomer

    @once
    def waiting(self) -> list[str]:
        return self._awaited_players if self.seat.is_gm else self._awaited

    @by_table
    def _awaited_players(self) -> list[str]:
        away = {name: s.name for s in self.seats if not s.connected for name in s.characters}
        return [
            f"{name} ({away[name]} is away)" if name in away else name
            for name in self._sitting.waiting
            if name != THE_GM
        ]

    @by_table
    def _awaited(self) -> list[str]:
        names, for_the_gm = self._awaited_players, THE_GM in self._sitting.waiting
        # Between decisions it is the GM who moves play on, so one who has left is waited for.
        if any(seat.role == "gm" and not seat.connected for seat in self.seats):
            return [f"{THE_GM} (away)", *names] if for_the_gm or not names else names
        return [THE_GM, *names] if for_the_gm else names

    @by_table
    def is_held_up(self) -> bool:
        """Whether anyone owes a decision."""
        return bool(self._sitting.waiting)

    @by_view
    def ended_session(self) -> int:
        return self.game_regions.ended_session(self.view)

    @by_table
    def is_fighting(self) -> bool:
        return self._sitting.referee.game.fighting(self._sitting.state.play)

    @by_table
    def figures(self) -> int:
        """How many characters and foes are on the table."""
        return len(self._sitting.state.play.names)

    @by_table
    def has_gm(self) -> bool:
        return not self._sitting.automatic

    @once
    def shop_views(self) -> list[ShopView]:
        if not self.view.shop:
            return []
        game, state = self._sitting.referee.game, self._sitting.state.play
        return self.game_regions.shop_views(state, lambda tried: game.asking(tried, self.seat))

    @once
    def fight_is_new(self) -> bool:
        """Whether it began with its scene, whose words this seat may not have read yet."""
        story = self.story
        if not (story and story.journey and self.is_fighting):
            return False
        for entry in reversed(self._sitting.table.now.tail.entries):
            kinds = {line.kind for line in entry.lines}
            if "fight" in kinds or "round" in kinds or entry.seat == self.seat.id:
                return "scene" in kinds
        return False

    @once
    def oracle(self) -> Logged | None:
        """Its latest answer, until play moves on."""
        now = self._sitting.table.now
        for entry in reversed(now.tail.entries):
            if entry.seq <= now.state.last_move:
                break
            if any(line.kind == "oracle" for line in entry.lines):
                return self._sitting.reader.lines([entry])[-1]
        return None

    @by_view
    def harms(self) -> dict[str, Result]:
        """For each whom the latest move hurt, the last thing that did."""
        move = self._sitting.table.now.last_move
        lines = self._sitting.reader.lines([move]) if move else []
        results = (line.result for line in lines if line.result and line.kind in ("blow", "harm"))
        both_ways = (each for result in results for each in (result, result.back))
        return {each.target: each for each in both_ways if each and each.amount}

    def _player(self, seat: str, character: str) -> str:
        if character in self._sitting.stand_ins:
            return "a bot, standing in"
        if is_bot(seat):
            return {"bold": "a bold bot", "cautious": "a cautious bot"}.get(bot_in(seat), "a bot")
        return next((each.name for each in self.seats if each.id == seat), "no player")

    @once
    def choosing_character(self) -> bool:
        """This prompt needs the whole page, so the welcome asks it and the tray does not."""
        return self.prompt is not None and self.prompt.options[0].purpose == "ready-made"

    @once
    def offers(self) -> Placed:
        """The game is asked again only when something that offers rest on has changed."""
        # Play goes to and fro between a decision and none, so each has a memory of its own.
        earlier, idle = self._earlier.unless_changed, self.prompt is None
        if self.seat.is_gm and self._is_only_presiding:
            grounds = self._around, self._desk_grounds()
            return earlier(("desk", self.is_held_up, idle), grounds, self._place)
        # Whoever leads, or may call a stand-in, is offered things about others' decisions too.
        leads = self.seat.host or self.seat.is_gm or self._is_short_handed
        whole = self._sitting.table.now.state if leads else None
        own = self._grounds, self._around, self.prompt, self.playing, whole
        return earlier(("offers", idle), own, self._place)

    def _place(self) -> Placed:
        sitting = self._sitting
        asked = self.prompt.options if self.prompt and self.choosing_character else ()
        busy = sitting.referee.game.busy(sitting.state.play)
        stances = [self.game_regions.form_grounds(each) for each in self.playing]
        grounds = self._grounds, self._around, stances
        key = "forms", busy, self.prompt is None
        openers = self._earlier.unless_changed(key, grounds, self._openers)
        return Placed([*asked, *sitting.bare_options, *openers], self._circumstances())

    @by_table
    def _around(self) -> object:
        table = self._sitting.table
        return table.now.seating, table.now.edition, table.presence.seats

    def _openers(self) -> list[Offer]:
        return [*map(opener, self._sitting.forms)]

    @property
    def _is_only_presiding(self) -> bool:
        """Whether a GM has no more of their offers in sight than the desk."""
        return not (self.unfolded or self.playing or self._is_short_handed)

    def _desk_grounds(self) -> object:
        """Others' moves change the desk only through these. The GM's own may change anything."""
        now = self._sitting.table.now
        state, own_move = now.state, now.tail.latest_of.get(self.seat.id)
        party = self.company
        table = replace(
            state, game=replace(state.game, play=None), last_move=min(state.last_move, 1)
        )
        return own_move, table, party, self._circumstances(), self.prompt, bool(self.view.shop)

    @property
    def forms(self) -> list[Form]:
        return self._sitting.forms

    @by_table
    def _grounds(self) -> object:
        state = self._sitting.table.now.state
        play = self.game_regions.offer_grounds(state.game.play)
        return replace(state, game=replace(state.game, play=play), last_move=0)

    @by_table
    def _is_short_handed(self) -> bool:
        """Whether play lacks a seat that it waits for, or a host with no GM to go on."""
        here = {name for seat in self.seats if seat.connected for name in seat.characters}
        hostless = any(seat.host and not seat.connected for seat in self.seats)
        return (hostless and self._sitting.automatic) or not here.issuperset(self._sitting.waiting)

    def _circumstances(self) -> Circumstances:
        sitting = self._sitting
        return Circumstances(
            gm=self.seat.is_gm,
            automatic=sitting.automatic,
            newcomer=self.is_newcomer,
            gathering=self.is_gathering,
            owing=self.prompt is not None,
            fighting=self.is_fighting,
            ended=bool(self.story and self.story.ending),
            between_sessions=bool(self.ended_session),
        )

    @by_table
    def _odds_grounds(self) -> object:
        return self.game_regions.odds_grounds(self._sitting.state.play)

    @once
    def priced(self) -> Callable[[Iterable[Offer]], list[Offer]]:
        """Gives offers their odds. It is the very same function for as long as those hold."""
        return self._pricing[0]

    @once
    def odds(self) -> Callable[[Iterable[Option]], list[tuple[Odds, ...]]]:
        """The same, for the odds alone."""
        return self._pricing[1]

    @once
    def _pricing(self) -> tuple[partial[list[Offer]], partial[list[tuple[Odds, ...]]]]:
        sitting, grounds = self._sitting, (self.offers, self._odds_grounds)
        return self._earlier.unless_changed(
            "pricing", grounds, lambda: (partial(_priced, sitting), partial(_odds_of, sitting))
        )

    def priced_groups(self, groups: Groups) -> Groups:
        return [(title, self.priced(offers)) for title, offers in groups]

    def about(self, name: str) -> Groups:
        """What goes on the card of a character or a foe."""
        return grouped(self.priced(self.offers.about(name)))

    def begins_again(self, offer: Offer) -> bool:
        """Whether it begins the very adventure that the table is in."""
        progress = self._sitting.state.progress
        if progress is None:
            return False
        begins = isinstance(offer, Option) and offer.command
        return isinstance(begins, BeginAdventure) and begins.adventure == progress.adventure
