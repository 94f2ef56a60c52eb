"""What the running bot has saved, and what that should look like."""

from collections.abc import Sequence

import sqlalchemy as sql

from bot import create_bot
from cogs.core.pages import Page
from engines.game import Refusal
from host.database.connections import fetch_column
from host.database.schema import games
from host.settings.owner import Settings
from host.tables.table import Table


class Saved:
    def __init__(self, settings: Settings) -> None:
        self._bot = create_bot(settings)  # never started: only its store and pages are used
        self.store, features = self._bot.host.store, self._bot.features
        # A scene is about a game with commands of its own, and not about one that is only a daily.
        self.kinds = [kind for kind in self._bot.games if hasattr(features[kind], "group")]

    async def pending(self) -> list[Table]:
        return await self._tables(games.c.pending)

    async def unfinished(self) -> list[Table]:
        return await self._tables(~games.c.finished)

    async def changed_since(self, moment: float) -> list[Table]:
        return await self._tables(games.c.updated_at >= moment)

    async def under_way(self, kind: str, channel_id: int) -> list[Table]:
        """The channel's shared table, and the private ones that were opened there."""
        here = (games.c.kind == kind) & (games.c.channel_id == channel_id)
        return await self._tables(here & ~games.c.finished)

    async def load(self, table_id: str) -> Table | None:
        """None if it has been erased."""
        try:
            return await self.store.load(table_id)
        except Refusal:
            return None

    async def pages(self, table: Table) -> Sequence[Page]:
        return await self._bot.games[table.game.kind].all_pages(table.public())

    async def _tables(self, which: sql.ColumnElement[bool]) -> list[Table]:
        in_order = sql.select(games.c.id).where(which).order_by(games.c.updated_at)
        loaded = [await self.load(each) for each in await fetch_column(self.store.engine, in_order)]
        return [table for table in loaded if table]
