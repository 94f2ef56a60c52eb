"""Statistics in words: short lines and no columns, which a phone would wrap."""

from collections import Counter

from engines.game import Average
from host.records.statistics import STREAK, Leaderboard, Standing, Summary
from host.storage.results import RANKED
from host.tables.credit import ABANDONED, ASSISTED, DRAWN, LOST, WON
from render.text import clip, escape, plural

MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}
EASIEST_FIRST = ("easy", "normal", "hard", "perfect")  # any other level follows these
NAME_LIMIT = 20


def title_of(category: str) -> str:
    return category.replace("-", " ").title() or "All games"


def heading(by: str | Average) -> str:
    if isinstance(by, Average):
        return f"{by.points} a {by.attempt}"
    return "longest streak" if by == STREAK else "most wins"


def choice(average: Average) -> str:
    return f"{average.points}: a {average.role}'s {heading(average)}"


def invitation(category: str) -> str:
    kind, _, mode = category.partition("-")
    command = f"`/{kind} start{mode and f' mode:{mode}'}`"
    return f"{command} deals one." if category else "`/help` starts one."


def summary(found: Summary) -> str:
    standing, lines = found.standing, []
    if standing.games:
        share = standing.wins / standing.games
        wins = f"**{plural(standing.wins, 'win')}** in {plural(standing.games, 'game')}"
        lines += [f"{wins} ({share:.0%})", f"Streak {standing.streak}, best {standing.best_streak}"]
    for average, attempts in found.attempts.items():
        figure = f"{found.points[average] / attempts:.2f} {heading(average)}"
        lines.append(f"{average.role.capitalize()}: {figure} ({plural(attempts, average.attempt)})")
    known = [level for level in EASIEST_FIRST if level in found.against]
    for level in (*known, *sorted(found.against.keys() - set(known))):
        if any(found.against[level][result] for result in RANKED):
            lines.append(
                f"Against the {level} AI: {_counts(found.against[level], WON, LOST, DRAWN)}"
            )
    if apart := _counts(found.results, ASSISTED, ABANDONED):
        lines.append(f"Not ranked: {apart}")
    return "\n".join(lines)


def leaderboard(board: Leaderboard, category: str, by: str | Average, asker_id: int) -> str:
    if not board.top and isinstance(by, Average):
        enough = plural(by.fewest_attempts, by.attempt)
        return f"Nobody has {by.attempted} {enough} in finished games yet. The top spot is free!"
    if not board.top:
        game = title_of(category) if category else "a game"
        return f"Nobody has won {game} here yet, so the top spot is free. {invitation(category)}"
    lines = [_entry(rank, standing, by, asker_id) for rank, standing in board.top]
    if board.own:
        lines += ["⋯", _entry(*board.own, by, asker_id)]
    return "\n".join(lines)


def footer(board: Leaderboard, by: str | Average) -> str:
    parts = [f"{plural(board.entrants, 'player')} ranked"] if board.entrants else []
    if isinstance(by, Average):
        parts.append(f"{plural(by.fewest_attempts, by.attempt)} to qualify")
    return " · ".join([*parts, "Assisted and abandoned games do not count"])


def _counts(results: Counter[str], *shown: str) -> str:
    return ", ".join(f"{results[result]} {result}" for result in shown if results[result])


def _entry(rank: int, standing: Standing, by: str | Average, asker_id: int) -> str:
    # By name: a silent mention shows as a bare number to those who have not met its owner.
    name = escape(clip(standing.name, NAME_LIMIT))
    if standing.user_id == asker_id:
        name = f"**{name}**"
    # In bold, or Discord would renumber the ties as a list.
    return f"**{rank}.** {name} · {_score(standing, by)} {MEDALS.get(rank, '')}".rstrip()


def _score(standing: Standing, by: str | Average) -> str:
    if isinstance(by, Average):
        attempts = plural(standing.attempts, by.attempt)
        return f"{standing.points / standing.attempts:.2f} over {attempts}"
    if by == STREAK:
        return f"{standing.best_streak} in a row (now {standing.streak})"
    return f"{plural(standing.wins, 'win')} in {standing.games}"
