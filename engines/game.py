"""The Protocol that every game meets.

A *state* is everything, a *view* is what one *seat* may know, and a *move* changes a state.
"""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from random import Random
from typing import Any, Protocol, TypeVar

Json = Mapping[str, Any]

State = TypeVar("State")
Move = TypeVar("Move")
View = TypeVar("View")


class Refusal(Exception):
    """A request that cannot be met. Its message is a sentence fit for whoever asked."""


class IllegalMove(Refusal):
    """A move that the rules do not allow."""


@dataclass(frozen=True)
class Seat:
    """A role in a game. The AI plays it while no person does."""

    id: str
    title: str
    team: str
    capacity: int | None = None  # people; None is any number, 0 is the AI alone
    sees: frozenset[str] = frozenset()  # the secrets that sitting here shows
    must_not_know: frozenset[str] = frozenset()


@dataclass(frozen=True)
class Outcome:
    """How a game ended. One that was stopped early has no winners."""

    winners: frozenset[str]  # teams
    abandoned: bool = False
    assisted: bool = False


@dataclass(frozen=True)
class Record:
    """What one person's part in a finished game adds to their statistics."""

    level: str | None = None  # of the AI that they played against, if they did
    clues: int = 0
    cards: int = 0  # found for those clues


@dataclass(frozen=True)
class Part:
    """One person's part in a game."""

    seat: str
    turns: Collection[int]  # in which they played
    options: Json
    ai_seats: frozenset[str]


@dataclass(frozen=True)
class Brief:
    """What an AI is told besides its view."""

    options: Json
    ai_seats: frozenset[str]
    rng: Random


class Game(Protocol[State, Move, View]):
    """Rules as pure functions of frozen states, which hold seats and never user ids."""

    @property
    def kind(self) -> str:
        """The name under which its tables are stored."""

    def seats(self, options: Json) -> tuple[Seat, ...]:
        """Every seat of a game with these options."""

    def deal(self, options: Json, memory: Json, rng: Random) -> State:
        """A new game. `memory` is what `remember` kept of earlier games in the same place."""

    def remember(self, state: State, memory: Json) -> Json:
        """What the next deal should know, such as the words that were just seen."""

    def to_act(self, state: State) -> tuple[str, ...]:
        """The seats that may move; none once the game is over."""

    def turn(self, state: State) -> int:
        """A number that grows whenever the turn passes, by which stale controls are known."""

    def apply(self, state: State, seat: str, move: Move) -> State:
        """The state after a move, or `IllegalMove`."""

    def view(self, state: State, seat: str | None) -> View:
        """What a seat may know; for None, what everybody may."""

    def outcome(self, state: State) -> Outcome | None:
        """The result, once there is one."""

    def record(self, state: State, part: Part) -> Record:
        """What a finished game says of one person, besides whether they won."""

    def time_allowed(self, state: State, options: Json) -> float | None:
        """The seconds that this turn may take; None if it is not timed."""

    def timeout(self, state: State) -> Move:
        """The move that is made for a seat whose time has run out."""

    def stop(self, state: State) -> State:
        """The game, ended early."""

    def ai_move(self, view: View, brief: Brief) -> Move:
        """The AI's move. It may be slow, so it is called off the event loop."""

    def dump(self, state: State) -> Json:
        """The state as JSON."""

    def load(self, data: Json) -> State:
        """The state that `dump` wrote, in this or any earlier release."""


AnyGame = Game[Any, Any, Any]
