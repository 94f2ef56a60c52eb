"""What a spelling that is in no dictionary was meant to be.

Each reading scores how common it is, less how unlikely the mistake would be, on the Zipf scale.
The spelling competes too, as a name or a new word: so GENGAR is never GINGER.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache

from rapidfuzz import process
from rapidfuzz.distance import OSA

from engines.meaning import lexicon
from engines.meaning.references import known_phrases
from engines.words import dictionary
from engines.words.sounds import blurred, by_sound

RAREST_MEANT = 2.0  # a rarer word is left alone, but nothing is corrected to it
FAMILIAR = 3.5  # a reference is as likely a clue as a word this common
COMMONEST = 4.8  # and a card as likely as this; DURING and THEIR are no likelier clues
MOST_EDITS = 2
# What a mistake costs: for each letter that differs, each sound, and each sound but a vowel's.
LETTER, SOUND, CONSONANT = 1.0, 1.25, 1.4
MOST_LETTERS = 3  # somebody who spells by ear gets any number wrong
WRONG_START = 1.8
SLIP = 2.8  # taken off for a letter left out or two swapped, which needs no particular wrong key
MOST_COST = 6.5
# The score of a spelling as it stands. A long one is seldom near a word by chance.
UNSEEN, SEEN, EACH_LETTER = 3.0, 6.5, 0.8
SPACE = 4.0  # the cost of each one left out
SHORTEST_PART, MOST_PARTS = 3, 4
SHORT_PARTS = frozenset({"of", "in", "on", "to", "up", "my", "no"})


def meant(typed: str, cards: Sequence[str] = ()) -> str:
    """The likeliest reading of some letters. `cards`, run together, may be meant as well."""
    seen = dictionary.usage(typed)
    as_typed = (SEEN + seen.zipf if seen else UNSEEN) - EACH_LETTER * len(typed)
    targets, sound = [*_targets(), Targets(COMMONEST, cards)], by_sound(typed)
    readings = [
        (as_typed, typed),
        *(reading for some in targets for reading in some.near(typed, sound)),
        *((score, " ".join(parts)) for score, parts in _splits(typed, MOST_PARTS)),
    ]
    return max(readings)[1]


class Targets:
    """Spellings that may have been meant, all as common as each other."""

    def __init__(self, zipf: float, words: Iterable[str]) -> None:
        self._zipf = zipf
        self._words = " ".join(words)  # as lists, all of them together would take 20 MB
        self._sounds = by_sound(self._words)

    def near(self, typed: str, sound: str) -> Iterator[tuple[float, str]]:
        """Those that look or sound like it, with their scores."""
        words, sounds = self._words.split(" "), self._sounds.split(" ")
        for index in _within_reach(typed, words) | _within_reach(sound, sounds):
            word = words[index]
            if word and (cost := _cost(typed, word, sound, sounds[index])) <= MOST_COST:
                yield self._zipf - cost, word


def _within_reach(text: str, others: Sequence[str]) -> set[int]:
    found = process.extract(text, others, scorer=OSA.distance, score_cutoff=MOST_EDITS, limit=None)
    return {index for _, _, index in found}


def _cost(typed: str, word: str, typed_sound: str, word_sound: str) -> float:
    letters: int = OSA.distance(typed, word)
    sounds: int = OSA.distance(typed_sound, word_sound)
    consonants: int = OSA.distance(blurred(typed_sound), blurred(word_sound))
    is_slip = letters == 1 and (len(typed) < len(word) or sorted(typed) == sorted(word))
    starts_wrong = typed[0] != word[0] and typed_sound[:1] != word_sound[:1]
    cost = LETTER * min(letters, MOST_LETTERS) + SOUND * sounds + CONSONANT * consonants
    return max(0, cost + WRONG_START * starts_wrong - SLIP * is_slip)


def _splits(typed: str, most: int) -> Iterator[tuple[float, tuple[str, ...]]]:
    """Every way to read the letters as a few common words, scored by the rarest."""
    if (zipf := _as_part(typed)) is not None:
        yield zipf, (typed,)
    for cut in range(2, len(typed) - 1) if most > 1 else ():
        if (zipf := _as_part(typed[:cut])) is not None:
            for score, rest in _splits(typed[cut:], most - 1):
                yield min(zipf, score) - SPACE, (typed[:cut], *rest)


def _as_part(word: str) -> float | None:
    if word not in lexicon.rows() or (len(word) < SHORTEST_PART and word not in SHORT_PARTS):
        return None
    usage = dictionary.usage(word)
    return min(usage.zipf, COMMONEST) if usage and usage.in_dictionary else None


@cache
def _targets() -> list[Targets]:
    targets = [Targets(FAMILIAR, known_phrases())]
    for usage, words in dictionary.words_by_usage(RAREST_MEANT):
        kept = (word for word in words if usage.in_dictionary or word in lexicon.rows())
        targets.append(Targets(min(usage.zipf, COMMONEST), kept))
    return targets
