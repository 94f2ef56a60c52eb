"""Six people at one table, each tapping about once a second without waiting for the bot."""

import asyncio
from collections import defaultdict
from dataclasses import dataclass, field
from functools import partial
from random import Random

from cogs.codenames.pages import LETTERS
from engines.connections.puzzle import GROUP_SIZE
from host.storage.store import Store
from host.tables.table import Table
from tools.benchmarks.load.choosing import pick_card, pick_tile
from tools.benchmarks.load.effects import (
    is_cleared,
    is_green,
    is_judged,
    is_marked,
    is_over,
    is_revealed,
    is_selected,
)
from tools.benchmarks.load.party import NAMES, Party, Setup
from tools.benchmarks.load.stopwatch import Stopwatch, Timed
from tools.benchmarks.mock_discord.messages import Payload, offers_on, taps_of
from tools.benchmarks.mock_discord.people import Person
from tools.benchmarks.mock_discord.server import MockDiscord
from tools.benchmarks.mock_discord.tapping import take
from tools.benchmarks.mock_discord.world import Channel

PAUSE = (0.5, 1.5)  # seconds between one person's taps
REVEALS, SUBMITS = 0.2, 0.3  # the shares of taps, among those that could be one


class Guessers:
    """Each marks a card, or reveals one that is marked, while the screen shows their turn."""

    def __init__(self, watch: Stopwatch, rng: Random) -> None:
        self._watch, self._rng = watch, rng
        self._turns: set[int] = set()  # those in which they guess
        # Cards, by turn and person.
        self._marked: defaultdict[tuple[int, int], set[int]] = defaultdict(set)

    async def tap(self, person: Person, table: Table, screen: list[Payload]) -> None:
        if table.player(person.id) in table.awaited:
            self._turns.add(table.turn)
        turn = max(tap.turn for message in screen for tap in taps_of(message))
        if turn not in self._turns:
            return
        reveals = list(offers_on(screen, "reveal").values())
        if reveals and self._rng.random() < REVEALS:
            offer = self._rng.choice(reveals)
            timed = self._watch.start(person, partial(is_revealed, table, turn, int(offer.arg)))
            timed.interaction = await take(person, offer)
        else:
            await self._mark(person, table, screen, turn)

    async def _mark(self, person: Person, table: Table, screen: list[Payload], turn: int) -> None:
        """No card twice, or a late drawing of the first mark would look like the second."""
        card = pick_card(table, self._rng, self._marked[turn, person.id])
        self._marked[turn, person.id].add(card)

        def is_shown_by(message: Payload) -> bool:
            markers = sum(card in cards for (at, _), cards in self._marked.items() if at == turn)
            return (
                is_marked(table, person, card, message)
                or (markers == 1 and is_green(message, card))
                or is_revealed(table, turn, card, message)
            )

        if table.options.reactions:
            letter = LETTERS[card]
            message = next((m for m in screen if letter in str(m.get("reactions"))), screen[0])
            self._watch.start(person, is_shown_by)
            await person.react(message, letter)
        elif offer := offers_on(screen, "card").get(str(card)):
            timed = self._watch.start(person, is_shown_by)
            timed.interaction = await take(person, offer)


@dataclass
class Selection:
    tiles: dict[str, Timed] = field(default_factory=dict)
    cleared: list[str] = field(default_factory=list)  # the selection before it
    is_submitted: bool = False


class Solvers:
    """Each selects four tiles, and then submits them or starts again."""

    def __init__(self, watch: Stopwatch, rng: Random) -> None:
        self._watch, self._rng = watch, rng
        self._selections: defaultdict[int, Selection] = defaultdict(Selection)

    async def tap(self, person: Person, table: Table, screen: list[Payload]) -> None:
        tiles = {offer.label: offer for offer in offers_on(screen, "tile").values()}
        if not tiles:
            return
        own = self._selections[person.id]
        own.tiles = {word: timed for word, timed in own.tiles.items() if word in tiles}
        if len(own.tiles) < GROUP_SIZE:
            # Not those just cleared, or a late drawing of them would look like the new selection.
            free = [word for word in tiles if word not in own.tiles]
            fresh = [word for word in free if word not in own.cleared]
            word = pick_tile(table, self._rng, list(own.tiles), fresh or free)
            offer, own.is_submitted = tiles[word], False
            effect = partial(is_selected, person, word)
        elif not own.is_submitted and self._rng.random() < SUBMITS:
            offer, own.is_submitted = offers_on(screen, "submit")[""], True
            effect = partial(is_judged, list(own.tiles), offer.tap.turn)
        else:
            offer, effect = offers_on(screen, "clear")[""], partial(is_cleared, person, own.tiles)
            self._selections[person.id] = Selection(cleared=list(own.tiles))
        timed = self._watch.start(person, lambda message: effect(message) or is_over(message))
        if offer.tap.action == "tile":
            own.tiles[offer.label] = timed
        timed.interaction = await take(person, offer)


def _teams(layout: str) -> Setup:
    return Setup("codenames start", {"mode": "teams", "input": layout}, len(NAMES))


TABLES = {
    **{f"Codenames, {layout}": _teams(layout) for layout in ("buttons", "menu", "reactions")},
    "Connections": Setup("connections start", people=len(NAMES)),
}


async def time_taps(
    mock: MockDiscord, store: Store, setup: Setup, channel: Channel, taps: int, rng: Random
) -> list[float]:
    """The seconds until each was shown, in whole games with at least so many taps in all."""
    role = Solvers if setup.kind == "connections" else Guessers
    with Party(mock, store, setup, channel) as party, Stopwatch(mock, channel) as watch:

        async def play(players: Guessers | Solvers, person: Person) -> None:
            await asyncio.sleep(rng.uniform(0, PAUSE[1]))
            while (table := await party.table()).running:
                screen = [m for m in party.screen if int(m["id"]) > began_at]
                await players.tap(person, table, screen)
                await asyncio.sleep(rng.uniform(*PAUSE))

        while len(watch.taps) < taps:
            began_at, players = mock.world.new_id(), role(watch, rng)
            await party.start()
            await asyncio.gather(*(play(players, person) for person in party.people))
            await party.settle()
            watch.give_up()
        return watch.seconds()
