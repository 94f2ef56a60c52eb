"""Whether a message displays what a tap did, judged by its controls and the words on its lines."""

import re
from collections.abc import Iterable, Mapping

from discord import ButtonStyle

from host.tables.table import Table
from tools.benchmarks.load.party import NAMES
from tools.benchmarks.load.stopwatch import Timed
from tools.benchmarks.mock_discord.messages import Payload, controls_of, offers_on, taps_of, text_of
from tools.benchmarks.mock_discord.people import Person


def says(message: Payload, *words: str, unless: Iterable[str] = ()) -> bool:
    """Whether one line has all of these words, and none of those."""

    def has(line: str, word: str) -> bool:
        return bool(re.search(rf"(?<!\w){re.escape(word)}(?!\w)", line))

    return any(
        all(has(line, word) for word in words) and not any(has(line, word) for word in unless)
        for line in text_of(message).splitlines()
    )


def is_over(message: Payload) -> bool:
    return any(tap.action in ("rematch", "play") for tap in taps_of(message))


def is_past(turn: int, message: Payload) -> bool:
    return is_over(message) or any(tap.turn > turn for tap in taps_of(message))


def is_green(message: Payload, card: int) -> bool:
    return any(
        control["custom_id"].endswith(f":card:{card}")
        and control["style"] == ButtonStyle.success.value
        for control in controls_of(message)
    )


def is_marked(table: Table, person: Person, card: int, message: Payload) -> bool:
    return says(message, person.name, table.state.cards[card].upper())


def is_revealed(table: Table, turn: int, card: int, message: Payload) -> bool:
    """It has left the message's cards, a line tells its colour, or its turn is over."""
    cards, word = offers_on([message], "card"), re.escape(table.state.cards[card].upper())
    gone = any(map(str.isdigit, cards)) and str(card) not in cards
    told = re.search(rf"(?<!\w){word}\u00a0", text_of(message))
    return gone or bool(told) or is_past(turn, message)


def is_selected(person: Person, word: str, message: Payload) -> bool:
    """Or its group has been found meanwhile."""
    tiles = [tile.label for tile in offers_on([message], "tile").values()]
    return says(message, person.name, word) or (bool(tiles) and word not in tiles)


def is_judged(words: list[str], turn: int, message: Payload) -> bool:
    return is_past(turn, message) and says(message, *words, unless=NAMES)


def is_cleared(person: Person, tiles: Mapping[str, Timed], message: Payload) -> bool:
    """A drawing from before they were selected lacks them too, and does not count."""
    were_shown = any(timed.shown_at for timed in tiles.values())
    return were_shown and not any(says(message, person.name, word) for word in tiles)
