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
from render.codenames.board import board_tiles, text_board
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
    return [*faces.pages_above(), board_page(table, faces), controls_page(table, faces), *nudges]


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


def board_picture(table: SpyTableView, faces: Faces) -> Picture | None:
    marked = {
        int(choice): [player.name for player in players]
        for choice, players in guessing.marks(table, faces.shown).items()
        if choice != guessing.PASS
    }
    letters = table.options.reactions
    tiles = board_tiles(faces.shown, marked, letters)
    return faces.under_clue(faces.picture("board", tiles, faces.alt_text(letters)))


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
    content = wording.standing(
        table, faces.shown, faces.clue_credit(), faces.small_print(reactions)
    )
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
    picture = faces.clues_picture(faces.view.turns) if view.over else faces.clue_thumbnail()
    if picture:
        (embed.set_image if view.over else embed.set_thumbnail)(url=picture.url)
    controls = rows_of(*rows.under_the_cards(table, faces))
    letters = LETTERS[LETTERS_ON_BOARD : len(view.cards)] if table.options.reactions else ()
    return Page("controls", content, embed, controls, picture, letters)


def menu_page(table: SpyTableView, faces: Faces) -> Page:
    """The whole table. It is posted anew when the turn passes to other people, to mention them."""
    view, picture = faces.shown, board_picture(table, faces)
    calls = [] if is_one_seat(table) else table_pages.calls(table, "your turn.")
    lines = [*(call.text for call in calls), wording.news(table, view), faces.clue_credit()]
    if view.over:
        past = joined(wording.history(table, view), wording.roster(table))
        embed = board_embed(table, faces, picture, past).set_footer(text=wording.footer(table))
    else:
        notes = " · ".join(
            [wording.teams_in_brief(table), *text.earlier_clues(view, text.plain_clue)]
        )
        embed = board_embed(table, faces, picture).set_footer(text=clip(notes, FOOTER_LIMIT))
    seats = [] if table.pause else [seat for seat in table.to_act if table.seated(seat)]
    return Page(
        "table",
        wording.standing(table, view, *lines),
        embed,
        rows_of(*rows.with_a_menu(table, faces)),
        picture,
        repost_key=" ".join([*seats, *(f"offer {seat}" for seat in table.offers)]) if calls else "",
        pings=tuple(dict.fromkeys(person for call in calls for person in call.people)),
        silent=is_silent(view),
    )


def is_one_seat(table: SpyTableView) -> bool:
    """A solo game whose turn never passes from one person to another."""
    return table.options.solo and len({*(p.seat for p in table.players), *table.offers}) <= 1
