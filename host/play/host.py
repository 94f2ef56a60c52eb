"""The path of a move: lock, load, apply, commit; then draw, and start whatever is due next."""

import asyncio
import contextlib
import logging
import secrets
from collections.abc import Callable, Coroutine
from dataclasses import replace
from random import Random
from typing import Any, TypeVar

from cachetools import LRUCache

from engines.game import GameOptions, Refusal
from host.database.faults import Fault
from host.play.ai_turns import AITurns
from host.play.clock import Alarm, Clock
from host.play.deadlines import Deadlines
from host.play.drawing import Drawing, Hurry, Publish
from host.play.in_flight import InFlight
from host.play.locks import Coalescing, Locks
from host.play.thinking import Thinking
from host.storage.store import Store
from host.tables import actions, timing
from host.tables.table import Place, Table

log = logging.getLogger(__name__)

Result = TypeVar("Result")
Action = Callable[[Table], Table]

THINKING_GRACE = 0.3  # an AI quicker than this is never drawn as thinking, which saves an edit
EVENING_SECONDS = 12 * 3600  # a tally older than this is not tonight's
RECENT_TABLES = 500


class Occupied(Refusal):
    """The place already has an unfinished table of this kind."""

    def __init__(self, table: Table, now: float) -> None:
        kind = table.game.kind
        advice = f". `/{kind} board` shows it, and `/{kind} end` ends it."
        if table.players and not table.place.is_personal and actions.anyone_may_end(table, now):
            waited = actions.wait_before_anyone_may_end(table)
            advice = (
                f", but it has been {waited}, so anyone may end it: "
                f"`/{kind} end`, and then start again."
            )
        super().__init__(f"A game is already open here{advice}")


