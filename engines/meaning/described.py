"""Playing a card by its description: a clue fits it as well as it fits the nearest of its words.

The words go through any listener, so a described card gains from all that the listener knows.
"""

from collections.abc import Mapping, Sequence
from functools import cache, cached_property, lru_cache

import numpy as np
from numpy.typing import NDArray

from engines.meaning import lexicon
from engines.meaning.listener import Listener
from engines.meaning.space import Space
from engines.shipped import read_lines
from engines.vectors import Flags, Floats, unit
from engines.words.emoji import in_words, reading
from engines.words.forms import english_forms
from engines.words.inflections import is_small_word
from engines.words.scripts import ENGLISH
from engines.words.text import fold, split_words, tokens

MOST_WORDS = 12  # of a card and its description; each takes as long to score as a card does
REMEMBERED_CARDS = 200  # 57 kB each
# For a clue that is in the description. No listener was fitted to those, as they would be illegal
# for a card that showed the word.
SAME_WORD = 5.0
# A link to one word of a description is not yet a link to the card, so to be fair it needs this
# much to spare. With none, FUTURE was given for a toad with a flower on its back.
FAIR_MARGIN = 1.0
LEAST_FAIR = 2.9  # even if the clue book calls it fair for the word

Words = tuple[str, ...]


@cache
def _listed(name: str) -> frozenset[str]:
    return frozenset(" ".join(read_lines(f"described/{name}.txt")).split())


def telling_words(text: str) -> list[str]:
    """The English words of a text, less those that would fit any card."""
    return [w for w in tokens(reading(text)) if w not in _listed("filler") and not w.isdecimal()]


def _common_words(text: str) -> list[str]:
    """The telling words as the shipped tables have them. Those that they lack are left out."""
    rows, words = lexicon.rows(), telling_words(text)
    found: list[str] = []
    while words:
        word = words.pop(0)
        if words and f"{word} {words[0]}" in rows:
            word += f" {words.pop(0)}"
        forms = [word] if word in rows else sorted(english_forms().stems(word) & rows.keys())
        found += [max(forms, key=len)] if forms else []
    return found


def words_of(description: str, language: str) -> list[str]:
    """Those that the AI can play by."""
    if language == ENGLISH:
        return _common_words(description)
    words = split_words(in_words(description).lower())
    return [word for word in words if not is_small_word(word, language)]


class DescriptionReader:
    """What is kept from board to board. `listener` scores the words of descriptions."""

    def __init__(self, listener: Listener, language: str = ENGLISH) -> None:
        self.listener, self._language = listener, language
        self.best_links = lru_cache(REMEMBERED_CARDS)(self._best_links)

    def read(self, descriptions: Mapping[str, str]) -> dict[str, Words]:
        """The words to play each card by, unless its description has none that can be read."""
        read = {card: self._words(card, text) for card, text in descriptions.items()}
        return {card: words for card, words in read.items() if words}

    def _words(self, card: str, description: str) -> Words:
        own, said = [card], words_of(description, self._language)
        if self._language == ENGLISH:
            # An invented name is not taken apart: GASTLY has nothing to do with GAS.
            whole = [reading(card)] if reading(card) in lexicon.rows() else telling_words(card)
            own = [word for word in whole if word in lexicon.rows()]
        return tuple(dict.fromkeys([*own, *said]))[:MOST_WORDS] if said else ()

    def mentions(self, description: str, clue: str) -> bool:
        """Whether the description has the clue or a form of it, however rare."""
        said = self._stems(description)
        return all(self._stems(word) & said for word in telling_words(clue) or [""])

    def fair_links(self, words: Words, scores: Floats) -> Flags:
        """A minor word is a link only to itself: PINK is no clue for a purple ghost."""
        best, which = self.best_links(words)
        by_word = self.listener.fair_links(words, np.tile(scores - FAIR_MARGIN, (len(words), 1)))
        by_word[[word in _listed("minor") for word in words]] = False
        fair: Flags = np.choose(which, by_word) & (scores >= LEAST_FAIR) | (best == SAME_WORD)
        return fair

    def _best_links(self, words: Words) -> tuple[Floats, NDArray[np.int8]]:
        """For each clue, the best of the words' scores, and which word has it."""
        scores = np.array(self.listener.clue_scores(words))
        for row, word in enumerate(words):
            same = (self._stems(word) | {word}) & self._columns.keys()
            scores[row, [self._columns[clue] for clue in same]] = SAME_WORD
        return scores.max(axis=0), scores.argmax(axis=0).astype(np.int8)

    @cached_property
    def _columns(self) -> dict[str, int]:
        return {clue: column for column, clue in enumerate(self.listener.clues)}

    def _stems(self, text: str) -> set[str]:
        if self._language != ENGLISH:
            return set()
        return {stem for word in telling_words(text) for stem in english_forms().stems(word)}


