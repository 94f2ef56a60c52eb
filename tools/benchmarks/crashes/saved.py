"""Glimpses of the database. They say when to look and what was due, and never what was shown."""

import asyncio
import contextlib
import shutil
import sqlite3
from pathlib import Path
from tempfile import TemporaryDirectory

from engines.game import AnyGame
from host.database.opening import open_database
from host.storage.store import Store

GLANCE_SECONDS = 0.05


def copy_database(database: Path, folder: Path) -> Path:
    """Of a dead process. To open the original would repair it before the bot had to."""
    for file in (database, database.with_name(f"{database.name}-wal")):
        if file.exists():
            shutil.copy(file, folder)
    return folder / database.name


async def awaiting_the_ai(database: Path, kinds: dict[str, AnyGame]) -> set[int]:
    """The channels in which the AI is to move."""
    with TemporaryDirectory() as folder:
        store = Store(await open_database(copy_database(database, Path(folder))), kinds)
        try:
            tables = [await store.load(table_id) for table_id in await store.pending()]
        finally:
            await store.close()
    return {table.place.channel_id for table in tables if table.ai_to_act}


async def comes_to_rest(database: Path, patience: float) -> bool:
    """Wait until the running bot has nothing left to draw or to think about."""
    with contextlib.closing(sqlite3.connect(database)) as connection:
        for _ in range(round(patience / GLANCE_SECONDS)):
            if not connection.execute("SELECT 1 FROM games WHERE pending").fetchall():
                return True
            await asyncio.sleep(GLANCE_SECONDS)
    return False
