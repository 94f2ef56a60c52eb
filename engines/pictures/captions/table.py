"""A table of file names and captions, as spreadsheets save it."""

import re
from collections.abc import Iterable
from functools import lru_cache
from itertools import islice
from string import ascii_letters

from engines.game import Refusal
from engines.pictures.captions.columns import PICTURE_NAME, Columns, find_columns, reads_as_caption
from engines.pictures.captions.entries import (
    MOST_PICTURES,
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
MOST_LINES = 1_100_000  # a whole sheet of Excel's, which may save every empty row
LONGEST_LINE = 100_000  # bytes, inside the csv module's own limit for a cell
SEPARATOR_LINE = re.compile(rb'"?sep=([ -~\t])"?[,;\t\s]*', re.IGNORECASE)
SPACED = re.compile(rb"\.\w{3,4}, ")  # as in: dog.jpg, a dog, a beach
ONE_LETTER = bytes.maketrans(ascii_letters.encode(), b"a" * len(ascii_letters))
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
    _count_ahead(lines, delimiter, columns)
    _count_captions_ahead(lines, delimiter, columns)
    spaced = delimiter != "," or b', "' in data or bool(SPACED.search(data, 0, LONGEST_LINE))
    return _entries(islice(cut_rows(lines, delimiter, spaced), columns.first_row, None), columns)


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
    rows = islice(cut_rows(lines, delimiter, spaced=True), SAMPLE_ROWS)
    return [[_unwrapped(cell) for cell in cells[:SAMPLE_COLUMNS]] for cells in rows]


def _count_ahead(lines: list[bytes], delimiter: str, columns: Columns) -> None:
    """Refuses too many pictures far sooner than cutting the rows would, by ignoring quotes."""
    mark, column = delimiter.encode(), columns.file
    seen: set[bytes] = set()
    files: set[str] = set()
    for start in range(0, len(lines), MOST_PICTURES):
        chunk = lines[start : start + MOST_PICTURES]
        if column == 0:
            cells = {line.partition(mark)[0] for line in chunk}
        else:
            cells = {b"".join(line.split(mark, column + 1)[column : column + 1]) for line in chunk}
        cells -= seen
        names = (_file_name(cell.decode().strip().strip('"')) for cell in cells)
        files.update(filter(PICTURE_NAME.search, names))
        check_pictures(len(files))
        seen |= cells
        if len(seen) > 10 * MOST_PICTURES:  # these are pieces of quoted captions
            return


def _count_captions_ahead(lines: list[bytes], delimiter: str, columns: Columns) -> None:
    """By the cells that open with a letter, outside quotes: never more than there are."""
    opening, others, count = f"{delimiter}a".encode(), len(columns.not_captions - {0}), 0
    for start in range(columns.first_row, len(lines), SAMPLE_ROWS):
        chunk = b"".join(rows := lines[start : start + SAMPLE_ROWS])
        if b'"' not in chunk:
            count += max(0, chunk.translate(ONE_LETTER).count(opening) - others * len(rows))
            check_captions(count)


def _entries(rows: Iterable[list[str]], columns: Columns) -> CaptionFile:
    captions: dict[str, list[str]] = {}
    credits: dict[str, dict[str, None]] = {}
    heading = _file_name(columns.header[columns.file]) if columns.file < len(columns.header) else ""
    file_name = lru_cache(2 * MOST_PICTURES)(_file_name)
    file, count, nameless = "", 0, 0
    for cells in rows:
        name = file_name(cells[columns.file]) if columns.file < len(cells) else ""
        # A header comes again where two files were joined.
        if not "".join(cells).strip() or (name and name == heading):
            file = ""
            continue
        file = name or file  # under a merged cell, the picture above goes on
        if not file:
            nameless += 1
            continue
        row = _captions(cells, columns)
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


def _captions(cells: list[str], columns: Columns) -> list[str]:
    captions: list[list[str]] = []
    for column, cell in enumerate(cells):
        if not cell or column in columns.not_captions:
            continue
        if captions and column >= len(columns.header) and cell[0] == " " and cell[1:2].islower():
            captions[-1].append(cell)  # typed with a comma and no quotes
        elif columns.named or reads_as_caption(cell):
            captions.append([_unwrapped(cell)])
    return [text for pieces in captions if (text := tidy(",".join(pieces)))]


def _file_name(cell: str) -> str:
    name = tidy_path(_unwrapped(cell))
    if "#" in name and (ending := PICTURE_NAME.search(name)) and ending[1]:
        return name[: ending.start(1)]
    return name


def _is_remark(file: str, captions: list[str]) -> bool:
    """A comment, a ruled line or a footer."""
    if PICTURE_NAME.search(file):
        return False
    return file.startswith("#") or not any(map(reads_as_caption, captions))


def _unwrapped(cell: str) -> str:
    formula = cell.startswith("=") and TEXT_FORMULA.fullmatch(cell)
    return formula[1] if formula else cell
