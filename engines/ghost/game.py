"""Ghost, as the `Game` Protocol asks for it."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from random import Random

from engines.game import Brief, Json, Outcome, Part, Record, Seat
from engines.ghost import rules
from engines.ghost import state as states
from engines.ghost.ai import LEVELS, GhostAI
from engines.ghost.state import Move, Rules, State, Timeout

SEATS = tuple(f"seat{number}" for number in range(1, 9))


@dataclass(frozen=True)
class Options:
    mode: str = "solo"
    level: str = "normal"
    variant: str = "classic"
    calls: str = "auto"
    lives: int = Rules.lives
    min_length: int = Rules.min_length
    timer: int = 0  # seconds a turn; 0 is no limit
    ais: Sequence[str] = ()  # the seats that only the AI plays
    playing: Sequence[str] = ()  # the seats in the game, once the lobby has closed

    @property
    def solo(self) -> bool:
        return self.mode == "solo"

    @property
    def rules(self) -> Rules:
        return Rules(self.variant == "super", self.calls == "manual", self.lives, self.min_length)

    def dump(self) -> Json:
        return {**asdict(self), "ais": list(self.ais), "playing": list(self.playing)}


@dataclass(frozen=True)
class Ghost:
    ai: GhostAI
    kind: str = "ghost"

    def seats(self, options: Json) -> tuple[Seat, ...]:
        chosen = Options(**options)
        return tuple(
            Seat(seat, "player", team=seat, capacity=0 if seat in chosen.ais else 1)
            for seat in chosen.playing or SEATS
        )

    def deal(self, options: Json, memory: Json, rng: Random) -> State:
        chosen = Options(**options)
        return State(tuple(chosen.playing), chosen.rules, starter=chosen.playing[0])

    def remember(self, state: State, memory: Json) -> Json:
        return {}

    def to_act(self, state: State) -> tuple[str, ...]:
        return () if state.over else (state.seat_to_act,)

    def turn(self, state: State) -> int:
        return state.step

    def apply(self, state: State, seat: str, move: Move) -> State:
        return rules.apply(state, seat, move, self.ai.words)

    def view(self, state: State, seat: str | None) -> State:
        return state

    def outcome(self, state: State) -> Outcome | None:
        if not state.over:
            return None
        return Outcome(frozenset(filter(None, [state.winner])), state.stopped, state.assisted)

    def record(self, state: State, part: Part) -> Record:
        chosen = Options(**part.options)
        return Record(chosen.level if chosen.ais else None)

    def time_allowed(self, state: State, options: Json) -> float | None:
        """Each retyped proof has half the time of the last, so that nonsense cannot stall."""
        return Options(**options).timer * 0.5 ** max(0, state.offers - 1) or None

    def timeout(self, state: State) -> Move:
        return Timeout()

    def stop(self, state: State) -> State:
        return replace(state, stopped=True)

    def ai_move(self, view: State, brief: Brief) -> Move:
        return self.ai.move(view, LEVELS[Options(**brief.options).level], brief.rng)

    def dump(self, state: State) -> Json:
        return states.dump(state)

    def load(self, data: Json) -> State:
        return states.load(data)
