"""Delimited text as rows. A stray quote spoils its own line, and no more."""

import csv
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

DELIMITERS = ",;\t|"
TALLEST_ROW = 40  # lines: a quote still open after these was never meant to span them
STATED_DELIMITER = re.compile(r'"?sep=([!#-~\t])"?[,;\s]*', re.IGNORECASE)  # Excel's first line
TEXT_FORMULA = re.compile(r'="(.*)"')  # how exports stop a spreadsheet from reading 007 as 7


class Row(NamedTuple):
    line: int
    cells: list[str]  # as written, spaces and all
    height: int = 1  # in lines


def delimiters_of(lines: Sequence[str]) -> str:
    """Those worth trying, the likeliest first."""
    stated = STATED_DELIMITER.fullmatch(lines[0])
    return (stated[1] if stated else "") + DELIMITERS


def rows_of(
    lines: Sequence[str], delimiter: str, new_row: re.Pattern[str] | None = None
) -> Iterator[Row]:
    """All but blank and ruled rows. A line that `new_row` matches is never part of a cell."""
    done, nothing = 0, f"{delimiter} \t\xa0-=:"
    while done < len(lines):
        line, height = lines[done], 1
        if '"' in line:
            cells, height = _quoted(lines[done : done + TALLEST_ROW], delimiter, new_row)
            if "".join(cells).strip():
                yield Row(done + 1, cells, height)
        elif line.strip(nothing):
            yield Row(done + 1, line.split(delimiter))
        done += height


def _quoted(
    lines: Sequence[str], delimiter: str, new_row: re.Pattern[str] | None
) -> tuple[list[str], int]:
    """The first row's cells, and how many lines they take."""
    spaced = f'{delimiter} "' in lines[0] or lines[0].startswith(" ")
    for strict, source in ((True, lines), (False, lines[:1])):
        ended = (f"{line}\n" for line in source)
        reader = csv.reader(ended, delimiter=delimiter, skipinitialspace=spaced, strict=strict)
        with suppress(csv.Error):
            cells = next(reader)
            if not (new_row and any(map(new_row.match, lines[1 : reader.line_num]))):
                return (list(map(_unwrapped, cells)) if "=" in lines[0] else cells), reader.line_num
    return lines[0].split(delimiter), 1  # a cell is past the csv module's limit on size


def _unwrapped(cell: str) -> str:
    formula = TEXT_FORMULA.fullmatch(cell)
    return formula[1] if formula else cell
