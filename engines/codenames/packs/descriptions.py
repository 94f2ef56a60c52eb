"""Telling a card's description from the card, in a line of text or among a document's values."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from engines.codenames.packs.entries import FEWEST_WORDS, heads_words
from engines.files.cleaning import label

LONGEST_DESCRIPTION = 200
DESCRIPTION_HEADING = re.compile(
    "(card|word|short)?(desc|descriptions?|definitions?|meanings?|explanations?)|about|summary|bio"
    "|blurb|whatit(is|means)|beschreibung|bedeutung|descripci[oó]n|descrição|descrizione"
    "|définition|(be|om)schrijving|opis|описание|説明|描述|설명"
)
SEPARATORS = (
    re.compile(r":\s|：|(?<=[^\W\d]):(?=[^\W\d_]++ )"),  # not that of 12:30 or Re:Zero
    re.compile(r"\s[-–—]-?\s"),
    re.compile(r"\s=\s"),
)
QUOTED_CARD = re.compile(r'[^\w"“]*+["“][^"”]*+["”]')
SMALL_IN_TITLES = re.compile("a|an|and|as|at|by|for|from|in|of|on|or|the|to|vs|with")


def heads_descriptions(heading: str) -> bool:
    return bool(DESCRIPTION_HEADING.fullmatch(label(heading)))


def is_described_header(cells: Sequence[str]) -> bool:
    """Such as `Name,Meaning` or `Pokémon,Description`, whatever stands below it."""
    if any(map(heads_descriptions, cells)) and any(map(_names_a_card, cells)):
        return True
    return len(cells) == 2 and label(cells[1]) == "description"


def is_prose(texts: Sequence[str]) -> bool:
    """Whether most read as “a purple ghost” does, and not as “A New Hope”, “perro” or “2 kg”."""
    filled = [words for text in texts if (words := text.split())]
    prose = sum(len(words) > 1 and _is_lower_case(words) for words in filled)
    return 2 * prose > len(filled)


def _is_lower_case(words: list[str]) -> bool:
    plain = [word for word in words if word[0].islower() and not SMALL_IN_TITLES.fullmatch(word)]
    return words[0][0].islower() or len(plain) > (not words[0][0].isalpha())


def split_descriptions(texts: Sequence[str]) -> list[tuple[str, str]]:
    """Each text's card and description, parted by the mark that most of them have."""
    separator = max(SEPARATORS, key=lambda mark: sum(bool(mark.search(text)) for text in texts))

    def split(text: str) -> tuple[str, str]:
        quoted = QUOTED_CARD.match(text)
        found = separator.search(text, quoted.end() if quoted else 0)
        card, rest = (text[: found.start()].rstrip(), text[found.end() :]) if found else ("", "")
        return (card, rest) if card.strip("-*• ") and any(map(str.isalpha, rest)) else (text, "")

    return list(map(split, texts))


def descriptions_in(value: Any, name: str = "") -> Iterator[tuple[str, str]]:
    """Each description in a document, after its card. `name` is the value's own key."""
    if isinstance(value, list):
        if pairs := _pairs(value):
            yield from pairs
        for item in value:
            if isinstance(item, dict | list):
                yield from descriptions_in(item)
    elif isinstance(value, dict):
        texts = {key: text for key, text in value.items() if isinstance(text, str)}
        is_long = len(value) >= FEWEST_WORDS
        if heads_descriptions(name) or (is_long and is_prose(list(texts.values()))):
            yield from texts.items()
        elif heading := next(filter(heads_descriptions, () if is_long else texts), None):
            others = sorted(
                (key for key in texts if key != heading), key=_names_a_card, reverse=True
            )
            if others and (_names_a_card(others[0]) or not name):
                name = texts[others[0]]
            yield name, texts[heading]
        for key, inner in value.items():
            if isinstance(inner, dict | list):
                yield from descriptions_in(inner, key)


def _names_a_card(key: str) -> int:
    return 2 * heads_words(key) + (label(key) in ("name", "card", "title"))


def lone_pair(item: Any) -> tuple[str, str] | None:
    """YAML reads the item `- Gengar: a purple ghost` as an object with one key."""
    if isinstance(item, dict) and len(item) == 1:
        [(key, text)] = item.items()
        if isinstance(text, str) and not heads_words(key):
            return key, text
    return None


def _pairs(items: list[Any]) -> list[tuple[str, str]]:
    pairs = [
        (item[0], item[1])
        for item in items
        if isinstance(item, list) and len(item) == 2 and all(isinstance(x, str) for x in item)
    ]
    return pairs if is_prose([text for _, text in pairs]) else []
