"""Which words are forms or compounds of which: TEETH of TOOTH, SNOWMAN of SNOW.

Spelling alone would make CORNER a form of CORN, so common words are looked up in tables that
`build` checked against their meanings. Only rarer words are taken apart by spelling.
"""

from collections.abc import Iterable, Mapping, Set
from functools import cache, lru_cache

from engines.shipped import read_lines
from engines.words import affixes

Table = Mapping[str, tuple[str, ...]]

CACHED_WORDS = 4096


class Forms:
    def __init__(self, known: Set[str], bases: Table, compounds: Table) -> None:
        self._known = known
        self._bases = bases
        self._compounds = compounds
        self.stems = lru_cache(CACHED_WORDS)(self._stems)
        self.parts = lru_cache(CACHED_WORDS)(self._parts)

    def are_forms(self, one: str, other: str) -> bool:
        return not self.stems(one).isdisjoint(self.stems(other))

    def is_part(self, part: str, whole: str) -> bool:
        return not self.stems(part).isdisjoint(self.parts(whole))

    def _stems(self, word: str) -> frozenset[str]:
        """The word and all that it is a form of: BOXERS, BOXER, BOX."""
        found = {word}
        waiting = set(self._bases.get(word, ())) or self._likely_bases(word)
        while waiting:
            found |= waiting
            waiting = {base for stem in waiting for base in self._bases.get(stem, ())} - found
        return frozenset(found)

    def _parts(self, word: str) -> frozenset[str]:
        """The stems of the words that a compound is made of."""
        parts = [part for stem in self.stems(word) for part in self._compounds.get(stem, ())]
        if word not in self._known:
            parts += [part for split in affixes.splits(word, self._known) for part in split]
        return frozenset(stem for part in parts for stem in self.stems(part))

    def _likely_bases(self, word: str) -> set[str]:
        if word in self._known:
            return set()
        inflected = affixes.without_ending(word, affixes.INFLECTIONS)
        derived = {
            base
            for stem in (word, *inflected)
            if stem not in self._known
            for base in affixes.without_ending(stem, affixes.SUFFIXES)
            | affixes.without_prefix(stem)
        }
        return inflected | derived


def parse_table(lines: Iterable[str]) -> dict[str, tuple[str, ...]]:
    return {word: tuple(rest) for word, *rest in map(str.split, lines)}


@cache
def english_forms() -> Forms:
    return Forms(
        frozenset(read_lines("lexicon/words.txt")),
        parse_table(read_lines("lexicon/bases.txt")),
        parse_table(read_lines("lexicon/compounds.txt")),
    )


@cache
def hyphenated_words() -> frozenset[str]:
    """Words such as YO-YO, which are one word in spite of their hyphen."""
    return frozenset(read_lines("lexicon/hyphenated.txt"))
