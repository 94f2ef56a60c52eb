"""The obvious forms and parts of words in languages other than English.

A stemmer would make CASO a form of CASA. People are refused only what is beyond argument, so two
words are forms when they differ by endings of the same paradigm.
"""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

from engines.shipped import read_lines
from engines.words.scripts import HAN, HANGUL, KANA, THAI, script, scripts_of
from engines.words.spelling import plain_words

SHORTEST_INFLECTED = {HANGUL: 1, HAN: 1, "DEVANAGARI": 2}  # elsewhere 3: MES is no form of ME
ARTICLES = {"ar": "ال", "he": "ה"}
UMLAUTS = str.maketrans("äöü", "aou")
COMPOUNDING = frozenset({"de", "nl", "sv", "da", "nb", "fi", "hu", "is"})
SHORTEST_PART = 4  # any shorter, and EIS would be part of EISENBAHN
# What is left of WANDERUNG, TRANSPORT or MEERSCHWEIN without WAND, SPORT or WEIN is no word.
NO_TAIL = re.compile(r"er[aeiuln]|[aeiou].?$|isch|lich|ation|ier|ung|ing")
NO_HEAD = re.compile(r"(sch|tran|k)$")
THAI_LEADING_VOWELS, THAI_FOLLOWING_VOWELS = "เแโใไ", "ะาำๅ"


@dataclass(frozen=True)
class OtherForms:
    """For words as `plain_words` spells them."""

    language: str

    def are_forms(self, one: str, other: str) -> bool:
        if one == other:
            return True
        if not _listed(self.language, "apart").isdisjoint((one, other)):
            return False
        return any(self._differ_by_ending(*pair) for pair in self._readings(one, other))

    def is_part(self, part: str, whole: str) -> bool:
        if part == whole or part not in whole:
            return False
        used = scripts_of(part)
        if HAN in used:
            return True
        head, _, tail = whole.partition(part)
        if KANA in used:  # パン is no part of パンダ, but is of パン屋
            return len(part) >= SHORTEST_PART or scripts_of(head + tail).keys() == {HAN}
        if HANGUL in used:
            return len(part) > 1
        if THAI in used:
            return len(part) > 1 and _is_thai_break(head, part) and _is_thai_break(part, tail)
        if self.language not in COMPOUNDING or len(part) < SHORTEST_PART:
            return False
        if not head:
            return len(tail) >= SHORTEST_PART - 1 and not NO_TAIL.match(tail)
        return not tail and len(head) >= SHORTEST_PART - 1 and not NO_HEAD.search(head)

    def _readings(self, one: str, other: str) -> Iterator[tuple[str, str]]:
        yield one, other
        if article := ARTICLES.get(self.language):
            yield one.removeprefix(article), other.removeprefix(article)
        if self.language == "de" and len(one) != len(other):  # HÄUSER, but not SCHÖN for SCHON
            shorter, longer = sorted((one, other), key=len)
            yield shorter, longer.translate(UMLAUTS)

    def _differ_by_ending(self, one: str, other: str) -> bool:
        shortest = SHORTEST_INFLECTED.get(script(one[0]), 3) if one else 1
        return min(len(one), len(other)) >= shortest and any(
            one[cut:] == other[cut:] or {one[cut:], other[cut:]} <= endings
            for cut in range(max(1, shortest - 1), len(one) + 1)
            if other.startswith(one[:cut])
            for endings in _table().get((self.language, "endings"), ())
        )


def is_small_word(word: str, language: str) -> bool:
    """Whether it may stand in both a clue and a card, as DE may."""
    return word in _listed(language, "small") or (len(word) <= 2 and word.islower())


def _is_thai_break(before: str, after: str) -> bool:
    """Whether a word surely could end and another begin here. Thai writes no spaces."""
    if not before or not after:
        return True
    if len(before) < 2 or len(after) < 2 or before[-1] in THAI_LEADING_VOWELS:
        return False
    if _follows_a_consonant(after[0]):
        return False
    # After a long vowel, a consonant with no vowel of its own closes the syllable: หมา, หมาย.
    return before[-1] != "า" or after[0] in THAI_LEADING_VOWELS or _follows_a_consonant(after[1])


def _follows_a_consonant(char: str) -> bool:
    return char in THAI_FOLLOWING_VOWELS or unicodedata.category(char) == "Mn"


@cache
def _listed(language: str, kind: str) -> frozenset[str]:
    return frozenset[str]().union(*_table().get((language, kind), ()))


@cache
def _table() -> dict[tuple[str, str], list[frozenset[str]]]:
    table: dict[tuple[str, str], list[frozenset[str]]] = {}
    for line in read_lines("languages/grammar.txt"):
        heading, entries = line.split(": ")
        *languages, kind = heading.split()
        for language in languages:
            spelt = frozenset("".join(plain_words(entry, language)) for entry in entries.split())
            table.setdefault((language, kind), []).append(spelt)
    return table
