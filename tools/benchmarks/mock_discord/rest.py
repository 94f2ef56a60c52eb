"""The mock's HTTP API: it keeps messages, records requests, and fails when told to."""

import itertools
import json
import re
import time
from collections.abc import Callable
from dataclasses import dataclass

from aiohttp import BodyPartReader, web

from tools.benchmarks.mock_discord.messages import Payload
from tools.benchmarks.mock_discord.world import BOT, LOADING, TOKEN, Channel, Interaction, World

APPLICATION = {
    **{"id": BOT["id"], "name": "Parlour", "description": "", "icon": None, "verify_key": ""},
    **{"bot_public": True, "bot_require_code_grant": False, "owner": BOT, "flags": 0},
}
REPLY, WAIT, DEFER_UPDATE, UPDATE, MODAL = 4, 5, 6, 7, 9
RETRY_AFTER = 0.05  # seconds, in a 429
COMMANDS = r"(/applications/\d+(?:/guilds/\d+)?/commands)"
MESSAGES = r"/channels/(\d+)/messages"
WEBHOOK = r"/webhooks/\d+/([^/]+)"


@dataclass
class Request:
    method: str
    path: str
    body: Payload  # with the query; an upload is kept as its name and size
    at: float  # by `time.perf_counter()`
    status: int = 200


@dataclass
class Failure(Exception):
    status: int
    code: int = 0


@dataclass
class Injected:
    pattern: str
    failure: Failure
    times: int
    after_effect: bool


