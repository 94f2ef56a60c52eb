"""The daily puzzle."""

import datetime
from collections.abc import Iterable, Sequence
from dataclasses import replace

from cogs.connections import pages
from cogs.connections.playing import PuzzleTableView
from cogs.core.dailies import Dailies, is_closed
from cogs.core.daily_dates import today_in_utc
from cogs.core.pages import Page
from engines.connections.game import Options
from engines.connections.puzzle import Puzzle, Result
from engines.connections.schedule import daily_puzzle
from engines.connections.state import PLAYERS, View
from engines.days import DAY, daily_number
from engines.game import Json, Refusal
from engines.words.text import tokens
from host.settings.server import ServerSettings
from render.connections import text
from render.text import escape

TELLING_OVERLAP = 8  # of a daily's tiles; solving a board with this many would give it away
# From today in UTC: the dates that are today or yesterday in some time zone.
OPEN_SOMEWHERE = range(-2, 2)


def gives_away(words: Iterable[str], puzzle: Puzzle) -> bool:
    """By letters alone, as a pasted list may come with quotes or full stops."""
    mine, its = ({"".join(tokens(word)) for word in board} for board in (words, puzzle.words))
    return len(mine & its) >= TELLING_OVERLAP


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

    async def check_not_a_daily(self, words: Sequence[str]) -> None:
        for offset in OPEN_SOMEWHERE:
            if gives_away(words, await self.puzzle(today_in_utc(self.host) + offset * DAY)):
                raise Refusal(
                    "Those are a current daily's words, and the solver keeps out of that."
                )

    async def pages(self, table: PuzzleTableView) -> list[Page]:
        """Its owner's page, and the grid for where they finished."""
        if not (table.options.daily and table.players):
            return []
        if not table.finished:
            return [replace(pages.page(table), private=True)]
        if is_closed(table):
            return [self.closed_page(table)]
        own = replace(pages.page(table, await self.onward(table)), private=True)
        content = "\n".join([own.content or "", *await self.standing_lines(table)])
        grid = text.share(table.options.title, table.view)
        return [replace(own, content=content), *await self.shared_result(table, grid)]
