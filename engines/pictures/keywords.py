"""A picture's keywords: the words of the shipped lexicon that stand for it, each with a weight."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cache, lru_cache

import numpy as np

from engines.meaning import lexicon
from engines.pictures.deck import Card, Deck
from engines.vectors import Floats, Indexes
from engines.words.forms import english_forms
from engines.words.text import tokens

# By lexicon row, from 0 to 1.
Keywords = Mapping[int, float]

MOST_KEYWORDS = 32
REMEMBERED_DECKS = 4
FULL_WEIGHT = 255  # as stored
LISTED_WEIGHTS = (0.9, 0.5)  # of the first and last of a picture's clue words
GRAMMAR_WORDS = 500  # a word this common that is never a clue is one like THE or SHOULD
# Captions are full of these, whatever they describe.
FILLER = frozenset(
    tokens(
        "picture photo photograph image view close closeup shot background foreground next near "
        "nearby front top side middle beside behind inside outside onto atop across above below "
        "down together sit sits sitting sat stand stands standing hold holds holding look lay "
        "laying lying filled full covered various different lot lots bunch couple three four "
        "area type kind sort piece set show shown showing use take get getting make put come "
        "go goes very large small big little"
    )
)


def keywords(card: Card, listed: Sequence[str] = ()) -> Keywords:
    """A word weighs the share of the captions that have it. `listed` are clue words, best first."""
    said = Counter(row for caption in card.captions for row in word_rows(caption))
    weights = {row: times / len(card.captions) for row, times in said.items()}
    if listed:  # then its name was written for it too, and is no mere caption
        strengths = np.linspace(*LISTED_WEIGHTS, len(listed))
        for text, strength in [*zip(listed, strengths, strict=True), (card.name, 1.0)]:
            for row in word_rows(text):
                weights[row] = max(weights.get(row, 0), float(strength))
    heaviest = sorted(weights, key=lambda row: (-weights[row], -row))[:MOST_KEYWORDS]
    return {row: weights[row] for row in heaviest}


def keyword_tables(every: Sequence[Keywords]) -> dict[str, np.ndarray]:
    """The words are spelled out, so that a rebuilt lexicon spoils no deck."""
    used = sorted({row for found in every for row in found})
    places = {row: place for place, row in enumerate(used)}
    words = np.zeros((len(every), MOST_KEYWORDS), np.uint16)
    weights = np.zeros(words.shape, np.uint8)
    for card, found in enumerate(every):
        words[card, : len(found)] = [places[row] for row in found]
        weights[card, : len(found)] = [round(FULL_WEIGHT * weight) for weight in found.values()]
    vocabulary = "\n".join(lexicon.words()[row] for row in used).encode()
    return {
        "vocabulary": np.frombuffer(vocabulary, np.uint8),
        "keywords": words,
        "keyword-weights": weights,
    }


@lru_cache(REMEMBERED_DECKS)
def stored_keywords(deck: Deck) -> tuple[Indexes, Floats]:
    """For each card, its keywords' lexicon rows and their weights, heaviest first."""
    vocabulary = deck.table("vocabulary").tobytes().decode().split("\n")
    rows = np.array([lexicon.rows().get(word, -1) for word in vocabulary])[deck.table("keywords")]
    weights = deck.table("keyword-weights") * (rows >= 0) / FULL_WEIGHT
    return rows, weights.astype(np.float32)


def word_rows(text: str) -> set[int]:
    """The lexicon rows of the words in a text that mean something."""
    return {lexicon.rows()[word] for token in tokens(text) if (word := _headword(token))}


@lru_cache(20_000)
def _headword(word: str) -> str | None:
    """DOG for DOGS, but not BUILD for BUILDING or PARK for PARKED."""
    rows = lexicon.rows()
    stems = english_forms().stems(word) - {word}
    if word in FILLER:
        return None
    if word not in _clue_words() and not word.endswith(("ed", "ing")):
        word = max(stems & _clue_words(), key=lambda stem: (len(stem), stem), default=word)
    if word in FILLER or word not in rows:
        return None
    return word if word in _clue_words() or rows[word] >= GRAMMAR_WORDS else None


@cache
def _clue_words() -> frozenset[str]:
    return frozenset(lexicon.clue_words())
