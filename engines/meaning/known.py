"""Which English cards mean something to the AI. That a model gives a vector proves nothing."""

from collections.abc import Container, Sequence
from functools import cache

from engines.meaning import lexicon, names
from engines.meaning.associations import associations
from engines.meaning.book import book
from engines.meaning.described import telling_words
from engines.meaning.references import cards_for, known_phrases
from engines.vectors import Floats, unit
from engines.words import dictionary
from engines.words.emoji import reading
from engines.words.text import run_together, tokens

# The tables have DAVE, but not the Dave of this pack. First names lie close to one another.
FIRST_NAMES = ("james", "susan", "michael", "jennifer", "brian", "karen", "jason", "rachel")
NAME_SPACES = ("mpnet", "gpt2", "minilm")
LIKE_A_NAME = 0.25  # the mean cosine; JACKSON is just over, and places are under 0.2


def unknown_cards(cards: Sequence[str], reads_rare_words: bool, also: Container[str]) -> list[str]:
    """A card is known whole, or by all of its words. `also` has those of the owner's vectors."""
    readings = {card: reading(card).replace("'s ", " ") for card in cards}
    words = {word for text in readings.values() for word in (text, *tokens(text))}
    rare, clues = _in_dictionary(words) if reads_rare_words else set(), set(lexicon.clue_words())

    def is_known(word: str) -> bool:
        if word in associations() or word in book().rows or word in clues:
            return True
        if word in lexicon.rows():
            return not _is_first_name(word)
        return word in rare or word in also or (reads_rare_words and bool(cards_for(word)))

    def is_known_whole(text: str) -> bool:
        if is_known(text) or (" " in text and run_together(text) in known_phrases()):
            return True
        parts = telling_words(text) or tokens(text)
        is_common = bool(parts) and all(map(is_known, parts))
        return is_common or (reads_rare_words and names.is_in_wordnet(text))

    return [card for card, text in readings.items() if not is_known_whole(text)]


def _in_dictionary(words: set[str]) -> set[str]:
    lines = (listed for usage, listed in dictionary.words_by_usage(0) if usage.in_dictionary)
    return {word for listed in lines for word in words.intersection(listed)}


def _is_first_name(word: str) -> bool:
    row = lexicon.rows()[word]
    cosines = [unit(lexicon.table(space)[row]) @ _names_centre(space) for space in NAME_SPACES]
    return bool(sum(cosines) >= LIKE_A_NAME * len(cosines))


@cache
def _names_centre(space: str) -> Floats:
    return lexicon.blend(space, [lexicon.rows()[name] for name in FIRST_NAMES])
