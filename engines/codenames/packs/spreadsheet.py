"""The `word` column of a spreadsheet's CSV."""

import csv
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from engines.codenames.packs.lines import Entry, is_comment
from engines.game import Refusal

HEADINGS = ("word", "words")
DELIMITERS = ",;\t|"
LAST_HEADER = 30  # lines with something on them; titles and notes may come first
LONGEST_HEADER = 10_000
MOST_TITLES = 3  # above a lone heading
SAMPLE = 50  # rows


@dataclass(frozen=True)
class Header:
    index: int
    delimiter: str
    cells: list[str]

    @property
    def column(self) -> int | None:
        names = [cell.rstrip(":").lower() for cell in self.cells]
        return next((names.index(name) for name in HEADINGS if name in names), None)


def find_header(lines: list[str], filled: list[int], lone_heading: bool) -> Header | None:
    """`filled` has the indexes of the lines that are neither blank nor comments."""
    # A column of row numbers is often headed #, which would make its header a comment.
    numbered = [n for n, line in enumerate(lines[:LAST_HEADER]) if line[:2] in ("#,", "#;", "#\t")]
    candidates = sorted([*filled[:LAST_HEADER], *numbered])
    for place, index in enumerate(candidates):
        if "word" not in lines[index].lower() or len(lines[index]) > LONGEST_HEADER:
            continue
        below = [lines[n] for n in islice((n for n in filled if n > index), SAMPLE)]
        for delimiter in sorted(DELIMITERS, key=lambda d: -sum(d in row for row in below)):
            header = Header(index, delimiter, [c.strip() for c in _cells(lines[index], delimiter)])
            if header.column is None:
                continue
            if len(header.cells) > 1:
                rows = sum(delimiter in row for row in below)
                if 2 * rows > len(below) or place == header.column == 0:
                    return header
            elif lone_heading and (place == 0 or _follows_title(lines, index, place)):
                return header
    return None


def _follows_title(lines: list[str], index: int, place: int) -> bool:
    return place <= MOST_TITLES and not lines[index - 1] and any(lines[index + 1 : index + 2])


def column_entries(lines: list[str], header: Header) -> Iterator[Entry]:
    column, index = header.column or 0, header.index + 1
    while index < len(lines):
        line, span = lines[index], 1
        if line.strip(header.delimiter) and not is_comment(line):
            if len(header.cells) == 1 and line[0] != '"':
                cells = [line]  # with one column, a comma is part of the entry
            else:
                cells, span = _row(lines, index, header.delimiter)
            if column < len(cells) and [c.strip() for c in cells] != header.cells:
                yield Entry(index + 1, cells[column])
            elif len(cells) == 1 < len(header.cells):
                yield Entry(index + 1, line, "not in the word column")
        index += span


def _row(lines: list[str], index: int, delimiter: str) -> tuple[list[str], int]:
    """The cells, and how many lines they took: a quoted one may have line breaks."""
    if '"' not in lines[index]:
        return lines[index].split(delimiter), 1
    rest = (lines[n] + "\n" for n in range(index, len(lines)))
    reader = csv.reader(rest, delimiter=delimiter, skipinitialspace=True, strict=True)
    try:
        return next(reader), reader.line_num
    except csv.Error as error:
        if reader.line_num > 1:
            raise Refusal(f"A quotation mark on line {index + 1} is never closed.") from error
        return _cells(lines[index], delimiter), 1


def _cells(line: str, delimiter: str) -> list[str]:
    try:
        return next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
    except csv.Error:  # a cell past the module's limit on size
        return line.split(delimiter)
