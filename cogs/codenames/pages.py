"""The public messages of a game: the board, the controls and the nudge, or one with a menu."""

from dataclasses import replace

import discord

from cogs.codenames import guessing, lobby, rows, wording
from cogs.codenames.faces import Faces, FacesOf, SpyTableView
from cogs.codenames.wording import joined
from cogs.core import table_pages
from cogs.core.controls import rows_of
from cogs.core.pages import Page, Picture
from engines.codenames.duet.view import DuetView
from engines.codenames.state import Ending
from engines.codenames.teams import Colour
from engines.codenames.view import View
from render.codenames import status, text
from render.codenames.board import board_tiles, legend, text_board
from render.grid import Tile
from render.text import clip

LETTERS = tuple(chr(ord("🇦") + card) for card in range(25))
LETTERS_ON_BOARD = 15  # a message takes 20 reactions; this is three whole rows
STRIPES = {Colour.RED: 0xC62828, Colour.BLUE: 0x1560C4}
DESCRIPTION_LIMIT, FOOTER_LIMIT = 4096, 1800  # within the 6,000 characters of an embed


def pages(table: SpyTableView, faces_of: FacesOf = Faces) -> list[Page]:
    if not table.dealt:
        return lobby.lobby_pages(table)
    faces = faces_of(table.view)
    if table.options.menu:
        return [menu_page(table, faces)]
    view = faces.shown
    nudges = [] if table.options.solo else table_pages.nudges(table, prompt(view), is_silent(view))
    return [board_page(table, faces), controls_page(table, faces), *nudges]


def prompt(view: View) -> str:
    if status.in_sudden_death(view):
        return "sudden death: guess an agent, from the clues so far."
    if view.open_turn and view.open_turn.clue:
        return f"your clue is **{text.clue_text(view.open_turn.clue)}**."
    if view.turns and view.turns[-1].ending is Ending.ASKED_AGAIN:
        return "the AI cannot use that clue. Please **Give clue** again, with another word."
    return "your turn to **Give clue**."


def is_silent(view: View) -> bool:
    """In sudden death each guess is a turn, which is no reason to ring everybody's phone."""
    return isinstance(view, DuetView) and any(turn.guesses for turn in view.last_chances)


def marked_tiles(table: SpyTableView, faces: Faces) -> tuple[Tile, ...]:
    marked = {
        int(choice): [player.name for player in players]
        for choice, players in guessing.marks(table, faces.shown).items()
        if choice != guessing.PASS
    }
    return board_tiles(faces.shown, marked, table.options.reactions)


def board_picture(table: SpyTableView, faces: Faces) -> Picture | None:
    alt_text = faces.alt_text(table.options.reactions)
    return faces.picture("board", marked_tiles(table, faces), alt_text)


def board_embed(
    table: SpyTableView, faces: Faces, picture: Picture | None, notes: str = ""
) -> discord.Embed:
    def write(view: View) -> str:
        cards = "" if picture else text_board(view, faces.columns, table.options.reactions)
        return "\n\n".join(filter(None, [cards, notes]))

    view = faces.shown
    description = text.fitting(view, write, DESCRIPTION_LIMIT) or None
    embed = discord.Embed(description=description, colour=STRIPES[view.winner or view.team])
    return embed.set_image(url=picture.url if picture else None)


def board_page(table: SpyTableView, faces: Faces) -> Page:
    picture, reactions = board_picture(table, faces), table.options.reactions
    # For somebody who sees no embeds.
    letters = f"-# {legend(faces.shown)}" if reactions and not faces.view.over else ""
    content = wording.standing(table, faces.shown, letters)
    embed = board_embed(table, faces, picture)
    if not table.finished:  # right above the first cards, as `controls_page` is under the last
        embed.set_footer(text=status.cue(faces.shown, text.plain_clue))
    page = Page("board", content, embed, picture=picture)
    if reactions:
        return replace(page, reactions=LETTERS[:LETTERS_ON_BOARD])
    return replace(page, view=rows_of(*rows.card_grid(table, faces)))


def controls_page(table: SpyTableView, faces: Faces) -> Page:
    """On a phone the top of the board is out of sight from its last cards, so this has the clue."""
    view = faces.shown
    content = joined(wording.cue(table, view), text.hint_notice(view), wording.news(table, view))
    sections = [wording.history(table, view), wording.roster(table)]
    embed = discord.Embed(description="\n\n".join(filter(None, sections)))
    embed.set_footer(text=wording.footer(table))
    controls = rows_of(*rows.under_the_cards(table, faces))
    letters = LETTERS[LETTERS_ON_BOARD : len(view.cards)] if table.options.reactions else ()
    return Page("controls", content, embed, controls, reactions=letters)


def menu_page(table: SpyTableView, faces: Faces) -> Page:
    """The whole table. It is posted anew when the turn passes to other people, to mention them."""
    view, picture = faces.shown, board_picture(table, faces)
    calls = calls_to_play(table)
    if view.over:
        past = joined(wording.history(table, view), wording.roster(table))
        embed = board_embed(table, faces, picture, past).set_footer(text=wording.footer(table))
    else:
        notes = " · ".join(
            [wording.teams_in_brief(table), *text.earlier_clues(view, text.plain_clue)]
        )
        embed = board_embed(table, faces, picture).set_footer(text=clip(notes, FOOTER_LIMIT))
    content = wording.standing(
        table, view, *(call.text for call in calls), wording.news(table, view)
    )
    controls = rows_of(*rows.with_a_menu(table, faces))
    return calling(table, Page("table", content, embed, controls, picture))


def calls_to_play(table: SpyTableView) -> list[table_pages.Call]:
    return [] if is_one_seat(table) else table_pages.calls(table, "your turn.")


def calling(table: SpyTableView, page: Page) -> Page:
    """A page that has the `calls_to_play`, to be posted anew when they are to other people."""
    calls = calls_to_play(table)
    seats = [] if table.pause else [seat for seat in table.to_act if table.seated(seat)]
    return replace(
        page,
        repost_key=" ".join([*seats, *(f"offer {seat}" for seat in table.offers)]) if calls else "",
        pings=tuple(dict.fromkeys(person for call in calls for person in call.people)),
        silent=is_silent(table.view),
    )


def is_one_seat(table: SpyTableView) -> bool:
    """A solo game whose turn never passes from one person to another."""
    return table.options.solo and len({*(p.seat for p in table.players), *table.offers}) <= 1
