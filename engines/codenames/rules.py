"""The printed rules of Codenames, and the solo game's computer team."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from random import Random

from engines.codenames import moves
from engines.codenames.moves import Clue, Guess, Move
from engines.codenames.state import Ending, Rules, Source, State, Turn
from engines.codenames.teams import COMPUTER, SOLO_TEAM, TEAMS, Colour, rival
from engines.game import IllegalMove, QuotesInput
from engines.words.spelling import capitals

BOARD_SIZE = 25
SMALL_BOARD = 20  # the printed picture game
MAX_COUNT = 9
# By the size of the board: the cards of the team that starts, of the other, and the bystanders.
KEYS = {BOARD_SIZE: (9, 8, 7), SMALL_BOARD: (8, 7, 4)}

# The clue as it is to be kept, or IllegalMove. Passed in: each kind of card has its own.
ClueRule = Callable[[State, str], str]


def deal(cards: Sequence[str], rules: Rules, source: Source, rng: Random) -> State:
    first = SOLO_TEAM if rules.solo else rng.choice(TEAMS)
    most, fewer, bystanders = KEYS[len(cards)]
    key = [first] * most + [rival(first)] * fewer + [Colour.NEUTRAL] * bystanders
    key.append(Colour.ASSASSIN)
    rng.shuffle(key)
    return State(tuple(cards), tuple(key), first, rules, source=source)


def apply(state: State, seat: str, move: Move, clue_rule: ClueRule) -> State:
    check_turn(state, seat)
    match move, state.open_turn:
        case moves.Timeout(), turn:
            return time_out(state, turn)
        case moves.Sweep(cards), None if seat == COMPUTER:
            return sweep(state, cards)
        case Clue(), None if seat != COMPUTER:
            return give_clue(state, move, clue_rule)
        case moves.Hint(), None if seat != COMPUTER:
            return replace(state, hints=(*state.hints, len(state.turns)))
        case Guess(), Turn() as turn:
            return guess(state, turn, move)
        case moves.Pass(), Turn() as turn:
            return pass_turn(state, turn)
        case moves.Peek(), Turn() as turn:
            return peek(state, turn)
        case moves.AskAgain(), Turn() as turn:
            return set_aside(state, turn, Ending.ASKED_AGAIN)
        case moves.Withdraw(), Turn() as turn:
            return set_aside(state, turn, Ending.WITHDRAWN)
    raise not_now(state)


def check_turn(state: State, seat: str) -> None:
    if state.over:
        raise IllegalMove("This game is over.")
    if seat != state.seat_to_act:
        raise IllegalMove(f"It is not your turn: {state.waiting_for}.")


def not_now(state: State) -> IllegalMove:
    return IllegalMove(f"You cannot do that now: {state.waiting_for}.")


def give_clue(state: State, clue: Clue, clue_rule: ClueRule) -> State:
    if clue.count is not None and not 0 <= clue.count <= MAX_COUNT:
        raise IllegalMove(f"The count is a number from 0 to {MAX_COUNT}, or unlimited.")
    if clue.word is not None:
        try:
            clue = replace(clue, word=clue_rule(state, clue.word))
        except IllegalMove as objection:
            raise QuotesInput(objection) from objection
    elif not state.rules.aloud:
        raise IllegalMove("A clue needs a word. Clues said aloud are a house rule, off here.")
    return replace(state, turns=(*state.turns, Turn(state.team, clue)))


def guess(state: State, turn: Turn, move: Guess) -> State:
    card = move.card
    check_face_up(state, card)
    turn = with_guess(turn, move)
    found_all = state.left(turn.team) == 1
    if state.key[card] is not turn.team or turn.guesses_left == 0 or found_all:
        turn = replace(turn, ending=Ending.PLAYED)
    return with_last_turn(state, turn)


def pass_turn(state: State, turn: Turn) -> State:
    if not turn.guesses:
        raise IllegalMove("Make at least one guess before you pass.")
    return with_last_turn(state, replace(turn, ending=Ending.PASSED))


def peek(state: State, turn: Turn) -> State:
    if not state.rules.solo or turn.clue is None or not turn.clue.targets:
        raise IllegalMove("Peek only shows what the AI meant in a solo game.")
    return with_last_turn(state, replace(turn, peeked=True))


def set_aside(state: State, turn: Turn, ending: Ending) -> State:
    if turn.guesses:
        raise IllegalMove("This clue has already been played.")
    return with_last_turn(state, replace(turn, ending=ending))


def sweep(state: State, cards: tuple[int, ...]) -> State:
    for card in cards:
        check_face_up(state, card)
    return replace(state, turns=(*state.turns, Turn(state.team, None, cards, Ending.PLAYED)))


def time_out(state: State, turn: Turn | None) -> State:
    if turn:
        return with_last_turn(state, replace(turn, ending=Ending.TIMED_OUT))
    return replace(state, turns=(*state.turns, Turn(state.team, None, (), Ending.TIMED_OUT)))


def check_face_up(state: State, card: int) -> None:
    if not 0 <= card < len(state.cards):
        raise IllegalMove("There is no such card.")
    if card in state.revealed:
        raise QuotesInput(f"{name_of(state, card)} has already been guessed.")


def name_of(state: State, card: int) -> str:
    return f"Picture {card + 1}" if state.source.pictures else capitals(state.cards[card])


def with_guess(turn: Turn, move: Guess) -> Turn:
    remarks = turn.remarks if move.sureness is None else (*turn.remarks, move)
    return replace(turn, guesses=(*turn.guesses, move.card), remarks=remarks)


def with_last_turn(state: State, turn: Turn) -> State:
    return replace(state, turns=(*state.turns[:-1], turn))
