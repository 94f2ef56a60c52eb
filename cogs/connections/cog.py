"""`/connections` and its controls."""

import asyncio
from random import Random

import discord
from discord import Interaction, app_commands
from discord.app_commands import Choice, Range
from discord.ext import commands

from cogs.connections import pages
from cogs.connections.boards import Boards
from cogs.connections.daily import DailyPuzzles
from cogs.connections.fair_play import PuzzleTables
from cogs.connections.library import finding, stored
from cogs.connections.library.importing import Importing
from cogs.connections.library.listing import Listing
from cogs.connections.library.removing import Removing
from cogs.connections.library.writing import Writing
from cogs.connections.playing import PuzzleTable
from cogs.connections.solving import Solves
from cogs.core.controls import choices
from cogs.core.dailies.dates import DATE_OPTION, suggest_days, today_in_utc
from cogs.core.feature import Feature, Playable
from cogs.core.publishing.publisher import Publisher
from cogs.core.replies import acknowledge, confirm, may_refuse, quoting_input
from cogs.core.table_controls import TableControls
from engines.connections.casing import as_shown, tiles_meant
from engines.connections.game import Connections
from engines.connections.moves import Guess, Hint
from engines.connections.puzzle import Puzzle
from engines.connections.schedule import casual_puzzle
from engines.connections.solver.solver import STRATEGIES, Solver
from engines.connections.typed import sixteen_words, tiles_mentioned
from engines.game import Refusal
from host.play.host import Host
from host.records.earlier_games import note_earlier_games
from render.connections import text

GUIDE = """\
Sort sixteen words into four groups of four. Each group has something in common.

1. **Tap** four tiles and **Submit**. You are told if you were one away.
2. Four mistakes end the game. Beware: some words seem to fit two groups.
3. The groups run from 🟨 plain to 🟪 wordplay. **Hint** gives a little more each time.

**Play** opens today's puzzle, in private; with friends, the channel shares a fresh board.
`/connections` also has `race`, against the solver, and `create`, for a puzzle of your own.
`list`, `edit` and `remove` look after those. With the answers seen, you play unranked.
`/settings` can post the daily in a channel, with everybody's results."""

PUZZLE_OPTION = "One of this server's own puzzles, by title, number or date"


