"""The AI's two skills, on bare words. Discord, `ask` and `bench` all come through here."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from random import Random

from engines.codenames.ai import contrastive, expected, montecarlo
from engines.codenames.ai.board import BanMaker, Board, Suggestion
from engines.meaning.described import DescribedListener, DescribedSpace, DescriptionReader
from engines.meaning.hearing import Ear, Reading, hear
from engines.meaning.listener import Listener
from engines.meaning.space import Space
from engines.vectors import Floats

HINTS = 3

Spymaster = Callable[[Board, Random], Suggestion]


class WordAI:
    def __init__(
        self,
        space: Space,
        listener: Listener,
        ban: BanMaker | None = None,
        ear: Ear = hear,
        reader: DescriptionReader | None = None,
    ) -> None:
        """`ban` and `ear` replace the board's own ban and `hear`, which know only English."""
        self.hear = ear
        self._ban = ban
        self._reader = reader or DescriptionReader(listener)
        self.space = space
        self.listener = listener
        self.spymasters: dict[str, Spymaster] = {
            "expected": lambda board, rng: expected.give_clue(board, listener, rng=rng),
            "contrastive": lambda board, _: contrastive.give_clue(board, space),
            "montecarlo": lambda board, rng: montecarlo.give_clue(board, space, rng),
        }

    def describing(self, descriptions: Mapping[str, str]) -> "WordAI":
        """The same AI, playing these cards by their descriptions."""
        if not descriptions:
            return self
        space = DescribedSpace(self.space, self._reader, descriptions)
        listener = DescribedListener(self.listener, self._reader, descriptions)

        def ear(clue: str) -> Reading:
            return Reading(clue) if listener.spells_out(clue) else self.hear(clue)

        return WordAI(space, listener, self._ban, ear, self._reader)

    def warm_up(self) -> None:
        """Load the tables now, so that the first player does not wait for them."""
        for spymaster in self.spymasters.values():
            spymaster(Board(team=("sun",)), Random(0))

    def give_clue(self, board: Board, strategy: str, rng: Random) -> Suggestion:
        return self.spymasters[strategy](self._with_ban(board), rng)

    def hints(self, board: Board) -> list[Suggestion]:
        """A few good clues for a person to choose from, each for different words."""
        best: dict[frozenset[str], Suggestion] = {}
        for suggestion in expected.suggestions(self._with_ban(board), self.listener):
            best.setdefault(frozenset(suggestion.targets), suggestion)
        return list(best.values())[:HINTS]

    def scores(self, words: Sequence[str], clue: str) -> Floats | None:
        """The listener's, for a clue as it was typed."""
        return self.listener.scores(words, self.hear(clue).text)

    def rank(self, words: Sequence[str], clue: str) -> list[int] | None:
        """Indexes into `words`, likeliest first; None if the clue means nothing to the AI."""
        scores = self.scores(words, clue)
        return None if scores is None else [int(card) for card in (-scores).argsort(kind="stable")]

    def _with_ban(self, board: Board) -> Board:
        return replace(board, ban=self._ban) if self._ban else board
