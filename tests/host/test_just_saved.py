from dataclasses import replace

import pytest

from host.database import schema
from host.storage import just_saved
from tests.host.conftest import ANN, BEN


@pytest.fixture
async def table(process, monkeypatch):
    monkeypatch.setattr(just_saved, "FRESH_SECONDS", 60)
    dealt = await process.deal(ANN, BEN)
    await process.host.idle()
    return await process.store.load(dealt.id)


async def test_a_commit_is_drawn_from_memory_once_and_then_from_the_database(process, table):
    store, after = process.store, replace(table, notice="Moved")
    await store.commit(table, after)
    assert await store.load_to_draw(table.id) is after
    async with store.engine.begin() as connection:
        await connection.execute(schema.games.update().values(revision=7))
    assert (await store.load_to_draw(table.id)).revision == 7


async def test_messages_posted_during_a_move_are_known_to_its_drawing(process, table):
    await process.store.save_posts(table, {"turn": 3}, caught_up=False)
    await process.store.commit(table, replace(table, notice="Moved"))
    drawn = await process.store.load_to_draw(table.id)
    assert (drawn.notice, drawn.posts) == ("Moved", {"turn": 3})
