"""The bank of categories that puzzles are dealt from; its format is in the docs."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import combinations

from engines.connections.puzzle import GROUP_SIZE, GROUPS, short_name
from engines.connections.wordplay import SPELLING_RULES, WORDPLAY_KINDS
from engines.game import Refusal
from engines.shipped import read_lines

FITS_FILE = "connections/fits.txt"
THEMES_FILE = "connections/themes.txt"
ONE_MEANING_FILE = "connections/one-meaning.txt"
THEMED_FILE = "connections/themed-boards.txt"
BLANK = "___"
KINDS = frozenset({"synonym", "kind", "property", "names", "titles", "blank", *WORDPLAY_KINDS})
FEWEST_MEMBERS = GROUP_SIZE + 1  # so that a category can come back with other tiles
LONGEST_BANK_NAME = 48  # readable on a solved row
WORD = re.compile(r"[a-z]+( [a-z]+)*")
LONGEST_MEMBER = 11  # readable on a phone's tile
# Two categories may share a word or two by a pun. Beyond that, they are about the same things.
MOST_SHARED_WORDS = 3
MOST_SHARED_SYNONYMS = 1  # two sets of synonyms with more in common are close in meaning
LIST_KINDS = frozenset({"synonym", "kind", "names"})  # plain to see, unless the tiles mislead
FEWEST_PUNS = 2  # tiles with a second meaning, for a list not to give itself away
# Words of a name that say nothing of its subject.
FILLER = frozenset(
    re.findall(
        r"\w+",
        """an the of in on at to for with without by from as and or but not all also so up out off
        it its they them their that you your one someone something what who how is are be can
        might get have has do does thing things word words kinds""",
    )
)

Table = Mapping[str, Sequence[str]]


@dataclass(frozen=True, eq=False)
class Category:
    level: int
    kind: str
    name: str
    members: tuple[str, ...]
    near: tuple[str, ...]  # these fit too, but are never dealt for it
    bases: Mapping[str, str]  # of wordplay: the word that each member is made from
    themed: bool = False  # dealt only on its own board, with its first four members

    @cached_property
    def listed(self) -> frozenset[str]:
        return frozenset((*self.members, *self.near))

    @cached_property
    def short_name(self) -> str:
        return short_name(self.name)

    @cached_property
    def name_words(self) -> tuple[str, ...]:
        return tuple(re.findall(r"[a-z]+", self.name.lower()))

    @cached_property
    def key_words(self) -> frozenset[str]:
        return frozenset(word for word in self.name_words if len(word) > 1) - FILLER


class Bank:
    def __init__(
        self,
        categories: Iterable[Category],
        fits: Table,
        themes: Table,
        one_meaning: Iterable[str] = (),
    ) -> None:
        """`fits` has more words for a category's name; `themes`, phrases of names for a theme."""
        self.categories = tuple(categories)
        self._one_meaning = frozenset(one_meaning)
        self.levels = tuple(
            tuple(each for each in self.categories if each.level == level and not each.themed)
            for level in range(GROUPS)
        )
        themed = [category for category in self.categories if category.themed]
        self.themed_boards = [themed[at : at + GROUPS] for at in range(0, len(themed), GROUPS)]
        self.named: dict[str, Category] = {}
        self._fitted: dict[str, list[Category]] = {}
        for category in self.categories:
            if category.name in self.named:
                raise Refusal(f"The bank has two categories named {category.name}.")
            self.named[category.name] = category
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

    def puns(self, tiles: Iterable[str]) -> list[str]:
        """Those with more than one meaning."""
        return [tile for tile in tiles if tile not in self._one_meaning]

    def gives_away(self, category: Category, tiles: Iterable[str]) -> bool:
        return category.kind in LIST_KINDS and len(self.puns(tiles)) < FEWEST_PUNS

    def share_theme(self, one: Category, other: Category) -> bool:
        most = MOST_SHARED_SYNONYMS if one.kind == other.kind == "synonym" else MOST_SHARED_WORDS
        return (
            not self.themes_of(one).isdisjoint(self.themes_of(other))
            or len(one.listed & other.listed) > most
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
        """Each key word of a name is a theme too, singular or plural."""
        words = category.name_words
        spans = combinations(range(len(words) + 1), 2)
        phrases = (" ".join(words[start:end]) for start, end in spans)
        themes = {theme for phrase in phrases for theme in self._themes.get(phrase, ())}
        return frozenset(themes | {word.removesuffix("s") for word in category.key_words})


def parse_category(line: str, level: int, themed: bool = False) -> Category:
    fields = [field.strip() for field in line.split("|")]
    if len(fields) != 4:
        raise Refusal(f"The bank's line “{line}” is not kind | NAME | members | near.")
    kind, name, members, near = fields
    entries = [entry.partition("=") for entry in _split(members)]
    tiles = tuple(tile for tile, _, _ in entries)
    bases = {tile: base for tile, equals, base in entries if equals}
    category = Category(level, kind, name, tiles, _split(near), bases, themed)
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
    if kind == "blank" and BLANK not in name:
        return f"must have {BLANK} in its name, as its kind is blank"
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
    mixable = [
        parse_category(line, level)
        for level in range(GROUPS)
        for line in read_lines(f"connections/level-{level}.txt")
    ]
    return mixable + parse_themed(read_lines(THEMED_FILE))


def parse_themed(lines: Sequence[str]) -> list[Category]:
    """Four lines a board, each with its level in front."""
    categories = []
    for place, line in enumerate(lines):
        level, _, rest = line.partition(" | ")
        if level != str(place % GROUPS):
            raise Refusal(f"The themed line “{line}” should be of level {place % GROUPS}.")
        categories.append(parse_category(rest, int(level), themed=True))
    if len(categories) % GROUPS:
        raise Refusal(f"The last themed board has fewer than {GROUPS} lines.")
    return categories


def read_table(name: str) -> dict[str, tuple[str, ...]]:
    """A shipped file of lines like `key | one, two`."""
    rows = (line.partition(" | ") for line in read_lines(name))
    return {key: _split(words) for key, _, words in rows}


@cache
def shipped_bank() -> Bank:
    fits, themes = read_table(FITS_FILE), read_table(THEMES_FILE)
    return Bank(read_categories(), fits, themes, read_lines(ONE_MEANING_FILE))
