"""All that the listener knows of a word, whether or not the word is in the shipped tables."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray

from engines.game import Json
from engines.meaning import lexicon
from engines.meaning.associations import listed_with
from engines.meaning.lookup import Lookup
from engines.meaning.references import cards_called_to_mind
from engines.models.encoders import MINILM_ONNX, MODELS
from engines.shipped import DATA
from engines.vectors import Flags, Floats, unit

NEIGHBOURS = 32
HUB_NEIGHBOURS = 200
PARENTS_SHARE = 0.5  # of what WordNet says a rare word is a kind of, beside its own vector
FEW_LINKS = 3

# Unit vectors by space, a word to a row.
Vectors = Mapping[str, Floats]


@dataclass(frozen=True)
class Senses:
    """What WordNet says of a word."""

    glosses: Floats  # a vector for each sense's definition
    kinds: Mapping[str, int]  # what it is a kind of, and how many steps up
    partners: frozenset[str]  # the words that it makes compounds with


@dataclass(frozen=True)
class Profiles:
    """A batch of words. One that means nothing to the AI has zero vectors."""

    words: Sequence[str]
    vectors: Vectors
    neighbours: NDArray[np.integer]  # lexicon rows: its associates, then its nearest words
    hubness: Floats  # how near it is to words in general
    exact: Flags  # False where a lighter method stood in for a model


def profile(words: Sequence[str], lookup: Lookup) -> Profiles:
    """Profiles of folded words."""
    rows = [lexicon.rows().get(word, 0) for word in words]
    vectors = lookup.vectors_by_space(lexicon.SPACES, words)
    exact = vectors["minilm"].any(axis=1)
    neighbours = np.array(lexicon.table("neighbours")[rows], np.int32)
    hubness = np.array(lexicon.table("hubness")[rows], np.float32)
    entries = lookup.entries(word for word in words if word not in lexicon.rows())
    for index, word in enumerate(words):
        if word not in lexicon.rows():
            own = {space: vectors[space][index] for space in vectors}  # views, filled in place
            _tie_to_common_words(word, own, entries.get(word))
            neighbours[index], hubness[index] = _nearest(own)
        elif rows[index] >= lexicon.COMMON_WORDS and _is_barely_listed(rows[index]):
            mates = [lexicon.rows()[mate] for mate in listed_with(word)]
            for space, table in vectors.items():
                table[index] = unit(table[index] + PARENTS_SHARE * lexicon.blend(space, mates))
    return Profiles(words, vectors, neighbours, hubness, np.asarray(exact))


def _is_barely_listed(row: int) -> bool:
    """Such a word is in the lexicon only as another's associate."""
    return bool(lexicon.table("listed-neighbours")[row] <= FEW_LINKS)


def _tie_to_common_words(word: str, own: Vectors, entry: Json | None) -> None:
    """Tie a rare word's vectors to common words. The model misreads names and slang: MOOLAH."""
    rows, kinds = lexicon.rows(), entry["kinds"] if entry else {}
    parents = [rows[kind] for kind, steps in kinds.items() if steps == 1 and kind in rows]
    cards = [rows[card] for card in cards_called_to_mind(word)]
    for space, vector in own.items():
        itself = vector if vector.any() else lexicon.stand_in_vector(space, word)
        tied = PARENTS_SHARE * lexicon.blend(space, parents) + lexicon.blend(space, cards)
        vector[:] = unit(itself + tied)


def _nearest(own: Vectors) -> tuple[NDArray[np.integer], float]:
    """The neighbours and the hubness of a word outside the lexicon."""
    if not own["minilm"].any():
        return np.zeros(NEIGHBOURS, np.int32), 0.0
    similarity = np.mean([lexicon.clue_vectors(space) @ own[space] for space in MODELS], axis=0)
    nearest = np.argsort(-similarity)[:HUB_NEIGHBOURS]
    return lexicon.clue_rows()[nearest[:NEIGHBOURS]], float(similarity[nearest].mean())


def senses_of(words: Sequence[str], lookup: Lookup) -> list[Senses | None]:
    """None where WordNet or the model for its definitions is not available."""
    shipped = shipped_entries()
    entries = lookup.entries(word for word in words if word not in shipped)
    embedded = lookup.embed(MINILM_ONNX, [text for e in entries.values() for text in e["glosses"]])

    def senses(word: str) -> Senses | None:
        entry = entries.get(word)
        if not entry or not embedded.keys() >= set(entry["glosses"]):
            return shipped_senses(word)
        glosses = [embedded[text] - lexicon.table("glosses-centre") for text in entry["glosses"]]
        return _senses(entry, np.array(glosses))

    return [senses(word) for word in words]


def shipped_senses(word: str) -> Senses | None:
    entry = shipped_entries().get(word)
    return _senses(entry, lexicon.table("glosses")[slice(*entry["rows"])]) if entry else None


def _senses(entry: Json, glosses: NDArray[np.number]) -> Senses:
    return Senses(unit(glosses), entry["kinds"], frozenset(entry["partners"]))


@cache
def shipped_entries() -> dict[str, Json]:
    entries: dict[str, Json] = json.loads((DATA / "lexicon" / "senses.json").read_bytes())
    return entries
