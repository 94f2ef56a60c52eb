"""The public messages of a game: the board, the controls and the nudge."""

import discord
from discord import ButtonStyle

from cogs import table_pages
from cogs.codenames import guessing, lobby
from cogs.controls import Control, Tap, button, menu, rows_of
from cogs.pages import Page, Picture
from engines.codenames.options import Options
from engines.codenames.player import COMPUTER_PACE
from engines.codenames.state import SOLO_TEAM, TEAMS, Colour, Ending, guessers_of, spymaster_of
from engines.codenames.view import View
from host.table import Table
from render.codenames import text
from render.codenames.board import alt_text, board_tiles
from render.grid import COLUMNS
from render.text import clip, escape, last_lines

LETTERS = tuple(chr(ord("🇦") + card) for card in range(25))
LETTERS_ON_BOARD = 15  # a message takes 20 reactions; this is three whole rows
STRIPES = {Colour.RED: 0xC62828, Colour.BLUE: 0x1560C4}
HISTORY_LIMIT = 3000  # with the roster, within a description's 4,096 characters
RECENT_TURNS = 8
MARKS_LIMIT = 600


def pages(table: Table) -> list[Page]:
    if table.state is None:
        return lobby.lobby_pages(table)
    view, options = table.view(), Options(**table.options)
    prompt = "your turn to **Give clue**."
    if view.open_turn and view.open_turn.clue:
        prompt = f"your clue is **{text.clue_text(view.open_turn.clue)}**."
    elif view.turns and view.turns[-1].ending is Ending.ASKED_AGAIN:
        prompt = "the AI cannot use that clue. Please **Give clue** again, with another word."
    return [
        board_page(table, view, options),
        controls_page(table, view, options),
        *table_pages.nudges(table, prompt, silent=options.solo),
    ]


def board_page(table: Table, view: View, options: Options) -> Page:
    marks = guessing.marks(table, view)
    marked = {int(choice): names for choice, names in marks.items() if choice != guessing.PASS}
    tiles = board_tiles(view, marked, options.reactions)
    picture = Picture("board.png", tiles, alt_text(view, options.reactions))
    thinking = "🤖 The AI is thinking…" if table.ai_to_act else ""
    lines = [
        text.situation(view),
        thinking,
        text.hint_notice(view),
        text.score(view),
        text.recap(view),
    ]
    embed = discord.Embed(
        title=text.headline(view),
        description="\n".join(filter(None, lines)),
        colour=STRIPES[view.winner or view.team],
    ).set_image(url=picture.url)
    if options.reactions:
        return Page("board", embed=embed, picture=picture, reactions=LETTERS[:LETTERS_ON_BOARD])
    cards = [card_button(table, view, card, card in marked) for card in range(len(view.cards))]
    grid = rows_of(*(cards[start : start + COLUMNS] for start in range(0, len(cards), COLUMNS)))
    return Page("board", embed=embed, view=grid, picture=picture)


def card_button(table: Table, view: View, card: int, marked: bool) -> Control:
    tap, word, colour = Tap.on(table, "card", card), view.cards[card].upper(), view.colours[card]
    if colour is None:
        return button(tap, word, ButtonStyle.success if marked else ButtonStyle.secondary)
    # Grey for every colour: on a dimmed red or blue button, the symbol cannot be made out.
    return button(tap, word, emoji=text.EMOJI[colour], disabled=True)


