"""How well and how fast the picture spymasters play, and how fast a deck is scored."""

import json
import statistics
import sys
import time
import tracemalloc
from collections.abc import Iterator, Sequence
from contextlib import redirect_stdout
from dataclasses import replace
from pathlib import Path
from random import Random

import numpy as np

from engines.codenames.ai.board import Board, Suggestion
from engines.codenames.rules import BOARD_SIZE
from engines.game import Refusal
from engines.pictures.ai import SPYMASTERS, PictureAI
from engines.pictures.captions.reader import read_caption_file
from engines.pictures.deck import NO_PICTURES, Deck
from engines.pictures.decks import Decks
from engines.pictures.earth_mover import all_pairs, pot
from engines.pictures.tables import embed_captions, score_table
from engines.vectors import Floats, unit
from render.grid import COLUMNS, Look, Symbol
from render.pictures import PictureTile, draw_picture_grid
from tools.benchmarks import intervals
from tools.benchmarks.solo_games import play_boards
from tools.decks.building import Recipe, build_deck
from tools.decks.installing import changing

MOST_COUNT = 3
SAMPLED_PAIRS = 5000
CHECKED_PICTURES = 40
TIMED_CLUES = 200
TIMED_BOARDS = 20


class LabelJudge:
    """Sees no captions. Ranks by the cosine of sqrt(area) x idf over the objects in each photo."""

    def __init__(self, deck: Deck, labels: Path) -> None:
        areas = _read_areas(deck, labels)
        rarity = np.log(len(areas) / np.maximum((areas > 0).sum(axis=0), 1))
        self._rows, self._vectors = deck.rows, unit(np.sqrt(areas) * rarity)

    def rank(self, cards: Sequence[str], clue: str, rng: Random) -> list[str]:
        """Cards that tie, as all do that share nothing with the clue, come in random order."""
        seen = self._vectors[self._rows[clue]]
        shuffled = rng.sample(cards, len(cards))
        return sorted(shuffled, key=lambda card: -(self._vectors[self._rows[card]] @ seen))


def photo_id(card: str) -> str:
    """COCO names a photo's file for its id: 139 is in val2017/000000000139.jpg."""
    return str(int(stem)) if (stem := Path(card).stem).isdecimal() else card


def _read_areas(deck: Deck, file: Path) -> Floats:
    try:
        labels = json.loads(file.read_bytes())
        found = [labels.get(card) or labels.get(photo_id(card), {}) for card in deck.ids]
        kinds = sorted({kind for areas in found for kind in areas})
        areas = np.array([[areas.get(kind, 0) for kind in kinds] for areas in found], np.float32)
    except OSError as error:
        raise Refusal(f"{file} cannot be read: {error.strerror}.") from error
    except (ValueError, TypeError, AttributeError) as error:
        raise Refusal(f"{file} is not JSON of the form {{id: {{object: area}}}}.") from error
    if not kinds:
        raise Refusal(f"{file} labels no picture of the deck {deck.name}.")
    return areas


def deck_from(captions: Path, scratch: Path, home: Path) -> Deck:
    """As `deck add --captions-only` builds it, but in a scratch folder."""
    recipe, decks = Recipe(read_caption_file(captions), None, any_shape=False), Decks(scratch)
    with changing(decks.folder / "bench"), redirect_stdout(sys.stderr):
        build_deck(decks.folder / "bench", recipe, home)
    return decks.get("bench")


def spymasters(
    ai: PictureAI, deck: Deck, judge: LabelJudge, boards: int, seed: int
) -> Iterator[str]:
    def give_clue(board: Board, strategy: str, _: Random) -> Suggestion:
        return ai.give_clue(deck, replace(board, most=MOST_COUNT), strategy)

    yield f"{boards} boards from {len(deck.cards):,} pictures"
    yield f"{'spymaster':14}{'lost to the assassin':24}{'turns a win':26}wins"
    for name in SPYMASTERS:
        wins, turns, assassins = play_boards(give_clue, name, judge.rank, deck.ids, boards, seed)
        yield f"{name:14}{assassins:24}{turns:26}{wins}"


