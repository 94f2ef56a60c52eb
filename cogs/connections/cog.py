"""`/connections` and its controls."""

import asyncio
from collections.abc import Callable, Sequence
from dataclasses import replace
from random import Random

import discord
from discord import Interaction, app_commands
from discord.app_commands import Choice, Range
from discord.ext import commands

from cogs.connections import daily, library, pages, playing, solving
from cogs.connections.daily_post import DailyPosts
from cogs.core.controls import Tap, choices
from cogs.core.game_cog import GameCog, Guide
from cogs.core.pages import Page
from cogs.core.replies import acknowledge, confirm, may_refuse, person_of, place_of, quoting_input
from engines.connections.game import Connections, Options
from engines.connections.puzzle import Puzzle, tile_key
from engines.connections.schedule import casual_puzzle
from engines.connections.solver.solver import STRATEGIES, Solver
from engines.connections.state import Guess, Hint, Move, Shuffle
from engines.connections.typed import sixteen_words, tiles_named
from engines.game import Refusal
from host.storage.shelf import Item
from host.tables import actions
from host.tables.table import Person, Table
from render.connections import text

GUIDE = """\
Sort sixteen words into four groups of four. Each group has something in common.

1. **Tap** four tiles and **Submit**. You are told if you were one away.
2. Four mistakes end the game. Beware: some words seem to fit two groups.
3. The groups run from 🟨 plain to 🟪 wordplay. **Hint** gives a little more each time.

**Play** opens today's puzzle, in private; with friends, the channel shares a fresh board.
`/connections` also has `race`, against the solver, and `create`, for a puzzle of your own.
`/settings` can post the daily in a channel, with everybody's results."""

Act = Callable[[Table, Person], Table]