class Rest:
    def __init__(self, world: World) -> None:
        self.requests: list[Request] = []
        self.listeners: list[Callable[[Request], None]] = []  # called before the bot hears back
        self._world = world
        self._injected: list[Injected] = []
        self._routes: dict[str, Callable[..., object]] = {
            "GET /users/@me": lambda _: BOT,
            "GET /oauth2/applications/@me": lambda _: APPLICATION,
            f"GET {COMMANDS}": lambda _, path: world.commands.get(path, []),
            f"PUT {COMMANDS}": self._register,
            rf"GET {MESSAGES}": self._history,
            rf"POST {MESSAGES}": lambda body, where: world.post(self._channel(where), body),
            rf"GET {MESSAGES}/(\d+)": lambda _, *ids: self._message(*ids),
            rf"PATCH {MESSAGES}/(\d+)": lambda body, *ids: world.edit(self._message(*ids), body),
            rf"DELETE {MESSAGES}/(\d+)": self._delete,
            rf"(?:PUT|DELETE) {MESSAGES}/(\d+)/reactions/.+": self._react,
            r"POST /interactions/\d+/([^/]+)/callback": self._acknowledge,
            rf"POST {WEBHOOK}": self._follow_up,
            rf"GET {WEBHOOK}/messages/(.+)": lambda _, *ids: self._reply(*ids),
            rf"PATCH {WEBHOOK}/messages/(.+)": self._edit_reply,
            rf"DELETE {WEBHOOK}/messages/(.+)": self._delete_reply,
        }

    def fail(self, pattern: str, status: int, times: int = 1, after_effect: bool = False) -> None:
        """Fail the next requests in whose `METHOD /path` the pattern is found."""
        self._injected.append(Injected(pattern, Failure(status), times, after_effect))

    async def handle(self, http: web.Request) -> web.Response:
        try:
            request = Request(http.method, http.path, await self._read(http), time.perf_counter())
        except ConnectionError:  # the bot was killed in mid-upload
            return web.Response(status=400)
        try:
            answer = self._answer(request, http.headers.get("Authorization"))
            request.status = 204 if answer is None else 200
        except Failure as failure:
            request.status = failure.status
            answer = {"code": failure.code, "message": "Failed", "retry_after": RETRY_AFTER}
        self.requests.append(request)
        for listener in self.listeners:
            listener(request)
        self._world.changed()
        if answer is None:
            return web.Response(status=204)
        # discord.py wants no charset, and takes a 429 without Via for a ban.
        headers = {"Content-Type": "application/json", "Via": "1.1 mock"}
        return web.Response(
            body=json.dumps(answer).encode(), status=request.status, headers=headers
        )

    async def _read(self, http: web.Request) -> Payload:
        if not http.content_type.startswith("multipart/"):
            sent = await http.json() if http.can_read_body else {}
            return {**http.query, **({"commands": sent} if isinstance(sent, list) else sent)}
        body: Payload = {}
        sizes = {}
        async for part in await http.multipart():
            assert isinstance(part, BodyPartReader)
            if part.name == "payload_json":
                body = json.loads(await part.read())
            else:
                sizes[part.name] = len(await part.read())
        for upload in body.get("attachments", ()):
            upload.update(size=sizes.get(f"files[{upload['id']}]", 0), url="", proxy_url="")
        return body

    def _answer(self, request: Request, authorization: str | None) -> object:
        line = f"{request.method} {request.path}"
        by_token = request.path.startswith(("/interactions/", "/webhooks/"))
        if not by_token and authorization != f"Bot {TOKEN}":
            raise Failure(401)
        injected = self._due(line)
        if injected and not injected.after_effect:
            raise injected.failure
        for pattern, route in self._routes.items():
            if found := re.fullmatch(pattern, line):
                answer = route(request.body, *found.groups())
                if injected:
                    raise injected.failure
                return answer
        raise Failure(404)

    def _due(self, line: str) -> Injected | None:
        for injected in self._injected:
            if injected.times and re.search(injected.pattern, line):
                injected.times -= 1
                return injected
        return None

    def _register(self, body: Payload, path: str) -> list[Payload]:
        added = {"id": "1", "application_id": BOT["id"], "version": "1"}
        self._world.commands[path] = [{**_without_defaults(c), **added} for c in body["commands"]]
        return self._world.commands[path]

    def _channel(self, channel_id: str) -> Channel:
        if int(channel_id) not in self._world.channels:
            raise Failure(404, 10003)
        return self._world.channels[int(channel_id)]

    def _message(self, channel_id: str, message_id: str) -> Payload:
        if message := self._channel(channel_id).messages.get(int(message_id)):
            return message
        raise Failure(404, 10008)

    def _history(self, query: Payload, channel_id: str) -> list[Payload]:
        messages, before = self._channel(channel_id).messages, int(query.get("before", 2**63))
        older = (messages[key] for key in reversed(messages) if key < before)
        return list(itertools.islice(older, int(query.get("limit", 50))))

    def _delete(self, _: Payload, channel_id: str, message_id: str) -> None:
        self._message(channel_id, message_id)
        del self._channel(channel_id).messages[int(message_id)]

    def _react(self, _: Payload, channel_id: str, message_id: str) -> None:
        self._message(channel_id, message_id)

    def _acknowledge(self, body: Payload, token: str) -> Payload:
        interaction = self._world.interactions.get(token)
        if interaction is None:
            raise Failure(404, 10062)
        if interaction.acknowledged_at is not None:
            raise Failure(400, 40060)
        interaction.acknowledged_at = time.perf_counter()
        kind, data = body["type"], body.get("data") or {}
        if kind in (REPLY, WAIT):
            flags = (data.get("flags") or 0) | (LOADING if kind == WAIT else 0)
            interaction.original = self._world.post(interaction.channel, {**data, "flags": flags})
            interaction.replies.append(interaction.original)
        elif kind in (DEFER_UPDATE, UPDATE) and interaction.message:
            interaction.original = self._world.edit(interaction.message, data)
        elif kind == MODAL:
            interaction.modal = data
        return {"interaction": {"id": str(interaction.id)}}

    def _acknowledged(self, token: str) -> Interaction:
        interaction = self._world.interactions.get(token)
        if interaction is None or interaction.acknowledged_at is None:
            raise Failure(404, 10015)
        return interaction

    def _follow_up(self, body: Payload, token: str) -> Payload:
        interaction = self._acknowledged(token)
        if interaction.original and interaction.original["flags"] & LOADING:
            return self._edit_reply(body, token, "@original")  # the first takes the wait's place
        interaction.replies.append(self._world.post(interaction.channel, body))
        return interaction.replies[-1]

    def _reply(self, token: str, message_id: str) -> Payload:
        interaction = self._acknowledged(token)
        replies = {"@original": interaction.original, **{m["id"]: m for m in interaction.replies}}
        if reply := replies.get(message_id):
            return reply
        raise Failure(404, 10008)

    def _edit_reply(self, body: Payload, token: str, message_id: str) -> Payload:
        reply = self._reply(token, message_id)
        reply["flags"] &= ~LOADING
        return self._world.edit(reply, body)

    def _delete_reply(self, _: Payload, token: str, message_id: str) -> None:
        reply, interaction = self._reply(token, message_id), self._acknowledged(token)
        interaction.channel.messages.pop(int(reply["id"]), None)
        interaction.replies = [other for other in interaction.replies if other is not reply]


def _without_defaults(item: Payload) -> Payload:
    """Discord answers without the fields that are false or empty."""
    kept = {key: value for key, value in item.items() if value is not False and value != []}
    if "options" in kept:
        kept["options"] = [_without_defaults(option) for option in kept["options"]]
    return kept
