"""The rules of Connections."""

from dataclasses import replace
from random import Random

from engines.connections.moves import Guess, Hint, Move, Shuffle
from engines.connections.puzzle import GROUP_SIZE, GROUPS, Puzzle, Result, judge
from engines.connections.state import HINT_GRADES, SOLVER, Attempt, State
from engines.game import IllegalMove


def deal(puzzle: Puzzle, race: bool, rng: Random) -> State:
    order = tuple(rng.sample(puzzle.words, len(puzzle.words)))
    return State(puzzle, order, solver=Attempt() if race else None)


def apply(state: State, seat: str, move: Move) -> State:
    if seat != state.seat_to_act:
        done = state.players.done
        raise IllegalMove("This puzzle is finished." if done else "It is not your turn.")
    match move:
        case Guess(words) if seat == SOLVER and state.solver:
            return replace(state, solver=guess(state.puzzle, state.solver, words))
        case Guess(words):
            return replace(state, players=guess(state.puzzle, state.players, words))
        case Shuffle(seed):
            return replace(state, order=tuple(Random(seed).sample(state.order, len(state.order))))
        case Hint():
            return hint(state)


def guess(puzzle: Puzzle, attempt: Attempt, words: tuple[str, ...]) -> Attempt:
    if not set(words) <= set(puzzle.words):
        raise IllegalMove("That is not a tile of this puzzle.")
    if len(set(words)) != GROUP_SIZE or len(words) != GROUP_SIZE:
        raise IllegalMove(f"A guess is four different tiles, and that is {len(set(words))}.")
    for earlier in attempt.guesses:
        if set(earlier.words) == set(words):
            raise IllegalMove("Those four have already been guessed, so that cost nothing.")
        if earlier.result is Result.CORRECT and set(earlier.words) & set(words):
            raise IllegalMove("One of those is in a group that has already been found.")
    return Attempt((*attempt.guesses, judge(puzzle, words)))


def hint(state: State) -> State:
    for level in range(GROUPS):
        if level not in state.players.levels_found and state.hints.count(level) < HINT_GRADES:
            return replace(state, hints=(*state.hints, level))
    raise IllegalMove("There are no more hints.")
