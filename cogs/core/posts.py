"""The publisher's record of the messages that show a table."""

import copy
import hashlib
from dataclasses import asdict, dataclass, field
from typing import Any, Self

import discord

from cogs.core.pages import Page
from engines.game import Json
from host.tables.table import Table

# The keys under which these fields are in every saved game.
STORED_NAMES = {
    "to_delete": "litter",
    "posted_once": "said",
    "news_shown": "matters",
    "repost_up_to": "floor",
    "unconfirmed": "unsure",
    "repost_key": "cue",
    "fingerprint": "look",
}
FIELD_NAMES = {stored: name for name, stored in STORED_NAMES.items()}


@dataclass
class Post:
    id: int
    digest: str
    repost_key: str = ""
    lacks_reactions: bool = False


@dataclass
class Unconfirmed:
    """A message that is being sent, with enough to know it again."""

    name: str
    digest: str
    repost_key: str
    has_reactions: bool
    once: bool
    fingerprint: str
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
    to_delete: list[int] = field(default_factory=list)  # messages that were replaced
    posted_once: list[str] = field(default_factory=list)  # by name
    turn: int | None = None  # the turn that they show
    news_shown: list[str] = field(default_factory=list)  # the votes under way, or the end
    repost_up_to: int = 0  # a message's id
    unconfirmed: Unconfirmed | None = None

    @classmethod
    def of(cls, table: Table) -> Self:
        stored = _renamed(copy.deepcopy(table.posts), FIELD_NAMES)
        pages = {n: Post(**_renamed(p, FIELD_NAMES)) for n, p in stored.pop("pages", {}).items()}
        if unconfirmed := stored.get("unconfirmed"):
            stored["unconfirmed"] = Unconfirmed(**_renamed(unconfirmed, FIELD_NAMES))
        return cls(pages, **stored)

    def dump(self) -> Json:
        return asdict(self, dict_factory=lambda items: _renamed(dict(items), STORED_NAMES))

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
            self.pages[sent.name] = Post(
                message_id, sent.digest, sent.repost_key, sent.has_reactions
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


def _renamed(data: Json, names: dict[str, str]) -> dict[str, Any]:
    return {names.get(key, key): value for key, value in data.items()}


def fingerprint_of(message: discord.Message) -> str:
    """Equal to the `fingerprint` of the page that it was sent as."""
    rows = [row for row in message.components if isinstance(row, discord.ActionRow)]
    first_id = rows[0].children[0].custom_id if rows else None
    return _fingerprint(message.content, message.embeds[0] if message.embeds else None, first_id)


def _fingerprint(content: str | None, embed: discord.Embed | None, first_id: str | None) -> str:
    """Without white space, which Discord trims."""
    parts = [content, first_id, *([embed.title, embed.description] if embed else [])]
    text = "".join(" ".join(filter(None, parts)).split())
    return hashlib.sha256(text.encode()).hexdigest()[:16]
