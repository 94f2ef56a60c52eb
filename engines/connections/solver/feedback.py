"""What the feedback so far says of the answer."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from engines.connections.puzzle import GROUP_SIZE, Feedback, Result, check_tiles, tile_key
from engines.connections.solver import partitions
from engines.connections.solver.partitions import MEMBERS, TILES, Partitions, overlaps
from engines.game import Refusal
from engines.vectors import Flags

# How many tiles a true group cannot have in common with a guess that got this result.
RULED_OUT = {Result.CORRECT: (1, 2, 3), Result.ONE_AWAY: (2, 4), Result.WRONG: (3, 4)}


@dataclass(frozen=True)
class Told:
    """Feedback, with its guess as a group."""

    group: int
    result: Result
    level: int | None = None


def check_history(words: Sequence[str], history: Sequence[Feedback]) -> list[Told]:
    """The feedback by group; refused, naming the contradiction, if no partition agrees with it."""
    if len(words) != TILES:
        raise Refusal(f"A board has {TILES} tiles, not {len(words)}.")
    check_tiles(words)
    places = {tile_key(word): place for place, word in enumerate(words)}
    told = []
    for number, feedback in enumerate(history, 1):
        for word in feedback.words:
            if tile_key(word) not in places:
                raise Refusal(f"Guess {number} has {word}, which is not on the board.")
        tiles = {places[tile_key(word)] for word in feedback.words}
        if not len(tiles) == len(feedback.words) == GROUP_SIZE:
            raise Refusal(f"Guess {number} must have {GROUP_SIZE} different tiles.")
        told.append(Told(partitions.group_of(tiles), feedback.result, feedback.level))
    if not _is_possible(told):
        raise Refusal(_contradiction(told))
    return told


def allowed_groups(told: Sequence[Told]) -> Flags:
    """The groups that no single piece of feedback rules out."""
    allowed = np.ones(len(MEMBERS), np.bool_)
    for each in told:
        allowed &= ~np.isin(overlaps(each.group), RULED_OUT[each.result])
    return allowed


def agreeing_partitions(told: Sequence[Told], among: Flags | None = None) -> Partitions:
    """Every partition that would have given this feedback."""
    allowed = allowed_groups(told)
    found = partitions.partitions(allowed if among is None else allowed & among)
    for group in near_misses(told):  # else its four tiles could lie in four groups
        found = found[:, (overlaps(group) == GROUP_SIZE - 1)[found].any(axis=0)]
    return found


def near_misses(told: Sequence[Told]) -> set[int]:
    return {each.group for each in told if each.result == Result.ONE_AWAY}


def _is_possible(told: Sequence[Told]) -> bool:
    if near_misses(told):
        return agreeing_partitions(told).size > 0
    return bool(partitions.totals(allowed_groups(told).astype(np.float64)).any())


def _contradiction(told: Sequence[Told]) -> str:
    """The first impossible feedback, and earlier guesses that are all needed to make it so."""
    last = next(index for index in range(len(told)) if not _is_possible(told[: index + 1]))
    reasons = list(range(last))
    for index in reversed(range(last)):
        others = [reason for reason in reasons if reason != index]
        if not _is_possible([told[each] for each in (*others, last)]):
            reasons = others
    *most, final = (str(reason + 1) for reason in reasons)
    given = f"guesses {', '.join(most)} and {final}" if most else f"guess {final}"
    return f"Guess {last + 1} cannot be {told[last].result.replace('_', ' ')}, given {given}."