class ConnectionsCog(Feature):
    kind = "connections"
    group = app_commands.Group(name=kind, description="Sort sixteen words into four groups")

    def __init__(self, host: Host, publisher: Publisher, solver: Solver) -> None:
        self._publisher, self._shelf = publisher, host.store.shelf
        self.daily: DailyPuzzles = DailyPuzzles(host, publisher)
        game = Connections(casual_puzzle, solver.guess)
        self.playable = Playable(game, "Connections", GUIDE, pages.pages, self.daily.pages)
        self.tables = PuzzleTables(host, self.kind)
        self._boards = Boards(self.tables, self.daily)
        self._solves = Solves(host, solver, self.daily)
        self._importing, self._listing = Importing(host), Listing(self._shelf)
        self._writing, self._removing = Writing(host), Removing(host)
        library = (self._importing, self._listing, self._writing, self._removing)
        controls = TableControls(self.tables, extras=pages.as_text_row)
        super().__init__(host, self._boards, self.daily, self._solves, *library, controls)
        end = "End this channel's game and show the answers, or vote to"
        self.add_command("end", self.tables.end_game, end)

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        self.host.spawn(note_earlier_games(self.host.store, self.kind))
        # The first deal works out two months of dailies, which would stall the event loop.
        await asyncio.to_thread(casual_puzzle, today_in_utc(self.host), (), Random(0))

    @group.command(description="Deal a board for this channel to solve together")
    @app_commands.describe(puzzle=PUZZLE_OPTION)
    @may_refuse
    async def start(self, interaction: Interaction, puzzle: str | None = None) -> None:
        await acknowledge(interaction)
        item = await finding.find(self._shelf, interaction, puzzle) if puzzle else None
        await self._boards.deal(interaction, item)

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
        await self._boards.deal(interaction, race=True)

    @group.command(description="Guess a group")
    @app_commands.describe(words="Four tiles, with commas or spaces between them")
    @may_refuse
    async def guess(self, interaction: Interaction, words: Range[str, 1, 400]) -> None:
        def tiles_typed(table: PuzzleTable) -> int:
            return tiles_mentioned(words, as_shown(table.view()).unsolved)

        # With a shared board and a daily both under way, the words say which is meant.
        table = max(await self._boards.under_way(interaction), key=tiles_typed)
        with quoting_input():
            move = Guess(tiles_meant(words, table.view().tiles))
        table = await self._boards.play(interaction, table.id, move)
        told = as_shown(table.view()).attempt.guesses[-1]
        await self._confirm(interaction, table, text.guess_line(told))

    @group.command(description="Get a hint; each tells a little more")
    @may_refuse
    async def hint(self, interaction: Interaction) -> None:
        table, *_ = await self._boards.under_way(interaction)
        table = await self._boards.play(interaction, table.id, Hint())
        await self._confirm(interaction, table, text.hint_lines(as_shown(table.view()))[-1])

    @group.command(description="Lay the tiles out anew")
    @may_refuse
    async def shuffle(self, interaction: Interaction) -> None:
        table, *_ = await self._boards.under_way(interaction)
        table = await self._boards.shuffle(interaction, table.id)
        await self._confirm(interaction, table, "Shuffled.")

    @group.command(description="Bring the board down to the foot of the channel")
    @may_refuse
    async def board(self, interaction: Interaction) -> None:
        table, *_ = await self._boards.under_way(interaction)
        if table.options.daily:
            await self._publisher.reply(interaction, table.id)
        else:
            await self._boards.note_looking(interaction, table)
            await self.tables.show_board(interaction, table)

    @group.command(description="Have the solver try any sixteen words, or a stored puzzle")
    @app_commands.describe(
        words="Sixteen words, with commas between them",
        puzzle=PUZZLE_OPTION,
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
            item = await finding.find(self._shelf, interaction, puzzle)
            await self._solves.play_puzzle(interaction, Puzzle.load(item.data), strategy)
        elif words and not puzzle:
            with quoting_input():
                board = sixteen_words(words)
            await self._solves.begin(interaction, board, strategy)
        else:
            raise Refusal("Give either sixteen `words` or a `puzzle`.")

    @start.autocomplete("puzzle")
    @solve.autocomplete("puzzle")
    async def stored_puzzles(self, interaction: Interaction, typing: str) -> list[Choice[str]]:
        return await finding.suggest(self._shelf, interaction, typing)

    @group.command(name="import", description="Add puzzles from a file (needs Manage Server)")
    @app_commands.describe(file="JSON, a spreadsheet's CSV, or plain text")
    @may_refuse
    async def import_file(self, interaction: Interaction, file: discord.Attachment) -> None:
        await acknowledge(interaction)
        await self._importing.add_file(interaction, file)

    @group.command(description="Write a puzzle for the others to play")
    @may_refuse
    async def create(self, interaction: Interaction) -> None:
        await self._writing.create(interaction)

    @group.command(name="list", description="List this server's own puzzles")
    @app_commands.describe(page="The page to start at")
    @may_refuse
    async def list_puzzles(self, interaction: Interaction, page: Range[int, 1] = 1) -> None:
        await acknowledge(interaction)
        await self._listing.show(interaction, page)

    @group.command(description="Change a puzzle. You see its answers, so you play it unranked")
    @app_commands.describe(puzzle=PUZZLE_OPTION)
    @may_refuse
    async def edit(self, interaction: Interaction, puzzle: str) -> None:
        await self._writing.edit(interaction, puzzle)

    @group.command(description="Remove a puzzle of yours, or any with Manage Server")
    @app_commands.describe(puzzle=PUZZLE_OPTION)
    @may_refuse
    async def remove(self, interaction: Interaction, puzzle: str) -> None:
        await acknowledge(interaction)
        item = await finding.find(self._shelf, interaction, puzzle)
        await self._removing.remove(interaction, item)

    @edit.autocomplete("puzzle")
    @remove.autocomplete("puzzle")
    async def own_puzzles(self, interaction: Interaction, typing: str) -> list[Choice[str]]:
        author = None if stored.manages_puzzles(interaction) else interaction.user.id
        return await finding.suggest(self._shelf, interaction, typing, author)

    @staticmethod
    async def _confirm(interaction: Interaction, table: PuzzleTable, said: str) -> None:
        if not table.options.daily:  # which has just been drawn as the answer
            await confirm(interaction, said)
