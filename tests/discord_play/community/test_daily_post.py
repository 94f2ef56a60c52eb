import datetime
import re

import discord
import pytest

from cogs.community.daily.posting import STALE_SECONDS
from cogs.core.controls import Tap, button, rows_of
from host.database.schema import dailies, shelf
from host.database.shards import Shards
from host.settings.server import ServerSettings
from host.storage.shelf import Item
from render.text import escape
from tests.discord_play.community.dailies import play_all, solve
from tests.discord_play.room import answer_of, labels_of, private_text, text_of
from tests.discord_play.running import DAY, HOUR, gateway, go_down, manager_of, sent, settings

FIRST = datetime.date(2026, 1, 1)  # the simulated clock starts at its midnight, in UTC
PLAY = "Play Connections"


@pytest.fixture
def room(server):
    return server.room(kind="connections")


@pytest.fixture
async def manager(server, room):
    """Who has asked for the post at 09:00."""
    manager = manager_of(server)
    await settings(manager, room, daily_channel=room.channel, daily_hour=9)
    return manager


def titles(room):
    return [re.search("Dailies #[0-9]+", post.content)[0] for post in room.messages]


async def test_it_is_posted_once_a_day_whatever_restarts_or_changes(server, room, manager):
    await server.env.advance_time(9 * HOUR - 1)
    await server.restart()
    assert room.messages == []
    await server.env.advance_time(2)
    assert titles(room) == ["Dailies #1"]
    await server.restart()
    await settings(manager, room, daily_hour=11)
    await server.env.advance_time(DAY)
    assert titles(room) == ["Dailies #1"]
    await go_down(server, 3 * HOUR)
    assert titles(room) == ["Dailies #1", "Dailies #2"]
    await settings(manager, room, time_zone="Pago Pago", daily_hour=0)
    await settings(manager, room, reset="daily_channel")
    await server.env.advance_time(3 * DAY)
    assert sent(server) == 2


async def test_results_are_edited_in_and_give_nothing_away(server, room, manager, ben):
    await server.env.advance_time(9 * HOUR)
    host, eve = server.env.bot.host, server.member("**@everyone**")
    await ben.user.slash("connections daily")  # begun in a DM
    for person in (eve, ben):
        assert "Mistakes left" in private_text(await room.press(person, PLAY))
        await solve(room, person)
    [post] = room.messages
    assert "**1st** Ben · 🟨🟩🟦🟪 · 10 pts" in post.content
    assert "@everyone" not in text_of(post)
    puzzle = await server.env.bot.features["connections"].daily.puzzle(FIRST)
    assert not any(group.name in text_of(post) for group in puzzle.groups)
    async with host.store.engine.connect() as connection:
        kept = str((await connection.execute(shelf.select())).all())
    assert not any(trace in kept for trace in (str(ben.id), str(eve.id), "'Ben'", "everyone"))


async def test_yesterdays_post_resumes_yesterdays_game_and_takes_its_result(
    server, room, manager, ann, ben
):
    await server.env.advance_time(9 * HOUR)
    await room.press(ann, PLAY)
    await server.env.advance_time(DAY + HOUR)
    old = room.messages[0]
    assert "Parlour #1" in private_text(await ann.click(old, label=PLAY))
    assert "Parlour #2" in private_text(await ben.click(old, label=PLAY))
    await solve(room, ann)
    assert ["Ann" in text_of(post) for post in room.messages] == [True, False]


async def test_a_crowds_results_fit(server, room, manager, ann):
    await play_all(room, ann)
    crowd = [server.member("_" * 32) for _ in range(119)]
    async with server.env.bot.host.store.engine.begin() as connection:
        hers = (await connection.execute(dailies.select())).mappings().all()
        alike = [{**row, "user_id": one.id, "name": one.name} for row in hers for one in crowd]
        await connection.execute(dailies.insert(), alike)
    await server.env.advance_time(9 * HOUR)
    post = room.messages[-1]
    assert post.content.count("**1st**") == 15 and post.content.count("and 115 more") == 3
    ranks = answer_of(await ann.click(post, label="Ranks"))
    await ann.click(ranks.message, label="Daily Codenames")
    assert ranks.message.content.count("**1st**") > 15 and "**1st** Ann" in ranks.message.content
    await go_down(server, 4 * DAY)
    assert re.search("winners: .* and 117 others · .* each", room.messages[-1].content)


