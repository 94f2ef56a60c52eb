"""Choosing a day's key: one on which several different clues find three or four words."""

import datetime
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice
from random import Random

import numpy as np

from engines.codenames.ai import expected
from engines.codenames.ai.board import Board
from engines.codenames.ai.word_ai import WordAI
from engines.codenames.contest.guesser import ranking
from engines.codenames.contest.rules import OURS, THEIRS, Entry, Key
from engines.codenames.rules import BOARD_SIZE, KEYS
from engines.codenames.standard import standard_deck
from engines.codenames.teams import Colour

GOOD, DARING = 3, 4  # words for a clue
WAYS = 4  # good clues, each for other words, that a key should have
KEYS_TRIED = 200  # on each set of cards
MOST_DEALS = 12
AI_SHORTLIST = 12  # its best clues for a game, of which it enters the boldest

Group = frozenset[int]


@dataclass(frozen=True)
class Contest:
    """A day's key, and the entry of the AI's own spymaster."""

    key: Key
    ai_entry: Entry


def daily_contest(ai: WordAI, day: datetime.date) -> Contest:
    rng, tried = Random(f"clue contest {day}"), []
    for _ in range(MOST_DEALS):
        cards = rng.sample(standard_deck(), BOARD_SIZE)
        groups = _groups(ai, cards)
        ours = max((_nine(groups, rng) for _ in range(KEYS_TRIED)), key=lambda n: _ways(n, groups))
        key = _key(cards, ours, rng)
        contest = Contest(key, _ai_entry(ai, key))
        is_daring = key.found(contest.ai_entry) == contest.ai_entry.count >= DARING
        tried.append((is_daring, _ways(ours, groups), contest))
        if is_daring and _ways(ours, groups) >= WAYS:
            break
    return max(tried, key=lambda deal: deal[:2])[-1]


def _groups(ai: WordAI, cards: Sequence[str]) -> list[Group]:
    """The sets of cards that some legal clue puts first, each by a link that people accept."""
    listener = ai.listener
    scores = listener.clue_scores(cards)
    fair = listener.fair_links(cards, scores)
    clues = np.flatnonzero(fair.sum(axis=0) >= GOOD)
    groups = set()
    for clue in Board(tuple(cards)).legal(listener.clues, clues):
        order = np.argsort(-scores[:, clue], kind="stable")
        if (reach := int(fair[order, clue].argmin())) >= GOOD:
            groups.add(tuple(sorted(order[:reach].tolist())))
    return [frozenset(group) for group in sorted(groups)]


def _nine(groups: Sequence[Group], rng: Random) -> Group:
    """As many whole groups as fit, and then single cards."""
    singles = [frozenset([card]) for card in rng.sample(range(BOARD_SIZE), BOARD_SIZE)]
    ours = Group()
    for group in (*rng.sample(groups, len(groups)), *singles):
        if len(ours | group) <= KEYS[BOARD_SIZE][0]:
            ours |= group
    return ours


def _ways(ours: Group, groups: Sequence[Group]) -> int:
    """The groups among our cards, but for those that a larger one takes in."""
    within = [group for group in groups if group <= ours]
    return sum(not any(group < other for other in within) for group in within)


def _key(cards: Sequence[str], ours: Group, rng: Random) -> Key:
    _, theirs, bystanders = KEYS[BOARD_SIZE]
    others = [THEIRS] * theirs + [Colour.NEUTRAL] * bystanders + [Colour.ASSASSIN]
    rng.shuffle(others)
    colours = (OURS if card in ours else others.pop() for card in range(BOARD_SIZE))
    return Key(tuple(cards), tuple(colours))


def _ai_entry(ai: WordAI, key: Key) -> Entry:
    words = key.words_of
    board = Board(words(OURS), words(THEIRS), words(Colour.NEUTRAL), words(Colour.ASSASSIN))
    shortlist = islice(expected.suggestions(board, ai.listener), AI_SHORTLIST)
    boldest = max(shortlist, key=lambda suggestion: suggestion.count)
    return key.play(boldest.clue, boldest.count, ranking(ai, key.cards, boldest.clue))
