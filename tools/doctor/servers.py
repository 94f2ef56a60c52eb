"""What the bot may do in each of its servers."""

import asyncio
import contextlib
import itertools
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import discord

from cogs.core.permissions import NAMES, TO_PLAY, missing_in
from cogs.runtime.registered import registered
from render.text import listing, plural
from tools.doctor.report import Report

PAGE = 200  # servers in one of Discord's answers
MOST_LISTED = 2000
MOST_VISITED = 25  # a look at a server's channels and commands takes four requests
AT_ONCE = 3  # which leaves a running bot room within Discord's limit
MOST_CHANNELS_NAMED = 5
NEEDED = (*TO_PLAY, "add_reactions")


@dataclass(frozen=True)
class Visit:
    lacking: list[tuple[str, list[str]]]  # each channel that the bot sees, and what it lacks there
    has_commands: bool


async def check_servers(report: Report, client: discord.Client, target: int | None) -> None:
    """`target` is the one server that should have commands of its own."""
    servers, turns = await _servers(client), asyncio.Semaphore(AT_ONCE)
    if not servers:
        report.mend("The bot is in no server: open its invite link, above.")
        return
    first = [int(server["id"]) for server in servers[:MOST_VISITED]]
    visits = await asyncio.gather(*(_visit(client, guild_id, turns) for guild_id in first))
    before = report.faults
    for server, visit in itertools.zip_longest(servers, visits):
        name = f"“{server['name']}” ({server['id']})"
        _check_permissions(report, name, server, visit)
        if visit and visit.has_commands and int(server["id"]) != target:
            report.mend(
                f"{name} has its own copy of the commands, so they may show twice: start Parlour "
                f"once with DEV_GUILD_ID={server['id']}, and then as before."
            )
    if report.faults == before:
        report.ok(f"Games can be played in {plural(len(servers), 'server')}.")
    if len(servers) > MOST_VISITED:
        report.note(f"Channels were looked at in the first {MOST_VISITED} servers only.")
    if len(servers) == MOST_LISTED:
        report.note(f"Any servers after the first {MOST_LISTED:,} were left out.")


def _check_permissions(
    report: Report, name: str, server: Mapping[str, Any], visit: Visit | None
) -> None:
    allowed = discord.Permissions(int(server["permissions"]))
    missing = [] if allowed.administrator else missing_in(None, allowed, NAMES)
    lacking = visit.lacking if visit else []
    closed = [f"#{channel} ({', '.join(names)})" for channel, names in lacking if names]
    is_playable = len(closed) < len(lacking)
    # A server may withhold them everywhere but in its games' channels.
    say = report.note if is_playable else report.mend
    if missing:
        say(
            f"In {name} the bot lacks {listing(missing)}"
            f"{', except where a channel allows it' if is_playable else ''}. Allow that to its "
            "role in Server Settings, Roles, or have a manager open the invite link again."
        )
    elif closed:
        more = len(closed) - MOST_CHANNELS_NAMED
        named = closed[:MOST_CHANNELS_NAMED] + [f"{more} more"] * (more > 0)
        say(
            f"In {name} the bot lacks permissions in {listing(named)}. To play there, allow them "
            "in Edit Channel, Permissions."
        )
    elif visit and not lacking:
        say(f"In {name} the bot sees no channel: allow it View Channel in one, in Edit Channel.")


async def _servers(client: discord.Client) -> list[Mapping[str, Any]]:
    """As Discord lists them: discord.py's own list leaves out the bot's permissions."""
    servers: list[Mapping[str, Any]] = []
    for _ in range(MOST_LISTED // PAGE):
        page = await client.http.get_guilds(PAGE, after=servers[-1]["id"] if servers else None)
        servers += page
        if len(page) < PAGE:
            break
    return servers


async def _visit(client: discord.Client, guild_id: int, turns: asyncio.Semaphore) -> Visit | None:
    assert client.user
    async with turns:
        with contextlib.suppress(discord.Forbidden, discord.NotFound):  # it has only just left
            guild = await client.fetch_guild(guild_id, with_counts=False)
            me, lacking = await guild.fetch_member(client.user.id), []
            for channel in await guild.fetch_channels():
                allowed = channel.permissions_for(me)
                if allowed.view_channel and not isinstance(channel, discord.CategoryChannel):
                    lacking.append((channel.name, missing_in(channel, allowed, NEEDED)))
            return Visit(lacking, bool(await registered(client, guild_id)))
    return None
