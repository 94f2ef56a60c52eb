"""Voice chats, stages, forum posts, and servers that have the commands but not the bot."""

import discord
import pytest
from simcord.backend.models import Overwrite

from tests.discord_play.room import Room, private_text
from tests.discord_play.running import HOUR, settings


@pytest.fixture(params=["voice", "stage"])
async def chat(server, request):
    channel = getattr(server.guild, f"create_{request.param}_channel")("lounge")
    await server.env.settle()
    return Room(server, channel, server.guild.id, "ghost")


async def allow(server, channel, **permissions):
    allowed, denied = discord.PermissionOverwrite(**permissions).pair()
    overwrite = Overwrite(server.env.bot.user.id, 1, allowed.value, denied.value)
    server.env.backend.set_overwrite(channel.id, overwrite)
    await server.env.settle()


async def test_a_voice_chat_can_be_a_games_channel_and_the_dailys(server, chat, room, manager):
    shown = await settings(manager, room, add_channel=chat.channel, daily_channel=chat.channel)
    assert shown.count(chat.channel.mention) == 2
    assert chat.channel.mention in private_text(await room.command(manager, "start"))
    await server.env.advance_time(9 * HOUR + 1)
    [post] = chat.messages
    assert "Connections" in post.content

    await chat.command(manager, "start")
    await chat.command(manager, "play", letter="x")
    assert (await chat.table()).turn > 0 and len(chat.messages) == 2
    assert "any channel" in await settings(manager, room, remove_channel=chat.channel)


async def test_a_voice_chat_takes_connect(server, chat, room, manager):
    await settings(manager, room, daily_channel=chat.channel)
    await allow(server, chat.channel, connect=False)
    assert "I need **Connect** in this" in private_text(await chat.command(manager, "start"))
    assert "⚠️ I need **Connect** there" in await settings(manager, room)
    assert "I need **Connect** in <#" in await settings(manager, room, daily_channel=chat.channel)
    assert await chat.table() is None


async def test_a_forum_post_counts_as_its_forum_and_takes_a_threads_permission(
    server, room, manager
):
    forum = server.guild.create_forum_channel("tables")
    await server.env.settle()
    server.env.backend.create_thread(forum.id, "Friday", manager.id)
    await settings(manager, room, add_channel=forum)
    post = Room(server, forum.threads[0], server.guild.id, "ghost")
    await allow(server, forum, send_messages_in_threads=False)
    assert "**Send Messages in Threads**" in private_text(await post.command(manager, "start"))
    await allow(server, forum, send_messages=False)  # which only forbids new posts
    assert "You start" in private_text(await post.command(manager, "start"))


async def test_a_server_with_only_the_commands_is_told_how_to_invite_the_bot(server, room, manager):
    server.env.backend.emit("GUILD_DELETE", {"id": str(server.guild.id)})
    await server.env.settle()
    games = ("codenames", "pictures", "connections", "ghost")
    answers = [private_text(await manager.slash(room.channel, f"{game} start")) for game in games]
    answers.append(await settings(manager, room, daily_channel=room.channel))
    for answer in answers:
        assert "not a member" in answer and "scope=bot+applications.commands" in answer
    assert room.messages == []
    assert "Parlour #1" in private_text(await manager.slash(room.channel, "connections daily"))
    daily = server.env.bot.host.store.latest("connections", f"daily:{manager.id}:2026-01-01")
    for group in (await daily).state.puzzle.groups:
        await manager.slash(room.channel, "connections guess", words=", ".join(group.words))
    stats = await manager.slash(room.channel, "stats")
    assert "Connections" in stats.response.message.content
    assert "Codenames" in private_text(await manager.slash(room.channel, "help"))