async def test_the_weeks_first_post_has_its_winner_even_if_mondays_was_missed(
    server, room, manager, ann, ben
):
    await go_down(server, 3 * DAY + 10 * HOUR)  # to Sunday
    sunday = FIRST + datetime.timedelta(3)
    for person in (ann, ben):
        await room.press(person, PLAY)
    await solve(room, ann, sunday)
    await server.env.advance_time(DAY)
    assert "winner: **Ann** · 10 pts" in room.messages[-1].content
    await solve(room, ben, sunday)  # which he began in time
    assert "winners: **Ann** and **Ben** · 10 pts each" in room.messages[-1].content
    await room.press(ben, PLAY)
    await solve(room, ben, sunday + datetime.timedelta(1))
    ranks = answer_of(await room.press(ann, "Ranks"))
    await ann.click(ranks.message, label="This week")
    assert "Monday 5 January\n**1st** Ben · 10 points in 1 day\n" in ranks.message.content
    await go_down(server, 5 * DAY)
    await go_down(server, 3 * DAY)
    await server.env.advance_time(DAY)
    await go_down(server, 5 * DAY)
    winners = [re.findall("🏆 (.*)", post.content) for post in room.messages[2:]]
    assert titles(room)[2:] == ["Dailies #10", "Dailies #13", "Dailies #14", "Dailies #19"]
    assert winners == [
        [],
        ["Last week's winner: **Ben** · 10 pts"],
        [],
        ["Nobody scored last week, so it has no winner."],
    ]


async def test_yesterdays_answers_are_private_and_cost_a_game_that_still_counts(
    server, room, manager, ann, ben, cleo, dev
):
    await server.env.advance_time(9 * HOUR)
    for person in (ann, ben, cleo):
        await room.press(person, PLAY)
    await solve(room, ann)
    await server.env.advance_time(DAY)
    groups = (await server.env.bot.features["connections"].daily.puzzle(FIRST)).groups
    answers, label = f"**{escape(groups[0].name)}**", "Yesterday's Connections answers"
    assert not any(escape(group.name) in text_of(room.messages[-1]) for group in groups)
    assert answers in private_text(await room.press(ann, label))
    assert "further west" in private_text(await room.press(dev, label))
    his, hers = [answer_of(await room.press(person, label)) for person in (ben, cleo)]
    assert "will not count" in his.message.content and answers not in his.message.content
    await ben.click(his.message, label="Show them anyway")
    assert answers in his.message.content
    assert "Parlour #1" in private_text(await cleo.click(hers.message, label="Finish it"))
    for person in (ben, cleo):
        await solve(room, person)
    assert room.messages[0].content.splitlines()[-3:] == [
        "**1st** Ann · 🟨🟩🟦🟪 · 10 pts",
        "**1st** Cleo · 🟨🟩🟦🟪 · 10 pts",
        "-# Ben · 🟨🟩🟦🟪 · 10 pts · unranked: saw the answers",
    ]
    await server.env.advance_time(3 * HOUR)  # until that date is over everywhere
    assert answers in private_text(await room.press(dev, label))


async def test_a_post_of_the_last_release_is_played_from_and_brought_up_to_date(
    server, room, manager, ann
):
    bot, play = server.env.bot, Tap.parse(f"connections::0:daily:{FIRST}")
    with server.env._bot_scope():
        send = bot.get_partial_messageable(room.channel.id).send
        old = await send("**Today's Connections:**", view=rows_of([button(play, "Play")]))
    record = {"channel_id": room.channel.id, "message_id": old.id, "digest": "0", "deleted": False}
    scope = f"daily-posts:{server.guild.id}"
    await bot.host.store.shelf.replace(scope, Item(str(FIRST), record, str(FIRST)))
    await room.press(ann, "Play")
    await solve(room, ann)
    await server.env.advance_time(10 * HOUR)
    [post] = room.messages
    assert post.id == old.id and "**1st** Ann" in post.content and PLAY in labels_of(post)


