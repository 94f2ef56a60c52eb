"""A daily's state, and what its player may know of it."""

from dataclasses import dataclass, replace

from engines.codenames.daily.script import Agents, Script
from engines.codenames.state import State
from engines.codenames.teams import Colour
from engines.codenames.view import View, view
from engines.days import MOST_POINTS

GUESSER = "guesser"
AGENTS = 9
CLUES_OVER_PAR = 4  # and then the game is lost

PAR_POINTS = 8  # each clue more or fewer is a point
AGENTS_A_POINT = 3  # in a lost game, which so earns less than any that is won


@dataclass(frozen=True)
class DailyState(State):
    """Its one team is the agents'. Every other card but the assassin is a bystander."""

    par: int = 0
    script: Script | None = None  # dropped once it is played out

    @property
    def team(self) -> Colour:
        return Colour.AGENT

    @property
    def agents_left(self) -> Agents:
        hidden = (card for card in range(len(self.key)) if card not in self.revealed)
        return tuple(card for card in hidden if self.key[card] is Colour.AGENT)

    @property
    def winner(self) -> Colour | None:
        return None if self.agents_left else Colour.AGENT

    @property
    def most_clues(self) -> int:
        return self.par + CLUES_OVER_PAR

    @property
    def over(self) -> bool:
        out_of_clues = len(self.turns) == self.most_clues and not self.open_turn
        return self.stopped or bool(self.winner) or not self.left(Colour.ASSASSIN) or out_of_clues

    @property
    def seat_to_act(self) -> str | None:
        return None if self.over else GUESSER

    @property
    def flawless(self) -> bool:
        return all(self.key[card] is Colour.AGENT for card in self.revealed)


@dataclass(frozen=True)
class DailyView(View):
    par: int
    most_clues: int
    points: int  # once it is over

    @property
    def found(self) -> int:
        return AGENTS - self.left[Colour.AGENT]

    @property
    def met_assassin(self) -> bool:
        return any(self.colours[card] is Colour.ASSASSIN for card in self.revealed)


def points(state: DailyState) -> int:
    """The point for no wrong card is what a wild guess puts at risk, besides the game."""
    if not state.winner:
        return (AGENTS - len(state.agents_left)) // AGENTS_A_POINT
    return min(PAR_POINTS + state.par - len(state.turns) + state.flawless, MOST_POINTS)


def daily_view(state: DailyState) -> DailyView:
    seen = replace(view(state, None), left={Colour.AGENT: len(state.agents_left)})
    return DailyView(**vars(seen), par=state.par, most_clues=state.most_clues, points=points(state))
