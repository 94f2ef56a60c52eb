"""Spreading the association lists over the whole lexicon."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from engines.meaning.associations import associations
from engines.meaning.profiles import HUB_NEIGHBOURS, NEIGHBOURS
from engines.vectors import Floats, unit

BORROW_FROM = 10
BORROW_SHARPNESS = 15  # a word 0.05 nearer lends twice as much
LATER_SENSE = 0.8  # each sense counts this much of the one before
HALF_STRENGTH_AT = 8  # the place in a list at which a link counts half as much as the first
POPULARITY_DISCOUNT = 0.3  # a link to a word that everything links to (WATER) says less
OWN_SHARE = 0.3  # of a word's own vector, beside its associates'
WELL_LINKED = 2.0  # a word with links weaker than this in all borrows from its nearest words
CHUNK = 2000

Graph = list[dict[int, float]]


def link_graph(words: Sequence[str]) -> Graph:
    """For each word, the strength of its link to each other, whichever of the two lists it."""
    rows = {word: row for row, word in enumerate(words)}
    graph: Graph = [{} for _ in words]
    for word, senses in associations().items():
        for order, sense in enumerate(senses):
            for place, associate in enumerate(sense):
                strength = LATER_SENSE**order / (1 + place / HALF_STRENGTH_AT)
                for one, other in ((word, associate), (associate, word)):
                    links = graph[rows[one]]
                    links[rows[other]] = links.get(rows[other], 0) + strength
    return graph


def nearest_among(
    queries: Floats, vectors: Floats, rows: NDArray[np.intp]
) -> Iterator[tuple[NDArray[np.intp], Floats]]:
    """For each query, the nearest of some rows of `vectors`, and their similarities."""
    candidates = vectors[rows]
    for start in range(0, len(queries), CHUNK):
        for similarity in queries[start : start + CHUNK] @ candidates.T:
            nearest = np.argpartition(-similarity, HUB_NEIGHBOURS)[:HUB_NEIGHBOURS]
            nearest = nearest[np.argsort(-similarity[nearest])]
            yield rows[nearest], similarity[nearest]


class Links(NamedTuple):
    vectors: Floats
    neighbours: NDArray[np.uint16]
    listed: NDArray[np.uint8]  # how many of each word's neighbours come from the lists
    hubness: NDArray[np.float16]


def link(words: Sequence[str], plain: Floats, clue_rows: NDArray[np.intp]) -> Links:
    """`plain` is the models' vectors side by side."""
    graph = link_graph(words)
    degree = np.array([sum(links.values()) for links in graph])
    discount = (degree + 2) ** -POPULARITY_DISCOUNT
    drawn = plain.copy()
    for row, links in enumerate(graph):
        others = [row, *links]
        weights = np.array([1, *links.values()]) * discount[others]
        drawn[row] = unit(weights @ plain[others]) + OWN_SHARE * plain[row]
    drawn = unit(unit(drawn) - unit(drawn[clue_rows]).mean(axis=0))

    rows = {word: row for row, word in enumerate(words)}
    linked, neighbours, hubness = drawn.copy(), [], []
    for row, (nearest, similarity) in enumerate(nearest_among(plain, plain, clue_rows)):
        if degree[row] < WELL_LINKED:
            weights = np.exp(BORROW_SHARPNESS * similarity[:BORROW_FROM])
            weights[nearest[:BORROW_FROM] == row] = 0
            borrowed = unit(weights @ drawn[nearest[:BORROW_FROM]])
            linked[row] += (1 - degree[row] / WELL_LINKED) * borrowed
        listed = {rows[a] for sense in associations().get(words[row], ()) for a in sense}
        strongest = sorted(graph[row], key=lambda other: (other not in listed, -graph[row][other]))
        ordered = dict.fromkeys(int(other) for other in (*strongest, *nearest) if other != row)
        neighbours.append(list(ordered)[:NEIGHBOURS])
        hubness.append(similarity.mean())
    counts = np.array([min(len(links), NEIGHBOURS) for links in graph], np.uint8)
    return Links(
        unit(linked), np.array(neighbours, np.uint16), counts, np.array(hubness, np.float16)
    )
