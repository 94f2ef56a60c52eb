"""A table of file names and captions, as spreadsheets save it."""

import re
from collections.abc import Iterable
from itertools import islice

from engines.game import Refusal
from engines.pictures.captions.columns import PICTURE_NAME, Columns, find_columns, reads_as_caption
from engines.pictures.captions.entries import (
    MOST_CAPTIONS,
    CaptionFile,
    Entry,
    check_captions,
    check_pictures,
    tidy,
    tidy_path,
)
from engines.pictures.captions.rows import cut_rows

DELIMITERS = ",;\t|"
SAMPLE_ROWS = 200  # room for any title and notes above the table
SAMPLE_COLUMNS = 200
MOST_LINES = 2 * MOST_CAPTIONS
LONGEST_LINE = 100_000  # bytes, inside the csv module's own limit for a cell
SEPARATOR_LINE = re.compile(rb'"?sep=([ -~\t])"?[,;\t\s]*', re.IGNORECASE)
TEXT_FORMULA = re.compile(r'="(.*)"')  # how exports stop a spreadsheet from reading 007 as 7


def read_table(data: bytes) -> CaptionFile:
    lines = _lines(data)
    delimiters = DELIMITERS
    if (stated := SEPARATOR_LINE.fullmatch(lines[0])) and stated[1] not in b'" ':
        delimiters = stated[1].decode() + DELIMITERS
        del lines[0]
    readings = [
        (columns, delimiter)
        for delimiter in delimiters
        if (columns := find_columns(_sample(lines, delimiter)))
    ]
    if not readings:
        raise Refusal(
            "The caption file is neither COCO's JSON nor a table of file names and captions: "
            "give it a header such as file,caption and rows such as dog.jpg,A dog on a beach."
        )
    columns, delimiter = max(readings, key=lambda reading: reading[0].evidence)
    return _entries(islice(cut_rows(lines, delimiter), columns.first_row, None), columns)


def _lines(data: bytes) -> list[bytes]:
    if max(data.count(b"\n"), data.count(b"\r")) > MOST_LINES:
        raise Refusal(f"The caption file is over the limit of {MOST_LINES:,} lines.")
    lines = data.splitlines(keepends=True)
    if len(longest := max(lines, key=len)) > LONGEST_LINE:
        raise Refusal(
            f"Line {lines.index(longest) + 1:,} of the caption file is over the limit of "
            f"{LONGEST_LINE:,} bytes."
        )
    return lines


def _sample(lines: list[bytes], delimiter: str) -> list[list[str]]:
    rows = islice(cut_rows(lines, delimiter), SAMPLE_ROWS)
    return [[_unwrapped(cell) for cell in cells[:SAMPLE_COLUMNS]] for cells in rows]


def _entries(rows: Iterable[list[str]], columns: Columns) -> CaptionFile:
    """Rows are only sorted here, and tidied later, so that too many pictures are refused fast."""
    by_file: dict[str, list[list[str]]] = {}
    nameless: list[list[str]] = []
    group, spelling, cell_count = nameless, "", 0
    for cells in rows:
        name = cells[columns.file] if columns.file < len(cells) else ""
        if name != spelling or not name:
            spelling = name
            if file := _file_name(name):
                group = by_file.setdefault(file, [])
                check_pictures(len(by_file) - len(columns.header[:1]))
            elif not any(map(str.strip, cells)):
                group = nameless  # else it is a merged cell, and the picture above goes on
                continue
        while not cells[-1]:
            cells.pop()
        group.append(cells)
        cell_count += len(cells)
        if cell_count > 3 * MOST_CAPTIONS:
            check_captions(cell_count)
    if columns.file < len(columns.header):  # it comes again where two files were joined
        by_file.pop(_file_name(columns.header[columns.file]), None)
    check_pictures(len(by_file))
    entries = [_entry(file, rows, columns) for file, rows in by_file.items()]
    check_captions(sum(len(entry.captions) for entry in entries))
    notes = [f"Columns ignored: {', '.join(columns.ignored)}."] if columns.ignored else []
    if nameless:
        notes.append(f"Rows with no file name, ignored: {len(nameless):,}.")
    return CaptionFile([entry for entry in entries if not _is_remark(entry)], notes=notes)


def _entry(file: str, rows: list[list[str]], columns: Columns) -> Entry:
    captions, credits = [], []
    for cells in rows:
        for column, cell in enumerate(cells):
            if column in columns.credits:
                credits.append(tidy(cell))
            elif column not in columns.not_captions and (columns.named or reads_as_caption(cell)):
                captions.append(tidy(_unwrapped(cell)))
    credit = tidy(", ".join(dict.fromkeys(filter(None, credits))))
    return Entry(file, file, tuple(filter(None, captions)), credit)


def _file_name(cell: str) -> str:
    name = tidy_path(_unwrapped(cell))
    if "#" in name and (ending := PICTURE_NAME.search(name)) and ending[1]:
        return name[: ending.start(1)]
    return name


def _is_remark(entry: Entry) -> bool:
    """A comment, a ruled line or a footer."""
    if PICTURE_NAME.search(entry.file):
        return False
    return entry.file.startswith("#") or not any(map(reads_as_caption, entry.captions))


def _unwrapped(cell: str) -> str:
    formula = cell.startswith("=") and TEXT_FORMULA.fullmatch(cell)
    return formula[1] if formula else cell
