import datetime
from dataclasses import replace

import discord
import pytest

from cogs.core.dailies import slot_of
from host.database.schema import shelf
from host.settings.server import ServerSettings
from host.storage.shelf import Item
from host.tables.table import Place, Player
from render.text import escape
from tests.discord_play.room import answer_of, private_text, text_of
from tests.discord_play.running import DAY, HOUR, go_down, manager_of, sent, settings

FIRST = datetime.date(2026, 1, 1)  # the simulated clock starts at its midnight, in UTC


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
    return [message.embeds[0].title.removeprefix("Connections: ") for message in room.messages]


async def solve(room, person, day=FIRST):
    for group in (await room.server.env.bot.features["connections"].daily.puzzle(day)).groups:
        await room.command(person, "guess", words=", ".join(group.words))


async def test_it_is_posted_once_a_day_whatever_restarts_or_changes(server, room, manager):
    await server.env.advance_time(9 * HOUR - 1)
    await server.restart()
    assert room.messages == []
    await server.env.advance_time(2)
    assert titles(room) == ["Parlour #1"]
    await server.restart()
    await settings(manager, room, daily_hour=11)
    await server.env.advance_time(DAY)
    assert titles(room) == ["Parlour #1"]
    await go_down(server, 3 * HOUR)
    assert titles(room) == ["Parlour #1", "Parlour #2"]
    await settings(manager, room, time_zone="Pago Pago", daily_hour=0)
    await settings(manager, room, reset="daily_channel")
    await server.env.advance_time(3 * DAY)
    assert sent(server) == 2


async def test_results_are_edited_in_and_give_nothing_away(server, room, manager, ben):
    await server.env.advance_time(9 * HOUR)
    host, eve = server.env.bot.host, server.member("**@everyone**")
    await ben.user.slash("connections daily")  # begun in a DM
    for person in (eve, ben):
        assert "Mistakes left" in private_text(await room.press(person, "Play"))
        await solve(room, person)
    [post] = room.messages
    assert "**2 of 2** solved it" in text_of(post)
    assert "🟨🟩🟦🟪 **Ben**: solved, with 0 mistakes" in text_of(post)
    assert "@everyone" not in text_of(post)
    [answers] = [field.value for field in post.embeds[0].fields]
    assert answers[:2] == answers[-2:] == "||"
    yesterday = await server.env.bot.features["connections"].daily.puzzle(
        FIRST - datetime.timedelta(1)
    )
    assert all(escape(group.name) in answers for group in yesterday.groups)
    assert not any(
        g.name in text_of(post)
        for g in (await server.env.bot.features["connections"].daily.puzzle(FIRST)).groups
    )
    async with host.store.engine.connect() as connection:
        kept = str((await connection.execute(shelf.select())).all())
    assert not any(trace in kept for trace in (str(ben.id), str(eve.id), "'Ben'", "everyone"))


async def test_yesterdays_post_resumes_yesterdays_game_and_takes_its_result(
    server, room, manager, ann, ben
):
    await server.env.advance_time(9 * HOUR)
    await room.press(ann, "Play")
    await server.env.advance_time(DAY + HOUR)
    old = room.messages[0]
    assert "Parlour #1" in private_text(await ann.click(old, label="Play"))
    assert "Parlour #2" in private_text(await ben.click(old, label="Play"))
    await solve(room, ann)
    assert ["Ann" in text_of(post) for post in room.messages] == [True, False]


async def test_a_crowds_results_fit(server, room, manager, ann):
    await room.command(ann, "daily")
    await solve(room, ann)
    store = server.env.bot.host.store
    table = await store.latest("connections", slot_of(ann.id, FIRST))
    for number in range(1, 120):
        place = Place(slot_of(number, FIRST), room.channel.id, server.guild.id)
        player = Player(number, "_" * 32, table.players[0].seat)
        theirs = replace(table, place=place, players=(player,), played={number: frozenset({0})})
        await store.add(replace(theirs, id=f"{number:x}"), None)
    await server.env.advance_time(9 * HOUR)
    assert "**120 of 120**" in text_of(room.messages[-1])
    assert "95 earlier results" in text_of(room.messages[-1])


async def test_a_post_sent_just_before_a_crash_is_found_again(server, room, manager, ann):
    await server.env.advance_time(9 * HOUR)
    unrecorded = Item(str(FIRST), {"channel_id": room.channel.id}, str(FIRST))
    await server.env.bot.host.store.shelf.replace(f"daily-posts:{server.guild.id}", unrecorded)
    await server.restart()
    await room.press(ann, "Play")
    await solve(room, ann)
    assert ["Ann" in text_of(post) for post in room.messages] == [True]


async def test_a_passing_failure_is_retried_and_a_lasting_one_waits_a_day(server, room, manager):
    path = f"/channels/{room.channel.id}/messages"
    server.env.inject_error("POST", path, status=400)
    await server.env.advance_time(10 * HOUR)
    assert titles(room) == ["Parlour #1"]
    server.env.inject_error("POST", path, status=403, code=50013)
    await server.env.advance_time(2 * DAY)
    assert titles(room) == ["Parlour #1", "Parlour #3"]
    other, tried = server.room("other"), sent(server)
    server.env.backend.delete_channel(room.channel.id)
    await server.env.advance_time(2 * DAY)
    assert sent(server) == tried + 2
    assert "deleted" in await settings(manager, other)
    await settings(manager, other, daily_channel=other.channel)
    assert titles(other) == ["Parlour #5"]


async def test_a_channel_that_cannot_be_posted_in_is_refused(server, room, manager):
    closed = {server.guild.default_role: discord.PermissionOverwrite(embed_links=False)}
    channel = server.room("closed", overwrites=closed).channel
    assert "**Embed Links**" in await settings(manager, room, daily_channel=channel)


async def test_play_works_where_only_the_post_is_allowed(server, room, manager, ann):
    await settings(manager, room, add_channel=server.room("other").channel, daily_hour=0)
    assert answer_of(await room.press(ann, "Play")).message.attachments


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
