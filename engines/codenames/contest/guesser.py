"""The contest's guesser, which plays the same clue alike for everybody."""

from collections.abc import Sequence

from engines.codenames.ai.word_ai import WordAI
from engines.game import Refusal
from engines.meaning.listener import BlendListener, fitted_weights
from engines.meaning.lookup import Lookup
from engines.meaning.space import MiniLMSpace
from engines.models.client import Models


def contest_ai(models: Models) -> WordAI:
    """Strict: a lighter method that stood in for the model would guess otherwise."""
    lookup = Lookup(models, strict=True)
    return WordAI(MiniLMSpace(lookup), BlendListener(lookup, fitted_weights()))


def ranking(ai: WordAI, cards: Sequence[str], clue: str) -> tuple[int, ...]:
    """Every card, likeliest first. It is given no key."""
    ranked = ai.rank(cards, clue)
    if ranked is None:
        raise Refusal("It can make nothing of that word.")
    return tuple(ranked)
