"""`/connections` and its controls."""

import asyncio
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from random import Random

import discord
from discord import Interaction, app_commands
from discord.app_commands import Choice, Range
from discord.ext import commands

from cogs.connections import library, pages, playing, solving
from cogs.connections.daily import DailyPuzzles, gives_away
from cogs.connections.playing import PuzzleTable
from cogs.connections.writing import Writing
from cogs.core.controls import Tap, choices
from cogs.core.daily_dates import DATE_OPTION, suggest_days, today_in_utc
from cogs.core.feature import Feature, Playable
from cogs.core.installs import is_personal
from cogs.core.publisher import Publisher
from cogs.core.replies import (
    acknowledge,
    confirm,
    may_refuse,
    person_of,
    quoting_input,
    whisper_lines,
)
from cogs.core.table_controls import TableControls
from cogs.core.tables import Tables
from engines.connections.game import Connections, Options
from engines.connections.moves import Guess, Hint, Move, Shuffle
from engines.connections.puzzle import Puzzle
from engines.connections.schedule import casual_puzzle
from engines.connections.solver.solver import STRATEGIES, Solver
from engines.connections.state import View
from engines.connections.typed import sixteen_words, tiles_mentioned, tiles_named
from engines.game import Refusal
from host.play.host import Host
from host.storage.shelf import Item
from host.tables import actions
from host.tables.table import Person
from render.connections import text

GUIDE = """\
Sort sixteen words into four groups of four. Each group has something in common.

1. **Tap** four tiles and **Submit**. You are told if you were one away.
2. Four mistakes end the game. Beware: some words seem to fit two groups.
3. The groups run from 🟨 plain to 🟪 wordplay. **Hint** gives a little more each time.

**Play** opens today's puzzle, in private; with friends, the channel shares a fresh board.
`/connections` also has `race`, against the solver, and `create`, for a puzzle of your own.
`/settings` can post the daily in a channel, with everybody's results."""

Act = Callable[[PuzzleTable, Person, float], PuzzleTable]  # given the time


