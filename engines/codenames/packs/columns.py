"""The words in a table, found by what its columns hold."""

import re
from collections.abc import Iterator, Sequence
from itertools import takewhile
from statistics import mean

from engines.codenames.packs.descriptions import heads_descriptions, is_described_header, is_prose
from engines.codenames.packs.entries import FEWEST_WORDS, LONGEST_ENTRY, Entry, choose, heads_words
from engines.files.cleaning import label
from engines.files.rows import Row
from engines.game import Refusal

SAMPLE = 200  # rows
LAST_HEADER = 30  # rows; titles and notes may come first
MOST_WORDS_A_CARD = 3  # on average; a column with more has definitions or notes
NOT_A_WORD = re.compile(r"\d|://|\.(png|jpe?g|svg|mp3)$")  # numbers, ids, dates, addresses
TOTAL = re.compile(
    r"(?i)((grand|sub) ?)?(totals?|totale|totaal|sum|summe|suma|count|average|gesamt|итого|всего"
    r"|合[计計])( words)?\W*+(\d++( words)?)?"
)
LANGUAGE = re.compile("(?i)en|eng|english|englisch|anglais|inglés|de|deutsch|fr|français|español")
WHICH_COLUMN = (
    "Head that column “word”, as in word,translation. To use all, put each word on its own line"
)


def word_header(rows: Sequence[Row]) -> int | None:
    """The place of the row that heads one column as that of the words. `word` may be a card too."""
    for place, row in enumerate(rows[:LAST_HEADER]):
        if sum(map(heads_words, row.cells)) != 1 or len(row.cells) == 1:
            continue
        columns = _columns(rows[place + 1 :])
        is_block = len(rows) < FEWEST_WORDS and sum(map(holds_words, columns)) > 2
        is_first = not place or _filled(rows[place - 1]) < _filled(row) or _gap(rows, place)
        if not is_block and (is_first or _is_header(row.cells, columns)):
            return None if any(cell.strip().isdecimal() for cell in row.cells) else place
    return None


def table_entries(rows: list[Row], headed: bool = False) -> Iterator[Entry]:
    """With `headed`, the first row is known to be a header."""
    if (place := word_header(rows)) is not None:
        rows, headed = rows[place:], True
    elif not headed:
        yield from (titles := _titles(rows))
        rows = rows[len(titles) :]
        headed = _is_header(rows[0].cells, _columns(rows[1:]))
        if len(rows) > FEWEST_WORDS and _filled(rows[0]) < _filled(rows[1]):
            below = _is_header(rows[1].cells, _columns(rows[2:]))  # a header of two rows
            rows, headed = rows[below:], headed or below
    header = rows[0].cells if headed else []
    # A header comes again where two files were joined.
    body = [row for row in rows[headed:] if row.cells != header or len(header) == 1]
    footer = list(takewhile(_names_a_total, body[:1:-1]))
    for end in range(len(body) - len(footer), len(body)):
        if _is_total(body[: end + 1]):
            del body[end:]
            break
    if len(header) > 1 and heads_descriptions(header[-1]):
        body = [_without_overflow(row, len(header)) for row in body]
    about = _description_column(header, body)
    chosen = _word_columns(header, body, about)
    for row in body:
        alone = len(row.cells) == 1 and row is not body[-1]
        if alone and len(chosen) > 1:
            yield Entry(row.line, row.cells[0], "a heading")
        elif len(row.cells) == 1 and 0 not in chosen:
            yield Entry(row.line, row.cells[0], "not in the word column")
        else:
            has_one = about is not None and len(chosen) == 1 and about not in chosen
            said = "".join(row.cells[about:][:1]) if has_one else ""
            cells = (row.cells[n] for n in chosen if n < len(row.cells))
            yield from (Entry(row.line, cell, description=said) for cell in cells)


def holds_words(column: Sequence[str]) -> bool:
    """Not numbers, ids, sentences, or a few categories over and over."""
    cells = [cell for cell in column if cell]
    fit = sum(len(cell) <= LONGEST_ENTRY and not NOT_A_WORD.search(cell) for cell in cells)
    varied = 2 * len(set(cells)) > len(cells)
    return varied and 2 * fit > len(cells) and mean(map(_length, cells)) <= MOST_WORDS_A_CARD


def _without_overflow(row: Row, width: int) -> Row:
    """People who type a table do not quote the commas in its last column."""
    rest = (cell.strip() for cell in row.cells[width - 1 :])
    last = [", ".join(filter(None, rest))] if len(row.cells) > width else row.cells[width - 1 :]
    return row._replace(cells=row.cells[: width - 1] + last)


def _description_column(header: list[str], body: list[Row]) -> int | None:
    """The one that is headed so or, with no header, prose that follows the words."""
    if header:
        return next((n for n, cell in enumerate(header) if heads_descriptions(cell)), None)
    columns = _columns(body)
    first = next((n for n, column in enumerate(columns) if holds_words(column)), len(columns))
    later = (n for n in range(first + 1, len(columns)) if is_prose(columns[n]))
    # Two words may be a translation, with its article.
    return next((n for n in later if mean(map(_length, filter(None, columns[n]))) > 2), None)


