"""Which servers this process serves, when several share a database."""

import re
from dataclasses import dataclass

import sqlalchemy as sql

from engines.game import Refusal

MOST_SHARDS = 10_000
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


def parse_shards(count_text: str | None, ids_text: str | None) -> Shards:
    """From SHARD_COUNT and SHARD_IDS. A count alone means all of its shards."""
    if count_text is None:
        if ids_text is not None:
            raise Refusal("SHARD_IDS needs SHARD_COUNT, the number of shards in all processes.")
        return UNSHARDED
    if not re.fullmatch("[0-9]{1,9}", count_text) or not 0 < int(count_text) <= MOST_SHARDS:
        raise Refusal(f"SHARD_COUNT must be a whole number from 1 to {MOST_SHARDS}.")
    count = int(count_text)
    if ids_text is None:
        return Shards(count, tuple(range(count)))
    ids: set[int] = set()
    listed = re.sub(r"\s*[-–]\s*", "-", ids_text.strip("[], "))
    for part in re.split(r"[,\s]+", listed):
        found = re.fullmatch("([0-9]{1,9})(?:-([0-9]{1,9}))?", part)
        if found is None or (first := int(found[1])) > (last := int(found[2] or found[1])):
            raise Refusal("SHARD_IDS must list shards or rising ranges, like 0,1 or 0-3.")
        if last >= count:
            raise Refusal(
                f"SHARD_IDS has {last}, but a SHARD_COUNT of {count} gives shards 0 to {count - 1}."
            )
        ids.update(range(first, last + 1))
    return Shards(count, tuple(sorted(ids)))
