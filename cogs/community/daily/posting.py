"""Posting the dailies in the servers that ask for it: once a date, and kept up to date."""

import contextlib
import datetime
import logging
from collections.abc import Sequence
from dataclasses import replace

import discord

from cogs.community.daily.post_page import post_page
from cogs.community.daily.role import role_in
from cogs.core.controls import control_ids
from cogs.core.dailies.daily import AnyDailies
from cogs.core.replies import is_discords_fault
from engines.days import DAY, daily_number
from host.database.faults import Fault
from host.play.clock import Alarm
from host.play.host import Host
from host.play.locks import Locks
from host.records.daily_posts import (
    Post,
    forget_old_posts,
    load_post,
    mark_stale,
    save_post,
    take_stale,
)
from host.settings.server import ServerSettings, load_server_settings, servers_with_a_daily_post

log = logging.getLogger(__name__)

RETRY_SECONDS = (60, 300, 1800, 3600, 3 * 3600)  # and then not until the next day's
SEARCH_DEPTH = 200  # messages, for a post that was sent but never recorded
STALE_SECONDS = 60  # between looks for results that other processes have saved


class DailyPosts:
    def __init__(self, client: discord.Client, host: Host, dailies: Sequence[AnyDailies]) -> None:
        self._client, self._dailies = client, dailies
        self._host, self._shelf = host, host.store.shelf
        self._visiting = Locks()
        self._queued: set[int] = set()
        self._next_visit: dict[int, float] = {}
        self._failures: dict[int, int] = {}
        self._alarm: Alarm | None = None
        self._next_look: Alarm | None = None

    async def resume(self) -> None:
        """Post what fell due while the bot was away."""
        now = self._host.now
        try:
            servers = await servers_with_a_daily_post(self._host.store)
        except Fault:
            self._host.later(RETRY_SECONDS[0], self.resume)
            return
        self._next_visit.update(dict.fromkeys(servers, now))
        await self._visit_those_due(now)
        shards = self._host.store.shards
        if len(shards.ids) < shards.count:
            await self._look_for_stale()

    def review(self, guild_id: int) -> None:
        """In the background, bring a server's posts up to date. A rush of calls is one edit."""
        if not self._host.store.shards.owns(guild_id):
            self._host.spawn(mark_stale(self._shelf, guild_id))
        elif guild_id not in self._queued:
            self._queued.add(guild_id)
            self._host.spawn(self._review(guild_id))

    def close(self) -> None:
        for alarm in filter(None, (self._alarm, self._next_look)):
            alarm.cancel()

    async def _look_for_stale(self) -> None:
        if self._next_look:  # from before a reconnection
            self._next_look.cancel()
        self._next_look = self._host.later(STALE_SECONDS, self._look_for_stale)
        with contextlib.suppress(Fault):
            for guild_id in await take_stale(self._host.store):
                self.review(guild_id)

    async def _review(self, guild_id: int) -> None:
        await self._visit(guild_id, self._host.now)
        self._set_alarm()

    async def _visit_those_due(self, due_at: float) -> None:
        now = max(self._host.now, due_at)  # an alarm may ring a moment early
        for guild_id in [guild for guild, at in self._next_visit.items() if at <= now]:
            await self._visit(guild_id, now)
        self._set_alarm()

    def _set_alarm(self) -> None:
        if self._alarm:
            self._alarm.cancel()
        if self._next_visit:
            due_at = min(self._next_visit.values())
            delay = max(0.0, due_at - self._host.now)
            self._alarm = self._host.later(delay, lambda: self._visit_those_due(due_at))

    async def _visit(self, guild_id: int, now: float) -> None:
        async with self._visiting[str(guild_id)]:
            self._queued.discard(guild_id)
            self._next_visit.pop(guild_id, None)
            now, failures = max(now, self._host.now), self._failures.pop(guild_id, 0)
            try:
                settings = await load_server_settings(self._shelf, guild_id)
                today, guild = settings.date_at(now), self._client.get_guild(guild_id)
                is_time = settings.daily_time(today) <= now
                if settings.daily_channel:
                    self._next_visit[guild_id] = settings.daily_time(today + is_time * DAY)
                if guild is None:
                    return
                if guild.unavailable:  # so its roles are not known
                    self._next_visit[guild_id] = now + RETRY_SECONDS[1]
                    return
                if settings.daily_channel and is_time:
                    await self._post(guild, settings, today)
                for day in (today, today - DAY):
                    await self._edit(guild, settings, day)
            except (discord.Forbidden, discord.NotFound) as error:
                # Trying again would not help. `/settings` says what is wrong.
                log.warning("Not able to post the daily in server %s: %s", guild_id, error)
            except Exception as error:
                unexpected = not is_discords_fault(error)
                said = "The daily post failed in server %s: %s"
                log.warning(said, guild_id, error, exc_info=unexpected)
                wait = RETRY_SECONDS[failures] if failures < len(RETRY_SECONDS) else None
                usual = self._next_visit.get(guild_id, now + RETRY_SECONDS[-1])
                self._next_visit[guild_id] = min(usual, now + wait) if wait else usual
                self._failures[guild_id] = failures + 1 if wait else 0

    async def _post(
        self, guild: discord.Guild, settings: ServerSettings, day: datetime.date
    ) -> None:
        assert settings.daily_channel
        tried = await load_post(self._shelf, guild.id, day)
        # A later date's post is there if the server has just moved its time zone westwards.
        if (tried and tried.message_id) or await load_post(self._shelf, guild.id, day + DAY):
            return
        if tried and (message_id := await self._find(guild.id, tried, day)):
            await save_post(self._shelf, guild.id, day, replace(tried, message_id=message_id))
            return
        pings, role = discord.AllowedMentions.none(), role_in(guild, settings)
        if role and (tried is None or _can_search(guild, tried)):  # or it may have pinged already
            pings.roles = [role]
        post = Post(settings.daily_channel)
        page = await post_page(self._dailies, guild, settings, day)
        await forget_old_posts(self._shelf, guild.id, day)
        await save_post(self._shelf, guild.id, day, post)
        nonce = f"{post.channel_id:x}-{daily_number(day):x}"  # for one that is still on its way
        send = self._channel(guild.id, post).send
        message = await send(**page.fields(), allowed_mentions=pings, nonce=nonce)
        await save_post(
            self._shelf, guild.id, day, replace(post, message_id=message.id, digest=page.digest())
        )

    async def _find(self, guild_id: int, post: Post, day: datetime.date) -> int | None:
        plays = {daily.play_tap(day).custom_id for daily in self._dailies}
        try:
            async for message in self._channel(guild_id, post).history(limit=SEARCH_DEPTH):
                if message.author == self._client.user and plays.intersection(control_ids(message)):
                    return message.id
        except (discord.Forbidden, discord.NotFound):
            pass  # the very reason, most likely, that it was not sent
        return None

    async def _edit(
        self, guild: discord.Guild, settings: ServerSettings, day: datetime.date
    ) -> None:
        post = await load_post(self._shelf, guild.id, day)
        if post is None or post.message_id is None or post.deleted:
            return
        page = await post_page(self._dailies, guild, settings, day)
        if page.digest() != post.digest:
            message = self._channel(guild.id, post).get_partial_message(post.message_id)
            try:
                await message.edit(**page.fields(), allowed_mentions=discord.AllowedMentions.none())
            except discord.NotFound:  # whoever deleted it does not want it back
                post = replace(post, deleted=True)
            await save_post(self._shelf, guild.id, day, replace(post, digest=page.digest()))

    def _channel(self, guild_id: int, post: Post) -> discord.PartialMessageable:
        return self._client.get_partial_messageable(post.channel_id, guild_id=guild_id)


def _can_search(guild: discord.Guild, post: Post) -> bool:
    channel = guild.get_channel(post.channel_id)
    return channel is None or channel.permissions_for(guild.me).read_message_history
