"""General knowledge as lists: names of a kind, slang, shared properties and fill-in-the-blanks."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import cache

import numpy as np

from engines.connections.solver.knowledge import Knowledge
from engines.connections.solver.tables import FOLDER
from engines.meaning import lexicon
from engines.shipped import read_lines
from engines.vectors import Floats
from engines.words.forms import english_forms
from engines.words.text import run_together, tokens

FORM_SHARE = 0.8  # for BULLS, where a list has BULL
PART_SHARE = 0.6  # for the first or last word of a tile


def affinities(known: Knowledge) -> Iterator[tuple[str, Floats]]:
    """A row for each tile, a column for each list that could hold a group."""
    listed = np.stack([_membership(text) for text in known.texts])
    is_blank = np.array(["___" in title for title in _members()])
    is_shared = (listed > 0).sum(axis=0) > 1
    yield "list", listed[:, is_shared & ~is_blank]
    yield "blank list", listed[:, is_shared & is_blank]
    # No list is complete, so a tile that is merely like its members gets some credit.
    nearness = known.vectors["linked"] @ _centres().T
    yield "list topic", nearness[:, ~is_blank]
    yield "list or near", (listed / 2 + nearness)[:, is_shared]


def holding(words: Iterable[str]) -> Floats:
    """1 for each list that has any of the words, else 0."""
    found = np.zeros(len(_members()), np.float32)
    for word in words:
        found[_lists_by_member().get(run_together(word), [])] = 1
    return found


def _membership(text: str) -> Floats:
    forms, words = [*english_forms().stems(text), f"{text}s"], tokens(text)
    shares = (
        holding([text]),
        FORM_SHARE * holding(forms),
        PART_SHARE * holding(words[:1] + words[-1:]),
    )
    best: Floats = np.max(shares, axis=0)
    return best


@cache
def _members() -> Mapping[str, str]:
    return dict(line.split(": ") for line in read_lines(f"{FOLDER}/lists.txt"))


@cache
def _lists_by_member() -> Mapping[str, list[int]]:
    found = defaultdict(list)
    for column, members in enumerate(_members().values()):
        for member in members.split(", "):
            found[run_together(member)].append(column)
    return found


@cache
def _centres() -> Floats:
    rows, lists = lexicon.rows(), (members.split(", ") for members in _members().values())
    return np.array([lexicon.blend("linked", [rows[m] for m in own if m in rows]) for own in lists])
