"""The one publisher: it makes Discord show a table's saved state, in a channel or in private.

Running it again is harmless. An older state never overwrites a newer one,
and it posts again whatever was deleted.
"""

import asyncio
import contextlib
from collections.abc import Awaitable, Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import starmap, takewhile

import discord
from cachetools import TTLCache

from cogs.core.dailies.results import announce
from cogs.core.discord_errors import (
    NO_UPLOADS,
    TOO_MANY_REACTIONS,
    UNKNOWN_MESSAGE,
    ignoring,
    translating_errors,
)
from cogs.core.pages import UNKNOWN, Page
from cogs.core.publishing import sending
from cogs.core.publishing.personal import PersonalTables
from cogs.core.publishing.posts import Posts
from cogs.core.publishing.rate_limits import RateLimits
from cogs.core.publishing.screens import Screen, Screens, Token
from engines.game import Refusal
from host.database.faults import Fault
from host.play.drawing import ChannelGone, NoPermission, Outage, TidyUp
from host.play.locks import Locks
from host.storage.store import Store
from host.tables.actions import END, REPLACE
from host.tables.table import Place, Table, TableView
from render.progress import downloading

BURIED_AFTER = 5  # other messages; about a phone's screen of chat
NO_UPLOADS_SECONDS = 3600  # Discord bans a bot that keeps trying what is forbidden
MOST_WITHOUT_UPLOADS = 1000


