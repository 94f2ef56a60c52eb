"""Codenames put together: the shipped deck, the printed clue rule and the AI."""

from functools import partial

from engines.codenames.ai import WordAI
from engines.codenames.clue_rule import check_clue
from engines.codenames.game import Codenames
from engines.codenames.player import choose_move
from engines.semantics.models import Models
from engines.semantics.space import MiniLMSpace
from engines.shipped import read_lines


def standard_deck() -> tuple[str, ...]:
    return read_lines("codenames/deck.txt")


def standard_ai(models: Models) -> WordAI:
    return WordAI(MiniLMSpace(models))


def standard_game(ai: WordAI) -> Codenames:
    return Codenames(standard_deck(), check_clue, partial(choose_move, ai))
