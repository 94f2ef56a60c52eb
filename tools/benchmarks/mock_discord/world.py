"""What the mock knows: servers, channels, messages, commands and interactions."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TypeVar

import discord

from tools.benchmarks.mock_discord.messages import Payload, controls_of

Found = TypeVar("Found")

TOKEN = "good.token"
BOT_ID = "7"  # the application's too
EPHEMERAL, LOADING = 1 << 6, 1 << 7
INVITED_WITH = 274878024768


def user_payload(user_id: object, name: str) -> Payload:
    return {"id": str(user_id), "username": name, "discriminator": "0", "avatar": None}


BOT = {**user_payload(BOT_ID, "Parlour"), "bot": True}


@dataclass
class Channel:
    id: int
    guild_id: int | None  # None for a DM
    permissions: int = INVITED_WITH  # the bot's, as interactions report them
    messages: dict[int, Payload] = field(default_factory=dict)  # the public ones, oldest first
    parent: "Channel | None" = None  # of a thread

    def showing(self, label: str) -> Payload | None:
        """The newest message with a button of this label."""
        for message in reversed(self.messages.values()):
            if any(control.get("label") == label for control in controls_of(message)):
                return message
        return None

    def payload(self) -> Payload:
        if self.guild_id is None:
            return {"id": str(self.id), "type": 1}
        place = {"guild_id": str(self.guild_id), "name": "games", "position": 0}
        if self.parent is None:
            return {"id": str(self.id), "type": 0, **place}
        metadata: Payload = {"archived": False, "locked": False, "auto_archive_duration": 1440}
        metadata["archive_timestamp"] = discord.utils.snowflake_time(self.id).isoformat()
        return {
            **{"id": str(self.id), "type": 11, **place, "thread_metadata": metadata},
            **{"parent_id": str(self.parent.id), "owner_id": BOT_ID},
            **{"message_count": len(self.messages), "member_count": 1},
        }


@dataclass
class Interaction:
    """Times are `time.perf_counter()`'s."""

    id: int
    token: str
    channel: Channel
    message: Payload | None  # the one that was tapped
    acknowledged_at: float | None = None
    original: Payload | None = None  # what `@original` means
    replies: list[Payload] = field(default_factory=list)
    modal: Payload | None = None
    choices: list[Payload] | None = None  # the answer to a request for suggestions

    @property
    def answer(self) -> Payload | None:
        """The latest reply, unless that still shows as a wait."""
        return next((m for m in reversed(self.replies) if not m["flags"] & LOADING), None)


class World:
    def __init__(self) -> None:
        self.guilds: dict[int, list[Channel]] = {}
        self.channels: dict[int, Channel] = {}
        self.commands: dict[str, list[Payload]] = {}  # by the path that they were put to
        self.interactions: dict[str, Interaction] = {}  # by token
        self.files: dict[int, bytes] = {}  # what people have attached, by id
        self.url = ""  # where the mock listens
        self._last_id = 0
        self._waiting: set[asyncio.Event] = set()

    def new_id(self) -> int:
        now = discord.utils.time_snowflake(discord.utils.utcnow())
        self._last_id = max(now, self._last_id + 1)
        return self._last_id

    def add_guild(self, shard: int | None = None, of: int = 1) -> int:
        """A server on that shard, or else on each in turn."""
        moment = (max(self.guilds, default=10**17) >> 22) + 1
        guild_id = (moment if shard is None else moment + (shard - moment) % of) << 22
        self.guilds[guild_id] = []
        return guild_id

    def add_channel(self, guild_id: int | None = None) -> Channel:
        """In that server, or else in a new one."""
        guild_id = guild_id or self.add_guild()
        channel = self.add_dm()
        channel.guild_id = guild_id
        self.guilds[guild_id].append(channel)
        return channel

    def add_thread(self, parent: Channel) -> Channel:
        thread = self.add_channel(parent.guild_id)
        thread.parent = parent
        return thread

    def add_dm(self) -> Channel:
        channel = Channel(self.new_id(), None)
        self.channels[channel.id] = channel
        return channel

    def guild_payload(self, guild_id: int) -> Payload:
        places = self.guilds[guild_id]
        return {
            **{"id": str(guild_id), "name": "A server", "member_count": 1},
            "channels": [place.payload() for place in places if not place.parent],
            "threads": [place.payload() for place in places if place.parent],
        }

    def attach(self, name: str, content: bytes) -> Payload:
        file_id = self.new_id()
        self.files[file_id] = content
        url = f"{self.url}/attachments/{file_id}/file"
        details = {"filename": name, "size": len(content), "url": url, "proxy_url": url}
        return {"id": str(file_id), **details}

    def post(self, channel: Channel, body: Payload) -> Payload:
        message_id = self.new_id()
        message = {
            **{"id": str(message_id), "channel_id": str(channel.id), "author": BOT, "type": 0},
            **{"content": "", "embeds": [], "components": [], "attachments": []},
            "flags": body.get("flags") or 0,
        }
        if not self.edit(message, body)["flags"] & EPHEMERAL:
            channel.messages[message_id] = message
        return message

    def edit(self, message: Payload, body: Payload) -> Payload:
        for key in ("content", "embeds", "components", "attachments"):
            if key in body:
                message[key] = body[key] or ("" if key == "content" else [])
        return message

    def react(self, message: Payload, emoji: str, on: bool) -> None:
        """Add or remove the bot's own reaction."""
        kept = [each for each in message.get("reactions", ()) if each["emoji"]["name"] != emoji]
        added = {"emoji": {"id": None, "name": emoji}, "count": 1, "me": True}
        message["reactions"] = [*kept, added] if on else kept

    def is_deleted(self, message: Payload) -> bool:
        """Of a public message: whether it has left its channel."""
        channel = self.channels.get(int(message["channel_id"]))
        there = channel is not None and int(message["id"]) in channel.messages
        return not (there or message["flags"] & EPHEMERAL)

    def changed(self) -> None:
        for event in self._waiting:
            event.set()

    async def until(self, look: Callable[[], Found | None], patience: float = 60) -> Found:
        """What `look` returns, once that is true. It looks again whenever the bot has acted."""
        event = asyncio.Event()
        self._waiting.add(event)
        try:
            async with asyncio.timeout(patience):
                while not (found := look()):
                    event.clear()
                    await event.wait()
            return found
        finally:
            self._waiting.discard(event)