def _word_columns(header: list[str], body: list[Row], descriptions: int | None) -> list[int]:
    columns = _columns(body)
    if len(named := [n for n, cell in enumerate(header) if heads_words(cell)]) == 1:
        return named
    wordy = [n for n, column in enumerate(columns) if holds_words(column)]
    if not wordy:
        raise Refusal("The table has no column of words: head one “word”, as in word,level.")
    if _is_grid(body, columns, wordy) and len({_stem(cell) for cell in header} - {""}) <= 1:
        return [n for n, column in enumerate(columns) if n in wordy or len(body) < FEWEST_WORDS]
    wordy = [n for n in wordy if n != descriptions] or wordy
    names = {_name(header, n, columns[n]): n for n in wordy}
    cells = {name: list(filter(None, columns[n])) for name, n in names.items()}
    return [names[name] for name in choose(cells, "columns of words", WHICH_COLUMN)]


def _is_grid(body: list[Row], columns: list[list[str]], wordy: list[int]) -> bool:
    """Whether every cell is a card. Otherwise a row has one card, with its translations."""
    if len(wordy) < 2:
        return False
    if len(body) < FEWEST_WORDS:
        return True
    widths = [_filled(row) for row in body[:SAMPLE]]
    wrapped = 3 * sum(width != widths[0] for width in widths) > len(widths) or (
        _filled(body[-1]) < min(widths[:-1])
    )
    plain = [mean(cell.isascii() for cell in columns[n]) for n in wordy]  # differs by language
    return len(wordy) > 2 and (wrapped or (len(wordy) > 3 and max(plain) - min(plain) < 0.2))


def _is_header(cells: list[str], columns: list[list[str]]) -> bool:
    """Whether the row is unlike those below it."""
    pairs = [(c.strip(), column) for c, column in zip(cells, columns, strict=False) if any(column)]
    if len(cells) == 1 and heads_words(cells[0]):
        return True
    if any(LANGUAGE.fullmatch(cell) for cell, _ in pairs) and len(columns[0]) >= FEWEST_WORDS:
        return True
    describes = (heads_descriptions(cell) and is_prose(column) for cell, column in pairs)
    if is_described_header(cells) or any(describes):
        return True
    stems = {_stem(cell) if label(cell) else cell for cell, _ in pairs}  # an emoji has no label
    if len(pairs) > 1 and len(stems) == 1:  # Word 1, Word 2
        return True
    if pairs and all(_case(cell) != _usual_case(column) != "" for cell, column in pairs):
        return True
    return len(columns) > 1 < len(columns[0]) and any(_stands_out(*pair) for pair in pairs)


def _stands_out(cell: str, column: list[str]) -> bool:
    """As a heading does over numbers, over sentences or over a few categories."""
    below = list(filter(None, column))
    if all(NOT_A_WORD.search(other) for other in below) and len(below) > 2:
        return not NOT_A_WORD.search(cell)
    if mean(map(_length, below)) > MOST_WORDS_A_CARD:
        is_description = _length(cell) > 2 or (_length(cell) == 2 and cell[0].islower())
        return _length(cell) < min(map(_length, below)) and not is_description
    return 3 * len(set(below)) <= len(below) and bool(cell) and cell not in below


def _names_a_total(row: Row) -> bool:
    return bool(TOTAL.fullmatch(next(filter(str.strip, row.cells), "").strip()))


def _is_total(body: list[Row]) -> bool:
    """A last row such as `total,523` is a card if nothing sets it apart from the others."""
    *above, row = body
    if _filled(row) != _filled(above[-1]) or _gap(body, -1):
        return True
    for cell, column in zip(map(str.strip, row.cells), _columns(above[::-1]), strict=False):
        fits_in = _case(cell) == _usual_case(column) and holds_words(column)
        if TOTAL.fullmatch(cell) and not fits_in:
            return True
        is_sum = _size(cell) > 2 * max(map(_size, column), default=0)
        if is_sum or cell.startswith("=") or cell == str(len(above)):
            return True
    return False


def _size(cell: str) -> int:
    """A number's digits, whichever marks part its thousands and decimals."""
    return int(re.sub(r"\D", "", cell)[:18] or 0)


def _titles(rows: list[Row]) -> list[Entry]:
    """The rows of one cell above a table."""
    count = next((place for place, row in enumerate(rows) if _filled(row) > 1), 0)
    return [Entry(row.line, "".join(row.cells), "a heading") for row in rows[:count]]


def _gap(rows: Sequence[Row], place: int) -> bool:
    return rows[place].line > rows[place - 1].line + rows[place - 1].height


def _columns(rows: Sequence[Row], most: int = SAMPLE) -> list[list[str]]:
    sample = [row.cells for row in rows[:most]]
    width = max(map(len, sample), default=0)
    return [[cells[n].strip() for cells in sample if n < len(cells)] for n in range(width)]


def _name(header: list[str], place: int, column: list[str]) -> str:
    if place < len(header) and header[place].strip() and header.count(header[place]) == 1:
        return header[place].strip()
    return f"column {place + 1} ({next(filter(None, column))}, …)"


def _usual_case(column: list[str]) -> str:
    cases = [_case(cell) for cell in column if cell]
    return next((c for c in ("lower", "upper", "title") if cases.count(c) > 0.8 * len(cases)), "")


def _case(text: str) -> str:
    return "lower" if text.islower() else "upper" if text.isupper() else "title"


def _stem(heading: str) -> str:
    return label(heading).rstrip("0123456789")


def _length(cell: str) -> int:
    return len(cell.split())


def _filled(row: Row) -> int:
    return sum(bool(cell.strip()) for cell in row.cells)
