"""WordNet 3.0, from the database that `build` computed."""

import re
import sqlite3
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from engines.game import Json
from engines.shipped import DATA, read_lines

FILE = DATA / "lexicon" / "wordnet.sqlite"
WORDNET = "wordnet"  # its name among the worker's models
MOST_SENSES = 16  # nouns come first, and commonest first
MOST_STEPS_UP = 6  # beyond that, everything is an entity
WORDNET_TAGS = "wordnet-tags"  # its name among the worker's models
SENSE_DECAY = 0.08  # a word's tenth sense counts a little over half as much as its first
STEP_DECAY = 0.9
# For nouns, verbs, adjectives and adverbs: each regular ending, and what stands for it in the base.
ENDINGS = {
    "n": "s: ses:s ves:f xes:x zes:z ches:ch shes:sh men:man ies:y",
    "v": "s: ies:y es:e es: ed:e ed: ing:e ing:",
    "a": "er: est: er:e est:e",
    "r": "",
}


class Sense(NamedTuple):
    name: str
    field: str
    words: list[str]  # with underscores for spaces
    definition: str
    parents: list[int]
    relatives: list[int]  # similar senses, wholes and topics


def entry(word: str) -> Json:
    """A word's definitions, what it is a kind of, and the words that it makes compounds with."""
    rows = [row for part in ENDINGS for row in _sense_rows(word, part)][:MOST_SENSES]
    kinds: dict[str, int] = {}
    for ancestor, steps in (found for row in rows for found in _ancestors(row)):
        for name in map(str.lower, ancestor.words):
            if 0 < steps <= MOST_STEPS_UP and name.isalpha():
                kinds[name] = min(steps, kinds.get(name, steps))
    return {
        "glosses": [
            f"{', '.join(sense.words).replace('_', ' ')}: {sense.definition}"
            for sense in map(_sense, rows)
        ],
        "kinds": dict(sorted(kinds.items())),
        "partners": sorted(_partners(word)),
    }


def tags(word: str) -> dict[str, float]:
    """Each tag as `kind:name`, weighted from 0 to 1 by how common the sense behind it is."""
    found: dict[str, float] = {}
    for part in ENDINGS:
        for rank, row in enumerate(_sense_rows(word, part)):
            for tag, weight in _sense_tags(row):
                found[tag] = max(found.get(tag, 0), round(weight / (1 + SENSE_DECAY * rank), 2))
    return dict(sorted(found.items()))


def _sense_tags(row: int) -> list[tuple[str, float]]:
    sense = _sense(row)
    near = [sense, *map(_sense, (*sense.parents, *sense.relatives))]
    defining = re.findall("[a-z]{3,}", sense.definition.lower())
    return [
        (f"field:{sense.field}", 1),
        *((f"near:{each.name}", 1) for each in near),
        *((f"kind:{up.name}", STEP_DECAY**steps) for up, steps in _ancestors(row)),
        *((f"word:{name.lower()}", 1) for each in near for name in each.words),
        *((f"word:{_first_base(word)}", STEP_DECAY) for word in defining),
    ]


def _ancestors(row: int, steps: int = 0) -> Iterator[tuple[Sense, int]]:
    """With the sense itself, and once for each way up."""
    sense = _sense(row)
    yield sense, steps
    for parent in sense.parents:
        yield from _ancestors(parent, steps + 1)


def _sense_rows(word: str, part: str) -> list[int]:
    bases = _bases(word.lower().replace(" ", "_"), part)
    return [int(row) for base in bases for row in _listed(f"senses {part}", base)]


def _bases(word: str, part: str) -> list[str]:
    """The listed words that it is, or is a form of."""
    endings = (pair.split(":") for pair in ENDINGS[part].split())
    regular = [word.removesuffix(old) + new for old, new in endings if word.endswith(old)]
    forms = _listed(f"irregular {part}", word) or regular
    return [form for form in dict.fromkeys([word, *forms]) if _listed(f"senses {part}", form)]


def _first_base(word: str) -> str:
    return next((base for part in ENDINGS for base in _bases(word, part)), word)


def _sense(row: int) -> Sense:
    found = _database().execute("SELECT * FROM senses WHERE row = ?", (row,)).fetchone()
    _, name, field, words, definition, *links = found
    parents, relatives = ([int(other) for other in rows.split()] for rows in links)
    return Sense(name, field, words.split(), definition, parents, relatives)


def _listed(kind: str, word: str) -> list[str]:
    if not word.isascii():  # as all of WordNet is; SQLite would refuse half a surrogate pair
        return []
    query = "SELECT items FROM lists WHERE word = ? AND kind = ?"
    found = _database().execute(query, (word, kind)).fetchone()
    return found[0].split() if found else []


@cache
def _database() -> sqlite3.Connection:
    return sqlite3.connect(f"{FILE.as_uri()}?immutable=1", uri=True, check_same_thread=False)


def _partners(word: str) -> set[str]:
    closed = {other for pair in _compounds() for one, other in (pair, pair[::-1]) if one == word}
    return closed.union(_listed("partners", word))


@cache
def _compounds() -> list[list[str]]:
    parts = (line.split()[1:] for line in read_lines("lexicon/compounds.txt"))
    return [pair for pair in parts if len(pair) == 2]
