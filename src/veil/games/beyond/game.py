"""Beyond the Veil on the protocol that tables, bots and the lab know."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import msgspec
from msgspec.structs import replace

from veil.core.content.reading import read
from veil.core.content.rules import Rules as AnyRules
from veil.core.content.rules import read_rules
from veil.core.content.stories.scenes import Surprise
from veil.core.game import About, AdventureGame, Member
from veil.core.offers import Form, Odds, Option, Prompt
from veil.core.pieces.cards import deck_with
from veil.core.play import AnyCommand, Seat
from veil.core.words import find
from veil.games.beyond.checks import calls, complications, decisions, deck, draws
from veil.games.beyond.conflict import answers, arrivals, planning, rounds, turns, wounds
from veil.games.beyond.gm import foes, intents, overrides
from veil.games.beyond.hands import applying_effects, baize, moving_cards, playing, surplus
from veil.games.beyond.model import invariants
from veil.games.beyond.model.attributes import Tested
from veil.games.beyond.model.content import PURSES, Library, Sheet
from veil.games.beyond.model.effects import AnyEffect
from veil.games.beyond.model.rules import Rules
from veil.games.beyond.model.state import SHARED, Deck, Play, State
from veil.games.beyond.model.traits import rules_for
from veil.games.beyond.moves import seats
from veil.games.beyond.party import (
    belongings,
    characters,
    gear,
    grit,
    house_rules,
    levels,
    rests,
    sessions,
    shops,
    statuses,
)
from veil.games.beyond.present import rewards
from veil.games.beyond.present.offers import seats as offers
from veil.games.beyond.present.offers.answers import cover_odds
from veil.games.beyond.present.view_builder import foe_at_rest, view_of
from veil.games.beyond.present.view_types import FoeView, View
from veil.games.beyond.triggers import dialect, results
from veil.games.beyond.triggers.odds import chance_of
from veil.kit import writing
from veil.kit.house_rules import HouseRulesChanged
from veil.kit.party import HandedOver
from veil.kit.triggers import ledger
from veil.kit.triggers.dialect import Situation

_COVERS = (answers.Brace, answers.Guard)
_DRAWS = (calls.Check, calls.AnswerCall, decisions.Push, turns.Attack)


class Beyond(AdventureGame[State, Library]):
    about = About(
        "beyond",
        "Beyond the Veil",
        "Draw two cards for every risk, and fail on purpose to build the hand that wins the day.",
        "Beyond the Veil comes from the Tabletop Books Dinner blog "
        "(tabletop-books-dinner.blogspot.com, April 2021). Veil is not affiliated with it.",
        Path(__file__).parent,
    )
    empty_library = Library(game="beyond")
    state_type = State
    retreat = foes.EndConflict(result="fled")
    commands = (
        *characters.COMMANDS,
        *calls.COMMANDS,
        *decisions.COMMANDS,
        *surplus.COMMANDS,
        *complications.COMMANDS,
        *playing.COMMANDS,
        *gear.COMMANDS,
        *shops.COMMANDS,
        *turns.COMMANDS,
        *answers.COMMANDS,
        *foes.COMMANDS,
        *intents.COMMANDS,
        *overrides.COMMANDS,
        *sessions.COMMANDS,
        *rests.COMMANDS,
        *house_rules.COMMANDS,
        *writing.COMMANDS,
        *dialect.COMMANDS,
    )
    events = (
        *characters.EVENTS,
        *deck.EVENTS,
        *baize.EVENTS,
        *surplus.EVENTS,
        *calls.EVENTS,
        *draws.EVENTS,
        *complications.EVENTS,
        *grit.EVENTS,
        *wounds.EVENTS,
        *statuses.EVENTS,
        *belongings.EVENTS,
        *levels.EVENTS,
        *applying_effects.EVENTS,
        *shops.EVENTS,
        *turns.EVENTS,
        *rounds.EVENTS,
        *arrivals.EVENTS,
        *planning.EVENTS,
        *answers.EVENTS,
        *foes.EVENTS,
        *intents.EVENTS,
        *overrides.EVENTS,
        *sessions.EVENTS,
        *rests.EVENTS,
        *house_rules.EVENTS,
        *writing.EVENTS,
        *ledger.EVENTS,
        ledger.AmountRolled,
        *moving_cards.EVENTS,
        *results.EVENTS,
        *(HandedOver, HouseRulesChanged),
    )

    def start(self, house_rules: Mapping[str, object]) -> State:
        rules = read_rules(Rules(), house_rules)
        return State(
            rules, {SHARED: Deck(deck_with(rules.jokers))} if rules.decks == "shared" else {}
        )

    def carry_on(self, play: Play) -> None:
        rounds.carry_on(play)

    def view(self, state: State, seat: Seat) -> View:
        return view_of(state, self.library, seat.is_gm)

    def has_secrets(self, state: State) -> bool:
        """Only foes hold any, and a draw against one ends with its conflict."""
        return bool(state.conflict or state.prepared)

    def owes(self, state: State, seat: Seat) -> bool:
        return bool(seats.first_to_answer(state, seat) or seats.complication_owed(state, seat))

    def moves(self, state: State, seat: Seat) -> Sequence[AnyCommand]:
        return seats.moves(self.asking(state, seat))

    def prompt(self, state: State, seat: Seat) -> Prompt | None:
        return offers.prompt(self.asking(state, seat))

    def options(self, state: State, seat: Seat) -> Sequence[Option]:
        return offers.options(self.asking(state, seat))

    def forms(self, state: State, seat: Seat) -> Sequence[Form]:
        return offers.forms(self.asking(state, seat))

    def odds(self, state: State, seat: Seat, command: AnyCommand) -> tuple[Odds, ...]:
        if isinstance(command, _COVERS):
            return cover_odds(self.asking(state, seat), command)
        if not isinstance(command, _DRAWS):
            return ()
        play = self.asking(state, seat)
        return chance_of(self.library, state, command.who(play), command.trial(play))

    def rules(self, state: State) -> Rules:
        return state.rules

    def party(self, state: State) -> Sequence[Member]:
        party = state.characters.values()
        return [Member(each.name, each.seat, calls.can_check(each)) for each in party]

    def waiting(self, state: State) -> Sequence[str]:
        return seats.waiting(state)

    def sheet(self, state: State, character: str) -> dict[str, object]:
        return characters.sheet_of(find(state.characters, character, "character"))

    def verify(self, state: State) -> None:
        invariants.verify(state)

    def read_sheet(self, written: Mapping[str, object], rules: AnyRules) -> dict[str, object]:
        assert isinstance(rules, Rules)
        sheet: Sheet = read(dict(written), Sheet, Rules)
        built = characters.build(sheet, "", self.library, rules)
        checked = msgspec.json.decode(msgspec.json.encode(sheet))
        known = {"game": "beyond", "aspect": built.aspect, "grit": built.grit}
        blanks = dict.fromkeys(written.keys() & {"class", "text"}, "")
        return {**blanks, **checked, **known, "warnings": []}

    def foe_card(self, rules: AnyRules, foe: str) -> FoeView:
        return foe_at_rest(self.library.foes[foe], self.library)

    def given_by(self, effect: AnyEffect) -> tuple[str, str] | None:
        return rewards.given_by(effect)

    def reward_words(self, effects: Sequence[AnyEffect]) -> str:
        return rewards.reward_words(effects, self.library)

    def cue_character(self, play: Play, ready_made: str, seat: str) -> None:
        character = characters.ready_made(ready_made, seat, self.library, play.state.rules)
        characters.admit(play, character)
        rounds.carry_on(play)

    def cue_check(
        self, play: Play, character: str, check: Tested, risky: bool, stakes: str
    ) -> None:
        trial = draws.trial_of(play.state.characters[character], check, risky, stakes)
        draws.draw_for(play, character, replace(trial, purpose="story"))
        rounds.carry_on(play)

    def cue_fight(self, play: Play, foes: Sequence[str], surprised: Surprise) -> None:
        rounds.bring_in(play, [self.library.foes[id] for id in foes], surprised=surprised)
        rounds.carry_on(play)

    def cue_effect(self, play: Play, effect: AnyEffect, character: str) -> None:
        dialect.enact_all(play, (effect,), character)
        rounds.carry_on(play)

    def cue_place(self, play: Play, name: str, rest: bool, shop: Sequence[str]) -> None:
        if rest:
            rests.rest(play)
        rests.come_round(play)
        shops.stock_shop(play, shop)
        rounds.carry_on(play)

    def cue_unattended(self, play: Play) -> None:
        """B25: cards that were gathered with nothing at stake do not come along."""
        state = play.state
        if state.pause or state.session > 1 or state.asked:
            sessions.begin_session(play, afresh=True)
            rounds.carry_on(play)

    def automatic_answer(self, state: State, seat: Seat) -> AnyCommand | None:
        """B14."""
        answer, status = self.suggestion(state, seat), complications.WITH_NO_GM
        if isinstance(answer, complications.AddComplication) and status in self.library.statuses:
            return replace(answer, status=status)
        return answer

    def needs_gm(self, command: AnyCommand) -> str:
        """B25."""
        if isinstance(command, calls.Check):
            return "With no GM to set the stakes, an adventure's Checks come from its scenes."
        if isinstance(command, sessions.EndSession):
            return "With no GM, an adventure is one session, however long it takes."
        return ""

    def fighting(self, state: State) -> bool:
        return state.conflict is not None

    def busy(self, state: State) -> bool:
        party = state.characters.values()
        return state.conflict is not None or any(seats.owes(state, each) for each in party)

    def facts(self, state: State) -> frozenset[str]:
        party = state.characters.values()
        coin = sum(each.coin for each in party)
        facts = {f"coin-{amount}" for amount in PURSES if coin >= amount}
        if len(party) == 1:
            facts.add("alone")
        for each in party:
            rules = rules_for(state, each)
            facts.update(f"has-{carried.id}" for carried in each.items)
            facts.update(f"is-{borne.id}" for borne in each.statuses)
            facts.update(f"holds-{hand}" for hand in baize.playable(each.baize, rules.jokers_wild))
            if each.class_id:
                facts.add(f"class-{each.class_id}")
            if each.grit < rules.grit:
                facts.add("hurt")
        return frozenset(facts)

    def scope(self, state: State, character: str) -> Situation[State]:
        return Situation(dialect.dialect_of(self.library), state, character)

    def check_odds(
        self, state: State, character: str, check: Tested, risky: bool
    ) -> tuple[Odds, ...]:
        who = state.characters[character]
        return chance_of(self.library, state, who, draws.trial_of(who, check, risky))


GAME = Beyond
