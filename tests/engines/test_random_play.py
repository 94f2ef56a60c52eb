"""What every game must pass. A new game adds its `Case`s to `CASES`."""

import json
from collections.abc import Callable
from dataclasses import dataclass, replace
from random import Random

import pytest

from engines.codenames import moves as cn
from engines.codenames.game import Codenames
from engines.connections import moves as cx
from engines.connections.game import Connections
from engines.connections.schedule import casual_puzzle
from engines.connections.solver.solver import Solver
from engines.connections.state import SOLVER
from engines.game import AIContext, IllegalMove
from engines.ghost import moves as gh
from engines.ghost.ai import GhostAI
from engines.ghost.dictionary import standard_dictionary
from engines.ghost.game import Ghost
from engines.meaning.lookup import Lookup
from engines.pictures.ai import PictureAI
from engines.pictures.decks import Decks
from engines.pictures.kit import PictureKit

MOST_STEPS = 2000


@dataclass
class Case:
    fixture: str
    options: dict
    any_move: Callable  # legal or not
    # A state that differs only in what the seat (None: the public) must not know.
    other_secrets: Callable
    out_of_turn: tuple = ()  # the kinds of move that any seat may make
    needs_a_winner: bool = True


def any_codenames_move(state, rng):
    card = rng.randrange(-1, 26)
    word = rng.choice(["calendar", "two words", None, rng.choice(state.cards)])
    clue = cn.Clue(word, rng.choice([None, *range(11)]), (card % 25,))
    return rng.choice(
        [
            clue,
            clue,
            cn.Guess(card),
            cn.Guess(card),
            cn.Pass(),
            cn.Peek(),
            cn.AskAgain(),
            cn.Hint(),
            cn.Withdraw(),
        ]
    )


def other_codenames_secrets(state, seat, rng):
    key = list(state.key)
    if seat is None or seat.endswith("guessers"):
        hidden = [card for card in range(len(key)) if card not in state.revealed]
        for card, other in zip(hidden, rng.sample(hidden, len(hidden)), strict=True):
            key[card] = state.key[other]

    def reworded(turn):
        entitled = seat == f"{turn.team}-spymaster" or (
            turn.peeked and seat == f"{turn.team}-guessers"
        )
        if entitled or not turn.clue:
            return turn
        return replace(turn, clue=replace(turn.clue, targets=(rng.randrange(25),)))

    return replace(state, key=tuple(key), turns=tuple(map(reworded, state.turns)))


CASES = {
    f"codenames-{name}": Case("codenames", options, any_codenames_move, other_codenames_secrets)
    for name, options in {
        "teams": {},
        "solo": {"mode": "solo"},
        "house-rules": {"relaxed": True, "aloud": True, "spymaster": "contrastive"},
    }.items()
}


def other_duet_secrets(state, seat, rng):
    """Each key that the seat does not hold, shuffled among the cards that nobody has touched."""
    touched = {card for turn in state.turns for card in turn.guesses}
    keys = {"red-side": list(state.key), "blue-side": list(state.blue_key)}
    cards = [card for card in range(25) if card not in touched]
    if seat:  # only cards alike on one's own key swap, so that the keys overlap as they must
        cards = [card for card in cards if keys[seat][card] is keys[seat][cards[0]]]
    order = rng.sample(cards, len(cards))
    for key in keys.values():
        for card, colour in zip(cards, [key[other] for other in order], strict=True):
            key[card] = colour
    turns = [
        replace(turn, clue=replace(turn.clue, targets=(rng.randrange(25),)))
        if turn.clue and seat != f"{turn.team}-side"
        else turn
        for turn in state.turns
    ]
    red, blue = map(tuple, keys.values())
    return replace(state, key=red, blue_key=blue, turns=tuple(turns))


PICTURES = {"deck": "openmoji", "picture_clues": True}
CASES |= {
    "pictures": Case(
        "pictures", {**PICTURES, "size": 20}, any_codenames_move, other_codenames_secrets
    ),
    "pictures-words": Case(
        "pictures",
        {"deck": "openmoji", "mode": "solo"},
        any_codenames_move,
        other_codenames_secrets,
    ),
    **{
        f"{kind}-duet": Case(
            kind,
            {**options, "mode": "duet"},
            any_codenames_move,
            other_duet_secrets,
            out_of_turn=(cn.Guess,),  # by a side that has passed, in sudden death
            needs_a_winner=False,
        )
        for kind, options in {"codenames": {}, "pictures": PICTURES}.items()
    },
}


