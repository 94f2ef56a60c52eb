"""The deck `mashups`: its cards from `data/pictures/ideas`, its tables from their parts' own."""

import re
from collections.abc import Sequence

import numpy as np

from engines.pictures.deck import GLYPHS, MASHUPS, Card, Deck, write_deck
from engines.pictures.joins import BASE, read_join
from engines.pictures.keywords import MOST_KEYWORDS, Keywords, keyword_tables, stored_keywords
from engines.pictures.part_links import PART_LINKS
from engines.shipped import DATA, read_lines
from engines.vectors import quantise, unit
from tools.building.pictures.links import part_link_table

CREDIT = "Adapted from emojis designed by OpenMoji, the open-source emoji project. CC BY-SA 4.0."
PART = re.compile(r"\[(?:([^\]=]+)=)?([^\]]+)\]")  # [picture], or [picture=what to call it]
ARTICLE = re.compile(r"\b(an?|the) ")
SHORT_NAME = 24  # letters: 25 such names fit one alt text


def read_ideas(pictures: Deck) -> list[Card]:
    files = sorted((DATA / "pictures" / "ideas").glob("*.txt"))
    lines = [line for file in files for line in read_lines(f"pictures/ideas/{file.name}")]
    return [read_idea(line, pictures) for line in lines]


def read_idea(line: str, pictures: Deck) -> Card:
    """A line such as `[whale] carrying a [tower] | base | atop 80 45`."""
    title, *joins = line.split(" | ")
    named = {card.name: card for card in pictures.cards}
    found = {picture or word: word for picture, word in PART.findall(title)}
    if unknown := found.keys() - named.keys():
        raise ValueError(f"There is no picture called {unknown.pop()!r}: {line}")
    parts = [named[picture] for picture in found]
    if len(joins) != len(parts) or [read_join(join).kind for join in joins].count(BASE) != 1:
        raise ValueError(f"A card needs a join for each part, and one base: {line}")
    ids = tuple(part.id for part in parts)
    captions = tuple(caption for part in parts for caption in part.captions)
    name = PART.sub(r"\2", title)
    shorter = name, ARTICLE.sub("", name), " + ".join(found.values()), ", ".join(found.values())
    short = next((text for text in shorter if len(text) <= SHORT_NAME), None)
    if short is None:
        raise ValueError(f"The parts' names do not fit in {SHORT_NAME} letters: {line}")
    return Card("-".join(ids), name, captions, parts=ids, joins=tuple(joins), short=short)


def mashup_tables(cards: Sequence[Card], pictures: Deck) -> dict[str, np.ndarray]:
    parts = [pictures.rows_of(card.parts) for card in cards]
    meanings = unit(pictures.table("meanings"))
    return {
        # A shared part scores 100, which makes two cards near copies.
        "scores": by_best_parts(pictures.table("scores"), parts),
        PART_LINKS: part_link_table(cards, pictures),
        "meanings": quantise(np.array([meanings[rows].mean(axis=0) for rows in parts])),
        **keyword_tables([_keywords(pictures, rows) for rows in parts]),
    }


def by_best_parts(table: np.ndarray, parts: Sequence[Sequence[int]]) -> np.ndarray:
    """For every two cards, the highest entry for a part of one and a part of the other."""
    by_card = np.array([table[rows].max(axis=0) for rows in parts])
    return np.stack([by_card[:, rows].max(axis=1) for rows in parts], axis=1)


def _keywords(pictures: Deck, rows: Sequence[int]) -> Keywords:
    """Each part has an equal share of the places."""
    words, weights = (
        table[rows, : MOST_KEYWORDS // len(rows)] for table in stored_keywords(pictures)
    )
    pairs = zip(weights.ravel().tolist(), words.ravel().tolist(), strict=True)
    found: dict[int, float] = {}
    for weight, word in sorted(pairs, reverse=True):
        if weight:
            found.setdefault(int(word), weight)
    return found


def build_mashups(pictures: Deck) -> None:
    cards = read_ideas(pictures)
    write_deck(DATA / "pictures" / MASHUPS, cards, mashup_tables(cards, pictures), GLYPHS, CREDIT)
