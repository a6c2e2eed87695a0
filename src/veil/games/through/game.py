"""Through the Veil on the protocol that tables, bots and the lab know."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from veil.core.chance import Chance
from veil.core.content.reading import read
from veil.core.content.rules import Rules as AnyRules
from veil.core.content.rules import read_rules
from veil.core.content.stories.scenes import Surprise
from veil.core.game import About, AdventureGame, Member, Outcome
from veil.core.language.values import Scope
from veil.core.offers import Form, Odds, Option, Prompt
from veil.core.play import AnyCommand, Seat
from veil.core.play import Play as AnyPlay
from veil.core.words import find
from veil.games.through.checks import checks
from veil.games.through.death import aftermath, compulsions, death, kneeling
from veil.games.through.fight import declaring, evading, fights, orders, rounds, turns
from veil.games.through.fight.attacks import exchange, follow_ups, maneuvers
from veil.games.through.fight.foes import foe_moves, mighty
from veil.games.through.gm import foes, gifts, intents, overrides
from veil.games.through.magic import casting
from veil.games.through.magic.applying_effects import Source, dialect_of, enact
from veil.games.through.model import invariants, questions
from veil.games.through.model.content import Library, Sheet
from veil.games.through.model.effects import AnyEffect
from veil.games.through.model.rules import Rules, Stat
from veil.games.through.model.state import Play, State, character_named, refit
from veil.games.through.moves import odds, owed
from veil.games.through.moves.gather import decided_by, moves
from veil.games.through.party import (
    characters,
    flask,
    gear,
    growth,
    house_rules,
    rests,
    sessions,
    sheets,
    shops,
    statuses,
    using_items,
    vitals,
)
from veil.games.through.present import rewards
from veil.games.through.present.offers import gather as offers
from veil.games.through.present.view_builder import foe_view, view_of
from veil.games.through.present.view_types import FoeView, View
from veil.games.through.triggers import firing
from veil.games.through.triggers.noticing import notice
from veil.games.through.triggers.terms import story_facts
from veil.kit import writing
from veil.kit.house_rules import HouseRulesChanged
from veil.kit.party import HandedOver
from veil.kit.triggers import ledger
from veil.kit.triggers.dialect import Situation

_COMMANDING = (
    *(characters, checks, fights, foes, declaring, exchange, follow_ups, maneuvers, orders),
    *(casting, flask, using_items, gear, aftermath, compulsions, growth, overrides, gifts),
    *(rests, shops, sessions, house_rules, writing, firing, intents),
)


class Through(AdventureGame[State, Library]):
    about = About(
        "through",
        "Through the Veil",
        "Spend your dice to live through each fight, for every death costs you a memory.",
        "Through the Veil comes from the Liches Get Stitches blog "
        "(lichesgetstitches.blogspot.com, September 2022). Veil is not affiliated with it.",
        Path(__file__).parent,
    )
    empty_library = Library(game="through", compulsions=compulsions.COMPULSIONS)
    state_type = State
    retreat = fights.EndFight(result="fled")
    commands = tuple(kind for part in _COMMANDING for kind in part.COMMANDS)
    events = (
        *(
            kind
            for part in (*_COMMANDING, death, questions, rounds, turns, vitals, statuses, kneeling)
            for kind in part.EVENTS
        ),
        *(*foe_moves.EVENTS, *evading.EVENTS, *mighty.EVENTS),
        *(HandedOver, HouseRulesChanged, *ledger.EVENTS),
    )

    def start(self, house_rules: Mapping[str, object]) -> State:
        return State(rules=read_rules(Rules(), house_rules))

    def carry_on(self, play: Play) -> None:
        rounds.carry_on(play)

    def hear(self, state: State, seat: Seat, text: str, chance: Chance) -> Outcome[State]:
        play = AnyPlay(state, seat, self.library, chance)
        for who in compulsions.spoken_to(play, text) if seat.role == "player" else ():
            flask.remind_in_talk(play, who, text)
            compulsions.address_first(play, who)
        return Outcome(play.events, play.state)

    def forgotten(self, state: State) -> Sequence[str]:
        return state.erased

    def view(self, state: State, seat: Seat) -> View:
        return view_of(state, self.library, seat.is_gm)

    def owes(self, state: State, seat: Seat) -> bool:
        return owed.first_decision(state, seat) is not None

    def moves(self, state: State, seat: Seat) -> Sequence[AnyCommand]:
        return moves(self.asking(state, seat))

    def suggestion(self, state: State, seat: Seat) -> AnyCommand | None:
        decision = owed.first_decision(state, seat)
        return decided_by(self.asking(state, seat), decision)[0] if decision else None

    def prompt(self, state: State, seat: Seat) -> Prompt | None:
        return offers.prompt(self.asking(state, seat))

    def options(self, state: State, seat: Seat) -> Sequence[Option]:
        return offers.options(self.asking(state, seat))

    def forms(self, state: State, seat: Seat) -> Sequence[Form]:
        return offers.forms(self.asking(state, seat))

    def odds(self, state: State, seat: Seat, command: AnyCommand) -> tuple[Odds, ...]:
        return odds.odds(self.asking(state, seat), command)

    def rules(self, state: State) -> Rules:
        return state.rules

    def party(self, state: State) -> Sequence[Member]:
        return [Member(c.name, c.seat, c.hp > 0, c.gone) for c in state.characters.values()]

    def waiting(self, state: State) -> Sequence[str]:
        return owed.waiting(state)

    def sheet(self, state: State, character: str) -> dict[str, object]:
        return sheets.written(sheets.sheet_of(state, character_named(state, character)))

    def verify(self, state: State) -> None:
        invariants.verify(state)

    def read_sheet(self, written: Mapping[str, object], rules: AnyRules) -> dict[str, object]:
        assert isinstance(rules, Rules)
        sheet: Sheet = read(dict(written), Sheet, Rules)
        who = sheets.build(sheet, "", self.library, rules)
        empty = dict.fromkeys(written.keys() & {"class", "text"}, "")
        found = {"game": "through", "humanity": who.humanity, "warnings": sheets.warnings(who)}
        return empty | sheets.written(sheet) | found

    def foe_card(self, rules: AnyRules, foe: str) -> FoeView:
        assert isinstance(rules, Rules)
        kind = find(self.library.foes, foe, "foe")
        made = refit(fights.foe_of(kind, kind.name, self.library), rules)
        return foe_view(State(rules=rules), made, self.library, for_gm=True)

    def given_by(self, effect: AnyEffect) -> tuple[str, str] | None:
        return rewards.given_by(effect)

    def reward_words(self, effects: Sequence[AnyEffect]) -> str:
        return rewards.reward_words(effects, self.library)

    def cue_character(self, play: Play, ready_made: str, seat: str) -> None:
        characters.admit_ready_made(play, ready_made, seat)
        rounds.carry_on(play)

    def cue_check(self, play: Play, character: str, check: Stat, risky: bool, stakes: str) -> None:
        checks.roll_check(play, character, check, risky)
        rounds.carry_on(play)

    def cue_fight(self, play: Play, foes: Sequence[str], surprised: Surprise) -> None:
        fights.bring_in(play, [self.library.foes[id] for id in foes], surprised=surprised)
        rounds.carry_on(play)

    def cue_effect(self, play: Play, effect: AnyEffect, character: str) -> None:
        enact(play, [effect], Source(character, character))
        rounds.carry_on(play)

    def cue_place(self, play: Play, name: str, rest: bool, shop: Sequence[str]) -> None:
        play.emit(rests.Arrived(name))
        statuses.age_statuses(play, play.state.characters)
        notice(play, "arrive")
        if rest:
            rests.rest_at(play, name)
        shops.stock_shop(play, shop)
        rounds.carry_on(play)

    def fighting(self, state: State) -> bool:
        return bool(state.foes)

    def busy(self, state: State) -> bool:
        return state.fight is not None or bool(state.questions or state.triggers.offered)

    def facts(self, state: State) -> frozenset[str]:
        party = [who for who in state.characters.values() if not who.gone]
        facts = {"alone"} if len(party) == 1 else set()
        return frozenset(facts.union(*map(story_facts, party)))

    def scope(self, state: State, character: str) -> Scope:
        return Situation(dialect_of(self.library), state, character)

    def check_odds(
        self, state: State, character: str, check: Stat, risky: bool
    ) -> tuple[Odds, ...]:
        return odds.check_odds(state.characters[character], check, risky)


GAME = Through
