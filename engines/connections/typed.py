"""Tiles as people type them: in any case, split by commas or by spaces, which a tile may hold.

They may be quoted, with "and" before the last and a full stop after it.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence

from engines.connections.puzzle import GROUP_SIZE, GROUPS, check_tiles, tile_key
from engines.files.cleaning import cleaned, excerpt
from engines.game import Refusal
from engines.words.server_emoji import OTHER_NAMES, SERVER_EMOJI, as_written_in
from engines.words.spelling import capitals
from engines.words.text import fold

SEPARATORS = " ,;"
PUNCTUATION = f"{SEPARATORS}.\"'«»"  # as `tile_key` spells it
QUOTES = (("", ""), ('"', '"'), ("'", "'"), ("«", "»"), ('"', ',"'), ('"', '."'))
LIST_COMMA = r"(?<!\d),|,(?!\d{3}\b)"
QUOTED = re.compile(r"""(?<![^\s,;])(?:["“„«][^"“”»]+["”“»]|['‘][^,;]+?['’])(?![^\s,;.])""")
BOARD_SIZE = GROUPS * GROUP_SIZE
MOST_READ = GROUP_SIZE + 2  # enough to say "that is too many"


class UnknownTile(Refusal):
    def __init__(self, text: str) -> None:
        super().__init__(f"There is no tile “{excerpt(text)}” on this board, so that cost nothing.")


def tiles_named(text: str, tiles: Sequence[str]) -> tuple[str, ...]:
    """The tiles in a typed guess. There may be more or fewer than four: the rules judge that."""
    spellings: tuple[Callable[[str], str], ...] = (_key, lambda word: fold(_key(word)))
    for spell in spellings:  # accents count only where they tell two tiles apart
        by_key, typed = _by_key(tiles, spell), spell(as_written_in(tiles, cleaned(text)))
        pieces = [piece.strip() for piece in re.split("[,;]", typed) if piece.strip()]
        if len(pieces) == GROUP_SIZE and all(piece in by_key for piece in pieces):
            return tuple(by_key[piece] for piece in pieces)
        if readings := list(_readings(typed, by_key, MOST_READ)):
            return _likeliest(readings)
    edge = f"[^{PUNCTUATION}]"
    for key in (*sorted(by_key, key=len, reverse=True), "and", "&"):
        typed = re.sub(rf"(?<!{edge}){re.escape(key)}(?!{edge})", ",", typed)
    for piece in re.split("[,;]", typed):
        if unknown := piece.strip(PUNCTUATION):
            raise UnknownTile(capitals(unknown))
    raise Refusal("A guess is four different tiles, and that is more, or I cannot tell them apart.")


def tiles_mentioned(text: str, tiles: Sequence[str]) -> int:
    """Roughly how many of the tiles are in a typed guess."""
    typed = _key(as_written_in(tiles, text))
    return len({tile for key, tile in _by_key(tiles, _key).items() if key in typed})


def _key(text: str) -> str:
    """A server's emoji may be typed with no space between them."""
    return tile_key(text.replace("><", "> <") if SERVER_EMOJI.search(text) else text)


def _by_key(tiles: Sequence[str], spell: Callable[[str], str]) -> dict[str, str]:
    """A tile with a server's emoji also goes by each of its other names that no other tile has."""
    pictured = filter(SERVER_EMOJI.search, tiles)
    others = {(spell(name(tile)), tile) for tile in pictured for name in OTHER_NAMES}
    uses = Counter(key for key, _ in others)
    unshared = {key: tile for key, tile in sorted(others) if key and uses[key] == 1}
    return unshared | {spell(tile): tile for tile in tiles}


def _readings(text: str, by_key: Mapping[str, str], most: int) -> Iterator[tuple[str, ...]]:
    text = text.lstrip(SEPARATORS)
    if text in ("", "."):
        yield ()
    elif most:
        for key, tile in by_key.items():
            for written in (f"{opening}{key}{closing}" for opening, closing in QUOTES):
                rest = text.removeprefix(written)
                if rest != text and (rest[:1] in SEPARATORS or rest == "."):
                    yield from ((tile, *others) for others in _readings(rest, by_key, most - 1))
        if most < MOST_READ and (joined := re.match("(and|&) ", text)):
            yield from filter(None, _readings(text[joined.end() :], by_key, 1))


def _likeliest(readings: list[tuple[str, ...]]) -> tuple[str, ...]:
    """An "and", a quote or a full stop is part of a tile wherever that still makes four."""
    fours = {frozenset(r): r for r in readings if len(set(r)) == len(r) == GROUP_SIZE}
    letters = {four: len("".join(four).replace(" ", "")) for four in fours.values()}
    fullest = [four for four, count in letters.items() if count == max(letters.values())]
    if len(fullest) > 1:
        raise Refusal("That could be read in two ways: put commas between the tiles.")
    return fullest[0] if fullest else readings[0]


def sixteen_words(text: str) -> tuple[str, ...]:
    """A board that somebody has typed out. The comma in a number like 20,000 splits nothing."""
    text = capitals(cleaned(text))
    masked = QUOTED.sub(lambda quoted: "_" * len(quoted[0]), text)
    separator = ";" if ";" in masked else LIST_COMMA if re.search(LIST_COMMA, masked) else " "
    edges = [0, *(edge for gap in re.finditer(separator, masked) for edge in gap.span()), len(text)]
    pieces = (text[start:end].strip() for start, end in zip(edges[::2], edges[1::2], strict=True))
    words = _unquoted(_without_and(_without_stop(list(filter(None, pieces)))), separator)
    if len(words) != BOARD_SIZE:
        raise Refusal(f"A board is 16 words, and I count {len(words)}. Put commas between them.")
    check_tiles(words)
    return tuple(words)


def _without_stop(words: list[str]) -> list[str]:
    """The last word keeps its full stop if it is like U.S.A., or if others have one too."""
    if not words or not re.fullmatch(r"""([^.]+|.*["”“»’'])\.""", words[-1]):
        return words
    is_its_own = any(word.endswith(".") for word in words[:-1]) and words[-1][-2].isalpha()
    return words if is_its_own else [*words[:-1], words[-1][:-1].strip()]


def _without_and(words: list[str]) -> list[str]:
    """An "and" is dropped only where that leaves sixteen."""
    if len(words) == BOARD_SIZE + 1 and words[-2] in ("AND", "&"):
        return [*words[:-2], words[-1]]
    if words and not QUOTED.fullmatch(words[-1]):
        for joint in re.finditer(r"(^| )(AND|&) ", words[-1]):
            last = [words[-1][: joint.start()], words[-1][joint.end() :]]
            if len(parted := [*words[:-1], *filter(None, last)]) == BOARD_SIZE:
                return parted
    return words


def _unquoted(words: list[str], separator: str) -> list[str]:
    """Quotes are a word's own if few words have them, unless they hold it together."""
    quoted = {word for word in words if QUOTED.fullmatch(word)}
    if 2 * len(quoted) <= len(words):
        quoted = {word for word in quoted if re.search(rf"{separator}|\bAND\b|\.", word)}
    return [word[1:-1].strip() if word in quoted else word for word in words]
