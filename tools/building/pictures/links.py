"""The graded links in `data/pictures/links`, as logits between every two of OpenMoji's pictures."""

import re
from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from engines.meaning.listener import SCORE_STEP
from engines.pictures.deck import Card, Deck
from engines.pictures.joins import read_join
from engines.shipped import read_lines
from engines.vectors import Bytes, Floats

GROUP_FILES = ("kinds", "themes", "looks")
UNCLEAR_FILE = "pictures/links/unclear.txt"
GROUP = re.compile(r"(.+) ([1-5]): ([^|]+)(?:\|([^|]+))?")
PAIR = re.compile(r"([^:]+):([^|]*)\|([^|]*)\|([^|]*)")
PAIR_GRADES = (5, 4, 3)  # of the three lists in a picture's line
LEVELS = np.array([0, 0.5, 1.1, 1.8, 2.5, 3.0], np.float32)  # a logit for each grade
CAPTIONS_SHARE = 0.15  # of the captions' link: it tells links of one grade apart
CAPTIONS_ALONE = 0.55  # its share where that gives more, as it may for a link that no line has
UNCLEAR = 0.8  # the share of a link that is left, if one of its pictures is hard to make out
ARRANGEMENTS = {"on": "on", "atop": "on", "in": "in", "hung": "hung"}  # by the kind of join
SAME_ARRANGEMENT = 0.25  # an elephant with a castle on it is like a fish with a gate on it

Link = tuple[list[str], list[str], int]  # each of these pictures with each of those, and the grade


def group_links(lines: Iterable[str]) -> Iterator[Link]:
    """From lines such as `big cats 5: tiger, lion | cat`. `@big cats` is that group's core."""
    cores: dict[str, list[str]] = {}

    def members(text: str) -> list[str]:
        return [name for item in _names(text) for name in cores.get(item, [item])]

    for line in lines:
        if not (match := GROUP.fullmatch(line)) or f"@{match[1]}" in cores:
            raise ValueError(f"A group needs a name of its own, a grade and its pictures: {line}")
        grade, core, fringe = int(match[2]), members(match[3]), members(match[4] or "")
        cores[f"@{match[1]}"] = core
        yield from ((core, core, grade), (core, fringe, grade - 1), (fringe, fringe, grade - 2))


def pair_links(lines: Iterable[str]) -> Iterator[Link]:
    """From lines such as `mouse: mousetrap, cheese | cat | hole`."""
    for line in lines:
        if not (match := PAIR.fullmatch(line)):
            raise ValueError(f"A picture's line needs three lists, with bars between: {line}")
        for grade, text in zip(PAIR_GRADES, match.groups()[1:], strict=True):
            yield [match[1]], _names(text), grade


def _names(text: str) -> list[str]:
    return text.strip().split(", ") if text.strip() else []


def grade_table(names: Sequence[str], links: Iterable[Link]) -> Bytes:
    """Every two pictures' highest grade, the same both ways."""
    rows = {name: row for row, name in enumerate(names)}
    grades = np.zeros((len(names), len(names)), np.int8)
    for these, those, grade in links:
        if unknown := {*these, *those} - rows.keys():
            raise ValueError(f"There is no picture or earlier group called {min(unknown)!r}.")
        cells = np.ix_([rows[name] for name in these], [rows[name] for name in those])
        grades[cells] = np.maximum(grades[cells], grade)
    np.fill_diagonal(grades, len(LEVELS) - 1)
    return np.maximum(grades, grades.T)


def read_grades(pictures: Deck) -> Bytes:
    groups = [line for file in GROUP_FILES for line in read_lines(f"pictures/links/{file}.txt")]
    links = [*group_links(groups), *pair_links(read_lines("pictures/links/pairs.txt"))]
    return grade_table([card.name for card in pictures.cards], links)


def picture_links(pictures: Deck) -> Floats:
    by_captions = np.maximum(pictures.table("links") * np.float32(SCORE_STEP), 0)
    graded = LEVELS[read_grades(pictures)] + CAPTIONS_SHARE * by_captions
    unclear = np.isin([card.name for card in pictures.cards], read_lines(UNCLEAR_FILE))
    clarity = np.where(unclear[:, None] | unclear, UNCLEAR, 1)
    return np.asarray(clarity * np.maximum(graded, CAPTIONS_ALONE * by_captions), np.float32)


def part_link_table(cards: Sequence[Card], pictures: Deck) -> Bytes:
    """By card, clue and part of the clue: how strongly that part points to the card.

    A clue with fewer parts than the most has zeros for the rest.
    """
    links, parts = picture_links(pictures), [pictures.rows_of(card.parts) for card in cards]
    by_card = np.array([links[rows].max(axis=0) for rows in parts])
    arrangements = [_arrangements(card) for card in cards]
    table = np.zeros((len(cards), len(cards), max(map(len, parts))), np.int8)
    for clue, rows in enumerate(parts):
        alike = np.array([[bool(other & arrangements[clue])] for other in arrangements])
        logits = by_card[:, rows] + SAME_ARRANGEMENT * alike
        table[:, clue, : len(rows)] = np.round(logits / SCORE_STEP)
    return table


def _arrangements(card: Card) -> set[str]:
    kinds = {read_join(join).kind for join in card.joins}
    return {ARRANGEMENTS[kind] for kind in kinds & ARRANGEMENTS.keys()}
