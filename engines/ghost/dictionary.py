"""The words that count, most familiar first. A word's *rank* is its place in that order."""

import bisect
import io
import mmap
from collections.abc import Iterable, Iterator, Set
from functools import cache

import numpy as np

from engines.shipped import DATA, read_lines
from engines.vectors import Floats

FOLDER = DATA / "ghost"
NEWLINE = ord("\n")


class Dictionary:
    """Held as one run of bytes: a sixth of the memory of a list, and searched at C's speed."""

    def __init__(self, lines: bytes, weights: Floats, crude: Set[str] = frozenset()) -> None:
        self.text = b"\n" + lines
        self.weights = weights
        self.crude = crude
        breaks = np.flatnonzero(np.frombuffer(self.text, np.uint8) == NEWLINE).astype(np.int32)
        self.starts = breaks[:-1] + 1
        self.lengths = np.diff(breaks) - 1

    @classmethod
    def of(
        cls, words: Iterable[str], weights: Iterable[float], crude: Set[str] = frozenset()
    ) -> "Dictionary":
        lines = "".join(f"{word}\n" for word in words).encode("ascii")
        return cls(lines, np.fromiter(weights, np.float32), crude)

    def __len__(self) -> int:
        return len(self.starts)

    def __contains__(self, word: str) -> bool:
        return f"\n{word}\n".encode() in self.text

    def __iter__(self) -> Iterator[str]:
        return (line[:-1].decode() for line in io.BytesIO(self.text[1:]))

    def word(self, rank: int) -> str:
        return self.text[self.starts[rank] : self.starts[rank] + self.lengths[rank]].decode()

    def rank(self, word: str) -> int:
        """Of a word that it has."""
        return int(self.starts.searchsorted(np.int32(self.text.index(f"\n{word}\n".encode()))))

    def fitting(self, fragment: str, anywhere: bool, shortest: int) -> Iterator[str]:
        """The words that fit, most familiar first."""
        wanted = (fragment if anywhere else f"\n{fragment}").encode()
        at = self.text.find(wanted)
        while at >= 0:
            start, stop = self.text.rfind(b"\n", 0, at + 1) + 1, self.text.find(b"\n", at + 1)
            if stop - start >= shortest:
                yield self.text[start:stop].decode()
            at = self.text.find(wanted, stop) if stop >= 0 else -1

    def proof(self, fragment: str, anywhere: bool, shortest: int) -> str | None:
        """The most familiar word that fits; a crude one only as a last resort."""
        last_resort = None
        for word in self.fitting(fragment, anywhere, shortest):
            if word not in self.crude:
                return word
            last_resort = last_resort or word
        return last_resort


@cache
def standard_dictionary() -> Dictionary:
    weights = np.load(FOLDER / "weights.npy").astype(np.float32)
    lines = (FOLDER / "words.txt").read_bytes().replace(b"\r\n", b"\n")
    return Dictionary(lines, weights, frozenset(read_lines("ghost/crude.txt")))


def definition(word: str) -> str | None:
    """WordNet's, shortened. An inflected word gets that of its base."""
    text, wanted = _definitions(), f"{word}\t".encode()

    def line_at(offset: int) -> bytes:
        return text[text.rfind(b"\n", 0, offset) + 1 : text.find(b"\n", offset)]

    line = line_at(bisect.bisect_left(range(len(text) - 1), wanted, key=line_at))  # they are sorted
    if not line.startswith(wanted):
        return None
    meaning = line.removeprefix(wanted).decode().strip()
    return f"({meaning[1:]}) {definition(meaning[1:])}" if meaning.startswith("=") else meaning


@cache
def _definitions() -> mmap.mmap:
    with (FOLDER / "definitions.txt").open("rb") as file:
        return mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
