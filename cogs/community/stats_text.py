"""Statistics in words: short lines and no columns, which a phone would wrap."""

from collections import Counter
from collections.abc import Sequence

from cogs.core.dailies.daily import AnyDailies
from engines.days import MOST_POINTS
from engines.game import Average
from host.records.dailies import Streak
from host.records.leaderboards import STREAK, TOP, DailyTotal, Leaderboard
from host.records.periods import Span
from host.records.statistics import Standing, Summary
from host.storage.results import RANKED
from host.tables.credit import ABANDONED, ASSISTED, DRAWN, LOST, UNRANKED, WON
from render.text import clip, escape, plural

MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}
EASIEST_FIRST = ("easy", "normal", "hard", "perfect")  # any other level follows these
NAME_LIMIT = 20
DAILY_INVITATION = "`/daily` has today's."
TO_THE_DAILIES = "The dailies' points: `/leaderboard game:dailies`"
RESULT_NAMES = {UNRANKED: "from the archive or with the answers seen"}


def title_of(category: str) -> str:
    return category.replace("-", " ").title() or "All games"


def heading(by: str | Average) -> str:
    if isinstance(by, Average):
        return f"{by.points} a {by.attempt}"
    return "longest winning run" if by == STREAK else "most wins"


def choice(average: Average) -> str:
    return f"{average.points}: a {average.role}'s {heading(average)}"


def invitation(category: str) -> str:
    kind, _, mode = category.partition("-")
    command = f"`/{kind} start{mode and f' mode:{mode}'}`"
    return f"{command} deals one." if category else "`/help` starts one."


def streak(daily: AnyDailies, found: Streak, at_stake: int) -> str:
    """`at_stake` is the length of one that waits for yesterday's daily to be finished."""
    if found.days:
        said = f"🔥 **{plural(found.days, 'day')}**, best {found.best}"
    elif at_stake:
        said = f"{plural(at_stake, 'day')}, if yesterday's is solved today; best {found.best}"
    elif found.best:
        said = f"ended at {plural(found.latest, 'day')}, best {found.best}"
    else:
        said = "none yet"
    return f"{daily.emoji} {daily.title}: {said}"


def summary(found: Summary) -> str:
    standing, lines = found.standing, []
    if standing.games:
        share = standing.wins / standing.games
        wins = f"**{plural(standing.wins, 'win')}** in {plural(standing.games, 'game')}"
        lines += [f"{wins} ({share:.0%})", _winning_run(found)]
    for average, attempts in found.attempts.items():
        figure = f"{found.points[average] / attempts:.2f} {heading(average)}"
        lines.append(f"{average.role.capitalize()}: {figure} ({plural(attempts, average.attempt)})")
    known = [level for level in EASIEST_FIRST if level in found.against]
    for level in (*known, *sorted(found.against.keys() - set(known))):
        if any(found.against[level][result] for result in RANKED):
            lines.append(
                f"Against the {level} AI: {_counts(found.against[level], WON, LOST, DRAWN)}"
            )
    if apart := _counts(found.results, ASSISTED, ABANDONED, UNRANKED):
        lines.append(f"Not ranked: {apart}")
    return "\n".join(lines)


def leaderboard(
    board: Leaderboard, category: str, by: str | Average, span: Span | None, asker_id: int
) -> str:
    lines = [
        _entry(rank, one.name, _score(one, by, span), one.user_id == asker_id)
        for rank, one in (*board.top, *filter(None, [board.own]))
    ]
    notes = ["Assisted and abandoned games do not count"]
    if isinstance(by, Average):
        enough = plural(by.fewest_attempts, by.attempt)
        notes.insert(0, f"{enough} to qualify")
        empty = f"Nobody has {by.attempted} {enough} in finished games yet. The top spot is free!"
    else:
        game = title_of(category) if category else "a game"
        empty = f"Nobody has won {game} here yet, so the top spot is free. {invitation(category)}"
    title = f"{title_of(category)}: {heading(by)}"
    return _board(title, span, lines or [empty], board.entrants, notes)


def daily_board(totals: Sequence[DailyTotal], title: str, span: Span | None, asker_id: int) -> str:
    lines = []
    for one in (*totals[:TOP], *(one for one in totals[TOP:] if one.user_id == asker_id)):
        score = f"{plural(one.points, 'point')} in {plural(one.days, 'day')}"
        lines.append(_entry(one.rank, one.name, score, one.user_id == asker_id))
    empty = f"Nobody has a ranked result here yet, so the top spot is free. {DAILY_INVITATION}"
    notes = [f"Up to {MOST_POINTS} points a daily", "Hinted and archive games do not count"]
    return _board(f"{title}: most points", span, lines or [empty], len(totals), notes)


def _board(title: str, span: Span | None, lines: list[str], entrants: int, notes: list[str]) -> str:
    """A line after the top ten is the asker's."""
    gap = ["⋯"] if lines[TOP:] else []
    counted = [f"{plural(entrants, 'player')} ranked"] if entrants else []
    heading = [f"### {title}", *([_dates(span)] if span else [])]
    footer = f"-# {' · '.join([*counted, *notes])}"
    return "\n".join([*heading, *lines[:TOP], *gap, *lines[TOP:], footer])


def _dates(span: Span) -> str:
    first, last = span.first_day, span.last_day
    start = f"{first.day}" if first.month == last.month else f"{first.day} {first:%B}"
    return f"This {span.period}, {start} to {last.day} {last:%B}"


def _winning_run(found: Summary) -> str:
    now, best = found.standing.streak, found.standing.best_streak
    if not best:
        return "No winning run yet"
    return f"Winning run {now or f'ended at {found.latest_run}'}, best {best}"


def _counts(results: Counter[str], *shown: str) -> str:
    return ", ".join(f"{results[r]} {RESULT_NAMES.get(r, r)}" for r in shown if results[r])


def _entry(rank: int, name: str, score: str, is_asker: bool) -> str:
    # By name: a silent mention shows as a bare number to those who have not met its owner.
    name = escape(clip(name, NAME_LIMIT))
    if is_asker:
        name = f"**{name}**"
    # In bold, or Discord would renumber the ties as a list.
    return f"**{rank}.** {name} · {score} {MEDALS.get(rank, '')}".rstrip()


def _score(standing: Standing, by: str | Average, span: Span | None) -> str:
    if isinstance(by, Average):
        attempts = plural(standing.attempts, by.attempt)
        return f"{standing.points / standing.attempts:.2f} over {attempts}"
    if by == STREAK:
        now = "" if span else f" (now {standing.streak})"  # which may have begun before the period
        return f"{standing.best_streak} in a row{now}"
    return f"{plural(standing.wins, 'win')} in {standing.games}"
