"""Puzzles in a table, with a row for each tile, each group or each puzzle."""

from collections.abc import Hashable, Iterable, Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import chain, islice

from engines.connections.files import labels
from engines.connections.files.blocks import Line, block_drafts, id_and_date
from engines.connections.files.columns import ABSENT, Columns, inferred_columns, named_columns
from engines.connections.files.drafts import MOST_PUZZLES, Draft, DraftGroup, check_count, sound
from engines.connections.files.group_lines import LONGEST_LINE, listed_tiles
from engines.connections.files.levels import read_level
from engines.connections.puzzle import GROUP_SIZE, GROUPS, tile_key
from engines.files.cleaning import cleaned, excerpt, label, whole_number
from engines.files.dates import readings
from engines.files.rows import Row, delimiters_of, rows_of
from engines.game import Refusal

SAMPLE = 101  # rows: room for any title and notes, or for a header and whole puzzles
WIDEST = 200  # cells


def delimited_drafts(lines: list[str]) -> list[Draft] | None:
    """None if the text is no table of puzzles."""
    samples = {d: _sample(rows_of(lines, d)) for d in delimiters_of(lines)}
    for find in (_headed, inferred_columns):
        for delimiter, sample in samples.items():
            if columns := find(sample):
                key = columns.date if columns.id == ABSENT else columns.id
                cut = (line.split(delimiter, key + 1) for line in lines if key != ABSENT)
                count_ahead([cells[key] for cells in cut if len(cells) > key])
                return _drafts(rows_of(lines, delimiter), columns, "line")
    return None


def record_drafts(rows: Iterator[Row]) -> list[Draft]:
    """From a table that was saved as a list of records. Its first row has their keys."""
    first = list(islice(rows, SAMPLE))
    columns = named_columns(first[0].cells) or inferred_columns(_sample(first))
    return _drafts(chain(first, rows), columns, "record") if columns else []


def count_ahead(keys: list[str]) -> None:
    """Refuses too many puzzles by their rows' ids or dates, far sooner than reading them would."""
    distinct = set(keys)
    if 3 * len(distinct) < len(keys):  # else they may number the rows
        bare = (key.strip(' "') for key in distinct)
        check_count(len({whole_number(key) for key in bare if key[:1].isdecimal()}))


def missing_column(lines: list[str]) -> str | None:
    """The one column that keeps a table from being one of puzzles."""
    for delimiter in delimiters_of(lines):
        for cells in _sample(rows_of(lines, delimiter)):
            for column in ("Word", "Group Name"):
                if len(cells) > 1 and _headed([[*cells, column]]):
                    return column
    return None


def _sample(rows: Iterable[Row]) -> list[list[str]]:
    return [
        [cell[:LONGEST_LINE].strip() for cell in r.cells[:WIDEST]] for r in islice(rows, SAMPLE)
    ]


def _headed(rows: list[list[str]]) -> Columns | None:
    # Not a typed line such as BOOK: PAGE, TITLE, WORD, INK.
    untyped = (cells for cells in rows if not any(": " in cell for cell in cells))
    return next(filter(None, map(named_columns, untyped)), None)


def _drafts(rows: Iterable[Row], columns: Columns, unit: str) -> list[Draft]:
    body = _body(rows, columns)
    if columns.tiles_a_row == GROUP_SIZE and columns.id == columns.date == ABSENT:
        return list(block_drafts(list(_lines(body, columns, unit))))
    puzzles = _puzzles((row for row in body if not _is_remark(row.cells, columns)), columns)
    return [_merged([_read(row, columns, unit) for row in puzzle]) for puzzle in puzzles]


def _body(rows: Iterable[Row], columns: Columns) -> Iterator[Row]:
    """The rows below the header, each with a cell for every column and a blank for `ABSENT`."""
    known, width = {*columns.header, ""}, len(columns.header)
    has_header, order = len(known) > 1, list[int]()
    has_begun = not has_header
    for row in rows:
        cells = row.cells
        # A header may come again, even in another order, where two files were joined.
        if has_header and label(cells[0]) in known and {*map(label, cells), ""} == known:
            header = [*map(label, cells), ""]
            order = list(map(header.index, columns.header)) if has_begun else []
            has_begun = True
        elif has_begun:
            cells += [""] * (width - len(cells)) + [""]
            if order:
                cells[:width] = [cells[min(n, len(cells) - 1)] for n in order]
            yield row
        elif id_and_date(title := ", ".join(filter(str.strip, cells)))[1] or title.startswith("##"):
            yield Row(row.line, [f"# {title}", *[""] * width])  # it names the first puzzle


