"""Each server's votes for a day's favourite entry: one for each person and date."""

import datetime

from engines.days import DAY
from host.database.connections import execute
from host.database.schema import shelf as shelved
from host.storage.shelf import Item, Shelf
from host.storage.store import Store

VOTES = "favourite-votes:"
KEPT_DAYS = 30
MOST_VOTES = 100_000  # that are counted, of one server's day


async def cast_vote(
    shelf: Shelf, guild_id: int, day: datetime.date, person_id: int, mark: str
) -> None:
    """In place of any earlier one. `mark` stands for an entry, on that day alone."""
    vote = Item(f"{day}:{person_id}", {"for": mark}, str(day), owner_id=person_id)
    await shelf.replace(f"{VOTES}{guild_id}", vote)


async def vote_of(shelf: Shelf, guild_id: int, day: datetime.date, person_id: int) -> str | None:
    vote = await shelf.get(f"{VOTES}{guild_id}", f"{day}:{person_id}")
    return str(vote.data["for"]) if vote else None


async def votes_of_day(shelf: Shelf, guild_id: int, day: datetime.date) -> list[str]:
    votes = await shelf.named(f"{VOTES}{guild_id}", str(day), MOST_VOTES)
    return [vote.data["for"] for vote in votes]


async def void_votes(shelf: Shelf, guild_id: int, mark: str) -> None:
    await shelf.remove_marked(f"{VOTES}{guild_id}", "for", mark)


def oldest_kept(now: float) -> datetime.date:
    return datetime.datetime.fromtimestamp(now, datetime.UTC).date() - KEPT_DAYS * DAY


async def delete_old_votes(store: Store, now: float) -> None:
    is_old = shelved.c.scope.startswith(VOTES) & (shelved.c.name < str(oldest_kept(now)))
    await execute(store.engine, shelved.delete().where(is_old))
