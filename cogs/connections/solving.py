"""`/connections solve`: the solver on a stored puzzle, or on words with a person's feedback.

The feedback so far is in each button's id, so a restart loses nothing, and Undo is just a
shorter id.
"""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

import discord
from discord import ButtonStyle, Interaction

from cogs.connections import fair_play
from cogs.connections.daily import DailyPuzzles
from cogs.core.controls import Control, Tap, button, rows_of
from cogs.core.replies import whisper
from cogs.core.waiting import think_for
from engines.connections.casing import case_for, in_case
from engines.connections.puzzle import Feedback, Puzzle, Result, is_won
from engines.connections.solver.feedback import check_history
from engines.connections.solver.solver import STRATEGIES, Solver
from engines.connections.state import Attempt
from engines.game import Refusal
from host.play.host import Host
from host.storage.shelf import Item
from render.connections import text
from render.text import escape, last_lines

KIND = "connections"
BOARDS = "connections:solving"
MOST_GUESSES = 12  # as many as a button's id holds
CODE_LENGTH = 5  # a guess: a hex digit for each tile, and one for its result
RESULTS = tuple(Result)
LABELS = {Result.CORRECT: "Correct", Result.ONE_AWAY: "One away", Result.WRONG: "Wrong"}
CONTENT_LIMIT = 1900


@dataclass(frozen=True)
class Solving:
    key: str
    words: Sequence[str]
    strategy: str
    history: tuple[Feedback, ...] = ()

    def tap(self) -> Tap:
        """There is no table here, so the id's table and turn carry the board and the strategy."""
        codes = (
            "".join(f"{self.words.index(word):x}" for word in told.words)
            + str(RESULTS.index(told.result))
            for told in self.history
        )
        return Tap(KIND, self.key, STRATEGIES.index(self.strategy), "told", "".join(codes))

    def contradiction(self) -> str | None:
        try:
            check_history(self.words, self.history)
        except Refusal as refusal:
            return str(refusal)
        return None

    @classmethod
    def of(cls, tap: Tap, words: Sequence[str]) -> "Solving":
        codes = (tap.arg[at : at + CODE_LENGTH] for at in range(0, len(tap.arg), CODE_LENGTH))
        history = (
            Feedback(tuple(words[int(n, 16)] for n in c[:-1]), RESULTS[int(c[-1])]) for c in codes
        )
        return cls(tap.table_id, words, STRATEGIES[tap.turn], tuple(history))


class Solves:
    def __init__(self, host: Host, solver: Solver, daily: DailyPuzzles) -> None:
        self._host, self._solver, self._daily = host, solver, daily

    async def play_puzzle(self, interaction: Interaction, puzzle: Puzzle, strategy: str) -> None:
        await self._check_fair(interaction, puzzle.words)
        think = partial(self._solver.play, puzzle, strategy)
        guesses = await think_for(self._host, interaction, think)
        await fair_play.note_seen(self._host, interaction.user.id, puzzle.words)
        attempt = Attempt(in_case(case_for(puzzle.words), guesses))
        lines = [
            f"{n}. {text.VERDICTS[g.result]}: ||{text.tiles(g.words)}||"
            for n, g in enumerate(attempt.guesses, 1)
        ]
        lines.append(f"The solver: {text.verdict(attempt)}. You now play this puzzle unranked.")
        await whisper(interaction, last_lines(lines, CONTENT_LIMIT))

    async def begin(self, interaction: Interaction, words: Sequence[str], strategy: str) -> None:
        key = hashlib.sha256("\n".join(words).encode()).hexdigest()[:12]
        content, view = await self._step(interaction, Solving(key, words, strategy))
        await self._host.store.shelf.replace(BOARDS, Item(key, {"words": list(words)}))
        await whisper(interaction, content, view=view)

    async def tap_told(self, interaction: Interaction, tap: Tap) -> None:
        board = await self._host.store.shelf.get(BOARDS, tap.table_id)
        if board is None:
            raise Refusal("I no longer have those words: use `/connections solve` again.")
        content, view = await self._step(interaction, Solving.of(tap, board.data["words"]))
        await interaction.edit_original_response(content=content, view=view)

    async def _step(
        self, interaction: Interaction, solving: Solving
    ) -> tuple[str, discord.ui.View]:
        """Checked each time, as a game of these words may have begun since the last."""
        await self._check_fair(interaction, solving.words)
        step = await _next_step(self._host, self._solver, interaction, solving)
        await fair_play.note_seen(self._host, interaction.user.id, solving.words)
        return step

    async def _check_fair(self, interaction: Interaction, words: Sequence[str]) -> None:
        await self._daily.check_not_a_daily(words)
        await fair_play.check_not_in_play(self._host, interaction, words)


async def _next_step(
    host: Host, solver: Solver, interaction: Interaction, solving: Solving
) -> tuple[str, discord.ui.View]:
    history = solving.history
    lines = [f"{number}. {text.guess_line(told)}" for number, told in enumerate(history, 1)]
    undo = [button(replace(solving, history=history[:-1]).tap(), "Undo")] if history else []
    answers: list[Control] = []
    if contradiction := await host.think(interaction.user.id, solving.contradiction):
        lines.append(f"⚠️ {escape(contradiction)} Press **Undo**.")
        return last_lines(lines, CONTENT_LIMIT), rows_of(undo)
    if is_won(history):
        lines.append("🎉 Solved!")
    elif len(history) == MOST_GUESSES:
        lines.append("That is as far as I go.")
    else:
        think = partial(solver.guess, solving.words, history, solving.strategy)
        guess = await think_for(host, interaction, think)
        lines.append(f"Try **{text.tiles(guess)}**, and tell me how it went.")
        for result, label in LABELS.items():
            told = replace(solving, history=(*history, Feedback(guess, result)))
            answers.append(button(told.tap(), label, ButtonStyle.primary))
    return last_lines(lines, CONTENT_LIMIT), rows_of(answers + undo)
