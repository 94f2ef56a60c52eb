"""What Daily Codenames says. Cards and clues come spelled as they are shown."""

import datetime

from engines.codenames.daily.state import AGENTS, DailyView
from engines.codenames.state import Turn
from engines.codenames.teams import Colour
from engines.days import daily_number
from render.codenames import text
from render.text import plural

TITLE = "Daily Codenames"
SQUARES = {Colour.AGENT: "🟩", Colour.NEUTRAL: "⬜", Colour.ASSASSIN: "💀"}
GOAL = "Find the nine ✅ agents in as few clues as you can."
DANGERS = "⬜ ends the turn · 💀 ends the game"


def title(day: datetime.date) -> str:
    return f"{TITLE} #{daily_number(day)}"


def standing(view: DailyView) -> list[str]:
    """The earlier turns come first: a phone cuts off the top of a tall message."""
    *earlier, turn = view.turns
    assert turn.clue
    return [
        *([text.turn_line(view, past) for past in earlier] or [GOAL]),
        f"### Clue: {text.clue_text(turn.clue)}",
        *([text.recap(view)] if turn.guesses else []),
        _advice(view, turn),
        _progress(view),
    ]


def _progress(view: DailyView) -> str:
    given = len(view.turns)
    clue = "last clue" if given == view.most_clues else f"clue {given} of {view.most_clues}"
    return f"✅ {view.found} of {AGENTS} · {clue} · par {view.par}"


def _advice(view: DailyView, turn: Turn) -> str:
    if to_find := _still_to_find(turn):
        return f"Pick {plural(to_find, 'more card' if turn.guesses else 'card')}."
    if len(view.turns) == view.most_clues:
        return "No clues are left: try a bonus guess."
    return "Pass, or risk a bonus guess."


def _still_to_find(turn: Turn) -> int:
    return (turn.guesses_left or 1) - 1


def clue(view: DailyView) -> str:
    """In plain text."""
    current = view.turns[-1].clue
    assert current
    return text.plain_clue(current)


def cue(view: DailyView) -> str:
    return f"{clue(view)} · {_advice(view, view.turns[-1])}"


def footer(view: DailyView) -> str:
    """After a miss it says why the clue has changed."""
    *earlier, turn = view.turns
    clue = f"👉 {cue(view)}"
    if earlier and not turn.guesses:
        last = earlier[-1].guesses[-1]
        if view.colours[last] is Colour.NEUTRAL:
            return f"⬜ {view.cards[last]} was a bystander, so here is a new clue.\n{clue}"
    return clue


def verdict(view: DailyView) -> str:
    over = len(view.turns) - view.par
    if not view.winner:
        return "💀 That was the assassin" if view.met_assassin else "Out of clues"
    if over > 0:
        return f"✅ All nine, {over} over par"
    return f"🏆 All nine, {-over} under par!" if over else "🎉 All nine, on par!"


def result(view: DailyView) -> str:
    if view.winner:
        return f"{plural(len(view.turns), 'clue')}, par {view.par}"
    return f"{view.found} of {AGENTS}, {'💀 assassin' if view.met_assassin else 'out of clues'}"


def grid(day: datetime.date, view: DailyView) -> str:
    """A row for each clue, with no word of the board."""
    rows = ("".join(SQUARES[view.result(t, card)] for card in t.guesses) for t in view.turns)
    return "\n".join([title(day), *rows, result(view)])


def points_line(view: DailyView) -> str:
    flawless = view.winner and len(view.revealed) == AGENTS
    return f"**{plural(view.points, 'point')}**{' · no wrong card' if flawless else ''}"


def meanings(view: DailyView) -> list[str]:
    """What each clue meant, and what was picked if that was anything else."""
    lines = []
    for turn in view.turns:
        assert turn.clue
        line = f"**{text.clue_text(turn.clue)}** meant {text.words(view, turn.clue.targets)}"
        if set(turn.guesses) == set(turn.clue.targets):
            lines.append(f"{line}\u00a0✅")
            continue
        picked = (
            f"{text.words(view, [card])}\u00a0{text.EMOJI[view.result(turn, card)]}"
            for card in turn.guesses
        )
        lines += [line, f"↳ you picked {', '.join(picked)}"]
    return lines
