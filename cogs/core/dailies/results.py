"""Telling the servers' posts that they have a new result to show."""

import discord

from host.storage.store import Store
from host.tables.table import Table

RESULTS_CHANGED = "daily_results"  # an event, with the server's id


async def announce(client: discord.Client, store: Store, table: Table) -> None:
    """Called with each drawing, which no result goes without, even after a crash."""
    if table.daily and table.outcome and not table.outcome.abandoned:
        for guild_id in await store.listed_in(table.id):
            client.dispatch(RESULTS_CHANGED, guild_id)
