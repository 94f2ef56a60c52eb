"""The one publisher: it makes a channel show a table's saved state.

Running it again is harmless. It loads the table under its own lock, so an older state can never
overwrite a newer one, and it posts again whatever was deleted.
"""

import contextlib
import datetime
from collections.abc import Callable, Iterator, Sequence
from functools import partial

import discord

from cogs.core.pages import Page
from cogs.core.posts import Post, Posts, Unconfirmed, fingerprint_of
from cogs.core.replies import CONNECTION_ERRORS
from host.play.drawing import ChannelGone, NoPermission, Outage, TidyUp
from host.play.locks import Locks
from host.storage.store import Store
from host.tables.actions import END, REPLACE
from host.tables.table import Table, TableView

BURIED_AFTER = 5  # other messages; about a phone's screen of chat
SEARCH_DEPTH = 100  # messages, for one that may have been sent; as many as one request gives
CLOCK_SKEW = datetime.timedelta(minutes=1)
UNKNOWN_CHANNEL, UNKNOWN_SERVER, UNKNOWN_MESSAGE = 10003, 10004, 10008
TOO_MANY_REACTIONS, TOO_MANY_EDITS = 30010, 30046
ARCHIVED, LOCKED = 50083, 160005
CANNOT_EDIT = {UNKNOWN_MESSAGE, TOO_MANY_EDITS, ARCHIVED}


class Publisher:
    def __init__(
        self, client: discord.Client, store: Store, pages_of: Callable[[TableView], Sequence[Page]]
    ) -> None:
        self._client = client
        self._store = store
        self._pages_of = pages_of
        self._drawing = Locks()
        self._reacting = Locks()

    async def publish(self, table_id: str, repost: bool = False) -> TidyUp | None:
        async with self._drawing[table_id]:
            posts = await self._draw_and_record(await self._store.load(table_id), repost)
        # Reactions take seconds to add, and moves should not wait for them.
        return partial(self._tidy_up, table_id) if posts.untidy else None

    async def _draw_and_record(self, table: Table, repost: bool) -> Posts:
        posts, done = Posts.of(table), False
        try:
            with _translating_errors():
                await self._draw(table, posts, repost)
            with contextlib.suppress(NoPermission, Outage):  # the table is shown, so play may go on
                await self._delete_replaced(table, posts)
            done = True
        except ChannelGone:
            if not table.finished:
                raise
            posts, done = Posts(), True
        except NoPermission:
            if not _nobody_is_waiting(table):
                raise
            done = True
        finally:  # what was posted before a failure must not be posted twice
            if done and _nobody_is_waiting(table):
                posts.give_up_tidying()
            caught_up = done and _nothing_left_to_do(table, posts)
            await self._store.save_posts(table, posts.dump(), caught_up)
        return posts

    async def _draw(self, table: Table, posts: Posts, repost: bool) -> None:
        channel, pages = self._channel(table), self._pages_of(table.public())
        if repost:
            posts.repost_all()
        if posts.unconfirmed:
            await self._look_for(channel, posts, posts.unconfirmed)
        for name in posts.pages.keys() - {page.name for page in pages}:
            posts.discard(name)
        if table.closed_quietly and not repost:
            await _draw_quietly(channel, posts, pages)
            return
        news = ["over"] if table.finished else sorted(table.drafts.keys() & {END, REPLACE})
        is_news = (posts.turn, posts.news_shown) != (table.turn, news)
        if is_news and not posts.repost_up_to and await _is_buried(channel, posts):
            posts.repost_all()
        above = 0  # each page must stay below the one before it
        for page in pages:
            if page.once:
                if page.name not in posts.posted_once:
                    await _send(channel, posts, page)
                continue
            post = posts.pages.get(page.name)
            is_current = post and post.repost_key == page.repost_key
            in_place = post and is_current and post.id > max(above, posts.repost_up_to)
            if not (post and in_place and await _edit(channel, post, page)):
                await _send(channel, posts, page)
            above = posts.pages[page.name].id
        posts.turn, posts.news_shown, posts.repost_up_to = table.turn, news, 0

    async def _look_for(
        self, channel: discord.PartialMessageable, posts: Posts, unconfirmed: Unconfirmed
    ) -> None:
        """Discord may have posted a message although it answered with an error, or not at all."""
        with contextlib.suppress(discord.Forbidden):
            async for message in channel.history(limit=SEARCH_DEPTH):
                ours = message.author == self._client.user and message.id > unconfirmed.after
                if ours and fingerprint_of(message) == unconfirmed.fingerprint:
                    posts.record(unconfirmed, message.id)
                    break
        posts.unconfirmed = None

    async def _delete_replaced(self, table: Table, posts: Posts) -> None:
        while posts.to_delete:
            with _translating_errors(), _ignoring(UNKNOWN_MESSAGE):
                await self._channel(table).get_partial_message(posts.to_delete[-1]).delete()
            posts.to_delete.pop()

    async def _tidy_up(self, table_id: str) -> None:
        await self._add_reactions(table_id)
        async with self._drawing[table_id]:
            table = await self._store.load(table_id)
            await self._delete_replaced(table, Posts.of(table))  # the next drawing finds them gone

    async def _add_reactions(self, table_id: str) -> None:
        async with self._reacting[table_id]:
            table = await self._store.load(table_id)
            posts = Posts.of(table)
            lacking = {post.id for post in posts.pages.values() if post.lacks_reactions}
            for page in self._pages_of(table.public()):
                if (post := posts.pages.get(page.name)) and post.lacks_reactions:
                    message = self._channel(table).get_partial_message(post.id)
                    # It may be replaced meanwhile, or filled with people's own reactions.
                    with _translating_errors(), _ignoring(UNKNOWN_MESSAGE, TOO_MANY_REACTIONS):
                        for emoji in page.reactions:
                            await message.add_reaction(emoji)
            async with self._drawing[table_id]:
                posts = Posts.of(await self._store.load(table_id))
                for post in posts.pages.values():
                    post.lacks_reactions &= post.id not in lacking
                await self._store.save_posts(table, posts.dump(), False)

    def _channel(self, table: Table) -> discord.PartialMessageable:
        place = table.place
        return self._client.get_partial_messageable(place.channel_id, guild_id=place.guild_id)


