"""The printed rules for guessing, with no other team: when a turn ends, the next clue comes."""

from dataclasses import dataclass, replace

from engines.codenames import rules
from engines.codenames.daily.script import Script, next_clue
from engines.codenames.daily.state import DailyState
from engines.codenames.moves import Guess, Move, Pass
from engines.codenames.state import Turn
from engines.codenames.teams import Colour
from engines.game import IllegalMove


@dataclass(frozen=True)
class DayBoard:
    cards: tuple[str, ...]
    key: tuple[Colour, ...]
    par: int
    script: Script


def deal(board: DayBoard) -> DailyState:
    state = DailyState(board.cards, board.key, Colour.AGENT, par=board.par, script=board.script)
    return _with_next_clue(state)


def apply(state: DailyState, seat: str, move: Move) -> DailyState:
    rules.check_turn(state, seat)
    match move:
        case Guess(card):
            after = rules.guess(state, state.turns[-1], Guess(card))
        case Pass():
            after = rules.pass_turn(state, state.turns[-1])
        case _:
            raise IllegalMove("In the daily you can only guess or pass.")
    assert isinstance(after, DailyState)
    if after.over:
        return replace(after, script=None)
    return after if after.open_turn else _with_next_clue(after)


def _with_next_clue(state: DailyState) -> DailyState:
    assert state.script
    given = [turn.clue.word for turn in state.turns if turn.clue]
    clue = next_clue(state.script.clues_for, state.agents_left, given)
    return replace(state, turns=(*state.turns, Turn(Colour.AGENT, clue)))
