"""What Ghost says: the fragment, everybody's letters, and how a round ended."""

from collections.abc import Mapping
from dataclasses import replace

from engines.ghost.dictionary import definition
from engines.ghost.state import GHOST, Ending, Round, State
from render.text import escape

Names = Mapping[str, str]  # by seat, already escaped

MOST_SPACED = 11  # letters and gaps; with spaces between them, more would wrap on a phone

STORIES = {
    Ending.COMPLETED: "{loser} completed a word.",
    Ending.CALLED: "{loser} completed a word, and {other} called it.",
    Ending.WRONG_CALL: "{loser} called **{fragment}**, which is not a word.",
    Ending.PROVED: "{loser} challenged **{fragment}**, and {other} proved it.",
    Ending.ACCEPTED: "{loser} challenged **{fragment}**, and {other}'s word was accepted.",
    Ending.REJECTED: "{other} challenged **{fragment}**, and {loser}'s word was rejected.",
    Ending.GAVE_UP: "{other} challenged **{fragment}**, and {loser} had no word.",
    Ending.TIMED_OUT: "⏰ {loser} ran out of time, and loses the round.",
}


def spaced(fragment: str, both_ends: bool) -> str:
    """The letters, with a gap wherever one may be added."""
    gap, letters = escape("_"), fragment.upper()
    parts = [*([gap] if both_ends and fragment else []), *letters, gap]
    return " ".join(parts) if len(parts) <= MOST_SPACED else "".join(parts)


def heading(state: State) -> str:
    """The largest text that Discord has, which shows where embeds do not."""
    return f"# {spaced(state.fragment, state.rules.both_ends)}"


def spelled_out(state: State) -> str:
    """For a screen reader, which would try to say the fragment as a word."""
    return f"The letters so far: {', '.join(state.fragment.upper()) or 'none'}."


def letters_of(state: State, seat: str) -> str:
    lost, lives = state.losses(seat), state.rules.lives
    return f"`{' '.join(GHOST[:lost].ljust(lives, '_'))}`"


def standings(state: State, names: Names) -> list[str]:
    def mark(seat: str) -> str:
        if seat not in state.alive:
            return " 👻 out"
        return " ◀" if not state.over and seat == state.seat_to_act else ""

    lines = [f"{letters_of(state, seat)} {names[seat]}{mark(seat)}" for seat in state.seats]
    waiting = () if state.over else state.waiting
    return [*lines, *(f"{names[seat]} plays from the next round." for seat in waiting)]


def situation(state: State, names: Names) -> str:
    if state.last is None:
        return f"{names[state.starter]} starts round {len(state.rounds) + 1}."
    last = names[state.last]
    if state.offered:
        said = f"{last} says **{state.offered.upper()}**, which is not in my dictionary."
        return f"{said} That was the last try." if state.last_try else said
    if state.rejected:
        return f"**{state.rejected.upper()}** was rejected. {last} has one more try."
    if state.challenger:
        return f"{names[state.challenger]} challenges {last} to name a word."
    letter = state.fragment[0 if state.last_in_front else -1].upper()
    return f"{last} played **{letter}**. {names[state.seat_to_act]} is next."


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
    return "\n".join([f"**Round {number}.** {told}", *_proof(played), tally])


def _proof(played: Round) -> list[str]:
    """Its heading is a size below the fragment's, as it stays on the screen in the next round."""
    if played.word is None:
        fragment = played.fragment.upper()
        return [f"No word in my dictionary fits {fragment}."] if fragment else []
    spelled = played.ending in (Ending.COMPLETED, Ending.CALLED, Ending.PROVED, Ending.ACCEPTED)
    lead = [] if spelled else ["It could have been:"]
    meaning = definition(played.word)
    # The angle brackets stop Discord from adding a preview.
    link = f"[Wiktionary](<https://en.wiktionary.org/wiki/{played.word}>)"
    return [*lead, f"## {played.word.upper()}", f"{escape(meaning)} · {link}" if meaning else link]
