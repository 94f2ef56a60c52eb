"""Choosing a date's board from candidates, for a strong opening and a fair way to the end."""

import datetime
from collections.abc import Iterator, Sequence
from itertools import islice
from random import Random

import numpy as np

from engines.codenames.daily.par import par_of
from engines.codenames.daily.rules import DayBoard
from engines.codenames.daily.script import Script, next_clue
from engines.codenames.daily.spymaster import Spymaster
from engines.codenames.daily.state import AGENTS
from engines.codenames.moves import Clue
from engines.codenames.rules import BOARD_SIZE
from engines.codenames.standard import standard_deck
from engines.codenames.teams import Colour
from engines.meaning import repertoire
from engines.meaning.book import Grade

KEY = (
    *[Colour.AGENT] * AGENTS,
    *[Colour.NEUTRAL] * (BOARD_SIZE - AGENTS - 1),
    Colour.ASSASSIN,
)
WEEK = 7
CANDIDATES = 60  # at most: a count and not a time, so that a slow machine chooses the same
FINALISTS = 4
OPENING = 3  # cards, at least
LARGEST_GROUP = 4
LONGEST_LINE = 4  # clues, for a player who makes no mistake


def choose_board(day: datetime.date) -> DayBoard:
    """Of the first few without a fault, the one whose par is made most nearly half the time."""
    rng, tried = Random(f"daily codenames {day}"), []
    for cards in islice(_candidates(cards_of_the_day(day), rng), CANDIDATES):
        spymaster = seated(cards, rng)
        tried.append((faults(spymaster), spymaster))
        if sum(count == 0 for count, _ in tried) == FINALISTS:
            break
    fewest = min(count for count, _ in tried)
    finalists = [spymaster for count, spymaster in tried if count == fewest][:FINALISTS]
    best = min(finalists, key=lambda spymaster: abs(par_of(spymaster).made - 0.5))
    return written(best)


def cards_of_the_day(day: datetime.date) -> list[str]:
    """Each week the deck is dealt out among its days, so no card comes twice in a week."""
    monday, deck = day - datetime.timedelta(day.weekday()), standard_deck()
    return Random(f"daily codenames week {monday}").sample(deck, len(deck))[day.weekday() :: WEEK]


def seated(cards: Sequence[str], rng: Random) -> Spymaster:
    """The spymaster of cards that come in the order of `KEY`, once they are shuffled."""
    order = rng.sample(range(BOARD_SIZE), BOARD_SIZE)
    return Spymaster([cards[n] for n in order], [KEY[n] for n in order])


def written(spymaster: Spymaster) -> DayBoard:
    script = Script.write(spymaster.agents, spymaster.clues_for)
    return DayBoard(spymaster.cards, spymaster.key, par_of(spymaster).clues, script)


def faults(spymaster: Spymaster) -> int:
    """Of the clues that a player who makes no mistake is given."""
    if not spymaster.can_clue_all:
        return BOARD_SIZE  # more than any other has
    line = list(_line(spymaster))
    opening = spymaster.grades_for(line[0])[list(line[0].targets)]
    found = [len(opening) < OPENING, (opening < Grade.STRONG).sum() > 1, len(line) > LONGEST_LINE]
    found.append(sum(clue.count == 1 for clue in line) > 1)
    bystanders = np.array(spymaster.key) == Colour.NEUTRAL
    for clue in line:
        grades = spymaster.grades_for(clue)
        weakest = grades[list(clue.targets)].min()
        found.append(grades[bystanders].max() >= weakest)  # it would take luck
        found.append(len(clue.targets) == 1 and weakest < Grade.STRONG)  # a stranded card
    return int(sum(found))


def _line(spymaster: Spymaster) -> Iterator[Clue]:
    left, given = spymaster.agents, list[str | None]()
    while left:
        yield (clue := next_clue(spymaster.clues_for, left, given))
        given.append(clue.word)
        left = tuple(agent for agent in left if agent not in clue.targets)


def _candidates(pool: Sequence[str], rng: Random) -> Iterator[list[str]]:
    """In the order of `KEY`. A random key seldom has a good clue for three, so each of these
    is built around two groups that the book has a clue for."""
    grades = repertoire.grades(pool)
    strong, fair = ((grades >= grade).sum(axis=0) for grade in (Grade.STRONG, Grade.FAIR))
    links = np.flatnonzero((strong >= OPENING - 1) & (fair >= OPENING)).tolist()
    while True:
        order, agents, columns = rng.sample(range(len(pool)), len(pool)), [], rng.sample(links, 2)
        for column in columns:
            group = [card for card in order if grades[card, column] >= Grade.FAIR]
            agents += sorted(group, key=grades[:, column].__getitem__)[-LARGEST_GROUP:]
        others = [card for card in order if grades[card, columns].max() < Grade.FAIR]
        if len(cards := [*dict.fromkeys(agents), *others]) >= BOARD_SIZE:
            yield [pool[card] for card in cards[:BOARD_SIZE]]