class ConnectionsCog(Feature):
    kind = "connections"
    group = app_commands.Group(name=kind, description="Sort sixteen words into four groups")

    def __init__(self, host: Host, publisher: Publisher, solver: Solver) -> None:
        self._solver, self._publisher = solver, publisher
        self.daily: DailyPuzzles = DailyPuzzles(host, publisher)
        game = Connections(casual_puzzle, solver.guess)
        self.playable = Playable(game, "Connections", GUIDE, pages.pages, self.daily.pages)
        self.tables = Tables[Options, View](host, self.kind)
        self._writing = Writing(host.store.shelf)
        controls = TableControls(self.tables, extras=pages.as_text_row)
        super().__init__(host, self.daily, self._writing, controls)
        end = "End this channel's game and show the answers, or vote to"
        self.add_command("end", self.tables.end_game, end)

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        # The first deal works out two months of dailies, which would stall the event loop.
        await asyncio.to_thread(casual_puzzle, today_in_utc(self.host), (), Random(0))

    @group.command(description="Deal a board for this channel to solve together")
    @app_commands.describe(puzzle="One of this server's own puzzles, by number, date or title")
    @may_refuse
    async def start(self, interaction: Interaction, puzzle: str | None = None) -> None:
        await acknowledge(interaction)
        item = await library.find(self.host.store.shelf, interaction, puzzle) if puzzle else None
        await self._start(interaction, item)

    @group.command(name="daily", description="Play today's puzzle, in private")
    @app_commands.describe(date=DATE_OPTION)
    @may_refuse
    async def play_daily(self, interaction: Interaction, date: str | None = None) -> None:
        await self.daily.show(interaction, date)

    @play_daily.autocomplete("date")
    async def past_days(self, interaction: Interaction, typing: str) -> list[Choice[str]]:
        return await suggest_days(self.host, interaction, typing)

    @group.command(description="Deal a board that the solver will play too")
    @may_refuse
    async def race(self, interaction: Interaction) -> None:
        await self._start(interaction, race=True)

    @group.command(description="Guess a group")
    @app_commands.describe(words="Four tiles, with commas or spaces between them")
    @may_refuse
    async def guess(self, interaction: Interaction, words: Range[str, 1, 400]) -> None:
        def tiles_typed(table: PuzzleTable) -> int:
            return tiles_mentioned(words, table.view().unsolved)

        # With a shared board and a daily both under way, the words say which is meant.
        table = max(await self._tables_for(interaction), key=tiles_typed)
        with quoting_input():
            move = Guess(tiles_named(words, table.view().tiles))
        table = await self._play(interaction, table.id, move)
        await self._confirm(interaction, table, text.guess_line(table.view().attempt.guesses[-1]))

    @group.command(description="Get a hint; each tells a little more")
    @may_refuse
    async def hint(self, interaction: Interaction) -> None:
        table = await self._play(interaction, (await self._tables_for(interaction))[0].id, Hint())
        await self._confirm(interaction, table, text.hint_lines(table.view())[-1])

    @group.command(description="Lay the tiles out anew")
    @may_refuse
    async def shuffle(self, interaction: Interaction) -> None:
        table = (await self._tables_for(interaction))[0]
        table = await self._play(interaction, table.id, Shuffle(self.host.rng.getrandbits(32)))
        await self._confirm(interaction, table, "Shuffled.")

    @group.command(description="Bring the board down to the foot of the channel")
    @may_refuse
    async def board(self, interaction: Interaction) -> None:
        table = (await self._tables_for(interaction))[0]
        if table.options.daily:
            await self._publisher.reply(interaction, table.id)
        else:
            await self.tables.show_board(interaction, table)

    @group.command(description="Have the solver try any sixteen words, or a stored puzzle")
    @app_commands.describe(
        words="Sixteen words, with commas between them",
        puzzle="One of this server's own puzzles",
        strategy="How it thinks",
    )
    @app_commands.choices(
        strategy=choices(
            posterior="posterior: the strongest, weighs every possible answer",
            profiles="profiles: looks for one kind of link for each colour",
        )
    )
    @may_refuse
    async def solve(
        self,
        interaction: Interaction,
        words: Range[str, 1, 1400] | None = None,
        puzzle: str | None = None,
        strategy: str = STRATEGIES[0],
    ) -> None:
        await acknowledge(interaction)
        if puzzle and not words:
            item = await library.find(self.host.store.shelf, interaction, puzzle)
            stored = Puzzle.load(item.data)
            await self.daily.check_not_a_daily(stored.words)
            live = await self.tables.latest(interaction)
            if live and live.running and gives_away(live.view().tiles, stored):
                raise Refusal("That puzzle is being played here. Ask again when it is finished.")
            await solving.play_puzzle(self.host, self._solver, interaction, stored, strategy)
        elif words and not puzzle:
            with quoting_input():
                board = sixteen_words(words)
            await self.daily.check_not_a_daily(board)
            await solving.begin(self.host, self._solver, interaction, board, strategy)
        else:
            raise Refusal("Give either sixteen `words` or a `puzzle`.")

    @start.autocomplete("puzzle")
    @solve.autocomplete("puzzle")
    async def stored_puzzles(self, interaction: Interaction, typing: str) -> list[Choice[str]]:
        return await library.suggest(self.host.store.shelf, interaction, typing)

    @group.command(name="import", description="Add puzzles from a file (needs Manage Server)")
    @app_commands.describe(file="JSON, a spreadsheet's CSV, or plain text")
    @may_refuse
    async def import_file(self, interaction: Interaction, file: discord.Attachment) -> None:
        await acknowledge(interaction)
        await library.import_file(self.host, interaction, file)

    @group.command(description="Write a puzzle for the others to play")
    @may_refuse
    async def create(self, interaction: Interaction) -> None:
        await self._writing.show_form(interaction)

    async def tap_play(self, interaction: Interaction, tap: Tap) -> None:
        if tap.arg == "alone":
            await self.daily.show(interaction)
        else:
            await self._start(interaction, race=tap.arg == "race")

    async def tap_stored(self, interaction: Interaction, tap: Tap) -> None:
        item = await library.find(self.host.store.shelf, interaction, tap.arg)
        await self._start(interaction, item)

    async def tap_unimport(self, interaction: Interaction, tap: Tap) -> None:
        await library.undo_import(self.host.store.shelf, interaction, tap.table_id)

    async def tap_join(self, interaction: Interaction, tap: Tap) -> None:
        await self._act(interaction, tap.table_id, playing.sit_in)
        await confirm(interaction, "You are in.")

    async def tap_tile(self, interaction: Interaction, tap: Tap) -> None:
        toggle = partial(playing.toggle, number=int(tap.arg))
        await self._act(interaction, tap.table_id, toggle)

    async def tap_clear(self, interaction: Interaction, tap: Tap) -> None:
        await self._act(interaction, tap.table_id, playing.clear)

    async def tap_submit(self, interaction: Interaction, tap: Tap) -> None:
        await self._act(interaction, tap.table_id, playing.submit)

    async def tap_shuffle(self, interaction: Interaction, tap: Tap) -> None:
        await self._play(interaction, tap.table_id, Shuffle(self.host.rng.getrandbits(32)))

    async def tap_hint(self, interaction: Interaction, tap: Tap) -> None:
        def hint(table: PuzzleTable, person: Person, now: float) -> PuzzleTable:
            if str(table.view().hints_used) != tap.arg:  # a double tap
                raise Refusal("A hint has just been given. Tap again for another.")
            return playing.play(table, person, now, Hint())

        await self._act(interaction, tap.table_id, hint)

    async def tap_text(self, interaction: Interaction, tap: Tap) -> None:
        table = await self.tables.load(tap.table_id)
        await whisper_lines(interaction, pages.as_text(table.public()))

    async def tap_told(self, interaction: Interaction, tap: Tap) -> None:
        await solving.go_on(self.host, self._solver, interaction, tap)

    async def _start(
        self, interaction: Interaction, item: Item | None = None, race: bool = False
    ) -> None:
        person = person_of(interaction)
        options = Options(today_in_utc(self.host).isoformat(), race=race)
        if item:
            options = replace(options, title=library.title_of(item), author=item.owner_id)

        def prepare(table: PuzzleTable) -> PuzzleTable:
            # Dealt without seating anyone first, as its author may start a puzzle but not play it.
            table = actions.deal(table, self.host.rng, item and Puzzle.load(item.data))
            is_author = person.id == options.author
            return table if is_author else playing.sit_in(table, person, self.host.now)

        await self.tables.open(interaction, options, prepare)
        who = "Only you see it" if is_personal(interaction) else "Anyone in the channel can play"
        await confirm(interaction, f"The board is dealt. {who}.")

    async def _tables_for(self, interaction: Interaction) -> list[PuzzleTable]:
        """The games under way for a person here: those that they are playing come first."""
        await acknowledge(interaction)
        shared = await self.tables.latest(interaction)
        tables = [shared] if shared and not shared.finished else []
        tables += await self.daily.unfinished(interaction)
        tables.sort(key=lambda table: not table.player(interaction.user.id))
        return tables or [await self.tables.here(interaction)]  # which refuses

    async def _play(self, interaction: Interaction, table_id: str, move: Move) -> PuzzleTable:
        return await self._act(interaction, table_id, partial(playing.play, move=move))

    async def _act(self, interaction: Interaction, table_id: str, act: Act) -> PuzzleTable:
        person, now = person_of(interaction), self.host.now
        before = self.host.recent(table_id) or await self.tables.load(table_id)
        if not before.options.daily:
            return await self.tables.change(interaction, table_id, act, now)
        return await self.daily.change(interaction, before, lambda table: act(table, person, now))

    @staticmethod
    async def _confirm(interaction: Interaction, table: PuzzleTable, said: str) -> None:
        if not table.options.daily:  # which has just been drawn as the answer
            await confirm(interaction, said)
