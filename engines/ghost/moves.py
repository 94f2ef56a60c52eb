"""What a player can do in Ghost."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Play:
    letter: str
    front: bool = False  # SuperGhost only


@dataclass(frozen=True)
class Challenge:
    """Ask the last player for a word that fits the fragment."""


@dataclass(frozen=True)
class Call:
    """Say that the fragment is a word. Anyone still in may, out of turn too."""


@dataclass(frozen=True)
class Prove:
    word: str


@dataclass(frozen=True)
class Accept:
    """The other people have allowed a proof that the dictionary lacks."""


@dataclass(frozen=True)
class Reject:
    """They have turned it down."""


@dataclass(frozen=True)
class GiveUp:
    """Lose the round, for want of a proof."""


@dataclass(frozen=True)
class Timeout:
    """Lose the round, for want of time."""


@dataclass(frozen=True)
class Hint:
    """The player has been told a safe letter."""


Move = Play | Challenge | Call | Prove | Accept | Reject | GiveUp | Timeout | Hint
