"""The Protocol that every game meets.

A *state* is everything, a *view* is what one *seat* may know, and a *move* changes a state.
"""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, replace
from enum import Enum, auto
from random import Random
from typing import Any, Generic, Protocol, Self, TypeVar, cast

from engines.stored import from_json, to_json

Json = Mapping[str, Any]


class Refusal(Exception):
    """A request that cannot be met. Its message is a sentence fit for whoever asked."""


class IllegalMove(Refusal):
    """A move that the rules do not allow."""


class QuotesInput(IllegalMove):
    """Its message quotes what may be a user's text, so it must be escaped before it is shown."""


@dataclass(frozen=True)
class GameOptions:
    """The choices that a table is opened with. Everybody may see them. A game adds the fields."""

    def dump(self) -> Json:
        return to_json(self)

    @classmethod
    def load(cls, data: Json) -> Self:
        return from_json(data, cls)


@dataclass(frozen=True)
class DailyOptions(GameOptions):
    """Those of a game that one person plays once for each date."""

    today: str  # its date, in ISO form
    _: KW_ONLY
    archive: bool = False  # played after its date, outside streaks and ranks
    # The channel and server where its result goes. The server is 0 where the bot is not.
    finished_in: tuple[int, int] | None = None


Options = TypeVar("Options", bound=GameOptions)
State = TypeVar("State")
Move = TypeVar("Move")
View = TypeVar("View")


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
    drawn: bool = False  # the winners tied, and did not win together


class Help(Enum):
    """Who is shown a hint."""

    PRIVATE = auto()
    PUBLIC = auto()


@dataclass(frozen=True)
class Average:
    """A figure that people are ranked by besides wins, such as a spymaster's cards a clue."""

    role: str  # "spymaster"
    points: str  # "cards"
    attempt: str  # "clue"
    attempted: str  # "given", as in "has given 10 clues"
    fewest_attempts: int  # to be ranked, or one lucky attempt would top the board


@dataclass(frozen=True)
class Category:
    """Games whose results are counted together."""

    name: str  # the game's kind, or `kind-mode` for a mode that is counted apart
    average: Average | None = None


@dataclass(frozen=True)
class Record:
    """What one person's part in a finished game adds to their statistics."""

    level: str | None = None  # of the AI that they played against, if they did
    attempts: int = 0  # towards the category's average
    points: int = 0


@dataclass(frozen=True)
class Participation(Generic[Options]):
    """One person's part in a game."""

    seat: str
    turns: Collection[int]  # in which they played
    options: Options
    ai_seats: frozenset[str]


@dataclass(frozen=True)
class AIContext(Generic[Options]):
    """What an AI is told besides its view."""

    options: Options
    ai_seats: frozenset[str]
    rng: Random


class Game(Protocol[Options, State, Move, View]):
    """Rules as pure functions of frozen states, which hold seats and never user ids.

    A game that subclasses this may leave out the methods that have a body.
    """

    @property
    def kind(self) -> str:
        """The name under which its tables are stored."""

    @property
    def options_type(self) -> type[Options]: ...

    @property
    def state_type(self) -> type[State]:
        """A frozen dataclass, with the field `stopped`."""

    def seats(self, options: Options) -> tuple[Seat, ...]:
        """Every seat of a game with these options."""

    def deal(self, options: Options, memory: Json, rng: Random, content: Any = None) -> State:
        """A new game. `memory` is what `remember` kept of earlier games in the same place.

        `content` is what was chosen to play with, such as a pack's words or a puzzle. It may be
        large or secret, so it is no option, and only what the state takes from it is kept.
        """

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

    def time_allowed(self, state: State, options: Options) -> float | None:
        """The seconds that this turn may take; None if it is not timed."""
        return None

    def timeout(self, state: State) -> Move:
        """The move that is made for a seat whose time has run out."""
        raise IllegalMove("This game is not timed.")

    def stop(self, state: State) -> State:
        """The game, ended early."""
        return cast(State, replace(cast(Any, state), stopped=True))

    def go_on(self, state: State) -> State:
        """The game as it was before `stop`."""
        return cast(State, replace(cast(Any, state), stopped=False))

    def ai_move(self, view: View, context: AIContext[Options]) -> Move:
        """The AI's move. It may be slow, so it is called off the event loop."""

    def dump(self, state: State) -> Json:
        return to_json(state)

    def load(self, data: Json) -> State:
        """The state that `dump` wrote, in this or any earlier release."""
        return from_json(data, self.state_type)

    # How it is counted.

    def categories(self) -> Sequence[Category]:
        """The main one comes first. With none, only the dailies' boards count the game."""
        return (Category(self.kind),)

    def category_of(self, options: Options) -> Category:
        return self.categories()[0]

    def record(self, state: State, part: Participation[Options]) -> Record:
        """What a finished game says of one person, besides whether they won."""
        return Record()

    def as_daily(self, options: Options) -> DailyOptions | None:
        """The options, if they are a daily's."""
        return options if isinstance(options, DailyOptions) else None

    def points(self, state: State) -> int:
        """A finished daily's, from 0 to 10. Those of all the dailies are summed for a week."""
        return 0

    def answers(self, state: State) -> str | None:
        """A name for the secret that this game is about, if it can be met elsewhere.

        Whoever has seen those answers plays unranked.
        """
        return None

    def knows(self, state: State, seen: Collection[str]) -> bool:
        """Whether somebody who has seen those `answers` knows this game's."""
        return self.answers(state) in seen

    def recurs(self, options: Options) -> bool:
        """Whether another table can have its answers. If so, sitting here is seeing them."""
        return False

    def help_in(self, move: Move) -> Help | None:
        """Whether a move takes help, which keeps a result from being ranked."""
        return None

    def on_course(self, state: State) -> bool:
        """Whether people who all win or lose together are doing well enough.

        If so, a loss that a latecomer then brings about is the latecomer's alone.
        """
        return False

    # What it keeps.

    def describe(self, state: State, move: Move) -> Json | None:
        """A person's legal move, for the copy of their data; None if it is not worth keeping.

        `state` is the one that it is made in. Say what they chose, and nothing that it showed.
        """
        return {"move": type(move).__name__.lower()}

    def remember(self, state: State, memory: Json) -> Json:
        """What the next deal should know, such as the words that were just seen."""
        return {}

    def author(self, options: Options) -> int | None:
        """The id of whoever wrote the content. Their data includes this table."""
        return None

    def without_author(self, options: Options, keep_id: bool) -> Options:
        """For an author who deletes their data. The id is kept while they know a live answer."""
        return options


AnyGame = Game[Any, Any, Any, Any]
