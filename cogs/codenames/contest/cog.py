"""`/codenames contest`: the command, and the way from the form to an entry."""

from discord import ButtonStyle, Interaction, app_commands
from discord.app_commands import Choice

from cogs.codenames.clue_form import keeping, kept_in, parse_count
from cogs.codenames.contest.daily import ContestDays
from cogs.codenames.contest.page import ContestTable, entry_form
from cogs.codenames.contest.removing import Removing
from cogs.codenames.contest.voting import Voting
from cogs.core.controls import Tap, button, typed
from cogs.core.dailies.dates import DATE_OPTION, suggest_days
from cogs.core.feature import Feature, Playable, opens_form
from cogs.core.publishing.publisher import Publisher
from cogs.core.refusals import RefusalWithButton
from cogs.core.replies import answering_refusals
from engines.codenames.ai.word_ai import WordAI
from engines.codenames.contest.clues import Misspelled
from engines.codenames.contest.game import BAD_COUNT, KIND, ClueContest
from engines.codenames.moves import Clue
from engines.game import IllegalMove, Refusal
from engines.words.spelling import capitals
from host.play.host import Host
from render.codenames.contest import SCORING

GUIDE = f"""\
`/codenames contest` shows everybody the same key each day. Enter **one clue** and a count, in \
private, and the AI guesses at once.
{SCORING}
Then see your server's other clues, without names, and vote for a favourite. The next day brings \
the best score, the favourite and the AI's own clue."""


class ContestCog(Feature):
    kind = KIND

    def __init__(
        self, host: Host, publisher: Publisher, ai: WordAI, codenames: app_commands.Group
    ) -> None:
        self.daily: ContestDays = ContestDays(host, publisher, ai)
        self.playable = Playable.of_daily(ClueContest(ai), self.daily, GUIDE)
        super().__init__(host, self.daily, Voting(self.daily), Removing(self.daily))

        @codenames.command(description="Enter today's clue contest, in private")
        @app_commands.describe(date=DATE_OPTION)
        async def contest(interaction: Interaction, date: str | None = None) -> None:
            async with answering_refusals(interaction):
                await self.daily.show(interaction, date)

        @contest.autocomplete("date")
        async def past_days(interaction: Interaction, typing: str) -> list[Choice[str]]:
            return await suggest_days(host, interaction, typing)

    @opens_form
    async def tap_write_clue(self, interaction: Interaction, tap: Tap) -> None:
        """It cannot wait for the database. Whoever gets it, the clue is checked when it comes."""
        table = self.host.recent(tap.table_id)
        key = table.state.key if table else None
        await interaction.response.send_modal(entry_form(tap, key, *kept_in(tap)))

    async def tap_clue(self, interaction: Interaction, tap: Tap) -> None:
        form = typed(interaction)
        await self._enter(interaction, tap, form["word"], form["count"])

    async def tap_corrected(self, interaction: Interaction, tap: Tap) -> None:
        await self._enter(interaction, tap, *kept_in(tap))

    async def tap_board(self, interaction: Interaction, tap: Tap) -> None:
        """After a failure, the guesser tries the saved entry again."""
        await self.host.drawn(await self.host.store.load(tap.table_id))

    async def _enter(self, interaction: Interaction, tap: Tap, word: str, count: str) -> None:
        table: ContestTable = await self.host.store.load(tap.table_id)
        try:
            await self.daily.enter(interaction, table, Clue(word, _count(count)))
        except IllegalMove as refusal:
            offers = [button(Tap.on(table, "write_clue", keeping(word, count)), "Edit clue")]
            if isinstance(refusal, Misspelled):
                tap = Tap.on(table, "corrected", keeping(refusal.meant, count))
                label = f"Enter {capitals(refusal.meant)} {_count(count)}"
                offers.insert(0, button(tap, label, ButtonStyle.primary))
            refusal.args = (f"{refusal} That cost you nothing.",)
            raise RefusalWithButton(refusal, *offers) from refusal


def _count(typed_count: str) -> int | None:
    try:
        return parse_count(typed_count)
    except Refusal as refusal:
        raise IllegalMove(BAD_COUNT) from refusal
