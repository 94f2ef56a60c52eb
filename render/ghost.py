"""What Ghost says: the fragment, everybody's letters, and how a round ended."""

from collections.abc import Mapping
from dataclasses import replace

from engines.ghost.dictionary import definition
from engines.ghost.state import GHOST, Ending, Round, State
from render.text import escape

Names = Mapping[str, str]  # by seat, already escaped

STORIES = {
    Ending.COMPLETED: "{loser} completed a word.",
    Ending.CALLED: "{loser} completed a word, and {other} called it.",
    Ending.WRONG_CALL: "{loser} called **{fragment}**, which is not a word.",
    Ending.PROVED: "{loser} challenged **{fragment}**, and {other} proved it.",
    Ending.ACCEPTED: "{loser} challenged **{fragment}**, and {other}'s word was accepted.",
    Ending.GAVE_UP: "{other} challenged **{fragment}**, and {loser} had no word.",
    Ending.TIMED_OUT: "⏰ {loser} ran out of time, and loses the round.",
}


def spaced(fragment: str, both_ends: bool) -> str:
    """The letters, with a gap wherever one may be added."""
    gap = escape("_")
    return " ".join([*([gap] if both_ends and fragment else []), *fragment.upper(), gap])


def letters_of(state: State, seat: str) -> str:
    lost, lives = state.losses(seat), state.rules.lives
    return f"`{' '.join(GHOST[:lost].ljust(lives, '_'))}`"


def standings(state: State, names: Names) -> list[str]:
    def mark(seat: str) -> str:
        if seat not in state.alive:
            return " 👻 out"
        return " ◀" if not state.over and seat == state.seat_to_act else ""

    return [f"{letters_of(state, seat)} {names[seat]}{mark(seat)}" for seat in state.seats]


def situation(state: State, names: Names) -> str:
    if state.last is None:
        return f"{names[state.starter]} starts round {len(state.rounds) + 1}."
    if state.offered:
        return (
            f"{names[state.last]} says **{state.offered.upper()}**, which is not in my dictionary."
        )
    if state.challenger:
        return f"{names[state.challenger]} challenges {names[state.last]} to name a word."
    letter = state.fragment[0 if state.last_in_front else -1].upper()
    return f"{names[state.last]} played **{letter}**. {names[state.seat_to_act]} is next."


def round_result(state: State, number: int, names: Names) -> str:
    """`number` counts from 1."""
    played, then = state.rounds[number - 1], replace(state, rounds=state.rounds[:number])
    story = STORIES[played.ending]
    if played.ending is Ending.GAVE_UP and played.other is None:
        story = "{loser} gave up."
    loser, other = names[played.loser], names.get(played.other or "")
    told = story.format(loser=loser, other=other, fragment=played.fragment.upper())
    fate = "" if played.loser in then.alive else " and is out 👻"
    tally = f"{loser} has {letters_of(then, played.loser)}{fate}"
    return "\n".join(filter(None, [f"**Round {number}.** {told}", _proof(played), tally]))


def _proof(played: Round) -> str:
    if played.word is None:
        return (
            f"No word in my dictionary fits {played.fragment.upper()}." if played.fragment else ""
        )
    unspelled = played.ending in (Ending.GAVE_UP, Ending.WRONG_CALL, Ending.TIMED_OUT)
    lead = "It could have been " if unspelled else ""
    meaning = definition(played.word)
    # The angle brackets stop Discord from adding a preview.
    link = f"[Wiktionary](<https://en.wiktionary.org/wiki/{played.word}>)"
    return f"{lead}**{played.word.upper()}**{f': {escape(meaning)}' if meaning else ''} · {link}"
