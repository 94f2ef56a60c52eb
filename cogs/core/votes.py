"""Answering a vote that has not yet decided anything."""

from discord import Interaction

from cogs.core.controls import Tap, button, from_private_menu, rows_of
from cogs.core.replies import whisper
from host.tables.table import TableBase
from render.text import plural


async def confirm_vote(
    interaction: Interaction, table: TableBase, topic: str, missing: int
) -> None:
    text = f"Your vote is counted. It takes {plural(missing, 'more vote')}."
    undo = rows_of([button(Tap.on(table, "withdraw", topic), "Take back my vote")])
    if from_private_menu(interaction):
        await interaction.edit_original_response(content=text, view=undo)
    else:
        await whisper(interaction, text, view=undo)
