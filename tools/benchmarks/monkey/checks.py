"""Whether the bot comes to rest showing what it has saved, and whether every table can be ended."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Iterator, Sequence
from random import Random
from typing import NamedTuple

from cogs.core.pages import NO_PICTURES, Page
from engines.codenames.contest.game import KIND as CONTEST
from engines.words.server_emoji import with_names
from host.tables.table import SHARED, Place, Table
from render.text import ALT_TEXT_LIMIT, clip
from tools.benchmarks.mock_discord.messages import Payload, controls_of, taps_of, text_of
from tools.benchmarks.mock_discord.world import World
from tools.benchmarks.monkey.good_moves import good_move
from tools.benchmarks.monkey.player import Player
from tools.benchmarks.monkey.record import JAMMED, UNANSWERED, Action, Record
from tools.benchmarks.monkey.saved import Saved

GLANCE_SECONDS = 0.01  # at first, and then ever longer
LEGAL_CLUE = "calendar"  # no form or part of any word in the deck
MOST_GUESSES = 12  # to solve a person's dailies, of which up to three are open


class Checks:
    def __init__(self, world: World, record: Record, saved: Saved, patience: float) -> None:
        self._world, self._record, self._saved, self._patience = world, record, saved, patience
        self._checked_at = time.time()
        self._reported: set[str] = set()  # tables, which are not waited for twice

    async def settle(self) -> list[Table]:
        """Wait for every answer and every drawing. Returns the tables that have changed."""
        if await self._eventually(UNANSWERED, self._unanswered):
            self._record.forget()
        await self._eventually(JAMMED, self._pending)
        since, self._checked_at = self._checked_at, time.time()
        await self._eventually(JAMMED, lambda: self._shown_wrongly(since))
        return await self._saved.changed_since(since)

    async def wind_up(self, table: Table, players: Sequence[Player], rng: Random) -> None:
        """Have a shared table shown and ended by whoever may, and a private one played out."""
        owner = next((each for each in players if table.player(each.person.id)), None)
        if table.place.is_personal:
            if owner:
                await self._end_own(table, owner)
        elif table.place.slot.startswith(SHARED):
            channel = self._world.channels[table.place.channel_id]
            player = next((each for each in players if each.dm is channel), players[0])
            beside = Place.personal(channel.id, channel.guild_id, player.person.id)
            own = await self._saved.store.unfinished(table.game.kind, beside.slot)
            if own and not table.player(player.person.id):  # which their commands would be for
                await self._end_own(own, player)
            asked = await self._answer(player.hands.slash(channel, f"{table.game.kind} board", {}))
            shown = self._messages_of(table)
            if not (shown and int(shown[-1]["id"]) > asked.interaction.id):
                await self._unless_over(table, f"could not be shown: {_said(asked)}")
            asked = await self._answer(player.hands.slash(channel, f"{table.game.kind} end", {}))
            for reply in asked.interaction.replies:  # it may ask first
                for tap, control in zip(taps_of(reply), controls_of(reply), strict=True):
                    if tap.action == "end":
                        asked = await self._answer(player.hands.press(reply, control))
            await self._unless_over(table, f"could not be ended: {_said(asked)}")
        elif owner:
            said = ""
            # Each typed move brings a new copy, and only the newest few are kept up to date.
            self._record.forget()
            for _ in range(MOST_GUESSES):
                if (saved := await self._saved.load(table.id)) and saved.running:
                    said = _said(await self._play_on(owner, saved, rng))
            await self._unless_over(table, f"could not be played out: {said}")

    async def _play_on(self, owner: Player, table: Table, rng: Random) -> Action:
        hands = owner.hands
        if table.game.kind != CONTEST:
            return await self._answer(hands.slash(owner.dm, *good_move(rng, table)))
        date = {"date": table.options.today}
        asked = await self._answer(hands.slash(owner.dm, "codenames contest", date))
        for reply in asked.interaction.replies:  # no command takes the contest's clue
            for tap, control in zip(taps_of(reply), controls_of(reply), strict=True):
                if tap.action == "write_clue":
                    form = (await self._answer(hands.press(reply, control))).interaction
                    return await self._answer(hands.submit(form, word=LEGAL_CLUE, count="1"))
        return asked

    async def _end_own(self, table: Table, owner: Player) -> None:
        channel = self._world.channels[table.place.channel_id]
        asked = await self._answer(owner.hands.slash(channel, f"{table.game.kind} end", {}))
        await self._unless_over(table, f"could not be ended: {_said(asked)}")

    async def _answer(self, sending: Awaitable[Action]) -> Action:
        action = await sending
        await self.settle()
        return action

    async def _unless_over(self, table: Table, what: str) -> None:
        if (saved := await self._saved.load(table.id)) and not saved.finished:
            self._record.fault(JAMMED, f"{_name(table)} {what}")

    async def _eventually(self, kind: str, look: Callable[[], Awaitable[dict[str, str]]]) -> bool:
        """Whether `look` still found something wrong, by its key, when patience ran out."""
        began = time.monotonic()
        while wrong := {key: w for key, w in (await look()).items() if key not in self._reported}:
            waited = time.monotonic() - began
            if waited > self._patience:
                self._reported |= wrong.keys()
                for what in wrong.values():
                    self._record.fault(kind, what)
                return True
            await asyncio.sleep(GLANCE_SECONDS + min(waited / 5, 0.5))
        return False

    async def _unanswered(self) -> dict[str, str]:
        return {what: what for what in self._record.unanswered()}

    async def _pending(self) -> dict[str, str]:
        """An AI that has said that it cannot move stays pending, for a restart to try again."""
        return {
            table.id: f"{_name(table)} stays pending"
            for table in await self._saved.pending()
            if table.ai_thinking or not table.ai_to_act
        }

    async def _shown_wrongly(self, since: float) -> dict[str, str]:
        """A personal table is left out: it is shown only while its owner's tokens last."""
        tables = [t for t in await self._saved.changed_since(since) if not t.place.is_personal]
        found = [(table, await self._difference(table)) for table in tables]
        return {table.id: f"{_name(table)} {what}" for table, what in found if what}

    async def _difference(self, table: Table) -> str | None:
        pages = [page for page in await self._saved.pages(table) if not page.once]
        shown = self._messages_of(table)
        if any(page.private for page in pages):
            shown += self._record.copies_in_use(table.id)
        for message in shown:
            look = _look_of(message)
            page = next((page for page in pages if look in _looks_of_page(page)), None)
            if page is None:
                due = [next(_looks_of_page(page)) for page in pages]
                return f"shows {look} on {message['id']}, and not one of {due}"
            if not _has_its_picture(message, page):
                return f"has the wrong picture, or none, on {message['id']}"
            pages.remove(page)  # so that a second copy matches nothing
        missing = [p.name for p in pages if p.view and p.view.children and not p.private]
        may_be_missing = table.closed_quietly or table.id in self._record.lost_a_message
        return f"lacks {missing}" if missing and not may_be_missing else None

    def _messages_of(self, table: Table) -> list[Payload]:
        """The public ones with its controls."""
        channel = self._world.channels.get(table.place.channel_id)  # erased from a daily
        messages, mark = channel.messages.values() if channel else (), f":{table.id}:"
        return [m for m in messages if any(mark in c["custom_id"] for c in controls_of(m))]


