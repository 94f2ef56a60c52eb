"""What each route of the mock's HTTP API does to the world."""

import itertools
import time
from collections.abc import Callable

import discord

from tools.benchmarks.mock_discord.account import account_routes
from tools.benchmarks.mock_discord.limits import Limits
from tools.benchmarks.mock_discord.messages import Payload
from tools.benchmarks.mock_discord.requests import Failure, Request
from tools.benchmarks.mock_discord.world import EPHEMERAL, LOADING, Channel, Interaction, World

REPLY, WAIT, DEFER_UPDATE, UPDATE, SUGGEST, MODAL = 4, 5, 6, 7, 8, 9
UNKNOWN_CHANNEL, UNKNOWN_MESSAGE, UNKNOWN_WEBHOOK, UNKNOWN_INTERACTION = 10003, 10008, 10015, 10062
ALREADY_ACKNOWLEDGED, EXPIRED_TOKEN, INVALID_BODY = 40060, 50027, 50035
LONGEST_NONCE = 25
MESSAGES = r"/channels/(\d+)/messages"
WEBHOOK = r"/webhooks/\d+/([^/]+)"


class Routes:
    def __init__(self, world: World, limits: Callable[[], Limits]) -> None:
        self._world, self._limits = world, limits
        self._by_nonce: dict[str, Payload] = {}
        self._dismissed: set[str] = set()  # the ids of private messages that the bot deleted
        # Each is called with the request and its pattern's groups.
        self.by_pattern: dict[str, Callable[..., object]] = {
            **account_routes(world),
            rf"GET {MESSAGES}": self._history,
            rf"POST {MESSAGES}": self._send,
            rf"GET {MESSAGES}/(\d+)": lambda _, *ids: self._message(*ids),
            rf"PATCH {MESSAGES}/(\d+)": self._edit_message,
            rf"DELETE {MESSAGES}/(\d+)": self._delete,
            rf"(?:PUT|DELETE) {MESSAGES}/(\d+)/reactions/([^/]+)/@me": self._react,
            r"POST /interactions/\d+/([^/]+)/callback": self._acknowledge,
            rf"POST {WEBHOOK}": self._follow_up,
            rf"GET {WEBHOOK}/messages/(.+)": lambda _, *ids: self._reply(*ids),
            rf"PATCH {WEBHOOK}/messages/(.+)": self._edit_reply,
            rf"DELETE {WEBHOOK}/messages/(.+)": self._delete_reply,
        }

    def _post(self, request: Request, channel: Channel, body: Payload) -> Payload:
        request.message = self._world.post(channel, self._with_files(request, body, []))
        return request.message

    def _edit(self, request: Request, message: Payload, body: Payload) -> Payload:
        body = self._with_files(request, body, message["attachments"])
        request.message = self._world.edit(message, body)
        return request.message

    def _with_files(self, request: Request, body: Payload, had: list[Payload]) -> Payload:
        """A list of attachments names the uploads by number, and the files to keep by id."""
        if not body.get("attachments"):
            return body
        kept, files = {file["id"]: file for file in had}, []
        for listed in body["attachments"]:
            if (size := request.uploads.get(f"files[{listed['id']}]")) is not None:
                stored = {"id": str(self._world.new_id()), "size": size, "url": "", "proxy_url": ""}
                files.append({**listed, **stored})
            elif str(listed["id"]) in kept:
                files.append(kept[str(listed["id"])])
            else:
                raise Failure(400, INVALID_BODY)
        return {**body, "attachments": files}

    def _channel(self, channel_id: str) -> Channel:
        if int(channel_id) not in self._world.channels:
            raise Failure(404, UNKNOWN_CHANNEL)
        return self._world.channels[int(channel_id)]

    def _message(self, channel_id: str, message_id: str) -> Payload:
        if message := self._channel(channel_id).messages.get(int(message_id)):
            return message
        raise Failure(404, UNKNOWN_MESSAGE)

    def _history(self, request: Request, channel_id: str) -> list[Payload]:
        messages, query = self._channel(channel_id).messages, request.body
        before, limit = int(query.get("before", 2**63)), int(query.get("limit", 50))
        if "after" in query:  # the oldest of those, though they too come newest first
            return [messages[key] for key in messages if key > int(query["after"])][:limit][::-1]
        older = (messages[key] for key in reversed(messages) if key < before)
        return list(itertools.islice(older, limit))

    def _send(self, request: Request, channel_id: str) -> Payload:
        """A nonce is the author's in every channel, and outlasts its message's deletion."""
        channel, nonce = self._channel(channel_id), str(request.body.get("nonce", ""))
        if len(nonce) > LONGEST_NONCE:
            raise Failure(400, INVALID_BODY)
        earlier = self._by_nonce.get(nonce) if request.body.get("enforce_nonce") else None
        if earlier and _age(earlier["id"]) < self._limits().nonce_life:
            return {**earlier, "nonce": nonce}
        message = self._post(request, channel, request.body)
        if not nonce:
            return message
        self._by_nonce[nonce] = message
        return {**message, "nonce": nonce}

    def _edit_message(self, request: Request, channel_id: str, message_id: str) -> Payload:
        return self._edit(request, self._message(channel_id, message_id), request.body)

    def _delete(self, _: Request, channel_id: str, message_id: str) -> None:
        self._message(channel_id, message_id)
        del self._channel(channel_id).messages[int(message_id)]

    def _react(self, request: Request, channel_id: str, message_id: str, emoji: str) -> None:
        self._world.react(self._message(channel_id, message_id), emoji, request.method == "PUT")

    def _acknowledge(self, request: Request, token: str) -> Payload:
        interaction = self._world.interactions.get(token)
        if interaction and interaction.acknowledged_at is not None:
            raise Failure(400, ALREADY_ACKNOWLEDGED)
        if interaction is None or _age(interaction.id) > self._limits().to_acknowledge:
            raise Failure(404, UNKNOWN_INTERACTION)
        kind, data = request.body["type"], request.body.get("data") or {}
        if kind in (REPLY, WAIT):
            flags = (data.get("flags") or 0) | (LOADING if kind == WAIT else 0)
            reply = self._post(request, interaction.channel, {**data, "flags": flags})
            interaction.original = reply
            interaction.replies.append(reply)
        elif kind == UPDATE:
            interaction.original = self._edit(request, self._still_there(interaction.message), data)
        elif kind == DEFER_UPDATE:
            interaction.original = interaction.message
        elif kind == SUGGEST:
            interaction.choices = data["choices"]
        elif kind == MODAL:
            interaction.modal = data
        interaction.acknowledged_at = request.at
        return _callback_response(interaction, kind, request.message)

    def _acknowledged(self, token: str) -> Interaction:
        interaction = self._world.interactions.get(token)
        if interaction is None or interaction.acknowledged_at is None:
            raise Failure(404, UNKNOWN_WEBHOOK)
        if _age(interaction.id) > self._limits().token_life:
            raise Failure(401, EXPIRED_TOKEN)
        return interaction

    def _follow_up(self, request: Request, token: str) -> Payload:
        interaction = self._acknowledged(token)
        wait = interaction.original
        if wait and wait["flags"] & LOADING and wait["id"] not in self._dismissed:
            return self._edit_reply(request, token, "@original")  # the first takes its place
        interaction.replies.append(self._post(request, interaction.channel, request.body))
        return interaction.replies[-1]

    def _reply(self, token: str, message_id: str) -> Payload:
        """A token reaches the message that was tapped or its first reply, and its follow-ups."""
        interaction = self._acknowledged(token)
        if message_id == "@original":
            return self._still_there(interaction.original)
        reached = filter(None, [interaction.original, *interaction.replies])
        return self._still_there(next((m for m in reached if m["id"] == message_id), None))

    def _still_there(self, message: Payload | None) -> Payload:
        if message is None or message["id"] in self._dismissed or self._world.is_deleted(message):
            raise Failure(404, UNKNOWN_MESSAGE)
        return message

    def _edit_reply(self, request: Request, token: str, message_id: str) -> Payload:
        reply = self._edit(request, self._reply(token, message_id), request.body)
        reply["flags"] &= ~LOADING
        return reply

    def _delete_reply(self, _: Request, token: str, message_id: str) -> None:
        reply, interaction = self._reply(token, message_id), self._acknowledged(token)
        self._dismissed.add(reply["id"])
        interaction.channel.messages.pop(int(reply["id"]), None)
        interaction.replies = [other for other in interaction.replies if other is not reply]


def _age(snowflake: int | str) -> float:
    made = discord.utils.snowflake_time(int(snowflake))
    return time.time() - made.timestamp()


def _callback_response(interaction: Interaction, kind: int, message: Payload | None) -> Payload:
    about: Payload = {"id": str(interaction.id)}
    if message is None:
        return {"interaction": about}
    about["response_message_id"] = message["id"]
    about["response_message_loading"] = bool(message["flags"] & LOADING)
    about["response_message_ephemeral"] = bool(message["flags"] & EPHEMERAL)
    if kind == WAIT:
        return {"interaction": about}
    return {"interaction": about, "resource": {"type": kind, "message": message}}
