"""How a typed English clue is read: through misspellings, plurals, spacing and British forms."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, lru_cache

from engines.meaning import lexicon, speller
from engines.meaning.lookup import Lookup
from engines.meaning.profiles import Vectors, profile
from engines.meaning.references import cards_called_to_mind, known_phrases
from engines.vectors import unit
from engines.words import dictionary
from engines.words.text import SMALL_WORDS, fold, run_together, tokens

REMEMBERED_CLUES = 1024
SHORTEST_CORRECTED = 4  # any three letters are near some word
LONGEST_CORRECTED = 40
PLURALS = (re.compile(r"(?<=...[^s])s$"), re.compile(r"(?<=..[sxzho])es$"))


@dataclass(frozen=True)
class Reading:
    text: str
    corrected: bool = False  # it differs by more than a plural, a hyphen or a country's spelling


Ear = Callable[[str], Reading]


@lru_cache(REMEMBERED_CLUES)
def hear(clue: str, cards: tuple[str, ...] = ()) -> Reading:
    """The spelling that the AI knows, else the clue itself. Real words and names stay as they are.

    A misspelling may also be read as one of `cards`, however rare.
    """
    words = tokens(clue)
    if whole := _known("".join(words)):
        return whole
    expected = tuple(filter(None, map(run_together, cards)))
    if len(words) > 1 and not all(len(word) == 1 or _is_real(word) for word in words):
        letters = _corrected("".join(words), expected)  # HARY is HAIRY, but not before POTER
        if letters in known_phrases() or letters in expected:
            return Reading(fold(known_phrases().get(letters, letters)), corrected=True)
    parts = [_hear_word(word, expected) for word in words]
    if [part.text for part in parts] == words:
        return Reading(clue)
    text = " ".join(part.text for part in parts)
    whole = _known(run_together(text))
    return Reading(whole.text if whole else text, any(part.corrected for part in parts))


def _known(letters: str) -> Reading | None:
    """What the tables say of a clue, whatever its spacing."""
    if letters in known_phrases():
        is_spaced = letters not in lexicon.rows()
        return Reading(fold(known_phrases()[letters]) if is_spaced else letters)
    if usual := dictionary.respellings("misspellings").get(letters):
        return Reading(usual, corrected=True)
    if (usual := dictionary.respellings("british").get(letters)) in lexicon.rows():
        return Reading(usual)
    if letters in lexicon.rows():
        return Reading(letters)
    usual = _spaced_words().get(letters) or dictionary.respellings("forms").get(letters)
    return Reading(usual) if usual else None


def _hear_word(word: str, expected: tuple[str, ...]) -> Reading:
    if known := _known(word) or _singular(word):
        return known
    is_meant = _is_real(word) or f" {word} " in _words_of_names()
    if is_meant or (meant := _corrected(word, expected)) == word:
        return Reading(word)
    known = _known(meant) if " " not in meant else None
    return Reading(known.text if known else meant, corrected=True)


def _singular(word: str) -> Reading | None:
    """JEDIS is JEDI, but PRINGLES is commoner than PRINGLE, and HADES is in the dictionary."""
    usage = dictionary.usage(word)
    if usage and usage.in_dictionary:
        return None
    for base in sorted({plural.sub("", word) for plural in PLURALS} - {word}, reverse=True):
        known, its = _known(base), dictionary.usage(base)
        if known and (not usage or (its and its.zipf > usage.zipf)):
            return known
    return None


def _is_real(word: str) -> bool:
    usage = dictionary.usage(word)
    return bool(usage and (usage.in_dictionary or word in lexicon.rows()))


def _corrected(letters: str, expected: tuple[str, ...]) -> str:
    is_english = letters.isascii() and letters.isalpha()
    fits = SHORTEST_CORRECTED <= len(letters) <= LONGEST_CORRECTED
    return speller.meant(letters, expected) if is_english and fits else letters


@cache
def _words_of_names() -> str:
    """LEPPARD is no misspelling, even without DEF."""
    names = (name for name in known_phrases().values() if not (name.isalpha() or name.islower()))
    return f" {' '.join(word for name in names for word in tokens(name))} "


@cache
def _spaced_words() -> dict[str, str]:
    return {run_together(word): word for word in lexicon.words() if not word.isalpha()}


def clue_vectors(reading: str, lookup: Lookup) -> Vectors:
    """One row in each space. No worker is started for a clue that common words can stand in for."""
    parts = profile(common_words(reading) or [fold(reading)], lookup).vectors
    return {space: unit(vectors.sum(axis=0, keepdims=True)) for space, vectors in parts.items()}


def common_words(reading: str) -> list[str]:
    """The clue, or the words that it is made of, with the cards that it points to."""
    if fold(reading) in lexicon.rows():
        return [fold(reading)]
    words = [word for word in tokens(reading) if word not in SMALL_WORDS]
    common = [word for word in words if word in lexicon.rows()]
    cards = cards_called_to_mind(reading)
    return [*common, *cards] if cards or common == words else []
