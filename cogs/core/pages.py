"""What a table looks like in Discord: the messages that the publisher keeps up to date."""

import asyncio
import hashlib
import io
import json
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from typing import Any

import discord

from render.grid import draw_grid
from render.text import ALT_TEXT_LIMIT, clip

_drawer = ThreadPoolExecutor(1, "drawing")  # more threads would only contend with the loop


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
        description = clip(self.alt_text, ALT_TEXT_LIMIT)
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
    # Edits notify nobody. So when this changes the page is posted anew, with these pings.
    repost_key: str = ""
    pings: tuple[int, ...] = ()
    silent: bool = False
    once: bool = False  # posted and then left to scroll away with the chat, like a round's result

    def fields(self) -> dict[str, Any]:
        return {"content": self.content, "embed": self.embed, "view": self.view}

    async def files(self) -> list[discord.File]:
        return [await self.picture.file()] if self.picture else []

    def digest(self) -> str:
        """Equal for pages that look the same, which need no edit."""
        embed = self.embed.to_dict() if self.embed else None
        components = self.view.to_components() if self.view else None
        look = json.dumps([self.content, embed, components, repr(self.picture)])
        return hashlib.sha256(look.encode()).hexdigest()[:16]
