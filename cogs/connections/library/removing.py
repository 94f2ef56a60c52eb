"""Removing a puzzle, which is set aside for a while so that it can be put back."""

from dataclasses import asdict

from discord import Interaction

from cogs.connections.library import stored
from cogs.connections.library.stored import KIND, scope_of
from cogs.core.controls import Tap, button, rows_of
from cogs.core.dailies.dates import today_in_utc
from cogs.core.replies import confirm, whisper
from engines.days import DAY
from engines.game import Refusal
from host.play.host import Host
from host.storage.shelf import Item
from render.text import escape

REMOVED = "removed"  # a topic, whose items are named by the date of their removal


class Removing:
    def __init__(self, host: Host) -> None:
        self._host, self._shelf = host, host.store.shelf

    async def remove(self, interaction: Interaction, item: Item) -> None:
        stored.check_may_change(interaction, item)
        aside, today = scope_of(interaction, REMOVED), today_in_utc(self._host)
        await self._shelf.remove_named_before(aside, str(today - DAY))
        kept = Item(item.key, asdict(item), str(today), owner_id=item.owner_id)
        await self._shelf.replace(aside, kept)
        await self._shelf.remove(scope_of(interaction), item.key)
        undo = button(Tap(KIND, "", 0, "unremove", item.key), "Undo")
        said = f"Removed **{escape(stored.title_of(item))}**. A game of it in play goes on."
        await whisper(interaction, said, view=rows_of([undo]))

    async def tap_unremove(self, interaction: Interaction, tap: Tap) -> None:
        aside = scope_of(interaction, REMOVED)
        if (kept := await self._shelf.get(aside, tap.arg)) is None:
            raise Refusal("That is already undone, or too long ago to undo.")
        item = Item(**kept.data)
        stored.check_may_change(interaction, item)
        if not await stored.add(self._shelf, interaction, [item]):
            raise Refusal("A puzzle with its groups or its date is here now. Remove that first.")
        await self._shelf.remove(aside, item.key)
        await confirm(interaction, f"**{escape(stored.title_of(item))}** is back.")
