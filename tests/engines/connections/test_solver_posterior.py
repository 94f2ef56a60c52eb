from itertools import combinations

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engines.connections.puzzle import Feedback, Result
from engines.connections.solver.feedback import Told, agreeing_partitions, check_history
from engines.connections.solver.partitions import MEMBERS, group_of, partitions, totals
from engines.connections.solver.posterior import chances
from engines.game import Refusal

LETTERS = "ABCDEFGHIJKLMNOP"
RESULTS = {4: Result.CORRECT, 3: Result.ONE_AWAY}


def result(answer, guess):
    return RESULTS.get(max(len(set(group) & set(guess)) for group in answer), Result.WRONG)


def every_partition(tiles):
    if not tiles:
        yield ()
    for three in combinations(tiles[1:], 3):
        for rest in every_partition([tile for tile in tiles[1:] if tile not in three]):
            yield ((tiles[0], *three), *rest)


def history(*entries):
    return [Feedback(tuple(entry[:4]), Result(entry[5:])) for entry in entries]


def test_every_partition_is_counted_and_listed_once():
    listed = partitions(np.ones(len(MEMBERS), bool))
    assert listed.shape == (4, 2_627_625)
    assert set(np.bincount(listed.ravel())) == set(totals(np.ones(len(MEMBERS)))) == {5775}


@settings(max_examples=15)
@given(st.permutations(range(16)), st.lists(st.permutations(range(16)), max_size=4))
def test_the_posterior_equals_brute_force(order, shuffles):
    answer = [order[start : start + 4] for start in range(0, 16, 4)]
    guesses = [answer[0], (*answer[1][:3], answer[2][0]), *(tiles[:4] for tiles in shuffles)]
    scores = np.random.default_rng(order).normal(size=len(MEMBERS)).astype(np.float32)
    for made in (guesses[:1], guesses):
        told = [Told(group_of(guess), result(answer, guess)) for guess in made]
        expected, count = np.zeros(len(MEMBERS)), 0
        for rest in every_partition(sorted(order[4:])):
            if all(result((answer[0], *rest), guess) == result(answer, guess) for guess in made):
                groups = [group_of(group) for group in (answer[0], *rest)]
                expected[groups] += np.exp(scores[groups].sum())
                count += 1
        assert agreeing_partitions(told).shape[1] == count
        assert chances(scores, told) == pytest.approx(4 * expected / expected.sum(), abs=1e-5)


def test_one_away_needs_three_tiles_in_one_group():
    assert agreeing_partitions([Told(0, Result.ONE_AWAY)]).shape[1] == 4 * 12 * 5775


def test_feedback_that_the_scores_thought_impossible_still_gives_chances():
    scores = np.full(len(MEMBERS), -5000, np.float32)
    scores[0] = 5000
    assert chances(scores, [Told(0, Result.WRONG)]).sum() == pytest.approx(4)


@pytest.mark.parametrize(
    ("entries", "message"),
    [
        (
            ["ABCD correct", "EFGH wrong", "ABEF one_away"],
            "Guess 3 cannot be one away, given guess 1",
        ),
        (["ABCD wrong", "ABCD correct"], "Guess 2 cannot be correct, given guess 1"),
        (
            ["ABCD one_away", "ABEF correct", "IJKL wrong"],
            "Guess 2 cannot be correct, given guess 1",
        ),
        (["ABCD correct", "EFGH correct", "IJKL correct", "MNOP wrong"], "guesses 1, 2 and 3"),
        (["ABCZ wrong"], "Guess 1 has Z, which is not on the board"),
        (["ABCa wrong"], "Guess 1 must have 4 different tiles"),
    ],
)
def test_bad_feedback_is_named(entries, message):
    with pytest.raises(Refusal, match=message):
        check_history(LETTERS, history(*entries))


def test_feedback_that_agrees_passes_in_any_case():
    check_history(LETTERS, history("abce one_away", "ABEF wrong", "dcba correct", "ABEF wrong"))


def test_a_board_needs_sixteen_different_tiles():
    with pytest.raises(Refusal, match="16 tiles, not 15"):
        check_history(LETTERS[1:], [])
    with pytest.raises(Refusal, match="repeated"):
        check_history(f"b{LETTERS[1:]}", [])
