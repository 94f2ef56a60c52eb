"""The publisher's record of the messages that show a table. `rename` gives a stored name."""

import hashlib
from dataclasses import dataclass, field
from typing import Annotated, Self

import discord
from cattrs import override

from cogs.core.controls import control_ids
from cogs.core.pages import Page
from engines.game import Json
from engines.stored import from_json, to_json
from host.tables.table import Table


@dataclass
class Post:
    id: int
    digest: str
    repost_key: Annotated[str, override(rename="cue")] = ""
    lacks_reactions: bool = False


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

    @classmethod
    def of(cls, page: Page, after: int) -> Self:
        rows = page.view.to_components() if page.view else []
        first_id = rows[0]["components"][0]["custom_id"] if rows else None
        fingerprint = _fingerprint(page.content, page.embed, first_id)
        sent = (page.name, page.digest(), page.repost_key, bool(page.reactions), page.once)
        return cls(*sent, fingerprint, after)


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

    def shows(self, message_id: int) -> bool:
        """Whether a message is part of the game itself, and not a nudge."""
        return any(post.id == message_id and not post.repost_key for post in self.pages.values())

    def record(self, sent: Unconfirmed, message_id: int) -> None:
        self.unconfirmed = None
        if sent.once:
            self.posted_once.append(sent.name)
            self.repost_up_to = message_id
        else:
            self.discard(sent.name)
            post = Post(message_id, sent.digest, sent.repost_key, sent.has_reactions)
            self.pages[sent.name] = post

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
