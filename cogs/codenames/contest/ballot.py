"""The list of a server's clues, a page at a time.

It has no names, counts or scores, and is in the order of the alphabet: the day's ranks have names
and scores, and any of those would match them to clues.
"""

import datetime
from collections.abc import Iterable
from dataclasses import dataclass

from discord import SelectOption

from cogs.codenames.contest.page import day_tap
from cogs.core.controls import MOST_CHOICES, Control, button, menu, option
from engines.codenames.contest.results import Entrant
from render.codenames import contest as text


@dataclass(frozen=True)
class Ballot:
    day: datetime.date
    clues: dict[str, str]  # by mark

    @classmethod
    def of(cls, day: datetime.date, entrants: Iterable[Entrant], without: str = "") -> "Ballot":
        clues: dict[str, str] = {}
        for one in sorted(entrants, key=lambda one: one.entry.word):
            if one.mark != without:
                clues.setdefault(one.mark, one.entry.word)
        return cls(day, clues)

    def page(
        self, asked: str, turn: str, choose: str, prompt: str, ticked: str | None = None
    ) -> tuple[list[str], list[list[Control]]]:
        """Its lines and controls. `turn` and `choose` are the actions of its buttons and menu."""
        marks, last = list(self.clues), (len(self.clues) - 1) // MOST_CHOICES
        number = min(int(asked or 0), last)
        shown = marks[number * MOST_CHOICES :][:MOST_CHOICES]
        lines = [" · ".join(f"**{text.veiled(self.clues[mark])}**" for mark in shown)]
        options = [self._option(mark, mark == ticked) for mark in shown]
        rows = [[menu(day_tap(choose, self.day, number), prompt, options)]]
        if last:
            lines.append(f"Page {number + 1} of {last + 1}")
            turns = (("Previous", number - 1), ("Next", number + 1))
            rows.append(
                [
                    button(day_tap(turn, self.day, to), label, disabled=not 0 <= to <= last)
                    for label, to in turns
                ]
            )
        return lines, rows

    def _option(self, mark: str, ticked: bool) -> SelectOption:
        return option(text.label(self.clues[mark]), mark, emoji="❤️" if ticked else None)
