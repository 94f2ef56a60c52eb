"""A player on the mock. Each action returns once it is sent, without waiting for the bot."""

import secrets
from collections.abc import Sequence
from dataclasses import dataclass, field

from tools.benchmarks.mock_discord.gateway import Gateway
from tools.benchmarks.mock_discord.messages import Payload, controls_of
from tools.benchmarks.mock_discord.world import BOT_ID, Channel, Interaction, World, user_payload

COMMAND, COMPONENT, AUTOCOMPLETE, MODAL_SUBMIT = 2, 3, 4, 5
SUBCOMMAND, BUTTON, SELECT, TEXT_INPUT, LABEL = 1, 2, 3, 4, 18
STRING, INTEGER, BOOLEAN, USER, CHANNEL, ROLE, NUMBER, ATTACHMENT = 3, 4, 5, 6, 7, 8, 10, 11
PLAIN_OPTIONS = {str: STRING, int: INTEGER, bool: BOOLEAN, float: NUMBER}


@dataclass(frozen=True)
class File:
    name: str
    content: bytes = field(repr=False)


@dataclass(frozen=True)
class Role:
    id: int  # a server's own is that of @everyone


@dataclass
class Person:
    world: World
    gateway: Gateway
    id: int
    name: str
    permissions: int = 0  # in every server

    async def slash(self, channel: Channel, command: str, /, **options: object) -> Interaction:
        """An option may also be a `Person`, a `Channel`, a `Role` or a `File`."""
        return await self._send(channel, COMMAND, self._command(command, options))

    async def autocomplete(
        self, channel: Channel, command: str, typing: str, /, **options: object
    ) -> Interaction:
        """Ask for suggestions for the option called `typing`."""
        return await self._send(channel, AUTOCOMPLETE, self._command(command, options, typing))

    async def click(self, message: Payload, label: str) -> Interaction:
        button = next(c for c in controls_of(message) if c.get("label") == label)
        return await self.tap(message, button["custom_id"])

    async def tap(self, message: Payload, custom_id: str) -> Interaction:
        """By id, which may be of a button that has since left the message."""
        data = {"custom_id": custom_id, "component_type": BUTTON}
        return await self._send(self._channel_of(message), COMPONENT, data, message)

    async def select(self, message: Payload, custom_id: str, values: Sequence[str]) -> Interaction:
        data = {"custom_id": custom_id, "component_type": SELECT, "values": list(values)}
        return await self._send(self._channel_of(message), COMPONENT, data, message)

    async def submit(self, opener: Interaction, /, **fields: str) -> Interaction:
        """Fill in the modal that answered an interaction."""
        assert opener.modal
        components = [
            {"type": LABEL, "component": {"type": TEXT_INPUT, "custom_id": name, "value": value}}
            for name, value in fields.items()
        ]
        data = {"custom_id": opener.modal["custom_id"], "components": components}
        return await self._send(opener.channel, MODAL_SUBMIT, data, opener.message)

    async def react(self, message: Payload, emoji: str, on: bool = True) -> None:
        channel = self._channel_of(message)
        event = {
            **{"user_id": str(self.id), "channel_id": str(channel.id), "message_id": message["id"]},
            **{"emoji": {"id": None, "name": emoji}, "burst": False, "type": 0},
            **self._who(channel),
        }
        if not on:  # Discord names the member only when a reaction is added
            event.pop("member", None)
        name = "MESSAGE_REACTION_ADD" if on else "MESSAGE_REACTION_REMOVE"
        await self.gateway.dispatch(channel.guild_id, name, event)

    def _command(self, command: str, values: dict[str, object], typing: str = "") -> Payload:
        name, *subcommands = command.split()
        options: list[Payload] = []
        resolved: dict[str, Payload] = {}
        for key, value in values.items():
            kind, sent = self._option(value, resolved)
            focus = {"focused": True} if key == typing else {}
            options.append({"name": key, "type": kind, "value": sent, **focus})
        for kind, subcommand in enumerate(reversed(subcommands), SUBCOMMAND):  # then its group
            options = [{"name": subcommand, "type": kind, "options": options}]
        return {"id": "1", "name": name, "type": 1, "options": options, "resolved": resolved}

    def _option(self, value: object, resolved: dict[str, Payload]) -> tuple[int, object]:
        """Its type and value. What is named by an id is added to `resolved`."""
        if isinstance(value, Person):
            kind, group, details = USER, "users", user_payload(value.id, value.name)
        elif isinstance(value, Channel):
            kind, group, details = CHANNEL, "channels", {**value.payload(), "permissions": "0"}
        elif isinstance(value, Role):
            kind, group, details = ROLE, "roles", {"id": str(value.id), "name": "A role"}
        elif isinstance(value, File):
            kind, group = ATTACHMENT, "attachments"
            details = self.world.attach(value.name, value.content)
        else:
            return PLAIN_OPTIONS[type(value)], value
        resolved.setdefault(group, {})[details["id"]] = details
        return kind, details["id"]

    def _channel_of(self, message: Payload) -> Channel:
        return self.world.channels[int(message["channel_id"])]

    def _who(self, channel: Channel) -> Payload:
        user = user_payload(self.id, self.name)
        if channel.guild_id is None:
            return {"user": user}
        member = {"user": user, "roles": [], "flags": 0, "permissions": str(self.permissions)}
        return {"guild_id": str(channel.guild_id), "member": member}

    async def _send(
        self, channel: Channel, kind: int, data: Payload, message: Payload | None = None
    ) -> Interaction:
        interaction = Interaction(self.world.new_id(), secrets.token_hex(), channel, message)
        self.world.interactions[interaction.token] = interaction
        event = {
            **{"id": str(interaction.id), "token": interaction.token, "type": kind, "data": data},
            **{"application_id": BOT_ID, "version": 1, "attachment_size_limit": 10 * 2**20},
            **{"channel": channel.payload(), "channel_id": str(channel.id), **self._who(channel)},
            **({"message": message} if message else {}),
            "app_permissions": str(channel.permissions),
        }
        await self.gateway.dispatch(channel.guild_id, "INTERACTION_CREATE", event)
        return interaction
