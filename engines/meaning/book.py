"""The clue book: for each of its clues, a model's grade of the link to every likely card."""

from collections import defaultdict
from collections.abc import Sequence
from enum import IntEnum
from functools import cache
from itertools import count

import numpy as np

from engines.shipped import read_lines
from engines.vectors import Bytes, Floats, Indexes
from engines.words import affixes
from engines.words.forms import english_forms
from engines.words.text import run_together


class Grade(IntEnum):
    UNGRADED = -1  # the book lacks the clue or the card
    UNRELATED = 0
    FAINT = 1
    FAIR = 2
    STRONG = 3
    REFERENCE = 4  # in no line: a person gave one of the card's references


PARTS = (Grade.STRONG, Grade.FAIR, Grade.FAINT)  # of a line, in order
# By grade, with UNGRADED last: a link's score, and the share of the blend's that it adds.
LEVELS = np.array([0, 0.9, 1.45, 1.9, 2.3, 0], np.float32)
SHARES = np.array([0.6, 0.6, 0.6, 0.6, 0.6, 1], np.float32)


def graded(scores: Floats, grades: Bytes) -> Floats:
    """The grade sets a link's level, and the blend tells links of one grade apart."""
    return LEVELS[grades] + SHARES[grades] * scores


def parts(line: str) -> dict[Grade, list[str]]:
    """The cards of `clue: strong, strong | fair | faint`."""
    texts = (text.strip() for text in line.partition(":")[2].split("|"))
    return {grade: text.split(", ") for grade, text in zip(PARTS, texts, strict=True) if text}


class Book:
    def __init__(self, lines: Sequence[str]) -> None:
        self.clues = tuple(line.partition(":")[0] for line in lines)  # names have capitals
        self._columns = {run_together(clue): column for column, clue in enumerate(self.clues)}
        rows: defaultdict[str, int] = defaultdict(count().__next__)
        cells: dict[Grade, tuple[list[int], list[int]]] = {grade: ([], []) for grade in PARTS}
        for column, line in enumerate(lines):
            for grade, cards in parts(line).items():
                cells[grade][0].extend(map(rows.__getitem__, cards))
                cells[grade][1].extend([column] * len(cards))
        self.cards, self.rows = tuple(rows), dict(rows)
        # One more row and column, at index -1, stand for all that the book lacks.
        self.table: Bytes = np.zeros((len(rows) + 1, len(lines) + 1), np.int8)
        self.table[-1] = self.table[:, -1] = Grade.UNGRADED
        for grade, places in cells.items():
            self.table[places] = grade

    def column(self, clue: str) -> int:
        """Of a clue in any spacing; -1 if the book lacks it."""
        return self._columns.get(run_together(clue), -1)

    def nearest_column(self, clue: str) -> int:
        """As `column`, but PIRATES may stand for PIRATE, or JUMP for JUMPING."""
        letters = run_together(clue)
        bases = sorted(affixes.without_ending(letters, affixes.INFLECTIONS), key=len, reverse=True)
        found = (form for form in (letters, *bases, f"{letters}s") if form in self._columns)
        return next((self._columns[f] for f in found if english_forms().are_forms(f, letters)), -1)

    def grades(self, cards: Sequence[str], columns: Indexes | list[int]) -> Bytes:
        """A row for each folded card."""
        return self.table[[self.rows.get(card, -1) for card in cards]][:, columns]

    def best_cards(self, clue: str) -> list[str]:
        """Those with the clue's highest grade."""
        grades = self.table[:-1, self.column(clue)]
        return [self.cards[row] for row in np.flatnonzero(grades >= max(grades.max(), Grade.FAIR))]


@cache
def book() -> Book:
    return Book(read_lines("codenames/book.txt"))
