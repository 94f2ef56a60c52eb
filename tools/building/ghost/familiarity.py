"""How familiar each of Ghost's words is, on the Zipf scale of frequencies.

Frequency alone puts JOHN and SEPT far ahead of ZEBRA. So it is capped by how small a dictionary
has the word in lower case, and raised for the words that Parlour's other games are played with.
"""

import math
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Set
from functools import cache
from typing import Any

from wordfreq import zipf_frequency

from engines.connections.bank import read_categories
from engines.shipped import DATA, read_lines
from tools.building.spelling import BRITISH_PATTERNS

CEILINGS = {"10": 8.0, "20": 4.8, "35": 4.0, "40": 3.9, "50": 3.4, "55": 3.4}  # by SCOWL's size
UNLISTED = 1.9  # the ceiling of any other word
EVERYDAY_SIZES = ("10", "20", "35")
EVERYDAY = 0.2  # added for those sizes
NAME = 2.6  # the ceiling of a word that is also a name, unless a game or an inflection shows more
CARD = 5.4  # the least for a word of the standard deck or a picture: even `easy` knows those
PACKED = 4.1  # the least for a word of a pack, or of `everyday.txt`
TILE = 0.4  # added for one that is dealt in Connections
MENTION, MOST_FOR_MENTIONS = 0.25, 1.1  # added for each doubling of the lists that have a word
INFLECTED = 0.2  # an inflection is at least this much less familiar than its base
APART = 1.4  # a spelling this much rarer than the American one is a word of its own: GAOL, PRISE
WELL_ATTESTED = 3  # uses in lower case that make a first name a word too
MORE_BRITISH = (
    *(
        ("is(?=[aei])", "iz"),
        ("re(?=d$)", "ere"),
        ("(?<=[tbg])r(?=ing)", "er"),
        ("oeuvre?", "euver"),
    ),
    *(("(?<=[tbgh])re", "er"), ("ence", "ense"), ("ll", "l"), ("l(?=s?$|ment|ful)", "ll")),
    *(("ould", "old"), ("oult", "olt"), ("ough", "ow"), ("grey", "gray"), ("^cos", "coz")),
    *(("scep", "skep"), ("^tyre", "tire"), ("cheque", "check"), ("kerb", "curb"), ("^pyj", "paj")),
    *(
        ("ellery", "elry"),
        ("gramme", "gram"),
        ("^moust", "must"),
        ("ctis", "ctic"),
        ("sulph", "sulf"),
    ),
    *(("ghurt", "gurt"), ("lette", "let"), ("aero", "air"), ("eable", "able"), ("gement", "gment")),
    *(("aught", "aft"), ("^artef", "artif"), ("mollusc", "mollusk"), ("[ao]e", "e")),
    ("^storey$", "story"),
)


@cache
def scowl() -> dict[str, list[str]]:
    return {heading: words for heading, *words in map(str.split, read_lines("ghost/scowl.txt"))}


def missed_words() -> set[str]:
    return _words(read_lines("ghost/everyday.txt"))


def british_spellings(american: Set[str]) -> dict[str, str]:
    """Each with its American spelling, or with itself if none is found."""
    found = {word: _american(word, american) or word for word in scowl()["british"]}
    for usual, *others in map(str.split, read_lines("spelling/british.txt")):
        found |= dict.fromkeys(others if usual in american else (), usual)
    return found


def _american(word: str, american: Set[str]) -> str | None:
    spellings = [word]
    for _ in range(2):  # COLOURISE differs twice
        patterns = (*BRITISH_PATTERNS, *MORE_BRITISH)
        spellings = [
            re.sub(old, new, one) for one in dict.fromkeys(spellings) for old, new in patterns
        ]
        if found := next((one for one in spellings if one != word and one in american), None):
            return found
    return None


