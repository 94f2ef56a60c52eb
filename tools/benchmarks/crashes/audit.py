"""After a restart: does the bot still know all that it showed, and show just what it knows?

The saved games are drawn here, with the bot's own pages, and compared with what Discord was sent.
"""

import asyncio
import contextlib
import shutil
import time
from collections.abc import AsyncIterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory

from cogs.core.feature import Playable
from engines.game import Refusal
from host.database.opening import open_database
from host.storage.store import Store
from host.tables.table import Place, Table
from tools.benchmarks.crashes.sitting import ALWAYS, Key, Sitting
from tools.benchmarks.mock_discord.messages import Payload

GLANCE_SECONDS = 0.1
SECOND_LOOK_SECONDS = 5.0  # for a game that moved on by itself while it was being compared


@dataclass
class Findings:
    lost: set[Key]  # shown, and not saved
    undrawn: list[Payload] = field(default_factory=list)  # saved, and not in the channel
    duplicates: set[str] = field(default_factory=set)  # ids of messages that should not be there
    is_finished: bool = False
    awaits_the_ai: bool = False


@dataclass
class Audit:
    store: Store
    games: Mapping[str, Playable]

    async def comes_to_rest(self, patience: float) -> bool:
        """Wait until the running bot has nothing left to draw or to think about."""
        for _ in range(round(patience / GLANCE_SECONDS)):
            if not await self.store.pending():
                return True
            await asyncio.sleep(GLANCE_SECONDS)
        return False

    async def compare(self, sittings: Sequence[Sitting]) -> dict[Sitting, Findings]:
        """Those that have begun."""
        findings: dict[Sitting, Findings] = {}
        ends = time.monotonic() + SECOND_LOOK_SECONDS
        while True:
            findings |= {s: found for s in sittings if (found := await self._compare_once(s))}
            sittings = [s for s, found in findings.items() if found.undrawn or found.duplicates]
            if not sittings or time.monotonic() > ends:
                return findings
            await asyncio.sleep(GLANCE_SECONDS)

    async def _compare_once(self, sitting: Sitting) -> Findings | None:
        shown, channel = set(sitting.facts), sitting.channel
        if sitting.table_ids:
            try:
                table: Table | None = await self.store.load(sitting.table_ids[0])
            except Refusal:
                return Findings({*shown, (ALWAYS, "the game")})
        else:
            slot = Place.shared(channel.id, channel.guild_id).slot
            table = await self.store.latest(sitting.kind, slot)
        if table is None:
            return None
        saved = sitting.drawn_from(table, self.games[sitting.kind])
        undrawn, duplicates = sitting.differences(table, saved)
        lost = sitting.missing_from(saved, shown)
        return Findings(lost, undrawn, duplicates, table.finished, bool(table.ai_to_act))


@contextlib.asynccontextmanager
async def auditing(database: Path, games: Mapping[str, Playable]) -> AsyncIterator[Audit]:
    store = Store(await open_database(database), {kind: cog.game for kind, cog in games.items()})
    try:
        yield Audit(store, games)
    finally:
        await store.close()


def copy_database(database: Path, folder: Path) -> Path:
    """Of a dead process. To open the original would repair it before the bot had to."""
    for file in (database, database.with_name(f"{database.name}-wal")):
        if file.exists():
            shutil.copy(file, folder)
    return folder / database.name


async def awaiting_the_ai(database: Path, games: Mapping[str, Playable]) -> set[int]:
    """The channels in which the AI is to move."""
    with TemporaryDirectory() as folder:
        async with auditing(copy_database(database, Path(folder)), games) as audit:
            tables = [await audit.store.load(table_id) for table_id in await audit.store.pending()]
    return {table.place.channel_id for table in tables if table.ai_to_act}