class Publisher:
    def __init__(
        self,
        client: discord.Client,
        store: Store,
        pages_of: Callable[[TableView], Awaitable[Sequence[Page]]],
        now: Callable[[], float],
        limits: RateLimits,
        download_at: Callable[[str], tuple[int, int] | None],
    ) -> None:
        self.screens = Screens(now, limits)
        self.personal = PersonalTables(self.screens, now)
        self._client = client
        self._store = store
        self._pages_of = pages_of
        self._download_at = download_at
        self._drawing = Locks()
        self._reacting = Locks()
        self._no_uploads: TTLCache[str, bool] = TTLCache(
            MOST_WITHOUT_UPLOADS, NO_UPLOADS_SECONDS, now
        )

    async def publish(self, table_id: str, repost: bool = False) -> TidyUp | None:
        async with self._drawing[table_id]:
            table = await self._store.load(table_id)
            await announce(self._client, self._store, table)
            posts = await self._draw_and_record(table, repost)
        # Reactions take seconds to add, and moves should not wait for them.
        return partial(self._tidy_up, table_id) if posts.untidy else None

    async def hurry(self, table_id: str) -> None:
        """Edit the messages that have a token, while a drawing waits for the channel's limit."""

        async def edit(pages: Sequence[Page]) -> None:
            for screen, page in self._screens_of(table, Posts.of(table), pages):
                if screen.token and not screen.shows(page):
                    self.screens.begin(screen.show(page, table))

        with contextlib.suppress(Refusal, Fault):  # which the next drawing meets too
            table = await self._store.load(table_id)
            await self._with_pages(table, edit)

    async def reply(self, interaction: discord.Interaction, table_id: str) -> None:
        """Answer with a new copy of a private table, which is then kept up to date."""

        async def send(pages: Sequence[Page]) -> None:
            [page] = [page for page in pages if page.private]
            message = await page.post(partial(interaction.followup.send, ephemeral=True, wait=True))
            token = Token(interaction, message.edit, private=True)
            self.screens.keep(table_id, message.id, token).look = page.look
            for result in filter(_is_away, pages):  # which had no interaction to go through
                if result.name not in posts.posted_once:
                    await self._send(table, posts, result)

        async with self._drawing[table_id]:
            table = await self._store.load(table_id)
            posts = Posts.of(table)
            await self._with_pages(table, send)

    async def _with_pages(
        self, table: Table, draw: Callable[[Sequence[Page]], Awaitable[None]]
    ) -> None:
        """Where Discord takes no uploads, words stand in for the pictures."""
        shown = table.public()
        if table.ai_to_act and (download := self._download_at(table.id)):
            shown = replace(shown, notice=f"{shown.notice} {downloading(*download)}".strip())
        pages = await self._pages_of(shown)
        if table.id not in self._no_uploads:
            with ignoring(NO_UPLOADS):
                return await draw(pages)
            self._no_uploads[table.id] = True
        return await draw([page.without_picture() for page in pages])

    async def _draw_and_record(self, table: Table, repost: bool) -> Posts:
        posts, done = Posts.of(table), False
        try:
            with translating_errors():
                await self._with_pages(table, partial(self._draw, table, posts, repost))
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

    async def _draw(self, table: Table, posts: Posts, repost: bool, pages: Sequence[Page]) -> None:
        if table.place.is_personal:
            await self.personal.draw(table, pages)
            return
        public = [page for page in pages if not page.private]
        if posts.unconfirmed:
            places = {page.name: page.place for page in public}
            channel = self._channel(places.get(posts.unconfirmed.name) or table.place)
            await sending.look_for(channel, self._client.user, posts)
        for name in posts.pages.keys() - {page.name for page in public}:
            posts.discard(name)
        if table.closed_quietly and not repost:  # what would need a new message goes unshown
            await self._edit(table, posts, [replace(page, repost_key="") for page in pages])
            return
        news = ["over"] if table.finished else sorted(table.drafts.keys() & {END, REPLACE})
        is_news = (posts.turn, posts.news_shown) != (table.turn, news)
        if repost or (is_news and posts.in_place(public) and await self._is_buried(table, posts)):
            posts.repost_all()
        lost = await self._edit(table, posts, pages)
        # Each page must stay below the one before it, so all that follow a new one are new.
        in_place = (page.name for page in posts.in_place(public))
        staying = set(takewhile(lambda name: name not in lost, in_place))
        if staying and all(page.name in staying for page in public if not page.repost_key):
            posts.turn = table.turn  # which letters count for, however long a nudge takes
        for page in public:
            if page.name not in staying and page.name not in posts.posted_once:
                await self._send(table, posts, page)
        posts.turn, posts.news_shown, posts.repost_up_to = table.turn, news, 0

    def _screens_of(
        self, table: Table, posts: Posts, pages: Sequence[Page]
    ) -> Iterator[tuple[Screen, Page]]:
        """The messages that can be edited, each with the page that it is to show."""
        for page in pages:
            if page.private:
                yield from ((copy, page) for copy in self.screens.private_copies(table.id))
        for page in posts.in_place([page for page in pages if not page.private]):
            screen = self.screens[posts.pages[page.name].id]
            screen.look = screen.look or posts.pages[page.name].look
            yield screen, page

    async def _edit(self, table: Table, posts: Posts, pages: Sequence[Page]) -> set[str]:
        """All at once. Returns the names of the pages whose messages could not be edited."""

        async def edit(screen: Screen, page: Page) -> bool:
            if page.private:
                return await screen.show(page, table)
            post = posts.pages[page.name]
            post.look = UNKNOWN
            edited = await screen.show(page, table, self._channel(table.place))
            post.look = page.look if screen.shows(page) else UNKNOWN
            return edited

        wanted = list(self._screens_of(table, posts, pages))
        soon_over = table.ai_thinking and not self._download_at(table.id)
        if soon_over and len(table.players) == 1:  # not worth a limited request
            wanted = [(screen, page) for screen, page in wanted if screen.token] or wanted
        results = await asyncio.gather(*starmap(edit, wanted), return_exceptions=True)
        for result in results:
            if isinstance(result, BaseException):
                raise result
        return {page.name for (_, page), edited in zip(wanted, results, strict=True) if not edited}

    async def _send(self, table: Table, posts: Posts, page: Page) -> None:
        def save() -> Awaitable[None]:
            return self._store.save_posts(table, posts.dump(), False)

        channel, interaction = self._channel(page.place or table.place), None
        if page.place:  # where the bot may not be allowed to post by itself
            interaction = self.screens.interaction_in(table.id, channel.id)
        if not _is_away(page):
            await sending.send(table.id, page, channel, posts, save, interaction)
        elif interaction:
            await sending.send_at_most_once(page, interaction, posts, save)

    async def _is_buried(self, table: Table, posts: Posts) -> bool:
        """Whether the table has scrolled away. Without the messages intent, one has to look."""
        looking = table.player(self.screens.who_is_looking(table.place.channel_id))
        audience = table.awaited if table.running else table.players
        if looking and all(player.seat == looking.seat for player in audience):
            return False
        depth = len(posts.pages) + len(posts.to_delete) + BURIED_AFTER - 1
        try:
            recent = {m.id async for m in self._channel(table.place).history(limit=depth)}
        except discord.HTTPException:  # no reason to hold up the drawing
            return False
        # Without Read Message History, the list is empty.
        return bool(recent) and not posts.game_messages <= recent

    async def _delete_replaced(self, table: Table, posts: Posts) -> None:
        while posts.to_delete:
            with translating_errors(), ignoring(UNKNOWN_MESSAGE):
                await self._channel(table.place).get_partial_message(posts.to_delete[-1]).delete()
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
            for page in await self._pages_of(table.public()):
                if (post := posts.pages.get(page.name)) and post.lacks_reactions:
                    message = self._channel(table.place).get_partial_message(post.id)
                    # It may be replaced meanwhile, or filled with people's own reactions.
                    with translating_errors(), ignoring(UNKNOWN_MESSAGE, TOO_MANY_REACTIONS):
                        for emoji in page.reactions:
                            await message.add_reaction(emoji)
            async with self._drawing[table_id]:
                posts = Posts.of(await self._store.load(table_id))
                for post in posts.pages.values():
                    post.lacks_reactions &= post.id not in lacking
                await self._store.save_posts(table, posts.dump(), False)

    def _channel(self, place: Place) -> discord.PartialMessageable:
        return self._client.get_partial_messageable(place.channel_id, guild_id=place.guild_id)


def _is_away(page: Page) -> bool:
    """Whether it goes to a channel that the bot is not in."""
    return page.place is not None and not page.place.guild_id


def _nothing_left_to_do(table: Table, posts: Posts) -> bool:
    return not (table.ai_to_act or posts.untidy or (table.timer and table.timer.held))


def _nobody_is_waiting(table: Table) -> bool:
    """Whether nobody can still be waiting to see how it ended."""
    return table.closed_quietly or (
        table.finished and table.closes_at < discord.utils.utcnow().timestamp()
    )