def any_ghost_move(state, rng):
    play = gh.Play(rng.choice("aeiorstnl7"), front=rng.random() < 0.2)
    proof = gh.Prove(state.fragment + rng.choice(["", "s", "ing", "!"]))
    others = [gh.Challenge(), gh.Call(), gh.Accept(), gh.Reject(), gh.Hint()]
    return rng.choice([play, play, play, proof, *others])


CASES |= {
    f"ghost-{name}": Case("ghost", options, any_ghost_move, lambda state, *_: state, (gh.Call,))
    for name, options in {
        "two": {"playing": ["a", "b"], "level": "original"},
        "five": {"playing": list("abcde"), "variant": "super", "calls": "manual", "level": "hard"},
    }.items()
}


def any_connections_move(state, rng):
    guess = cx.Guess(tuple(rng.sample(state.order, rng.choice([3, 4, 4]))))
    right = cx.Guess(rng.choice(state.puzzle.groups).words)
    return rng.choice([guess, right, right, cx.Hint(), cx.Shuffle(rng.getrandbits(8))])


def other_connections_secrets(state, seat, rng):
    """The groups that this seat has not found or been told of, renamed and with tiles swapped."""
    if seat != SOLVER and state.players.done:
        return state
    known = () if seat == SOLVER else (*state.players.levels_found, *state.hints)
    hidden = [group for group in state.puzzle.groups if group.level not in known]
    words = [word for group in hidden for word in group.words]
    rng.shuffle(words)
    groups = [
        replace(group, name="OTHER", words=tuple(words.pop() for _ in range(4)))
        if group in hidden
        else group
        for group in state.puzzle.groups
    ]
    return replace(state, puzzle=replace(state.puzzle, groups=tuple(groups)))


CASES |= {
    f"connections-{name}": Case(
        "connections",
        {"today": "2031-03-14", "race": race},
        any_connections_move,
        other_connections_secrets,
        needs_a_winner=False,
    )
    for name, race in {"shared": False, "race": True}.items()
}


@pytest.fixture(scope="module")
def connections(models):
    return Connections(casual_puzzle, Solver(models).guess)


@pytest.fixture(scope="module")
def pictures(models):
    return Codenames(PictureKit(Decks(models.home), PictureAI(Lookup(models))), "pictures")


@pytest.fixture(scope="module")
def ghost():
    return Ghost(GhostAI(standard_dictionary()))


def round_trip(game, state):
    return game.load(json.loads(json.dumps(game.dump(state))))


def step(game, case, state, rng):
    """A move by the AI, by the clock or at random. Only the last may be refused."""
    seats = [seat.id for seat in game.seats(case.options)]
    seat, dice = rng.choice(game.to_act(state)), rng.random()
    if dice < 0.2:
        context = AIContext(case.options, frozenset(seats), rng)
        return game.apply(state, seat, game.ai_move(game.view(state, seat), context))
    if dice < 0.23 and hasattr(case.options, "timer"):
        return game.apply(state, seat, game.timeout(state))
    seat = seat if dice < 0.8 else rng.choice(seats)
    try:
        after = game.apply(state, seat, move := case.any_move(state, rng))
    except IllegalMove as refusal:
        assert str(refusal).endswith(".")
        return state
    assert seat in game.to_act(state) or isinstance(move, case.out_of_turn)
    return after


@pytest.mark.parametrize("seed", range(15))
@pytest.mark.parametrize("name", CASES)
def test_random_play_ends_survives_json_and_leaks_nothing(request, name, seed):
    case, rng = CASES[name], Random(seed)
    game = request.getfixturevalue(case.fixture)
    case = replace(case, options=game.options_type.load(case.options))
    assert game.options_type.load(json.loads(json.dumps(case.options.dump()))) == case.options
    seats = [seat.id for seat in game.seats(case.options)]
    state = game.deal(case.options, {}, rng)
    for _ in range(MOST_STEPS):
        assert round_trip(game, state) == state
        if game.outcome(state):
            break
        assert game.outcome(round_trip(game, game.stop(state))).abandoned
        for seat in (None, *seats):
            assert game.view(state, seat) == game.view(case.other_secrets(state, seat, rng), seat)
        before, state = state, step(game, case, round_trip(game, state), rng)
        assert game.turn(state) >= game.turn(before)
        if game.to_act(state) not in (game.to_act(before), ()):
            assert game.turn(state) > game.turn(before)
    assert game.outcome(state).winners or not case.needs_a_winner
    assert game.to_act(state) == ()
