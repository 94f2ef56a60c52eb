"""What the tests of timers, settings and the daily post share."""

import discord

from tests.discord_play.room import private_text

MINUTE, HOUR, DAY = 60, 3600, 24 * 3600


def manager_of(server):
    role = server.guild.create_role("admin", permissions=discord.Permissions(manage_guild=True))
    return server.member("Max", roles=[role])


async def settings(manager, room, **options):
    return private_text(await manager.slash(room.channel, "settings", **options))


def now(server):
    return server.env.now().timestamp()


def sent(server):
    """How many messages the bot has posted in channels."""
    posts = (r.path for r in server.env.http_requests if r.method == "POST")
    return sum(path.startswith("/channels/") and path.endswith("/messages") for path in posts)


async def go_down(server, seconds, crash=True):
    """The bot is away for a time, and a new process takes over."""
    if crash:
        await server.env._detach_bot()
        server.env._move_clock(server.env._virtual_time + seconds)
    else:
        with server.env.time_context():
            await server.env.bot.host.close()
        await server.env.advance_time(seconds)
    await server.restart()


async def gateway(server, event, *details):
    with server.env._bot_scope():  # or the simulation would not wait for the listeners
        server.env.bot.dispatch(event, *details)
    await server.env.settle()
