"""Codenames with word cards: the standard deck, a pack or both, and the AI that plays them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from random import Random

from engines.codenames.ai.board import Board, Suggestion
from engines.codenames.ai.languages import Languages
from engines.codenames.ai.word_ai import WordAI
from engines.codenames.clue_rule import check_clue
from engines.codenames.game import Codenames
from engines.codenames.kit import Pack, in_dealing_order, seen_of, with_seen
from engines.codenames.options import Options
from engines.codenames.rules import BOARD_SIZE
from engines.codenames.state import Source, State
from engines.codenames.view import View
from engines.game import Json
from engines.meaning.described import DescriptionReader
from engines.meaning.hearing import Reading
from engines.meaning.listener import BlendListener, fitted_weights
from engines.meaning.lookup import Lookup, WithoutCommonSenses
from engines.meaning.own_vectors import OwnVectors
from engines.meaning.space import MiniLMSpace
from engines.meaning.vector_files import read_vectors
from engines.models.client import Models
from engines.shipped import read_lines
from engines.vectors import Floats
from engines.words.text import fold

MIXED_IN = 13  # a mixed board's cards from the pack, however small that is beside the deck


@dataclass(frozen=True)
class WordSeatAI:
    ai: WordAI
    strategy: str
    rng: Random

    def give_clue(self, board: Board) -> Suggestion:
        return self.ai.give_clue(board, self.strategy, self.rng)

    def scores(self, cards: Sequence[str], clue: str) -> Floats | None:
        return self.ai.scores(cards, clue)

    def hear(self, clue: str) -> Reading:
        return self.ai.hear(clue)


@dataclass(frozen=True)
class WordKit:
    standard: Sequence[str]
    languages: Languages

    def draw(
        self, options: Options, memory: Json, rng: Random, pack: Pack | None
    ) -> tuple[Source, Sequence[str]]:
        cards = in_dealing_order(pack.words if pack else (), seen_of(memory, options.deck), rng)
        if options.mixed:
            standard = set(self.standard)
            cards = [word for word in cards if fold(word) not in standard][:MIXED_IN]
        if len(cards) < BOARD_SIZE:
            cards += in_dealing_order(self.standard, seen_of(memory, ""), rng)
        source = Source(options.deck, options.mixed, pack.language if pack else options.language)
        if pack:
            own = [card for card in cards[:BOARD_SIZE] if card in pack.descriptions]
            source = replace(source, descriptions={card: pack.descriptions[card] for card in own})
        return source, rng.sample(cards[:BOARD_SIZE], BOARD_SIZE)

    def remember(self, state: State, memory: Json) -> Json:
        cards = state.cards
        if state.source.mixed:
            memory = with_seen(memory, "", [word for word in cards if word in self.standard])
            cards = tuple(word for word in cards if word not in self.standard)
        return with_seen(memory, state.source.deck, cards)

    def check_intact(self, state: State) -> None:
        """The words are in the state, so a game outlives its pack."""

    def check_clue(self, state: State, clue: str) -> str:
        visible = [word for card, word in enumerate(state.cards) if card not in state.revealed]
        return check_clue(clue, visible, state.rules.relaxed, state.source.language)

    def seat_ai(self, view: View, options: Options, rng: Random) -> WordSeatAI:
        ai = self.languages.ai(view.source.language).describing(view.source.descriptions)
        return WordSeatAI(ai, options.spymaster, rng)


def standard_deck() -> tuple[str, ...]:
    return read_lines("codenames/deck.txt")


def standard_ai(models: Models, word_vectors: Path | None = None) -> WordAI:
    """On the shipped tables, or on the owner's own file of word vectors."""
    lookup = Lookup(models)
    space = MiniLMSpace(lookup)
    if word_vectors is None:
        reader = DescriptionReader(BlendListener(WithoutCommonSenses(models), fitted_weights()))
        return WordAI(space, BlendListener(lookup, fitted_weights()), reader=reader)
    own = OwnVectors(*read_vectors(word_vectors), fallback=space)
    return WordAI(own, own, ear=own.hear)


def standard_game(languages: Languages) -> Codenames:
    return Codenames(WordKit(standard_deck(), languages))