def clue_times(ai: PictureAI, deck: Deck, seed: int) -> Iterator[str]:
    """On opening boards, which take the longest."""
    for strategy in SPYMASTERS:
        rng, times = Random(seed), []
        for _ in range(TIMED_CLUES):
            board = Board.opening(rng.sample(deck.ids, BOARD_SIZE))
            started = time.process_time()
            ai.give_clue(deck, board, strategy)
            times.append(1000 * (time.process_time() - started))
        spread = f"median {statistics.median(times):.1f}, worst {max(times):.0f}"
        yield f"{f'a clue by {strategy}':28}{intervals.mean(times)} ms; {spread}"


def drawing_times(deck: Deck, seed: int) -> Iterator[str]:
    """A new board, none of whose pictures has been drawn lately, and the same after a guess."""
    rng, new, again = Random(seed), list[float](), list[float]()
    for _ in range(TIMED_BOARDS):
        fresh = replace(deck)  # another object, so nothing of it is cached
        cards = rng.sample(deck.ids, BOARD_SIZE)
        shots = [PictureTile(card, str(number)) for number, card in enumerate(cards, 1)]
        for times in (new, again):
            started = time.process_time()
            draw_picture_grid(fresh, COLUMNS, shots)
            times.append(1000 * (time.process_time() - started))
            shots[0] = replace(shots[0], look=Look.RED, symbol=Symbol.CIRCLE)
    for name, times in (("drawing a new board", new), ("and after a guess", again)):
        yield f"{name:28}median {statistics.median(times):.0f} ms, worst {max(times):.0f}"


def distances(deck: Deck, home: Path, seed: int) -> Iterator[str]:
    """All pairs as `deck add` scores them, against POT on a sample. In processor time."""
    sets, rng, solver = embed_captions(deck.cards, home, lambda _: None), Random(seed), pot()
    started = time.process_time()
    score_table(sets, lambda _: None)
    ours = time.process_time() - started
    tracemalloc.start()
    score_table(sets, lambda _: None)
    megabytes = (tracemalloc.get_traced_memory()[1] + sum(s.nbytes for s in sets)) / 2**20
    tracemalloc.stop()

    def by_pot(one: Floats, other: Floats) -> float:
        weights = (np.full(len(side), 1 / len(side)) for side in (one, other))
        return float(solver.emd2(*weights, (1 - one @ other.T).astype(float)))

    pairs, estimates = len(sets) * (len(sets) - 1) // 2, []
    for _ in range(20):
        sample = [rng.sample(sets, 2) for _ in range(SAMPLED_PAIRS // 20)]
        started = time.process_time()
        for pair in sample:
            by_pot(*pair)
        estimates.append((time.process_time() - started) / len(sample) * pairs)
    checked = [*rng.sample(sets, CHECKED_PICTURES), max(sets, key=len)]
    error = max(
        abs(block[i, j] - by_pot(checked[rows[i]], checked[columns[j]]))
        for rows, columns, block in all_pairs(checked)
        for i, j in np.ndindex(block.shape)
    )
    yield f"{f'all {pairs:,} pairs':28}{ours:.2f} s, at most {megabytes:.0f} MB of arrays"
    yield f"{'POT for each pair':28}{intervals.mean(estimates)} s, from {SAMPLED_PAIRS:,} pairs"
    yield f"{'times faster':28}{intervals.mean([theirs / ours for theirs in estimates])}"
    yield f"{'greatest difference':28}{error:.0e}"


def report(
    ai: PictureAI, deck: Deck, home: Path, labels: Path | None, boards: int, seed: int
) -> Iterator[str]:
    if len(deck.cards) < 2 * BOARD_SIZE:
        raise Refusal(f"A game takes {2 * BOARD_SIZE} pictures; {deck.name} has {len(deck.cards)}.")
    if labels:
        yield from spymasters(ai, deck, LabelJudge(deck, labels), boards, seed)
    yield from clue_times(ai, deck, seed)
    yield from drawing_times(Decks(home).get() if deck.pictures == NO_PICTURES else deck, seed)
    yield from distances(deck, home, seed)