@contextlib.contextmanager
def _translating_errors() -> Iterator[None]:
    """Any other error is a mistake in the request."""
    try:
        yield
    except discord.HTTPException as error:
        if error.code == UNKNOWN_CHANNEL:
            raise ChannelGone from error
        if error.status == 403 or error.code in (ARCHIVED, LOCKED, UNKNOWN_SERVER):
            raise NoPermission(str(error)) from error
        if error.status >= 500 or error.status == 429:
            raise Outage(f"Discord answered {error.status}") from error
        raise
    except CONNECTION_ERRORS as error:
        raise Outage(f"Discord cannot be reached ({type(error).__name__})") from error


@contextlib.contextmanager
def _ignoring(*harmless: int) -> Iterator[None]:
    try:
        yield
    except discord.HTTPException as error:
        if error.code not in harmless:
            raise


def _nothing_left_to_do(table: Table, posts: Posts) -> bool:
    return not (table.ai_to_act or posts.untidy or (table.timer and table.timer.held))


def _nobody_is_waiting(table: Table) -> bool:
    """Whether nobody can still be waiting to see how it ended."""
    return table.closed_quietly or (
        table.finished and table.closes_at < discord.utils.utcnow().timestamp()
    )


def _allow(people: Sequence[int]) -> discord.AllowedMentions:
    users = [discord.Object(person) for person in people]
    return discord.AllowedMentions(everyone=False, roles=False, users=users or False)


async def _send(channel: discord.PartialMessageable, posts: Posts, page: Page) -> None:
    """discord.py's nonce covers its own retries. `unconfirmed` covers those that come later."""
    old, files = posts.pages.get(page.name), await page.files()
    earliest = discord.utils.time_snowflake(discord.utils.utcnow() - CLOCK_SKEW)
    posts.unconfirmed = sending = Unconfirmed.of(page, after=max(earliest, posts.newest))
    pings = _allow(() if old and old.repost_key == page.repost_key else page.pings)
    try:
        message = await channel.send(
            **page.fields(), files=files, allowed_mentions=pings, silent=page.silent
        )
    except discord.HTTPException as error:
        if error.status < 500:
            posts.unconfirmed = None
        raise
    posts.record(sending, message.id)


async def _edit(channel: discord.PartialMessageable, post: Post, page: Page) -> bool:
    """Bring a message up to date. False if it has to be posted again."""
    digest = page.digest()
    if digest != post.digest:
        files = await page.files()
        post.digest = ""  # an edit that fails may have been made all the same
        try:
            await channel.get_partial_message(post.id).edit(
                **page.fields(), attachments=files, allowed_mentions=_allow(())
            )
        except discord.HTTPException as error:
            if error.code not in CANNOT_EDIT:
                raise
            return False
        post.digest = digest
    return True


async def _draw_quietly(
    channel: discord.PartialMessageable, posts: Posts, pages: Sequence[Page]
) -> None:
    """By edits alone: a page that would need a new message goes unshown."""
    for page in pages:
        if post := posts.pages.get(page.name):
            await _edit(channel, post, page)


async def _is_buried(channel: discord.PartialMessageable, posts: Posts) -> bool:
    """Whether the table has scrolled away. Without the messages intent, one has to look."""
    ours = {post.id for post in posts.pages.values() if not post.repost_key}
    if not ours:
        return False
    depth = len(posts.pages) + len(posts.to_delete) + BURIED_AFTER - 1
    try:
        recent = {message.id async for message in channel.history(limit=depth)}
    except discord.HTTPException:  # no reason to hold up the drawing
        return False
    return bool(recent) and not ours <= recent  # without Read Message History, the list is empty
