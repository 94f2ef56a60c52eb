"""`/settings`."""

import asyncio
from dataclasses import asdict, replace
from typing import Annotated, Any

import discord
from discord import ChannelType, Interaction, app_commands
from discord.app_commands import AppCommandChannel, Choice, Range

from cogs.community.daily.role import check_may_choose, role_line
from cogs.core.controls import choices, suggestions
from cogs.core.defaults import TIMER_DESCRIPTION, GameDefaults, Timer, check_timer
from cogs.core.feature import Feature
from cogs.core.permissions import (
    channel_links,
    check_not_away,
    existing_channels,
    in_bold,
    manages_server,
    missing_in,
    why_absent,
)
from cogs.core.replies import acknowledge, may_refuse, quoting_input, whisper
from cogs.core.table_pages import duration
from cogs.packs.library import find_pack, pack_names, saved_pack
from engines.game import Json, Refusal
from host.play.locks import Locks
from host.settings.server import ServerSettings, load_server_settings, save_server_settings
from host.settings.time_zones import find_zone, zones_like
from render.text import escape

MOST_CHANNELS = 25
TO_POST = ("view_channel", "send_messages", "embed_links")
EVERYTHING = "everything"
_changing = Locks()  # by server

CHATS = [ChannelType.text, ChannelType.news, ChannelType.voice, ChannelType.stage_voice]
FORUMS = [ChannelType.forum, ChannelType.media]


class Channels(app_commands.Transformer):
    """A channel as Discord names it. discord.py's own option fails for one that it has not met."""

    def __init__(self, kinds: list[ChannelType]) -> None:
        self._kinds = kinds

    @property
    def type(self) -> discord.AppCommandOptionType:
        return discord.AppCommandOptionType.channel

    @property
    def channel_types(self) -> list[ChannelType]:
        return self._kinds

    async def transform(self, _: Interaction, value: AppCommandChannel, /) -> AppCommandChannel:
        return value


GameChannel = Annotated[AppCommandChannel, Channels(CHATS + FORUMS)]
DailyChannel = Annotated[AppCommandChannel, Channels(CHATS)]


