"""Random play for any game on the protocol, checking the promises that all of them make."""

import functools
import operator
import random

import msgspec

from veil.core.chance import Chance
from veil.core.offers import answered
from veil.core.play import Seat
from veil.core.refusal import Refusal

GM = Seat("gm", "GM", "gm", host=True)
PLAYERS = [Seat(f"p{number}", f"Player {number}") for number in (1, 2, 3)]
WATCHER = Seat("tv", "Television", "watcher")


def union(kinds):
    return functools.reduce(operator.or_, kinds)


def answer(field, rng):
    """A random answer of the kind that a page could send."""
    values = [choice.value for choice in field.choices]
    if field.default is not None and rng.random() < 0.7:
        return field.default
    match field.kind:
        case "number":
            return rng.randint(field.low, min(field.high, field.low + 12))
        case "flag":
            return rng.random() < 0.5
        case "choice":
            return rng.choice(values)
        case "choices":
            return rng.sample(values, rng.randint(min(1, len(values)), len(values)))
        case "spread":
            spread = dict.fromkeys(values, field.low)
            while sum(spread.values()) < field.total:
                spread[rng.choice([part for part in spread if spread[part] < field.high])] += 1
            return spread
    return f"{rng.choice(['Ash', 'Źdźbło', '李雷', '<b>Bob</b>'])} {rng.randrange(1000)}"


def fill(form, rng):
    """The form's command with random answers, put together as the page does it."""
    asked = [field for field in form.fields if field.required or rng.random() < 0.5]
    command = answered(form, {f.name: msgspec.to_builtins(answer(f, rng)) for f in asked})
    return msgspec.json.decode(msgspec.json.encode(command))


def offered(game, state, seat):
    prompt = game.prompt(state, seat)
    assert prompt is None or prompt.options, f"a prompt with no option: {prompt}"
    return [*(prompt.options if prompt else ()), *game.options(state, seat)]


def check_moves(game, state, seat, options):
    """Wordless moves agree with what a person is offered."""
    prompt, moves = game.prompt(state, seat), game.moves(state, seat)
    assert game.owes(state, seat) == (prompt is not None)
    assert game.suggestion(state, seat) == (prompt.options[0].command if prompt else None)
    assert all(option.command in moves for option in (prompt.options if prompt else ()))
    commands = [option.command for option in options]
    assert [move for move in moves if move not in commands] == []


def random_play(game, seed, steps=150, house_rules=None, invariant=None, seats=(GM, *PLAYERS)):
    """Plays options, forms and stale taps at random. Returns the last state and all events."""
    rng, chance = random.Random(seed), Chance(seed)
    state = start = game.start(house_rules or {})
    history, stale = [], []
    for _ in range(steps):
        owing = [seat for seat in seats if game.prompt(state, seat)]
        seat = rng.choice(owing if owing and rng.random() < 0.7 else seats)
        options = offered(game, state, seat)
        check_moves(game, state, seat, options)
        for option in rng.sample(options, min(6, len(options))):
            wire = msgspec.json.decode(msgspec.json.encode(option.command))
            assert game.read_command(wire) == option.command
            game.decide(state, seat, option.command, Chance(rng.random()))
            game.odds(state, seat, option.command)
            stale.append(option.command)

        before = msgspec.json.encode(state)
        try:
            command = _next_command(game, state, seat, options, stale, rng)
            outcome = game.decide(state, seat, command, chance)
        except Refusal as refusal:
            assert refusal.sentence.endswith((".", "?")), refusal.sentence
            assert msgspec.json.encode(state) == before, "a refusal changed the state"
            continue
        assert msgspec.json.encode(state) == before, "a command changed the old state"
        for event in outcome.events:
            game.narrate(state, event)
            state = game.evolve(state, event)
        assert state == outcome.state
        history += outcome.events
        game.verify(state)
        for viewer in (GM, PLAYERS[0], WATCHER):
            msgspec.json.encode(game.view(state, viewer))
        assert game.has_secrets(state) or game.view(state, GM) == game.view(state, WATCHER)
        assert not offered(game, state, WATCHER) and not game.forms(state, WATCHER)
        if invariant:
            invariant(state)

    stored = msgspec.json.decode(msgspec.json.encode(history), type=list[union(game.events)])
    assert functools.reduce(game.evolve, stored, start) == state, "the replay differs"
    assert msgspec.json.decode(msgspec.json.encode(state), type=game.state_type) == state
    return state, history


def told(game, house_rules, history):
    """Each line of a history, with the state just after it."""
    state = game.start(house_rules)
    for event in history:
        line, state = game.narrate(state, event), game.evolve(state, event)
        if line:
            yield line, state


def _next_command(game, state, seat, options, stale, rng):
    prompt = game.prompt(state, seat)
    forms = [*game.forms(state, seat), *([prompt.form] if prompt and prompt.form else [])]
    forms = [form for form in forms if all(field.kind != "file" for field in form.fields)]
    luck = rng.random()
    if prompt and luck < 0.65:
        return rng.choice(prompt.options).command
    if stale and luck > 0.9:
        return rng.choice(stale[-40:])
    if forms and (not options or rng.random() < 0.4):
        return game.read_command(fill(rng.choice(forms), rng))
    if options:
        return rng.choice(options).command
    raise Refusal("This seat has nothing to do.")