class Host:
    def __init__(
        self, store: Store, publish: Publish, clock: Clock, rng: Random, hurry: Hurry | None = None
    ) -> None:
        self.store = store
        self.clock = clock
        self.rng = rng
        self._changing = Locks()
        self.thinking = Thinking()
        self._tasks: set[asyncio.Task[None]] = set()
        self._closed = False
        self._recent = LRUCache[str, Table](RECENT_TABLES)
        self.in_flight = InFlight()
        self.deadlines = Deadlines(store, clock, self.spawn, self._expire, self._refund_downtime)
        self.drawing = Drawing(publish, self._commit, clock, self.deadlines, self.spawn, hurry)
        self._ai_turns = AITurns(store, self._commit, self.thinking, rng, self.drawing.draw)
        self._ai = Coalescing(self.spawn, self._ai_turns.play)

    @property
    def now(self) -> float:
        return self.clock.now()

    def recent(self, table_id: str) -> Table | None:
        """The table as it was last saved, if that was lately.

        For a form, which cannot be acknowledged first and so must not wait for the database.
        """
        return self._recent.get(table_id)

    def download_at(self, table_id: str) -> tuple[int, int] | None:
        """Bytes so far and in all, while the table's AI waits for a model."""
        return self._ai_turns.downloads.get(table_id)

    async def find(self, kind: str, place: Place) -> Table:
        """The unfinished table in a place."""
        table = await self.store.unfinished(kind, place.slot)
        if table is None:
            raise Refusal(f"There is no game here. Start one with `/{kind} start`.")
        return table

    async def open(self, kind: str, place: Place, options: GameOptions, prepare: Action) -> Table:
        """Open a table. `prepare` seats its first people, and may deal at once."""
        async with self._changing[f"{kind}:{place.slot}"]:
            table: Table = Table(secrets.token_hex(6), self.store.kinds[kind], place, options)
            previous = await self.store.latest(kind, place.slot)
            if previous:
                table = self._inherit(previous, table)
            now = self.now
            table = timing.update_timer(replace(prepare(table), updated_at=now), None, now)
            if previous and not previous.finished:
                await self.change(previous.id, self._close_if_deserted)
            await self.store.add(table, previous)
            self._recent[table.id] = table
            self.deadlines.watch(table)
        self.follow_up(table)
        return table

    async def change(self, table_id: str, action: Action) -> Table:
        """Apply an action to the saved table and save the result. A `Refusal` saves nothing."""
        table = await self._commit(table_id, action, by_a_person=True)
        self.follow_up(table)
        return table

    def follow_up(self, table: Table) -> None:
        """In the background, let the AI move if it is its turn, and draw the table."""
        if table.ai_to_act:
            self.spawn(self._catch_up(table.id))
        else:
            self.drawing.begin(table.id)

    def take_up(self, table_id: str) -> None:
        """The same, for a table that a process which has since stopped may have left undone."""
        self.spawn(self._catch_up(table_id))

    async def drawn(self, table: Table) -> Table:
        """The table, once an attempt has been made to draw it."""
        await asyncio.wait([self.spawn(self._catch_up(table.id))])
        return await self.store.load(table.id)

    async def think(self, person_id: int, work: Callable[[], Result]) -> Result:
        """Run AI work that a person has asked for, off the event loop and one at a time."""
        return await self.thinking.request(person_id, work)

    async def resume(self) -> None:
        """Pick up whatever the last process left undone. Deadlines wait to be released."""
        await self.deadlines.resume()
        for table_id in await self.store.pending():
            self.spawn(self._resume_table(table_id))

    async def idle(self, seconds: float | None = None) -> None:
        """Wait until nothing is running in the background, for at most `seconds` seconds."""
        while self._tasks:
            _, unfinished = await asyncio.wait(self._tasks, timeout=seconds)
            if unfinished:
                return

    async def close(self, seconds: float = 3.0) -> None:
        """Stop. What does not finish in time stays pending, for the next start."""
        await self.in_flight.finish(seconds)
        self._closed = True
        self.drawing.close()
        await self.deadlines.close()
        await self.idle(seconds)
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
        self.thinking.close()
        await self.store.close()

    def _close_if_deserted(self, table: Table) -> Table:
        if table.finished:
            return table
        now = self.now
        if table.in_lobby and actions.anyone_may_end(table, now):
            return actions.close_quietly(table, "A new game began.")
        # One that was dealt for others to play is given time to find them.
        awaited = not table.sides and now - table.updated_at < actions.IDLE_SECONDS
        if table.players or awaited:
            raise Occupied(table, now)
        return actions.close_quietly(table, "Everybody left, and a new game began.")

    def _inherit(self, previous: Table, table: Table) -> Table:
        """Hand the tally and the game's memory on to the next table in a place."""
        memory = previous.memory
        if previous.state is not None:
            memory = previous.game.remember(previous.state, memory)
        tonight = self.now - previous.updated_at < EVENING_SECONDS
        same_sides = previous.seats == table.seats
        return replace(table, memory=memory, tally=previous.tally if tonight and same_sides else {})

    async def _commit(self, table_id: str, action: Action, by_a_person: bool = False) -> Table:
        async with self._changing[table_id]:
            before = await self.store.load(table_id)
            after = action(before)
            if after == before:
                return before
            only_drafts = replace(after, drafts=before.drafts) == before
            now = self.now
            after = replace(after, revision=before.revision + (not only_drafts))
            if (by_a_person or after.finished) and not after.closed_quietly:
                after = replace(after, updated_at=now, expiries=0)
            after = timing.update_timer(after, before, now)
            await self.store.commit(before, after)
            self._recent[table_id] = after
            self.deadlines.watch(after)
            return after

    async def _catch_up(self, table_id: str) -> None:
        ai_turns = self._ai.request(table_id)
        while (await asyncio.wait([ai_turns], timeout=THINKING_GRACE))[1]:
            # Not if it only waits for the database: a bot that is behind must not draw twice.
            if table_id in self._ai_turns.computing:
                await self.drawing.draw(table_id)
                await asyncio.wait([ai_turns])
        await self.drawing.draw(table_id)

    async def _resume_table(self, table_id: str) -> None:
        with contextlib.suppress(Refusal, Fault):  # deleted meanwhile, or soon resumed again
            await self._commit(table_id, timing.release)  # held anew if it still cannot be drawn
        await self._catch_up(table_id)

    async def _expire(self, table_id: str, now: float) -> Table:
        hold = self.drawing.hold_if_overdue
        table = await self._commit(table_id, lambda table: timing.expire(hold(table), now))
        if table.closed_quietly:  # they may come by the thousand, so no faster than they are drawn
            return await self.drawn(table)
        self.follow_up(table)
        return table

    async def _refund_downtime(self, table_id: str, down_since: float) -> Table:
        def restore(table: Table) -> Table:
            return timing.refund_downtime(table, down_since, self.now)

        table = await self._commit(table_id, restore)
        self.follow_up(table)
        return table

    def later(self, seconds: float, work: Callable[[], Coroutine[Any, Any, None]]) -> Alarm:
        def ring() -> None:
            if not self._closed:
                self.spawn(work())

        return self.clock.call_later(seconds, ring)

    def spawn(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        """Run work in the background, where closing waits for it and a failure is logged."""
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._forget_task)
        return task

    def _forget_task(self, task: asyncio.Task[None]) -> None:
        self._tasks.discard(task)
        if not task.cancelled() and (error := task.exception()):
            log.error("Background work failed", exc_info=error)
