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
RULES = (
    "Find the nine ✅ agents in as few clues as you can. "
    "A ⬜ bystander ends the turn, and the 💀 assassin the game."
)


def title(day: datetime.date) -> str:
    return f"{TITLE} #{daily_number(day)}"


def standing(view: DailyView) -> list[str]:
    """The earlier turns come first: a phone cuts off the top of a tall message."""
    *earlier, turn = view.turns
    assert turn.clue
    last = " · last clue" if len(view.turns) == view.most_clues else f" of {view.most_clues}"
    return [
        *(text.turn_line(view, past) for past in earlier),
        f"### Clue: {text.clue_text(turn.clue)}",
        *([text.recap(view)] if turn.guesses else []),
        _advice(turn),
        f"✅ {view.found} of {AGENTS} · clue {len(view.turns)}{last} · par {view.par}",
    ]


def _advice(turn: Turn) -> str:
    if to_find := _still_to_find(turn):
        return f"Pick {plural(to_find, 'more card' if turn.guesses else 'card')}."
    return "**Pass** for the next clue, or risk one bonus guess."


def _still_to_find(turn: Turn) -> int:
    return (turn.guesses_left or 1) - 1


def cue(view: DailyView) -> str:
    """One plain line for right beside the cards. After a miss it says why the clue has changed."""
    *earlier, turn = view.turns
    assert turn.clue
    to_find = _still_to_find(turn)
    line = f"{text.plain_clue(turn.clue)} · "
    line += f"{to_find} to find" if to_find else "Pass, or one bonus guess"
    if earlier and not turn.guesses:
        last = earlier[-1].guesses[-1]
        if view.colours[last] is Colour.NEUTRAL:
            return f"⬜ {view.cards[last]} was a bystander. New clue: {line}"
    return line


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
    return "\n".join([f"{title(day)} · {result(view)}", *rows])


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
