"""A feature is a cog whose controls are routed to it by their ids."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

from discord import Interaction
from discord.ext import commands

from cogs.core.controls import Tap
from cogs.core.pages import Page
from cogs.core.replies import acknowledge
from engines.game import AnyGame, Refusal
from host.play.host import Host
from host.tables.table import TableView

Handler = TypeVar("Handler", bound=Callable[..., Any])


@dataclass(frozen=True)
class Playable:
    """A game, and how it is shown in Discord."""

    game: AnyGame
    title: str
    guide: str  # its screen in `/help`
    pages: Callable[[TableView], Sequence[Page]]  # a table's messages, top to bottom


def opens_form(handler: Handler) -> Handler:
    """Mark a tap that must not be acknowledged first: a form can only be the first response."""
    handler.opens_form = True  # type: ignore[attr-defined]
    return handler


class Feature(commands.Cog):
    """A tap whose action is `x` calls `tap_x`: the cog's own, or else the first of its `parts`."""

    kind: str  # the first part of its controls' ids, and its command
    playable: Playable | None = None

    def __init__(self, host: Host, *parts: object) -> None:
        self.host = host
        self._handlers = (self, *parts)

    async def handle(self, interaction: Interaction, tap: Tap) -> None:
        found = (getattr(part, f"tap_{tap.action}", None) for part in self._handlers)
        handler = next(filter(None, found), None)
        if handler is None:
            raise Refusal(f"That control no longer works. Try `/{self.kind}` again.")
        if not hasattr(handler, "opens_form"):
            await acknowledge(interaction)
        await handler(interaction, tap)
