"""Codenames put together: the shipped deck, the printed clue rule and the AI."""

from pathlib import Path

from engines.codenames.ai.languages import Languages
from engines.codenames.ai.word_ai import WordAI
from engines.codenames.game import Codenames
from engines.codenames.words import WordKit
from engines.meaning.listener import BlendListener, fitted_weights
from engines.meaning.lookup import Lookup
from engines.meaning.own_vectors import OwnVectors
from engines.meaning.space import MiniLMSpace
from engines.meaning.vector_files import read_vectors
from engines.models.client import Models
from engines.shipped import read_lines


def standard_deck() -> tuple[str, ...]:
    return read_lines("codenames/deck.txt")


def standard_ai(models: Models, word_vectors: Path | None = None) -> WordAI:
    """On the shipped tables, or on the owner's own file of word vectors."""
    lookup = Lookup(models)
    space = MiniLMSpace(lookup)
    if word_vectors is None:
        return WordAI(space, BlendListener(lookup, fitted_weights()))
    own = OwnVectors(*read_vectors(word_vectors), fallback=space)
    return WordAI(own, own)


def standard_game(languages: Languages) -> Codenames:
    return Codenames(WordKit(standard_deck(), languages))
