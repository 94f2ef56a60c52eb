"""What a table's messages say. What play needs is content, since some people see no embeds."""

from cogs.codenames import guessing, lobby
from cogs.codenames.faces import SpyTableView
from cogs.codenames.tally import tally
from cogs.core import table_pages
from cogs.core.replies import CONTENT_LIMIT
from engines.codenames.teams import SOLO_TEAM, TEAMS, Colour, spymaster_of
from engines.codenames.view import View
from host.tables import seating
from render.codenames import status, text
from render.text import clip, escape, isolated, last_lines

HISTORY_LIMIT = 3200  # with the roster, within a description's 4,096 characters
RECENT_TURNS, FEW_TURNS = 8, 3
MARKS_LIMIT, NEWS_LIMIT, NAMES_LIMIT = 400, 800, 60


def joined(*lines: str) -> str:
    return "\n".join(filter(None, lines))


def standing(table: SpyTableView, view: View, *more: str) -> str:
    """The clue, whose turn it is, the score and the latest guesses, above `more`.

    The last turn comes first: a phone cuts off the top of a tall message, and the clue must stay.
    """
    looks_back = not view.over and not (view.open_turn and view.open_turn.guesses)

    def write(view: View) -> str:
        return joined(
            text.recap(view) if looks_back else "",
            f"### {status.headline(view)}",
            status.situation(view),
            table_pages.countdown(table),
            "🤖 The AI is thinking…" if table.ai_thinking else "",
            text.hint_notice(view),
            status.score(view),
            "" if looks_back else text.recap(view),
            *more,
        )

    return text.fitting(view, write, CONTENT_LIMIT)


def cue(table: SpyTableView, view: View) -> str:
    """One line for right under the cards. It lasts the turn, so a guess edits only the board."""
    if table.outcome and table.outcome.abandoned:
        return ""  # the news says who ended it
    names = ", ".join(escape(player.name) for player in table.awaited)
    who = f" ({clip(names, NAMES_LIMIT)})" if names and len(table.players) > 1 else ""
    return f"**{status.cue(view, text.clue_text)}**{who}"


def news(table: SpyTableView, view: View) -> str:
    """Marks, votes, who came and went and, at the end, the tally."""
    marked = text.fitting(view, lambda view: marks(table, view), MARKS_LIMIT)
    return clip(joined(marked, *notices(table)), NEWS_LIMIT)


def marks(table: SpyTableView, view: View) -> str:
    return "\n".join(
        f"👉 **{escape(choice_name(view, choice))}**: {', '.join(escape(p.name) for p in players)}"
        for choice, players in guessing.marks(table, view).items()
    )


def notices(table: SpyTableView) -> list[str]:
    wins = tally(table) if table.finished and not table.options.solo else []
    return [*table_pages.news(table), *wins]


def choice_name(view: View, choice: str) -> str:
    return "Pass" if choice == guessing.PASS else view.cards[int(choice)]


def history(table: SpyTableView, view: View) -> str:
    """The latest turns, or all of a finished game's. In Duet, every old clue stays in play."""
    if view.over:
        return text.fitting(view, lambda view: joined(*text.history(view)), HISTORY_LIMIT)
    lines, options = text.history(view), table.options
    # With reactions, the last letters are under it and the clue above.
    most = FEW_TURNS if options.reactions else len(lines) if options.duet else RECENT_TURNS
    if len(lines) > most:
        earlier = text.earlier_clues(view) if options.duet else []
        lines = [*(earlier or ["…"]), *lines[-most:]]
    return last_lines(lines, HISTORY_LIMIT)


def roster(table: SpyTableView) -> str:
    """A line a team: on a phone, every line pushes the board further up."""
    if table.options.duet:
        sides = (f"{text.team_label(side)}: {lobby.line_up(table, side)[0]}" for side in TEAMS)
        return " · ".join(sides)
    return "\n".join(
        f"{text.EMOJI[team]} {' · '.join(lobby.line_up(table, team))}"
        for team in ([SOLO_TEAM] if table.options.solo else TEAMS)
    )


def footer(table: SpyTableView) -> str:
    return " · ".join([lobby.settings_line(table), *assisted(table)])


def assisted(table: SpyTableView) -> list[str]:
    names = ", ".join(isolated(p.name) for p in table.players if p.id in table.credit.helped)
    who = f": {clip(names, NAMES_LIMIT)}" if names and len(table.players) > 1 else ""
    return [f"Assisted{who}"] if table.view.assisted else []


def teams_in_brief(table: SpyTableView) -> str:
    """For a footer, where nothing is markdown. The AI has the seats that are not named."""

    def members(team: Colour) -> str:
        names = ", ".join(
            isolated(player.name) + " (spymaster)" * (player.seat == spymaster_of(team))
            for player in seating.team_of(table, team)
        )
        return f"{text.NAMES[team]}: {clip(names, table_pages.NAMES_LIMIT) or 'AI'}"

    teams = map(members, [SOLO_TEAM] if table.options.solo else TEAMS)
    return " · ".join([*teams, *assisted(table)])
