"""Connections, as the `Game` Protocol asks for it."""

import datetime
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace
from random import Random

from engines.connections import rules
from engines.connections import state as states
from engines.connections.likeness import fingerprint, gives_away
from engines.connections.moves import Guess, Hint, Move
from engines.connections.puzzle import Feedback, Puzzle, short_name
from engines.connections.state import PLAYERS, SOLVER, State, View
from engines.days import MOST_POINTS
from engines.game import (
    AIContext,
    DailyOptions,
    Game,
    Help,
    Json,
    Outcome,
    Participation,
    Record,
    Seat,
)

MISTAKES_ON_COURSE = 1
POINTS_A_MISTAKE = 2
REMEMBERED_GROUPS = 2600  # more than the bank has; 10 bytes each in a snapshot
REMEMBERED_BOARDS = 20  # the answers of earlier ones have long scrolled away

# Today, and the names of the groups that a channel has had.
Dealer = Callable[[datetime.date, Sequence[str], Random], Puzzle]
# All sixteen words and the feedback so far, and nothing else: a solver cannot see the answers.
Guesser = Callable[[Sequence[str], Sequence[Feedback]], tuple[str, ...]]


@dataclass(frozen=True)
class Options(DailyOptions):
    title: str = "Connections"
    author: int | None = None  # who may not play it
    race: bool = False
    daily: bool = False


@dataclass(frozen=True)
class Connections(Game[Options, State, Move, View]):
    dealer: Dealer
    guesser: Guesser
    kind: str = "connections"
    options_type = Options
    state_type = State

    def seats(self, options: Options) -> tuple[Seat, ...]:
        players = Seat(PLAYERS, "player", PLAYERS, capacity=1 if options.daily else None)
        return (players, Seat(SOLVER, "solver", SOLVER, capacity=0)) if options.race else (players,)

    def deal(
        self, options: Options, memory: Json, rng: Random, content: Puzzle | None = None
    ) -> State:
        if content:
            board = fingerprint(content.words)
            replay = any(gives_away(shown, board) for shown in memory.get("shown", ()))
            return replace(rules.deal(content, options.race, rng), replay=replay)
        today = datetime.date.fromisoformat(options.today)
        return rules.deal(self.dealer(today, memory.get("seen", ()), rng), options.race, rng)

    def remember(self, state: State, memory: Json) -> Json:
        names = [short_name(group.name) for group in state.puzzle.groups]
        earlier = [name for name in map(short_name, memory.get("seen", ())) if name not in names]
        return {
            "seen": [*earlier, *names][-REMEMBERED_GROUPS:],
            "shown": [*memory.get("shown", ()), self.answers(state)][-REMEMBERED_BOARDS:],
        }

    def author(self, options: Options) -> int | None:
        return options.author

    def without_author(self, options: Options, keep_id: bool) -> Options:
        """The title goes too, as it credits them."""
        return replace(options, title=Options.title, author=options.author if keep_id else None)

    def to_act(self, state: State) -> tuple[str, ...]:
        return (state.seat_to_act,) if state.seat_to_act else ()

    def turn(self, state: State) -> int:
        return len(state.players.guesses)

    def apply(self, state: State, seat: str, move: Move) -> State:
        return rules.apply(state, seat, move)

    def view(self, state: State, seat: str | None) -> View:
        return states.view(state, seat)

    def outcome(self, state: State) -> Outcome | None:
        if state.seat_to_act:
            return None
        sides = {PLAYERS: state.players, SOLVER: state.solver}
        solved = {
            side: a.mistakes for side, a in sides.items() if a and a.solved and not state.stopped
        }
        winners = frozenset(side for side in solved if solved[side] == min(solved.values()))
        return Outcome(winners, state.stopped, assisted=bool(state.hints), drawn=len(winners) > 1)

    def record(self, state: State, part: Participation[Options]) -> Record:
        return Record(SOLVER if state.solver else None)

    def as_daily(self, options: Options) -> Options | None:
        return options if options.daily else None

    def points(self, state: State) -> int:
        attempt = state.players
        solved = MOST_POINTS - POINTS_A_MISTAKE * attempt.mistakes
        return solved if attempt.solved else len(attempt.levels_found)

    def answers(self, state: State) -> str:
        return fingerprint(state.puzzle.words)

    def knows(self, state: State, seen: Collection[str]) -> bool:
        board = self.answers(state)
        return state.replay or any(gives_away(answers, board) for answers in seen)

    def recurs(self, options: Options) -> bool:
        """A board from the bank has no title of its own, and is never dealt again."""
        return options.title != Options.title

    def help_in(self, move: Move) -> Help | None:
        return Help.PUBLIC if isinstance(move, Hint) else None

    def on_course(self, state: State) -> bool:
        return state.players.mistakes <= MISTAKES_ON_COURSE

    def describe(self, state: State, move: Move) -> Json | None:
        if isinstance(move, Guess):
            return {"move": "guess", "words": sorted(move.words)}
        return {"move": "hint"} if isinstance(move, Hint) else None

    def ai_move(self, view: View, context: AIContext[Options]) -> Move:
        return Guess(self.guesser(view.tiles, view.attempt.guesses))