class Look(NamedTuple):
    content: str
    text: str
    controls: list[tuple[object, ...]]


def _look_of(message: Payload) -> Look:
    controls = [(c["custom_id"], c.get("label"), c.get("style")) for c in controls_of(message)]
    return Look(message["content"], text_of(message), list(controls))


def _looks_of_page(page: Page) -> Iterator[Look]:
    """As it is, and as it is where uploads have been refused."""
    rows = page.view.to_components() if page.view else []
    for each in (page, page.without_picture()):
        embeds = [each.embed.to_dict()] if each.embed else []
        yield _look_of({"content": each.content or "", "embeds": embeds, "components": rows})


def _has_its_picture(message: Payload, page: Page) -> bool:
    """By its alt text. Where uploads are refused, a field has the picture in words."""
    fields = [field["name"] for embed in message["embeds"] for field in embed.get("fields", ())]
    due = [with_names(page.picture.alt_text)] if page.picture and NO_PICTURES not in fields else []
    shown = [file["description"] for file in message["attachments"]]
    return shown == [clip(text, ALT_TEXT_LIMIT) for text in due]


def _name(table: Table) -> str:
    return f"{table.game.kind} table {table.id} in {table.place.channel_id}"


def _said(action: Action) -> str:
    return repr([reply["content"] for reply in action.interaction.replies])
