"""The role that the daily post mentions, and who may hand it out."""

import discord
import pytest

from host.storage.shelf import Item
from tests.discord_play.room import answer_of, labels_of, private_text
from tests.discord_play.running import DAY, HOUR, settings

TOGGLE = "Reminder on/off"


@pytest.fixture
def boss(server):
    allowed = discord.Permissions(manage_guild=True, manage_roles=True)
    return server.member("Bo", roles=[server.guild.create_role("boss", permissions=allowed)])


@pytest.fixture
def role(server, boss):
    """Made last, so it is the lowest."""
    return server.guild.create_role("Dailies", mentionable=True)


def has(server, person, role):
    return role.id in server.env.backend.get_member(server.guild.id, person.id).role_ids


def pings(server):
    """The roles that each request was allowed to notify, where there were any."""
    bodies = (request.json for request in server.env.http_requests)
    allowed = (body.get("allowed_mentions") or {} for body in bodies if isinstance(body, dict))
    return [[int(n) for n in each["roles"]] for each in allowed if each.get("roles")]


async def edit_role(server, role_id, **changes):
    server.env.backend.edit_role(server.guild.id, role_id, changes)
    await server.env.settle()


async def test_members_take_it_and_only_a_days_first_sending_pings(server, room, boss, role, ann):
    assert "⚠️" not in await settings(boss, room, daily_channel=room.channel, daily_role=role)
    await server.env.advance_time(9 * HOUR)
    assert f"<@&{role.id}>" in room.messages[0].content
    assert "You now have" in private_text(await room.press(ann, TOGGLE)) and has(server, ann, role)
    hub = answer_of(await ann.slash(room.channel, "daily"))
    await ann.click(hub.message, label="Stop reminding me")
    assert not has(server, ann, role)
    await ann.click(hub.message, label="Remind me")
    assert has(server, ann, role)
    await room.press(ann, TOGGLE)
    assert not has(server, ann, role)

    unrecorded = Item("2026-01-01", {"channel_id": room.channel.id}, "2026-01-01")
    await server.env.bot.host.store.shelf.replace(f"daily-posts:{server.guild.id}", unrecorded)
    await server.restart()  # which finds the post, and edits it
    assert pings(server) == [[role.id]] and len(room.messages) == 1
    await server.env.advance_time(DAY)
    assert "Daily role: none" in await settings(boss, room, reset="daily_role")
    await server.env.advance_time(DAY)
    assert pings(server) == [[role.id]] * 2 and TOGGLE not in labels_of(room.messages[-1])


async def test_only_somebody_who_could_assign_a_role_may_choose_it(server, room, boss, manager):
    low, app = server.guild.create_role("low"), server.guild.create_role("app", managed=True)
    high = server.guild.create_role("high", position=50)
    for person, role, reason in [
        (manager, low, "**Manage Roles**"),
        (boss, high, "not below your highest role"),
        (boss, app, "managed"),
        (boss, server.guild.default_role, "never mentions everybody"),
    ]:
        assert reason in await settings(person, room, daily_role=role)
    assert "Daily role: none" in await settings(boss, room)


async def test_each_tap_checks_the_role_and_says_what_is_wrong(server, room, boss, role, ann):
    await settings(boss, room, daily_channel=room.channel, daily_role=role, daily_hour=0)
    [post], mine = room.messages, server.env.bot.get_guild(server.guild.id).me.top_role
    allowed, usual = mine.permissions.value, mine.guild.default_role.permissions.value

    async def check_refused(reason):
        assert reason in private_text(await room.press_stale(ann, post, TOGGLE))
        assert reason in await settings(boss, room) and not has(server, ann, role)
        assert TOGGLE not in labels_of(room.messages[-1])

    await edit_role(server, role.id, permissions=discord.Permissions(kick_members=True).value)
    await check_refused("permissions of its own")
    await edit_role(server, role.id, permissions=0, position=50)
    await check_refused("not below my highest role")
    await edit_role(server, role.id, position=1, mentionable=False)
    lacking = discord.Permissions(manage_roles=True, mention_everyone=True).value
    await edit_role(server, mine.id, permissions=allowed & ~lacking)
    await edit_role(server, server.guild.id, permissions=usual & ~lacking)
    await check_refused("**Manage Roles**")
    assert "notify nobody" in await settings(boss, room)
    server.room("quiet", overwrites={role: discord.PermissionOverwrite(send_messages=False)})
    await check_refused("a channel has permissions set for it")
    await server.env.advance_time(DAY)
    assert pings(server) == [[role.id]] * 2
    server.env.backend.delete_role(server.guild.id, role.id)
    await check_refused("has been deleted")


async def test_a_second_try_pings_only_if_the_first_can_be_looked_for(server, room, boss, role):
    blind = {server.guild.default_role: discord.PermissionOverwrite(read_message_history=False)}
    for channel, expected in [(room.channel, 2), (server.room("b", overwrites=blind).channel, 3)]:
        server.env.inject_error("POST", f"/channels/{channel.id}/messages", status=400)
        await settings(boss, room, daily_channel=channel, daily_role=role)
        await server.env.advance_time(DAY)
        posts = [message for message in channel.history() if "Dailies #" in message.content]
        assert (len(pings(server)), len(posts)) == (expected, 1)  # the failed try is counted too
