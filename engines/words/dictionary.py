"""Which spellings are real words or names, how common they are, and which stand for others."""

from collections.abc import Iterator, Mapping
from functools import cache
from typing import NamedTuple

from engines.shipped import read_lines

IN_DICTIONARY, ONLY_SEEN = "dictionary", "seen"


class Usage(NamedTuple):
    in_dictionary: bool  # else it may be a name, slang or a misspelling
    zipf: float  # each 1 is ten times as common: THE is 7.7, REFEREE 3.9 and QUOKKA 1.6


@cache
def _by_usage() -> dict[Usage, str]:
    """The words stay in their lines, which take a tenth of the memory of a set."""
    lines = (line.split(" ", 2) for line in read_lines("spelling/words.txt"))
    return {Usage(kind == IN_DICTIONARY, float(zipf)): f" {words} " for kind, zipf, words in lines}


def usage(word: str) -> Usage | None:
    spaced = f" {word} "
    return next((usage for usage, words in _by_usage().items() if spaced in words), None)


def is_word(spelling: str) -> bool:
    found = usage(spelling)
    return bool(found and found.in_dictionary)


def words_by_usage(rarest: float) -> Iterator[tuple[Usage, list[str]]]:
    return ((usage, words.split()) for usage, words in _by_usage().items() if usage.zipf >= rarest)


@cache
def respellings(kind: str) -> Mapping[str, str]:
    """The usual spelling of each of the `misspellings`, `british` spellings or rare `forms`."""
    lines = map(str.split, read_lines(f"spelling/{kind}.txt"))
    return {other: usual for usual, *others in lines for other in others}
