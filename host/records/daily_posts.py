"""The record of each server's daily posts."""

import datetime
from dataclasses import asdict, dataclass

from engines.days import DAY
from host.storage.shelf import Item, Shelf
from host.storage.store import Store
from host.tables.table import Place

POSTS = "daily-posts:"
KEPT_DAYS = 14  # to tell which post is a week's first
STALE = "daily-posts-stale"  # servers with new results that another process has saved
MOST_STALE = 10_000


@dataclass(frozen=True)
class Post:
    """Saved before it is sent, so that a crash in between is known of."""

    channel_id: int
    message_id: int | None = None
    digest: str = ""
    deleted: bool = False


async def load_post(shelf: Shelf, guild_id: int, day: datetime.date) -> Post | None:
    item = await shelf.get(f"{POSTS}{guild_id}", day.isoformat())
    return Post(**item.data) if item else None


async def save_post(shelf: Shelf, guild_id: int, day: datetime.date, post: Post) -> None:
    await shelf.replace(f"{POSTS}{guild_id}", Item(str(day), asdict(post), str(day)))


async def last_posted_before(
    shelf: Shelf, guild_id: int, day: datetime.date
) -> datetime.date | None:
    items = await shelf.search(f"{POSTS}{guild_id}", "", 2 * KEPT_DAYS)
    sent = (datetime.date.fromisoformat(i.key) for i in items if Post(**i.data).message_id)
    return max((date for date in sent if date < day), default=None)


async def mark_stale(shelf: Shelf, guild_id: int) -> None:
    await shelf.replace(STALE, Item(str(guild_id), {}))


async def take_stale(store: Store) -> list[int]:
    """Those of this process's servers that have been marked, which then no longer are."""
    marked = (int(item.key) for item in await store.shelf.search(STALE, "", MOST_STALE))
    ours = filter(store.shards.owns, marked)
    return [guild_id for guild_id in ours if await store.shelf.remove(STALE, str(guild_id))]


async def forget_old_posts(shelf: Shelf, guild_id: int, today: datetime.date) -> None:
    await shelf.remove_named_before(f"{POSTS}{guild_id}", str(today - KEPT_DAYS * DAY))


async def is_posted_in(shelf: Shelf, place: Place, day: datetime.date) -> bool:
    """Whether that day's post stands in a channel."""
    post = await load_post(shelf, place.guild_id or 0, day)
    return bool(
        post and post.message_id and not post.deleted and post.channel_id == place.channel_id
    )
