"""One game in a channel of its own, known only from what the bot has sent to Discord."""

import math
from collections import Counter
from collections.abc import Awaitable, Callable, Iterable
from dataclasses import dataclass, field
from random import Random
from typing import ClassVar

from cogs.core.controls import Tap
from cogs.core.feature import Playable
from host.tables.table import Table
from tools.benchmarks.mock_discord.messages import Payload, message_of, offers, taps_of
from tools.benchmarks.mock_discord.people import Person
from tools.benchmarks.mock_discord.world import Channel, Interaction

ALWAYS = math.inf  # the chapter of a fact that never scrolls away
BOARDS = 0.05  # the share of acts that have the whole table posted anew
Key = tuple[float, object]  # a chapter, which is a turn or a round, and a place in it


@dataclass
class Reading:
    """What one message says. Once shown, a fact must hold for ever."""

    page: str
    facts: dict[Key, str] = field(default_factory=dict)
    made: dict[Key, str] = field(default_factory=dict)  # the facts that are people's moves
    since: float = 0  # the earlier chapters have scrolled away
    over: bool = False

    def add(self, key: Key, fact: str, move: str | None = None) -> None:
        self.facts[key] = fact
        if move:
            self.made[key] = move


@dataclass
class Act:
    """Something a person sends: a move or, without one, a step such as taking a seat."""

    send: Callable[[], Awaitable[Interaction]]
    move: str | None = None  # as `Reading.made` will name it
    confirmation: str | None = None  # a pattern; any other private answer is a refusal
    typed: bool = False  # a command names no turn, so a player looks before sending it again
    may_end_a_daily: bool = False


class Sitting:
    kind: ClassVar[str]
    opening = "start"  # the command
    is_private = False

    def __init__(
        self, channel: Channel, ann: Person, bob: Person, rng: Random, **options: object
    ) -> None:
        self.channel, self.ann, self.bob, self.rng, self.options = channel, ann, bob, rng, options
        self.pages: dict[str, Payload] = {}  # the message last written of each
        self.table_ids: list[str] = []
        self.facts: dict[Key, str] = {}
        self.contradicted: set[Key] = set()
        self.meant: Counter[str] = Counter()
        self.confirmed: Counter[str] = Counter()
        self.over = False  # as shown
        self.is_finished = False  # as saved
        self.writes = 0
        self.duplicates: set[str] = set()  # the ids of the messages found so far
        self._made: dict[Key, str] = {}

    def read(self, message: Payload) -> Reading:
        raise NotImplementedError

    def choose(self) -> Act | None:
        """What a person does next at a game that is on show. None if it is not their turn."""
        raise NotImplementedError

    def see(self, message: Payload) -> None:
        reading = self.read(message)
        self.writes += 1
        self.pages[reading.page] = message
        self.over |= reading.over
        self._made |= reading.made
        for key, fact in reading.facts.items():
            if self.facts.setdefault(key, fact) != fact:
                self.contradicted.add(key)
        for tap in taps_of(message)[:1]:
            if tap.table_id not in self.table_ids:
                self.table_ids.append(tap.table_id)

    @property
    def made(self) -> Counter[str]:
        return Counter(self._made.values())

    @property
    def doubled(self) -> list[str]:
        return [*(self.made - self.meant).elements(), *("start" for _ in self.table_ids[1:])]

    def drawn_from(self, table: Table, game: Playable) -> list[Payload]:
        return list(map(message_of, game.pages(table.public())))

    def look_of(self, message: Payload) -> Payload:
        """As much of a message that was sent as `drawn_from` gives."""
        return {key: message[key] for key in ("content", "embeds", "components")}

    def missing_from(self, saved: Iterable[Payload], shown: set[Key]) -> set[Key]:
        """What was once shown or confirmed, and ought to be in these messages, but is not."""
        readings = list(map(self.read, saved))
        since = max((reading.since for reading in readings), default=0)
        kept = {key for reading in readings for key in reading.facts}
        gone = {key for key in shown - kept if key[0] >= since}
        return gone | {(ALWAYS, move) for move in self.confirmed - self.made}

    def differences(self, table: Table, saved: list[Payload]) -> tuple[list[Payload], set[str]]:
        """The saved messages that the channel lacks, and the ids of those that it has besides."""
        lacking, others = list(saved), []
        for message in reversed(self.channel.messages.values()):
            if (look := self.look_of(message)) in lacking:
                lacking.remove(look)
            else:
                others.append(message)
        for page in lacking:  # one that is only out of date is no duplicate
            name = self.read(page).page
            if stale := next((m for m in others if self.read(m).page == name), None):
                others.remove(stale)
        return lacking, {message["id"] for message in others} - self.duplicates

    def next_act(self) -> Act | None:
        if not self.table_ids:
            start = f"{self.kind} {self.opening}"
            return Act(lambda: self.ann.slash(self.channel, start, **self.options), None, "")
        if self.over:
            return None
        for page in self.pages.values():
            if self.channel.messages.get(int(page["id"])) and offers(page, "resume"):
                return self.tap(self.ann, page, "resume")
        act = self.choose()
        if act and not self.is_private and self.rng.random() < BOARDS:
            page = next(page for page in self.pages.values() if taps_of(page))
            return self.tap(self.ann, page, "board")
        return act

    def tap(
        self, person: Person, page: Payload, action: str, arg: str = "", move: str | None = None
    ) -> Act:
        """Sent again, it is still the tap on the button as that was first drawn."""
        drawn = taps_of(page)[0]
        custom_id = Tap(drawn.kind, drawn.table_id, drawn.turn, action, arg).custom_id
        return Act(lambda: person.tap(page, custom_id), move)

    def command(
        self, person: Person, name: str, move: str, confirmation: str, **options: object
    ) -> Act:
        def send() -> Awaitable[Interaction]:
            return person.slash(self.channel, f"{self.kind} {name}", **options)

        return Act(send, move, confirmation, typed=True)