def _is_remark(cells: list[str], columns: Columns) -> bool:
    """A title, comment or total, which has no part of a group."""
    name, tiles = columns.groups[0]
    if cells[0].startswith("#") and not (cells[len(columns.header) - 1] or cells[columns.level]):
        return True
    if len(tiles) == 1:
        return not (cells[name].strip() or cells[tiles[0]].strip())
    # A title may reach into the first tiles' columns, but then it has no level.
    return not "".join([cells[n] for n in tiles[0 if cells[columns.level] else 2 :]]).strip()


def _lines(rows: Iterable[Row], columns: Columns, unit: str) -> Iterator[Line]:
    """Rows of groups that have no id or date, with the title rows that stand between them."""
    headings, end = list[str](), 0
    rows = list(islice(rows, 2 * GROUPS * (MOST_PUZZLES + 1)))  # with room for titles
    check_count(max(len(rows) // 2, sum(not _is_remark(r.cells, columns) for r in rows)) // GROUPS)
    for row in rows:
        if _is_remark(row.cells, columns):
            headings.append(", ".join(filter(str.strip, row.cells)))
        else:
            yield Line(_read(row, columns, unit), row.line - end, headings)
            headings, end = [], row.line + row.height


def _puzzles(rows: Iterator[Row], columns: Columns) -> Iterable[list[Row]]:
    """Rows belong together by id and date, in any order. Without either, they follow the last."""
    first = list(islice(rows, GROUPS))
    ids_number_rows = _ids_number_rows(first, columns)
    puzzles: dict[Hashable, list[Row]] = {}
    latest: dict[Hashable, list[Row]] = {}  # by id or date, for rows that give only one
    current: list[Row] = []
    for row in chain(first, rows):
        if ids_number_rows:
            row.cells[columns.id] = ""
        key = puzzle_id, date = _key(row.cells[columns.id], row.cells[columns.date])
        if not (puzzle_id or date):
            if not current or _begins_another(current, row, columns):
                current = puzzles.setdefault(row.line, [])
        elif key in latest:
            current = latest[key]
        else:
            current = latest[puzzle_id, ""] = latest["", date] = puzzles.setdefault(key, [])
        if not current:
            check_count(len(puzzles))
        current.append(row)
    return puzzles.values()


@lru_cache(maxsize=64)  # a table repeats each sixteen times
def _key(puzzle_id: str, date: str) -> tuple[str, Hashable]:
    return whole_number(cleaned(puzzle_id)), frozenset(readings(date).values()) or cleaned(date)


def _ids_number_rows(first: list[Row], columns: Columns) -> bool:
    """Whether the ids differ on what must be the rows of one puzzle."""
    ids, dates = ({row.cells[n] for row in first} for n in (columns.id, columns.date))
    is_plain = columns.tiles_a_row == GROUP_SIZE and columns.header[columns.id] not in labels.OWN_ID
    is_one_puzzle = len(dates) == 1 and (all(dates) or is_plain) and len(columns.groups) == 1
    return is_one_puzzle and len(ids) == GROUPS


def _begins_another(puzzle: list[Row], row: Row, columns: Columns) -> bool:
    if len(puzzle) * columns.tiles_a_row >= GROUPS * GROUP_SIZE:
        return True
    names = {each.cells[columns.groups[0][0]].strip().casefold() for each in (*puzzle, row)}
    return len(names - {""}) > GROUPS


def _read(row: Row, columns: Columns, unit: str) -> Draft:
    cells = [cell.strip() for cell in row.cells]
    draft = Draft(f"{unit} {row.line}", whole_number(cells[columns.id]), cells[columns.date])
    for name, tiles in columns.groups:
        words = listed_tiles(cells[tiles[0]]) if columns.is_listed else [cells[n] for n in tiles]
        while len(words) > GROUP_SIZE and not words[-1]:
            words.pop()
        draft.groups.append(DraftGroup(cells[name], cells[columns.level], words))
    if any(cells[len(columns.header) :]):
        where = draft.place.capitalize()
        draft.problem = f"{where} has more cells than the others: check its commas and quotes."
    return draft


def _merged(rows: list[Draft]) -> Draft:
    """One puzzle from its rows, whose groups belong together by their names."""
    groups: dict[str, DraftGroup] = {}
    name = ""
    try:
        for row in rows:
            for part in row.groups:
                name = sound(part.name) or name  # merged cells are saved in their first row only
                if row.problem or not name:
                    raise Refusal(row.problem or f"{row.place.capitalize()} has no group name.")
                _add(groups.setdefault(tile_key(name), DraftGroup(name, "", [])), part, row.place)
    except Refusal as refusal:
        return replace(rows[0], problem=str(refusal))
    return replace(rows[0], groups=list(groups.values()))


def _add(group: DraftGroup, part: DraftGroup, place: str) -> None:
    group.words += part.words
    if part.level != group.level and read_level(part.level) is not None:
        if read_level(group.level) not in (None, read_level(part.level)):
            raise Refusal(f"The group {excerpt(group.name)} has another level in {place}.")
        group.level = part.level
