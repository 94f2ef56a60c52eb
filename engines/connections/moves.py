"""What a seat can do in Connections."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Guess:
    words: tuple[str, ...]


@dataclass(frozen=True)
class Shuffle:
    seed: int


@dataclass(frozen=True)
class Hint:
    """The next hint for the easiest group that has one left."""


Move = Guess | Shuffle | Hint
