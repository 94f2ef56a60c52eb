"""Six people at one table, each tapping about once a second without waiting for the bot."""

import asyncio
import re
from collections.abc import Callable, Iterable
from random import Random

from cogs.codenames.pages import LETTERS
from engines.connections.puzzle import GROUP_SIZE
from host.storage.store import Store
from host.tables.table import Table
from tools.benchmarks.load.choosing import pick_card, pick_tile
from tools.benchmarks.load.party import NAMES, Party, Setup
from tools.benchmarks.load.stopwatch import Stopwatch, Timed
from tools.benchmarks.mock_discord.messages import Payload, offers_on, taps_of, text_of
from tools.benchmarks.mock_discord.people import Person
from tools.benchmarks.mock_discord.server import MockDiscord
from tools.benchmarks.mock_discord.tapping import take
from tools.benchmarks.mock_discord.world import Channel

PAUSE = (0.5, 1.5)  # seconds between one person's taps
REVEALS, SUBMITS = 0.2, 0.3  # the shares of taps, among those that could be one


class Guesser:
    """Marks a card, or reveals one that is marked, while the screen shows their team's turn."""

    def __init__(self, party: Party, person: Person, watch: Stopwatch, rng: Random) -> None:
        self._party, self._person, self._watch, self._rng = party, person, watch, rng
        # By the turns in which they guess. To mark a card twice would make a late drawing of the
        # first mark look like the second.
        self._marked: dict[int, set[int]] = {}

    async def tap(self, table: Table) -> None:
        screen, person = self._party.screen, self._person
        if table.player(person.id) in table.awaited:
            self._marked.setdefault(table.turn, set())
        turn = max(tap.turn for message in screen for tap in taps_of(message))
        if turn not in self._marked:
            return

        def showing(effect: Callable[[Payload], bool]) -> Callable[[Payload], bool]:
            return lambda m: effect(m) or _is_revealed(m, word, card) or _is_past(m, turn)

        reveals = list(offers_on(screen, "reveal").values())
        if reveals and self._rng.random() < REVEALS:
            offer = self._rng.choice(reveals)
            card = int(offer.arg)
            word = table.state.cards[card]
            timed = self._watch.start(person, showing(lambda _: False))
            timed.interaction = await take(person, offer)
            return
        card = pick_card(table, self._rng, self._marked[turn])
        word = table.state.cards[card]
        marked = showing(lambda message: _says(message, person.name, word))
        if table.options.reactions:
            self._watch.start(person, marked)
            letter = LETTERS[card]
            message = next((m for m in screen if letter in str(m.get("reactions"))), screen[0])
            await person.react(message, letter)
        elif card_offer := offers_on(screen, "card").get(str(card)):
            timed = self._watch.start(person, marked)
            timed.interaction = await take(person, card_offer)
        self._marked[turn].add(card)


class Solver:
    """Selects four tiles, and then submits them or starts again."""

    def __init__(self, party: Party, person: Person, watch: Stopwatch, rng: Random) -> None:
        self._party, self._person, self._watch, self._rng = party, person, watch, rng
        self._selected: dict[str, Timed] = {}
        self._cleared: list[str] = []
        self._submitted = False

    async def tap(self, table: Table) -> None:
        screen, person = self._party.screen, self._person
        tiles = {offer.label: offer for offer in offers_on(screen, "tile").values()}
        if not tiles:
            return
        self._selected = {word: timed for word, timed in self._selected.items() if word in tiles}
        words, first = list(self._selected), next(iter(self._selected.values()), None)
        if len(words) < GROUP_SIZE:
            # Not those just cleared, or a late drawing of them would look like the new selection.
            free = [word for word in tiles if word not in words]
            word = pick_tile(
                table, self._rng, words, [w for w in free if w not in self._cleared] or free
            )
            offer, self._submitted = tiles[word], False

            def effect(message: Payload) -> bool:
                return _says(message, person.name, word) or _is_found(message, word)

        elif not self._submitted and self._rng.random() < SUBMITS:
            offer, self._submitted = offers_on(screen, "submit")[""], True

            def effect(message: Payload) -> bool:
                return _is_past(message, offer.tap.turn) and _says(message, *words, unless=NAMES)

        else:
            offer, self._cleared, self._selected = offers_on(screen, "clear")[""], words, {}

            def effect(message: Payload) -> bool:
                gone = not any(_says(message, person.name, word) for word in words)
                return bool(first and first.shown_at and offers_on([message], "tile") and gone)

        timed = self._watch.start(person, lambda m: effect(m) or bool(offers_on([m], "play")))
        if offer.tap.action == "tile":
            self._selected[offer.label] = timed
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
    role = Solver if setup.kind == "connections" else Guesser
    with Party(mock, store, setup, channel) as party, Stopwatch(mock, channel) as watch:

        async def play(player: Guesser | Solver) -> None:
            await asyncio.sleep(rng.uniform(0, PAUSE[1]))
            while (table := await party.table()).running:
                await player.tap(table)
                await asyncio.sleep(rng.uniform(*PAUSE))

        while len(watch.taps) < taps:
            await party.start()
            await asyncio.gather(*(play(role(party, who, watch, rng)) for who in party.people))
            await party.settle()
            watch.give_up()
        return watch.seconds()


def _says(message: Payload, *words: str, unless: Iterable[str] = ()) -> bool:
    """Whether one line has all of these words, and none of those."""

    def has(line: str, word: str) -> bool:
        return bool(re.search(rf"(?<!\w){re.escape(word)}(?!\w)", line))

    return any(
        all(has(line, word) for word in words) and not any(has(line, word) for word in unless)
        for line in text_of(message).splitlines()
    )


def _is_revealed(message: Payload, word: str, card: int) -> bool:
    """It is no longer among the message's cards, or a line tells what it turned out to be."""
    cards, told = offers_on([message], "card"), rf"(?<!\w){re.escape(word)}\u00a0"
    gone = any(map(str.isdigit, cards)) and str(card) not in cards
    return gone or bool(re.search(told, text_of(message)))


def _is_found(message: Payload, word: str) -> bool:
    tiles = offers_on([message], "tile").values()
    return bool(tiles) and all(tile.label != word for tile in tiles)


def _is_past(message: Payload, turn: int) -> bool:
    return any(tap.turn > turn or tap.action == "rematch" for tap in taps_of(message))
