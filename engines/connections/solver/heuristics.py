"""The four heuristics of the `profiles` strategy. Each gives every group a score up to 1."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations

import numpy as np

from engines.connections.puzzle import GROUP_SIZE
from engines.connections.solver import tables, wordplay
from engines.connections.solver.evidence import closest_pairs
from engines.connections.solver.features import ONE, OTHER, PAIRS
from engines.connections.solver.partitions import MEMBERS
from engines.meaning import lexicon
from engines.vectors import Flags, Floats, unit

HEURISTICS = ("embedding", "phrase", "insertion", "homophone")
# The least mean cosine of a changed group. False homophones can be oddly confident.
THRESHOLDS = {"insertion": 0.55, "homophone": 0.58}
SHORTLIST = 3  # groups that each of those two may put forward
GLOBAL_CANDIDATE_PREFILTER = 0  # groups, best by embedding, that get a phrase score; 0 for all


@dataclass(eq=False)
class Heuristics:
    """One board's scores, each computed when it is first needed."""

    texts: Sequence[str]
    minilm: Floats
    prefilter: int = GLOBAL_CANDIDATE_PREFILTER

    def scores(self, heuristic: str, allowed: Flags) -> Floats:
        scores: Floats = getattr(self, heuristic)
        if heuristic in THRESHOLDS:
            return _only_best(scores * allowed, scores * allowed, SHORTLIST)
        if heuristic == "phrase" and self.prefilter:
            return _only_best(scores, np.where(allowed, self.embedding, -1), self.prefilter)
        return scores

    @cached_property
    def embedding(self) -> Floats:
        """The mean cosine of a group's pairs."""
        vectors = _uncentred(self.minilm)
        means: Floats = (vectors @ vectors.T)[ONE, OTHER][PAIRS].mean(axis=0)
        return means

    @cached_property
    def phrase(self) -> Floats:
        """The strengths of four phrases with one word, multiplied: weak ones arise by chance."""
        strengths = np.hstack(
            [[tables.phrase_partners(text, place) for text in self.texts] for place in (0, 1)]
        )
        best = np.zeros(len(MEMBERS), np.float32)
        for context in strengths.T[(strengths > 0).sum(axis=0) >= GROUP_SIZE]:
            best = np.maximum(best, context[MEMBERS.T].prod(axis=0))
        return best

    @cached_property
    def insertion(self) -> Floats:
        return self._wordplay_scores("insertion")

    @cached_property
    def homophone(self) -> Floats:
        return self._wordplay_scores("homophone")

    def _wordplay_scores(self, play: str) -> Floats:
        """The mean cosine of the best choice of one reading a tile; 0 below the threshold."""
        readings = [wordplay.readings(play, text) for text in self.texts]
        vectors = [_uncentred(unit(lexicon.table("minilm")[rows])) for rows in readings]
        bounds = closest_pairs(vectors, vectors)[ONE, OTHER][PAIRS].mean(axis=0)
        playable = np.array([bool(rows) for rows in readings])[MEMBERS].all(axis=1)
        scores = np.zeros(len(MEMBERS), np.float32)
        for group in np.flatnonzero(playable & (bounds >= THRESHOLDS[play])):
            tiles = MEMBERS[group]
            choices = np.ix_(*(range(len(readings[tile])) for tile in tiles))
            summed = np.zeros((), np.float32)
            for (one, mine), (other, theirs) in combinations(zip(tiles, choices, strict=True), 2):
                cosines = vectors[one] @ vectors[other].T
                cosines[np.equal.outer(readings[one], readings[other])] = -np.inf  # the same word
                summed = summed + cosines[mine, theirs]
            scores[group] = summed.max() / len(PAIRS)
        return np.where(scores >= THRESHOLDS[play], scores, 0)


def _only_best(scores: Floats, ranked_by: Floats, count: int) -> Floats:
    kept = np.zeros_like(scores)
    best = np.argsort(-ranked_by, kind="stable")[:count]
    kept[best] = scores[best]
    return kept


def _uncentred(directions: Floats) -> Floats:
    """MiniLM's own unit vectors, which the thresholds are for, from the lexicon's centred ones."""
    centre = lexicon.table("minilm-centre")
    along = directions @ centre
    lengths = np.sqrt(along**2 + 1 - centre @ centre) - along
    vectors: Floats = centre + lengths[:, None] * directions
    return vectors
