"""Reading and playing Connections: a channel's game, and the daily."""

import re
from dataclasses import replace

from cogs.connections import pages
from cogs.core.feature import Playable
from engines.connections.puzzle import GROUP_SIZE, MISTAKES_ALLOWED
from host.tables.table import Table
from tools.benchmarks.crashes.sitting import ALWAYS, Act, Reading, Sitting
from tools.benchmarks.mock_discord.messages import (
    Payload,
    controls_of,
    message_of,
    offers,
    taps_of,
    text_of,
)
from tools.benchmarks.mock_discord.people import Person

SELECTED = 1  # a button's style
HINTS, DROPS = 0.15, 0.4  # the shares of acts, and of selections that are changed
MISS = re.compile(r"^[🤏❌] .+", re.MULTILINE)
GROUP = re.compile(r"^([🟨🟩🟦🟪])•+ \*\*(.+)\*\*", re.MULTILINE)
GRID = re.compile(r"^[🟨🟩🟦🟪]{4}$", re.MULTILINE)


class ConnectionsSitting(Sitting):
    kind = "connections"
    typed = 0.4  # the share of guesses

    @property
    def typist(self) -> Person:
        return self.bob

    def read(self, message: Payload) -> Reading:
        text, taps, over = text_of(message), taps_of(message), not offers(message, "submit")
        reading = Reading("tiles", since=over, over=over)  # the end tells no misses
        told = re.search(r"💡 (\d+) hint", text)
        hints = next((tap.arg for tap in taps if tap.action == "hint"), told[1] if told else 0)
        for move, count in (("guess", taps[0].turn), ("hint", int(hints))):
            for number in range(count):
                reading.add((ALWAYS, (move, number)), move, move)
        for number, miss in enumerate(MISS.findall(text)):
            reading.add((0, number), miss)
        for square, name in GROUP.findall(text):
            reading.add((ALWAYS, square), name)
        return reading

    def choose(self) -> Act | None:
        page = self.pages["tiles"]
        controls = list(zip(controls_of(page), taps_of(page), strict=True))
        tiles = [(c, tap) for c, tap in controls if tap.action == "tile" and not c.get("disabled")]
        if self.rng.random() < HINTS:
            given = next(tap.arg for _, tap in controls if tap.action == "hint")
            return self.tap(self.ann, page, "hint", given, "hint")
        # Hinted tiles first, so that some guesses are right.
        hinted = "".join(re.findall(r"^💡.+", text_of(page), re.MULTILINE)[-1:])
        tiles.sort(key=lambda tile: (tile[0]["label"] not in hinted, self.rng.random()))
        selected = [tap for control, tap in tiles if control["style"] == SELECTED]
        if not selected and self.rng.random() < self.typed:
            words = ", ".join(control["label"] for control, _ in tiles[:GROUP_SIZE])
            return self.command(self.typist, "guess", "guess", "[✅🤏❌🟨]", words=words)
        if len(selected) < GROUP_SIZE:
            return self.tap(
                self.ann, page, "tile", next(tap.arg for _, tap in tiles if tap not in selected)
            )
        if self.rng.random() < DROPS:
            return self.tap(self.ann, page, "tile", self.rng.choice(selected).arg)
        return self.tap(self.ann, page, "submit", move="guess")


class DailySitting(ConnectionsSitting):
    """Ann plays in private. All that the channel should ever get is her result, once."""

    opening = "daily"
    is_private = True
    typed = 0.7  # so that many dailies end

    @property
    def typist(self) -> Person:
        return self.ann

    @property
    def results(self) -> list[Payload]:
        return [m for m in self.channel.messages.values() if GRID.search(m["content"])]

    def choose(self) -> Act | None:
        act, text = super().choose(), text_of(self.pages["tiles"])
        misses, found = len(MISS.findall(text)), len(GROUP.findall(text))
        is_close = misses == MISTAKES_ALLOWED - 1 or found == GROUP_SIZE - 1
        return act and replace(act, may_end_a_daily=is_close and act.move == "guess")

    def drawn_from(self, table: Table, game: Playable) -> list[Payload]:
        return [message_of(pages.page(table.public()))]

    def differences(self, table: Table, saved: list[Payload]) -> tuple[list[Payload], set[str]]:
        """A restart cannot reach the private message, so only the result is looked for."""
        due = self.results[: table.finished]
        others = {message["id"] for message in self.channel.messages.values() if message not in due}
        return saved if table.finished and not due else [], others - self.duplicates
