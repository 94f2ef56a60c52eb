"""Reading a message as Discord was sent it."""

from typing import Any

from cogs.core.controls import Tap

Payload = dict[str, Any]


def controls_of(message: Payload) -> list[Payload]:
    return [control for row in message["components"] for control in row.get("components", ())]


def taps_of(message: Payload) -> list[Tap]:
    return [tap for control in controls_of(message) if (tap := Tap.parse(control["custom_id"]))]


def offers(message: Payload, action: str) -> bool:
    return any(tap.action == action for tap in taps_of(message))


def title_of(message: Payload) -> str:
    return "".join(embed.get("title", "") for embed in message["embeds"])


def text_of(message: Payload) -> str:
    return "".join(embed.get("description", "") for embed in message["embeds"])
