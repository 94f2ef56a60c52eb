"""The AI's two skills, on bare words. Discord, `ask` and `bench` all come through here."""

from collections.abc import Callable, Sequence
from random import Random

from engines.codenames import contrastive, montecarlo
from engines.codenames.board import Board, Suggestion
from engines.game import Refusal
from engines.semantics.space import Space

Spymaster = Callable[[Board, Random], Suggestion]


class WordAI:
    def __init__(self, space: Space) -> None:
        self.space = space
        self.spymasters: dict[str, Spymaster] = {
            "contrastive": lambda board, _: contrastive.give_clue(board, space),
            "montecarlo": lambda board, rng: montecarlo.give_clue(board, space, rng),
        }

    def warm_up(self) -> None:
        """Load the tables now, so that the first player does not wait for them."""
        for spymaster in self.spymasters.values():
            spymaster(Board(team=("sun",)), Random(0))

    def give_clue(self, board: Board, strategy: str, rng: Random) -> Suggestion:
        if strategy not in self.spymasters:
            known = ", ".join(self.spymasters)
            raise Refusal(f"There is no strategy {strategy!r}. Choose one of: {known}.")
        return self.spymasters[strategy](board, rng)

    def rank(self, words: Sequence[str], clue: str) -> list[int] | None:
        """Indexes into `words`, likeliest first; None if the clue means nothing to the AI."""
        vectors = self.space.vectors([clue, *words])
        if not vectors[0].any():
            return None
        return [int(card) for card in (-(vectors[1:] @ vectors[0])).argsort(kind="stable")]
