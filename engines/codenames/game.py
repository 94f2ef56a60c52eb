"""Codenames, as the `Game` Protocol asks for it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from random import Random

from engines.codenames import rules
from engines.codenames import state as states
from engines.codenames.options import Options
from engines.codenames.state import (
    COMPUTER,
    SOLO_TEAM,
    TEAMS,
    Colour,
    Move,
    State,
    Timeout,
    guessers_of,
    rival,
    spymaster_of,
)
from engines.codenames.view import View, view
from engines.game import Brief, Json, Outcome, Part, Record, Seat

KEY = frozenset({"key"})
FIRST_CLUE_TIMES = 2  # the first spymaster has a whole board to read


@dataclass(frozen=True)
class Codenames:
    deck: Sequence[str]
    clue_rule: rules.ClueRule
    player: Callable[[View, Brief], Move]
    kind: str = "codenames"

    def seats(self, options: Json) -> tuple[Seat, ...]:
        if Options(**options).solo:
            computer = Seat(COMPUTER, "Computer", rival(SOLO_TEAM), capacity=0, sees=KEY)
            return (*_team_seats(SOLO_TEAM), computer)
        return tuple(seat for team in TEAMS for seat in _team_seats(team))

    def deal(self, options: Json, memory: Json, rng: Random) -> State:
        seen = set(memory.get("seen", ()))
        fresh = [word for word in self.deck if word not in seen]
        deck = fresh if len(fresh) >= rules.BOARD_SIZE else self.deck
        return rules.deal(deck, Options(**options).rules, rng)

    def remember(self, state: State, memory: Json) -> Json:
        seen = [*memory.get("seen", ()), *state.cards]
        used_up = len(set(self.deck) - set(seen)) < rules.BOARD_SIZE
        return {"seen": list(state.cards) if used_up else seen}

    def to_act(self, state: State) -> tuple[str, ...]:
        return (state.seat_to_act,) if state.seat_to_act else ()

    def turn(self, state: State) -> int:
        return 2 * len(state.turns) - bool(state.open_turn)

    def apply(self, state: State, seat: str, move: Move) -> State:
        return rules.apply(state, seat, move, self.clue_rule)

    def view(self, state: State, seat: str | None) -> View:
        return view(state, seat)

    def outcome(self, state: State) -> Outcome | None:
        if not state.over:
            return None
        winners = frozenset([state.winner] if state.winner else [])
        return Outcome(winners, abandoned=state.stopped, assisted=state.assisted)

    def record(self, state: State, part: Part) -> Record:
        options = Options(**part.options)
        team = next(seat.team for seat in self.seats(part.options) if seat.id == part.seat)
        rivals = {seat.id for seat in self.seats(part.options) if seat.team != team}
        given = [
            turn
            for index, turn in enumerate(state.turns)
            if 2 * index in part.turns and turn.guesses and turn.clue
        ]
        cards = sum(state.key[card] is turn.team for turn in given for card in turn.guesses)
        return Record(options.difficulty if rivals <= part.ai_seats else None, len(given), cards)

    def time_allowed(self, state: State, options: Json) -> float | None:
        if not (seconds := Options(**options).timer):
            return None
        return seconds if state.turns else FIRST_CLUE_TIMES * seconds

    def timeout(self, state: State) -> Move:
        return Timeout()

    def stop(self, state: State) -> State:
        return replace(state, stopped=True)

    def ai_move(self, view: View, brief: Brief) -> Move:
        return self.player(view, brief)

    def dump(self, state: State) -> Json:
        return states.dump(state)

    def load(self, data: Json) -> State:
        return states.load(data)


def _team_seats(team: Colour) -> tuple[Seat, Seat]:
    return (
        Seat(spymaster_of(team), f"{team.title()} spymaster", team, capacity=1, sees=KEY),
        Seat(guessers_of(team), f"{team.title()} guesser", team, must_not_know=KEY),
    )
