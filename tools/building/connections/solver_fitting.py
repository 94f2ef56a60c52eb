"""Fitting the solver's networks to solved puzzles, by Adam."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from engines.connections.solver.features import ONE, PAIRS, Features, pool
from engines.connections.solver.network import Network, Scorer
from engines.connections.solver.posterior import chances
from engines.vectors import Floats

# The loss's slope at each score of one puzzle, given the scores and the puzzle's true groups.
Slope = Callable[[Floats, list[int]], Floats]


@dataclass(frozen=True)
class Example:
    features: Features
    answer: list[int]  # its four groups


# Chosen on the latest fifth of the fitting puzzles, held out.
UNITS = 32
PAIR_EPOCHS, GROUP_EPOCHS = 12, 5
RATE = 0.002
DECAY = 0.3  # of the weights, a step and a unit of rate
DROPOUT = 0.1  # the share of the features hidden in each step

MOMENTUM, SQUARES_MOMENTUM = 0.9, 0.999
PAIR_PRIOR = -1.4  # the log odds that two tiles are in one group: 3 to 12


def fit(examples: Sequence[Example], without: tuple[str, ...]) -> Scorer:
    """A scorer that reads no feature whose name starts with one of `without`."""
    answers = [example.answer for example in examples]
    tables = [example.features.pairs for example in examples]
    pairs = _train(tables, without, answers, _pair_slope, PAIR_EPOCHS)
    tables = [each.features.groups | pool(pairs(each.features.pairs)) for each in examples]
    return Scorer(pairs, _train(tables, without, answers, _partition_slope, GROUP_EPOCHS))


def _pair_slope(scores: Floats, answer: list[int]) -> Floats:
    """Logistic loss on whether each pair is in one group."""
    together = np.zeros(len(ONE), np.float32)
    together[PAIRS[:, answer]] = 1
    slope: Floats = (1 + np.tanh((scores + PAIR_PRIOR) / 2)) / 2 - together
    return slope


def _partition_slope(scores: Floats, answer: list[int]) -> Floats:
    """The log likelihood of the true partition among all of them: the posterior's own loss."""
    slope = chances(scores, []).astype(np.float32)
    slope[answer] -= 1
    return slope


def _train(
    tables: Sequence[Mapping[str, Floats]],
    without: tuple[str, ...],
    answers: Sequence[list[int]],
    slope_of: Slope,
    epochs: int,
) -> Network:
    rng = np.random.default_rng(0)
    names = [name for name in tables[0] if not name.startswith(without)]
    boards = [np.stack([table[name] for name in names], dtype=np.float32).T for table in tables]
    mean = np.mean([board.mean(axis=0) for board in boards], axis=0)
    spread = np.sqrt(np.mean([((board - mean) ** 2).mean(axis=0) for board in boards], axis=0))
    spread = np.maximum(spread, 0.02)  # else a feature that is nearly never on would swamp the rest
    for board in boards:
        board -= mean
        board /= spread
    hidden = rng.normal(0, len(names) ** -0.5, (len(names), UNITS)).astype(np.float32)
    output = rng.normal(0, 0.1, UNITS).astype(np.float32)
    bias, linear = np.zeros_like(output), np.zeros_like(mean)
    weights = (hidden, bias, output, linear)
    moments = [(np.zeros_like(each), np.zeros_like(each)) for each in weights]
    order = np.concatenate([rng.permutation(len(boards)) for _ in range(epochs)])
    for step, index in enumerate(order, 1):
        shown = (rng.random(len(names)) >= DROPOUT) / (1 - DROPOUT)
        rows = boards[index] * shown.astype(np.float32)
        active = np.maximum(rows @ hidden + bias, 0)
        slope = slope_of(active @ output + rows @ linear, answers[index])
        slope[np.abs(slope) < 1e-12] = 0  # subnormal numbers are slow
        inner = np.outer(slope, output) * (active > 0)
        gradients = (rows.T @ inner, inner.sum(axis=0), slope @ active, slope @ rows)
        rate = RATE * (1 - step / len(order))
        for weight, gradient, (first, second) in zip(weights, gradients, moments, strict=True):
            first += (1 - MOMENTUM) * (gradient - first)
            second += (1 - SQUARES_MOMENTUM) * (gradient**2 - second)
            size = np.sqrt(second / (1 - SQUARES_MOMENTUM**step)) + 1e-6
            weight -= rate * (first / size + DECAY * weight)
    hidden /= spread[:, None]  # so that the network takes features as they come
    return Network(names, hidden, bias - mean @ hidden, output, linear / spread)
