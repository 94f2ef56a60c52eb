"""Dealing so that a channel sees no card again until its deck is used up."""

from collections.abc import Sequence
from random import Random

from engines.game import Json

REMEMBERED_DECKS = 8  # besides the standard one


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