def controls_page(table: Table, view: View, options: Options) -> Page:
    history = text.history(view)
    if not view.over and len(history) > RECENT_TURNS:
        history = ["…", *history[-RECENT_TURNS:]]
    status = [text.hint_notice(view), *marks_lines(table, view), *table_pages.news(table)]
    if view.over and not options.solo:
        status += lobby.tally(table)
    news = clip("\n".join(filter(None, status)), HISTORY_LIMIT // 2)
    sections = [last_lines(history, HISTORY_LIMIT - len(news)), news, roster(table, options)]
    embed = discord.Embed(description="\n\n".join(filter(None, sections)))
    embed.set_footer(text=lobby.settings_line(table) + (" · Assisted" if view.assisted else ""))
    rows = rematch_rows(table, options) if view.over else control_rows(table, view, options)
    letters = LETTERS[LETTERS_ON_BOARD:] if options.reactions else ()
    return Page("controls", embed=embed, view=rows_of(*rows), reactions=letters)


def roster(table: Table, options: Options) -> str:
    """A line a team: on a phone, every line pushes the board further up."""
    return "\n".join(
        f"{text.EMOJI[team]} Spymaster: {table_pages.occupants(table, spymaster_of(team))}"
        f" · Guessers: {table_pages.occupants(table, guessers_of(team))}"
        for team in ([SOLO_TEAM] if options.solo else TEAMS)
    )


def choice_name(view: View, choice: str) -> str:
    return "Pass" if choice == guessing.PASS else view.cards[int(choice)].upper()


def marks_lines(table: Table, view: View) -> list[str]:
    lines = [
        f"👉 **{escape(choice_name(view, choice))}**: {', '.join(map(escape, names))}"
        for choice, names in guessing.marks(table, view).items()
    ]
    return [clip("\n".join(lines), MARKS_LIMIT)] if lines else []


def control_rows(table: Table, view: View, options: Options) -> list[list[Control]]:
    reveals = reveal_buttons(table, view, options)
    return [
        reveals[: table_pages.ROW],
        reveals[table_pages.ROW : 2 * table_pages.ROW],
        table_pages.decisions(table),
        solo_buttons(table) if options.solo else [*spymaster_buttons(table), pass_button(table)],
        table_pages.coming_and_going(table),
    ]


def reveal_buttons(table: Table, view: View, options: Options) -> list[Control]:
    marks, row = guessing.marks(table, view), []
    for choice in sorted(marks, key=lambda choice: -len(marks[choice])):
        verb = "Confirm" if choice == guessing.PASS else "Reveal"
        label = f"{verb} {choice_name(view, choice)}"
        if options.majority and (votes := guessing.votes_for(table, choice)):
            label += f" ({votes}/{guessing.votes_needed(table)})"
        row.append(button(Tap.on(table, "reveal", choice), label, ButtonStyle.success))
    return row


def spymaster_buttons(table: Table) -> list[Control]:
    row = [
        button(Tap.on(table, "write_clue"), "Give clue", ButtonStyle.primary),
        button(Tap.on(table, "key"), "My key"),
    ]
    if lobby.hints_allowed(table) and any(table.seated(spymaster_of(team)) for team in TEAMS):
        row.append(button(Tap.on(table, "hint"), "Hint"))
    return row


def pass_button(table: Table) -> Control:
    return button(Tap.on(table, "card", guessing.PASS), "Pass")


def solo_buttons(table: Table) -> list[Control]:
    spymaster = spymaster_of(SOLO_TEAM)
    if table.seated(spymaster):
        guessers = table.seated(guessers_of(SOLO_TEAM))
        return [*spymaster_buttons(table), *([pass_button(table)] if guessers else [])]
    row = [pass_button(table), button(Tap.on(table, "peek"), "Peek")]
    if table.place.guild_id is None:
        row.append(button(Tap.on(table, "swap"), "Be the spymaster"))
    return row


def rematch_rows(table: Table, options: Options) -> list[list[Control]]:
    rematch = [button(Tap.on(table, "rematch"), "Rematch", ButtonStyle.success)]
    if not options.solo:
        return [rematch]
    levels = [
        discord.SelectOption(
            label=level.title(),
            value=level,
            description=f"The computer finds about {pace(level):.1f} cards a turn",
        )
        for level in COMPUTER_PACE
    ]
    return [
        rematch,
        [menu(Tap.on(table, "rematch", "level"), "Rematch at another difficulty", levels)],
    ]


def pace(level: str) -> float:
    return sum(cards * chance for cards, chance in enumerate(COMPUTER_PACE[level]))
