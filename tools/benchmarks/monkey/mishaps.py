"""What goes wrong around the players: Discord's errors, deleted messages and a lost gateway."""

from random import Random

import discord

from tools.benchmarks.mock_discord.requests import Request
from tools.benchmarks.mock_discord.server import MockDiscord
from tools.benchmarks.mock_discord.world import INVITED_WITH, Channel, user_payload
from tools.benchmarks.monkey.record import Record

SEND, EDIT = r"POST /channels/\d+/messages$", r"PATCH /channels/\d+/messages/"
CHANNEL, CALLBACK, WEBHOOK = " /channels/", "/callback$", " /webhooks/"
UNKNOWN_MESSAGE, MISSING_PERMISSIONS = 10008, 50013
# Which requests fail, with what status and which of Discord's codes.
ERRORS = (
    *((where, status, 0) for where in (CHANNEL, CALLBACK, WEBHOOK) for status in (500, 503, 429)),
    *((SEND, 502, 0), (SEND, 403, 400001), (SEND, 403, 50007), (CHANNEL, 403, 50001)),
    *((EDIT, 404, UNKNOWN_MESSAGE), (EDIT, 429, 30046), (EDIT, 400, 50083)),
    *((CALLBACK, 404, 10062), (WEBHOOK, 404, 10015), (WEBHOOK, 401, 50027)),
    *(("PATCH /webhooks/", 404, UNKNOWN_MESSAGE), ("PATCH /webhooks/", 400, 50083)),
    ("PUT .*/reactions/", 403, MISSING_PERMISSIONS),
)
CHAT_LINES = 6  # enough to bury a table


class Mishaps:
    def __init__(self, mock: MockDiscord, rng: Random, record: Record) -> None:
        self._mock, self._rng, self._record = mock, rng, record
        mock.rest.listeners.append(self._make_it_true)

    async def strike(self, channel: Channel) -> None:
        mishaps = (self._fail, self._delete_message, self._chat, self._forbid, self._drop_gateway)
        [mishap] = self._rng.choices(mishaps, (12, 3, 2, 1, 1))
        await mishap(channel)

    async def heal(self) -> None:
        """The events make the bot try again at once, where it would otherwise wait a while."""
        world, gateway = self._mock.world, self._mock.gateway
        self._mock.rest.heal()
        for channel in world.channels.values():
            channel.permissions = INVITED_WITH
        for guild_id in world.guilds:
            available = {**world.guild_payload(guild_id), "unavailable": False}
            await gateway.dispatch(guild_id, "GUILD_CREATE", available)

    async def _fail(self, _: Channel) -> None:
        pattern, status, code = self._rng.choice(ERRORS)
        after_effect = status >= 500 and self._rng.random() < 0.5
        self._mock.rest.fail(pattern, status, self._rng.randint(1, 2), after_effect, code=code)

    async def _delete_message(self, channel: Channel) -> None:
        if channel.guild_id and channel.messages:
            self._delete(channel, self._rng.choice(list(channel.messages)[-3:]))

    async def _chat(self, channel: Channel) -> None:
        self._record.note(f"People chat in {channel.id}")
        for _ in range(CHAT_LINES):
            line = self._mock.world.post(channel, {"content": "Hello"})
            line["author"] = user_payload(1, "Somebody")

    async def _forbid(self, channel: Channel) -> None:
        if channel.guild_id:
            self._record.note(f"The bot loses its permissions in {channel.id}")
            self._record.happened["permissions lost"] += 1
            channel.permissions = discord.Permissions(view_channel=True).value
            pattern = f"(POST|PUT) /channels/{channel.id}/"
            self._mock.rest.fail(pattern, 403, times=10**6, code=MISSING_PERMISSIONS)

    async def _drop_gateway(self, _: Channel) -> None:
        self._record.note("The gateway drops")
        self._record.happened["gateway drops"] += 1
        await self._mock.gateway.close()

    def _make_it_true(self, request: Request) -> None:
        """A public message that Discord has called unknown is gone."""
        if not (request.injected and request.code == UNKNOWN_MESSAGE):
            return
        world, last = self._mock.world, request.path.rsplit("/", 1)[-1]
        if last == "@original":
            original = world.interactions[request.path.split("/")[3]].original
            last = original["id"] if original else "0"
        for channel in world.channels.values():
            if int(last) in channel.messages:
                self._delete(channel, int(last))

    def _delete(self, channel: Channel, message_id: int) -> None:
        self._record.note(f"Message {message_id} is deleted")
        self._record.happened["messages deleted"] += 1
        self._record.deleted(channel.messages.pop(message_id))
