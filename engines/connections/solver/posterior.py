"""The `posterior` strategy: weigh every partition that agrees with the feedback."""

from collections.abc import Sequence

import numpy as np

from engines.connections.puzzle import GROUPS
from engines.connections.solver import feedback
from engines.connections.solver.feedback import Told
from engines.connections.solver.partitions import MEMBERS, totals
from engines.vectors import Doubles, Floats

WIDEST_GAP = 150  # between scores, so that the product of four weights is never rounded to zero


def chances(scores: Floats, told: Sequence[Told]) -> Doubles:
    """Each group's chance of being in the answer. A partition's log odds is its groups' scores."""
    weights = np.exp(np.maximum(scores - scores.max(), -WIDEST_GAP), dtype=np.float64)
    if feedback.near_misses(told):
        found = feedback.agreeing_partitions(told)
        odds = weights[found].prod(axis=0)
        summed = np.sum([np.bincount(groups, odds, len(MEMBERS)) for groups in found], axis=0)
    else:
        summed = totals(weights * feedback.allowed_groups(told))
    shares: Doubles = GROUPS * summed / summed.sum()
    return shares


def choose(scores: Floats, told: Sequence[Told]) -> int:
    """The likeliest group that has not been guessed."""
    likelihood = chances(scores, told)
    likelihood[[each.group for each in told]] = -1
    return int(likelihood.argmax())
