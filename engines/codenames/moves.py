"""What a seat can do in Codenames and Duet."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Clue:
    word: str | None  # or a picture's id; None when it was said aloud
    count: int | None  # None is "unlimited"
    targets: tuple[int, ...] = ()  # the cards that an AI meant: a secret until the end


@dataclass(frozen=True)
class Guess:
    card: int
    sureness: float | None = None  # an AI's own chance that the card was meant
    recalled: int | None = None  # the earlier turn whose clue it had in mind
    read_as: str | None = None  # what it took a misspelled clue to be


@dataclass(frozen=True)
class Pass:
    """End the turn, after at least one guess."""


@dataclass(frozen=True)
class Peek:
    """In solo, see what the clue meant."""


@dataclass(frozen=True)
class AskAgain:
    """An AI guesser can make nothing of the clue, so its spymaster gives another."""


@dataclass(frozen=True)
class Withdraw:
    """The guesser has become the spymaster, and sets aside a clue not yet played."""


@dataclass(frozen=True)
class Hint:
    """The spymaster has been shown the AI's suggestions."""


@dataclass(frozen=True)
class Sweep:
    """The computer team's whole turn."""

    cards: tuple[int, ...]


@dataclass(frozen=True)
class Timeout:
    """The turn passes because its time ran out."""


Move = Clue | Guess | Pass | Peek | AskAgain | Withdraw | Hint | Sweep | Timeout
