"""A server's emoji on buttons and menu options, where a label would show it as raw text.

Discord refuses the whole message if one of them is deleted, or is not the bot's to use. That
cannot be known beforehand, so the message is sent again with the emoji's name in its place.
"""

import re
from collections.abc import Awaitable, Callable, Iterator
from typing import Any, TypeVar

import discord
from cachetools import TTLCache
from discord import ui

from engines.words.server_emoji import SERVER_EMOJI, with_names
from render.text import clip

Sent = TypeVar("Sent")
Labelled = ui.Button[Any] | discord.SelectOption

LABEL_LIMIT, OPTION_LIMIT = 80, 100
INVALID_FORM = 50035
EMOJI_AT_FAULT = re.compile(r"components\.\d+\.components\.\d+(?:\.options\.\d+)?(?=\.emoji)")

# By id. They are tried again after an hour, as an emoji comes back with a server's boosts.
_refused: TTLCache[int, bool] = TTLCache(maxsize=10_000, ttl=3600)


def set_label(control: Labelled, label: str, symbol: str | None) -> None:
    """A control has room for one emoji. A server's takes it, and `symbol` joins the label."""
    own = SERVER_EMOJI.search(label)
    if own is None or int(own["id"]) in _refused:
        control.emoji = symbol
        _write(control, label)
        return
    before, after = label[: own.start()].strip(), label[own.end() :].strip()
    words = label if before and after else before or after  # amid words, its name keeps its place
    if isinstance(control, discord.SelectOption):
        words = words or label  # an option must have a label
    name, moves = own["name"], bool(own["moves"])
    control.emoji = discord.PartialEmoji(name=name, id=int(own["id"]), animated=moves)
    _write(control, f"{symbol or ''} {words}".strip())


async def despite_refused_emoji(view: ui.View | None, send: Callable[[], Awaitable[Sent]]) -> Sent:
    """`send` sends or edits a message with this view. It must open its files anew at each call."""
    # First without those that Discord names, then without any: it may not name them all.
    for only_those_named in (True, False):
        try:
            return await send()
        except discord.HTTPException as error:
            ours = dict(_server_emoji_in(view)) if view else {}
            if not (ours and error.code == INVALID_FORM and "emoji" in error.text.lower()):
                raise
            named = ours.keys() & EMOJI_AT_FAULT.findall(error.text)
            for place in named if named and only_those_named else ours:
                _give_up(ours[place])
    return await send()


def _server_emoji_in(view: ui.View) -> Iterator[tuple[str, Labelled]]:
    """The controls that have one, each with its place as Discord's errors write it."""
    for row in {item.row for item in view.children}:
        for column, item in enumerate(item for item in view.children if item.row == row):
            place = f"components.{row}.components.{column}"
            if isinstance(item, ui.Button) and item.emoji and item.emoji.id:
                yield place, item
            for number, option in enumerate(item.options if isinstance(item, ui.Select) else ()):
                if option.emoji and option.emoji.id:
                    yield f"{place}.options.{number}", option


def _give_up(control: Labelled) -> None:
    assert control.emoji and control.emoji.id
    _refused[control.emoji.id] = True
    name, label = f":{control.emoji.name}:", control.label or ""
    control.emoji = None
    _write(control, label if name in label else f"{name} {label}".strip())


def _write(control: Labelled, label: str) -> None:
    if isinstance(control, discord.SelectOption):
        control.label = clip(with_names(label), OPTION_LIMIT)
    else:
        control.label = clip(with_names(label), LABEL_LIMIT) or None
