"""Daily Codenames, as the `Game` Protocol asks for it."""

from dataclasses import dataclass
from random import Random

from engines.codenames.daily import rules
from engines.codenames.daily.rules import DayBoard
from engines.codenames.daily.state import GUESSER, DailyState, DailyView, daily_view, points
from engines.codenames.moves import Guess, Move
from engines.codenames.teams import Colour
from engines.game import AIContext, DailyOptions, Game, IllegalMove, Json, Outcome, Seat

KIND = "dailycodenames"


@dataclass(frozen=True)
class Options(DailyOptions):
    menu: bool = False  # in place of a button for each card


class DailyCodenames(Game[Options, DailyState, Move, DailyView]):
    kind = KIND
    options_type = Options
    state_type = DailyState

    def seats(self, options: Options) -> tuple[Seat, ...]:
        return (Seat(GUESSER, "Guesser", Colour.AGENT, capacity=1),)

    def deal(
        self, options: Options, memory: Json, rng: Random, content: DayBoard | None = None
    ) -> DailyState:
        assert content
        return rules.deal(content)

    def to_act(self, state: DailyState) -> tuple[str, ...]:
        return state.seats_to_act

    def turn(self, state: DailyState) -> int:
        return len(state.turns)

    def apply(self, state: DailyState, seat: str, move: Move) -> DailyState:
        return rules.apply(state, seat, move)

    def view(self, state: DailyState, seat: str | None) -> DailyView:
        return daily_view(state)

    def outcome(self, state: DailyState) -> Outcome | None:
        winners = frozenset([state.winner] if state.winner else [])
        return Outcome(winners, abandoned=state.stopped) if state.over else None

    def ai_move(self, view: DailyView, context: AIContext[Options]) -> Move:
        raise IllegalMove("The AI does not guess in anybody's daily.")

    def categories(self) -> tuple[()]:
        return ()

    def points(self, state: DailyState) -> int:
        return points(state)

    def answers(self, state: DailyState) -> str:
        return f"{KIND}:{' '.join(state.cards[:5])}"

    def describe(self, state: DailyState, move: Move) -> Json | None:
        if isinstance(move, Guess):
            return {"move": "guess", "card": state.cards[move.card]}
        return Game.describe(self, state, move)
