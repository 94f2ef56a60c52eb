"""The `profiles` strategy: a mix of heuristics for each colour, and the best set of four groups.

A *slot* is a colour still to be solved, and a *set* fills each slot with a group of the tiles
left. Only sets that agree with the feedback are ranked, which is the sweep after each mistake:
a wrong guess removes the sets with a group one tile from it, a near miss those two tiles from it.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import permutations

import numpy as np

from engines.connections.puzzle import GROUP_SIZE, GROUPS, Result
from engines.connections.solver.feedback import Told, agreeing_partitions, allowed_groups
from engines.connections.solver.heuristics import THRESHOLDS, Heuristics
from engines.connections.solver.partitions import MEMBERS, Partitions, overlaps
from engines.vectors import Flags, Floats

Weights = Sequence[Mapping[str, float]]  # for each level, each heuristic's weight
Slots = dict[int, Floats]  # for each open level, every group's score

GROUP_PROFILE_WEIGHTS: Weights = (
    {"embedding": 1.25, "phrase": 1.0, "insertion": 0.0, "homophone": 0.0},
    {"embedding": 1.25, "phrase": 1.0, "insertion": 0.0, "homophone": 0.0},
    {"embedding": 0.025, "phrase": 0.05, "insertion": 1.0, "homophone": 0.0},
    {"embedding": 0.01, "phrase": 0.0, "insertion": 0.0, "homophone": 1.0},
)
# With purple first: the level and heuristic to lead with, and those for after one wrong guess.
WORDPLAY_CHANCES = ((3, "homophone"), (2, "insertion"))
SETS_AT_ONCE = 50_000  # keeps the ranking within a few megabytes


@dataclass(frozen=True)
class Profiles:
    heuristics: Heuristics
    weights: Weights = GROUP_PROFILE_WEIGHTS
    purple_first: bool = False

    def choose(self, told: Sequence[Told]) -> int:
        slots = self._slots(told)
        chosen = _assign_levels(self._current_set(told), slots)
        for group in chosen.values():
            if (miss := _last_near_miss(told)) is not None and _one_tile_from(miss)[group]:
                return group
        if self.purple_first and not self._gave_up_wordplay(told):
            level, heuristic = WORDPLAY_CHANCES[self._wrong_wordplay(told)]
            if level in chosen and self.weights[level].get(heuristic):
                shortlist = self.heuristics.scores(heuristic, allowed_groups(told))
                if shortlist[chosen[level]]:
                    return chosen[level]
        return chosen[max(chosen, key=lambda level: slots[level][chosen[level]])]

    def _current_set(self, told: Sequence[Told]) -> list[int]:
        """The set in play. A correct guess is evidence for the set that it came from."""
        solved = _solved(told)
        if told and told[-1].result == Result.CORRECT:
            kept = self._current_set(told[:-1])
            if told[-1].group in kept:
                return [group for group in kept if group not in solved]
        sets = self._sets(told)
        unsolved = sets.T[~np.isin(sets.T, list(solved))] if solved else sets.T
        sets = unsolved.reshape(sets.shape[1], -1).T
        slots = self._slots(told)
        bonus = np.zeros(len(MEMBERS), np.float32)
        if (miss := _last_near_miss(told)) is not None:
            # A swap of one tile earns its score under the profile that made the miss.
            profile = max(self._slots(told[:-1]).values(), key=lambda scores: scores[miss])
            bonus = profile * _one_tile_from(miss)
        parts = np.array_split(sets, sets.shape[1] // SETS_AT_ONCE + 1, axis=1)
        ranked = np.concatenate([_totals(part, slots) + bonus[part].sum(axis=0) for part in parts])
        return [int(group) for group in sets[:, ranked.argmax()]]

    def _sets(self, told: Sequence[Told]) -> Partitions:
        if self._gave_up_wordplay(told):
            plain = ~self._is_wordplay()
            plain[list(_solved(told))] = True
            if (sets := agreeing_partitions(told, plain)).size:
                return sets
        return agreeing_partitions(told)

    def _slots(self, told: Sequence[Told]) -> Slots:
        """A solved group takes its colour away; if that is not told, the one that it fits best."""
        levels = set(range(GROUPS))
        unplaced = []
        for group, level in _solved(told).items():
            if level in levels:
                levels.remove(level)
            else:
                unplaced.append(group)
        slots = {level: self._profile(level, told) for level in sorted(levels)}
        for group in unplaced:
            del slots[max(slots, key=lambda level: slots[level][group])]
        return slots

    def _profile(self, level: int, told: Sequence[Told]) -> Floats:
        used = {name: weight for name, weight in self.weights[level].items() if weight}
        allowed = allowed_groups(told)
        scores = np.zeros(len(MEMBERS), np.float32)
        for name, weight in used.items():
            scores += weight / sum(used.values()) * self.heuristics.scores(name, allowed)
        return scores

    def _is_wordplay(self) -> Flags:
        found = np.zeros(len(MEMBERS), np.bool_)
        for name in THRESHOLDS:
            if any(profile.get(name) for profile in self.weights):
                found |= getattr(self.heuristics, name) > 0
        return found

    def _wrong_wordplay(self, told: Sequence[Told]) -> int:
        wrong = {each.group for each in told if each.result == Result.WRONG}
        return int(self._is_wordplay()[list(wrong)].sum())

    def _gave_up_wordplay(self, told: Sequence[Told]) -> bool:
        return self.purple_first and self._wrong_wordplay(told) >= len(WORDPLAY_CHANCES)


def _solved(told: Sequence[Told]) -> dict[int, int | None]:
    return {each.group: each.level for each in told if each.result == Result.CORRECT}


def _last_near_miss(told: Sequence[Told]) -> int | None:
    return told[-1].group if told and told[-1].result == Result.ONE_AWAY else None


def _one_tile_from(miss: int) -> Floats:
    """1 for each group that differs from the miss by one tile."""
    return np.asarray(overlaps(miss) == GROUP_SIZE - 1, np.float32)


def _totals(sets: Partitions, slots: Slots) -> Floats:
    """Each set's total, with its groups in the slots that suit them best."""
    fits = [scores.take(sets) for scores in slots.values()]
    best = np.full(sets.shape[1], -np.inf, np.float32)
    for order in permutations(range(len(slots))):
        np.maximum(best, sum(fit[place] for fit, place in zip(fits, order, strict=True)), out=best)
    return best


def _assign_levels(groups: Sequence[int], slots: Slots) -> dict[int, int]:
    """A set's group for each open level."""
    seatings = (dict(zip(slots, order, strict=True)) for order in permutations(groups))
    return max(seatings, key=lambda seating: sum(slots[at][g] for at, g in seating.items()))
