"""The rules of Ghost."""

import re
from dataclasses import replace

from engines.game import IllegalMove
from engines.ghost import late_seats
from engines.ghost.dictionary import Dictionary
from engines.ghost.moves import (
    Accept,
    Call,
    Challenge,
    GiveUp,
    Hint,
    Move,
    Play,
    Prove,
    Reject,
    Timeout,
)
from engines.ghost.state import Ending, Round, State
from engines.words.text import fold

LONGEST = 45  # letters, of a fragment or a proof


def spelling(text: str) -> str | None:
    """The text as plain letters, without capitals, spaces or accents; None if it has more."""
    letters = fold(text).replace(" ", "")
    return letters if re.fullmatch("[a-z]*", letters) else None


def apply(state: State, seat: str, move: Move, words: Dictionary) -> State:
    if state.over:
        raise IllegalMove("This game is over.")
    if seat in state.waiting:
        raise IllegalMove("You play from the next round.")
    if seat not in state.alive:
        raise IllegalMove("You are out of this game.")
    if isinstance(move, Call):
        return call(state, seat, words)
    if seat != state.seat_to_act:
        raise IllegalMove("It is not your turn.")
    match move, state.challenger:
        case Play(), None:
            return play(state, seat, move, words)
        case Challenge(), None:
            return challenge(state, seat)
        case Hint(), None:
            return replace(state, assisted=True)
        case Prove(word), str(challenger):
            return prove(state, challenger, word, words)
        case Accept(), str(challenger) if state.offered:
            return end_round(state, challenger, Ending.ACCEPTED, state.offered, seat)
        case Reject(), str() if state.offered:
            return reject(state, seat, words)
        case GiveUp(), challenger:
            return end_round(state, seat, Ending.GAVE_UP, possible_word(state, words), challenger)
        case Timeout(), challenger:
            return end_round(state, seat, Ending.TIMED_OUT, possible_word(state, words), challenger)
    if state.challenger:
        raise IllegalMove("You have been challenged: prove a word, or give up.")
    raise IllegalMove("Nobody has challenged you.")


def play(state: State, seat: str, move: Play, words: Dictionary) -> State:
    letter = spelling(move.letter)
    if not letter or len(letter) > 1:
        raise IllegalMove("Play one letter, from A to Z.")
    if move.front and state.fragment and not state.rules.both_ends:
        raise IllegalMove("In the classic game, letters go at the end.")
    if len(state.fragment) == LONGEST:
        raise IllegalMove("No word is that long: challenge it.")
    fragment = letter + state.fragment if move.front else state.fragment + letter
    state = replace(
        state, fragment=fragment, last=seat, last_in_front=move.front, step=state.step + 1
    )
    state = replace(state, opening=state.opening or fragment[0])
    if not state.rules.manual_calls and is_word(state, words):
        return end_round(state, seat, Ending.COMPLETED, fragment)
    return state


def challenge(state: State, seat: str) -> State:
    if not state.fragment:
        raise IllegalMove("There is no letter to challenge yet.")
    return replace(state, challenger=seat, step=state.step + 1)


def call(state: State, seat: str, words: Dictionary) -> State:
    if not state.rules.manual_calls:
        raise IllegalMove("In this game a completed word ends the round by itself.")
    if state.last is None or len(state.fragment) < state.rules.min_length:
        raise IllegalMove(f"Words count from {state.rules.min_length} letters.")
    if seat == state.last:
        raise IllegalMove("That was your own letter.")
    if is_word(state, words):
        return end_round(state, state.last, Ending.CALLED, state.fragment, seat)
    return end_round(state, seat, Ending.WRONG_CALL, possible_word(state, words))


def prove(state: State, challenger: str, text: str, words: Dictionary) -> State:
    word, rules = spelling(text), state.rules
    if not word or len(word) > LONGEST:
        raise IllegalMove("A proof is one word, of the letters A to Z.")
    if not rules.fits(word, state.fragment):
        how = "contain" if rules.both_ends else "start with"
        raise IllegalMove(f"{word.upper()} does not {how} {state.fragment.upper()}.")
    if len(word) < rules.min_length:
        raise IllegalMove(f"Words count from {rules.min_length} letters.")
    if word == state.fragment:
        raise IllegalMove("That would be a word that you completed. Name a longer one, or give up.")
    if word in words:
        return end_round(state, challenger, Ending.PROVED, word, state.last)
    if word == state.offered:
        return state
    if word == state.rejected:
        raise IllegalMove(f"{word.upper()} has been rejected. Name another word, or give up.")
    if state.last_try:
        raise IllegalMove(
            f"{word.upper()} is not in my dictionary either, and only a word that is will do now."
        )
    return replace(state, offered=word, offers=state.offers + 1, step=state.step + 1)


def reject(state: State, seat: str, words: Dictionary) -> State:
    """It may have been a slip of the thumb, so the prover has one more try."""
    if state.last_try:
        return end_round(
            state, seat, Ending.REJECTED, possible_word(state, words), state.challenger
        )
    return replace(state, offered=None, rejected=state.offered, step=state.step + 1)


def is_word(state: State, words: Dictionary) -> bool:
    return len(state.fragment) >= state.rules.min_length and state.fragment in words


def possible_word(state: State, words: Dictionary) -> str | None:
    if not state.fragment:
        return None
    return words.proof(state.fragment, state.rules.both_ends, state.rules.min_length)


def end_round(
    state: State, loser: str, ending: Ending, word: str | None, other: str | None = None
) -> State:
    rounds = (*state.rounds, Round(state.fragment, loser, ending, word, other))
    after = State(state.seats, state.rules, state.starter, rounds, assisted=state.assisted)
    after = replace(after, ais=state.ais, lost_before=state.lost_before)
    after = replace(after, waiting=state.waiting, handicaps=state.handicaps)
    after = replace(after, starter=after.after(state.starter), step=state.step + 1)
    return late_seats.let_in(after)
