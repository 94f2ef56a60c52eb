"""A game's one message, so that a tap redraws all of it through its own interaction."""

import discord
from discord import ButtonStyle

from cogs.connections import playing
from cogs.connections.playing import PuzzleTableView
from cogs.core import table_pages
from cogs.core.controls import Control, Tap, button, buttons, rows_of
from cogs.core.dailies.daily import is_closed
from cogs.core.pages import Page, Picture
from engines.connections.casing import as_shown, case_for
from engines.connections.puzzle import GROUP_SIZE
from engines.connections.state import PLAYERS, SOLVER, View
from engines.game import Refusal
from engines.words.server_emoji import with_names
from host.tables import credit
from host.tables.table import TableView
from render.connections import board, text
from render.text import clip, escape, isolated, last_lines, listing

CONTENT_LIMIT = 1900
DESCRIPTION_LIMIT = 4000
SELECTIONS_LIMIT = 800
NAMES_LIMIT = 200
RACE = "🏁 **A race:** the solver plays this board after you, and fewer mistakes wins."
REPLAY = "👀 **Unranked:** this puzzle's answers have been shown here before."
RACE_RESULTS = {
    frozenset({PLAYERS}): "🏆 You beat the solver!",
    frozenset({SOLVER}): "🤖 The solver wins.",
    frozenset({PLAYERS, SOLVER}): "🤝 A draw.",
    frozenset(): "Nobody solved it.",
}

Parts = tuple[list[str], list[list[Control]]]  # the lines of the content, and the rows


def pages(table: PuzzleTableView) -> list[Page]:
    """The public ones. A daily has none: it is drawn only in reply to its owner."""
    return [] if table.options.daily else [page(table)]


def title_of(table: PuzzleTableView) -> str:
    options = table.options
    return options.title + (" · 📚 archive" if options.archive else " race" if options.race else "")


def page(table: PuzzleTableView, onward: Control | None = None) -> Page:
    """All that play needs is in the content, as some people see no embeds."""
    view = as_shown(table.view)
    lines, rows = result(table, view, onward) if view.done else play(table, view)
    embed, title = discord.Embed(), title_of(table)
    if view.done:  # the content is for copying, so it has no answers
        embed.description = clip("\n".join(text.group_lines(view)), DESCRIPTION_LIMIT)
    # On a phone the content is out of sight from the buttons, and this is right above them.
    embed.set_footer(text=with_names(isolated(title) if view.done else text.cue(title, view)))
    picture = None
    if parts := board.parts_of(view):
        picture = Picture("board.png", parts, board.alt_text(view), board.draw_board)
        embed.set_image(url=picture.url)
    return Page("tiles", last_lines(lines, CONTENT_LIMIT), embed, rows_of(*rows), picture)


def standing(table: PuzzleTableView) -> list[str]:
    """Who does not rank, and why."""
    if table.options.archive:  # which its title says
        return []
    if table.view.replay:
        return [REPLAY]
    knowing = [escape(p.name) for p in table.players if credit.knows_answers(table, p.id)]
    if table.options.daily and knowing:
        return ["👀 **Unranked**, and outside streaks: you have met this puzzle before."]
    others = len(table.players) > len(knowing)
    if others and table.credit.informed_teams:
        return ["👀 **Unranked:** somebody who had met this puzzle before has played for you."]
    if not knowing:
        return []
    names = clip(listing(knowing), NAMES_LIMIT)
    line = f"👀 **Unranked:** {names}, having met this puzzle before."
    warning = " If they guess, a win ranks for nobody." if others and not table.view.done else ""
    return [line + warning]


def play(table: PuzzleTableView, view: View) -> Parts:
    """What changes most comes last, nearest to the buttons."""
    options = table.options
    selected = {tile for p in table.players for tile in playing.selection(table, p.id)}
    prompt = "\n".join(selections(table)) or "Tap four tiles that go together, then **Submit**."
    controls = [
        button(Tap.on(table, "submit"), "Submit", ButtonStyle.success),
        *buttons(table, "clear", "shuffle"),
        button(Tap.on(table, "hint", view.hints_used), "Hint"),
        *(as_text_row(table) if options.daily else buttons(table, "more")),
    ]
    if table.pause:
        prompt = table_pages.countdown(table)
        controls = [table_pages.pause_or_resume(table), controls[-1]]
    news = table_pages.news(table) if table.players else []
    heading = [f"**{title_of(table)}**"] if options.archive else [RACE] if options.race else []
    lines = [*heading, *text.so_far(view), *news, *standing(table), text.status(view)]
    return [*lines, clip(prompt, SELECTIONS_LIMIT)], [*tile_rows(table, selected), controls]


def selections(table: PuzzleTableView) -> list[str]:
    case = case_for(table.view.tiles)
    chosen = [(p.name, list(map(case, playing.selection(table, p.id)))) for p in table.players]
    return [f"👉 {escape(name)}: {text.tiles(tiles)}" for name, tiles in chosen if tiles]


def as_text_row(table: TableView) -> list[Control]:
    return [button(Tap.on(table, "text"), "Board as text")]


def as_text(table: PuzzleTableView) -> list[str]:
    """Lines with all that the picture and the buttons show."""
    view = as_shown(table.view)
    if is_closed(table):
        raise Refusal("This game closed unfinished.")
    rows = [view.unsolved[n : n + GROUP_SIZE] for n in range(0, len(view.unsolved), GROUP_SIZE)]
    tiles = [" · ".join(map(escape, row)) for row in rows]
    title = f"**{escape(title_of(table))}**"
    return [title, text.status(view), *text.so_far(view), *tiles, *selections(table)]


def tile_rows(table: PuzzleTableView, selected: set[str]) -> list[list[Control]]:
    """Numbered by the tiles as they were written, like the buttons of games already in play."""
    view = table.view
    numbers, case = playing.tile_numbers(view), case_for(view.tiles)
    taps = {word: Tap.on(table, "tile", numbers[word]) for word in numbers}
    found = [(word, text.SQUARES[group.level]) for group in view.groups for word in group.words]
    tiles = [button(taps[word], case(word), emoji=square, disabled=True) for word, square in found]
    for word in view.unsolved:
        style = ButtonStyle.primary if word in selected else ButtonStyle.secondary
        tiles.append(button(taps[word], case(word), style))
    return [tiles[start : start + GROUP_SIZE] for start in range(0, len(tiles), GROUP_SIZE)]


def result(table: PuzzleTableView, view: View, onward: Control | None) -> Parts:
    options = table.options
    lines = [text.share(title_of(table), view), text.status(view), *table_pages.news(table)]
    if not options.daily:  # whose owner is told along with their streak
        lines += standing(table)
    if table.outcome is None:
        if table.ai_thinking:
            lines.append("\n🤖 The solver is playing the same board…")
        row = [*buttons(table, "board"), *as_text_row(table), *table_pages.decisions(table)[:1]]
        return lines, [row]
    if view.solver and not table.outcome.abandoned:
        lines += [
            f"\n**The solver**: {text.verdict(view.solver)}",
            text.grid(view.solver, view.groups),
            f"\n{RACE_RESULTS[table.outcome.winners]}",
        ]
    another = Tap.on(table, "play", "race" if options.race else "")
    again = [] if options.daily else [button(another, "New puzzle", ButtonStyle.success)]
    return lines, [[*again, *as_text_row(table), *filter(None, [onward])]]
