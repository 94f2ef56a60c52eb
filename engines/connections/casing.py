"""Tiles in one case, as capitals among lower case would give groups away.

Puzzles and games are stored as they were written, and only what is shown is changed.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial
from typing import TypeVar

from engines.connections.puzzle import Feedback, Group, tile_key
from engines.connections.state import Attempt, Revealed, View
from engines.connections.typed import UnknownTile, tiles_named
from engines.words.server_emoji import around_emoji
from engines.words.spelling import capitals

Worded = TypeVar("Worded", Group, Feedback, Revealed)
Case = Callable[[str], str]

TURKISH_LETTERS = frozenset("ıİğĞ")
TURKISH_TILES = 2  # one alone may be a name on an English board


def case_for(tiles: Sequence[str]) -> Case:
    """Capitals, unless they would make two tiles look the same."""
    cases: list[Case] = [capitals, partial(capitals, language="tr")]
    if sum(not TURKISH_LETTERS.isdisjoint(tile) for tile in tiles) >= TURKISH_TILES:
        cases.reverse()
    distinct = (case for case in cases if len({tile_key(case(t)) for t in tiles}) == len(tiles))
    return next(distinct, partial(around_emoji, str.lower))


def in_case(case: Case, parts: Iterable[Worded]) -> tuple[Worded, ...]:
    return tuple(replace(part, words=tuple(map(case, part.words))) for part in parts)


def as_shown(view: View) -> View:
    case = case_for(view.tiles)
    return replace(
        view,
        tiles=tuple(map(case, view.tiles)),
        attempt=Attempt(in_case(case, view.attempt.guesses)),
        groups=in_case(case, view.groups),
        hints=in_case(case, view.hints),
        solver=view.solver and Attempt(in_case(case, view.solver.guesses)),
    )


def tiles_meant(typed: str, tiles: Sequence[str]) -> tuple[str, ...]:
    """A guess typed as the tiles are shown, or else as they were written: KIR may be kır."""
    case = case_for(tiles)
    written = {case(tile): tile for tile in tiles}
    try:
        return tuple(written[tile] for tile in tiles_named(case(typed), list(written)))
    except UnknownTile:
        return tiles_named(typed, tiles)
