"""The public messages of a game: the board, the controls and the nudge."""

import discord
from discord import ButtonStyle

from cogs.codenames import guessing, lobby
from cogs.codenames.faces import Faces, FacesOf, SpyTableView
from cogs.core import table_pages
from cogs.core.controls import Control, Tap, button, menu, option, rows_of
from cogs.core.pages import Page
from engines.codenames.duet.view import DuetView
from engines.codenames.player import COMPUTER_PACE
from engines.codenames.state import Ending
from engines.codenames.teams import SOLO_TEAM, TEAMS, Colour, guessers_of, spymaster_of
from engines.codenames.view import View
from render.codenames import status, text
from render.codenames.board import board_tiles, text_board
from render.text import clip, escape, isolated, last_lines

LETTERS = tuple(chr(ord("🇦") + card) for card in range(25))
LETTERS_ON_BOARD = 15  # a message takes 20 reactions; this is three whole rows
STRIPES = {Colour.RED: 0xC62828, Colour.BLUE: 0x1560C4}
HISTORY_LIMIT = 3000  # with the roster, within a description's 4,096 characters
RECENT_TURNS = 8
MARKS_LIMIT = 600
DESCRIPTION_LIMIT = 4096


def pages(table: SpyTableView, faces_of: FacesOf = Faces) -> list[Page]:
    if not table.dealt:
        return lobby.lobby_pages(table)
    faces, options = faces_of(table.view), table.options
    view = faces.shown
    silent = False
    prompt = "your turn to **Give clue**."
    if isinstance(view, DuetView) and view.sudden_death:
        silent = any(turn.guesses for turn in view.last_chances)  # each guess is a turn
        prompt = "sudden death: guess an agent, from the clues so far."
    elif view.open_turn and view.open_turn.clue:
        prompt = f"your clue is **{text.clue_text(view.open_turn.clue)}**."
    elif view.turns and view.turns[-1].ending is Ending.ASKED_AGAIN:
        prompt = "the AI cannot use that clue. Please **Give clue** again, with another word."
    nudges = [] if options.solo else table_pages.nudges(table, prompt, silent)
    return [*faces.clue_pages(), board_page(table, faces), controls_page(table, faces), *nudges]


def board_page(table: SpyTableView, faces: Faces) -> Page:
    view, columns, options = faces.shown, faces.columns, table.options
    marked = {
        int(choice): [player.name for player in players]
        for choice, players in guessing.marks(table, view).items()
        if choice != guessing.PASS
    }
    tiles = board_tiles(view, marked, options.reactions)
    picture = faces.picture("board", tiles, faces.alt_text(options.reactions))
    lines = [
        "" if picture else text_board(view, columns, options.reactions) + "\n",
        status.situation(view),
        table_pages.countdown(table),
        "🤖 The AI is thinking…" if table.ai_thinking else "",
        text.hint_notice(view),
        status.score(view),
        text.recap(view),
    ]
    embed = discord.Embed(
        title=status.headline(view),
        description=clip("\n".join(filter(None, lines)), DESCRIPTION_LIMIT),
        colour=STRIPES[view.winner or view.team],
    )
    if picture:
        embed.set_image(url=picture.url)
    if options.reactions:
        return Page("board", embed=embed, picture=picture, reactions=LETTERS[:LETTERS_ON_BOARD])
    cards = [card_button(table, faces, card, card in marked) for card in range(len(view.cards))]
    grid = rows_of(*(cards[start : start + columns] for start in range(0, len(cards), columns)))
    return Page("board", embed=embed, view=grid, picture=picture)


def card_button(table: SpyTableView, faces: Faces, card: int, marked: bool) -> Control:
    tap, label = Tap.on(table, "card", card), faces.button_label(card)
    if colour := faces.shown.colours[card]:
        # Grey for every colour: on a dimmed red or blue button, the symbol cannot be made out.
        return button(tap, label, emoji=text.EMOJI[colour], disabled=True)
    style = ButtonStyle.success if marked else ButtonStyle.secondary
    return button(tap, label, style, disabled=faces.shown.over)


