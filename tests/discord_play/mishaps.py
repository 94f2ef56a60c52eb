"""Discord's failures, each beginning at a chosen request of the simulated server."""

from dataclasses import dataclass, field
from functools import partial

import aiohttp
import discord
import pytest
from simcord.backend.errors import BackendError
from simcord.backend.models import Overwrite
from simcord.http import router

from host.play.drawing import RETRY_SECONDS
from tests.discord_play.running import gateway


@dataclass
class Request:
    method: str
    path: str
    json: object
    done: bool = False  # Discord acted on it, whatever it answered
    answered: bool = False

    @property
    def is_an_answer(self):
        return self.path.startswith(("/interactions/", "/webhooks/"))

    @property
    def draws(self):
        """Through a channel, or through a tap's token."""
        return not self.is_an_answer or self.method == "PATCH"

    @property
    def posts(self):
        return self.method == "POST" and not self.is_an_answer

    @property
    def pings(self):
        return self.done and self.posts and bool(self.json.get("allowed_mentions", {}).get("users"))


class Mishap:
    """It begins at one of the requests that it `concerns`, and meets those that follow."""

    def __init__(self, room):
        self.room, self.server, self.env = room, room.server, room.server.env
        self.met = 0

    def concerns(self, request):
        return True

    def meet(self, request, send):
        return send()

    async def end(self):
        """What puts it right."""
        await self.env.advance_time(RETRY_SECONDS[0])


def fail(status, code=0):
    raise BackendError(status, code, "Failed")


class RateLimited(Mishap):
    """For longer than discord.py's own five attempts."""

    def meet(self, request, send):
        return send() if self.met else fail(429)


class ErrorAfterActing(Mishap):
    def meet(self, request, send):
        answer = send()
        return answer if self.met else fail(503)


class AnswerLost(Mishap):
    def concerns(self, request):
        return request.posts

    def meet(self, request, send):
        answer = send()
        if not self.met:
            raise aiohttp.ServerDisconnectedError
        return answer


class Outage(Mishap):
    def meet(self, request, send):
        fail(502)

    async def end(self):
        await gateway(self.server, "resumed")


class ExpiredInteraction(Mishap):
    def concerns(self, request):
        return request.is_an_answer

    def meet(self, request, send):
        fail(404, 10062 if request.path.endswith("/callback") else 10015)


class MessageDeleted(Mishap):
    def concerns(self, request):
        return request.method in ("PATCH", "DELETE")

    def meet(self, request, send):
        if not self.met:
            backend, (_, _, _, token, *_, last) = self.env.backend, request.path.split("/")
            tapped = last == "@original" and backend.interaction_by_token(token).message_id
            backend.delete_message(self.room.channel.id, tapped or int(last))
        return send()


class TooManyEdits(Mishap):
    def concerns(self, request):
        return request.method == "PATCH"

    def meet(self, request, send):
        fail(400, 30046)


class Locked(Mishap):
    def concerns(self, request):
        return request.method != "GET" and request.draws

    def meet(self, request, send):
        fail(400, 160005 if request.posts else 50083)

    async def end(self):
        await thread_reopens(self.room)


class Archived(Locked):
    """A new message reopens a thread."""

    reopened = False

    def meet(self, request, send):
        self.reopened |= request.posts
        return send() if self.reopened else fail(400, 50083)


class PermissionLost(Mishap):
    def concerns(self, request):
        return request.path.startswith("/channels/")

    def meet(self, request, send):
        fail(403, 50013)

    async def end(self):
        backend, channel_id = self.env.backend, self.room.channel.id
        if backend.get_channel(channel_id).overwrites:
            backend.delete_overwrite(channel_id, backend.bot_user.id)
        else:
            allow = discord.Permissions(send_messages=True).value
            backend.set_overwrite(channel_id, Overwrite(backend.bot_user.id, 1, allow, 0))
        await self.env.settle()


class ChannelDeleted(Mishap):
    def concerns(self, request):
        return request.draws

    def meet(self, request, send):
        fail(404, 10003)


class Removed(Mishap):
    def meet(self, request, send):
        return fail(404, 10015) if request.is_an_answer else fail(403, 50001)

    async def end(self):
        await gateway(self.server, "guild_join", self.env.bot.get_guild(self.room.place.guild_id))


async def thread_reopens(room):
    data = {"id": room.channel.id, "type": 11, "guild_id": room.place.guild_id, "parent_id": 1}
    event = discord.RawThreadUpdateEvent({**data, "thread_metadata": {"archived": False}})
    await gateway(room.server, "raw_thread_update", event)


@dataclass
class Wire:
    """Stands between the bot and the simulated server."""

    dispatch: object
    requests: list = field(default_factory=list)
    mishap: Mishap | None = None
    first: int = 0

    def arm(self, mishap, first=0):
        self.requests, self.mishap, self.first = [], mishap, first

    def mend(self):
        self.mishap = None

    def __call__(self, backend, method, path, **details):
        self.requests.append(request := Request(method, path, details.get("json")))

        def send():
            answer = self.dispatch(backend, method, path, **details)
            request.done = True
            return answer

        concerned = self.mishap and self.mishap.concerns(request)
        if not concerned or sum(map(self.mishap.concerns, self.requests)) <= self.first:
            answer = send()
        else:
            try:
                answer = self.mishap.meet(request, send)
            finally:
                self.mishap.met += 1
        request.answered = True
        return answer


@pytest.fixture
def wire(server, monkeypatch):
    monkeypatch.setattr(router, "dispatch", wire := Wire(router.dispatch))
    settle = partial(server.env._settle_internal, idle=0.004)  # hundreds of cases wait for it
    monkeypatch.setattr(server.env, "_settle_internal", settle)
    return wire
