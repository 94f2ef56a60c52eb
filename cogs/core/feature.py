"""A feature is a cog whose controls are routed to it by their ids."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

from discord import Interaction, app_commands
from discord.ext import commands

from cogs.core.controls import Tap
from cogs.core.dailies.daily import AnyDailies
from cogs.core.pages import Page
from cogs.core.replies import answering_refusals
from engines.game import AnyGame, Refusal
from host.play.host import Host
from host.tables.table import TableView

PlainCommand = Callable[[Interaction], Awaitable[None]]
TapHandler = Callable[[Interaction, Tap], Awaitable[None]]
Handler = TypeVar("Handler", bound=Callable[..., Any])


@dataclass(frozen=True)
class Playable:
    """A game, and how it is shown in Discord."""

    game: AnyGame
    title: str
    guide: str  # its screen in `/help`
    pages: Callable[[TableView], Sequence[Page]]  # a table's messages, top to bottom
    # Further pages of a private table, which may need more than the table to be drawn.
    private_pages: Callable[[TableView], Awaitable[Sequence[Page]]] | None = None
    only_daily: bool = False  # it has no tables but its daily's

    @classmethod
    def of_daily(cls, game: AnyGame, daily: AnyDailies, guide: str) -> "Playable":
        return cls(game, daily.title, guide, lambda _: (), daily.pages, only_daily=True)

    async def all_pages(self, table: TableView) -> list[Page]:
        private = await self.private_pages(table) if self.private_pages else ()
        return [*self.pages(table), *private]


def opens_form(handler: Handler) -> Handler:
    """Mark a tap that must not be acknowledged first: a form can only be the first response."""
    handler.opens_form = True  # type: ignore[attr-defined]
    return handler


class Feature(commands.Cog):
    """A tap whose action is `x` calls `tap_x`: the cog's own, or else the first of its `parts`."""

    kind: str  # the first part of its controls' ids, and its command
    group: app_commands.Group  # its subcommands, if it has any
    playable: Playable | None = None
    daily: AnyDailies | None = None

    def __init__(self, host: Host, *parts: object) -> None:
        self.host = host
        self._handlers = (self, *parts)

    def add_command(self, name: str, run: PlainCommand, description: str) -> None:
        """One without options, to the feature's `group`."""

        async def command(interaction: Interaction) -> None:
            async with answering_refusals(interaction):
                await run(interaction)

        self.group.command(name=name, description=description)(command)

    def handler_of(self, tap: Tap) -> TapHandler:
        found = (getattr(part, f"tap_{tap.action}", None) for part in self._handlers)
        handler: TapHandler | None = next(filter(None, found), None)
        if handler is None:
            raise Refusal(f"That control no longer works. Try `/{self.kind}` again.")
        return handler
