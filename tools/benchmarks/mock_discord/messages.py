"""Reading a message as Discord was sent it."""

from collections.abc import Iterable
from dataclasses import dataclass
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


def lines_of(message: Payload) -> list[str]:
    """All that it says in words, whether in its content or in an embed."""
    parts = [message["content"]]
    for embed in message["embeds"]:
        parts += [embed.get("title", ""), embed.get("description", "")]
        parts += [field["value"] for field in embed.get("fields", ())]
    return "\n".join(filter(None, parts)).splitlines()


@dataclass(frozen=True)
class Offer:
    """One thing that can be done on a message: a button, or one option of a menu."""

    message: Payload
    tap: Tap
    label: str
    value: str | None = None  # of the option

    @property
    def arg(self) -> str:
        return self.tap.arg if self.value is None else self.value


def offers_on(messages: Iterable[Payload], action: str) -> dict[str, Offer]:
    """Those of one action that are enabled, by their argument. Later messages win."""
    found = []
    for message in messages:
        for control in controls_of(message):
            tap = Tap.parse(control["custom_id"])
            if tap is None or tap.action != action or control.get("disabled"):
                continue
            options = control.get("options", [{"label": control.get("label", ""), "value": None}])
            found += [Offer(message, tap, each["label"], each["value"]) for each in options]
    return {offer.arg: offer for offer in found}
