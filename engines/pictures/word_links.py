"""How strongly a word points to a picture, as a logit on the word listener's scale."""

from collections.abc import Callable, Sequence

import numpy as np

from engines.meaning import fairness, lexicon, repertoire
from engines.meaning.book import LEVELS, Grade
from engines.meaning.profiles import Vectors
from engines.pictures.deck import Deck
from engines.pictures.keywords import stored_keywords
from engines.vectors import Bytes, Flags, Floats, unit

SPACES = ("linked", "minilm")
# Logits for each unit of cosine, with the nearest keyword, all of them together, and the captions.
NEAREST, TOGETHER, CAPTIONS = 3.2, 2.2, 2.6
BIAS = -0.9  # so that an unrelated word scores about 0
FAINTEST = 0.55  # the share of its cosine that a keyword of no weight would keep
FAIR_KEYWORD = 0.35  # a word in one caption of five may be a detail that nobody notices
FAIR_SCORE = 2.7  # for any other word: under it are links such as AIR for a fuel pump
BOOK_SHARE = 0.7  # of the level of the best graded keyword, by its weight
MAIN_KEYWORD = 0.8

Grader = Callable[[Sequence[str]], Bytes]  # a row of the clue book's grades for each keyword


def book_scores(deck: Deck, rows: Sequence[int], grader: Grader) -> Floats:
    """What the clue book adds to `word_scores`, through the keywords that are cards in it."""
    levels = [
        (weight[:, None] * LEVELS[grader(words)]).max(axis=0, initial=0)
        for words, weight in _keywords(deck, rows, FAIR_KEYWORD)
    ]
    return BOOK_SHARE * np.array(levels, np.float32)


def _keywords(deck: Deck, rows: Sequence[int], least: float) -> list[tuple[list[str], Floats]]:
    keywords, weights = (table[list(rows)] for table in stored_keywords(deck))
    return [
        ([lexicon.words()[row] for row in own[weight >= least]], weight[weight >= least])
        for own, weight in zip(keywords, weights, strict=True)
    ]


def word_scores(deck: Deck, rows: Sequence[int], words: Vectors) -> Floats:
    """A row for each of the deck's `rows`, a column for each word."""
    keywords, weights = stored_keywords(deck)
    scores = CAPTIONS * unit(deck.table("meanings")[list(rows)]) @ words["minilm"].T + BIAS
    for score, row in zip(scores, rows, strict=True):
        own, weight = keywords[row, weights[row] > 0], weights[row, weights[row] > 0]
        if len(own):
            vectors = {space: unit(lexicon.table(space)[own]) for space in SPACES}
            cosines = sum(vectors[space] @ words[space].T for space in SPACES) / len(SPACES)
            strength = FAINTEST + (1 - FAINTEST) * weight
            score += NEAREST * (strength[:, None] * cosines).max(axis=0)
            score += TOGETHER * (words["linked"] @ unit(weight**2 @ vectors["linked"]))
    return np.asarray(scores, np.float32)


class WordClues:
    """The clue vocabulary against a deck's pictures, for the planner."""

    def __init__(self, deck: Deck) -> None:
        self._deck = deck

    @property
    def clues(self) -> Sequence[str]:
        return repertoire.clues()

    def clue_scores(self, cards: Sequence[str]) -> Floats:
        rows = self._deck.rows_of(cards)
        parts = [word_scores(self._deck, rows, p.vectors) for p in repertoire.in_parts(SPACES)]
        return np.hstack(parts) + book_scores(self._deck, rows, repertoire.grades)

    def fair_links(self, cards: Sequence[str], scores: Floats) -> Flags:
        """One of the picture's keywords, or a strong link that is fair for a main keyword."""
        rows = self._deck.rows_of(cards)
        keywords, weights = (table[rows] for table in stored_keywords(self._deck))
        fair = fairness.fair_links([lexicon.words()[row] for row in keywords[:, 0]], scores)
        for card, (main, _) in enumerate(_keywords(self._deck, rows, MAIN_KEYWORD)):
            fair[card] |= (repertoire.grades(main) >= Grade.FAIR).any(axis=0)
        fair &= scores >= FAIR_SCORE
        for card, (own, weight) in enumerate(zip(keywords, weights, strict=True)):
            named = np.isin(lexicon.clue_rows(), own[weight >= FAIR_KEYWORD])
            fair[card, np.flatnonzero(named)] = True
        return fair
