"""Two decks of the same photos, by how often the label guesser's first guess is the team's."""

from collections.abc import Iterator
from pathlib import Path
from random import Random

import numpy as np

from engines.codenames.ai.board import Board
from engines.codenames.rules import BOARD_SIZE
from engines.game import Refusal
from engines.pictures.ai import PictureAI
from engines.pictures.deck import Deck
from tools.benchmarks import intervals
from tools.benchmarks.pictures import LabelJudge, photo_id

CHANCE = 9 / BOARD_SIZE
RESAMPLES = 2000


def report(
    ai: PictureAI, deck: Deck, other: Deck, labels: Path | None, boards: int, seed: int
) -> Iterator[str]:
    if not labels:
        raise Refusal("--against needs --labels FILE.")
    photos = sorted(set(map(photo_id, deck.ids)) & set(map(photo_id, other.ids)))
    if len(photos) < 2 * BOARD_SIZE:
        raise Refusal(f"A game takes {2 * BOARD_SIZE} pictures; these decks share {len(photos)}.")
    yield f"{boards} opening boards from {len(photos):,} photos; chance is {CHANCE:.0%}"
    hits = np.array([[*_hits(ai, each, labels, photos, boards, seed)] for each in (deck, other)])
    for each, right in zip((deck, other), hits, strict=True):
        yield f"{f'first guess, {each.name}':32}{intervals.share(int(right.sum()), boards)}"
    # Both play the same boards, so they are resampled together.
    draws = np.random.default_rng(0).integers(boards, size=(RESAMPLES, boards))
    gains, theirs = hits[:, draws].mean(axis=2) - CHANCE
    if theirs.min() <= 0:
        yield f"{other.name} is not clearly above chance, so there is no gain to compare."
        return
    gain, their_gain = hits.mean(axis=1) - CHANCE
    low, high = np.percentile(gains / theirs, [2.5, 97.5])
    yield f"{'share of the gain over chance':32}{gain / their_gain:.2f} ({low:.2f} to {high:.2f})"


def _hits(
    ai: PictureAI, deck: Deck, labels: Path, photos: list[str], boards: int, seed: int
) -> Iterator[bool]:
    judge, cards = LabelJudge(deck, labels), {photo_id(card): card for card in deck.ids}
    for number in range(boards):
        rng = Random(f"{seed}:{number}")
        board = Board.opening([cards[photo] for photo in rng.sample(photos, BOARD_SIZE)])
        yield judge.rank(board.words, ai.give_clue(deck, board).clue, rng)[0] in board.team
