"""The record of each server's daily posts."""

import datetime
from dataclasses import asdict, dataclass

from engines.days import DAY
from host.storage.shelf import Item, Shelf
from host.tables.table import Place

POSTS = "daily-posts:"
KEPT_DAYS = 3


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


async def forget_old_posts(shelf: Shelf, guild_id: int, today: datetime.date) -> None:
    await shelf.remove_named_before(f"{POSTS}{guild_id}", str(today - KEPT_DAYS * DAY))


async def is_posted_in(shelf: Shelf, place: Place, day: datetime.date) -> bool:
    """Whether that day's post stands in a channel."""
    post = await load_post(shelf, place.guild_id or 0, day)
    return bool(
        post and post.message_id and not post.deleted and post.channel_id == place.channel_id
    )
