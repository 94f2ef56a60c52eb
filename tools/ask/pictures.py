"""`ask`'s `pictures.deck` and `pictures.clue`."""

from typing import Any

from engines.codenames.ai.board import Board
from engines.game import Json, Refusal
from engines.pictures.ai import DEFAULT_DECAY, SPYMASTERS, PictureAI
from engines.pictures.deck import BUILT_IN, Deck
from engines.pictures.decks import Decks
from tools import fields


def pictures_deck(decks: Decks, request: Json) -> Json:
    return {"ids": _deck(decks, request).ids}


def pictures_clue(ai: PictureAI, decks: Decks, request: Json) -> Json:
    deck = _deck(decks, request)
    strategy = fields.choice(request, "strategy", SPYMASTERS, SPYMASTERS[0])
    decay = fields.fraction(request, "decay", DEFAULT_DECAY)
    suggestion = ai.give_clue(deck, _board(deck, request), strategy, decay)
    return {"clue": suggestion.clue, "count": suggestion.count, "targets": suggestion.targets}


def _deck(decks: Decks, request: Json) -> Deck:
    name = BUILT_IN if request.get("deck") is None else request["deck"]
    names = decks.names()
    if not isinstance(name, str) or name.strip().lower() not in names:
        raise Refusal(f"There is no deck {str(name)[:40]!r}. Choose one of: {', '.join(names)}.")
    return decks.get(name)


def _board(deck: Deck, request: Json) -> Board:
    team, enemy, neutral, assassin = (
        _ids(deck, fields.required(request, side), side) for side in fields.SIDES
    )
    if not team:
        raise Refusal("'team' needs at least one id.")
    # Not by their spelling: IMG.jpg and img.jpg may be two photos.
    fields.check_cards(team + enemy + neutral + assassin, spell=str)
    used = request.get("used")
    return Board(team, enemy, neutral, assassin, () if used is None else _ids(deck, used, "used"))


def _ids(deck: Deck, value: Any, name: str) -> tuple[str, ...]:
    if not isinstance(value, list):
        raise Refusal(f"{name!r} must be a list of ids.")
    return tuple(_id(deck, item, name) for item in value)


def _id(deck: Deck, value: Any, name: str) -> str:
    """COCO's ids are numbers in its own files, and spreadsheets write 139 as 139.0."""
    if isinstance(value, bool) or not isinstance(value, str | int | float):
        raise Refusal(f"{name!r} takes ids, and {str(value)[:40]!r} is not one.")
    written = value if isinstance(value, str) else str(value).removesuffix(".0")
    if written not in deck.rows:
        raise Refusal(f"The deck {deck.name} has no picture {written[:40]!r}, given in {name!r}.")
    return written
