"""How well the spymasters play, and how well the listener agrees with people."""

from collections.abc import Iterator, Sequence

import numpy as np

from engines.codenames.ai.word_ai import WordAI
from engines.codenames.rules import BOARD_SIZE
from engines.game import Refusal
from engines.meaning.features import ASSOCIATION, BLEND, FEATURES
from engines.meaning.lookup import Lookup
from tools.benchmarks.solo_games import Judge, play_boards
from tools.building import fitting
from tools.guess_data import Trial

RESAMPLES = 1000
LISTENERS = {
    "MiniLM cosine": ("minilm",),
    "mpnet cosine": ("mpnet",),
    "the blend": BLEND,
    "with associations": BLEND + ASSOCIATION,
    "with GPT-2: shipped": FEATURES,
}


def spymasters(
    ai: WordAI, judge: Judge, words: Sequence[str], boards: int, seed: int
) -> Iterator[str]:
    deck = [word for word in words if judge.knows(word)]
    if len(deck) < BOARD_SIZE:
        raise Refusal(
            f"A board takes {BOARD_SIZE} words, and the judge knows {len(deck)} of these."
        )
    yield f"{boards} boards from the {len(deck)} of {len(words)} words that the judge knows"
    yield f"{'spymaster':14}{'wins':24}{'turns a win':22}lost to the assassin"
    for strategy in ai.spymasters:
        wins, turns, assassins = play_boards(ai.give_clue, strategy, judge.rank, deck, boards, seed)
        yield f"{strategy:14}{wins:24}{turns:22}{assassins}"


def listeners(trials: Sequence[Trial], lookup: Lookup) -> Iterator[str]:
    evidence = fitting.gather(trials, lookup)
    study_of = np.array([trial.study for trial in trials])
    studies = sorted(set(study_of))
    yield f"{'listener':22}{'agreement, unseen boards':28}{'  '.join(studies)}"
    for name, features in LISTENERS.items():
        shares = fitting.agreements(evidence, fitting.held_out_scores(evidence, features))
        resampled = [
            _resample(shares[study_of == s], evidence.game[study_of == s]) for s in studies
        ]
        low, high = np.quantile(np.mean(resampled, axis=0), [0.025, 0.975])
        overall = f"{shares @ evidence.weight:.3f} ({low:.3f} to {high:.3f})"
        each = "  ".join(f"{shares[study_of == s].mean():<{len(s)}.3f}" for s in studies)
        yield f"{name:22}{overall:28}{each}".rstrip()


def _resample(shares: np.ndarray, games: np.ndarray) -> np.ndarray:
    """Means over whole boards drawn with replacement: clues on one board are not independent."""
    _, board_of = np.unique(games, return_inverse=True)
    totals, sizes = np.bincount(board_of, shares), np.bincount(board_of)
    drawn = np.random.default_rng(0).integers(len(sizes), size=(RESAMPLES, len(sizes)))
    means: np.ndarray = totals[drawn].sum(axis=1) / sizes[drawn].sum(axis=1)
    return means
