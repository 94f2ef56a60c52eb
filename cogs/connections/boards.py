"""Dealing a board, finding the one that a command means, and the taps and moves on it."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from discord import Interaction

from cogs.connections import fair_play, pages, playing
from cogs.connections.daily import DailyPuzzles
from cogs.connections.library import stored
from cogs.connections.playing import PuzzleTable
from cogs.core.controls import Tap
from cogs.core.dailies.dates import today_in_utc
from cogs.core.installs import is_personal
from cogs.core.replies import acknowledge, confirm, person_of, whisper_lines
from engines.connections.game import Options
from engines.connections.moves import Hint, Move, Shuffle
from engines.connections.puzzle import Puzzle
from engines.game import Refusal
from host.storage.shelf import Item
from host.tables import actions, credit
from host.tables.table import Person

Act = Callable[[PuzzleTable, Person, float], PuzzleTable]  # given the time


class Boards:
    def __init__(self, tables: fair_play.PuzzleTables, daily: DailyPuzzles) -> None:
        self._host, self._tables, self._daily = tables.host, tables, daily

    async def deal(
        self, interaction: Interaction, item: Item | None = None, race: bool = False
    ) -> None:
        host, person = self._host, person_of(interaction)
        options = Options(today_in_utc(host).isoformat(), race=race)
        puzzle = Puzzle.load(item.data) if item else None
        if item:
            options = replace(options, title=stored.title_of(item), author=item.owner_id)
        await acknowledge(interaction)
        knows = puzzle and await fair_play.has_seen(host, person.id, puzzle.words)

        def prepare(table: PuzzleTable) -> PuzzleTable:
            # Dealt without seating anyone first, as its author may start a puzzle but not play it.
            table = actions.deal(table, host.rng, puzzle)
            if person.id == options.author:
                return table
            table = credit.note_knowing(table, [person.id] if knows else [])
            return playing.note_played(playing.sit_in(table, person, host.now), person.id)

        await self._tables.open(interaction, options, prepare)
        who = "Only you see it" if is_personal(interaction) else "Anyone in the channel can play"
        await confirm(interaction, f"{'The race is on' if race else 'The board is dealt'}. {who}.")

    async def under_way(self, interaction: Interaction) -> list[PuzzleTable]:
        """A person's games here: those that they are playing come first, the last played first."""
        await acknowledge(interaction)
        shared = await self._tables.latest(interaction)
        tables = [shared] if shared and not shared.finished else []
        tables += await self._daily.unfinished(interaction)
        tables.sort(key=lambda table: -playing.last_played(table, interaction.user.id))
        return tables or [await self._tables.here(interaction)]  # which refuses

    async def play(self, interaction: Interaction, table_id: str, move: Move) -> PuzzleTable:
        return await self._act(interaction, table_id, partial(playing.play, move=move))

    async def shuffle(self, interaction: Interaction, table_id: str) -> PuzzleTable:
        return await self.play(interaction, table_id, Shuffle(self._host.rng.getrandbits(32)))

    async def note_looking(self, interaction: Interaction, table: PuzzleTable) -> None:
        """Somebody has asked to see a board, which may show some of its answers."""
        if table.view().groups or table.view().hints:
            await fair_play.note_onlooker(self._host, interaction.user.id, table)

    async def tap_play(self, interaction: Interaction, tap: Tap) -> None:
        if tap.arg == "alone":
            await self._daily.show(interaction)
        else:
            await self.deal(interaction, race=tap.arg == "race")

    async def tap_stored(self, interaction: Interaction, tap: Tap) -> None:
        await self.deal(interaction, await stored.get(self._host.store.shelf, interaction, tap.arg))

    async def tap_join(self, interaction: Interaction, tap: Tap) -> None:
        await self._act(interaction, tap.table_id, playing.sit_in)
        await confirm(interaction, "You are in.")

    async def tap_tile(self, interaction: Interaction, tap: Tap) -> None:
        toggle = partial(playing.toggle, number=int(tap.arg))
        await self._act(interaction, tap.table_id, toggle, only_selects=True)

    async def tap_clear(self, interaction: Interaction, tap: Tap) -> None:
        await self._act(interaction, tap.table_id, playing.clear, only_selects=True)

    async def tap_submit(self, interaction: Interaction, tap: Tap) -> None:
        await self._act(interaction, tap.table_id, playing.submit)

    async def tap_shuffle(self, interaction: Interaction, tap: Tap) -> None:
        await self.shuffle(interaction, tap.table_id)

    async def tap_hint(self, interaction: Interaction, tap: Tap) -> None:
        def hint(table: PuzzleTable, person: Person, now: float) -> PuzzleTable:
            if str(table.view().hints_used) != tap.arg:  # a double tap
                raise Refusal("A hint has just been given. Tap again for another.")
            return playing.play(table, person, now, Hint())

        await self._act(interaction, tap.table_id, hint)

    async def tap_text(self, interaction: Interaction, tap: Tap) -> None:
        table = await self._tables.load(tap.table_id)
        await self.note_looking(interaction, table)
        await whisper_lines(interaction, pages.as_text(table.public()))

    async def _act(
        self, interaction: Interaction, table_id: str, act: Act, only_selects: bool = False
    ) -> PuzzleTable:
        host, person, now = self._host, person_of(interaction), self._host.now
        before = host.recent(table_id) or await self._tables.load(table_id)
        is_idle_tap = only_selects and before.player(person.id)
        knowing = set() if is_idle_tap else await fair_play.who_knows(host, person.id, before)

        def noting(table: PuzzleTable, person: Person) -> PuzzleTable:
            after = act(credit.note_knowing(table, knowing), person, now)
            return playing.note_played(after, person.id, earlier=table)

        if before.options.daily:
            return await self._daily.change(interaction, before, partial(noting, person=person))
        return await self._tables.change(interaction, table_id, noting)
