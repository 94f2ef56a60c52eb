"""What a spymaster is asked, and what it answers."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Protocol

from engines.codenames.clue_rule import Taboo
from engines.codenames.moves import Clue
from engines.codenames.rules import MAX_COUNT
from engines.game import Refusal

ROOM_TO_VARY = 10  # with fewer clues than this for each stale one, none can be spared


class NoClue(Refusal):
    def __init__(self, message: str = "The AI can find no legal clue for these words.") -> None:
        super().__init__(message)


class Ban(Protocol):
    """The clues that the AI must not give on a board."""

    def allows(self, clue: str) -> bool: ...


BanMaker = Callable[[Sequence[str], Sequence[str]], Ban]  # given a board's `words` and `used`


@dataclass(frozen=True)
class Mission:
    """In Duet the race is against the turns, which both sides share."""

    turns: int  # after this one
    others: int  # the agents that are on the partner's key alone


@dataclass(frozen=True)
class Board:
    """The unrevealed words, from the side of the team to play."""

    team: tuple[str, ...]
    enemy: tuple[str, ...] = ()
    neutral: tuple[str, ...] = ()
    assassin: tuple[str, ...] = ()
    used: tuple[str, ...] = ()  # earlier clues, of either team
    most: int = MAX_COUNT  # the highest count to give
    ban: BanMaker = Taboo
    mission: Mission | None = None
    stale: tuple[str, ...] = ()  # from the channel's last games: legal, but dull to hear again

    @classmethod
    def opening(cls, cards: Sequence[str]) -> "Board":
        """Of 25 cards, for the team that starts."""
        return cls(tuple(cards[:9]), tuple(cards[9:17]), tuple(cards[17:24]), tuple(cards[24:]))

    @property
    def words(self) -> tuple[str, ...]:
        return self.team + self.enemy + self.neutral + self.assassin

    @property
    def last_chance(self) -> bool:
        """Whether this is likely to be the team's last clue."""
        return self.mission.turns <= 1 if self.mission else len(self.enemy) == 1

    @cached_property
    def taboo(self) -> Ban:
        return self.ban(self.words, self.used)

    def legal(self, clues: Sequence[str], order: Iterable[int]) -> Iterator[int]:
        """Those of the indexes into `clues` that may be given. Lazy, as checking all is slow."""
        stale = frozenset(self.stale if len(clues) > ROOM_TO_VARY * len(self.stale) else ())
        fresh = (index for index in order if clues[index] not in stale)
        return (index for index in fresh if self.taboo.allows(clues[index]))


@dataclass(frozen=True)
class Suggestion:
    clue: str
    targets: tuple[str, ...]

    @property
    def count(self) -> int:
        return len(self.targets)

    def as_clue(self, cards: Sequence[str]) -> Clue:
        return Clue(self.clue, self.count, tuple(map(cards.index, self.targets)))
