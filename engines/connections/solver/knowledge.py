"""All that is looked up about a board's tiles."""

import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from engines.meaning.lookup import Lookup
from engines.meaning.profiles import Vectors, profile, senses_of
from engines.vectors import Floats
from engines.words.emoji import reading
from engines.words.server_emoji import SERVER_EMOJI
from engines.words.text import fold, is_word_character

# Words of an emoji's Unicode name that describe the drawing, not the thing.
DRAWING_WORDS = frozenset({"face", "sign", "symbol", "black", "white", "heavy", "large"})


@dataclass(frozen=True)
class Knowledge:
    """A tile to a row. What needs the worker is None where that is not available."""

    texts: Sequence[str]
    vectors: Vectors
    tags: Sequence[Mapping[str, float]] | None
    glosses: Sequence[Floats] | None  # a vector for each sense's definition


def look_up(words: Sequence[str], lookup: Lookup) -> Knowledge:
    texts = [tile_text(word) for word in words]
    tags = lookup.tags(texts)
    vectors = profile(texts, lookup).vectors
    glosses = [senses.glosses for senses in senses_of(texts, lookup) if senses]
    all_tags = [tags[text] for text in texts] if tags.keys() >= set(texts) else None
    return Knowledge(texts, vectors, all_tags, glosses if len(glosses) == len(texts) else None)


def tile_text(word: str) -> str:
    """The folded tile; for an emoji or a symbol, its name."""
    text = reading(word) if SERVER_EMOJI.search(word) else fold(word)
    if any(is_word_character(char) and char != "\ufe0f" for char in text):
        return text
    names = " ".join(unicodedata.name(char, "") for char in text if char != "\ufe0f")
    name = names.lower().split()
    return " ".join([part for part in name if part not in DRAWING_WORDS] or name) or text
