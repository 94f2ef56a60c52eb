"""A table: a game in a channel, with its seats."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from functools import cached_property
from typing import Any, Generic

from typing_extensions import TypeVar

from engines.game import AnyGame, DailyOptions, GameOptions, Json, Outcome, Seat

# The host leaves both out, and each game's own code names its types.
Options = TypeVar("Options", bound=GameOptions, default=Any)
View = TypeVar("View", default=Any)

# Per topic, each person's choice: marked cards, votes. They last until the turn passes.
Drafts = Mapping[str, Mapping[int, str]]

DAY = 24 * 3600
ABANDONED_SECONDS = DAY
ABANDONED_IN_A_DM_SECONDS = 30 * DAY
ABANDONED_IN_PRIVATE_SECONDS = 3 * DAY  # outlasts its own day and the next, in any zone
SHARED = "channel:"
PERSONAL = ":person:"  # in a slot, after its channel
AI_STUCK = "The AI could not move."  # how the notice of that begins
AI_ID = 0  # in place of a person's id, in the tally


@dataclass(frozen=True)
class Person:
    id: int
    name: str
    moderator: bool = False


@dataclass(frozen=True)
class Player:
    id: int
    name: str
    seat: str


@dataclass(frozen=True)
class Place:
    """Where a table is drawn. A slot holds one unfinished table of each kind."""

    slot: str
    channel_id: int
    guild_id: int | None

    @classmethod
    def shared(cls, channel_id: int, guild_id: int | None) -> "Place":
        return cls(f"{SHARED}{channel_id}", channel_id, guild_id)

    @classmethod
    def personal(cls, channel_id: int, guild_id: int | None, person_id: int) -> "Place":
        """One person's share of a channel that the bot is not in."""
        return cls(f"{SHARED}{channel_id}{PERSONAL}{person_id}", channel_id, guild_id)

    @property
    def is_personal(self) -> bool:
        return PERSONAL in self.slot

    @property
    def idle_limit(self) -> float:
        """How long a table here may go untouched before it closes."""
        if self.guild_id is None:
            return ABANDONED_IN_A_DM_SECONDS
        return ABANDONED_SECONDS if self.slot.startswith(SHARED) else ABANDONED_IN_PRIVATE_SECONDS


@dataclass(frozen=True)
class TurnTimer:
    turn: int
    left: float  # seconds, as of `since`
    since: float | None = None  # None while it is stopped
    taken_over: bool = False  # the seat has changed hands in this turn
    held: bool = False  # the table could not be shown

    def left_at(self, now: float) -> float:
        return self.left if self.since is None else max(0.0, self.left - (now - self.since))


@dataclass(frozen=True)
class Pause:
    since: float
    automatic: bool = False  # turn after turn ran out


@dataclass(frozen=True)
class Credit:
    """What decides whose record a game marks. The rules are in `credit.py`."""

    latecomers: frozenset[int] = frozenset()  # who joined a game that others had begun
    under_way: frozenset[int] = frozenset()  # the latecomers who have made a move
    spared: frozenset[int] = frozenset()  # who were on course then, and have not played since
    helped: frozenset[int] = frozenset()  # who took a hint
    helped_teams: frozenset[str] = frozenset()  # those that a hint has been of use to
    informed_teams: frozenset[str] = frozenset()  # for which one who knew the answers has moved


@dataclass(frozen=True)
class Progress:
    dealt: bool = False
    turn: int = -1
    to_act: tuple[str, ...] = ()
    outcome: Outcome | None = None


