import asyncio
import threading
from random import Random

import pytest

from host.play import thinking
from host.play.deadlines import STARTING
from host.play.drawing import SLOW_SECONDS
from host.tables import actions, seating
from host.tables.table import Person, Place
from tests.host.conftest import ANN, BEN, PLACE, Options, Process
from tests.host.test_deadlines import WoundClock


@pytest.fixture
async def process(home):
    process = await Process(clock=WoundClock()).start(home / "test.db")
    yield process
    await process.host.close()


@pytest.fixture
def model(process, monkeypatch):
    """A model worker that answers when told to. Tables with the option `slow` wait for it."""
    monkeypatch.setattr(thinking, "QUICK_SECONDS", 0.02)
    model = threading.Event()
    model.waiting = []

    def wait():
        model.waiting.append(threading.current_thread())
        return model.wait(60)

    model.ask = wait
    process.game.ai_move = lambda view, context: context.options.slow and wait()
    yield model
    model.set()


async def move_against_the_ai(process, person, channel, **options):
    def prepare(table):
        table = actions.start(seating.join(table, person, 0), person, Random(0))
        return actions.play(table, person, "count")

    return await process.host.open(
        "counting", Place.shared(channel, 1), Options(**options), prepare
    )


async def answered(process, table):
    async with asyncio.timeout(30):
        while (await process.store.load(table.id)).state != 2:  # noqa: ASYNC110
            await asyncio.sleep(0.01)


async def test_one_persons_slow_tables_take_two_threads_and_hold_up_nobody(process, model):
    slow = [await move_against_the_ai(process, ANN, n, slow=True) for n in range(40)]
    await answered(process, await move_against_the_ai(process, BEN, 100))
    assert len(model.waiting) == thinking.TURNS_A_PERSON
    model.set()
    for table in slow:
        await answered(process, table)


async def test_many_peoples_slow_turns_and_requests_leave_room_for_quick_ones(process, model):
    crowd = [Person(number, "Someone") for number in range(10, 22)]
    requests = [asyncio.create_task(process.host.think(p.id, model.ask)) for p in crowd]
    for person in crowd:
        await move_against_the_ai(process, person, person.id, slow=True)
    await answered(process, await move_against_the_ai(process, BEN, 100))
    assert await process.host.think(BEN.id, lambda: "a hint") == "a hint"
    assert not any(request.done() for request in requests)
    model.set()
    assert all(await asyncio.gather(*requests))


@pytest.fixture
def discord(process):
    """Cleared, it keeps drawings waiting."""
    answers, load = asyncio.Event(), process.store.save_posts
    answers.set()

    async def save_posts(*arguments, **details):
        await answers.wait()
        await load(*arguments, **details)

    process.store.save_posts = save_posts
    return answers


async def test_a_burst_of_moves_during_a_drawing_is_drawn_once_more(process, discord):
    discord.clear()
    table = await process.deal(ANN, BEN)
    for person in (ANN, BEN) * 4:
        await process.count(table, person)
    discord.set()
    await process.host.idle()
    assert process.drawn[1:] == [8]


@pytest.mark.parametrize("delay", [SLOW_SECONDS + 1, 100])
async def test_a_turn_loses_no_time_to_a_drawing_that_discord_keeps_waiting(
    process, discord, delay
):
    host, clock = process.host, process.clock
    host.deadlines.release(STARTING)
    await host.idle()

    def prepare(table):
        return actions.start(seating.join(seating.join(table, ANN, 0), BEN, 0), ANN, Random(0))

    discord.clear()
    table = await host.open("counting", PLACE, Options(timer=20), prepare)
    while not process.drawn:  # noqa: ASYNC110
        await asyncio.sleep(0.01)
    clock.time = delay
    await host._expire(table.id, delay)
    discord.set()
    await host.idle()
    table = await process.store.load(table.id)
    assert (table.state, table.turn_ends_at) == (0, delay + 20)
