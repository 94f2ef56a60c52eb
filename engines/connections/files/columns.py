"""Where a table has each field: by its header if that tells, else by what its columns hold."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from statistics import mean

from engines.connections.files import labels
from engines.connections.files.group_lines import is_list
from engines.connections.files.levels import is_level_name
from engines.connections.puzzle import GROUP_SIZE, GROUPS
from engines.files.cleaning import label, whole_number
from engines.files.dates import is_date

NUMBERED_WORD = re.compile(rf"({'|'.join(labels.WORD)}|w|answer)[\da-d]")
TYPED_LINE = re.compile(r": .| [-–—] .")
LEVEL_SETS = (set("0123"), set("1234"))
ABSENT = -1  # for a column that the table lacks; every row is given a blank cell there
LONGER = 1.3  # how much longer names must be than tiles, to be taken from an unusual place


@dataclass(frozen=True, slots=True)
class Columns:
    header: tuple[str, ...]  # its labels, which are empty if the table has none
    id: int
    date: int
    level: int
    # The columns of a name and of its tiles, for each group that a row has.
    groups: tuple[tuple[int, tuple[int, ...]], ...]
    is_listed: bool = False  # whether one cell has all four tiles

    @property
    def tiles_a_row(self) -> int:
        return sum(GROUP_SIZE if self.is_listed else len(tiles) for _, tiles in self.groups)


def named_columns(cells: Iterable[str]) -> Columns | None:
    """None unless the cells are a header that names the tiles and their group."""
    header = tuple(map(label, cells))
    name, word, listed = (_find(header, n) for n in (labels.NAME, labels.WORD, labels.WORDS))
    numbered = sorted((cell, n) for n, cell in enumerate(header) if NUMBERED_WORD.fullmatch(cell))
    tiles = [n for _, n in numbered] or [n for n in (word, listed) if n != ABSENT][:1]
    spanning = _find(header, (*labels.WORDS, "answers"))  # one heading over four columns
    if spanning != ABSENT and header[spanning + 1 : spanning + GROUP_SIZE] == ("", "", ""):
        tiles = list(range(spanning, spanning + GROUP_SIZE))
    if name == ABSENT or not tiles or len(tiles) >= GROUPS * GROUP_SIZE:
        return None
    puzzle_id, date, level = (_find(header, n) for n in (labels.ID, labels.DATE, labels.LEVEL))
    return Columns(header, puzzle_id, date, level, ((name, tuple(tiles)),), tiles == [listed])


def inferred_columns(rows: list[list[str]]) -> Columns | None:
    """From the table's first rows. None unless they hold names and tiles in a known shape."""
    widths = Counter(sum(map(bool, cells)) for cells in rows)
    width = max(widths, key=lambda width: width * widths[width], default=0)
    body = [cells for cells in rows if sum(map(bool, cells)) >= width > 1]
    if not body or _most([",".join(cells) for cells in body], TYPED_LINE.search):
        return None
    # A column of row numbers may have no heading.
    body[:0] = [cells for cells in rows[:1] if not cells[0] and sum(map(bool, cells)) == width - 1]
    header = tuple(map(label, body[0])) if _is_header(body) else ()
    columns = [list(column) for column in zip(*body[bool(header) :], strict=False)]
    filled = [list(filter(None, column)) for column in columns]  # a merged cell leaves blanks
    dates = [n for n, column in enumerate(filled) if _most(column, is_date)]
    levels = [n for n, column in enumerate(columns) if _most(column, is_level_name)]
    numbers = [n for n, column in enumerate(filled) if _most(column, _is_number)]
    others = {*dates, *levels, *numbers}
    texts = [n for n, column in enumerate(columns) if len(set(column)) > 1 and n not in others]
    # An author or a note is the same on many rows, as no tile is.
    varied = [n for n in texts if _most(columns[n], bool) and 2 * len(set(columns[n])) > len(body)]
    if not (groups := _groups(texts, columns, header) or _groups(varied, columns, header)):
        return None
    is_listed = _most(columns[groups[0][1][0]], is_list)
    # On the rows of one puzzle, an id stays the same and a level takes all four values.
    tiles = len(groups) * (GROUP_SIZE if is_listed else len(groups[0][1]))
    first = {n: set(map(whole_number, columns[n][: GROUPS * GROUP_SIZE // tiles])) for n in numbers}
    ids = [n for n in numbers if len(first[n] - {""}) == 1]
    levels += [n for n in numbers if first[n] in LEVEL_SETS and len({*filled[n]}) < 2 * GROUPS]
    puzzle_id, date, level = (found[0] if found else ABSENT for found in (ids, dates, levels))
    header = header or ("",) * len(columns)
    return Columns(
        header, puzzle_id, date, level if len(groups) == 1 else ABSENT, groups, is_listed
    )


def _groups(
    texts: list[int], columns: list[list[str]], header: tuple[str, ...]
) -> tuple[tuple[int, tuple[int, ...]], ...]:
    """A row has a tile, a group or a whole puzzle, with each name before or after its tiles."""
    lists = [n for n in texts if _most(columns[n], is_list)]
    if len(texts) == 2 * len(lists) and len(lists) in (1, GROUPS):
        others = [n for n in texts if n not in lists]
        return tuple((name, (tiles,)) for name, tiles in zip(others, lists, strict=True))
    if len(lists) == GROUPS:  # among other text, each name is on the same side of its list
        sides = [s for s in (-1, 1) if all(n + s in texts and n + s not in lists for n in lists)]
        return tuple((n + sides[0], (n,)) for n in lists) if len(sides) == 1 else ()
    if len(texts) == 2 and len(columns[0]) >= GROUPS * GROUP_SIZE:
        name, tile = sorted(texts, key=lambda n: len(set(columns[n])))
        return ((name, (tile,)),) if 2 * len(set(columns[name])) < len(set(columns[tile])) else ()
    count, rest = divmod(len(texts), GROUP_SIZE + 1)
    if rest or count not in (1, GROUPS):
        return ()
    step = GROUP_SIZE + 1
    places = [texts[::step], texts[GROUP_SIZE::step], texts[:count], texts[-count:]]
    stems = [cell.strip("0123456789") for cell in header]

    def likelihood(names: list[int]) -> tuple[bool, float]:
        tiles = {stems[n] for n in texts if n not in names and header}
        is_headed = bool(header) and not tiles & {stems[n] for n in names} and len(tiles) == 1
        length = mean(len(cell) for n in names for cell in columns[n])
        return is_headed, length * (LONGER if names == places[0] else 1)

    names = max(places, key=likelihood)
    tiles = [n for n in texts if n not in names]
    fours = (tuple(tiles[n : n + GROUP_SIZE]) for n in range(0, len(tiles), GROUP_SIZE))
    return tuple(zip(names, fours, strict=True))


def _is_header(body: list[list[str]]) -> bool:
    """Whether the first row is text over dates, numbers, levels or lists, or reads as headings."""
    first, tests = body[0], [is_date, _is_number, is_level_name, is_list]
    if len(body) % GROUPS or len(first) > GROUPS * GROUP_SIZE:
        stems = Counter(re.sub(r"\d", "", cell) for cell in first if re.search(r"\d", cell))
        if max(stems.values(), default=0) >= GROUP_SIZE or {*map(label, first)} & {*labels.NAME}:
            return True
        tests.append(lambda cell: cell == cell.upper())
    columns = zip(*body, strict=False) if len(body) > 1 else ()
    return any(not test(c[0]) and all(map(test, c[1:])) for c in columns for test in tests)


def _is_number(cell: str) -> bool:
    return whole_number(cell).lstrip("#-").removesuffix("%").isdecimal()


def _most(column: Sequence[str], test: Callable[[str], object]) -> bool:
    return sum(bool(test(cell)) for cell in column) > 0.7 * len(column) > 0


def _find(header: tuple[str, ...], names: tuple[str, ...]) -> int:
    return next((header.index(name) for name in names if name in header), ABSENT)
