"""What a server has chosen with `/settings`."""

import datetime
from dataclasses import asdict, dataclass, field, fields
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

import sqlalchemy as sql

from engines.game import Json
from engines.stored import from_json
from host.database import schema
from host.database.connections import fetch
from host.storage.shelf import Item, Shelf
from host.storage.store import Store

SCOPE = "settings:"
KEY = "server"


@dataclass(frozen=True)
class ServerSettings:
    time_zone: str = "UTC"
    channels: tuple[int, ...] = ()  # where games may run; with none, anywhere
    daily_channel: int | None = None
    daily_hour: int = 9
    daily_role: int | None = None  # which the post mentions
    game_defaults: Json = field(default_factory=dict)  # for the games to read

    @property
    def zone(self) -> datetime.tzinfo:
        try:
            return ZoneInfo(self.time_zone)
        except ZoneInfoNotFoundError:  # the database has moved to a machine that lacks it
            return datetime.UTC

    def date_at(self, now: float) -> datetime.date:
        return datetime.datetime.fromtimestamp(now, self.zone).date()

    def start_of(self, day: datetime.date) -> float:
        return datetime.datetime.combine(day, datetime.time(), self.zone).timestamp()

    def daily_time(self, day: datetime.date) -> float:
        """An hour that the clocks repeat is its first; one that they skip is the next."""
        return datetime.datetime.combine(day, datetime.time(self.daily_hour), self.zone).timestamp()


async def load_server_settings(shelf: Shelf, guild_id: int | None) -> ServerSettings:
    """A DM has the defaults."""
    item = None if guild_id is None else await shelf.get(f"{SCOPE}{guild_id}", KEY)
    return _from_json(item.data) if item else ServerSettings()


async def save_server_settings(shelf: Shelf, guild_id: int, settings: ServerSettings) -> None:
    own = asdict(settings)
    defaults = own.pop("game_defaults")
    await shelf.replace(f"{SCOPE}{guild_id}", Item(KEY, {**defaults, **own}))


async def servers_with_a_daily_post(store: Store) -> list[int]:
    """Of those that this process serves."""
    shelf = schema.shelf
    query = sql.select(shelf).where(shelf.c.scope.startswith(SCOPE), shelf.c.key == KEY)
    posting = [row for row in await fetch(store.engine, query) if row["data"].get("daily_channel")]
    servers = (int(row["scope"].removeprefix(SCOPE)) for row in posting)
    return [guild_id for guild_id in servers if store.shards.owns(guild_id)]


def _from_json(data: Json) -> ServerSettings:
    """The games' defaults are stored beside the host's own settings."""
    names = {each.name for each in fields(ServerSettings)}
    own = {name: value for name, value in data.items() if name in names}
    defaults = {name: value for name, value in data.items() if name not in own}
    return from_json({**own, "game_defaults": defaults}, ServerSettings)
