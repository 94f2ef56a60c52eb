"""A puzzle: sixteen tiles in four groups, and what a guess at it is told."""

import base64
import datetime
import hashlib
import json
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum

from engines.files.cleaning import excerpt
from engines.game import Json, Refusal
from engines.words.server_emoji import counted_length
from engines.words.text import APOSTROPHES, DASHES, tidy

GROUPS = 4
GROUP_SIZE = 4
MISTAKES_ALLOWED = 4  # the fourth loses
LONGEST_TILE = 80  # a button's label
LONGEST_NAME = 200
SHORT_NAME = 6
QUOTES = str.maketrans("“”„", '"""')


def tile_key(text: str) -> str:
    """Equal for tiles that differ only in case, spacing, Unicode form or the curl of a quote."""
    if text.isascii():
        return tidy(text).lower()
    plain = unicodedata.normalize("NFKC", text.translate(APOSTROPHES).translate(QUOTES))
    return " ".join(plain.translate(DASHES).replace("\ufe0f", "").casefold().split())


def short_name(name: str) -> str:
    """A group's name as a channel remembers it: itself if it is short, or else a digest."""
    name = name.upper()
    if len(name) <= SHORT_NAME:
        return name
    return base64.b32encode(hashlib.sha256(name.encode()).digest()).decode()[:SHORT_NAME]


@dataclass(frozen=True)
class Group:
    name: str
    level: int  # 0, the easiest, to 3
    words: tuple[str, ...]


@dataclass(frozen=True)
class Puzzle:
    groups: tuple[Group, ...]  # in level order
    id: str = ""
    date: datetime.date | None = None

    @property
    def words(self) -> tuple[str, ...]:
        return tuple(word for group in self.groups for word in group.words)

    @property
    def key(self) -> str:
        """Of its groups alone, so that the same puzzle from elsewhere is known again."""
        groups = sorted(sorted(map(tile_key, group.words)) for group in self.groups)
        return hashlib.sha256(json.dumps(groups).encode()).hexdigest()[:16]

    def dump(self) -> Json:
        groups = [{"name": g.name, "level": g.level, "words": list(g.words)} for g in self.groups]
        return {"id": self.id, "date": self.date and self.date.isoformat(), "groups": groups}

    @classmethod
    def load(cls, data: Json) -> "Puzzle":
        groups = tuple(Group(g["name"], g["level"], tuple(g["words"])) for g in data["groups"])
        return cls(groups, data["id"], data["date"] and datetime.date.fromisoformat(data["date"]))


def check_puzzle(puzzle: Puzzle) -> None:
    """Refuse a puzzle that could not be played, with the reason."""
    if len(puzzle.groups) != GROUPS:
        raise Refusal(f"It has {len(puzzle.groups)} groups, not {GROUPS}.")
    for group in puzzle.groups:
        if not group.name.strip() or counted_length(group.name) > LONGEST_NAME:
            raise Refusal(f"A group's name must have 1 to {LONGEST_NAME} characters.")
        if len(group.words) != GROUP_SIZE:
            raise Refusal(f"The group {group.name} has {len(group.words)} words, not {GROUP_SIZE}.")
    if [group.level for group in puzzle.groups] != list(range(GROUPS)):
        raise Refusal("Its groups must have the levels 0 to 3, one each.")
    check_tiles(puzzle.words)


def check_tiles(words: Iterable[str]) -> None:
    seen = set()
    for word in words:
        if not tile_key(word):
            raise Refusal("It has an empty tile.")
        if counted_length(word) > LONGEST_TILE:
            raise Refusal(f"The tile {excerpt(word, 20)} has over {LONGEST_TILE} characters.")
        if tile_key(word) in seen:
            raise Refusal(f"The tile {word} is repeated.")
        seen.add(tile_key(word))


class Result(StrEnum):
    CORRECT = "correct"
    ONE_AWAY = "one_away"
    WRONG = "wrong"


@dataclass(frozen=True)
class Feedback:
    """A guess, and what it was told."""

    words: tuple[str, ...]
    result: Result
    level: int | None = None  # of a correct guess's group, where that is known


def judge(puzzle: Puzzle, words: Iterable[str]) -> Feedback:
    guess = tuple(words)
    nearest = max(puzzle.groups, key=lambda group: len(set(group.words) & set(guess)))
    matches = len(set(nearest.words) & set(guess))
    if matches == GROUP_SIZE:
        return Feedback(guess, Result.CORRECT, nearest.level)
    return Feedback(guess, Result.ONE_AWAY if matches == GROUP_SIZE - 1 else Result.WRONG)


def mistakes(history: Sequence[Feedback]) -> int:
    return sum(feedback.result != Result.CORRECT for feedback in history)


def is_won(history: Sequence[Feedback]) -> bool:
    return len(history) - mistakes(history) == GROUPS


def is_over(history: Sequence[Feedback]) -> bool:
    return is_won(history) or mistakes(history) >= MISTAKES_ALLOWED
