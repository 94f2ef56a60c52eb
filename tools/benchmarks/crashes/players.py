"""People who play game after game, and send again whatever a crash left unanswered."""

import asyncio
import re
from collections.abc import Callable
from dataclasses import dataclass

from tools.benchmarks.crashes.sitting import Act, Sitting
from tools.benchmarks.crashes.tally import Tally
from tools.benchmarks.mock_discord.world import Interaction

LONGEST_THOUGHT = 0.1  # seconds


@dataclass
class Sent:
    act: Act
    made_before: int
    writes_before: int
    interaction: Interaction | None = None


class Players:
    def __init__(self, new_sitting: Callable[[], Sitting], tally: Tally) -> None:
        self.sitting = new_sitting()
        self._new_sitting, self._tally = new_sitting, tally
        self._sent: Sent | None = None
        self.answered = 0  # acts

    async def play(self) -> None:
        """Until cancelled."""
        if self._sent:
            await self._send_again(self._sent)
        while True:
            await asyncio.sleep(self.sitting.rng.uniform(0, LONGEST_THOUGHT))
            if self.sitting.over:
                self.sitting = self._new_sitting()
            sitting = self.sitting
            act = await sitting.ann.world.until(
                lambda: self.sitting.over or self.sitting.next_act()
            )
            if isinstance(act, Act):
                self._sent = sent = Sent(act, sitting.made[act.move or ""], sitting.writes)
                sitting.meant[act.move or ""] += 1
                sent.interaction = await act.send()
                await sitting.ann.world.until(self._is_answered)
                sitting.meant[act.move or ""] -= self._is_refused(sent)
                self._sent, self.answered = None, self.answered + 1

    @property
    def in_mid_move(self) -> bool:
        return self._sent is not None

    @property
    def last_move_of_a_daily(self) -> Interaction | None:
        """The move under way, if it may be that."""
        return self._sent.interaction if self._sent and self._sent.act.may_end_a_daily else None

    def take_stock(self) -> None:
        """After a kill. Only a move that is neither on the board nor refused is remembered."""
        sent, confirmed = self._sent, self.sitting.confirmed
        if sent is None:
            return
        move = sent.act.move
        if move and self._is_confirmed(sent) and confirmed[move] <= sent.made_before:
            confirmed[move] = sent.made_before + 1
            self._tally.confirmed_only += not self._times_shown(sent)
        if not move or self._is_answered():
            self._sent = None

    async def _send_again(self, sent: Sent) -> None:
        landed = self._times_shown(sent)
        if not (landed and sent.act.typed):
            copy = sent.interaction = await sent.act.send()
            await self.sitting.ann.world.until(
                lambda: self._is_refused(sent) or self._times_shown(sent) > landed
            )
            self._tally.resent += 1
            self._tally.resent_though_saved += bool(landed and copy.answer)
        self._sent = None

    def _is_answered(self) -> bool:
        sent = self._sent
        assert sent
        if sent.act.move:
            return self._is_refused(sent) or self._times_shown(sent) > 0
        # A start is not answered by a picture clue alone, or it would be sent a second time.
        drawn = self.sitting.writes > sent.writes_before and bool(self.sitting.table_ids)
        return drawn or self._is_refused(sent)

    def _times_shown(self, sent: Sent) -> int:
        return self.sitting.made[sent.act.move or ""] - sent.made_before

    def _is_refused(self, sent: Sent) -> bool:
        return bool(sent.interaction and sent.interaction.answer) and not self._is_confirmed(sent)

    @staticmethod
    def _is_confirmed(sent: Sent) -> bool:
        answer, pattern = sent.interaction and sent.interaction.answer, sent.act.confirmation
        return bool(answer and pattern is not None and re.search(pattern, answer["content"]))
