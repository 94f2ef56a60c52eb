"""The AI's skills with pictures. Discord, `ask` and `bench` all come through here."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from random import Random

import numpy as np

from engines.codenames.ai import expected
from engines.codenames.ai.board import Board, NoClue, Suggestion
from engines.codenames.clue_rule import Taboo
from engines.meaning.hearing import clue_vectors, hear
from engines.meaning.listener import heard_grades
from engines.meaning.lookup import Lookup
from engines.pictures import search, spymasters, word_links
from engines.pictures.deck import Deck
from engines.vectors import Floats, Indexes

SPYMASTERS = ("expected", "decay")
DEFAULT_DECAY = 0.5
NEAR_COPY = 80  # a score: two photos of a cat on a laptop reach it, two of elephants do not
SPARE_CLUES = 20  # enough for any game
SPARE_SHARE = 4  # a deck with fewer to spare keeps one in this many


class NoPictureClue(NoClue):
    def __init__(self) -> None:
        super().__init__("The deck has no picture left that could be the clue.")


class PictureAI:
    """Cards and picture clues are a deck's ids. Safe to call from any thread."""

    def __init__(self, lookup: Lookup) -> None:
        self._lookup = lookup

    def give_clue(
        self,
        deck: Deck,
        board: Board,
        strategy: str = "expected",
        decay: float = DEFAULT_DECAY,
        spent: Sequence[str] = (),
    ) -> Suggestion:
        """A picture that is not on the board, a near copy of a card, an earlier clue or `spent`."""
        legal = self._legal(deck, replace(board, used=(*board.used, *spent)))
        if not len(legal):
            raise NoPictureClue
        if strategy == "decay":
            return spymasters.by_decay(deck, board, legal, decay)
        return spymasters.by_expectation(deck, board, legal)

    def give_word_clue(self, deck: Deck, board: Board, rng: Random | None = None) -> Suggestion:
        """Any word but those in `board.used`: the printed game lets a clue name a card."""
        deck.rows_of(board.words)
        board = replace(board, ban=lambda _, used: Taboo((), used))
        return expected.give_clue(board, word_links.WordClues(deck), rng=rng)

    def picture_scores(self, deck: Deck, cards: Sequence[str], clue_id: str) -> Floats:
        """Each card's logit for a picture clue."""
        clue = deck.rows_of([*cards, clue_id])[-1]
        return spymasters.links(deck, cards)[:, clue]

    def word_scores(self, deck: Deck, cards: Sequence[str], text: str) -> Floats | None:
        """Each card's logit for a word clue; None if it means nothing to the AI."""
        clue = hear(text).text
        heard = clue_vectors(clue, self._lookup)
        if not heard["linked"].any():
            return None
        rows = deck.rows_of(cards)
        graded = word_links.book_scores(
            deck, rows, lambda words: heard_grades(words, clue)[:, None]
        )
        return (word_links.word_scores(deck, rows, heard) + graded)[:, 0]

    def near_copies(self, deck: Deck, cards: Iterable[str]) -> frozenset[str]:
        """The other pictures that show nearly the same as one of these.

        Where captions tell too few pictures apart, the least alike are let through.
        """
        rows = deck.rows_of(cards)
        likeness = deck.table("scores")[rows].max(axis=0, initial=0).astype(int)
        likeness[rows] = 0
        copies = np.flatnonzero(likeness >= NEAR_COPY)
        others = len(deck.cards) - len(set(rows))
        most = others - (SPARE_CLUES if others >= SPARE_CLUES else -(-others // SPARE_SHARE))
        nearest = copies[np.argsort(-likeness[copies], kind="stable")[:most]]
        return frozenset(deck.ids[row] for row in nearest)

    def hand(self, deck: Deck, board: Board, size: int, rng: Random) -> list[str]:
        """Legal clues for a person to choose from; fewer than `size` only if no more are left."""
        return spymasters.deal_hand(deck, board, self._legal(deck, board), size, rng)

    def search(self, deck: Deck, text: str, most: int) -> list[str]:
        """The best matches first, and none that has nothing to do with the words."""
        return search.search(deck, text, most, self._lookup)

    def _legal(self, deck: Deck, board: Board) -> Indexes:
        banned = {*board.words, *board.used, *self.near_copies(deck, board.words)}
        legal = np.ones(len(deck.cards), bool)
        legal[[deck.rows[card] for card in banned if card in deck.rows]] = False
        return np.flatnonzero(legal)