class ConnectionsCog(GameCog):
    guide = Guide("Connections", GUIDE)
    opens_modal = frozenset({"write"})
    group = app_commands.Group(
        name="connections", description="Sort sixteen words into four groups"
    )

    def __init__(self, solver: Solver) -> None:
        super().__init__(Connections(casual_puzzle, solver.guess))
        self._solver = solver

    def pages(self, table: Table) -> Sequence[Page]:
        return pages.pages(table)

    async def cog_load(self) -> None:
        self._posts = DailyPosts(self.client, self.host)

    async def cog_unload(self) -> None:
        self._posts.close()

    @commands.Cog.listener("on_ready")
    async def resume_posts(self) -> None:
        self.host.spawn(self._posts.resume())

    @commands.Cog.listener("on_ready")
    async def warm_up(self) -> None:
        """The first deal works out two months of dailies, which would stall the event loop."""
        await asyncio.to_thread(casual_puzzle, daily.today(self.host), (), Random(0))

    @commands.Cog.listener("on_server_settings")
    async def review_posts(self, guild_id: int) -> None:
        self._posts.review(guild_id)

    @group.command(description="Deal a board for this channel to solve together")
    @app_commands.describe(puzzle="One of this server's own puzzles, by number, date or title")
    @may_refuse
    async def start(self, interaction: Interaction, puzzle: str | None = None) -> None:
        await acknowledge(interaction)
        item = await library.find(self.host.store.shelf, interaction, puzzle) if puzzle else None
        await self._start(interaction, item)

    @group.command(name="daily", description="Play today's puzzle, in private")
    @may_refuse
    async def play_daily(self, interaction: Interaction) -> None:
        await acknowledge(interaction)
        await self._show_daily(interaction)

    @group.command(description="Deal a board that the solver will play too")
    @may_refuse
    async def race(self, interaction: Interaction) -> None:
        await self._start(interaction, race=True)

    @group.command(description="Guess a group")
    @app_commands.describe(words="Four tiles, with commas or spaces between them")
    @may_refuse
    async def guess(self, interaction: Interaction, words: Range[str, 1, 400]) -> None:
        def tiles_typed(table: Table) -> int:
            return sum(tile_key(tile) in tile_key(words) for tile in table.view().unsolved)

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
        if Options(**table.options).daily:
            await daily.show(self.host, interaction, table)
        else:
            await self.show_board(interaction, table)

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
            stored = Puzzle.load(
                (await library.find(self.host.store.shelf, interaction, puzzle)).data
            )
            await daily.check_not_a_daily(self.host, stored.words)
            live = await self.host.store.latest(self.game.kind, place_of(interaction).slot)
            if live and live.running and daily.gives_away(live.view().tiles, stored):
                raise Refusal("That puzzle is being played here. Ask again when it is finished.")
            await solving.play_puzzle(self.host, self._solver, interaction, stored, strategy)
        elif words and not puzzle:
            with quoting_input():
                board = sixteen_words(words)
            await daily.check_not_a_daily(self.host, board)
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
        await library.show_form(self.host.store.shelf, interaction)

    @group.command(description="End this channel's game and show the answers, or vote to")
    @may_refuse
    async def end(self, interaction: Interaction) -> None:
        await self.end_game(interaction, (await self.here(interaction)).id)

    async def tap_play(self, interaction: Interaction, tap: Tap) -> None:
        if tap.arg == "alone":
            await self._show_daily(interaction)
        else:
            await self._start(interaction, race=tap.arg == "race")

    async def tap_daily(self, interaction: Interaction, tap: Tap) -> None:
        """Play, on a daily post. An old post's resumes that day's game, or else opens today's."""
        begun = await daily.unfinished(self.host, interaction)
        its_own = (table for table in begun if daily.date_of(table).isoformat() == tap.arg)
        await self._show_daily(interaction, next(its_own, None))

    async def tap_stored(self, interaction: Interaction, tap: Tap) -> None:
        await self._start(
            interaction, await library.find(self.host.store.shelf, interaction, tap.arg)
        )

    async def tap_tile(self, interaction: Interaction, tap: Tap) -> None:
        await self._act(
            interaction,
            tap.table_id,
            lambda t, p: playing.toggle(t, p, int(tap.arg), self.now),
            False,
        )

    async def tap_clear(self, interaction: Interaction, tap: Tap) -> None:
        def clear(table: Table, person: Person) -> Table:
            return playing.select(playing.sit_in(table, person, self.now), person.id, [])

        await self._act(interaction, tap.table_id, clear, redraw=False)

    async def tap_submit(self, interaction: Interaction, tap: Tap) -> None:
        await self._act(interaction, tap.table_id, lambda t, p: playing.submit(t, p, self.now))

    async def tap_shuffle(self, interaction: Interaction, tap: Tap) -> None:
        await self._play(interaction, tap.table_id, Shuffle(self.host.rng.getrandbits(32)))

    async def tap_hint(self, interaction: Interaction, tap: Tap) -> None:
        def hint(table: Table, person: Person) -> Table:
            if str(table.view().hints_used) != tap.arg:  # a double tap
                raise Refusal("A hint has just been given. Tap again for another.")
            return playing.play(table, person, Hint(), self.now)

        await self._act(interaction, tap.table_id, hint)

    async def tap_told(self, interaction: Interaction, tap: Tap) -> None:
        await solving.go_on(self.host, self._solver, interaction, tap)

    async def tap_write(self, interaction: Interaction, tap: Tap) -> None:
        await library.show_form(self.host.store.shelf, interaction)

    async def tap_written(self, interaction: Interaction, tap: Tap) -> None:
        await library.save_form(self.host.store.shelf, interaction)

    async def _show_daily(self, interaction: Interaction, table: Table | None = None) -> None:
        table = table or await daily.open_or_resume(self.host, interaction)
        await daily.show(self.host, interaction, table)
        await self._posts.include(table, interaction.guild_id)

    async def _start(
        self, interaction: Interaction, item: Item | None = None, race: bool = False
    ) -> None:
        person = person_of(interaction)
        options = Options(daily.today(self.host).isoformat(), race=race)
        if item:
            options = replace(
                options, title=library.title_of(item), puzzle=item.data, author=item.owner_id
            )

        def prepare(table: Table) -> Table:
            # Dealt without seating anyone first, as its author may start a puzzle but not play it.
            table = actions.deal(table, self.host.rng)
            return table if person.id == options.author else playing.sit_in(table, person, self.now)

        await self.open(interaction, options.dump(), prepare)
        await confirm(interaction, "The board is dealt. Anyone in the channel can play.")

    async def _tables_for(self, interaction: Interaction) -> list[Table]:
        """The games under way for a person here: those that they are playing come first."""
        await acknowledge(interaction)
        shared = await self.host.store.latest(self.game.kind, place_of(interaction).slot)
        tables = [shared] if shared and not shared.finished else []
        tables += await daily.unfinished(self.host, interaction)
        tables.sort(key=lambda table: not table.player(interaction.user.id))
        return tables or [await self.here(interaction)]  # which refuses

    async def _play(self, interaction: Interaction, table_id: str, move: Move) -> Table:
        return await self._act(
            interaction, table_id, lambda t, p: playing.play(t, p, move, self.now)
        )

    async def _act(
        self, interaction: Interaction, table_id: str, act: Act, redraw: bool = True
    ) -> Table:
        person = person_of(interaction)
        before = await self.host.store.load(table_id)
        if not Options(**before.options).daily:
            return await self.change(interaction, table_id, lambda table: act(table, person))
        table = await daily.change(self.host, interaction, before, lambda t: act(t, person))
        try:
            redraw = redraw or daily.is_behind(interaction, before)
            await daily.show(self.host, interaction, table, redraw)
        finally:  # a result is listed even if its owner could not be shown it
            if table.finished:
                await self._posts.include(table, interaction.guild_id)
                if not await self._posts.is_in(interaction, daily.date_of(table)):
                    await daily.announce(self.host, interaction, table)
        return table

    @staticmethod
    async def _confirm(interaction: Interaction, table: Table, said: str) -> None:
        if not Options(**table.options).daily:  # which has just been drawn as the answer
            await confirm(interaction, said)
