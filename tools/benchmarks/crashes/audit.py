"""After a restart: does the bot carry on unasked, and does it still know all that it showed?

The database says when to look and what was due, and never what was shown.
"""

import asyncio
import contextlib
import re
import shutil
import sqlite3
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from engines.game import AnyGame
from host.database.opening import open_database
from host.storage.store import Store
from tools.benchmarks.crashes.sitting import Key, Sitting
from tools.benchmarks.mock_discord.messages import Payload, taps_of, text_of

GRACE_SECONDS = 30.0  # past a deadline, on a busy machine
ROUNDING_SECONDS = 1.0
GLANCE_SECONDS = 0.05


def deadline_of(sitting: Sitting) -> int | None:
    """The countdown on show."""
    for page in sitting.pages.values():
        if found := re.search(r"Time runs out <t:(\d+)", text_of(page)):
            return int(found[1])
    return None


def timeouts_of(sitting: Sitting) -> int:
    return sum("out of time" in fact for fact in sitting.facts.values())


async def runs_out(sitting: Sitting) -> bool:
    """Whether the turn on show times out, and not before its countdown says."""
    before, promised = timeouts_of(sitting), deadline_of(sitting) or 0

    def timed_out() -> bool:
        nonlocal promised
        if timeouts_of(sitting) > before:
            return True
        if turn_of(sitting) == turn:  # the time that the bot was down is given back
            promised = deadline_of(sitting) or promised
        return False

    turn, seconds = turn_of(sitting), float(str(sitting.options["timer"]))
    with contextlib.suppress(TimeoutError):
        await sitting.ann.world.until(timed_out, seconds + GRACE_SECONDS)
        return time.time() > promised - ROUNDING_SECONDS
    return False


def turn_of(sitting: Sitting) -> int:
    return max(tap.turn for page in sitting.pages.values() for tap in taps_of(page))


async def redraw(sitting: Sitting) -> list[Payload]:
    """Press Board, which posts the saved game afresh. Nothing, if the bot refuses."""
    page = next(page for page in sitting.pages.values() if taps_of(page))
    asked = await sitting.tap(sitting.ann, page, "board").send()

    sitting.redrawn_after = asked.id

    def fresh() -> dict[str, Payload]:
        return {name: page for name, page in sitting.pages.items() if int(page["id"]) > asked.id}

    await sitting.ann.world.until(lambda: asked.answer or fresh().keys() & sitting.last_pages)
    return list(fresh().values())


async def compare(sitting: Sitting) -> tuple[set[Key], set[Key]]:
    """What was shown and is not saved, and what is saved and had not been shown."""
    shown, timeouts, deadline = set(sitting.facts), timeouts_of(sitting), deadline_of(sitting)
    missing = sitting.missing_from(await redraw(sitting))
    if timeouts_of(sitting) > timeouts or (deadline and deadline < time.time() + ROUNDING_SECONDS):
        return missing & shown, set()  # the game moved on as it was drawn
    return missing, sitting.facts.keys() - shown


def duplicates_in(sitting: Sitting) -> int:
    """The messages that a redraw has left behind, but for one telling of each round's result."""
    pages = [sitting.read(message).page for message in sitting.channel.messages.values()]
    newest = sitting.redrawn_after
    old = [page for page, key in zip(pages, sitting.channel.messages, strict=True) if key < newest]
    return len(old) - len({page for page in old if page.startswith("round")})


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
