"""A daily's private messages: its board, and the Pass under a board full of buttons."""

from collections.abc import Sequence
from dataclasses import replace
from typing import cast

import discord

from cogs.codenames import rows
from cogs.codenames.faces import Faces
from cogs.core.controls import Control, Tap, button, mark_page, menu, option, rows_of
from cogs.core.dailies.dates import date_of
from cogs.core.dailies.taps import HUB, dated_tap
from cogs.core.pages import Page, Picture
from engines.codenames.daily.game import KIND, Options
from engines.codenames.daily.state import DailyView
from host.tables.table import Table, TableView
from render.codenames import daily as text
from render.codenames.board import board_tiles, text_board
from render.codenames.text import EMOJI
from render.grid import draw_grid

DailyTable = Table[Options, DailyView]
DailyTableView = TableView[Options, DailyView]

STRIPE = 0x2E7D32
PASS = "pass"


def shown(view: DailyView) -> DailyView:
    return cast(DailyView, Faces(view).shown)


def heading(table: DailyTableView) -> str:
    day = date_of(table)
    archive = f" · 📚 archive, {day}" if table.options.archive else ""
    return f"**{text.title(day)}**{archive}"


def board_page(table: DailyTableView) -> Page:
    faces, view = Faces(table.view), shown(table.view)
    lines, (embed, picture) = [heading(table), *text.standing(view)], _pictured(faces)
    if table.options.menu:
        cards = [option(faces.option_label(card), card) for card in faces.menu_order()]
        passing = button(Tap.on(table, "card", PASS), "Pass", disabled=not view.turns[-1].guesses)
        controls = [
            [menu(Tap.on(table, "choose"), text.cue(view), cards)],
            [passing, _as_text(table.id)],
        ]
        lines.append(f"-# {text.DANGERS}")
    else:
        controls = rows.in_rows([_card_button(table, view, n) for n in range(len(view.cards))])
        # From the buttons, a phone cannot see the content.
        embed.set_footer(text=text.footer(view))
        if picture:
            parts = (picture.tiles, text.clue(view))
            picture = replace(picture, tiles=parts, draw=lambda parts: draw_grid(*parts))
    page = Page("board", "\n".join(lines), embed, rows_of(*controls), picture, private=True)
    mark_page(page.view, page.name)  # or its menu would be taken for one about the table
    return page


def under_the_cards(table_id: str) -> Page:
    """25 buttons fill a message. This one never changes, so it needs no token to stay right.

    A Pass that comes twice is refused all the same, since the new clue has had no guess.
    """
    passing = button(Tap(KIND, "", 0, PASS, table_id), "Pass", discord.ButtonStyle.primary)
    return Page("controls", f"-# {text.DANGERS}", view=rows_of([passing, _as_text(table_id)]))


def end_page(
    table: DailyTableView, standing: Sequence[str], in_a_server: bool, onward: Control
) -> Page:
    view, (embed, picture) = shown(table.view), _pictured(Faces(table.view))
    lines = [
        f"### {text.verdict(view)}",
        text.grid(date_of(table), view),
        text.points_line(view),
        *standing,
        "",
        *text.meanings(view),
    ]
    results = button(dated_tap(HUB, "results", date_of(table), KIND), "Server results")
    controls = rows_of([*([results] if in_a_server else []), _as_text(table.id)], [onward])
    return Page("board", "\n".join(lines), embed, controls, picture, private=True)


def as_text(table: DailyTableView) -> list[str]:
    view = shown(table.view)
    story = [text.verdict(view), *text.meanings(view)] if view.over else text.standing(view)
    return [heading(table), *story, "", text_board(view, Faces.columns, letters=False)]


def _pictured(faces: Faces) -> tuple[discord.Embed, Picture | None]:
    picture = faces.picture("board", board_tiles(faces.shown, {}, letters=False), faces.alt_text())
    return discord.Embed(colour=STRIPE).set_image(url=picture and picture.url), picture


def _card_button(table: DailyTableView, view: DailyView, card: int) -> Control:
    colour, tap = view.colours[card], Tap.on(table, "card", card)
    return button(tap, view.cards[card], emoji=colour and EMOJI[colour], disabled=bool(colour))


def _as_text(table_id: str) -> Control:
    return button(Tap(KIND, "", 0, "text", table_id), "Board as text")
