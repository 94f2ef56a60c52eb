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

_easel = ThreadPoolExecutor(1, "drawing")  # more threads would only contend with the loop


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

    def file(self) -> discord.File:
        png = io.BytesIO(self.draw(self.tiles))
        return discord.File(png, self.name, description=clip(self.alt_text, ALT_TEXT_LIMIT))


@dataclass(frozen=True)
class Page:
    """One message of a table."""

    name: str
    content: str | None = None
    embed: discord.Embed | None = None
    view: discord.ui.View | None = None
    picture: Picture | None = None
    reactions: tuple[str, ...] = ()
    # Edits notify nobody. So when the cue changes the page is posted anew, pinging these people.
    cue: str = ""
    pings: tuple[int, ...] = ()
    silent: bool = False
    once: bool = False  # posted and then left to scroll away with the chat, like a round's result

    def fields(self) -> dict[str, Any]:
        return {"content": self.content, "embed": self.embed, "view": self.view}

    def files(self) -> list[discord.File]:
        return [self.picture.file()] if self.picture else []

    async def files_off_the_loop(self) -> list[discord.File]:
        """A grid of words is drawn in less time than a trip to a thread takes."""
        if self.picture is None or self.picture.draw is draw_grid:
            return self.files()
        return await asyncio.get_running_loop().run_in_executor(_easel, self.files)

    def digest(self) -> str:
        """Equal for pages that look the same, which need no edit."""
        embed = self.embed.to_dict() if self.embed else None
        components = self.view.to_components() if self.view else None
        look = json.dumps([self.content, embed, components, repr(self.picture)])
        return hashlib.sha256(look.encode()).hexdigest()[:16]
