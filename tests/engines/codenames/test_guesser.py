from itertools import combinations
from math import prod
from random import Random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from engines.codenames.ai.guesser import inclusion_chances
from engines.codenames.ai.languages import Languages
from engines.codenames.moves import AskAgain, Clue
from engines.codenames.options import Options
from engines.codenames.standard import standard_game
from engines.codenames.state import Ending, State, Turn
from engines.codenames.teams import Colour
from engines.game import AIContext
from engines.models.client import Models

RED = ("violin", "trumpet", "lobster", "tennis", "castle", "pencil")
BLUE = ("rocket", "wallet", "desert", "pillow", "hammer", "vampire")
OTHERS = ("ladder", "tomato", "mirror", "tractor")
CARDS = RED + BLUE + OTHERS
KEY = (*[Colour.RED] * 6, *[Colour.BLUE] * 6, *[Colour.NEUTRAL] * 3, Colour.ASSASSIN)
BLUE_STALLS = Turn(Colour.BLUE, None, (), Ending.TIMED_OUT)


def turn_after(game, clue, earlier=()):
    state = State(CARDS, KEY, Colour.RED, turns=(*earlier, Turn(Colour.RED, clue)))
    while state.open_turn:
        move = game.ai_move(
            game.view(state, "red-guessers"), AIContext(Options(), frozenset(), Random(0))
        )
        state = game.apply(state, "red-guessers", move)
    return state.turns[-1]


def words(turn):
    return [CARDS[card] for card in turn.guesses]


@given(st.lists(st.floats(1e-6, 1), min_size=1, max_size=7), st.integers(1, 7))
def test_inclusion_chances_are_exact(weights, size):
    sets = {
        s: prod(weights[i] for i in s)
        for s in combinations(range(len(weights)), min(size, len(weights)))
    }
    slowly = [
        sum(w for s, w in sets.items() if i in s) / sum(sets.values()) for i in range(len(weights))
    ]
    assert inclusion_chances(np.array(weights), size) == pytest.approx(slowly)


@pytest.mark.parametrize("count", [2, 3, None])
def test_it_takes_what_is_clear_and_stops_when_unsure(codenames, count):
    turn = turn_after(codenames, Clue("orchestra", count))
    assert (set(words(turn)), turn.ending) == ({"violin", "trumpet"}, Ending.PASSED)
    assert turn.remarks[0].sureness > 0.5


def test_it_uses_the_extra_guess_for_an_earlier_clue(codenames):
    missed = Turn(Colour.RED, Clue("orchestra", 2), (0, CARDS.index("ladder")), Ending.PLAYED)
    turn = turn_after(codenames, Clue("seafood", 1), (missed, BLUE_STALLS))
    assert words(turn) == ["lobster", "trumpet"]
    assert [remark.recalled for remark in turn.remarks] == [None, 0]


def test_an_earlier_clue_that_was_finished_earns_no_extra_guess(codenames):
    done = Turn(Colour.RED, Clue("orchestra", 1), (0,), Ending.PASSED)
    assert words(turn_after(codenames, Clue("seafood", 1), (done, BLUE_STALLS))) == ["lobster"]


def test_a_count_of_zero_points_away(codenames):
    assert "tractor" not in words(turn_after(codenames, Clue("farm", 0)))


@pytest.mark.parametrize(
    ("clue", "card"),
    [
        ("Wimbledon", "tennis"),
        ("Nosferatu", "vampire"),
        ("moolah", "wallet"),
        ("Elon Musk", "rocket"),
        ("Stradivarius", "violin"),
    ],
)
def test_it_takes_names_and_slang(ai, clue, card):
    assert CARDS[ai.rank(CARDS, clue)[0]] == card


def test_a_clue_that_means_nothing_to_it_costs_no_turn(ai_without_models, home):
    game = standard_game(Languages(ai_without_models, Models(home, free_memory=lambda: 0)))
    state = State(CARDS, KEY, Colour.RED, turns=(Turn(Colour.RED, Clue("xqzzv", 1)),))
    move = game.ai_move(
        game.view(state, "red-guessers"), AIContext(Options(), frozenset(), Random(0))
    )
    assert move == AskAgain()
    assert game.to_act(game.apply(state, "red-guessers", move)) == ("red-spymaster",)
