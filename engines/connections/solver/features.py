"""Evidence as numbers: a column of features for each pair of tiles, and for each group."""

from dataclasses import dataclass
from itertools import combinations

import numpy as np

from engines.connections.puzzle import GROUP_SIZE
from engines.connections.solver.evidence import Evidence
from engines.connections.solver.partitions import MEMBERS, TILES
from engines.vectors import Floats

MOST_HUBS = 96  # of each affinity; the rest fit no four tiles well
ONE, OTHER = np.triu_indices(TILES, 1)
_PAIR_OF = np.zeros((TILES, TILES), np.intp)
_PAIR_OF[ONE, OTHER] = np.arange(len(ONE))
# Each group's six pairs. The first and the last have no tile in common.
PAIRS = np.stack([_PAIR_OF[one, other] for one, other in combinations(MEMBERS.T, 2)])
_PAIRS_OF_MEMBER = [
    [index for index, pair in enumerate(combinations(range(GROUP_SIZE), 2)) if member in pair]
    for member in range(GROUP_SIZE)
]
# Likenesses that describe a group directly, as well as through the learned score of its pairs.
POOLED = ("linked", "mpnet", "gpt2", "gloss", "homophone", "start", "end", "same end", "same start")


@dataclass(frozen=True)
class Features:
    pairs: dict[str, Floats]
    groups: dict[str, Floats]


def describe(evidence: Evidence) -> Features:
    pairs: dict[str, Floats] = {}
    groups: dict[str, Floats] = {}
    likenesses = dict(evidence.likenesses)
    for name, affinity in evidence.affinities.items():
        hubs = _best_hubs(affinity)
        likenesses[f"{name} hub"] = np.minimum(hubs[:, None], hubs[None]).max(axis=2)
        groups |= {f"{name}: {how}": column for how, column in _hub_features(hubs).items()}
    for name, likeness in likenesses.items():
        pairs[name] = likeness[ONE, OTHER]
        pairs[f"{name}: centred"] = _centred(pairs[name])
        if name in POOLED:
            groups[f"{name}: mean pair"] = pairs[name][PAIRS].mean(axis=0)
            groups[f"{name}: least pair"] = pairs[name][PAIRS].min(axis=0)
    for name, trait in evidence.traits.items():
        pairs[f"{name}: less"] = np.minimum(trait[ONE], trait[OTHER])
        pairs[f"{name}: more"] = np.maximum(trait[ONE], trait[OTHER])
        pairs[f"{name}: board"] = np.full(len(ONE), trait.mean())
        groups[f"{name}: least"] = trait[MEMBERS.T].min(axis=0)
        groups[f"{name}: spread"] = trait[MEMBERS.T].std(axis=0)
    return Features(pairs, groups)


def pool(pair_scores: Floats) -> dict[str, Floats]:
    """Group features from the learned score of each pair."""
    within = pair_scores[PAIRS]
    ties = np.sort(within[_PAIRS_OF_MEMBER].mean(axis=1), axis=0)
    best = _square(pair_scores, -np.inf).max(axis=1)[MEMBERS.T]
    return {
        **{f"pair {rank}": row for rank, row in enumerate(np.sort(within, axis=0))},
        **{f"member {rank}": row for rank, row in enumerate(ties)},
        "pairs centred": _centred(pair_scores)[PAIRS].mean(axis=0),
        # Tiles that are like nothing on the board are often the wordplay group.
        "best tie: mean": best.mean(axis=0),
        "best tie: most": best.max(axis=0),
    }


def _square(pairs: Floats, diagonal: float) -> Floats:
    square = np.full((TILES, TILES), diagonal, np.float32)
    square[ONE, OTHER] = square[OTHER, ONE] = pairs
    return square


def _centred(pairs: Floats) -> Floats:
    """Less each tile's likeness to the board at large."""
    usual = _square(pairs, 0).sum(axis=1) / (TILES - 1)
    centred: Floats = pairs - usual[ONE] - usual[OTHER] + usual.mean()
    return centred


def _best_hubs(affinity: Floats) -> Floats:
    """The columns in which three or four tiles stand out most, and one that fits no tile."""
    ranked = np.sort(affinity.T, axis=1)
    promise = ranked[:, -GROUP_SIZE] + ranked[:, 1 - GROUP_SIZE] - affinity.mean(axis=0)
    best = np.argsort(-promise, kind="stable")[:MOST_HUBS]
    return np.hstack([affinity[:, best], np.zeros((TILES, 1), np.float32)])


def _hub_features(hubs: Floats) -> dict[str, Floats]:
    """How well each group fits the hub that suits it best, in four senses of fitting."""
    low, high = np.minimum(hubs[ONE], hubs[OTHER]), np.maximum(hubs[ONE], hubs[OTHER])
    front, back = PAIRS[0], PAIRS[-1]
    least = np.minimum(low[front], low[back])
    second = np.minimum(np.maximum(low[front], low[back]), np.minimum(high[front], high[back]))
    inside = (low + high)[front] + (low + high)[back]
    outside = (hubs.sum(axis=0) - inside) / (TILES - GROUP_SIZE)
    return {
        "all four": least.max(axis=1),
        "three": (least + second - outside).max(axis=1),
        "only these": (least - outside).max(axis=1),
        "on average": (inside / GROUP_SIZE - outside).max(axis=1),
    }
