"""What a table looks like in Discord: the messages that the publisher keeps up to date."""

import asyncio
import hashlib
import io
import json
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, NamedTuple, TypeVar

import discord

from cogs.core.control_emoji import despite_refused_emoji
from engines.words.server_emoji import with_names
from host.tables.table import Place
from render.grid import draw_grid
from render.text import ALT_TEXT_LIMIT, clip, escape

Sent = TypeVar("Sent")
Edit = Callable[..., Awaitable[object]]  # of one message

_drawer = ThreadPoolExecutor(1, "drawing")  # more threads would only contend with the loop

FIELD_LIMIT = 1024
NO_PICTURES = "Discord has stopped uploads in this server, so here is the picture in words"


class Look(NamedTuple):
    """Digests, equal for pages that look the same, which need no edit."""

    whole: str
    picture: str


UNKNOWN = Look("", "")


@dataclass(frozen=True)
class Picture:
    """An image that is drawn only if it has to be sent."""

    name: str
    tiles: tuple[Any, ...]
    alt_text: str
    draw: Callable[[Any], bytes] = field(default=draw_grid, repr=False)

    @property
    def url(self) -> str:
        return f"attachment://{self.name}"

    async def file(self) -> discord.File:
        image = await asyncio.get_running_loop().run_in_executor(_drawer, self.draw, self.tiles)
        description = clip(with_names(self.alt_text), ALT_TEXT_LIMIT)
        return discord.File(io.BytesIO(image), self.name, description=description)


@dataclass(frozen=True)
class Page:
    """One message of a table."""

    name: str
    content: str | None = None
    embed: discord.Embed | None = None
    view: discord.ui.View | None = None
    picture: Picture | None = None
    reactions: tuple[str, ...] = ()
    # Edits notify nobody. So when this changes the page is posted anew, with these pings. An
    # empty key is no change.
    repost_key: str = ""
    pings: tuple[int, ...] = ()
    silent: bool = False
    once: bool = False  # posted and then left to scroll away with the chat, like a round's result
    private: bool = False  # shown only in replies to its table's owner
    place: Place | None = None  # where a page that is posted `once` goes, if not to its table

    def fields(self) -> dict[str, Any]:
        return {"content": self.content, "embed": self.embed, "view": self.view}

    async def post(self, send: Callable[..., Awaitable[Sent]]) -> Sent:
        given = {name: value for name, value in self.fields().items() if value is not None}

        async def attempt() -> Sent:
            return await send(**given, files=await self.files())

        return await despite_refused_emoji(self.view, attempt)

    async def show_with(self, edit: Edit, keep_picture: bool) -> None:
        async def attempt() -> None:
            upload = {} if keep_picture else {"attachments": await self.files()}
            await edit(**self.fields(), **upload)

        await despite_refused_emoji(self.view, attempt)

    async def files(self) -> list[discord.File]:
        return [await self.picture.file()] if self.picture else []

    def without_picture(self) -> "Page":
        if self.picture is None:
            return self
        embed = self.embed.copy() if self.embed else discord.Embed()
        embed.set_image(url=None).set_thumbnail(url=None)
        words = clip(escape(self.picture.alt_text), FIELD_LIMIT)
        fields = [*embed.to_dict().get("fields", ()), {"name": NO_PICTURES, "value": words}]
        embed = discord.Embed.from_dict({**embed.to_dict(), "fields": fields})
        return replace(self, embed=embed, picture=None)

    @cached_property
    def look(self) -> Look:
        embed = self.embed.to_dict() if self.embed else None
        components = self.view.to_components() if self.view else None
        picture = repr(self.picture)
        return Look(_digest([self.content, embed, components, picture]), _digest(picture))

    def digest(self) -> str:
        return self.look.whole


def _digest(parts: object) -> str:
    return hashlib.sha256(json.dumps(parts).encode()).hexdigest()[:16]
