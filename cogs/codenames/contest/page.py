"""An entrant's own page, and the form for their clue."""

import datetime
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from discord import ButtonStyle, ui

from cogs.codenames.clue_form import LONGEST_COUNT, keeping
from cogs.core.controls import Control, Tap, button, form, rows_of, text_field
from cogs.core.dailies.dates import date_of
from cogs.core.dailies.taps import dated_tap
from cogs.core.pages import Page, Picture
from engines.codenames.clue_rule import LONGEST_CLUE
from engines.codenames.contest.dealing import Contest
from engines.codenames.contest.game import KIND, State
from engines.codenames.contest.rules import OURS, Key
from engines.codenames.rules import MAX_COUNT
from engines.codenames.teams import Colour
from engines.days import DAY, FIRST_DAY, daily_number
from engines.game import DailyOptions
from host.tables.table import Table, TableView
from render.codenames import contest as text
from render.codenames.board import alt_text
from render.codenames.status import key_lines
from render.grid import COLUMNS
from render.text import escape

ContestTable = Table[DailyOptions, State]
ContestTableView = TableView[DailyOptions, State]

day_tap = partial(dated_tap, KIND)


def title(day: datetime.date) -> str:
    return f"💡 Clue contest #{daily_number(day)}"


def own_page(
    table: ContestTableView, contest: Contest, standing: Sequence[str], onward: list[Control]
) -> Page:
    state, day = table.view, date_of(table)
    heading = f"### {title(day)}{f' · archive, {day}' if table.options.archive else ''}"
    lines = _result(table, contest, standing) if state.played else _task(table)
    guesses = state.played.guesses if state.played else ()
    described = alt_text(replace(text.as_board(state.key), cards=state.key.cards), COLUMNS)
    picture = Picture("key.png", text.tiles(state.key, guesses), described)
    content = "\n".join([heading, *filter(None, lines)])
    view = rows_of(_controls(table), onward)
    return Page("contest", content, view=view, picture=picture, private=True)


def entry_form(tap: Tap, key: Key | None, word: str, count: str) -> ui.Modal:
    """The form covers the page, so it repeats the key if that is at hand."""
    reminder: list[ui.Item[ui.Modal]] = []
    if key:
        reminder.append(ui.TextDisplay(key_lines(text.as_board(key), OURS)))
    return form(
        replace(tap, action="clue", arg=""),
        "Your one clue",
        *reminder,
        text_field(
            "word", "Clue", "One word, or a name.", max_length=LONGEST_CLUE, default=word or None
        ),
        text_field(
            "count",
            "Count",
            f"How many blue words it points to: 1 to {MAX_COUNT}",
            max_length=LONGEST_COUNT,
            default=count or None,
        ),
    )


def _task(table: ContestTableView) -> list[str]:
    state = table.view
    if entry := state.waiting:
        thinking = " The AI is thinking…" if table.ai_thinking else ""
        entered = f"**{text.word(entry.word)} {entry.count}** is entered.{thinking}"
        return [entered, escape(table.notice)]
    opening = "Give **one clue** for as many blue words as you dare. One try: the AI guesses it."
    if state.entry:
        opening = (
            f"The AI could not read **{text.word(state.entry.word)}**, which cost you nothing. "
            f"{escape(state.handed_back)} A commoner word needs no model."
        )
    return [
        opening,
        text.words_line(state.key, OURS),
        text.words_line(state.key, Colour.ASSASSIN),
        f"-# {text.SCORING} The AI's own clue scores {state.ai_score}.",
    ]


def _result(table: ContestTableView, contest: Contest, standing: Sequence[str]) -> list[str]:
    state, entry = table.view, table.view.played
    assert entry
    rival = f"🤖 The AI's own clue scores {state.ai_score}. You will see it tomorrow."
    return [
        f"Your clue: **{text.word(entry.word)} {entry.count}**",
        text.guesses_line(state.key, entry),
        text.score_line(state.key, entry),
        text.ai_line(contest.key, contest.ai_entry) if table.options.archive else rival,
        *standing,
    ]


def _controls(table: ContestTableView) -> list[Control]:
    state, day, row = table.view, date_of(table), []
    if state.waiting and not table.ai_thinking:
        row.append(button(Tap.on(table, "board"), "Board", ButtonStyle.primary))
    elif not (state.waiting or table.finished):
        kept = keeping(state.entry.word, str(state.entry.count)) if state.entry else ""
        label = "Edit clue" if kept else "Enter clue"
        row.append(button(Tap.on(table, "write_clue", kept), label, ButtonStyle.primary))
    if table.options.archive:
        return [*row, button(day_tap("winners", day), "Winners")]
    if state.played:
        row.append(button(day_tap("entries", day), "See entries and vote", ButtonStyle.primary))
    else:
        row.append(button(day_tap("entries", day), "Entries"))
    return [*row, button(day_tap("winners", day - DAY), "Yesterday")] if day > FIRST_DAY else row
