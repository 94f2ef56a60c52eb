"""Telling when two boards are the same puzzle, or so nearly that one gives the other away."""

import hashlib
from collections.abc import Iterable, Sequence

from engines.connections.puzzle import GROUP_SIZE
from engines.words.spelling import unaccented
from engines.words.text import run_together

DIGITS = 4  # of a tile's hash: two may meet by chance, but never half a board


def fingerprint(tiles: Iterable[str]) -> str:
    """Of the tiles in any order, case or punctuation. It says nothing of their groups."""
    spellings = (run_together(unaccented(tile)).encode(errors="replace") for tile in tiles)
    return "-".join(sorted({hashlib.sha256(tile).hexdigest()[:DIGITS] for tile in spellings}))


def gives_away(seen: str, board: str) -> bool:
    """Of two fingerprints: whether the first has half of the second's tiles, or more."""
    return 2 * _shared(seen, board) >= len(board.split("-"))


def would_help(words: Sequence[str], tiles: Sequence[str], unsolved: Sequence[str]) -> bool:
    """Whether solving these words would help with a board that is in play."""
    asked = fingerprint(words)
    most_left = _shared(asked, fingerprint(unsolved)) > max(len(unsolved) // 2, GROUP_SIZE)
    return most_left or gives_away(asked, fingerprint(tiles))


def _shared(one: str, other: str) -> int:
    return len(set(one.split("-")).intersection(other.split("-")))
