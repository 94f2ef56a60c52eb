"""Refusals that come with a button for what to do next."""

import discord

from cogs.core.controls import Control, Tap, button, rows_of
from engines.game import QuotesInput, Refusal
from host.tables.seating import NotSeated
from render.text import escape


class RefusalWithButton(Refusal):
    """Another refusal, with a way to put it right."""

    def __init__(self, refusal: Refusal, *controls: Control) -> None:
        super().__init__(escape(str(refusal)) if isinstance(refusal, QuotesInput) else refusal)
        self.controls = controls


def controls_for(error: BaseException) -> discord.ui.View | None:
    if isinstance(error, NotSeated):
        return rows_of([button(Tap.on(error.table, "join"), "Join", discord.ButtonStyle.primary)])
    return rows_of(list(error.controls)) if isinstance(error, RefusalWithButton) else None
