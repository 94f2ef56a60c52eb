"""The publisher's record of the messages that show a table."""

import copy
import hashlib
from dataclasses import dataclass, field
from typing import Self

import discord

from cogs.core.pages import Page
from engines.game import Json
from host.tables.table import Table


@dataclass
class Post:
    id: int
    digest: str
    cue: str = ""
    lacks_reactions: bool = False


@dataclass
class Unsure:
    """A message that is being sent, with enough to know it again."""

    name: str
    digest: str
    cue: str
    has_reactions: bool
    once: bool
    look: str
    after: int  # its id is greater than this

    @classmethod
    def of(cls, page: Page, after: int) -> Self:
        rows = page.view.to_components() if page.view else []
        first_id = rows[0]["components"][0]["custom_id"] if rows else None
        look = _look(page.content, page.embed, first_id)
        return cls(page.name, page.digest(), page.cue, bool(page.reactions), page.once, look, after)


@dataclass
class Posts:
    pages: dict[str, Post] = field(default_factory=dict)
    litter: list[int] = field(default_factory=list)  # replaced, and still to be deleted
    said: list[str] = field(default_factory=list)  # the pages that are posted only once
    turn: int | None = None  # the turn that they show
    matters: list[str] = field(default_factory=list)  # and what else all should see
    floor: int = 0  # the pages up to this id are still to be posted again
    unsure: Unsure | None = None

    @classmethod
    def of(cls, table: Table) -> Self:
        stored = {name: copy.copy(value) for name, value in table.posts.items()}
        stored["pages"] = {name: Post(**post) for name, post in stored.get("pages", {}).items()}
        if stored.get("unsure"):
            stored["unsure"] = Unsure(**stored["unsure"])
        return cls(**stored)

    def dump(self) -> Json:
        pages = {name: dict(vars(post)) for name, post in self.pages.items()}
        plain = {name: copy.copy(value) for name, value in vars(self).items()}
        return {**plain, "pages": pages, "unsure": self.unsure and dict(vars(self.unsure))}

    @property
    def newest(self) -> int:
        return max([self.floor, *(post.id for post in self.pages.values())])

    @property
    def untidy(self) -> bool:
        return bool(self.litter) or any(post.lacks_reactions for post in self.pages.values())

    def shows(self, message_id: int) -> bool:
        """Whether a message is part of the game itself, and not a nudge."""
        return any(post.id == message_id and not post.cue for post in self.pages.values())

    def record(self, sent: Unsure, message_id: int) -> None:
        self.unsure = None
        if sent.once:
            self.said.append(sent.name)
            self.floor = message_id
        else:
            self.discard(sent.name)
            self.pages[sent.name] = Post(message_id, sent.digest, sent.cue, sent.has_reactions)

    def discard(self, name: str) -> None:
        if post := self.pages.pop(name, None):
            self.litter.append(post.id)

    def bring_down(self) -> None:
        self.floor = self.newest

    def leave_untidy(self) -> None:
        self.litter = []
        for post in self.pages.values():
            post.lacks_reactions = False


def look_of(message: discord.Message) -> str:
    """Equal to the `look` of the page that it was sent as."""
    rows = [row for row in message.components if isinstance(row, discord.ActionRow)]
    first_id = rows[0].children[0].custom_id if rows else None
    return _look(message.content, message.embeds[0] if message.embeds else None, first_id)


def _look(content: str | None, embed: discord.Embed | None, first_id: str | None) -> str:
    """Without white space, which Discord trims."""
    parts = [content, first_id, *([embed.title, embed.description] if embed else [])]
    text = "".join(" ".join(filter(None, parts)).split())
    return hashlib.sha256(text.encode()).hexdigest()[:16]
