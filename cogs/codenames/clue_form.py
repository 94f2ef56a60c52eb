"""The form for a clue, and the way back into it after a refusal."""

import contextlib
from collections.abc import AsyncIterator
from dataclasses import replace

from discord import ButtonStyle, ui

from cogs.codenames.faces import SpyTable
from cogs.core.controls import Tap, button, form, text_field
from cogs.core.refusals import RefusalWithButton
from engines.codenames.clue_rule import LONGEST_CLUE, NeedsRelaxedClues
from engines.codenames.rules import MAX_COUNT
from engines.codenames.view import View
from engines.game import Refusal
from engines.words.text import fold
from host.play.host import Host
from render.codenames.status import key_lines
from render.codenames.text import fitting

UNLIMITED = ("unlimited", "infinity", "infinite", "inf", "u", "∞")
NUMBERS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
LONGEST_COUNT = 12
TEXT_LIMIT = 4000


def clue_form(tap: Tap, view: View | None, word: str = "", count: str = "") -> ui.Modal:
    """With no view it holds no secret, so anybody may be shown it."""
    key, hint = "**My key** shows your key.", None
    if view:
        key = fitting(view, lambda view: key_lines(view, view.team), TEXT_LIMIT)
        hint = "A word, name or phrase." if view.rules.relaxed else "One word, or a name."
        hint += " Leave it empty if you say it aloud." if view.rules.aloud else ""
    needs_word = view is not None and not view.rules.aloud
    return form(
        replace(tap, action="clue", arg=""),
        "Give a clue",
        ui.TextDisplay(key),
        text_field(
            "word", "Clue", hint, max_length=LONGEST_CLUE, required=needs_word, default=word or None
        ),
        text_field(
            "count",
            "Count",
            "0 to 9, or unlimited",
            max_length=LONGEST_COUNT,
            default=count or None,
        ),
    )


def parse_count(text: str) -> int | None:
    count = fold(text)
    if count in UNLIMITED:
        return None
    if count in NUMBERS:
        return NUMBERS.index(count)
    if not count.isdecimal():
        raise Refusal(f"The count is a number from 0 to {MAX_COUNT}, or unlimited.")
    return int(count)


def count_text(count: int | None) -> str:
    return UNLIMITED[0] if count is None else str(count)


@contextlib.asynccontextmanager
async def offering_edit(
    host: Host, table_id: str, person_id: int, word: str, count: str
) -> AsyncIterator[None]:
    """Give a clue giver's refusal buttons, whose ids keep what they typed."""
    try:
        yield
    except Refusal as refusal:
        table: SpyTable = await host.store.load(table_id)
        player = table.player(person_id)
        gives_clues = player and table.running and table.seats[player.seat].sees
        if not gives_clues or table.options.picture_clues:
            raise
        typed = keeping(word, count)
        offers = [button(Tap.on(table, "edit_clue", typed), "Edit clue", ButtonStyle.primary)]
        if isinstance(refusal.__cause__, NeedsRelaxedClues) and table.options.cooperative:
            offers.append(button(Tap.on(table, "relax", typed), "Allow phrases"))
        raise RefusalWithButton(refusal, *offers) from refusal


def keeping(word: str, count: str) -> str:
    """What was typed, for a button's id."""
    return f"{_cut(count.replace(':', ' '), LONGEST_COUNT)}:{_cut(word, LONGEST_CLUE)}"


def kept_in(tap: Tap) -> tuple[str, str]:
    """The word and the count on such a button."""
    count, _, word = tap.arg.partition(":")
    return word, count


def _cut(text: str, length: int) -> str:
    """To the one line that a field holds."""
    return " ".join(text.split())[:length]
