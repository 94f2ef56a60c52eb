"""What is said of a daily streak."""

from render.text import plural


def streak_line(days: int, ended: int) -> str:
    """`ended` is the length of the streak before, if its end is news."""
    line = f"🔥 Streak: {plural(days, 'day')}"
    return f"{line}. {ended_line(ended)}" if ended else line


def ended_line(days: int) -> str:
    return f"Your streak of {plural(days, 'day')} has ended."


def flame(days: int) -> str:
    """To follow a name or a result."""
    return f" · 🔥 {plural(days, 'day')}" if days else ""
