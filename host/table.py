"""A table: a game in a channel, with its seats."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from engines.game import AnyGame, Json, Outcome, Seat

# Per topic, each person's choice: marked cards, votes. They last until the turn passes.
Drafts = Mapping[str, Mapping[int, str]]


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
        return cls(f"channel:{channel_id}", channel_id, guild_id)


@dataclass(frozen=True)
class Table:
    id: str
    game: AnyGame
    place: Place
    options: Json
    state: Any = None  # None while it is a lobby
    players: tuple[Player, ...] = ()  # in order of arrival
    host_id: int | None = None
    seen: Mapping[int, frozenset[str]] = field(default_factory=dict)  # secrets, kept after leaving
    sides: Mapping[int, str] = field(default_factory=dict)  # the team each has played for
    played: Mapping[int, frozenset[int]] = field(default_factory=dict)  # the turns of each person
    offers: Mapping[str, float] = field(default_factory=dict)  # seats kept from the AI, until when
    tally: Mapping[str, int] = field(default_factory=dict)  # tonight's wins by team
    memory: Json = field(default_factory=dict)  # what the game kept of earlier ones here
    notice: str = ""  # the latest news of who came and went; plain text
    cancelled: bool = False
    revision: int = 0
    drafts: Drafts = field(default_factory=dict)
    posts: Json = field(default_factory=dict)  # the publisher's record of its messages
    updated_at: float = 0.0

    @property
    def seats(self) -> dict[str, Seat]:
        return {seat.id: seat for seat in self.game.seats(self.options)}

    @property
    def in_lobby(self) -> bool:
        return self.state is None and not self.cancelled

    @property
    def outcome(self) -> Outcome | None:
        if self.cancelled:
            return Outcome(frozenset(), abandoned=True)
        return None if self.state is None else self.game.outcome(self.state)

    @property
    def finished(self) -> bool:
        return self.outcome is not None

    @property
    def running(self) -> bool:
        return self.state is not None and not self.finished

    @property
    def turn(self) -> int:
        return -1 if self.state is None else self.game.turn(self.state)

    @property
    def to_act(self) -> tuple[str, ...]:
        return self.game.to_act(self.state) if self.running else ()

    @property
    def ai_seats(self) -> frozenset[str]:
        return frozenset(self.seats) - {player.seat for player in self.players} - set(self.offers)

    @property
    def ai_to_act(self) -> str | None:
        """The seat that the AI must now play. With everybody gone, the game waits."""
        if not self.players:
            return None
        return next((seat for seat in self.to_act if seat in self.ai_seats), None)

    @property
    def due_at(self) -> float | None:
        """The next deadline."""
        return min(self.offers.values(), default=None) if self.running else None

    def player(self, person_id: int | None) -> Player | None:
        return next((player for player in self.players if player.id == person_id), None)

    def seated(self, seat: str) -> list[Player]:
        return [player for player in self.players if player.seat == seat]

    def view(self, seat: str | None = None) -> Any:
        return self.game.view(self.state, seat)
