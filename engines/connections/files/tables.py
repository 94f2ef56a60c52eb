"""Puzzles in a table, with a row for each tile or for each group."""

import re
from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import chain, islice

from engines.connections.files import labels
from engines.connections.files.cleaning import excerpt, trim
from engines.connections.files.dates import readings
from engines.connections.files.drafts import Draft, DraftGroup, read_level, whole_number
from engines.connections.files.group_lines import LONGEST_LINE, split_tiles
from engines.connections.files.limits import MOST_PUZZLES, check_count, check_parts
from engines.connections.puzzle import GROUP_SIZE, GROUPS, tile_key
from engines.game import Refusal

NUMBERED_WORD = re.compile(rf"({'|'.join(labels.WORD)})\d")


@dataclass(frozen=True, slots=True)
class Columns:
    """Where a header puts each field."""

    header: tuple[str, ...]
    id: int | None
    date: int | None
    name: int | None
    level: int | None
    tiles: tuple[int, ...]  # a tile in each
    tile_list: int | None  # or all four in one

    @property
    def missing(self) -> list[str]:
        has_tiles = bool(self.tiles) or self.tile_list is not None
        return ["Word"] * (not has_tiles) + ["Group Name"] * (self.name is None)


@dataclass(frozen=True, slots=True)
class Row:
    place: str
    id: str
    date: str
    name: str
    level: str
    words: list[str]
    problem: str


def find_columns(cells: Iterable[str]) -> Columns:
    header = tuple(map(labels.label, cells))

    def column(names: tuple[str, ...]) -> int | None:
        return next((header.index(name) for name in names if name in header), None)

    numbered = sorted((name, i) for i, name in enumerate(header) if NUMBERED_WORD.fullmatch(name))
    word = column(labels.WORD)
    tiles = tuple(i for _, i in numbered) or (() if word is None else (word,))
    found = map(column, (labels.ID, labels.DATE, labels.NAME, labels.LEVEL))
    puzzle_id, date, name, level = found
    return Columns(header, puzzle_id, date, name, level, tiles, column(labels.WORDS))


def read_row(place: str, cells: list[str], columns: Columns) -> Row:
    def cell(index: int | None) -> str:
        return trim(cells[index]) if index is not None and index < len(cells) else ""

    listed = cell(columns.tile_list)[:LONGEST_LINE]
    words = [cell(index) for index in columns.tiles] or split_tiles(listed)
    while len(words) > GROUP_SIZE and not words[-1]:
        words.pop()
    problem = ""
    if any(extra.strip() for extra in cells[len(columns.header) :]):
        problem = (
            f"{place.capitalize()} has more cells than the header: check its commas and quotes."
        )
    puzzle_id, level = whole_number(cell(columns.id)), cell(columns.level)
    return Row(place, puzzle_id, cell(columns.date), cell(columns.name), level, words, problem)


def table_drafts(rows: Iterable[Row]) -> list[Draft]:
    """Rows belong together by id and date, in any order. Without either, they follow the last."""
    puzzles: dict[Hashable, list[Row]] = {}
    latest: dict[tuple[str, str], list[Row]] = {}  # by id or date, for rows that give only one
    current: list[Row] = []
    for count, row in enumerate(_without_row_numbers(iter(rows)), 1):
        check_parts(count, "rows")
        if not (row.id or row.date):
            if not current or _begins_another(current, row):
                current = puzzles.setdefault(row.place, [])
        elif (row.id, row.date) in latest:
            current = latest[row.id, row.date]
        else:
            current = puzzles.setdefault((row.id, _day(row.date)), [])
            latest[row.id, ""] = latest["", row.date] = current
        current.append(row)
        check_count(len(puzzles))
    return [_draft(puzzle) for puzzle in puzzles.values()]


def count_ahead(records: Iterable[list[str]], columns: Columns) -> None:
    """Refuses too many puzzles by ids, dates or tiles, far sooner than reading each row would."""
    width, tile = len(columns.header), (*columns.tiles, columns.tile_list or 0)[0]
    filled = (cells for cells in records if len(cells) == width and cells[tile].strip("-=: \t"))
    first = list(islice(filled, GROUPS))
    by_date = columns.id is None or _are_numbered([read_row("", row, columns) for row in first])
    if (column := columns.date if by_date else columns.id) is None:
        rows = sum(labels.label(row[tile]) not in columns.header for row in chain(first, filled))
        tiles = rows * (GROUP_SIZE if len(columns.tiles) >= GROUP_SIZE else 1)
        check_count(tiles // (GROUPS * GROUP_SIZE))
        return
    spellings = {cells[column] for cells in chain(first, filled)}
    if len(spellings) <= MOST_PUZZLES:
        return
    keys: set[Hashable] = set()
    for spelling in filter(None, map(trim, spellings)):
        if (label := labels.label(spelling)) not in columns.header:
            keys.add(_day(spelling) if by_date else whole_number(spelling))
        elif label != columns.header[column]:
            return  # a second file was joined on, with its columns in another order
    check_count(len(keys))


def _day(date: str) -> Hashable:
    return frozenset(readings(date).values()) or date


def _without_row_numbers(rows: Iterator[Row]) -> Iterator[Row]:
    first = list(islice(rows, GROUPS))
    numbered = _are_numbered(first)
    return (replace(row, id="") if numbered else row for row in chain(first, rows))


def _are_numbered(first: list[Row]) -> bool:
    """Ids that differ on each of a date's first rows number the rows, not the puzzles."""
    dates = {row.date for row in first}
    return len({row.id for row in first}) == GROUPS and len(dates) == 1 and all(dates)


def _begins_another(puzzle: list[Row], row: Row) -> bool:
    tiles = GROUPS * GROUP_SIZE
    if len(puzzle) >= tiles or sum(len(earlier.words) for earlier in puzzle) >= tiles:
        return True
    names = {earlier.name.casefold() for earlier in (*puzzle, row) if earlier.name}
    return len(names) > GROUPS


def _draft(rows: list[Row]) -> Draft:
    draft = Draft(rows[0].place, rows[0].id, rows[0].date)
    groups: dict[str, DraftGroup] = {}
    name = ""
    try:
        for row in rows:
            if row.problem:
                raise Refusal(row.problem)
            name = row.name or name  # merged cells are saved in their first row only
            if not name:
                raise Refusal(f"{row.place.capitalize()} has no group name.")
            group = groups.setdefault(tile_key(name), DraftGroup(name, row.level, []))
            _agree_on_level(group, row)
            group.words += row.words
    except Refusal as refusal:
        draft.problem = str(refusal)
    draft.groups = list(groups.values())
    return draft


def _agree_on_level(group: DraftGroup, row: Row) -> None:
    if row.level == group.level or read_level(row.level) is None:
        return
    if read_level(group.level) not in (None, read_level(row.level)):
        raise Refusal(f"The group {excerpt(group.name)} has another level in {row.place}.")
    group.level = row.level
