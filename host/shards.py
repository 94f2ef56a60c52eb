"""Which servers this process serves, when several share a database."""

from dataclasses import dataclass

import sqlalchemy as sql

TIMESTAMP_SHIFT = 22  # Discord shards by the time in a server's id


@dataclass(frozen=True)
class Shards:
    count: int
    ids: tuple[int, ...]

    def owns(self, guild_id: int | None) -> bool:
        """DMs, which have no server, go to shard 0."""
        return ((guild_id or 0) >> TIMESTAMP_SHIFT) % self.count in self.ids

    def own(self, guild_id: sql.ColumnElement[int]) -> sql.ColumnElement[bool]:
        """`owns`, as a condition on a column."""
        if len(self.ids) == self.count:
            return sql.true()
        shard: sql.ColumnElement[int] = sql.func.coalesce(guild_id, 0) // 2**TIMESTAMP_SHIFT
        return (shard % self.count).in_(self.ids)


UNSHARDED = Shards(1, (0,))
