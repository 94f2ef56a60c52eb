"""The daily puzzle."""

import datetime
from collections.abc import Sequence
from dataclasses import replace

from discord import Interaction

from cogs.connections import fair_play, pages, playing
from cogs.connections.playing import PuzzleTable, PuzzleTableView
from cogs.core.dailies.daily import Dailies
from cogs.core.dailies.endings import shared_result, standing_lines
from cogs.core.pages import Page
from engines.connections.game import Options
from engines.connections.likeness import fingerprint, gives_away
from engines.connections.puzzle import Puzzle, Result
from engines.connections.schedule import daily_puzzle
from engines.connections.state import PLAYERS, View
from engines.days import daily_number, open_days
from engines.game import Json, Refusal
from host.settings.server import ServerSettings
from host.tables import credit
from render.connections import text
from render.text import escape


class DailyPuzzles(Dailies[Options, View]):
    kind = "connections"
    seat = PLAYERS
    title = "Connections"
    emoji = "🟪"
    command = "/connections daily"
    blurb = "Sort sixteen words into four groups."

    def deal(self, day: datetime.date) -> Json:
        return daily_puzzle(day).dump()

    def content_of(self, board: Json) -> Puzzle:
        return Puzzle.load(board)

    def options_for(self, day: datetime.date, settings: ServerSettings) -> Options:
        return Options(str(day), f"Parlour #{daily_number(day)}", daily=True)

    def result_line(self, table: PuzzleTableView) -> str:
        view = table.view
        square = {word: text.SQUARES[group.level] for group in view.groups for word in group.words}
        return "".join(
            square[guess.words[0]] if guess.result is Result.CORRECT else "❌"
            for guess in view.attempt.guesses
        )

    async def solution(self, day: datetime.date) -> str:
        puzzle = await self.puzzle(day)
        lines = (
            f"{text.badge(group.level)} **{escape(group.name)}**: {text.tiles(group.words)}"
            for group in puzzle.groups
        )
        return "\n".join(lines)

    async def puzzle(self, day: datetime.date) -> Puzzle:
        return Puzzle.load(await self.board(day))

    async def open_or_resume(
        self, interaction: Interaction, date: str | None = None
    ) -> PuzzleTable:
        """Opening it makes it the game that they last played, and says at once if it will rank."""
        host, person_id = self.host, interaction.user.id
        table = await super().open_or_resume(interaction, date)
        if table.finished:
            return table
        knowing = await fair_play.who_knows(host, person_id, table)

        def sit_down(table: PuzzleTable) -> PuzzleTable:
            return playing.note_played(credit.note_knowing(table, knowing), person_id)

        return await host.change(table.id, sit_down)

    async def check_not_a_daily(self, words: Sequence[str]) -> None:
        for day in open_days(self.host.now):
            if gives_away(fingerprint(words), fingerprint((await self.puzzle(day)).words)):
                raise Refusal(
                    "Those are a current daily's words, and the solver keeps out of that."
                )

    async def own_pages(self, table: PuzzleTableView) -> list[Page]:
        if not table.finished:
            return [replace(pages.page(table), private=True)]
        own = replace(pages.page(table, await self.onward(table)), private=True)
        content = "\n".join([own.content or "", *await standing_lines(self.host.store, table)])
        grid = text.share(table.options.title, table.view)
        return [replace(own, content=content), *await shared_result(self.host.store, table, grid)]