def controls_page(table: SpyTableView, faces: Faces) -> Page:
    view, options = faces.shown, table.options
    history = text.history(view)
    if not view.over and not options.duet and len(history) > RECENT_TURNS:
        history = ["…", *history[-RECENT_TURNS:]]
    news = [text.hint_notice(view), *marks_lines(table, view), *table_pages.news(table)]
    if view.over and not options.solo:
        news += lobby.tally(table)
    latest = clip("\n".join(filter(None, news)), HISTORY_LIMIT // 2)
    sections = [last_lines(history, HISTORY_LIMIT - len(latest)), latest, roster(table)]
    embed = discord.Embed(description="\n\n".join(filter(None, sections)))
    embed.set_footer(text=lobby.settings_line(table) + (" · Assisted" if view.assisted else ""))
    rows = rematch_rows(table) if view.over else control_rows(table, faces)
    letters = LETTERS[LETTERS_ON_BOARD : len(view.cards)] if options.reactions else ()
    return Page("controls", embed=embed, view=rows_of(*rows), reactions=letters)


def roster(table: SpyTableView) -> str:
    """A line a team: on a phone, every line pushes the board further up."""
    if table.options.duet:
        sides = (f"{text.team_label(side)}: {lobby.line_up(table, side)[0]}" for side in TEAMS)
        return " · ".join(sides)
    return "\n".join(
        f"{text.EMOJI[team]} {' · '.join(lobby.line_up(table, team))}"
        for team in ([SOLO_TEAM] if table.options.solo else TEAMS)
    )


def choice_name(view: View, choice: str) -> str:
    return "Pass" if choice == guessing.PASS else view.cards[int(choice)]


def marks_lines(table: SpyTableView, view: View) -> list[str]:
    lines = [
        f"👉 **{escape(choice_name(view, choice))}**: {', '.join(escape(p.name) for p in players)}"
        for choice, players in guessing.marks(table, view).items()
    ]
    return [clip("\n".join(lines), MARKS_LIMIT)] if lines else []


def control_rows(table: SpyTableView, faces: Faces) -> list[list[Control]]:
    options = table.options
    reveals = reveal_buttons(table, faces.shown)
    row = solo_buttons(table) if options.solo else [*spymaster_buttons(table), pass_button(table)]
    if isinstance(faces.view, DuetView) and faces.view.sudden_death:
        row = [button(Tap.on(table, "key"), "My key"), pass_button(table)]
    return [
        reveals[: table_pages.ROW],
        faces.extra_controls(table) or reveals[table_pages.ROW : 2 * table_pages.ROW],
        table_pages.decisions(table),
        [*row, *([button(Tap.on(table, "clues"), "Clues")] if options.picture_clues else [])],
        table_pages.join_and_leave_row(table),
    ]


def reveal_buttons(table: SpyTableView, view: View) -> list[Control]:
    marks, row = guessing.marks(table, view), []
    for choice in sorted(marks, key=lambda choice: -len(marks[choice])):
        verb = "Confirm" if choice == guessing.PASS else "Reveal"
        label = f"{verb} {isolated(choice_name(view, choice))}"
        cast, needed = max(guessing.votes(table, choice, marker.seat) for marker in marks[choice])
        if table.options.majority and cast:
            label += f" ({cast}/{needed})"
        row.append(button(Tap.on(table, "reveal", choice), label, ButtonStyle.success))
    return row


def spymaster_buttons(table: SpyTableView) -> list[Control]:
    row = [
        button(Tap.on(table, "write_clue"), "Give clue", ButtonStyle.primary),
        button(Tap.on(table, "key"), "My key"),
    ]
    if lobby.hints_allowed(table) and any(table.seats[p.seat].sees for p in table.players):
        row.append(button(Tap.on(table, "hint"), "Hint"))
    return row


def pass_button(table: SpyTableView) -> Control:
    return button(Tap.on(table, "card", guessing.PASS), "Pass")


def solo_buttons(table: SpyTableView) -> list[Control]:
    spymaster = spymaster_of(SOLO_TEAM)
    if table.seated(spymaster):
        guessers = table.seated(guessers_of(SOLO_TEAM))
        return [*spymaster_buttons(table), *([pass_button(table)] if guessers else [])]
    row = [pass_button(table), button(Tap.on(table, "peek"), "Peek")]
    if table.place.guild_id is None:
        row.append(button(Tap.on(table, "swap"), "Be the spymaster"))
    return row


def rematch_rows(table: SpyTableView) -> list[list[Control]]:
    rematch = [button(Tap.on(table, "rematch"), "Rematch", ButtonStyle.success)]
    if not table.options.solo:
        return [rematch]
    levels = [option(level.title(), level, pace(level)) for level in COMPUTER_PACE]
    others = menu(Tap.on(table, "rematch", "level"), "Rematch at another difficulty", levels)
    return [rematch, [others]]


def pace(level: str) -> str:
    mean = sum(cards * chance for cards, chance in enumerate(COMPUTER_PACE[level]))
    return f"The computer finds about {mean:.1f} cards a turn"
