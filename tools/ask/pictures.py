"""`ask`'s `pictures.deck` and `pictures.clue`."""

from functools import partial
from random import Random
from typing import Any

from engines.game import Json, Refusal
from engines.pictures.ai import DEFAULT_DECAY, SPYMASTERS
from engines.pictures.deck import BUILT_IN, Deck
from engines.pictures.decks import Decks
from tools import fields
from tools.ask.loading import AIs


def pictures_deck(ais: AIs, request: Json, rng: Random) -> Json:
    return {"ids": _deck(ais.decks, request).ids}


def pictures_clue(ais: AIs, request: Json, rng: Random) -> Json:
    deck = _deck(ais.decks, request)
    strategy = fields.choice(request, "strategy", SPYMASTERS, SPYMASTERS[0])
    decay = fields.fraction(request, "decay", DEFAULT_DECAY)
    # Ids are compared exactly: IMG.jpg and img.jpg may be two photos.
    board = fields.board(request, "id", partial(_ids, deck), spell=str)
    suggestion = ais.pictures.give_clue(deck, board, strategy, decay)
    return {"clue": suggestion.clue, "count": suggestion.count, "targets": suggestion.targets}


def _deck(decks: Decks, request: Json) -> Deck:
    name = BUILT_IN if request.get("deck") is None else request["deck"]
    names = decks.names()
    if not isinstance(name, str) or decks.meant(name) not in names:
        raise Refusal(f"There is no deck {str(name)[:40]!r}. Choose one of: {', '.join(names)}.")
    return decks.get(decks.meant(name))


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
