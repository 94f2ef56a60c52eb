import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engines.pictures import earth_mover
from engines.pictures.tables import score_table
from engines.vectors import unit
from tests.packages import needs_models


def random_sets(sizes, seed=0):
    rng = np.random.default_rng(seed)
    return [unit(rng.normal(size=(size, 6))) for size in sizes]


def assert_all_pairs_equal_pots(sets):
    found = np.full((len(sets), len(sets)), np.nan)
    for rows, columns, block in earth_mover.all_pairs(sets):
        found[np.ix_(rows, columns)], found[np.ix_(columns, rows)] = block, block.T
    emd = earth_mover.pot().emd2
    wanted = [[emd([], [], (1 - one @ other.T).astype(float)) for other in sets] for one in sets]
    assert found == pytest.approx(np.array(wanted), abs=1e-5)


@needs_models
def test_five_captions_a_side_give_pots_distance_without_calling_it(monkeypatch):
    monkeypatch.delattr(earth_mover, "_by_pot")
    monkeypatch.setattr(earth_mover, "BLOCK", 7)
    assert_all_pairs_equal_pots(random_sets([5] * 30))


@needs_models
def test_any_mix_of_up_to_five_captions_needs_no_call_to_pot(monkeypatch):
    monkeypatch.delattr(earth_mover, "_by_pot")
    assert_all_pairs_equal_pots(random_sets([3, 1, 5, 2, 4] * 5))


@needs_models
@settings(max_examples=25)
@given(st.lists(st.integers(1, 13), min_size=1, max_size=7), st.integers(0, 99))
def test_any_counts_of_captions_give_pots_distance(sizes, seed):
    assert_all_pairs_equal_pots(random_sets(sizes, seed))


@needs_models
def test_scores_run_from_0_for_the_furthest_pair_to_100_for_the_same_captions_in_any_order():
    sets = random_sets([5, 5, 2, 6, 1])
    sets.append(sets[0][::-1])
    pairs = []
    scores = score_table(sets, pairs.append)
    assert scores.dtype == np.uint8
    assert (scores == scores.T).all()
    assert (scores.min(), scores[0, 5], set(scores.diagonal())) == (0, 100, {100})
    assert pairs[-1] == len(sets) ** 2
