"""The typed commands of `/codenames`, when it is a daily that the person is playing."""

from discord import Interaction

from cogs.codenames.daily.days import CodenamesDays
from cogs.codenames.daily.pages import DailyTable
from cogs.codenames.faces import SpyTable
from cogs.core.feature import PlainCommand
from cogs.core.replies import acknowledge
from cogs.core.tables import Tables
from engines.codenames.card_names import find_card
from engines.codenames.contest import game as contest
from engines.codenames.moves import Pass
from engines.codenames.options import Options
from engines.codenames.view import View
from engines.game import Refusal
from host.tables.actions import IDLE_SECONDS

NOT_IN_A_DAILY = {
    "key": "The daily's key is shown when you finish it, so that everybody's results compare.",
    "hint": "The daily has no hints, so that everybody's results compare.",
    "clue": "In the daily the AI gives the clues. `/codenames contest` is where you give one.",
    "end": "A daily cannot be ended, as that would show its key. It waits until you come back.",
}
TO_THE_CONTEST = (
    "There is no game here. For the contest, press **Enter clue** in `/codenames contest`."
)


class DailyCommands:
    def __init__(self, days: CodenamesDays, tables: Tables[Options, View]) -> None:
        self._days, self._tables = days, tables

    async def meant(self, interaction: Interaction, word: str = "") -> DailyTable | None:
        """The daily that a command is for, if any: one with that card, and else the last played."""
        dailies = await self._days.unfinished(interaction)
        if not dailies or not (shared := await self._shared(interaction)):
            return next((t for t in dailies if _has(t, word)), next(iter(dailies), None))
        daily = next((table for table in dailies if _has(table, word)), dailies[0])
        if _has(daily, word) != _has(shared, word):
            return daily if _has(daily, word) else None
        looks_on = not shared.player(interaction.user.id)
        in_mid_play = self._days.host.now - daily.updated_at < IDLE_SECONDS
        return daily if daily.updated_at > shared.updated_at or (looks_on and in_mid_play) else None

    async def check_not_for_a_daily(self, interaction: Interaction, name: str) -> None:
        """Say why a daily has no such command, unless the channel has a game that does."""
        await acknowledge(interaction)
        if await self._days.unfinished(interaction) and not await self._shared(interaction):
            raise Refusal(NOT_IN_A_DAILY[name])
        store, person_id = self._days.host.store, interaction.user.id
        to_enter = name == "clue" and await store.unfinished_of(contest.KIND, person_id)
        if to_enter and not await self._shared(interaction):
            raise Refusal(TO_THE_CONTEST)

    def around(self, name: str, for_the_channel: PlainCommand) -> PlainCommand:
        """`pass`, `board`, `key` or `end`, for whichever game it is meant."""

        async def run(interaction: Interaction) -> None:
            await acknowledge(interaction)
            if name in NOT_IN_A_DAILY:
                await self.check_not_for_a_daily(interaction, name)
            elif table := await self.meant(interaction):
                if name == "pass":
                    await self._days.play(interaction, table, Pass(), table.turn)
                else:
                    await self._days.bring_up(interaction, table)
                return
            await for_the_channel(interaction)

        return run

    async def _shared(self, interaction: Interaction) -> SpyTable | None:
        table = await self._tables.latest(interaction)
        return table if table and not table.finished else None


def _has(table: DailyTable | SpyTable, word: str) -> bool:
    return table.dealt and find_card(table.view().cards, word) is not None