class DescribedListener:
    """For one board. Cards with no description are played as ever."""

    def __init__(
        self, listener: Listener, reader: DescriptionReader, descriptions: Mapping[str, str]
    ) -> None:
        self._listener, self._reader, self._descriptions = listener, reader, descriptions
        self._words = reader.read(descriptions)

    @property
    def clues(self) -> Sequence[str]:
        return self._listener.clues

    def spells_out(self, clue: str) -> bool:
        """Whether a description has a clue that the tables lack, which is then no misspelling."""
        said = {word for text in self._descriptions.values() for word in tokens(text)}
        return set(tokens(clue)) <= said and fold(clue) not in lexicon.rows()

    def clue_scores(self, cards: Sequence[str]) -> Floats:
        plain = [card for card in cards if card not in self._words]
        rows = dict(zip(plain, self._listener.clue_scores(plain), strict=True)) if plain else {}
        for card in self._words.keys() & cards:
            rows[card], _ = self._reader.best_links(self._words[card])
        return np.array([rows[card] for card in cards])

    def fair_links(self, cards: Sequence[str], scores: Floats) -> Flags:
        fair = np.zeros(scores.shape, bool)
        if plain := [row for row, card in enumerate(cards) if card not in self._words]:
            fair[plain] = self._listener.fair_links([cards[row] for row in plain], scores[plain])
        for row, card in enumerate(cards):
            if words := self._words.get(card):
                fair[row] = self._reader.fair_links(words, scores[row])
        return fair

    def scores(self, cards: Sequence[str], clue: str) -> Floats | None:
        plain = [card for card in cards if card not in self._words]
        words = sorted({word for card in cards for word in self._words.get(card, ())})
        by_card = _scores(self._listener, plain, clue)
        by_word = _scores(self._reader.listener, words, clue)
        for card in self._descriptions.keys() & cards:
            if self._reader.mentions(self._descriptions[card], clue):
                by_card[card] = SAME_WORD
            elif card in self._words and by_word:
                by_card[card] = max(by_word[word] for word in self._words[card])
        return np.array([by_card.get(card, 0) for card in cards], np.float32) if by_card else None


class DescribedSpace:
    """A described card lies in the middle of its words."""

    def __init__(
        self, space: Space, reader: DescriptionReader, descriptions: Mapping[str, str]
    ) -> None:
        self._space, self._words = space, reader.read(descriptions)
        self.clues, self.clue_vectors = space.clues, space.clue_vectors
        self.threshold = space.threshold

    def vectors(self, words: Sequence[str]) -> Floats:
        parts = (self._words.get(word, (word,)) for word in words)
        return unit(np.array([self._space.vectors(each).sum(axis=0) for each in parts]))


def _scores(listener: Listener, words: Sequence[str], clue: str) -> dict[str, float]:
    scores = listener.scores(words, clue) if words else None
    return {} if scores is None else dict(zip(words, scores.tolist(), strict=True))
