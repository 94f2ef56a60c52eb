from dataclasses import replace
from random import Random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from engines.codenames.ai import expected
from engines.codenames.ai.board import Board
from engines.codenames.ai.odds import Payoffs, expected_payoffs, win_chance
from engines.codenames.standard import standard_deck


def every_way(own, wrong, payoffs, count, found=0):
    """The expected payoff, by following every order of guesses."""
    if found.bit_count() == count:
        return payoffs.stop[found]
    left = [card for card in range(len(own)) if not found >> card & 1]
    right = sum(own[c] * every_way(own, wrong, payoffs, count, found | 1 << c) for c in left)
    return (right + wrong @ payoffs.wrong[:, found]) / (own[left].sum() + wrong.sum())


@given(st.integers(0, 2**32), st.integers(1, 5))
def test_expected_payoffs_are_exact(seed, cards):
    rng = np.random.default_rng(seed)
    own, wrong = np.exp(3 * rng.normal(size=(cards, 2))), np.exp(3 * rng.normal(size=(3, 2)))
    payoffs = Payoffs(rng.normal(size=2**cards), rng.normal(size=(3, 2**cards)))
    slowly = [
        [every_way(own[:, clue], wrong[:, clue], payoffs, count) for clue in range(2)]
        for count in range(1, cards + 1)
    ]
    assert expected_payoffs(own, wrong, payoffs, cards) == pytest.approx(np.array(slowly))


def test_the_race_favours_whoever_has_fewer_cards_and_the_move():
    chances = np.array([win_chance(np.arange(10, dtype=np.float32), n) for n in range(1, 10)])
    assert (np.diff(chances, axis=1) < 0).all()
    assert (np.diff(chances[:, 1:], axis=0) > 0).all()
    assert (chances[:, 0] == 1).all()
    assert chances[0, 1] == pytest.approx(0.15 / 1.15)  # they stall, and then it is the reverse
    assert 0.3 < chances[7, 8] < 0.5


def mean_count(ai, enemy_cards):
    """On the same words, so that only the score differs."""
    counts = []
    for seed in range(150):
        cards = tuple(Random(seed).sample(standard_deck(), 15))
        enemy, neutral = cards[3 : 3 + enemy_cards], cards[3 + enemy_cards : 14]
        counts.append(
            expected.give_clue(Board(cards[:3], enemy, neutral, cards[14:]), ai.listener).count
        )
    return np.mean(counts)


def test_it_is_careful_when_ahead_and_bolder_the_nearer_the_other_team_is(ai):
    ahead, behind, last_chance = (mean_count(ai, enemy_cards) for enemy_cards in (8, 2, 1))
    assert ahead < behind < last_chance


def test_it_gives_up_a_good_clue_that_also_fits_the_assassin(ai):
    board = Board(("banana", "peach", "violin"), ("rocket", "desk"), ("castle",), ("sword",))
    fruit = expected.give_clue(board, ai.listener)
    assert set(fruit.targets) == {"banana", "peach"}
    wary = expected.give_clue(replace(board, assassin=("mango",)), ai.listener)
    assert wary.clue != fruit.clue
    assert ai.rank([*wary.targets, "mango"], wary.clue)[-1] == wary.count


def test_cards_that_share_a_later_clue_are_worth_leaving_together():
    own = np.array([[1e4, 0], [1e4, 0], [0, 1e4]])  # the first clue fits two cards, the second one
    saved = expected._turns_saved(own, np.ones((3, 2)), most=9)
    assert saved[0b011] == saved[0b111] == pytest.approx(1, abs=0.01)
    assert saved[0b101] == saved[0b110] == 0


@pytest.mark.parametrize(
    ("clue", "card", "fair"),
    [
        *[("bird", "zebra", False), ("mammal", "owl", False), ("vegetable", "bacon", False)],
        *[("bird", "owl", True), ("chicken", "nugget", True), ("hawaii", "pearl", True)],
    ],
)
def test_a_target_must_be_more_than_alike(ai, clue, card, fair):
    links = ai.listener.fair_links([card], ai.listener.clue_scores([card]))
    assert links[0, ai.listener.clues.index(clue)] == fair


@pytest.mark.parametrize("sizes", [(1, 0, 0, 0), (9, 0, 0, 0), (2, 1, 0, 3), (60, 30, 9, 1)])
def test_any_shape_of_board_gets_a_clue(ai, sizes):
    cards = iter(Random(0).sample(standard_deck(), sum(sizes)))
    board = Board(*(tuple(next(cards) for _ in range(size)) for size in sizes))
    given = expected.give_clue(board, ai.listener)
    assert given.targets and set(given.targets) <= set(board.team)
    assert ai.listener.scores(given.targets, given.clue).min() > 0.7
