"""The mock's gateway: a session for each shard, which can be dropped and resumed."""

import contextlib
import secrets
from collections import deque
from dataclasses import dataclass, field

from aiohttp import WSMsgType, web

from tools.benchmarks.mock_discord.messages import Payload
from tools.benchmarks.mock_discord.world import BOT, BOT_ID, TOKEN, World

DISPATCH, HEARTBEAT, IDENTIFY, RESUME = 0, 1, 2, 6
RECONNECT, INVALID_SESSION, HELLO, HEARTBEAT_ACK = 7, 9, 10, 11
UNKNOWN_ERROR, BAD_TOKEN, BAD_SHARD, TOO_FEW_SHARDS = 4000, 4004, 4010, 4011
REPLAYED = 1000  # events kept for a session that resumes


@dataclass
class Session:
    shard: int
    count: int
    intents: int
    socket: web.WebSocketResponse | None
    id: str = field(default_factory=secrets.token_hex)
    sequence: int = 0
    resumes: int = 0
    told: set[int] = field(default_factory=set)  # the servers that it has heard of
    recent: deque[Payload] = field(default_factory=lambda: deque(maxlen=REPLAYED))

    def serves(self, guild_id: int | None) -> bool:
        return ((guild_id or 0) >> 22) % self.count == self.shard

    async def dispatch(self, name: str, data: Payload) -> None:
        self.sequence += 1
        self.recent.append({"op": DISPATCH, "s": self.sequence, "t": name, "d": data})
        await self.send(self.recent[-1])

    async def send(self, event: Payload) -> None:
        if self.socket is not None:
            with contextlib.suppress(ConnectionError):  # the bot was killed
                await self.socket.send_json(event)

    async def drop(self) -> None:
        """Hang up. Events are kept for when the bot resumes."""
        socket, self.socket = self.socket, None
        if socket is not None:
            await socket.close(code=UNKNOWN_ERROR)


class Gateway:
    def __init__(self, world: World) -> None:
        self.sessions: dict[int, Session] = {}  # the newest of each shard
        self.least_shards = 1  # what Discord demands of a bot in this many servers
        self._world = world

    async def dispatch(self, guild_id: int | None, name: str, data: Payload) -> None:
        """With no session for the server's shard the event is lost, as on Discord."""
        for session in list(self.sessions.values()):
            if not session.serves(guild_id):
                continue
            if guild_id in self._world.guilds and guild_id not in session.told:
                session.told.add(guild_id)  # the bot was invited after it connected
                await session.dispatch("GUILD_CREATE", self._world.guild_payload(guild_id))
            await session.dispatch(name, data)

    async def close(self) -> None:
        for session in list(self.sessions.values()):
            await session.drop()

    async def handle(self, request: web.Request) -> web.WebSocketResponse:
        socket = web.WebSocketResponse(timeout=1)
        await socket.prepare(request)
        with contextlib.suppress(ConnectionError):
            await socket.send_json({"op": HELLO, "d": {"heartbeat_interval": 45_000}})
            async for message in socket:
                if message.type is WSMsgType.TEXT:
                    await self._hear(socket, message.json(), str(request.url.with_query(None)))
                    self._world.changed()
        for session in self.sessions.values():
            if session.socket is socket:
                session.socket = None
        self._world.changed()
        return socket

    async def _hear(self, socket: web.WebSocketResponse, event: Payload, url: str) -> None:
        if event["op"] == HEARTBEAT:
            await socket.send_json({"op": HEARTBEAT_ACK})
        elif event["op"] == IDENTIFY:
            await self._identify(socket, event["d"], url)
        elif event["op"] == RESUME:
            await self._resume(socket, event["d"])

    async def _identify(self, socket: web.WebSocketResponse, data: Payload, url: str) -> None:
        shard, count = data.get("shard", (0, 1))
        refusals = {
            BAD_TOKEN: data["token"] != TOKEN,
            BAD_SHARD: not 0 <= shard < count,
            TOO_FEW_SHARDS: count < self.least_shards,
        }
        if any(refusals.values()):
            await socket.close(code=next(code for code, applies in refusals.items() if applies))
            return
        session = Session(shard, count, data["intents"], socket)
        guilds = list(filter(session.serves, self._world.guilds))
        session.told.update(guilds)
        ready = {
            **{"user": BOT, "application": {"id": BOT_ID, "flags": 0}, "shard": [shard, count]},
            **{"session_id": session.id, "resume_gateway_url": url},
            "guilds": [{"id": str(guild_id), "unavailable": True} for guild_id in guilds],
        }
        await session.dispatch("READY", ready)
        for guild_id in guilds:
            guild = {**self._world.guild_payload(guild_id), "unavailable": False}
            await session.dispatch("GUILD_CREATE", guild)
        self.sessions = {n: other for n, other in self.sessions.items() if other.count == count}
        self.sessions[shard] = session

    async def _resume(self, socket: web.WebSocketResponse, data: Payload) -> None:
        session = next((s for s in self.sessions.values() if s.id == data["session_id"]), None)
        if session is None:
            await socket.send_json({"op": INVALID_SESSION, "d": False})
            return
        session.socket = socket
        for event in [event for event in session.recent if event["s"] > (data["seq"] or 0)]:
            await session.send(event)
        await session.dispatch("RESUMED", {})
        session.resumes += 1
