"""Seeing the others' entries, voting for a favourite, and a day's winners."""

import datetime

import discord
from discord import ButtonStyle, Interaction

from cogs.codenames.contest.ballot import Ballot
from cogs.codenames.contest.daily import ContestDays
from cogs.codenames.contest.page import ContestTable, day_tap, title
from cogs.core.controls import Control, Tap, button, chosen, rows_of
from cogs.core.dailies.dates import today_here
from cogs.core.dailies.taps import day_in
from cogs.core.refusals import RefusalWithButton
from cogs.core.replies import person_of, place_of, whisper
from engines.codenames.contest.results import mark_of
from engines.codenames.contest.rules import OURS
from engines.game import Refusal
from host.records.dailies import own_result
from host.records.votes import cast_vote, vote_of
from host.storage.dailies import RANKED
from render.codenames import contest as text

ALONE = (
    "It is just you and the AI here. Open `/codenames contest` today in a server that has Parlour, "
    "and your entry joins that server's, for everybody to vote on."
)
ENTER_FIRST = "Enter your own clue first. Then you can see the others', and vote."
MODERATOR_MAY = (
    "As a moderator you can look now, to remove one. Your own entry for this day would then be "
    "outside streaks and ranks."
)
HOW_IT_ENDS = "-# You can change your vote until the day ends. The winners are named tomorrow."
GONE = "That entry is no longer on the list, or is your own. Choose another."


class Voting:
    def __init__(self, days: ContestDays) -> None:
        self._days, self._host = days, days.host

    async def tap_entries(self, interaction: Interaction, tap: Tap) -> None:
        day, _ = day_in(tap)
        if day < await today_here(self._host, interaction):
            await self.tap_winners(interaction, tap)
            return
        content, view = await self._ballot_message(interaction, day, "")
        await whisper(interaction, content, view=view)

    async def tap_entries_page(self, interaction: Interaction, tap: Tap) -> None:
        content, view = await self._ballot_message(interaction, *day_in(tap))
        await interaction.edit_original_response(content=content, view=view)

    async def tap_vote(self, interaction: Interaction, tap: Tap) -> None:
        (day, _), [mark] = day_in(tap), chosen(interaction)
        guild_id, table = await self._voter(interaction, day)
        entrants = await self._days.entrants(guild_id, day)
        if mark not in Ballot.of(day, entrants.values(), _own_mark(table)).clues:
            raise Refusal(GONE)
        await cast_vote(self._host.store.shelf, guild_id, day, interaction.user.id, mark)
        await self.tap_entries_page(interaction, tap)

    async def tap_winners(self, interaction: Interaction, tap: Tap) -> None:
        day, _ = day_in(tap)
        if day >= await today_here(self._host, interaction):
            raise Refusal("That day has not ended here, so its clues are still a secret.")
        await self._days.note_seen(interaction.user.id, day)
        recap = await self._days.recap(place_of(interaction).guild_id, day, public=False)
        heading = f"### {title(day)} · {day.day} {day:%B}"
        await whisper(interaction, f"{heading}\n{recap}", view=rows_of(_removal(interaction, day)))

    async def _voter(
        self, interaction: Interaction, day: datetime.date
    ) -> tuple[int, ContestTable]:
        """The server and the person's own table, if they may see its entries and vote."""
        guild_id = place_of(interaction).guild_id
        if guild_id is None:
            raise Refusal(ALONE)
        if day < await today_here(self._host, interaction):
            closed = Refusal("Voting ended with the day.")
            raise RefusalWithButton(closed, button(day_tap("winners", day), "Winners"))
        table = await self._days.table_of(interaction.user.id, day)
        if table and table.state.played:
            return guild_id, table
        if person_of(interaction).moderator:
            look = button(day_tap("removals", day), "Look as a moderator", ButtonStyle.danger)
            raise RefusalWithButton(Refusal(f"{ENTER_FIRST}\n{MODERATOR_MAY}"), look)
        raise Refusal(ENTER_FIRST)

    async def _ballot_message(
        self, interaction: Interaction, day: datetime.date, page: str
    ) -> tuple[str, discord.ui.View]:
        guild_id, table = await self._voter(interaction, day)
        store, person_id = self._host.store, interaction.user.id
        await self._days.count_here(interaction, table)  # so only a removal keeps it off the list
        entrants = await self._days.entrants(guild_id, day)
        ballot = Ballot.of(day, entrants.values(), _own_mark(table))
        lines, rows = [f"### {title(day)} · entries"], list[list[Control]]()
        if ballot.clues:
            vote = await vote_of(store.shelf, guild_id, day, person_id)
            prompt = "Change your vote" if vote in ballot.clues else "Vote for your favourite"
            listed, rows = ballot.page(page, "entries_page", "vote", prompt, vote)
            lines += [f"-# {text.words_line(table.state.key, OURS)}", *listed]
            if vote and vote in ballot.clues:
                lines.append(f"❤️ Your vote: **{text.veiled(ballot.clues[vote])}**")
            lines.append(HOW_IT_ENDS)
        else:
            lines.append("There is no other clue here yet. Come back later today to vote.")
        own = await own_result(store, self._days.kind, person_id, day)
        if own and own.standing == RANKED and table.id not in entrants:
            lines.append("A moderator has removed your entry from this server.")
        refresh = button(day_tap("entries_page", day), "Refresh")
        return "\n".join(lines), rows_of(*rows, [refresh, *_removal(interaction, day)])


def _own_mark(table: ContestTable) -> str:
    return mark_of(table.options.today, table.state.played.word)


def _removal(interaction: Interaction, day: datetime.date) -> list[Control]:
    may = person_of(interaction).moderator and place_of(interaction).guild_id
    return [button(day_tap("removals", day), "Remove an entry")] if may else []
