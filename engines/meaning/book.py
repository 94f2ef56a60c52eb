"""The clue book: for each of its clues, a model's grade of the link to every likely card."""

from collections.abc import Iterator, Sequence
from enum import IntEnum
from functools import cache

import numpy as np

from engines.shipped import read_lines
from engines.vectors import Bytes
from engines.words.text import run_together


class Grade(IntEnum):
    UNGRADED = -1  # the book lacks the clue or the card
    UNRELATED = 0
    FAINT = 1
    FAIR = 2
    STRONG = 3


PARTS = (Grade.STRONG, Grade.FAIR, Grade.FAINT)  # of a line, in order


def entries(line: str) -> Iterator[tuple[str, Grade]]:
    """The cards of `clue: strong, strong | fair | faint`."""
    for grade, part in zip(PARTS, line.partition(":")[2].split("|"), strict=True):
        yield from ((card, grade) for card in part.strip().split(", ") if card)


class Book:
    def __init__(self, lines: Sequence[str]) -> None:
        self.clues = tuple(line.partition(":")[0] for line in lines)  # names have capitals
        self._columns = {run_together(clue): column for column, clue in enumerate(self.clues)}
        self.cards = tuple(sorted({card for line in lines for card, _ in entries(line)}))
        self.rows = {card: row for row, card in enumerate(self.cards)}
        # One more row and column, at index -1, stand for all that the book lacks.
        self.table: Bytes = np.zeros((len(self.cards) + 1, len(lines) + 1), np.int8)
        self.table[-1] = self.table[:, -1] = Grade.UNGRADED
        for column, line in enumerate(lines):
            for card, grade in entries(line):
                self.table[self.rows[card], column] = grade

    def column(self, clue: str) -> int:
        """Of a clue in any spacing; -1 if the book lacks it."""
        return self._columns.get(run_together(clue), -1)


@cache
def book() -> Book:
    return Book(read_lines("codenames/book.txt"))
