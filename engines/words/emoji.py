"""Emoji on cards: they spell nothing, and mean what Unicode or their server calls them."""

import re
import unicodedata

from engines.words.server_emoji import SERVER_EMOJI, names_in_words
from engines.words.text import fold

# A digit in a keycap, or any other character that is marked to be drawn as an emoji.
MARKED = re.compile(".\ufe0f?\u20e3|.\ufe0f")
FLAG = re.compile("[\U0001f1e6-\U0001f1ff]{2}")
# What Unicode's names say of the drawing: DOG FACE, HEAVY BLACK HEART, BLACK SUN WITH RAYS.
OF_THE_DRAWING = re.compile(
    r"\b(face with|face|heavy|black|white|large|medium|small|sign|symbol|slice of|front-facing)\b"
)


def without_emoji(text: str) -> str:
    unmarked = MARKED.sub(" ", SERVER_EMOJI.sub(" ", text))
    return "".join(" " if _is_picture(char) else char for char in unmarked)


def in_words(card: str) -> str:
    """A card's own words or, if it has none, the names of its emoji."""
    written = without_emoji(card)
    if any(map(str.isalnum, written)):
        return " ".join(written.split())
    others = FLAG.sub("🏳", SERVER_EMOJI.sub("", card))
    names = [names_in_words(card), *(_name(c) for c in others if c.isalnum() or _is_picture(c))]
    return " ".join(dict.fromkeys(filter(None, names))) or card


def reading(card: str) -> str:
    """A card as the English AI looks it up."""
    return fold(card if card.isascii() and not SERVER_EMOJI.search(card) else in_words(card))


def _is_picture(char: str) -> bool:
    return unicodedata.category(char) == "So"


def _name(char: str) -> str:
    if char == "🏳":
        return "flag"
    name = unicodedata.name(char, "").lower().removeprefix("digit ")
    return " ".join(OF_THE_DRAWING.sub("", name).split()) or name
