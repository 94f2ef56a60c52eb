"""The dailies where the bot is not in the channel."""

import datetime

from cogs.core.dailies import slot_of
from tests.discord_play.installs.conftest import everywhere
from tests.discord_play.room import labels_of
from tests.discord_play.running import HOUR

FIRST = datetime.date(2026, 1, 1)


async def daily_of(here, kind):
    return await here.server.env.bot.host.store.latest(kind, slot_of(here.person.id, FIRST))


@everywhere
async def test_connections_posts_one_grid_each_and_counts_in_no_server(server, visit, ben):
    hers, his = visit("connections"), visit("connections", ben)
    for here in (hers, his):
        await here.run("daily")
    *groups, last = (await daily_of(hers, "connections")).state.puzzle.groups
    for here in (hers, his):
        for group in groups:
            await here.run("guess", words=", ".join(group.words))
    await server.env.advance_time(HOUR)
    await server.restart()

    await hers.run("guess", words=", ".join(last.words))
    for word in last.words:
        await his.tap(next(w for w in labels_of(his.board) if w.upper() == word.upper()))
    await his.tap("Submit")
    await server.restart()
    await hers.run("daily")
    assert [grid.content.split(" · ")[0] for grid in hers.public] == ["Ann", "Ben"]
    assert "1 day" in hers.messages[-1].content
    store = server.env.bot.host.store
    assert not await store.listed_in((await daily_of(hers, "connections")).id)
    assert await store.pending() == []
