"""A table as text: finding its header and its delimiter, and cutting its rows."""

import csv
import io
import re
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from engines.connections.files.drafts import Draft
from engines.connections.files.limits import MOST_PUZZLES, check_parts
from engines.connections.files.tables import (
    Columns,
    Row,
    count_ahead,
    find_columns,
    read_row,
    table_drafts,
)
from engines.game import Refusal

DELIMITERS = ",;\t|"
HEADER_SEARCH = 100  # rows: room for any title and notes above the table
TALLEST_ROW = 20  # lines: a quote still open after these was never meant to span them
LONGEST_ROW = 20_000  # characters, well inside the csv module's own limit for a cell
TEXT_FORMULA = re.compile(r'="(.*)"')  # how exports stop a spreadsheet from reading 007 as 7


def delimited_drafts(text: str) -> list[Draft] | None:
    """None if the text has no header that names a word and a group."""
    for delimiter, columns in _headers(text):
        if not columns.missing:
            if text.count("\n") > MOST_PUZZLES:
                _count_ahead(text, delimiter, columns)
            return table_drafts(_rows(text, delimiter))
    return None


def refuse_incomplete_header(text: str) -> None:
    """Name the column that keeps a table from being one of puzzles."""
    for _, columns in _headers(text):
        if len(columns.missing) == 1 and len(columns.header) > 1:
            raise Refusal(f"The table has no {columns.missing[0]} column.")


def _count_ahead(text: str, delimiter: str, columns: Columns) -> None:
    records = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=True)
    with suppress(csv.Error):  # a stray quote, which only the slow reading gets past
        if any(find_columns(cells) == columns for cells in islice(records, HEADER_SEARCH)):
            count_ahead(records, columns)


def _headers(text: str) -> Iterator[tuple[str, Columns]]:
    for delimiter in DELIMITERS:
        if delimiter in text:
            for _, cells in islice(_records(text, delimiter), HEADER_SEARCH):
                if not any(": " in cell for cell in cells):  # as in BOOK: PAGE, TITLE, WORD, INK
                    yield delimiter, find_columns(cells)


def _rows(text: str, delimiter: str) -> Iterator[Row]:
    columns = None
    for number, cells in _records(text, delimiter):
        # A header may come again, even in another order, where two files were joined.
        if columns is None or not any(cell.isdecimal() for cell in cells):
            header = find_columns(cells)
            if not header.missing and (columns is None or {*header.header} == {*columns.header}):
                columns = header
                continue
        if columns:
            row = read_row(f"line {number}", cells, columns)
            if not _is_remark(row, cells, columns):
                yield row


def _is_remark(row: Row, cells: list[str], columns: Columns) -> bool:
    """A title, comment, ruled line or total, which has no part of a group."""
    if not "".join(cells).strip("-=: "):
        return True
    is_comment = cells[0].startswith("#") and len(cells) < len(columns.header) and not row.level
    return is_comment or not (any(row.words) or row.name)


def _records(text: str, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    """Each row with its first line's number. An unclosed quote spoils its own line, no more."""
    source = (line[:LONGEST_ROW] for line in io.StringIO(text))
    ahead = deque(islice(source, TALLEST_ROW))
    number = 1
    while ahead:
        check_parts(number, "lines")
        reader = csv.reader(ahead, delimiter=delimiter, skipinitialspace=True, strict=True)
        try:
            cells, height = next(reader), reader.line_num
        except csv.Error:
            alone = csv.reader([ahead[0]], delimiter=delimiter, skipinitialspace=True)
            cells, height = next(alone), 1
        if any(map(str.strip, cells)):
            yield number, [_unwrapped(cell) for cell in cells]
        number += height
        for _ in range(height):
            ahead.popleft()
        ahead.extend(islice(source, height))


def _unwrapped(cell: str) -> str:
    formula = cell.startswith("=") and TEXT_FORMULA.fullmatch(cell)
    return formula[1] if formula else cell
