"""The dailies where the bot is not in the channel."""

import datetime

from engines.stored import to_json
from host.records.dailies import slot_of
from host.storage.shelf import Item
from tests.discord_play.codenames.test_daily import Sitting
from tests.discord_play.installs.conftest import everywhere
from tests.discord_play.room import SAFE_CLUE, answer_of, controls_of, labels_of, private_text
from tests.discord_play.running import HOUR
from tests.engines.codenames.test_contest import CONTEST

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


async def test_daily_codenames_is_finished_across_a_restart(server, visit, ann):
    here = visit("codenames")
    daily = Sitting(here, ann)
    await here.run("daily")
    await here.run("guess", word=(await daily.clue())[1][0])
    await server.env.advance_time(HOUR)
    await server.restart()
    await daily.press("Pass")
    await daily.finish()
    [grid] = here.public
    assert grid.content.startswith("Ann · ") and "Server results" not in labels_of(daily.board)


async def test_the_contest_is_scored_and_says_that_voting_takes_a_server(server, visit, ann):
    shelf, here = server.env.bot.host.store.shelf, visit("codenames")
    await shelf.add("contest:dailies", [Item(str(FIRST), to_json(CONTEST))])
    await here.run("contest")
    await ann.submit_modal(await here.tap("Enter clue"), {"word": SAFE_CLUE, "count": "1"})
    [page] = here.messages
    assert (await daily_of(here, "contest")).finished and "point" in page.content
    assert "server that has Parlour" in private_text(await here.tap("See entries and vote"))


async def test_the_hub_opens_each_daily(visit, ann):
    here = visit("connections")
    hub = answer_of(await here.slash("daily")).message
    plays = [c.custom_id for c in controls_of(hub) if ":daily:" in c.custom_id]
    assert len(plays) == len(controls_of(hub)) == 3  # and nothing of a server's
    for custom_id in plays:
        await ann.click(hub, custom_id=custom_id)
        assert (await daily_of(here, custom_id.partition(":")[0])).running
