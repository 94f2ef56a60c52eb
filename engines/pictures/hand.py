"""The pictures that a human spymaster is dealt to choose a clue from."""

from random import Random

import numpy as np

from engines.codenames.ai.board import Board
from engines.pictures.deck import Deck
from engines.pictures.spymasters import Rows, links

DRAWN_FROM = 5  # of the best pictures for a card, so that a hand is good but gives no answer away
FOR_PAIRS = 1 / 3  # of a hand, once the cards have had their turn
LIKENESS = 2.5  # a link above which two pictures in a hand would say the same thing


def deal(deck: Deck, board: Board, legal: Rows, size: int, rng: Random) -> list[str]:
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