def familiarity(words: Set[str], british: Mapping[str, str], wordnet: Any) -> dict[str, float]:
    modern = {*read_lines("ghost/supplement.txt"), *missed_words()}
    ceilings = {word: top for size, top in CEILINGS.items() for word in scowl()[size]}
    ceilings = ceilings | dict.fromkeys(modern, CEILINGS["35"])
    everyday = {word for size in EVERYDAY_SIZES for word in scowl()[size]}
    names = set(scowl()["names"]) - set(scowl()["10"]) - modern
    floors = dict.fromkeys(_words(_lines("packs/*.txt")) | missed_words(), PACKED)
    floors |= dict.fromkeys(_cards(), CARD)
    tiles, mentions = _tiles(), _mentions()
    zipf = {word: zipf_frequency(word, "en") for word in words}
    bases = {word: _bases(word, wordnet) & words for word in ceilings if word in words}
    inflected: dict[str, float] = {}
    for word, its_bases in bases.items():
        for base in its_bases:
            inflected[base] = max(inflected.get(base, 0), zipf[word])

    def own(word: str) -> float:
        ceiling = ceilings.get(word, UNLISTED)
        if (
            word in names
            and word not in floors
            and word not in tiles
            and _is_mostly_a_name(word, wordnet)
        ):
            return min(zipf[word], ceiling, max(NAME, inflected.get(word, 0)))
        score = min(zipf[word], ceiling) + EVERYDAY * (word in everyday) + TILE * (word in tiles)
        if word in ceilings:
            score += min(MOST_FOR_MENTIONS, MENTION * math.log2(1 + mentions[word]))
        return max(score, floors.get(word, 0) * (word in ceilings))

    alone = {word: own(word) for word in words}
    scores, enable = dict(alone), set(read_lines("ghost/enable.txt"))
    for word, its_bases in bases.items():
        for base in its_bases:
            # ZEBRAS follows ZEBRA closely, but OYSTERED does not follow OYSTER.
            rarer = zipf[base] - zipf[word] - INFLECTED * word.endswith("s")
            scores[word] = max(scores[word], alone[base] - max(INFLECTED, rarer))
    for word, american in british.items():
        if word not in enable or zipf[american] - zipf[word] < APART:
            scores[word] = scores[american] = max(scores[word], scores[american])
    return scores


def _bases(word: str, wordnet: Any) -> set[str]:
    return {base for pos in "nva" for base in wordnet._morphy(word, pos)} - {word}


def _is_mostly_a_name(word: str, wordnet: Any) -> bool:
    """By how WordNet has met it in running text; failing that, by whether it is a clue word."""
    lower, upper = 0, 0
    for lemma in wordnet.lemmas(word):
        lower += lemma.count() * lemma.name().islower()
        upper += lemma.count() * (not lemma.name().islower())
    if word in _first_names() and lower < WELL_ATTESTED:
        return True
    return lower <= upper and (upper > 0 or word not in _clues())


@cache
def _first_names() -> frozenset[str]:
    lines = map(str.split, read_lines("spelling/names.txt"))
    return frozenset(name for kind, *names in lines if kind == "first" for name in names)


@cache
def _clues() -> frozenset[str]:
    return frozenset(read_lines("lexicon/clues.txt"))


def _lines(pattern: str) -> Iterator[str]:
    for file in sorted(DATA.glob(pattern)):
        yield from read_lines(file.relative_to(DATA).as_posix())


def _words(lines: Iterable[str]) -> set[str]:
    return {word for line in lines for word in re.findall(r"\b[a-z]+\b", line)}


def _cards() -> set[str]:
    pictured = (line.split(" | ")[1] for line in _lines("pictures/captions/*.txt"))
    return _words([*read_lines("codenames/deck.txt"), *pictured])


def _tiles() -> set[str]:
    """Those of the categories that list things: the others also deal names and slang."""
    meant = (one for one in read_categories() if one.kind == "kind")
    return {word for category in meant for word in category.members}


def _mentions() -> Counter[str]:
    clues = (line.partition(":")[0] for line in read_lines("codenames/book.txt"))
    tiles = (" ".join(category.listed) for category in read_categories())
    lists = [*_lines("associations/*.txt"), *_lines("pictures/captions/*.txt"), *clues, *tiles]
    return Counter(word for line in [*lists, *_clues()] for word in _words([line]))