class SettingsCog(Feature):
    kind = "settings"

    @app_commands.command(description="See or change this server's settings (needs Manage Server)")
    @app_commands.guild_only()
    @app_commands.default_permissions(manage_guild=True)
    @app_commands.describe(
        time_zone="When the dailies' date changes: type a city",
        difficulty="How well the AI plays, unless a game says otherwise",
        pack="The words for Codenames, unless a game says otherwise",
        input="How cards are guessed, unless a game says otherwise",
        timer=TIMER_DESCRIPTION,
        add_channel="A channel where games may run; while there is none, they run anywhere",
        remove_channel="A channel to take off that list",
        daily_channel="Where to post the dailies and their ranks",
        daily_hour="When to post it: 0 to 23, in the server's time zone",
        daily_role="A role for the post to mention, which members can give themselves",
        reset="Put a setting back as it was at first",
    )
    @app_commands.choices(
        difficulty=choices(easy="easy", normal="normal", hard="hard"),
        input=choices(
            buttons="buttons: tap a card",
            menu="menu: pick it from a list, with the whole game in one message",
            reactions="reactions: react with its letter",
        ),
        reset=choices(
            time_zone="time zone: UTC",
            difficulty="difficulty: normal",
            pack="pack: the standard deck",
            input="input: buttons",
            timer="timer: none",
            channels="channels: games run anywhere",
            daily_channel="daily post: none",
            daily_hour=f"daily hour: {ServerSettings.daily_hour}",
            daily_role="daily role: none",
            everything="everything",
        ),
    )
    @may_refuse
    async def settings(
        self,
        interaction: Interaction,
        time_zone: str | None = None,
        difficulty: str | None = None,
        pack: str | None = None,
        input: str | None = None,
        timer: Timer | None = None,
        add_channel: GameChannel | None = None,
        remove_channel: GameChannel | None = None,
        daily_channel: DailyChannel | None = None,
        daily_hour: Range[int, 0, 23] | None = None,
        daily_role: discord.Role | None = None,
        reset: str | None = None,
    ) -> None:
        await acknowledge(interaction)
        guild, shelf = interaction.guild, self.host.store.shelf
        check_not_away(interaction, "`/settings`")
        if guild is None:
            raise Refusal("Settings belong to a server. In a DM, choose as you start a game.")
        if not manages_server(interaction):  # as a server can show the command to anybody
            raise Refusal("Settings take the Manage Server permission.")
        if absent := why_absent(interaction):
            raise Refusal(absent)
        if daily_channel and (missing := _missing_to_post(daily_channel.resolve())):
            raise Refusal(f"I need {missing} in {daily_channel.mention} to post the daily there.")
        if daily_role:
            assert isinstance(interaction.user, discord.Member)
            check_may_choose(interaction.user, daily_role)
        with quoting_input():
            given: dict[str, Any] = {
                "time_zone": time_zone and await asyncio.to_thread(find_zone, time_zone),
                "difficulty": difficulty,
                "pack": pack and (await find_pack(shelf, guild.id, pack)).name,
                "input": input,
                "timer": timer and check_timer(timer),
                "daily_channel": daily_channel and daily_channel.id,
                "daily_hour": daily_hour,
                "daily_role": daily_role and daily_role.id,
            }
        async with _changing[str(guild.id)]:
            before = _changed(await load_server_settings(shelf, guild.id), {})
            changes = {name: value for name, value in given.items() if value not in (None, "")}
            after = _changed(before, {**_first_values(reset), **changes})
            if add_channel or remove_channel:
                after = _with_channels(after, guild, add_channel, remove_channel)
            if after != before:
                await save_server_settings(shelf, guild.id, after)
        interaction.client.dispatch("server_settings", guild.id)
        title = "Settings saved" if after != before else "This server's settings"
        await whisper(interaction, "\n".join([f"**{title}**", *await self._lines(after, guild)]))

    @settings.autocomplete("time_zone")
    async def time_zones(self, interaction: Interaction, typing: str) -> list[Choice[str]]:
        return suggestions(await asyncio.to_thread(zones_like, typing))

    @settings.autocomplete("pack")
    async def packs(self, interaction: Interaction, typing: str) -> list[Choice[str]]:
        return suggestions(await pack_names(self.host.store.shelf, interaction.guild_id, typing))

    async def _lines(self, settings: ServerSettings, guild: discord.Guild) -> list[str]:
        games = GameDefaults.load(settings.game_defaults)
        channels = channel_links(existing_channels(guild, settings.channels))
        return [
            f"Time zone: {escape(settings.time_zone)}",
            f"Difficulty: {games.difficulty}",
            f"Pack: {await self._pack_line(games.pack, guild.id)}",
            f"Input: {games.input}",
            f"Timer: {duration(games.timer) if games.timer else 'none'}",
            f"Games run in: {channels or 'any channel'}",
            f"Daily post: {_daily_line(settings, guild)}",
            f"Daily role: {role_line(guild, settings)}",
        ]

    async def _pack_line(self, name: str | None, guild_id: int) -> str:
        if name is None:
            return "the standard deck"
        try:
            return escape((await saved_pack(self.host.store.shelf, guild_id, name)).name)
        except Refusal:
            return f"the standard deck ⚠️ {escape(name)} has been removed."


def _first_values(reset: str | None) -> Json:
    """Of the setting that is to be put back, or of them all."""
    first = {**asdict(ServerSettings()), **GameDefaults().dump()}
    return {name: value for name, value in first.items() if reset in (name, EVERYTHING)}


def _changed(settings: ServerSettings, changes: Json) -> ServerSettings:
    games = GameDefaults.load({**settings.game_defaults, **changes}).dump()
    own = {name: value for name, value in changes.items() if name not in games}
    return replace(settings, **{**own, "game_defaults": games})


def _with_channels(
    settings: ServerSettings,
    guild: discord.Guild,
    add: GameChannel | None,
    remove: GameChannel | None,
) -> ServerSettings:
    channels = list(existing_channels(guild, settings.channels))
    if add and add.id not in channels:
        channels.append(add.id)
    if remove:
        if remove.id not in channels:
            raise Refusal(
                f"{remove.mention} is not on the list. To keep games out of it, add the channels "
                "where they may run."
            )
        channels.remove(remove.id)
    if len(channels) > MOST_CHANNELS:
        raise Refusal(f"The list holds {MOST_CHANNELS} channels: remove one first.")
    return replace(settings, channels=tuple(channels))


def _missing_to_post(channel: discord.abc.GuildChannel | None) -> str:
    allowed = channel.permissions_for(channel.guild.me) if channel else discord.Permissions.none()
    return in_bold(missing_in(channel, allowed, TO_POST))


def _daily_line(settings: ServerSettings, guild: discord.Guild) -> str:
    hour = f"{settings.daily_hour:02}:00"
    if settings.daily_channel is None:
        return f"none; with a `daily_channel`, at {hour}"
    channel = guild.get_channel(settings.daily_channel)
    if channel is None:
        return "⚠️ Its channel has been deleted: choose another `daily_channel`."
    missing = _missing_to_post(channel)
    return f"in {channel.mention} at {hour}" + (f" ⚠️ I need {missing} there." if missing else "")