@dataclass(frozen=True)
class TableBase(Generic[Options]):
    """All that everybody may know of a table, apart from the game's own view."""

    id: str
    game: AnyGame
    place: Place
    options: Options
    players: tuple[Player, ...] = ()  # in order of arrival
    host_id: int | None = None
    seen: Mapping[int, frozenset[str]] = field(default_factory=dict)  # secrets' names, for good
    sides: Mapping[int, str] = field(default_factory=dict)  # the team each has played for
    played: Mapping[int, frozenset[int]] = field(default_factory=dict)  # the turns of each person
    offers: Mapping[str, float] = field(default_factory=dict)  # seats kept from the AI, until when
    tally: Mapping[int, int] = field(default_factory=dict)  # tonight's wins by person
    credit: Credit = Credit()
    notice: str = ""  # the latest news of who came and went; plain text
    cancelled: bool = False
    timer: TurnTimer | None = None
    pause: Pause | None = None
    expiries: int = 0  # turns that have run out since a person last did anything
    closed_quietly: bool = False  # for want of players, which is news to nobody
    revision: int = 0
    drafts: Drafts = field(default_factory=dict)
    updated_at: float = 0.0  # when a person last did something, or the game was decided

    @cached_property
    def progress(self) -> Progress:
        raise NotImplementedError

    @cached_property
    def seats(self) -> dict[str, Seat]:
        return {seat.id: seat for seat in self.game.seats(self.options)}

    @property
    def daily(self) -> DailyOptions | None:
        return self.game.as_daily(self.options)

    @property
    def turn(self) -> int:
        return self.progress.turn

    @property
    def to_act(self) -> tuple[str, ...]:
        return self.progress.to_act

    @property
    def outcome(self) -> Outcome | None:
        return self.progress.outcome

    @property
    def dealt(self) -> bool:
        return self.progress.dealt

    @property
    def in_lobby(self) -> bool:
        return not self.dealt and not self.cancelled

    @property
    def finished(self) -> bool:
        return self.outcome is not None

    @property
    def running(self) -> bool:
        return self.dealt and not self.finished

    @property
    def ai_seats(self) -> frozenset[str]:
        return frozenset(self.seats) - {player.seat for player in self.players} - set(self.offers)

    @property
    def ai_to_act(self) -> str | None:
        """The seat that the AI must now play. With everybody gone, the game waits."""
        if not self.players or self.pause:
            return None
        return next((seat for seat in self.to_act if seat in self.ai_seats), None)

    @property
    def ai_thinking(self) -> bool:
        return bool(self.ai_to_act) and not self.notice.startswith(AI_STUCK)

    @property
    def awaited(self) -> list[Player]:
        """The people whose turn it is."""
        return [player for seat in self.to_act for player in self.seated(seat)]

    @property
    def turn_ends_at(self) -> float | None:
        """While the timer is running."""
        timer = self.timer
        return None if timer is None or timer.since is None else timer.since + timer.left

    @property
    def closes_at(self) -> float:
        return self.updated_at + self.place.idle_limit

    @property
    def due_at(self) -> float | None:
        """The next deadline."""
        if self.finished:
            return None
        deadlines = (self.closes_at, self.turn_ends_at, *self.offers.values())
        return min(deadline for deadline in deadlines if deadline is not None)

    def player(self, person_id: int | None) -> Player | None:
        return next((player for player in self.players if player.id == person_id), None)

    def seated(self, seat: str) -> list[Player]:
        return [player for player in self.players if player.seat == seat]


@dataclass(frozen=True, kw_only=True)
class TableView(TableBase[Options], Generic[Options, View]):
    """A table as everybody may see it. Pages are built from this, so they cannot leak a secret."""

    progress: Progress = field()
    view: View  # None until the game is dealt


@dataclass(frozen=True, kw_only=True)
class Table(TableBase[Options], Generic[Options, View]):
    state: Any = None  # None until the game is dealt
    moves: Mapping[int, tuple[Json, ...]] = field(default_factory=dict)  # each person's own
    memory: Json = field(default_factory=dict)  # what the game kept of earlier ones here
    posts: Json = field(default_factory=dict)  # the publisher's record of its messages

    @cached_property
    def progress(self) -> Progress:
        game, state = self.game, self.state
        if state is None:
            abandoned = Outcome(frozenset(), abandoned=True)
            return Progress(outcome=abandoned if self.cancelled else None)
        outcome = game.outcome(state)
        return Progress(True, game.turn(state), () if outcome else game.to_act(state), outcome)

    def view(self, seat: str | None = None) -> View:
        view: View = self.game.view(self.state, seat)
        return view

    def public(self) -> TableView[Options, View]:
        shared = {each.name: getattr(self, each.name) for each in fields(TableBase)}
        view: Any = self.view() if self.dealt else None
        return TableView(**shared, progress=self.progress, view=view)
