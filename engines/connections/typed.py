"""Tiles as people type them: in any case, split by commas or by spaces, which a tile may hold."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence

from engines.connections.puzzle import GROUP_SIZE, GROUPS, check_tiles, tile_key
from engines.game import Refusal
from engines.words.text import fold

SEPARATORS = " ,;"
LIST_COMMA = r"(?<!\d),|,(?!\d{3}\b)"
BOARD_SIZE = GROUPS * GROUP_SIZE
MOST_READ = GROUP_SIZE + 2  # enough to say "that is too many"


class UnknownTile(Refusal):
    def __init__(self, text: str) -> None:
        super().__init__(f"There is no tile “{text[:40]}” on this board, so that cost nothing.")


def tiles_named(text: str, tiles: Sequence[str]) -> tuple[str, ...]:
    """The tiles in a typed guess. There may be more or fewer than four: the rules judge that."""
    spellings: tuple[Callable[[str], str], ...] = (tile_key, lambda word: fold(tile_key(word)))
    for spell in spellings:  # accents count only where they tell two tiles apart
        by_key, typed = {spell(tile): tile for tile in tiles}, spell(text)
        pieces = [piece.strip() for piece in re.split("[,;]", typed) if piece.strip()]
        if len(pieces) == GROUP_SIZE and all(piece in by_key for piece in pieces):
            return tuple(by_key[piece] for piece in pieces)
        readings = list(_readings(typed, by_key, MOST_READ))
        fours = {frozenset(r): r for r in readings if len(set(r)) == len(r) == GROUP_SIZE}
        if len(fours) > 1:
            raise Refusal("That could be read in two ways: put commas between the tiles.")
        if readings:
            return next(iter(fours.values()), readings[0])
    for key in sorted(by_key, key=len, reverse=True):
        typed = re.sub(rf"(?<![^{SEPARATORS}]){re.escape(key)}(?![^{SEPARATORS}])", ",", typed)
    if unknown := [piece.strip() for piece in re.split("[,;]", typed) if piece.strip()]:
        raise UnknownTile(unknown[0].upper())
    raise Refusal("A guess is four different tiles, and that is more.")


def _readings(text: str, by_key: Mapping[str, str], most: int) -> Iterator[tuple[str, ...]]:
    if not text.strip(SEPARATORS):
        yield ()
    elif most:
        text = text.lstrip(SEPARATORS)
        for key, tile in by_key.items():
            if text.startswith(key) and text[len(key) : len(key) + 1] in SEPARATORS:
                yield from ((tile, *rest) for rest in _readings(text[len(key) :], by_key, most - 1))


def sixteen_words(text: str) -> tuple[str, ...]:
    """A board that somebody has typed out. The comma in a number like 20,000 splits nothing."""
    separator = ";" if ";" in text else LIST_COMMA if "," in text else r"\s"
    words = tuple(filter(None, (" ".join(w.upper().split()) for w in re.split(separator, text))))
    if len(words) != BOARD_SIZE:
        raise Refusal(f"A board is 16 words, and I count {len(words)}. Put commas between them.")
    check_tiles(words)
    return words
