"""Playing the AI's seats, and telling the table when it cannot."""

import contextlib
import logging
from collections.abc import Awaitable, Callable
from dataclasses import replace
from functools import partial
from random import Random

from engines.game import AIContext, IllegalMove, Refusal
from engines.models.progress import watched
from host.database.faults import Fault
from host.play.progress import relaying
from host.play.thinking import Thinking
from host.storage.store import Conflict, Store
from host.tables import actions
from host.tables.table import AI_STUCK, Table

log = logging.getLogger(__name__)

# Saves a change that no person made.
Commit = Callable[[str, Callable[[Table], Table]], Awaitable[Table]]

ADVICE = "Nothing is lost: press Board to make it try again."
AI_FAILED = f"{AI_STUCK} {ADVICE}"


class AITurns:
    def __init__(
        self,
        store: Store,
        commit: Commit,
        thinking: Thinking,
        rng: Random,
        draw: Callable[[str], Awaitable[None]],
    ) -> None:
        self._store, self._commit, self._thinking, self._rng = store, commit, thinking, rng
        self._draw = draw
        self.computing: set[str] = set()  # the tables whose move is being worked out
        self.downloads: dict[str, tuple[int, int]] = {}  # by table: bytes so far, and in all

    async def play(self, table_id: str) -> None:
        """Until it is a person's turn, or the AI is stuck."""
        # The table is deleted or unreadable, or else it is resumed when the database works again.
        with contextlib.suppress(Refusal, Fault):
            table = await self._store.load(table_id)
            while seat := table.ai_to_act:
                try:
                    table = await self._move(table, seat)
                except Conflict:
                    table = await self._store.load(table_id)
                except Fault:
                    raise
                except Exception as error:
                    await self._give_up(table, seat, error)
                    return

    async def _move(self, asked: Table, seat: str) -> Table:
        context = AIContext(asked.options, asked.ai_seats, Random(self._rng.getrandbits(64)))
        think = partial(asked.game.ai_move, asked.view(seat), context)

        async def show(done: int, total: int) -> None:
            self.downloads[asked.id] = (done, total)
            await self._draw(asked.id)

        self.computing.add(asked.id)
        try:
            async with relaying(show) as tell:
                move = await self._thinking.turn(asked.host_id, watched(think, tell))
        finally:
            self.downloads.pop(asked.id, None)
            self.computing.discard(asked.id)

        def play(table: Table) -> Table:
            if not _still_wanted(table, asked, seat):
                return table
            if table.notice.startswith(AI_STUCK):
                table = replace(table, notice="")
            return actions.apply_move(table, seat, move)

        return await self._commit(asked.id, play)

    async def _give_up(self, asked: Table, seat: str, error: Exception) -> None:
        # An illegal move is the AI's own mistake, and to quote it could give its key away.
        if isinstance(error, Refusal) and not isinstance(error, IllegalMove):
            log.warning("The AI cannot move at table %s (%s)", asked.id, type(error).__name__)
            notice = f"{AI_STUCK} {error} {ADVICE}"
        else:
            log.error("The AI failed at table %s", asked.id, exc_info=error)
            notice = AI_FAILED
        await self._commit(
            asked.id, lambda t: replace(t, notice=notice) if _still_wanted(t, asked, seat) else t
        )


def _still_wanted(table: Table, asked: Table, seat: str) -> bool:
    """While the AI thought, the game may have ended, or a person taken the seat."""
    return bool(table.state == asked.state and table.ai_to_act == seat)
