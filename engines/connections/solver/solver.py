"""The solver as its callers see it: sixteen tiles and the feedback in, a guess out."""

from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

from engines.connections.puzzle import GROUPS, Feedback, Puzzle, Result, is_over, judge, tile_key
from engines.connections.solver import posterior
from engines.connections.solver.evidence import gather
from engines.connections.solver.features import describe
from engines.connections.solver.feedback import check_history
from engines.connections.solver.heuristics import Heuristics
from engines.connections.solver.knowledge import Knowledge, look_up, tile_text
from engines.connections.solver.network import shipped_scorer
from engines.connections.solver.partitions import MEMBERS
from engines.connections.solver.profiles import GROUP_PROFILE_WEIGHTS, Profiles, Weights
from engines.game import Refusal
from engines.meaning.lookup import Lookup
from engines.models.client import Models
from engines.vectors import Floats

STRATEGIES = ("posterior", "profiles")
CACHED_BOARDS = 64  # about 60 kB each


class Solver:
    """Safe to call from any thread. A guess depends on the tiles and the feedback alone."""

    def __init__(self, models: Models, cache: Path | None = None) -> None:
        self._lookup = Lookup(models, cache)
        self._scores = lru_cache(CACHED_BOARDS)(self._score)
        self._heuristics = lru_cache(CACHED_BOARDS)(self._heuristics_of)

    def guess(
        self,
        words: Sequence[str],
        history: Sequence[Feedback],
        strategy: str = "posterior",
        weights: Weights = GROUP_PROFILE_WEIGHTS,
        purple_first: bool = False,
    ) -> tuple[str, ...]:
        """Four of the tiles, in the order given. The last two options are for `profiles`."""
        if strategy not in STRATEGIES:
            raise Refusal(f"There is no such strategy. Choose one of: {', '.join(STRATEGIES)}.")
        board = tuple(sorted(words, key=tile_key))  # so that the order given tells nothing
        told = check_history(board, history)
        if len({each.group for each in told if each.result == Result.CORRECT}) == GROUPS:
            raise Refusal("All four groups have been found, so there is nothing left to guess.")
        if strategy == "posterior":
            group = posterior.choose(self._scores(board), told)
        else:
            group = Profiles(self._heuristics(board), weights, purple_first).choose(told)
        chosen = {board[tile] for tile in MEMBERS[group]}
        return tuple(word for word in words if word in chosen)

    def play(
        self,
        puzzle: Puzzle,
        strategy: str = "posterior",
        weights: Weights = GROUP_PROFILE_WEIGHTS,
        purple_first: bool = False,
    ) -> list[Feedback]:
        """A whole game by the real rules."""
        history: list[Feedback] = []
        while not is_over(history):
            guess = self.guess(puzzle.words, history, strategy, weights, purple_first)
            history.append(judge(puzzle, guess))
        return history

    def _score(self, board: tuple[str, ...]) -> Floats:
        known = look_up(board, self._lookup)
        return shipped_scorer(_best_scorer(known))(describe(gather(known)))

    def _heuristics_of(self, board: tuple[str, ...]) -> Heuristics:
        texts = [tile_text(word) for word in board]
        return Heuristics(texts, self._lookup.vectors_or_stand_ins("minilm", texts))


def _best_scorer(known: Knowledge) -> str:
    if known.tags is None:
        return "light"
    return "wordnet" if known.glosses is None else "full"
