import asyncio
from dataclasses import dataclass, field
from random import Random

import pytest
import sqlalchemy as sql

from host.database.faults import Fault, Trouble
from host.database.opening import open_database
from host.database.schema import games
from host.database.shards import UNSHARDED, Shards
from host.play.deadlines import STARTING
from host.play.host import Host
from host.storage.store import Store
from host.tables import actions, seating
from host.tables.table import DAY, Place
from tests.host.conftest import ANN, BEN, Counting, Options


@dataclass(eq=False)
class Alarm:
    clock: "WoundClock"
    at: float
    ring: object

    def cancel(self):
        self.clock.alarms.discard(self)


@dataclass
class WoundClock:
    time: float = 0.0
    alarms: set = field(default_factory=set)

    def now(self):
        return self.time

    def call_later(self, seconds, callback):
        self.alarms.add(alarm := Alarm(self, self.time + seconds, callback))
        return alarm


async def wait(host, seconds):
    clock, until = host.clock, host.clock.time + seconds
    await host.idle()
    while due := [alarm for alarm in clock.alarms if alarm.at <= until]:
        alarm = min(due, key=lambda alarm: alarm.at)
        clock.time = alarm.at
        alarm.cancel()
        alarm.ring()
        await host.idle()
    clock.time = until


@pytest.fixture
async def start(home):
    hosts = []

    async def publish(table_id, repost):
        pass

    async def start(shards=UNSHARDED, time=0.0):
        store = Store(await open_database(home / "test.db"), {"counting": Counting()}, shards)
        hosts.append(host := Host(store, publish, WoundClock(time), Random(0)))
        await host.resume()
        host.deadlines.release(STARTING)
        await host.idle()
        return host

    yield start
    for host in hosts:
        await host.close()


async def deal(host, channel=1, guild=1, people=(ANN, BEN), **options):
    def prepare(table):
        for person in people:
            table = seating.join(table, person, 0)
        return actions.start(table, people[0], Random(0))

    return await host.open("counting", Place.shared(channel, guild), Options(**options), prepare)


async def saved(host, *tables):
    return [await host.store.load(table.id) for table in tables]


async def test_idle_tables_share_one_alarm_and_no_task(start):
    host = await start()
    tasks = len(asyncio.all_tasks())
    tables = [await deal(host, channel) for channel in range(25)]
    await wait(host, DAY - 1)
    assert (len(host.clock.alarms), len(asyncio.all_tasks())) == (1, tasks)
    await wait(host, 1)
    assert all(table.closed_quietly for table in await saved(host, *tables))
    assert not host.clock.alarms


async def test_tables_saved_without_a_deadline_close_in_their_own_time(start):
    old = await start()
    tables = [await deal(old, 1), await deal(old, 2, guild=None)]
    async with old.store.engine.begin() as connection:
        await connection.execute(games.update().values(due_at=None))
    host = await start(time=2 * DAY)
    assert [table.finished for table in await saved(host, *tables)] == [True, False]
    await wait(host, 28 * DAY)
    assert [table.finished for table in await saved(host, *tables)] == [True, True]


async def test_a_process_times_only_its_own_servers(start):
    first, second = [await start(Shards(2, (shard,))) for shard in (0, 1)]
    tables = [await deal(first, 1, 0, timer=10), await deal(second, 2, 1 << 22, timer=10)]
    await wait(second, 10)
    assert [table.state for table in await saved(first, *tables)] == [0, 1]


async def test_a_move_at_the_last_instant_and_the_expiry_count_as_one(start):
    host = await start()
    table = await deal(host, timer=10)
    await wait(host, 9)
    host.clock.time = 10
    move = host.change(table.id, lambda t: actions.play(t, ANN, "count", 0))
    await asyncio.gather(move, wait(host, 0), return_exceptions=True)
    await host.idle()
    assert (await host.store.load(table.id)).state == 1


async def test_the_ais_answers_to_expiries_are_no_sign_of_life(start):
    host = await start()
    table = await deal(host, people=[ANN], timer=10)
    await wait(host, DAY - 1)
    [table] = await saved(host, table)
    assert (table.state, table.pause.automatic, table.updated_at) == (5, True, 0)
    await wait(host, 1)
    assert (await host.store.load(table.id)).closed_quietly


async def test_a_table_that_cannot_be_read_holds_up_no_other(start):
    host = await start()
    newer, table = await deal(host, 1), await deal(host, 2)
    await host.idle()
    async with host.store.engine.begin() as connection:
        unreadable = games.update().where(games.c.id == newer.id)
        await connection.execute(unreadable.values(snapshot={"version": 99}))
    await wait(host, DAY)
    assert (await host.store.load(table.id)).closed_quietly


@pytest.mark.parametrize("resumed", [True, False], ids=["told of recovery", "finding out"])
async def test_no_turn_is_lost_while_the_database_fails(start, resumed):
    host = await start()
    table = await deal(host, timer=60)
    await wait(host, 20)

    def fail(*_):
        raise Fault(Trouble.FULL, OSError("no space"))

    sql.event.listen(host.store.engine.sync_engine, "before_execute", fail)
    await wait(host, 600)
    sql.event.remove(host.store.engine.sync_engine, "before_execute", fail)
    if resumed:
        await host.resume()
    await wait(host, 39)
    assert (await host.store.load(table.id)).state == 0
    await wait(host, 45)  # it may take a while to find out, which is in the players' favour
    assert (await host.store.load(table.id)).state == 1
