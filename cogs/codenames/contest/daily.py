"""The clue contest as a daily: its key, a server's entries, and who may no longer rank."""

import datetime
from dataclasses import replace

from cachetools import LRUCache
from discord import Interaction

from cogs.codenames.contest.page import ContestTable, ContestTableView, own_page
from cogs.core.dailies.daily import Dailies
from cogs.core.dailies.dates import date_of
from cogs.core.dailies.endings import standing_lines
from cogs.core.pages import Page
from cogs.core.publishing.publisher import Publisher
from cogs.core.replies import person_of, place_of, whisper
from engines.codenames.ai.word_ai import WordAI
from engines.codenames.contest import results
from engines.codenames.contest.dealing import Contest, daily_contest
from engines.codenames.contest.game import ENTERED, ENTRANT, KIND, State, answers_of
from engines.codenames.contest.results import Entrant, Prizes, mark_of
from engines.codenames.moves import Clue
from engines.days import DAY
from engines.game import DailyOptions, Json, Refusal
from engines.stored import from_json, to_json
from host.play.host import Host
from host.records.dailies import results_of_day, servers_played_in
from host.records.daily_posts import load_post
from host.records.editing import read
from host.records.votes import oldest_kept, votes_of_day
from host.settings.server import ServerSettings
from host.storage.dailies import remove_listing
from host.storage.spoilers import note_seen
from host.tables import actions
from render.codenames import contest as text
from render.text import plural

NO_ENTRIES = "Nobody here entered."
TOO_LATE = "That day's winners have been named here, so your entry is not in this server's ranks."
REMEMBERED_ENTRIES = 5000  # each edit of a server's post reads all of yesterday's
STILL_THERE = 30 * DAY  # whoever played in a server this lately may well read its post


class ContestDays(Dailies[DailyOptions, State]):
    kind = KIND
    seat = ENTRANT
    title = "Clue contest"
    emoji = "💡"
    command = "/codenames contest"
    blurb = "Give one clue for as many words as you dare."

    def __init__(self, host: Host, publisher: Publisher, ai: WordAI) -> None:
        super().__init__(host, publisher)
        self._ai = ai
        self._entrants = LRUCache[str, Entrant](REMEMBERED_ENTRIES)

    def deal(self, day: datetime.date) -> Json:
        return to_json(daily_contest(self._ai, day))

    def content_of(self, board: Json) -> Contest:
        return from_json(board, Contest)

    def options_for(self, day: datetime.date, settings: ServerSettings) -> DailyOptions:
        return DailyOptions(str(day))

    def result_line(self, table: ContestTableView) -> str:
        """Not the count or the guesses, by which a name could be matched to a clue."""
        return plural(table.game.points(table.view), "point")

    async def own_pages(self, table: ContestTableView) -> list[Page]:
        standing = await standing_lines(self.host.store, table) if table.view.played else []
        onward = [await self.onward(table)] if table.view.played else []
        return [own_page(table, await self.contest(date_of(table)), standing, onward)]

    async def contest(self, day: datetime.date) -> Contest:
        return self.content_of(await self.board(day))

    async def entrants(self, guild_id: int, day: datetime.date) -> dict[str, Entrant]:
        """Those who rank in a server, by their tables' ids."""
        found = {}
        for result in await results_of_day(self.host.store, guild_id, self.kind, day):
            if result.rank is not None and (entrant := await self._entrant(result.game_id, day)):
                found[result.game_id] = replace(entrant, name=result.name)
        return found

    async def recap(self, guild_id: int | None, day: datetime.date, public: bool = True) -> str:
        contest, lines = await self.contest(day), []
        if guild_id:
            prizes = await self._prizes(guild_id, day)
            lines.append(text.winners(contest.key, prizes, public) if prizes else NO_ENTRIES)
        return "\n".join([*lines, text.ai_line(contest.key, contest.ai_entry)])

    async def enter(self, interaction: Interaction, table: ContestTable, clue: Clue) -> None:
        person, day = person_of(interaction), date_of(table)

        def enter(before: ContestTable) -> ContestTable:
            if before.state.played or before.state.waiting:
                raise Refusal(ENTERED)
            return actions.play(before, person, clue)

        if table.player(person.id) and not (table.state.played or table.state.waiting):
            await self._withdraw_where_announced(table)
        if clue.word and await self._may_be_copied(person.id, day, clue.word):
            await self.note_seen(person.id, day)
        await self.host.drawn(await self.change(interaction, table, enter))
        is_late = await self._is_announced(place_of(interaction).guild_id, day)
        if is_late and not table.options.archive:
            await whisper(interaction, TOO_LATE)

    async def count_here(self, interaction: Interaction, table: ContestTable) -> None:
        """An entry from further west does not join a contest whose winners are out."""
        if not await self._is_announced(place_of(interaction).guild_id, date_of(table)):
            await super().count_here(interaction, table)

    async def note_seen(self, person_id: int, day: datetime.date) -> None:
        """Before somebody is shown a day's clues: an entry that they make later does not rank."""
        table = await self.table_of(person_id, day)
        if not (table and table.state.played):
            async with self.host.store.engine.begin() as connection:
                await note_seen(connection, [person_id], answers_of(day))

    async def _entrant(self, table_id: str, day: datetime.date) -> Entrant | None:
        """None if the game is damaged, which must not take the server's post down."""
        if table_id not in self._entrants and (table := await read(self.host.store, table_id)):
            entry = table.state.played
            self._entrants[table_id] = Entrant("", entry, mark_of(day, entry.word))
        return self._entrants.get(table_id)

    async def _is_announced(self, guild_id: int | None, day: datetime.date) -> bool:
        """Whether a server's post has this day's winners."""
        post = guild_id and await load_post(self.host.store.shelf, guild_id, day + DAY)
        return bool(post and post.message_id)

    async def _withdraw_where_announced(self, table: ContestTable) -> None:
        """Winners that have been named stand, wherever a late entry is made."""
        for guild_id in await self.host.store.listed_in(table.id):
            if await self._is_announced(guild_id, date_of(table)):
                await remove_listing(self.host.store.engine, table.id, guild_id)

    async def _may_be_copied(self, person_id: int, day: datetime.date, word: str) -> bool:
        """Whether it won in a server of theirs that is further east, or is the AI's clue there.

        Nothing says who has read a post, and being in two time zones is no cause by itself.
        """
        for guild_id in await servers_played_in(self.host.store, person_id, day - STILL_THERE):
            if await self._is_announced(guild_id, day):
                shown = [(await self.contest(day)).ai_entry]
                if prizes := await self._prizes(guild_id, day):
                    shown += [winner.entry for winner in (*prizes.best, *(prizes.favourites or ()))]
                if mark_of(day, word) in {mark_of(day, entry.word) for entry in shown}:
                    return True
        return False

    async def _prizes(self, guild_id: int, day: datetime.date) -> Prizes | None:
        if not (entrants := await self.entrants(guild_id, day)):
            return None
        votes = await votes_of_day(self.host.store.shelf, guild_id, day)
        prizes = results.prizes((await self.contest(day)).key, list(entrants.values()), votes)
        return prizes if day >= oldest_kept(self.host.now) else replace(prizes, favourites=None)
