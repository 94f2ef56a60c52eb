"""The life of a tap: acknowledged, handled, and its message left as it should be."""

import contextlib

import discord

from cogs.core.controls import Tap, from_private_menu, page_of
from cogs.core.discord_errors import CONNECTION_ERRORS
from cogs.core.feature import Feature
from cogs.core.installs import is_personal
from cogs.core.permissions import why_not_drawable
from cogs.core.publishing.personal import personal_tables
from cogs.core.publishing.screens import Screens, is_choice
from cogs.core.replies import acknowledge
from host.play.host import Host


async def answer_tap(
    feature: Feature, screens: Screens, interaction: discord.Interaction, tap: Tap
) -> None:
    handler, message = feature.handler_of(tap), interaction.message
    if hasattr(handler, "opens_form"):
        await handler(interaction, tap)
        return
    await acknowledge(interaction)
    # The publisher draws no private menu: those belong to their handlers.
    in_private_menu = from_private_menu(interaction) and is_choice(interaction)
    at_table = bool(message and tap.table_id and not in_private_menu)
    if at_table:
        screens.note_tap(tap.table_id, interaction)
    if message and tap.table_id and (page_of(message) or is_personal(interaction)):
        personal_tables(interaction).note_tap(tap.table_id, interaction)
    try:
        await handler(interaction, tap)
    except Exception:
        if at_table:  # whose message may be out of date, or show a choice that did not count
            _redraw(feature.host, interaction, tap.table_id)
        elif is_choice(interaction):
            await _reset_menus(interaction)
        raise
    if at_table and message and screens[message.id].needs_reset:
        _redraw(feature.host, interaction, tap.table_id)


def _redraw(host: Host, interaction: discord.Interaction, table_id: str) -> None:
    table = host.recent(table_id)
    if table and table.ai_thinking:  # so it is soon drawn
        return
    if interaction.message and page_of(interaction.message):
        host.take_up(table_id)  # start-up does that only in the process that has its shard
    elif _is_private(interaction) or not why_not_drawable(interaction):
        host.drawing.begin(table_id)


def _is_private(interaction: discord.Interaction) -> bool:
    return bool(interaction.message and interaction.message.flags.ephemeral)


async def _reset_menus(interaction: discord.Interaction) -> None:
    """Else the menu shows the refused choice, and choosing that again sends nothing."""
    assert interaction.message
    view = discord.ui.View.from_message(interaction.message, timeout=None)
    view.stop()
    with contextlib.suppress(discord.HTTPException, *CONNECTION_ERRORS):
        await interaction.edit_original_response(view=view)
