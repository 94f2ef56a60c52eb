"""The publisher's record of the messages that show a table. `rename` gives a stored name."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Annotated, Self

import discord
from cattrs import override

from cogs.core.controls import control_ids
from cogs.core.pages import Look, Page
from engines.game import Json
from engines.stored import from_json, to_json
from host.tables.table import Table


@dataclass
class Post:
    id: int
    digest: str
    repost_key: Annotated[str, override(rename="cue")] = ""
    lacks_reactions: bool = False
    picture: str = ""
    has_reactions: bool | None = None  # None if it was not recorded

    def can_show(self, page: Page) -> bool:
        """The bot cannot clear people's reactions, so a page that drops them is posted anew."""
        same_reactions = self.has_reactions in (None, bool(page.reactions))
        return same_reactions and page.repost_key in ("", self.repost_key)

    @property
    def look(self) -> Look:
        return Look(self.digest, self.picture)

    @look.setter
    def look(self, look: Look) -> None:
        self.digest, self.picture = look


@dataclass
class Unconfirmed:
    """A message that is being sent, with enough to know it again."""

    name: str
    digest: str
    repost_key: Annotated[str, override(rename="cue")]
    has_reactions: bool
    once: bool
    fingerprint: Annotated[str, override(rename="look")]
    after: int  # its id is greater than this
    picture: str = ""

    @classmethod
    def of(cls, page: Page, after: int) -> Self:
        rows = page.view.to_components() if page.view else []
        first_id = rows[0]["components"][0]["custom_id"] if rows else None
        fingerprint = _fingerprint(page.content, page.embed, first_id)
        sent = (page.name, page.digest(), page.repost_key, bool(page.reactions), page.once)
        return cls(*sent, fingerprint, after, page.look.picture)


@dataclass
class Posts:
    pages: dict[str, Post] = field(default_factory=dict)
    to_delete: Annotated[list[int], override(rename="litter")] = field(default_factory=list)
    posted_once: Annotated[list[str], override(rename="said")] = field(default_factory=list)
    turn: int | None = None  # the turn that they show
    # The votes under way, or the end.
    news_shown: Annotated[list[str], override(rename="matters")] = field(default_factory=list)
    repost_up_to: Annotated[int, override(rename="floor")] = 0  # a message's id
    unconfirmed: Annotated[Unconfirmed | None, override(rename="unsure")] = None
    sent: int = 0  # messages so far, so that no two have the same nonce

    @classmethod
    def of(cls, table: Table) -> Self:
        return from_json(table.posts, cls)

    def dump(self) -> Json:
        return to_json(self)

    @property
    def newest(self) -> int:
        return max([self.repost_up_to, *(post.id for post in self.pages.values())])

    @property
    def untidy(self) -> bool:
        return bool(self.to_delete) or any(post.lacks_reactions for post in self.pages.values())

    @property
    def game_messages(self) -> set[int]:
        """Without the nudges, unless they are all that there is."""
        posts = self.pages.values()
        return {post.id for post in posts if not post.repost_key} or {post.id for post in posts}

    def shows(self, message_id: int) -> bool:
        return message_id in self.game_messages

    def in_place(self, pages: Sequence[Page]) -> list[Page]:
        """Those whose messages can stay where they are, down to the first that needs a new one."""
        found, above = [], self.repost_up_to
        for page in pages:
            if page.name in self.posted_once:
                continue
            post = self.pages.get(page.name)
            if not (post and post.can_show(page) and post.id > above):
                break
            found.append(page)
            above = post.id
        return found

    def record(self, sent: Unconfirmed, message_id: int) -> None:
        self.unconfirmed, self.sent = None, self.sent + 1
        if sent.once:
            self.posted_once.append(sent.name)
            self.repost_up_to = message_id
        else:
            self.discard(sent.name)
            reactions = sent.has_reactions
            self.pages[sent.name] = Post(
                message_id, sent.digest, sent.repost_key, reactions, sent.picture, reactions
            )

    def discard(self, name: str) -> None:
        if post := self.pages.pop(name, None):
            self.to_delete.append(post.id)

    def repost_all(self) -> None:
        self.repost_up_to = self.newest

    def give_up_tidying(self) -> None:
        self.to_delete = []
        for post in self.pages.values():
            post.lacks_reactions = False


def fingerprint_of(message: discord.Message) -> str:
    """Equal to the `fingerprint` of the page that it was sent as."""
    first_id = next(iter(control_ids(message)), None)
    return _fingerprint(message.content, message.embeds[0] if message.embeds else None, first_id)


def _fingerprint(content: str | None, embed: discord.Embed | None, first_id: str | None) -> str:
    """Without white space, which Discord trims."""
    parts = [content, first_id, *([embed.title, embed.description] if embed else [])]
    text = "".join(" ".join(filter(None, parts)).split())
    return hashlib.sha256(text.encode()).hexdigest()[:16]
