"""What a board's cards are, as their pack describes them."""

from collections.abc import Iterable

from engines.codenames.view import View
from engines.words.spelling import capitals
from render.text import escape

NONE_DESCRIBED = "None of the cards that are left has a description."


def lines(view: View, cards: Iterable[int]) -> list[str]:
    def line(card: str) -> str:
        said = view.source.descriptions.get(card)
        name = f"**{escape(capitals(card, view.source.language))}**"
        return f"{name}: {escape(said)}" if said else f"{name} has no description."

    return [line(view.cards[card]) for card in cards] or [NONE_DESCRIBED]
