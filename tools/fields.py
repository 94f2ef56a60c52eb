"""Checking the words and numbers that a caller sends."""

from collections.abc import Callable, Collection, Iterable
from contextlib import suppress
from typing import Any

from engines.codenames.ai.board import Board
from engines.game import Json, Refusal
from engines.words.text import fold

MOST_CARDS = 100
LONGEST_WORD = 200
LONGEST_DESCRIPTION = 1000
SIDES = ("team", "enemy", "neutral", "assassin")


def required(request: Json, name: str) -> Any:
    if name not in request:
        raise Refusal(f"The field {name!r} is missing.")
    return request[name]


def check_length(value: Any, name: str) -> None:
    """Before any folding, which takes quadratic time on a run of accents."""
    if isinstance(value, str) and len(value) > LONGEST_WORD:
        raise Refusal(f"A word in {name!r} is over the limit of {LONGEST_WORD} characters.")


def word(value: Any, name: str) -> str:
    check_length(value, name)
    if not isinstance(value, str) or not fold(value):
        raise Refusal(f"{name!r} takes words, and {str(value)[:40]!r} is not one.")
    if any("\ud800" <= char <= "\udfff" for char in value):
        raise Refusal(f"A word in {name!r} is not valid Unicode.")
    return value


def words(value: Any, name: str) -> tuple[str, ...]:
    if not isinstance(value, list):
        raise Refusal(f"{name!r} must be a list of words.")
    return tuple(word(item, name) for item in value)


def check_count(value: Any) -> None:
    if value not in (None, "unlimited") and _whole(value) is None:
        raise Refusal("'count' must be a whole number from 0 to 999, or \"unlimited\".")


def choice(request: Json, name: str, choices: Collection[str], default: str) -> str:
    value = default if request.get(name) is None else request[name]
    check_length(value, name)
    if not isinstance(value, str) or fold(value) not in choices:
        raise Refusal(
            f"There is no {name} {str(value)[:40]!r}. Choose one of: {', '.join(choices)}."
        )
    return fold(value)


def number(request: Json, name: str, allowed: range, default: int) -> int:
    value = default if request.get(name) is None else _whole(request[name])
    if value is None or value not in allowed:
        raise Refusal(f"{name!r} must be a whole number from {allowed[0]} to {allowed[-1]}.")
    return value


def fraction(request: Json, name: str, default: float) -> float:
    value = default if request.get(name) is None else request[name]
    with suppress(ValueError):
        if 0 <= (parsed := float(str(value))) <= 1:
            return parsed
    raise Refusal(f"{name!r} must be a number from 0 to 1.")


def _whole(value: Any) -> int | None:
    """Spreadsheets write 2 as 2.0 or "2"."""
    digits = str(value).strip().removesuffix(".0")
    return int(digits) if digits.isdecimal() and len(digits) <= 3 else None


def _spelling(card: str) -> str:
    """Case aside only: in Spanish, PAPA and PAPÁ are two cards."""
    return " ".join(card.casefold().split())


def check_board_size(cards: int) -> None:
    if cards > MOST_CARDS:
        raise Refusal(f"A board has at most {MOST_CARDS} cards.")


def check_cards(cards: Iterable[str], spell: Callable[[str], str] = _spelling) -> None:
    seen: set[str] = set()
    for card in cards:
        check_board_size(len(seen) + 1)
        if spell(card) in seen:
            raise Refusal(f"{card!r} is on the board twice.")
        seen.add(spell(card))


def descriptions(request: Json, cards: Iterable[str]) -> dict[str, str]:
    """By each card as the board spells it. Those of other cards are left out."""
    given = {} if request.get("descriptions") is None else request["descriptions"]
    if not isinstance(given, dict) or not all(isinstance(t, str | None) for t in given.values()):
        raise Refusal("""'descriptions' must be an object such as {"Gengar": "a purple ghost"}.""")
    texts = {_spelling(card): text for card, text in given.items() if text}
    found = {card: texts[_spelling(card)] for card in cards if _spelling(card) in texts}
    if any(len(text) > LONGEST_DESCRIPTION for text in found.values()):
        raise Refusal(f"A description is over the limit of {LONGEST_DESCRIPTION:,} characters.")
    return found


def board(
    request: Json,
    noun: str = "word",
    read: Callable[[Any, str], tuple[str, ...]] = words,
    spell: Callable[[str], str] = _spelling,
) -> Board:
    team, enemy, neutral, assassin = (read(required(request, side), side) for side in SIDES)
    if not team:
        raise Refusal(f"'team' needs at least one {noun}.")
    check_cards(team + enemy + neutral + assassin, spell)
    used = request.get("used")
    return Board(team, enemy, neutral, assassin, () if used is None else read(used, "used"))
