"""A day's clues, written in advance for every set of agents that may be left to find.

They are stored with the board, so no update, setting or processor changes what anybody is told.
"""

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass
from itertools import chain, combinations

from engines.codenames.moves import Clue

Agents = tuple[int, ...]  # those still to find, in the board's order
CluesFor = Callable[[Agents], Sequence[Clue]]  # the best first


@dataclass(frozen=True)
class Script:
    """It is kept small, as every game under way has a copy."""

    clues: tuple[Clue, ...]
    choices: dict[int, tuple[int, ...]]  # indexes into `clues`, by a bit mask of the agents

    @classmethod
    def write(cls, agents: Agents, clues_for: CluesFor) -> "Script":
        indexes: dict[Clue, int] = {}
        choices = {
            _mask(left): tuple(indexes.setdefault(clue, len(indexes)) for clue in clues_for(left))
            for size in range(1, len(agents) + 1)
            for left in combinations(agents, size)
        }
        return cls(tuple(indexes), choices)

    def clues_for(self, left: Agents) -> list[Clue]:
        return [self.clues[index] for index in self.choices[_mask(left)]]


def next_clue(clues_for: CluesFor, left: Agents, given: Collection[str | None] = ()) -> Clue:
    """The best that is new: for all the agents left, or else for one of them."""
    for_one = (clue for agent in left for clue in clues_for((agent,)))
    best = clues_for(left)
    return next((clue for clue in chain(best, for_one) if clue.word not in given), best[0])


def _mask(cards: Iterable[int]) -> int:
    return sum(1 << card for card in cards)
