"""A moderator's removal of an entry from their server."""

import datetime

from discord import ButtonStyle, Interaction

from cogs.codenames.contest.ballot import Ballot
from cogs.codenames.contest.daily import ContestDays
from cogs.codenames.contest.page import day_tap, title
from cogs.core.controls import Tap, button, chosen, rows_of
from cogs.core.dailies.results import RESULTS_CHANGED
from cogs.core.dailies.taps import day_in
from cogs.core.replies import person_of, place_of
from engines.codenames.contest.results import Entrant
from engines.game import Refusal
from host.records.votes import void_votes
from host.storage.dailies import remove_listing
from render.codenames import contest as text

GONE = "That entry is no longer on the list."


class Removing:
    def __init__(self, days: ContestDays) -> None:
        self._days, self._store = days, days.host.store

    async def tap_removals(self, interaction: Interaction, tap: Tap) -> None:
        await self._show(interaction, *day_in(tap))

    async def tap_ask_removal(self, interaction: Interaction, tap: Tap) -> None:
        (day, page), [mark] = day_in(tap), chosen(interaction)
        clues = Ballot.of(day, (await self._entrants(interaction, day)).values()).clues
        if mark not in clues:
            await self._show(interaction, day, page, GONE)
            return
        question = (
            f"Remove **{text.veiled(clues[mark])}**? It leaves this server's list, votes, ranks "
            "and post, for everybody who entered it. This cannot be undone."
        )
        remove = button(day_tap("remove", day, mark), "Remove", ButtonStyle.danger)
        view = rows_of([remove, button(day_tap("removals", day, page), "Keep it")])
        await interaction.edit_original_response(content=question, view=view)

    async def tap_remove(self, interaction: Interaction, tap: Tap) -> None:
        (day, mark), guild_id, news = day_in(tap), _moderated_server(interaction), GONE
        for table_id, entrant in (await self._entrants(interaction, day)).items():
            if entrant.mark == mark:
                await remove_listing(self._store.engine, table_id, guild_id)
                news = "The entry is removed."
        await void_votes(self._store.shelf, guild_id, mark)
        interaction.client.dispatch(RESULTS_CHANGED, guild_id)
        await self._show(interaction, day, "", news)

    async def _entrants(self, interaction: Interaction, day: datetime.date) -> dict[str, Entrant]:
        entrants = await self._days.entrants(_moderated_server(interaction), day)
        if entrants:
            await self._days.note_seen(interaction.user.id, day)
        return entrants

    async def _show(
        self, interaction: Interaction, day: datetime.date, page: str, news: str = ""
    ) -> None:
        ballot = Ballot.of(day, (await self._entrants(interaction, day)).values())
        lines, view = ["There are no entries here."], None
        if ballot.clues:
            lines, rows = ballot.page(page, "removals", "ask_removal", "Choose an entry to remove")
            view = rows_of(*rows)
        content = "\n".join(filter(None, [f"### {title(day)} · remove an entry", news, *lines]))
        await interaction.edit_original_response(content=content, view=view)


def _moderated_server(interaction: Interaction) -> int:
    guild_id = place_of(interaction).guild_id
    if guild_id is None or not person_of(interaction).moderator:
        raise Refusal("Removing an entry takes Manage Messages or Manage Server.")
    return guild_id
