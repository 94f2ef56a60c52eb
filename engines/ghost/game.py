"""Ghost, as the `Game` Protocol asks for it."""

from dataclasses import dataclass, replace
from random import Random

from engines.game import (
    AIContext,
    Game,
    GameOptions,
    Help,
    Json,
    Outcome,
    Participation,
    Record,
    Seat,
)
from engines.ghost import rules
from engines.ghost.ai import LEVELS, GhostAI
from engines.ghost.moves import GiveUp, Hint, Move, Play, Prove, Timeout
from engines.ghost.state import Rules, State

SEATS = tuple(f"seat{number}" for number in range(1, 9))


@dataclass(frozen=True)
class Options(GameOptions):
    mode: str = "solo"
    level: str = "normal"
    variant: str = "classic"
    calls: str = "auto"
    lives: int = Rules.lives
    min_length: int = Rules.min_length
    timer: int = 0  # seconds a turn; 0 is no limit
    ais: tuple[str, ...] = ()  # the seats that only the AI plays
    playing: tuple[str, ...] = ()  # the seats in the game, once the lobby has closed

    @property
    def solo(self) -> bool:
        return self.mode == "solo"

    @property
    def rules(self) -> Rules:
        return Rules(self.variant == "super", self.calls == "manual", self.lives, self.min_length)


@dataclass(frozen=True)
class Ghost(Game[Options, State, Move, State]):
    ai: GhostAI
    kind: str = "ghost"
    options_type = Options
    state_type = State

    def seats(self, options: Options) -> tuple[Seat, ...]:
        return tuple(
            Seat(seat, "player", team=seat, capacity=0 if seat in options.ais else 1)
            for seat in options.playing or SEATS
        )

    def deal(self, options: Options, memory: Json, rng: Random, content: None = None) -> State:
        state = State(options.playing, options.rules, starter=options.playing[0])
        return replace(state, ais=options.ais, lost_before=tuple(memory.get("lost_to", ())))

    def remember(self, state: State, memory: Json) -> Json:
        return {"lost_to": list(state.lost_to())}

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

    def record(self, state: State, part: Participation[Options]) -> Record:
        options = part.options
        return Record(options.level if options.ais else None)

    def help_in(self, move: Move) -> Help | None:
        return Help.PRIVATE if isinstance(move, Hint) else None

    def describe(self, state: State, move: Move) -> Json | None:
        match move:
            case Play(letter, front):
                side = "start" if front else "end"
                return {"move": "letter", "letter": rules.spelling(letter), "side": side}
            case Prove(word):
                return {"move": "proof", "word": rules.spelling(word)}
            case GiveUp():
                return {"move": "give up"}
        return Game.describe(self, state, move)

    def time_allowed(self, state: State, options: Options) -> float | None:
        """Each retyped proof has half the time of the last, so that nonsense cannot stall."""
        return options.timer * 0.5 ** max(0, state.offers - 1) or None

    def timeout(self, state: State) -> Move:
        return Timeout()

    def ai_move(self, view: State, context: AIContext[Options]) -> Move:
        level = LEVELS[context.options.level]
        return self.ai.move(view, level, context.rng, view.lost_to(context.ai_seats))
