"""`contrastive` and `montecarlo`, against their formulas written out plainly."""

from dataclasses import replace
from itertools import combinations
from random import Random

import numpy as np
import pytest

from engines.codenames.ai import contrastive, montecarlo
from engines.codenames.ai.board import Board
from engines.codenames.clue_rule import check_clue
from engines.codenames.standard import standard_deck

SMALL = Board(("india", "flower", "bowl", "beer"), ("engine", "bee"), ("pine", "car"), ("knife",))


def random_board(seed):
    cards = tuple(Random(seed).sample(standard_deck(), 25))
    return Board(cards[:9], cards[9:17], cards[17:24], cards[24:])


def plain_score(space, clue, targets, board, margins, metric):
    def distances(words):
        one, *others = space.vectors([clue, *words])
        return [1 - one @ o if metric == "cosine" else np.linalg.norm(one - o) for o in others]

    own = distances(targets)
    return (
        np.mean(own)
        + max(0, max(own) - min(distances(board.enemy)) + margins.enemy)
        + max(0, max(own) - min(distances(board.neutral)) + margins.neutral)
        + max(0, max(own) - min(distances(board.assassin)) + margins.assassin)
    )


@pytest.mark.parametrize("metric", contrastive.METRICS)
def test_each_subsets_clue_has_the_published_score_and_beats_the_others(ai, metric):
    margins = contrastive.Margins(0.2, 0.3, 0.5)
    listing = list(contrastive.best_per_subset(SMALL, ai.space, margins, metric))
    assert len({scored.targets for scored in listing}) == 2**4 - 1
    for scored in listing:
        scores = {
            other.clue: plain_score(ai.space, other.clue, scored.targets, SMALL, margins, metric)
            for other in listing
        }
        assert scored.score == pytest.approx(scores[scored.clue], abs=1e-4)
        assert scored.score == pytest.approx(min(scores.values()), abs=1e-4)


@pytest.mark.parametrize("seed", range(3))
def test_the_shortcut_finds_what_trying_every_subset_finds(ai, seed):
    board = random_board(seed)
    distances = contrastive.Distances(board, ai.space, contrastive.DEFAULT_MARGINS, "cosine")
    legal = np.array([board.taboo.allows(clue) for clue in ai.space.clues])
    tried = []
    for size in range(1, len(board.team) + 1):
        for subset in map(list, combinations(range(len(board.team)), size)):
            to_targets = distances.team[subset]
            related = size == 1 or to_targets.max(axis=0) <= 1 - ai.space.threshold
            scores = np.where(legal & related, distances.scores(to_targets), np.inf)
            value = scores.min() - contrastive.TARGET_BONUS * size
            tried.append((value, ai.space.clues[scores.argmin()], {board.team[c] for c in subset}))
    given = contrastive.give_clue(board, ai.space)
    assert (given.clue, set(given.targets)) == min(tried)[1:]


def test_simulated_turns_draw_cards_in_proportion_to_their_weights():
    luck = np.random.default_rng(0).standard_exponential((4, 100_000))
    counts = montecarlo.right_guesses(np.array([0.5, 0.3, 0.0, 0.2]), own=3, luck=luck)
    both = 0.5 * 0.3 / 0.5 + 0.3 * 0.5 / 0.7
    assert np.bincount(counts) / len(counts) == pytest.approx([0.2, 0.8 - both, both], abs=0.01)


def test_every_spymaster_gives_legal_new_clues_for_its_own_words(ai):
    for strategy in ai.spymasters:
        for seed in range(10):
            board = random_board(seed)
            for _ in range(4):
                given = ai.give_clue(board, strategy, Random(seed))
                assert check_clue(given.clue, board.words, relaxed=False)
                assert given.clue not in board.used
                assert given.targets and set(given.targets) <= set(board.team)
                board = replace(board, used=(*board.used, given.clue))


def test_every_spymaster_sees_an_obvious_group_and_keeps_to_a_cap(ai):
    board = Board(("banana", "peach", "cherry", "hammer"), ("violin",), ("castle",), ("rocket",))
    for strategy in ai.spymasters:
        assert {"banana", "peach", "cherry"} <= set(
            ai.give_clue(board, strategy, Random(0)).targets
        )
        assert ai.give_clue(replace(board, most=2), strategy, Random(0)).count == 2


@pytest.mark.parametrize("seed", range(5))
def test_contrastive_claims_no_card_that_is_unrelated_to_its_clue(ai, seed):
    given = ai.give_clue(random_board(seed), "contrastive", Random(0))
    cosines = ai.space.vectors(given.targets) @ ai.space.vectors([given.clue])[0]
    assert given.count == 1 or cosines.min() >= ai.space.threshold - 0.01
