"""What the rules are played with: words or pictures, the clues that they take, and an AI.

Every kit deals so that a channel sees no card again until its deck is used up.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Protocol

from engines.codenames.ai.board import Board, Suggestion
from engines.codenames.options import Options
from engines.codenames.state import Source, State
from engines.codenames.view import View
from engines.game import Json
from engines.meaning.hearing import Reading
from engines.vectors import Floats

REMEMBERED_DECKS = 8  # besides the standard one


@dataclass(frozen=True)
class Pack:
    name: str
    words: tuple[str, ...]
    language: str
    descriptions: dict[str, str] = field(default_factory=dict, hash=False)  # by card


class CardScorer(Protocol):
    def scores(self, cards: Sequence[str], clue: str) -> Floats | None:
        """Each card's logit for a clue; None if the clue means nothing to the AI."""


class SeatAI(CardScorer, Protocol):
    """The AI, for one move of one game."""

    def give_clue(self, board: Board) -> Suggestion: ...

    def hear(self, clue: str) -> Reading:
        """How `scores` reads a clue."""


class Kit(Protocol):
    def draw(
        self, options: Options, memory: Json, rng: Random, pack: Pack | None
    ) -> tuple[Source, Sequence[str]]:
        """The cards of a new board."""

    def remember(self, state: State, memory: Json) -> Json:
        """The memory of a channel's cards, with this game's added."""

    def check_intact(self, state: State) -> None:
        """Refuse a game whose cards can no longer be shown."""

    def check_clue(self, state: State, clue: str) -> str:
        """The clue as it is to be kept, or `IllegalMove`."""

    def seat_ai(self, view: View, options: Options, rng: Random) -> SeatAI: ...


def seen_of(memory: Json, deck: str) -> Sequence[str]:
    seen: Sequence[str] = memory.get("decks", {}).get(deck, ()) if deck else memory.get("seen", ())
    return seen


def in_dealing_order(deck: Sequence[str], seen: Sequence[str], rng: Random) -> list[str]:
    """Shuffled: the unseen cards, then the older half of the others, then the newer."""
    ranks = {card: 1 + (2 * index >= len(seen)) for index, card in enumerate(seen)}
    return sorted(rng.sample(deck, len(deck)), key=lambda card: ranks.get(card, 0))


def with_seen(memory: Json, deck: str, cards: Sequence[str]) -> Json:
    """A card that comes a second time means that the deck was used up, and has begun again."""
    earlier = seen_of(memory, deck)
    seen = [*earlier, *cards] if set(earlier).isdisjoint(cards) else list(cards)
    if not deck:
        return {**memory, "seen": seen}
    others = [(name, cards) for name, cards in memory.get("decks", {}).items() if name != deck]
    return {**memory, "decks": dict([*others, (deck, seen)][-REMEMBERED_DECKS:])}
