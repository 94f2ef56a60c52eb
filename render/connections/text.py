"""What Connections says: mistakes, hints, groups and the grid to share."""

from collections.abc import Iterable, Sequence

from engines.connections.puzzle import MISTAKES_ALLOWED, Feedback, Group, Result
from engines.connections.state import Attempt, View
from render.text import escape, isolated, plural, shorten

SQUARES = "🟨🟩🟦🟪"
VERDICTS = {Result.CORRECT: "✅ Correct", Result.ONE_AWAY: "🤏 One away", Result.WRONG: "❌ Wrong"}
SHOWN_LENGTH = 30  # of a tile in a sentence; its button has the whole of it
CUE_LENGTH = 120


def tiles(words: Iterable[str]) -> str:
    return ", ".join(escape(shorten(word, SHOWN_LENGTH)) for word in words)


def badge(level: int) -> str:
    return f"{SQUARES[level]}{'•' * (level + 1)}"


def status(view: View) -> str:
    attempt = view.attempt
    if attempt.solved:
        return f"🎉 Solved, with {plural(attempt.mistakes, 'mistake')}."
    if view.done:
        return "Out of guesses." if attempt.done else "The game was ended."
    left = MISTAKES_ALLOWED - attempt.mistakes
    return f"Mistakes left: **{left}** {'●' * left}{'○' * attempt.mistakes}"


def cue(title: str, view: View) -> str:
    """How the last guess went, and the latest hint. For a footer, where nothing is markdown."""
    attempt = view.attempt
    verdicts = [VERDICTS[guess.result] for guess in attempt.guesses[-1:]]
    left = f"{plural(MISTAKES_ALLOWED - attempt.mistakes, 'mistake')} left"
    hints = [
        f"💡 {', '.join(hint.words)}" + (f": {hint.name}" if hint.name else "")
        for hint in view.hints[-1:]
    ]
    parts = [*verdicts, left, *hints, title]
    return " · ".join(isolated(shorten(part, CUE_LENGTH)) for part in parts)


def guess_line(guess: Feedback) -> str:
    return f"{VERDICTS[guess.result]}: {tiles(guess.words)}"


def so_far(view: View) -> list[str]:
    """The groups found, the hints, the misses, and the last guess if it was right."""
    guesses = view.attempt.guesses
    told = [g for g in guesses if g.result is not Result.CORRECT or g is guesses[-1]]
    return [*group_lines(view), *hint_lines(view), *map(guess_line, told)]


def group_lines(view: View) -> list[str]:
    return [
        f"{badge(g.level)} **{escape(shorten(g.name, 80))}**: {tiles(g.words)}" for g in view.groups
    ]


def hint_lines(view: View) -> list[str]:
    return [
        f"💡 {badge(hint.level)} {tiles(hint.words)} go together"
        + (f": **{escape(shorten(hint.name, 80))}**" if hint.name else "")
        for hint in view.hints
    ]


def grid(attempt: Attempt, groups: Sequence[Group]) -> str:
    """A row of coloured squares for each guess. It gives no word away."""
    square = {word: SQUARES[group.level] for group in groups for word in group.words}
    return "\n".join("".join(square[word] for word in guess.words) for guess in attempt.guesses)


def share(title: str, view: View) -> str:
    hints = f"💡 {plural(view.hints_used, 'hint')}" if view.hints_used else "No hints"
    return "\n".join(filter(None, [f"**{escape(title)}**", grid(view.attempt, view.groups), hints]))


def verdict(attempt: Attempt) -> str:
    if attempt.solved:
        return f"solved, with {plural(attempt.mistakes, 'mistake')}"
    return f"{plural(len(attempt.levels_found), 'group')} found"
