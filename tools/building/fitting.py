"""Fitting the listener to people's guesses, and testing it on boards that it has not seen."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean

import numpy as np
from tqdm import tqdm

from engines.game import Refusal
from engines.meaning.book import graded
from engines.meaning.features import FEATURES, Clues, features
from engines.meaning.listener import heard_grades
from engines.meaning.lookup import Lookup
from engines.meaning.profiles import profile, senses_of
from engines.vectors import Bytes, Doubles, Flags, Indexes
from tools.guess_data import Trial

FOLDS = 5
SAME_BOARD = 0.8  # a board with this share of its words in another is a later turn of that game
# On standardised features. It spreads weight over features that agree, so that the spymaster,
# which searches every clue, cannot exploit the quirks of one.
RIDGE = 2.0
NEWTON_STEPS = 30


@dataclass(frozen=True)
class Evidence:
    """Trials as arrays, padded to the largest board."""

    trials: Sequence[Trial]
    features: Doubles  # trial, card, feature
    grades: Bytes  # the clue book's, by trial and card
    on_board: Flags
    picked: Doubles  # each card's share of the trial's guesses
    weight: Doubles  # each study counts the same, however many trials it has
    game: Indexes  # trials on the same board share a number


def gather(trials: Sequence[Trial], lookup: Lookup) -> Evidence:
    words = sorted({word for trial in trials for word in trial.board})
    clues = profile(sorted({trial.clue for trial in trials}), lookup)
    senses, cards = senses_of(words, lookup), profile(words, lookup)
    if not (all(senses) and cards.exact.all() and clues.exact.all()):
        raise Refusal("This needs the models, and they are not available: see the message above.")
    clue_rows = {clue: row for row, clue in enumerate(clues.words)}
    met: dict[str, set[str]] = {word: set() for word in words}  # a small share of all the clues
    for trial in trials:
        for word in trial.board:
            met[word].add(trial.clue)
    table = {}
    for card, word in enumerate(tqdm(words, desc="Features", leave=False)):
        given = sorted(met[word])
        rows = [clue_rows[clue] for clue in given]
        heard = Clues(given, {space: vectors[rows] for space, vectors in clues.vectors.items()})
        table[word] = dict(zip(given, features(cards, card, senses[card], heard).T, strict=True))
    shape = (len(trials), max(len(trial.board) for trial in trials))
    values = np.zeros((*shape, len(FEATURES)))
    on_board, picked = np.zeros(shape, bool), np.zeros(shape)
    grades = np.zeros(shape, np.int8)
    for row, trial in enumerate(trials):
        grades[row, : len(trial.board)] = heard_grades(trial.board, trial.clue)
        for card, word in enumerate(trial.board):
            values[row, card], on_board[row, card] = table[word][trial.clue], True
            picked[row, card] = fmean((word in g) / len(g) for g in trial.guesses)
    sizes = Counter(trial.study for trial in trials)
    weight = np.array([1 / sizes[trial.study] / len(sizes) for trial in trials])
    return Evidence(trials, values, grades, on_board, picked, weight, _games(trials))


def _games(trials: Sequence[Trial]) -> Indexes:
    firsts: list[set[str]] = []
    game_of = {}
    for board in sorted({trial.board for trial in trials}, key=lambda board: (-len(board), board)):
        same = (n for n, f in enumerate(firsts) if len(f & set(board)) >= SAME_BOARD * len(board))
        game_of[board] = next(same, len(firsts))
        if game_of[board] == len(firsts):
            firsts.append(set(board))
    return np.array([game_of[trial.board] for trial in trials])


def fit(evidence: Evidence, names: Sequence[str], rows: Flags | slice = slice(None)) -> Doubles:
    """A weight for each of FEATURES, zero but for `names`. None may be negative."""
    values, on_board = evidence.features[rows], evidence.on_board[rows]
    picked, weight = evidence.picked[rows], evidence.weight[rows]
    spread = values[on_board].std(axis=0) + 1e-9
    used = np.isin(FEATURES, names)
    while True:
        weights = np.zeros(len(FEATURES))
        weights[used] = _newton((values / spread)[..., used], on_board, picked, weight, RIDGE)
        if weights.min() >= 0:
            # The ridge settles the proportions; the scale that it shrank is then fitted freely.
            scores = values @ (weights / spread)
            fitted: Doubles = (
                weights / spread * _newton(scores[..., None], on_board, picked, weight, 1e-6)
            )
            return fitted
        used[weights.argmin()] = False


def _newton(
    values: Doubles, on_board: Flags, picked: Doubles, weight: Doubles, ridge: float
) -> Doubles:
    """The most likely weights of a conditional logit, in half steps, which do not overshoot."""
    weights = np.zeros(values.shape[-1])
    for _ in range(NEWTON_STEPS):
        scores = np.where(on_board, values @ weights, -np.inf)
        chances = np.exp(scores - scores.max(axis=1, keepdims=True))
        chances /= chances.sum(axis=1, keepdims=True)
        centred = values - np.einsum("tc,tcf->tf", chances, values)[:, None]
        gradient = np.einsum("t,tc,tcf->f", weight, picked, centred) - ridge * weights
        scaled = (centred * np.sqrt(chances * weight[:, None])[..., None]).reshape(picked.size, -1)
        weights += np.linalg.solve(scaled.T @ scaled + ridge * np.eye(len(weights)), gradient) / 2
    return weights


def held_out_scores(evidence: Evidence, names: Sequence[str]) -> Doubles:
    """Each trial's scores, from weights that were fitted without its board."""
    if evidence.game.max() + 1 < FOLDS:
        raise Refusal(f"Testing on unseen boards takes at least {FOLDS} different boards.")
    scores = np.zeros(evidence.picked.shape)
    for fold in range(FOLDS):
        held_out = evidence.game % FOLDS == fold
        scores[held_out] = evidence.features[held_out] @ fit(evidence, names, ~held_out)
    return scores


def held_out_graded(evidence: Evidence) -> Doubles:
    """As the listener scores: every feature, under the book's grades."""
    scores = held_out_scores(evidence, FEATURES)
    centred = (scores - np.median(scores[evidence.on_board])).astype(np.float32)
    return graded(centred, evidence.grades).astype(float)


def agreements(evidence: Evidence, scores: Doubles) -> Doubles:
    """For each trial, the mean share of a person's k guesses that lie in the top k."""
    shares = []
    for trial, row in zip(evidence.trials, scores, strict=True):
        ranking = [
            trial.board[card] for card in np.argsort(-row[: len(trial.board)], kind="stable")
        ]
        shares.append(np.mean([len(g & set(ranking[: len(g)])) / len(g) for g in trial.guesses]))
    return np.array(shares)
