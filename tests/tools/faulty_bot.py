"""The monkey's bot, with a fault of each kind planted in it."""

import runpy

from cogs.core.replies import acknowledge
from cogs.core.tables import Tables
from tools.benchmarks.monkey.trial import SEEDED_BOT


async def raise_an_error(tables, interaction, *_):
    raise ZeroDivisionError("planted")


async def neither_end_nor_answer(tables, interaction, *_):
    await acknowledge(interaction)


Tables.show_board, Tables.end_game = raise_an_error, neither_end_nor_answer
runpy.run_module(SEEDED_BOT, run_name="__main__")
