"""A game's messages. The tiles are apart from the image, so that a tap redraws no image."""

import discord
from discord import ButtonStyle

from cogs.connections import playing
from cogs.connections.playing import PuzzleTableView
from cogs.core import table_pages
from cogs.core.controls import Control, Tap, button, buttons, rows_of
from cogs.core.pages import Page, Picture
from engines.connections.puzzle import GROUP_SIZE
from engines.connections.state import PLAYERS, SOLVER, View
from render.connections import board, text
from render.text import clip, escape, last_lines

CONTENT_LIMIT = 1900
DESCRIPTION_LIMIT = 4000
RACE_RESULTS = {
    frozenset({PLAYERS}): "🏆 You beat the solver!",
    frozenset({SOLVER}): "🤖 The solver wins.",
    frozenset({PLAYERS, SOLVER}): "🤝 A draw.",
    frozenset(): "Nobody solved it.",
}


def pages(table: PuzzleTableView) -> list[Page]:
    """The public ones. A daily has none: it is drawn only in reply to its owner."""
    return [] if table.options.daily else [board_page(table), tiles_page(table)]


def board_page(table: PuzzleTableView) -> Page:
    view = table.view
    parts = board.parts_of(view)
    lines = [text.status(view), *text.group_lines(view), *text.hint_lines(view)]
    if not view.done:
        lines += text.misses(view)
    if parts is None and view.unsolved:
        lines.append(f"\n{text.tiles(view.unsolved)}")
    title = clip(escape(table.options.title), 200)
    embed = discord.Embed(title=title, description=clip("\n".join(lines), DESCRIPTION_LIMIT))
    if parts is None:
        return Page("board", embed=embed)
    picture = Picture("board.png", parts, board.alt_text(view), board.draw_board)
    return Page("board", embed=embed.set_image(url=picture.url), picture=picture)


def tiles_page(table: PuzzleTableView) -> Page:
    view, options = table.view, table.options
    if view.done:
        return result_page(table)
    selections = [(player.name, playing.selection(table, player.id)) for player in table.players]
    lines = [f"👉 {escape(name)}: {text.tiles(tiles)}" for name, tiles in selections if tiles]
    lines = lines or ["Tap four tiles that go together, then **Submit**."]
    last = [text.guess_line(guess) for guess in view.attempt.guesses[-1:]]
    news = table_pages.news(table) if table.players else []
    selected = {tile for _, tiles in selections for tile in tiles}
    controls = [
        button(Tap.on(table, "submit"), "Submit", ButtonStyle.success),
        *buttons(table, "clear", "shuffle"),
        button(Tap.on(table, "hint", view.hints_used), "Hint"),
        *([] if options.daily else [button(Tap.on(table, "more"), "More")]),
    ]
    if table.pause:
        lines = [table_pages.countdown(table)]
        controls = [table_pages.pause_or_resume(table), controls[-1]]
    content = last_lines([*last, *lines, *news], CONTENT_LIMIT)
    return Page("tiles", content, view=rows_of(*tile_rows(table, view, selected), controls))


def tile_rows(table: PuzzleTableView, view: View, selected: set[str]) -> list[list[Control]]:
    numbers = playing.tile_numbers(view)
    taps = {word: Tap.on(table, "tile", numbers[word]) for word in numbers}
    found = [(word, text.SQUARES[group.level]) for group in view.groups for word in group.words]
    tiles = [button(taps[word], word, emoji=square, disabled=True) for word, square in found]
    for word in view.unsolved:
        style = ButtonStyle.primary if word in selected else ButtonStyle.secondary
        tiles.append(button(taps[word], word, style))
    return [tiles[start : start + GROUP_SIZE] for start in range(0, len(tiles), GROUP_SIZE)]


def result_page(table: PuzzleTableView) -> Page:
    view, options = table.view, table.options
    lines = [text.share(options.title, view), *table_pages.news(table)]
    if table.outcome is None:
        if table.ai_thinking:
            lines.append("\n🤖 The solver is playing the same board…")
        row = [button(Tap.on(table, "board"), "Board"), *table_pages.decisions(table)[:1]]
        return Page("tiles", "\n".join(lines), view=rows_of(row))
    if view.solver and not table.outcome.abandoned:
        lines += [
            f"\n**The solver**: {text.verdict(view.solver)}",
            text.grid(view.solver, view.groups),
            f"\n{RACE_RESULTS[table.outcome.winners]}",
        ]
    another = Tap.on(table, "play", "race" if options.race else "")
    again = button(another, "New puzzle", ButtonStyle.success)
    return Page("tiles", "\n".join(lines), view=rows_of([] if options.daily else [again]))
