"""Reading and playing solo Pictures. Only the board's alt text names the clue."""

import re
from functools import cached_property

from cogs.core.feature import Playable
from host.tables.table import Table
from tools.benchmarks.crashes.codenames import EVENT, CodenamesSitting, guess_of, turn_of
from tools.benchmarks.crashes.sitting import ALWAYS, Act, Reading
from tools.benchmarks.mock_discord.messages import Payload, message_of, offers, taps_of

OPEN_CLUE = re.compile(r"Blue's clue, for .+?(?=\. Codenames board)")
COLOURED = re.compile(r"#(\d+) [^#]*\((red|blue|bystander|assassin)\b")


class PicturesSitting(CodenamesSitting):
    kind = "pictures"

    def read(self, message: Payload) -> Reading:
        alt_text = alt_text_of(message)
        if "Codenames board" not in alt_text:  # a second message, for a pause or the end
            reading = Reading("controls", over=offers(message, "rematch"))
            if reading.over:
                reading.add((ALWAYS, "over"), "over")
            return reading
        reading, content = Reading("board"), message["content"]
        colours = dict(COLOURED.findall(alt_text))
        for card, colour in colours.items():
            reading.add((ALWAYS, card), colour)
        lines = re.findall(r"^(?:Last turn|Then): (.+)", content, re.MULTILINE)
        # The final board has no button to tell its turn. It looks back to the last clue shown.
        first = turn_of(message) // 2 - len(lines) if taps_of(message) else max(self._before)
        reading.since = first
        for number, line in enumerate(lines, first):
            by_ann = line.startswith("**")
            for card, _, ending in EVENT.findall(line.partition(" → ")[2]):
                event = guess_of(card) if card else ending
                move = event if card else "pass" if ending == "passed" else None
                reading.add((number, event), event, move if by_ann else None)
        if clue := OPEN_CLUE.match(alt_text):
            number = first + len(lines)
            # No text lists this turn's guesses: they are the cards that have turned since its clue.
            for card in colours.keys() - self._before.setdefault(number, set(colours)):
                move = guess_of(card)
                reading.add((number, move), move, move)
            # Half a chapter early, as the clue is gone while its guesses are still on show.
            reading.add((number - 0.5, "clue"), clue[0])
            reading.since = min(first, number - 0.5)
        return reading

    @cached_property
    def _before(self) -> dict[int, set[str]]:
        """By turn, the cards that were already revealed when its clue was first shown."""
        return {}

    def _may_pass(self, board: Payload) -> bool:
        return any(key[0] == turn_of(board) // 2 for key in self.read(board).made)

    def choose(self) -> Act | None:
        board = self.pages.get("board")
        return self._guess(board, board) if board and OPEN_CLUE.match(alt_text_of(board)) else None

    def drawn_from(self, table: Table, game: Playable) -> list[Payload]:
        return [
            {**message_of(page), "alt_text": page.picture.alt_text if page.picture else ""}
            for page in game.pages(table.public())
        ]

    def look_of(self, message: Payload) -> Payload:
        return {**super().look_of(message), "alt_text": alt_text_of(message)}


def alt_text_of(message: Payload) -> str:
    """Of a message that was sent, or one drawn from the saved game."""
    if "alt_text" in message:
        return str(message["alt_text"])
    return "".join(file["description"] for file in message["attachments"])
