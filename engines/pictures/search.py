"""Finding a deck's pictures with words: what their names and captions say, then what they mean."""

from functools import lru_cache

import numpy as np

from engines.meaning import lexicon
from engines.meaning.lookup import Lookup
from engines.meaning.profiles import profile
from engines.pictures.deck import GLYPHS, Deck
from engines.pictures.keywords import REMEMBERED_DECKS, stored_keywords, word_rows
from engines.vectors import Floats, unit
from engines.words.forms import english_forms
from engines.words.text import fold, tokens

MOST_WORDS = 8
LEAST_LIKENESS = 0.25  # a cosine; under it, a picture has nothing to do with the words
OTHER_FORM = 0.8  # of a match, for DOGS where DOG was asked
# Above any likeness, and in this order.
SAID, NAMED, IS_NAME = 2.0, 4.0, 8.0


def search(deck: Deck, text: str, most: int, lookup: Lookup) -> list[str]:
    typed = list(dict.fromkeys(tokens(text)))[:MOST_WORDS] if fold(text) else []
    words = [word for word in typed if word_rows(word) or word not in lexicon.rows()] or typed
    if not words:
        return []
    scores = np.mean([_spelling_scores(deck, word) for word in words], axis=0)
    # A model is asked only about a word that neither the lexicon nor the deck has.
    unsaid = [word for word in words if word in lexicon.rows() or word not in _index(deck)]
    scores += _likeness(deck, unsaid, lookup)
    scores[_rows_named(deck, text)] += IS_NAME
    best = np.argsort(-scores, kind="stable")[: max(most, 0)]
    return [deck.ids[row] for row in best if scores[row] >= LEAST_LIKENESS]


def _rows_named(deck: Deck, text: str) -> list[int]:
    """The cards that the text is the name of, or that show the very emoji."""
    name = fold(text)
    rows = [row for row, card in enumerate(deck.cards) if fold(card.name) == name]
    code = f"{ord(text.strip()[0]):04X}"
    if deck.pictures == GLYPHS:
        rows += [row for row, card in enumerate(deck.cards) if code in (card.id, *card.parts)]
    return rows


def _spelling_scores(deck: Deck, word: str) -> Floats:
    scores = np.zeros(len(deck.cards), np.float32)
    for stem in english_forms().stems(word):
        for row, strength in _index(deck).get(stem, {}).items():
            scores[row] = max(scores[row], strength * (1 if stem == word else OTHER_FORM))
    return scores


@lru_cache(REMEMBERED_DECKS)
def _index(deck: Deck) -> dict[str, dict[int, float]]:
    """By word, the rows of the cards that have it, and how plainly."""
    index: dict[str, dict[int, float]] = {}
    for row, (card, own, weights) in enumerate(
        zip(deck.cards, *stored_keywords(deck), strict=True)
    ):
        said = dict.fromkeys(tokens(" ".join(card.captions)), SAID)
        for keyword, weight in zip(own.tolist(), weights.tolist(), strict=True):
            if weight:
                said[lexicon.words()[keyword]] = SAID + weight
        for word in tokens(card.name):
            said[word] = said.get(word, SAID) + (NAMED - SAID if deck.pictures == GLYPHS else 0.5)
        for word, strength in said.items():
            index.setdefault(word, {})[row] = strength
    return index


def _likeness(deck: Deck, words: list[str], lookup: Lookup) -> Floats:
    if not words:
        return np.zeros(len(deck.cards), np.float32)
    meaning = unit(profile(words, lookup).vectors["minilm"].sum(axis=0))
    likeness: Floats = unit(deck.table("meanings")) @ meaning
    return likeness
