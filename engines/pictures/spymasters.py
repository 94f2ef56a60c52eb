"""Choosing a picture as the clue: the AI's two ways, and the hand that a person chooses from."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from random import Random

import numpy as np

from engines.codenames.ai import expected
from engines.codenames.ai.board import Board, Suggestion
from engines.meaning.listener import SCORE_STEP
from engines.pictures import photo_clues
from engines.pictures.deck import GLYPHS, Deck
from engines.pictures.part_links import PART_LINKS, board_links
from engines.vectors import Flags, Floats, Indexes

MOST_TARGETS = 3  # a picture that is like more cards than this is like the wrong ones too
# The least score of a fair link, and how to plan.
FOR_SYMBOLS = 1.7, expected.Tuning(rarity_cost=0, assassin_cost=2)
# A board of mashups has over 40 things on it, so a faint link is lost among them.
FOR_MASHUPS = 2.2, expected.Tuning(((2.5, 0.6), (1.1, 0.4)), rarity_cost=0, assassin_cost=2)
# A photo has much in it that no caption tells of, so any card may draw a guess.
FOR_PHOTOS = 1.2, expected.Tuning(((2.0, 0.7), (0.8, 0.3)), rarity_cost=0, assassin_cost=14)

DRAWN_FROM = 5  # of the best pictures for a card, so that a hand is good but gives no answer away
FOR_PAIRS = 1 / 3  # of a hand, once the cards have had their turn
LIKENESS = 2.5  # a link above which two pictures in a hand would say the same thing


def by_decay(deck: Deck, board: Board, legal: Indexes, decay: float) -> Suggestion:
    """Pbatch's decaying sum of the board's scores, highest first, the wrong ones negated."""
    scores = deck.table("scores")[deck.rows_of(board.words)][:, legal]
    own = np.arange(len(scores)) < len(board.team)
    # Of two cards that score the same, the wrong one is taken to be guessed first.
    order = np.argsort(own[:, None] - 2 * scores.astype(np.int16), axis=0, kind="stable")
    signed = np.take_along_axis(scores, order, axis=0) * np.where(own, 1.0, -1.0)[order]
    best = int((decay ** np.arange(len(scores)) @ signed).argmax())
    ranking = order[:, best]
    count = np.clip(own[ranking].cumprod().sum(), 1, min(MOST_TARGETS, board.most))
    targets = ranking[own[ranking]][:count]
    return Suggestion(deck.ids[legal[best]], tuple(board.team[card] for card in targets))


def by_expectation(deck: Deck, board: Board, legal: Indexes) -> Suggestion:
    """The word spymaster's planner, with pictures for its vocabulary."""
    board = replace(board, most=min(board.most, MOST_TARGETS), ban=lambda *_: _NoBan())
    # Else, for fear of the assassin, it might point straight at a bystander.
    scores = links(deck, board.words)[:, legal]
    if (honest := scores.argmax(axis=0) < len(board.team)).any():
        legal, scores = legal[honest], scores[:, honest]
    if deck.pictures != GLYPHS:
        scores[: len(board.team)] -= photo_clues.doubts(deck, board.team, board.used, legal)
    fair_link, tuning = FOR_SYMBOLS if deck.pictures == GLYPHS else FOR_PHOTOS
    if PART_LINKS in deck.tables:
        fair_link, tuning = FOR_MASHUPS
    return expected.give_clue(board, _PictureClues(deck, legal, scores, fair_link), tuning)


def links(deck: Deck, cards: Sequence[str]) -> Floats:
    """A row of logits for each card, with a column for each picture of the deck as the clue."""
    if PART_LINKS in deck.tables:
        return board_links(deck, cards)
    rows = deck.table("links")[deck.rows_of(cards)]
    return np.asarray(rows * np.float32(SCORE_STEP))


class _NoBan:
    def allows(self, clue: str) -> bool:
        return True


@dataclass(frozen=True)
class _PictureClues:
    deck: Deck
    legal: Indexes
    scores: Floats  # of the one board that it is asked about
    fair_link: float

    @cached_property
    def clues(self) -> Sequence[str]:
        return [self.deck.ids[row] for row in self.legal.tolist()]

    def clue_scores(self, cards: Sequence[str]) -> Floats:
        return self.scores

    def fair_links(self, cards: Sequence[str], scores: Floats) -> Flags:
        return scores >= self.fair_link


def deal_hand(deck: Deck, board: Board, legal: Indexes, size: int, rng: Random) -> list[str]:
    """Pictures for pairs of the team's cards, then for each card that has none yet, shuffled."""
    scores = links(deck, board.words)[:, legal]
    own, wrong = np.split(scores, [len(board.team)])
    # Half of the danger: avoiding it is the spymaster's job.
    appeal = own - wrong.max(axis=0, initial=0) / 2
    second_best = np.sort(appeal, axis=0)[-min(2, len(own))]
    served = np.array([rng.random() for _ in own])  # the fractions break ties
    staleness = np.zeros(len(legal))
    hand: list[str] = []
    for place in range(min(size, len(legal))):
        card = int(served.argmin())
        wanted = (second_best if place < FOR_PAIRS * size else appeal[card]) - staleness
        best = np.argsort(-wanted, kind="stable")[: min(DRAWN_FROM, len(legal) - place)]
        pick = int(rng.choice(best))
        hand.append(deck.ids[legal[pick]])
        served[np.argsort(-own[:, pick])[:2] if place < FOR_PAIRS * size else card] += 1
        staleness += np.maximum(links(deck, hand[-1:])[0, legal] - LIKENESS, 0)
        staleness[pick] = np.inf
    rng.shuffle(hand)
    return hand
