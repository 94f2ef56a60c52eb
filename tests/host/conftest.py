"""The host is tested on a game that it has never heard of: counting to ten in turns."""

from dataclasses import dataclass, field
from random import Random

import pytest

from engines.game import Average, Category, Game, GameOptions, IllegalMove, Outcome, Seat
from host.database.opening import open_database
from host.database.shards import UNSHARDED
from host.play.host import Host
from host.storage.store import Store
from host.tables import actions, seating
from host.tables.table import Person, Place

ANN, BEN = Person(1, "Ann"), Person(2, "Ben")
PLACE = Place.shared(10, 20)
STOPPED = -1


@dataclass(frozen=True)
class Options(GameOptions):
    timer: int | None = None
    slow: bool = False
    together: bool = False


STEPS_A_TURN = Average("counter", "steps", "turn", "taken", fewest_attempts=10)


class Counting(Game):
    kind, options_type = "counting", Options

    def categories(self):
        return Category("counting", STEPS_A_TURN), Category("counting-together")

    def category_of(self, options):
        return self.categories()[options.together]

    def seats(self, options):
        return (Seat("even", "Even", "even"), Seat("odd", "Odd", "odd"))

    def deal(self, options, memory, rng, content=None):
        return 0

    def to_act(self, state):
        return () if self.outcome(state) else (["even", "odd"][state % 2],)

    def turn(self, state):
        return state

    def apply(self, state, seat, move):
        if seat not in self.to_act(state):
            raise IllegalMove("Not your turn.")
        return state + 1

    def view(self, state, seat):
        return state

    def outcome(self, state):
        ends = {10: Outcome(frozenset({"odd"})), STOPPED: Outcome(frozenset(), abandoned=True)}
        return ends.get(state)

    def time_allowed(self, state, options):
        return options.timer

    def timeout(self, state):
        return "count"

    def stop(self, state):
        return STOPPED

    def ai_move(self, view, context):
        return "count"

    def dump(self, state):
        return {"count": state}

    def load(self, data):
        return data["count"]


@dataclass
class StoppedClock:
    time: float = 0.0

    def now(self):
        return self.time

    def call_later(self, seconds, callback):
        raise AssertionError("nothing here should set an alarm")


@dataclass
class Process:
    """A host as one process has it, with a record of the states that it drew."""

    game: Counting = field(default_factory=Counting)
    clock: StoppedClock = field(default_factory=StoppedClock)
    drawn: list = field(default_factory=list)

    async def start(self, database, shards=UNSHARDED):
        self.store = Store(await open_database(database), {"counting": self.game}, shards)
        self.host = Host(self.store, self.publish, self.clock, Random(0))
        return self

    async def publish(self, table_id, repost):
        table = await self.store.load(table_id)
        self.drawn.append(table.state)
        await self.store.save_posts(table, {}, caught_up=not table.ai_to_act)

    async def deal(self, *people, place=PLACE):
        def prepare(table):
            for person in people:
                table = seating.join(table, person, 0)
            return actions.start(table, people[0], Random(0))

        return await self.host.open("counting", place, Options(), prepare)

    async def count(self, table, person, turn=None):
        return await self.host.change(table.id, lambda t: actions.play(t, person, "count", turn))


@pytest.fixture
async def start(database):
    started = []

    async def start(shards=UNSHARDED):
        started.append(await Process().start(database, shards))
        return started[-1]

    yield start
    for process in started:
        await process.host.close()


@pytest.fixture
async def process(start):
    return await start()
