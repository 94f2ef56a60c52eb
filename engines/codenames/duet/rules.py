"""The printed rules of Duet."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random

from engines.codenames import rules
from engines.codenames.duet.state import SIDES, DuetState
from engines.codenames.moves import Guess, Move, Pass, Peek, Timeout, Withdraw
from engines.codenames.rules import ClueRule
from engines.codenames.state import Ending, Rules, Source, State, Turn
from engines.codenames.teams import TEAMS, Colour, rival
from engines.game import IllegalMove, QuotesInput

AGENT, NEUTRAL, ASSASSIN = Colour.AGENT, Colour.NEUTRAL, Colour.ASSASSIN
# How many cards have each pair of colours, on one side's key and on the other's.
PAIRS = {
    (AGENT, AGENT): 3,
    (AGENT, NEUTRAL): 5,
    (AGENT, ASSASSIN): 1,
    (NEUTRAL, AGENT): 5,
    (NEUTRAL, NEUTRAL): 7,
    (NEUTRAL, ASSASSIN): 1,
    (ASSASSIN, AGENT): 1,
    (ASSASSIN, NEUTRAL): 1,
    (ASSASSIN, ASSASSIN): 1,
}
AGENTS = sum(times for pair, times in PAIRS.items() if AGENT in pair)
TURNS = {"easy": 11, "normal": 9, "hard": 9}


def deal(cards: Sequence[str], house: Rules, source: Source, turns: int, rng: Random) -> DuetState:
    pairs = [pair for pair, times in PAIRS.items() for _ in range(times)]
    rng.shuffle(pairs)
    red, blue = zip(*pairs, strict=True)
    first = rng.choice(TEAMS)
    return DuetState(
        tuple(cards), red, first, house, source=source, blue_key=blue, turn_limit=turns
    )


def apply(state: DuetState, seat: str, move: Move, clue_rule: ClueRule) -> State:
    """Only guesses and sudden death differ from Codenames, whose solo moves Duet lacks."""
    if state.sudden_death and not state.over:
        return apply_in_sudden_death(state, SIDES[seat], move)
    rules.check_turn(state, seat)
    if isinstance(move, Guess) and state.open_turn:
        return guess(state, state.open_turn, move)
    if isinstance(move, Peek | Withdraw):
        raise rules.not_now(state)
    return rules.apply(state, seat, move, clue_rule)


def guess(state: DuetState, turn: Turn, move: Guess) -> State:
    """There is no cap: the turn goes on until a miss, or the giver has no agent left."""
    check_open_to(state, rival(turn.team), move.card)
    agents, turn = state.agents_of(turn.team), rules.with_guess(turn, move)
    if move.card not in agents or len(agents) == 1:
        turn = replace(turn, ending=Ending.PLAYED)
    return rules.with_last_turn(state, turn)


def apply_in_sudden_death(state: DuetState, side: Colour, move: Move) -> DuetState:
    """In sudden death the sides guess in any order, and a pass asks the other to go first."""
    turn = Turn(rival(side), None, ending=Ending.PLAYED)
    if not state.agents_of(turn.team):
        raise IllegalMove(f"You have found all of yours. The rest is up to {turn.team.title()}.")
    match move:
        case Guess(card):
            check_open_to(state, side, card)
            turn = rules.with_guess(turn, move)
        case Pass() if side in state.standing_aside or not state.agents_of(side):
            raise IllegalMove("You cannot pass now: in sudden death, somebody has to guess.")
        case Pass():
            turn = replace(turn, ending=Ending.PASSED)
        case Timeout():
            turn = replace(turn, ending=Ending.TIMED_OUT)
        case _:
            raise rules.not_now(state)
    return replace(state, turns=(*state.turns, turn))


def check_open_to(state: DuetState, side: Colour, card: int) -> None:
    rules.check_face_up(state, card)
    if card in state.misses[side]:
        raise QuotesInput(f"{rules.name_of(state, card)} is a bystander for your side.")
