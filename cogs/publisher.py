"""The one publisher: it makes a channel show a table's saved state.

Running it again is harmless. It loads the table under its own lock, so an older state can never
overwrite a newer one, and it posts again whatever was deleted.
"""

import contextlib
import copy
import logging
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, field

import discord

from cogs.pages import Page
from engines.game import Json
from host.actions import END, REPLACE
from host.locks import Locks
from host.store import Store
from host.table import Table

log = logging.getLogger(__name__)

BURIED_AFTER = 5  # other messages; about a phone's screen of chat
UNKNOWN_CHANNEL = 10003
# Unknown message, too many edits of an old message, archived thread.
CANNOT_EDIT = {10008, 30046, 50083}


@dataclass
class Post:
    id: int
    digest: str
    cue: str = ""
    lacks_reactions: bool = False


@dataclass
class Posts:
    """The messages that show a table."""

    pages: dict[str, Post] = field(default_factory=dict)
    litter: list[int] = field(default_factory=list)  # replaced, and still to be deleted
    said: list[str] = field(default_factory=list)  # the pages that are posted only once
    turn: int | None = None  # the turn that they show
    matters: list[str] = field(default_factory=list)  # and what else all should see

    @classmethod
    def of(cls, table: Table) -> "Posts":
        pages = {name: Post(**post) for name, post in table.posts.get("pages", {}).items()}
        return cls(**{**copy.deepcopy(table.posts), "pages": pages})

    def dump(self) -> Json:
        return asdict(self)

    def shows(self, message_id: int) -> bool:
        """Whether a message is part of the game itself, and not a nudge."""
        return any(post.id == message_id and not post.cue for post in self.pages.values())

    def discard(self, name: str) -> None:
        if post := self.pages.pop(name, None):
            self.litter.append(post.id)


class Publisher:
    def __init__(
        self, client: discord.Client, store: Store, pages_of: Callable[[Table], Sequence[Page]]
    ) -> None:
        self._client = client
        self._store = store
        self._pages_of = pages_of
        self._drawing = Locks()
        self._reacting = Locks()

    async def publish(self, table_id: str, repost: bool = False) -> None:
        try:
            async with self._drawing[table_id]:
                table = await self._store.load(table_id)
                posts = await self._draw_and_record(table, repost)
            # Reactions take seconds to add, and moves should not wait for them.
            if any(post.lacks_reactions for post in posts.pages.values()):
                await self._add_reactions(table_id)
        except discord.Forbidden as error:
            # Trying again would not help. The next tap tells the player what is missing.
            log.warning("Not allowed to draw table %s: %s", table_id, error)

    async def _draw_and_record(self, table: Table, repost: bool) -> Posts:
        posts, drawn = Posts.of(table), False
        try:
            await self._draw(table, posts, repost)
            await self._sweep(table, posts)
            drawn = True
        except discord.NotFound as error:
            if error.code != UNKNOWN_CHANNEL:
                raise
            posts, drawn = Posts(), True
        finally:  # what was posted before a failure must not be posted twice
            await self._store.save_posts(table, posts.dump(), drawn and _at_rest(table, posts))
        return posts

    async def _draw(self, table: Table, posts: Posts, repost: bool) -> None:
        channel, pages = self._channel(table), self._pages_of(table)
        if table.lapsed and not repost:
            await _draw_quietly(channel, posts, pages)
            return
        for name in posts.pages.keys() - {page.name for page in pages}:
            posts.discard(name)
        matters = ["over"] if table.finished else sorted(table.drafts.keys() & {END, REPLACE})
        if not repost and (posts.turn, posts.matters) != (table.turn, matters):
            repost = await _is_buried(channel, posts)
        for page in pages:
            if page.once:
                if page.name not in posts.said:
                    await channel.send(**page.fields(), files=page.files())
                    posts.said.append(page.name)
                    repost = True
                continue
            post = posts.pages.get(page.name)
            new_cue = post is None or post.cue != page.cue
            if post and not new_cue and not repost and await _edit(channel, post, page):
                continue
            message = await channel.send(
                **page.fields(),
                files=page.files(),
                allowed_mentions=_allow(page.pings if new_cue else ()),
                silent=page.silent,
            )
            posts.discard(page.name)
            posts.pages[page.name] = Post(message.id, page.digest(), page.cue, bool(page.reactions))
            repost = True  # the pages after this one must stay below it
        posts.turn, posts.matters = table.turn, matters

    async def _sweep(self, table: Table, posts: Posts) -> None:
        while posts.litter:
            try:
                await self._channel(table).get_partial_message(posts.litter[-1]).delete()
            except discord.HTTPException as error:
                if error.status >= 500 or error.status == 429:
                    raise
            posts.litter.pop()

    async def _add_reactions(self, table_id: str) -> None:
        async with self._reacting[table_id]:
            table = await self._store.load(table_id)
            posts, done = Posts.of(table), set()
            for page in self._pages_of(table):
                if (post := posts.pages.get(page.name)) and post.lacks_reactions:
                    message = self._channel(table).get_partial_message(post.id)
                    with contextlib.suppress(discord.NotFound):  # replaced meanwhile
                        for emoji in page.reactions:
                            await message.add_reaction(emoji)
                    done.add(post.id)
            async with self._drawing[table_id]:
                posts = Posts.of(await self._store.load(table_id))
                for post in posts.pages.values():
                    post.lacks_reactions &= post.id not in done
                await self._store.save_posts(table, posts.dump(), False)
        if done:
            await self.publish(table_id)  # finds nothing to draw, and so marks the table at rest

    def _channel(self, table: Table) -> discord.PartialMessageable:
        place = table.place
        return self._client.get_partial_messageable(place.channel_id, guild_id=place.guild_id)


def _at_rest(table: Table, posts: Posts) -> bool:
    return not table.ai_to_act and not any(post.lacks_reactions for post in posts.pages.values())


def _allow(people: Sequence[int]) -> discord.AllowedMentions:
    users = [discord.Object(person) for person in people]
    return discord.AllowedMentions(everyone=False, roles=False, users=users or False)


async def _edit(channel: discord.PartialMessageable, post: Post, page: Page) -> bool:
    """Bring a message up to date. False if it has to be posted again."""
    digest = page.digest()
    if digest != post.digest:
        try:
            await channel.get_partial_message(post.id).edit(
                **page.fields(), attachments=page.files(), allowed_mentions=_allow(())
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
    for name in posts.pages.keys() - {page.name for page in pages}:
        posts.discard(name)
    for page in pages:
        if post := posts.pages.get(page.name):
            await _edit(channel, post, page)


async def _is_buried(channel: discord.PartialMessageable, posts: Posts) -> bool:
    """Whether the table has scrolled away. Without the messages intent, one has to look."""
    ours = {post.id for post in posts.pages.values() if not post.cue}
    if not ours:
        return False
    depth = len(posts.pages) + len(posts.litter) + BURIED_AFTER - 1
    try:
        recent = {message.id async for message in channel.history(limit=depth)}
    except discord.Forbidden:
        return False
    return bool(recent) and not ours <= recent  # without Read Message History, the list is empty
