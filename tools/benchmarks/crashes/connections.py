"""Reading and playing a channel's game of Connections."""

import re

from tools.benchmarks.crashes.sitting import ALWAYS, Act, Reading, Sitting
from tools.benchmarks.mock_discord.messages import Payload, controls_of, offers, taps_of, text_of

SELECTED = 1  # a button's style
GROUP_SIZE = 4
TYPED, HINTS = 0.4, 0.15  # the shares of acts


class ConnectionsSitting(Sitting):
    kind = "connections"
    last_pages = ("tiles",)

    def read(self, message: Payload) -> Reading:
        if message["embeds"]:
            return self._read_board(text_of(message))
        reading = Reading("tiles", over=not offers(message, "submit"))
        first, *_ = taps = taps_of(message)
        told = re.search(r"💡 (\d+) hint", message["content"])
        hints = next((tap.arg for tap in taps if tap.action == "hint"), told[1] if told else 0)
        for move, count in (("guess", first.turn), ("hint", int(hints))):
            for number in range(count):
                reading.add((ALWAYS, (move, number)), move, move)
        return reading

    def _read_board(self, text: str) -> Reading:
        # The end shows every group, in place of the misses.
        reading = Reading("board", since=0 if text.startswith("Mistakes left") else 1)
        for number, miss in enumerate(re.findall(r"^[🤏❌] .+", text, re.MULTILINE)):
            reading.add((0, number), miss)
        for square, name in re.findall(r"^([🟨🟩🟦🟪])•+ \*\*(.+)\*\*", text, re.MULTILINE):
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
        hinted = "".join(re.findall(r"^💡.+", text_of(self.pages["board"]), re.MULTILINE)[-1:])
        tiles.sort(key=lambda tile: (tile[0]["label"] not in hinted, self.rng.random()))
        selected = [tap for control, tap in tiles if control["style"] == SELECTED]
        if not selected and self.rng.random() < TYPED:
            words = ", ".join(control["label"] for control, _ in tiles[:GROUP_SIZE])
            return self.command(self.bob, "guess", "guess", "^[✅🤏❌]", words=words)
        if len(selected) < GROUP_SIZE:
            return self.tap(
                self.ann, page, "tile", next(tap.arg for _, tap in tiles if tap not in selected)
            )
        if self.rng.random() < TYPED:
            return self.tap(self.ann, page, "tile", self.rng.choice(selected).arg)
        return self.tap(self.ann, page, "submit", move="guess")
