"""Tonight's wins, which belong to people and not to colours."""

from cogs.codenames.faces import SpyTableView
from cogs.core.table_pages import AI
from engines.codenames.teams import TEAMS
from host.tables.credit import tallied_for
from host.tables.table import AI_ID
from render.codenames.text import team_label
from render.text import clip, escape, plural

LIMIT = 400


def tally(table: SpyTableView) -> list[str]:
    """By team while teammates have won equally often, and otherwise by name."""
    wins = {player.id: table.tally.get(player.id, 0) for player in table.players}
    if table.options.duet:
        together = max(wins.values(), default=0)
        if not together:
            return []
        if set(wins.values()) == {together}:
            return [f"Tonight: **{plural(together, 'win')}** together"]
    else:
        teams = {team: {table.tally.get(n, 0) for n in tallied_for(table, team)} for team in TEAMS}
        if not any(map(any, teams.values())):
            return []
        if all(len(counts) == 1 for counts in teams.values()):
            return _line([(team_label(team), max(counts)) for team, counts in teams.items()])
    scores = [(escape(player.name), wins[player.id]) for player in table.players]
    if not table.options.duet and any(tallied_for(table, team) == [AI_ID] for team in TEAMS):
        scores.append((AI, table.tally.get(AI_ID, 0)))
    return _line(sorted(scores, key=lambda score: -score[1]))


def _line(scores: list[tuple[str, int]]) -> list[str]:
    return [clip("Tonight: " + " · ".join(f"{who} **{wins}**" for who, wins in scores), LIMIT)]
