"""A table of file names and captions, as spreadsheets save it."""

import re
from collections.abc import Iterable
from functools import lru_cache
from itertools import islice

from engines.files.rows import STATED_DELIMITER, Row, delimiters_of, rows_of
from engines.game import Refusal
from engines.pictures.captions.columns import (
    PICTURE_NAME,
    Columns,
    find_columns,
    is_header,
    reads_as_caption,
)
from engines.pictures.captions.entries import (
    MOST_CAPTIONS,
    MOST_PICTURES,
    CaptionFile,
    Entry,
    check_captions,
    check_pictures,
    tidy,
    tidy_path,
)

SAMPLE_ROWS = 200  # room for any title and notes above the table
SAMPLE_COLUMNS = 200
MOST_LINES = 1_100_000  # a whole sheet of Excel's, which may save every empty row
LONGEST_LINE = 100_000  # characters, inside the csv module's own limit for a cell
SPACED = re.compile(r'\.\w{3,4}, |, "')  # as in: dog.jpg, a dog, a beach
NEW_ROW = re.compile(r'[^,;\t|"]{1,255}\.(?:jpe?g|png|webp)[,;\t|]', re.IGNORECASE)
# But #1.jpg and //server/dog.jpg are files.
COMMENT = re.compile(r"\s*+(?:#++|//++)\s")


def read_table(text: str) -> CaptionFile:
    lines = _lines(text)
    if "#" in text or "//" in text:
        _blank_comments(lines)
    delimiters = delimiters_of(lines)
    if STATED_DELIMITER.fullmatch(lines[0]):
        lines[0] = ""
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
    _count_ahead(lines, delimiter, columns)
    _count_captions_ahead(text, delimiter, len(lines) * len(columns.not_captions - {0}))
    spaced = delimiter != "," or bool(SPACED.search(text, 0, LONGEST_LINE))
    rows = islice(rows_of(lines, delimiter, NEW_ROW), columns.first_row, None)
    return _entries(rows, columns, spaced)


def _lines(text: str) -> list[str]:
    if text.count("\n") > MOST_LINES:
        raise Refusal(f"The caption file is over the limit of {MOST_LINES:,} lines.")
    lines = text.split("\n")
    if len(longest := max(lines, key=len)) > LONGEST_LINE:
        raise Refusal(
            f"Line {lines.index(longest) + 1:,} of the caption file is over the limit of "
            f"{LONGEST_LINE:,} characters."
        )
    return lines


def _blank_comments(lines: list[str]) -> None:
    """All but a header written as a comment, right above the first row."""
    started = False
    for number, line in enumerate(lines):
        if not COMMENT.match(line):
            started = started or bool(line.strip())
        elif started or not _heads(line, "".join(lines[number + 1 : number + 2])):
            lines[number] = ""


def _heads(comment: str, below: str) -> bool:
    cells = re.split("[,;\t|]", comment)
    return is_header(cells) and bool(NEW_ROW.match(below)) and not COMMENT.match(below)


def _sample(lines: list[str], delimiter: str) -> list[list[str]]:
    rows = islice(rows_of(lines, delimiter, NEW_ROW), SAMPLE_ROWS)
    return [[cell.lstrip(" ") for cell in row.cells[:SAMPLE_COLUMNS]] for row in rows]


def _count_ahead(lines: list[str], delimiter: str, columns: Columns) -> None:
    """Refuses too many pictures far sooner than reading the rows would, by ignoring quotes."""
    cut = (line.split(delimiter, columns.file + 1) for line in lines)
    cells = {cells[columns.file] for cells in cut if len(cells) > columns.file}
    names = (_file_name(cell.strip().strip('"')) for cell in islice(cells, 10 * MOST_PICTURES))
    check_pictures(len(set(filter(PICTURE_NAME.search, names))))


def _count_captions_ahead(text: str, delimiter: str, other_cells: int) -> None:
    """By the cells that open with a letter."""
    cells = re.finditer(f"{re.escape(delimiter)}[A-Za-z]", text)
    check_captions(sum(1 for _ in islice(cells, other_cells, other_cells + MOST_CAPTIONS + 1)))


def _entries(rows: Iterable[Row], columns: Columns, spaced: bool) -> CaptionFile:
    captions: dict[str, list[str]] = {}
    credits: dict[str, dict[str, None]] = {}
    heading = _file_name(columns.header[columns.file]) if columns.file < len(columns.header) else ""
    file_name = lru_cache(2 * MOST_PICTURES)(_file_name)
    file, count, nameless, end = "", 0, 0, 0
    for line, cells, height in rows:
        file, end = file if line == end else "", line + height  # a blank row ends a picture
        name = file_name(cells[columns.file]) if columns.file < len(cells) else ""
        # A header comes again where two files were joined.
        if name and name == heading:
            file = ""
            continue
        file = name or file  # under a merged cell, the picture above goes on
        if not file:
            nameless += 1
            continue
        row = _captions(cells, columns, spaced)
        if file not in captions and _is_remark(file, row):
            file = ""
            continue
        captions.setdefault(file, []).extend(row)
        for column in columns.credits:
            if column < len(cells) and (credit := tidy(cells[column])):
                credits.setdefault(file, {})[credit] = None
        check_pictures(len(captions))
        check_captions(count := count + len(row))
    entries = [
        Entry(file, file, tuple(texts), tidy(", ".join(credits.get(file, ()))))
        for file, texts in captions.items()
    ]
    notes = [f"Columns ignored: {', '.join(columns.ignored)}."] if columns.ignored else []
    if nameless:
        notes.append(f"Rows with no file name, ignored: {nameless:,}.")
    return CaptionFile(entries, notes=notes)


def _captions(cells: list[str], columns: Columns, spaced: bool) -> list[str]:
    captions: list[list[str]] = []
    for column, cell in enumerate(cells):
        if not cell or column in columns.not_captions:
            continue
        goes_on = not spaced and cell[0] == " " and cell[1:2].islower()
        if goes_on and captions and column >= len(columns.header):
            captions[-1].append(cell)  # typed with a comma and no quotes
        elif columns.named or reads_as_caption(cell):
            captions.append([cell])
    return [text for pieces in captions if (text := tidy(",".join(pieces)))]


def _file_name(cell: str) -> str:
    name = tidy_path(cell)
    if "#" in name and (ending := PICTURE_NAME.search(name)) and ending[1]:
        return name[: ending.start(1)]
    return name


def _is_remark(file: str, captions: list[str]) -> bool:
    """A comment, a ruled line or a footer."""
    if PICTURE_NAME.search(file):
        return False
    return file.startswith(("#", "//")) or not any(map(reads_as_caption, captions))
