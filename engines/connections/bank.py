"""The bank of categories that puzzles are dealt from; its format is in the docs."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import combinations

from engines.connections.puzzle import GROUP_SIZE, GROUPS
from engines.connections.wordplay import SPELLING_RULES, WORDPLAY_KINDS
from engines.game import Refusal
from engines.shipped import read_lines

FITS_FILE = "connections/fits.txt"
THEMES_FILE = "connections/themes.txt"
BLANK = "___"
KINDS = frozenset({"synonym", "kind", "names", "blank", *WORDPLAY_KINDS})
FEWEST_MEMBERS = GROUP_SIZE + 1  # so that a category can come back with other tiles
LONGEST_BANK_NAME = 40  # one line of a solved row
WORD = re.compile(r"[a-z]+( [a-z]+)*")
LONGEST_MEMBER = 11  # readable on a phone's tile
# Two categories may share a word or two by a pun. Beyond that, they are about the same things.
MOST_SHARED_WORDS = 3

Table = Mapping[str, Sequence[str]]


@dataclass(frozen=True, eq=False)
class Category:
    level: int
    place: int  # in its level's file
    kind: str
    name: str
    members: tuple[str, ...]
    near: tuple[str, ...]  # these fit too, but are never dealt for it
    bases: Mapping[str, str]  # of wordplay: the word that each member is made from

    @cached_property
    def listed(self) -> frozenset[str]:
        return frozenset((*self.members, *self.near))

    @cached_property
    def name_words(self) -> tuple[str, ...]:
        return tuple(re.findall(r"[a-z]+", self.name.lower()))


class Bank:
    def __init__(self, categories: Iterable[Category], fits: Table, themes: Table) -> None:
        """`fits` has more words for a category's name; `themes`, phrases of names for a theme."""
        self.categories = tuple(categories)
        self.levels = tuple(
            tuple(category for category in self.categories if category.level == level)
            for level in range(GROUPS)
        )
        self._fitted: dict[str, list[Category]] = {}
        names = set()
        for category in self.categories:
            if category.name in names:
                raise Refusal(f"The bank has two categories named {category.name}.")
            names.add(category.name)
            for word in category.listed.union(fits.get(category.name, ())):
                self._fitted.setdefault(word, []).append(category)
        self._themes: dict[str, list[str]] = {}
        for theme, phrases in themes.items():
            for phrase in phrases:
                self._themes.setdefault(phrase, []).append(theme)
        self.themes_of = cache(self._themes_of)
        self.linked_to = cache(self._linked_to)

    def fitted_by(self, word: str) -> Sequence[Category]:
        """Every category that the word fits, whether listed in it or not."""
        return self._fitted.get(word, ())

    def share_theme(self, one: Category, other: Category) -> bool:
        return (
            not self.themes_of(one).isdisjoint(self.themes_of(other))
            or len(one.listed & other.listed) > MOST_SHARED_WORDS
        )

    def _linked_to(self, category: Category) -> frozenset[Category]:
        """Those that would make a red herring with it: one lists a member of the other."""
        return frozenset(
            other
            for word in category.listed
            for other in self.fitted_by(word)
            if word in other.members or (word in other.listed and word in category.members)
        ) - {category}

    def _themes_of(self, category: Category) -> frozenset[str]:
        words = category.name_words
        spans = combinations(range(len(words) + 1), 2)
        phrases = (" ".join(words[start:end]) for start, end in spans)
        return frozenset(theme for phrase in phrases for theme in self._themes.get(phrase, ()))


def parse_category(line: str, level: int, place: int) -> Category:
    fields = [field.strip() for field in line.split("|")]
    if len(fields) != 4:
        raise Refusal(f"The bank's line “{line}” is not kind | NAME | members | near.")
    kind, name, members, near = fields
    entries = [entry.partition("=") for entry in _split(members)]
    tiles = tuple(tile for tile, _, _ in entries)
    bases = {tile: base for tile, equals, base in entries if equals}
    category = Category(level, place, kind, name, tiles, _split(near), bases)
    if fault := _fault(category):
        raise Refusal(f"The bank's category {name} {fault}.")
    return category


def _split(words: str) -> tuple[str, ...]:
    return () if words == "-" else tuple(word.strip() for word in words.split(","))


def _fault(category: Category) -> str | None:
    name, kind, members = category.name, category.kind, category.members
    if kind not in KINDS:
        return f"has the unknown kind “{kind}”"
    if not name.isupper() or len(name) > LONGEST_BANK_NAME:
        return f"needs a name in capitals, of at most {LONGEST_BANK_NAME} characters"
    if (kind == "blank") != (BLANK in name):
        return f"must have {BLANK} in its name if, and only if, its kind is blank"
    if len(members) < FEWEST_MEMBERS:
        return f"has fewer than {FEWEST_MEMBERS} members"
    if len(category.listed) < len(members) + len(category.near):
        return "lists a word twice"
    for word in (*members, *category.near, *category.bases.values()):
        if not WORD.fullmatch(word):
            return f"has “{word}”, which is not in the letters a to z"
    for tile in members:
        if len(tile) > LONGEST_MEMBER:
            return f"has {tile}, of over {LONGEST_MEMBER} letters"
        if (tile in category.bases) != (kind in WORDPLAY_KINDS):
            return f"must give {tile} a base if, and only if, its kind is wordplay"
        if kind in SPELLING_RULES and not SPELLING_RULES[kind](tile, category.bases[tile]):
            return f"has {tile}={category.bases[tile]}, which breaks the rule “{kind}”"
    return None


def read_categories() -> list[Category]:
    return [
        parse_category(line, level, place)
        for level in range(GROUPS)
        for place, line in enumerate(read_lines(f"connections/level-{level}.txt"))
    ]


def read_table(name: str) -> dict[str, tuple[str, ...]]:
    """A shipped file of lines like `key | one, two`."""
    rows = (line.partition(" | ") for line in read_lines(name))
    return {key: _split(words) for key, _, words in rows}


@cache
def shipped_bank() -> Bank:
    return Bank(read_categories(), read_table(FITS_FILE), read_table(THEMES_FILE))
