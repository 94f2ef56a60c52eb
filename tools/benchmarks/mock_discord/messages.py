"""Reading a message as Discord was sent it."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from cogs.core.controls import Tap
from cogs.core.pages import Page

Payload = dict[str, Any]

SAME_AS = {"choose": "card"}  # a menu's action, and that of the buttons which it stands for


def controls_of(message: Payload) -> list[Payload]:
    return [control for row in message["components"] for control in row.get("components", ())]


def taps_of(message: Payload) -> list[Tap]:
    return [tap for control in controls_of(message) if (tap := Tap.parse(control["custom_id"]))]


def offers(message: Payload, action: str) -> bool:
    return any(tap.action == action for tap in taps_of(message))


def title_of(message: Payload) -> str:
    return "".join(embed.get("title", "") for embed in message["embeds"])


def text_of(message: Payload) -> str:
    """All that it says in words, whether in its content or in an embed."""
    parts = [message["content"]]
    for embed in message["embeds"]:
        parts += [embed.get("title", ""), embed.get("description", "")]
        parts += [field["value"] for field in embed.get("fields", ())]
    return "\n".join(filter(None, parts))


def message_of(page: Page) -> Payload:
    """What Discord would hold of it, but for its picture."""
    return {
        "content": page.content or "",
        "embeds": [page.embed.to_dict()] if page.embed else [],
        "components": page.view.to_components() if page.view else [],
    }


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
            if (
                tap is None
                or SAME_AS.get(tap.action, tap.action) != action
                or control.get("disabled")
            ):
                continue
            options = control.get("options", [{"label": control.get("label", ""), "value": None}])
            found += [Offer(message, tap, each["label"], each["value"]) for each in options]
    return {offer.arg: offer for offer in found}
