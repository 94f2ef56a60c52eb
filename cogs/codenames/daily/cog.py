"""The taps of Daily Codenames. Its command is one of `/codenames`."""

from dataclasses import replace

from discord import Interaction

from cogs.codenames.daily import pages
from cogs.codenames.daily.days import CodenamesDays
from cogs.codenames.guessing import move_for
from cogs.core.controls import Tap, chosen
from cogs.core.dailies.daily import is_closed
from cogs.core.feature import Feature, Playable
from cogs.core.publishing.publisher import Publisher
from cogs.core.replies import whisper_lines
from engines.codenames.daily.game import KIND, DailyCodenames
from engines.codenames.daily.state import CLUES_OVER_PAR, PAR_POINTS
from engines.codenames.moves import Pass
from engines.game import Refusal
from host.play.host import Host

GUIDE = f"""\
`/codenames daily` opens the same board for everybody, in private, with one attempt a day.
1. The AI gives a clue and a count: OCEAN 2. **Pick** the ✅ agents that it means.
2. A ⬜ bystander ends the turn, and the 💀 assassin the game.
3. After the count, **Pass** for the next clue, or risk one bonus guess.

Find all nine in as few clues as you can, and at most {CLUES_OVER_PAR} over **par**. Par earns \
{PAR_POINTS} points, each clue more or fewer is a point, and so is a game with no wrong card."""


class DailyCodenamesCog(Feature):
    kind = KIND

    def __init__(self, host: Host, publisher: Publisher) -> None:
        self.daily: CodenamesDays = CodenamesDays(host, publisher)
        self._screens = publisher.screens
        self.playable = Playable.of_daily(DailyCodenames(), self.daily, GUIDE)
        super().__init__(host, self.daily)

    async def tap_card(self, interaction: Interaction, tap: Tap) -> None:
        table = await self.host.store.load(tap.table_id)
        await self.daily.play(interaction, table, move_for(tap.arg), tap.turn)

    async def tap_choose(self, interaction: Interaction, tap: Tap) -> None:
        if not (card := next(iter(chosen(interaction)), "")).isdecimal():
            raise Refusal("There is no such card.")
        await self.tap_card(interaction, replace(tap, arg=card))

    async def tap_pass(self, interaction: Interaction, tap: Tap) -> None:
        """From the message under the cards, whose token cannot edit the board."""
        table = await self.host.store.load(tap.arg)
        table = await self.daily.play(interaction, table, Pass(), table.turn)
        if not self._screens.interaction_in(table.id, interaction.channel_id or 0):
            await self.daily.bring_up(interaction, table)  # after a restart, or 15 minutes
            await interaction.delete_original_response()

    async def tap_text(self, interaction: Interaction, tap: Tap) -> None:
        table = await self.host.store.load(tap.arg)
        if not table.player(interaction.user.id):
            raise Refusal("That is someone else's daily.")
        if is_closed(table.public()):
            raise Refusal("This game closed unfinished.")
        await whisper_lines(interaction, pages.as_text(table.public()))