async def test_a_result_from_another_process_reaches_the_post(server, room, manager, ann):
    await server.env.advance_time(9 * HOUR)
    await room.press(ann, PLAY)
    store = server.env.bot.host.store
    ours, theirs = sorted(
        (Shards(2, (n,)) for n in range(2)), key=lambda shards: not shards.owns(server.guild.id)
    )
    store.shards = ours
    await gateway(server, "ready")
    store.shards = theirs
    await solve(server.dm(ann.user, "connections"), ann.user)
    assert "Ann" not in room.messages[0].content
    store.shards = ours
    await server.env.advance_time(STALE_SECONDS)
    assert "Ann" in room.messages[0].content


async def test_a_post_sent_just_before_a_crash_is_found_again(server, room, manager, ann):
    await server.env.advance_time(9 * HOUR)
    unrecorded = Item(str(FIRST), {"channel_id": room.channel.id}, str(FIRST))
    await server.env.bot.host.store.shelf.replace(f"daily-posts:{server.guild.id}", unrecorded)
    await server.restart()
    await room.press(ann, PLAY)
    await solve(room, ann)
    assert ["Ann" in text_of(post) for post in room.messages] == [True]


async def test_a_passing_failure_is_retried_and_a_lasting_one_waits_a_day(server, room, manager):
    path = f"/channels/{room.channel.id}/messages"
    server.env.inject_error("POST", path, status=400)
    await server.env.advance_time(10 * HOUR)
    assert titles(room) == ["Dailies #1"]
    server.env.inject_error("POST", path, status=403, code=50013)
    await server.env.advance_time(2 * DAY)
    assert titles(room) == ["Dailies #1", "Dailies #3"]
    other, tried = server.room("other"), sent(server)
    server.env.backend.delete_channel(room.channel.id)
    await server.env.advance_time(2 * DAY)
    assert sent(server) == tried + 2
    assert "deleted" in await settings(manager, other)
    await settings(manager, other, daily_channel=other.channel)
    assert titles(other) == ["Dailies #5"]


async def test_a_channel_that_cannot_be_posted_in_is_refused(server, room, manager):
    closed = {server.guild.default_role: discord.PermissionOverwrite(embed_links=False)}
    channel = server.room("closed", overwrites=closed).channel
    assert "**Embed Links**" in await settings(manager, room, daily_channel=channel)


async def test_play_works_where_only_the_post_is_allowed(server, room, manager, ann):
    await settings(manager, room, add_channel=server.room("other").channel, daily_hour=0)
    assert answer_of(await room.press(ann, PLAY)).message.attachments


async def test_an_hour_that_the_clocks_skip_or_repeat_has_one_post(server, room, manager):
    await settings(manager, room, reset="daily_channel", time_zone="Madrid", daily_hour=2)
    for month, day, utc_hours in [(3, 28, [1, 1, 0]), (10, 24, [0, 0, 1])]:
        start = datetime.datetime(2026, month, day, tzinfo=datetime.UTC) - datetime.timedelta(
            hours=1
        )
        await go_down(server, (start - server.env.now()).total_seconds())
        await settings(manager, room, daily_channel=room.channel)
        before = len(room.messages)
        await server.env.advance_time(3 * DAY)
        assert [post.created_at.hour for post in room.messages[before:]] == utc_hours
        await settings(manager, room, reset="daily_channel")


def test_a_zone_that_this_machine_lacks_is_utc():
    assert ServerSettings(time_zone="Nowhere/Land").date_at(0) == datetime.date(1970, 1, 1)
