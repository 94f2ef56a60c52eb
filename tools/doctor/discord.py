"""The bot's standing with Discord. It only reads, and keeps off the gateway of a running bot."""

import asyncio
from dataclasses import replace
from typing import Any

import discord

from bot import create_bot
from cogs.core.installs import allows_user_installs, install_url
from cogs.core.permissions import invite_url
from cogs.runtime.registered import differing, registered
from cogs.runtime.serving import LOGIN_ERRORS, refusal_of, usable_token
from cogs.runtime.sync import SHOWN_TWICE, USER_INSTALL_OFF
from host.settings.owner import Settings, env_file
from render.text import listing
from tools.doctor.report import Report
from tools.doctor.servers import check_servers

PATIENCE = 30  # discord.py takes 25 seconds to give up on a 502
PORTAL = "https://discord.com/developers/applications"


async def check(report: Report) -> None:
    if not report.settings.token:
        report.note(
            f"There is no DISCORD_TOKEN, so only the demo can run. Put one in {env_file()}, as "
            "docs/discord-setup.md shows."
        )
        return
    token = usable_token(report.settings)
    # Parlour's own client would migrate the database and sync its commands as it logs in.
    async with discord.Client(intents=discord.Intents.none()) as client:
        try:
            async with asyncio.timeout(PATIENCE):
                await client.login(token)
                assert client.application
                _check_application(report, client.application)
                await check_servers(report, client, await _check_commands(report, client))
        except LOGIN_ERRORS as error:
            raise refusal_of(error) from error


def _check_application(report: Report, application: discord.AppInfo) -> None:
    report.ok(f"Logged in as {application.name}. Its invite link: {invite_url(application.id)}")
    if not allows_user_installs(application):
        report.note(USER_INSTALL_OFF.format(application.id))
    elif report.settings.dev_guild_id:
        report.note("Accounts that add Parlour get only global commands, not DEV_GUILD_ID's.")
    else:
        report.ok(f"People can add it to their accounts: {install_url(application.id)}")
    page = f"{PORTAL}/{application.id}"
    if application.interactions_endpoint_url:
        report.mend(
            "Discord sends every command to a web address and none to Parlour: clear Interactions "
            f"Endpoint URL at {page}/information."
        )
    if application.bot_require_code_grant:
        report.mend(f"The link will not work: turn off Requires OAuth2 Code Grant at {page}/bot.")


async def _check_commands(report: Report, client: discord.Client) -> int | None:
    """Returns the one server that should have commands of its own, if any."""
    found = await registered(client, None)
    target = report.settings.dev_guild_id
    if target and found:
        with report.catching():
            if differing(await _tree(report.settings, client), found, None):
                report.note(SHOWN_TWICE)
            else:
                target = None
    where = f"in DEV_GUILD_ID's server ({target})" if target else "globally"
    try:
        found = await registered(client, target) if target else found
    except (discord.Forbidden, discord.NotFound):
        report.mend(f"The bot is not {where}: invite it there, or correct that setting.")
        return target
    with report.catching():
        if not found:
            report.mend(f"No commands are registered {where}: start Parlour, which does that.")
        elif changed := differing(await _tree(report.settings, client), found, target):
            names = listing(f"/{name}" for name in changed)
            report.mend(f"Discord's copy of {names} is out of date: restart Parlour to sync it.")
        else:
            report.ok(f"All {len(found)} commands are registered {where}.")
    return target


async def _tree(
    settings: Settings, client: discord.Client
) -> discord.app_commands.CommandTree[Any]:
    bot = create_bot(replace(settings, word_vectors=None))  # which could take minutes to read
    await bot.add_commands(allows_user_installs(client.application))
    return bot.tree
