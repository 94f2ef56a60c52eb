import asyncio
import threading
from dataclasses import replace

import pytest

from engines.game import Refusal
from host.play.ai_turns import AI_FAILED
from host.play.host import EVENING_SECONDS, THINKING_GRACE
from host.storage.store import Conflict
from host.tables import actions, drafts, seating
from tests.host.conftest import ANN, BEN, STOPPED


async def all_at_once(attempts):
    results = await asyncio.gather(*attempts, return_exceptions=True)
    assert all(isinstance(r, Refusal) for r in results if isinstance(r, BaseException))
    return [result for result in results if not isinstance(result, Refusal)]


async def test_twenty_taps_at_once_count_once(process):
    table = await process.deal(ANN)
    assert len(await all_at_once(process.count(table, ANN, turn=0) for _ in range(20))) == 1
    await process.host.idle()
    assert process.drawn[-1] == 2  # Ann's move and the AI's answer


async def test_two_processes_count_a_move_once_and_open_one_table(start):
    both = [await start(), await start()]
    [table] = await all_at_once(process.deal(ANN, BEN) for process in both * 3)
    assert len(await all_at_once(process.count(table, ANN, turn=0) for process in both * 5)) == 1
    assert (await both[0].store.load(table.id)).state == 1


async def test_a_commit_on_an_old_revision_is_refused(process):
    table = await process.deal(ANN, BEN)
    await process.count(table, ANN)
    with pytest.raises(Conflict):
        await process.store.commit(table, replace(table, state=7, revision=1))


async def test_drafts_are_saved_outside_the_revision_and_lapse_with_the_turn(process):
    table = await process.deal(ANN, BEN)
    await process.host.change(table.id, lambda t: drafts.choose(t, "marks", ANN.id, "x"))
    saved = await process.store.load(table.id)
    assert (saved.revision, saved.drafts) == (table.revision, {"marks": {ANN.id: "x"}})
    assert (await process.count(table, ANN)).drafts == {}


async def test_a_restart_resumes_the_ais_turn(start):
    first = await start()
    table = await first.deal(ANN)
    await first.host.idle()
    await first.store.commit(table, replace(table, state=1, revision=1))  # and then it crashed
    second = await start()
    await second.host.resume()
    await second.host.idle()
    assert second.drawn == [2]
    assert await second.store.pending() == []


@pytest.mark.parametrize(
    ("interruption", "state"),
    [(lambda t: actions.end(t, ANN, 0), STOPPED), (lambda t: seating.join(t, BEN, 0), 1)],
    ids=["ended", "seat taken"],
)
async def test_a_slow_ai_is_shown_thinking_and_its_outdated_move_dropped(
    process, interruption, state
):
    go_on = threading.Event()
    process.game.ai_move = lambda view, context: go_on.wait(30)
    table = await process.deal(ANN)
    await process.count(table, ANN)
    while process.drawn.count(1) == 0:  # noqa: ASYNC110
        await asyncio.sleep(0.01)
    await process.host.change(table.id, interruption)
    go_on.set()
    await process.host.idle()
    assert process.drawn[-1] == state


async def test_a_quick_ai_behind_a_slow_database_is_not_shown_thinking(process):
    table, load = await process.deal(ANN), process.store.load
    await process.host.idle()
    await process.count(table, ANN)

    async def slow_once(table_id):
        process.store.load = load
        await asyncio.sleep(1.5 * THINKING_GRACE)
        return await load(table_id)

    process.store.load = slow_once
    await process.host.idle()
    assert process.drawn == [0, 2]


async def test_an_ai_that_fails_says_so_and_can_be_asked_again(process):
    process.game.ai_move = lambda view, context: 1 / 0
    table = await process.count(await process.deal(ANN), ANN)
    await process.host.idle()
    assert (await process.store.load(table.id)).notice == AI_FAILED
    del process.game.ai_move
    process.host.follow_up(table)
    await process.host.idle()
    table = await process.store.load(table.id)
    assert (table.state, table.notice) == (2, "")


async def test_the_tally_lasts_an_evening(process):
    table = await process.deal(ANN, BEN)
    for person in (ANN, BEN) * 5:
        await process.count(table, person)
    table = await process.deal(ANN, BEN)
    assert table.tally == {BEN.id: 1}
    await process.host.change(table.id, lambda table: actions.end(table, ANN, 0))
    process.clock.time += EVENING_SECONDS
    assert (await process.deal(ANN, BEN)).tally == {}


async def test_a_person_has_one_request_to_the_ai_at_a_time(process):
    go_on = threading.Event()
    first = asyncio.create_task(process.host.think(ANN.id, lambda: go_on.wait(30)))
    await asyncio.sleep(0)
    with pytest.raises(Refusal, match="still thinking"):
        await process.host.think(ANN.id, lambda: "again")
    assert await process.host.think(BEN.id, lambda: "Ben's") == "Ben's"
    go_on.set()
    assert await first
    assert await process.host.think(ANN.id, lambda: "again") == "again"
