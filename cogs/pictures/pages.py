"""The public messages of a game of Pictures: one, unless Discord's limits call for another.

The board is a plain attachment, which a phone shows wider and far taller than an embed's image.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace

import discord

from cogs.codenames import lobby, rows, wording
from cogs.codenames.faces import SpyTableView
from cogs.codenames.pages import (
    LETTERS,
    LETTERS_ON_BOARD,
    calling,
    calls_to_play,
    is_silent,
    marked_tiles,
    prompt,
)
from cogs.codenames.wording import joined
from cogs.core import table_pages
from cogs.core.controls import Control, buttons, rows_of
from cogs.core.pages import Page, Picture
from cogs.core.replies import CONTENT_LIMIT
from cogs.core.table_pages import ROW
from cogs.pictures.credits import deck_credit
from cogs.pictures.faces import PictureFaces
from engines.codenames.rules import SMALL_BOARD
from engines.codenames.view import View
from engines.pictures.deck import PHOTOS
from render.codenames import status, text
from render.pictures import TALLEST
from render.text import clip, escape, last_lines

# The heights of a board of 20 that leave a phone room for its controls. 25 cards need the tallest.
ABOVE_BUTTONS, ABOVE_A_MENU = 1596, 1760
REVEALS_IN_THE_ROW = 2
EARLIER_CLUES_LIMIT = 400


def pages(table: SpyTableView, faces_of: Callable[[View], PictureFaces]) -> list[Page]:
    if not table.dealt:
        return lobby.lobby_pages(table)
    faces = faces_of(table.view)
    if faces.view.over:
        return at_the_end(table, faces)
    if table.options.menu:
        return [with_a_menu(table, faces)]
    return (with_letters if table.options.reactions else with_buttons)(table, faces)


def with_a_menu(table: SpyTableView, faces: PictureFaces) -> Page:
    controls = [[rows.card_menu(table, faces)], rows.to_decide(table, faces), last_row(table)]
    return calling(table, board_page("table", table, faces, controls, news(table, faces)))


def with_buttons(table: SpyTableView, faces: PictureFaces) -> list[Page]:
    """A message has five rows. The cards take four or five, and a question needs one of its own."""
    cards = rows.card_grid(table, faces)
    if is_small(table) and not table_pages.questions(table):
        row = last_row(table, rows.first_reveals(table, faces, REVEALS_IN_THE_ROW))
        return [
            calling(table, board_page("board", table, faces, [*cards, row], news(table, faces)))
        ]
    content = news(table, faces) or wording.cue(table, faces.shown)
    controls = rows_of(rows.to_decide(table, faces), last_row(table))
    return [
        board_page("board", table, faces, cards),
        calling(table, Page("controls", content, view=controls)),
    ]


def with_letters(table: SpyTableView, faces: PictureFaces) -> list[Page]:
    """Letters take seconds to add, so their messages stay and a nudge mentions people."""
    view, letters = faces.shown, LETTERS[: len(faces.view.cards)]
    nudges = [] if table.options.solo else table_pages.nudges(table, prompt(view), is_silent(view))
    controls, said = [rows.to_decide(table, faces), last_row(table)], wording.news(table, view)
    if is_small(table):
        page = board_page("letters", table, faces, controls, said)
        return [replace(page, reactions=letters), *nudges]
    content, rest = joined(wording.cue(table, view), said), letters[LETTERS_ON_BOARD:]
    return [
        replace(board_page("board", table, faces, []), reactions=letters[:LETTERS_ON_BOARD]),
        Page("controls", content, view=rows_of(*controls), reactions=rest),
        *nudges,
    ]


def at_the_end(table: SpyTableView, faces: PictureFaces) -> list[Page]:
    """The board with all its colours, and then what the clues meant."""
    view, options = faces.shown, table.options
    past = "" if options.picture_clues else wording.history(table, view)
    summary = discord.Embed(description=joined(past, wording.roster(table), owners_credit(faces)))
    summary.set_footer(text=wording.footer(table))
    controls, said = rows_of(*rows.at_the_end(table)), wording.news(table, view)
    picture = board_picture(table, faces)
    if options.menu:
        return [Page("table", wording.standing(table, view, said), summary, controls, picture)]
    # The board stays in the message that it is in, under the letters that it has.
    name = "letters" if options.reactions and is_small(table) else "board"
    letters = LETTERS[: len(view.cards)] if options.reactions else ()
    split = SMALL_BOARD if is_small(table) else LETTERS_ON_BOARD
    content, meant = joined(wording.cue(table, view), said), faces.clues_picture(faces.view.turns)
    return [
        Page(name, wording.standing(table, view), picture=picture, reactions=letters[:split]),
        Page("controls", content, summary, controls, meant, letters[split:]),
    ]


def owners_credit(faces: PictureFaces) -> str:
    return deck_credit(faces.deck) if faces.deck.pictures == PHOTOS else ""


def is_small(table: SpyTableView) -> bool:
    return len(table.view.cards) <= SMALL_BOARD


def board_picture(table: SpyTableView, faces: PictureFaces) -> Picture:
    of_twenty = ABOVE_A_MENU if table.options.menu else ABOVE_BUTTONS
    tallest = of_twenty if is_small(table) else TALLEST
    return faces.with_clue(marked_tiles(table, faces), table.options.reactions, tallest)


def board_page(
    name: str, table: SpyTableView, faces: PictureFaces, controls: rows.Rows, said: str = ""
) -> Page:
    """What matters most comes last, next to the board: a phone cuts off the top."""
    view, pictured = faces.shown, table.options.picture_clues
    is_alone = table.options.solo and len(table.players) == 1 and not view.assisted
    earlier = [] if pictured else [f"-# {line}" for line in text.earlier_clues(view)]
    content = joined(
        "" if is_alone else f"-# {escape(wording.teams_in_brief(table))}",
        "" if any(turn.guesses for turn in view.turns) else owners_credit(faces),
        faces.clue_credit(),
        last_lines(earlier, EARLIER_CLUES_LIMIT),
        "" if view.open_turn and view.open_turn.guesses else text.recap(view),
        said,
        "" if pictured and view.open_turn else f"**{status.headline(view)}**",
        status.score(view),
        status.situation(view),
        table_pages.countdown(table),
        "🤖 The AI is thinking…" if table.ai_thinking else "",
    )
    controls_view = rows_of(*controls) if controls else None
    return Page(
        name, clip(content, CONTENT_LIMIT), None, controls_view, board_picture(table, faces)
    )


def news(table: SpyTableView, faces: PictureFaces) -> str:
    calls = (call.text for call in calls_to_play(table))
    return joined(wording.news(table, faces.shown), *calls)


def last_row(table: SpyTableView, first: Sequence[Control] = ()) -> list[Control]:
    """As many buttons as fit after `first`. More has the others."""
    joining = [] if table.players else buttons(table, "join")
    row = [*first, *joining, *rows.named(table, *actions(table))]
    if table.timer and not table.pause:
        row.append(table_pages.pause_or_resume(table))
    if rows.has_onlookers(table) and not joining:
        row += buttons(table, "join")
    return [*row[: ROW - 1], *buttons(table, "more")]


def actions(table: SpyTableView) -> list[str]:
    """The most needed first."""
    return [*rows.turn_actions(table), *(["clues"] if table.options.picture_clues else []), "text"]
