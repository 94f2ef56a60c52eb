"""What is said of a daily streak."""

from render.text import plural


def streak_line(days: int, ended: int) -> str:
    """`ended` is the length of the streak before, if its end is news."""
    line = f"🔥 Streak: {plural(days, 'day')}"
    return f"{line}. Your streak of {plural(ended, 'day')} has ended." if ended else line
