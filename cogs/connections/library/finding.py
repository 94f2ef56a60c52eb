"""Finding a stored puzzle by what a person types."""

import asyncio
import re
from collections.abc import Sequence

from discord import Interaction
from discord.app_commands import Choice

from cogs.connections.library.stored import scope_of, title_of, without_credit
from cogs.core.controls import MOST_CHOICES, suggestion
from engines.connections.casing import case_for
from engines.connections.puzzle import Puzzle
from engines.game import Refusal
from engines.words.server_emoji import with_names
from engines.words.spelling import unaccented
from engines.words.text import split_words
from host.storage.shelf import Item, Shelf
from render.text import escape, isolated, shorten

MOST_NAMED = 5  # in the refusal of a title that fits several
TILES_SHOWN = 3
DECORATION = re.compile(r"(?i)^(puzzle )?#?(.* · )?")  # before an id or a date, in a title
ASCII_WORD = re.compile("[a-z0-9]+")
SUGGESTED_TILES = re.compile(r" \([^(]*…\)$")  # sent by Discord if a suggestion is edited


async def find(shelf: Shelf, interaction: Interaction, typed: str) -> Item:
    scope, text = scope_of(interaction), SUGGESTED_TILES.sub("", typed.strip())
    found = (
        await shelf.named(scope, text, MOST_NAMED + 1)
        or await shelf.named(scope, DECORATION.sub("", text), MOST_NAMED + 1)
        or await _loosely(shelf, scope, text, MOST_NAMED + 1)
    )
    if len(found) == 1:
        return found[0]
    shown = escape(shorten(text, 40))
    if not found:
        raise Refusal(
            f"There is no puzzle “{shown}” here. `/connections list` has those that there are, "
            "and `create` and `import` add more."
        )
    titles = [f"- {escape(shorten(title_of(item), 100))}" for item in found[:MOST_NAMED]]
    said = f"Several puzzles fit “{shown}”. Type more, or pick one from the list as you type."
    raise Refusal("\n".join([said, *titles, *["- …"] * (len(found) > MOST_NAMED)]))


async def suggest(
    shelf: Shelf, interaction: Interaction, typing: str, author: int | None = None
) -> list[Choice[str]]:
    scope, text = scope_of(interaction), typing.strip()
    items = await shelf.search(scope, text, MOST_CHOICES, author)
    items = items or await _loosely(shelf, scope, text, MOST_CHOICES, author)
    return [suggestion(_label(item), item.key) for item in items]


async def _loosely(
    shelf: Shelf, scope: str, text: str, most: int, author: int | None = None
) -> list[Item]:
    fitting = await asyncio.to_thread(_fitting, await shelf.labels(scope, author), text)
    return await shelf.get_all(scope, [item.key for item in fitting[:most]])


def _fitting(items: Sequence[Item], text: str) -> list[Item]:
    """Those with the text as their whole title or, if there are none, as a part of it."""
    if not (typed := _plain(text)):
        return []
    letters = typed.replace(" ", "")
    titles = [(item, _plain(title_of(item))) for item in items]
    titles = [(item, title) for item, title in titles if letters in title.replace(" ", "")]
    whole = [
        item
        for item, title in titles
        if letters in (title.replace(" ", ""), _plain(without_credit(item)).replace(" ", ""))
    ]
    part = re.compile(rf"(?<!\d){re.escape(typed)}(?!(?<=\d)\d)")  # 7 is no part of 17 or 70
    # Nor is it the month or the day of a date.
    return whole or [
        item
        for item, title in titles
        if part.search(_plain(item.name) if typed.isdecimal() else title)
    ]


def _plain(text: str) -> str:
    """Without case, accents or punctuation, unless that would leave nothing."""
    text = text.replace(" · ", " ")
    # Most titles are ASCII, and the shortcut tells when there are 20,000.
    bare = text.lower() if text.isascii() and "<" not in text else unaccented(with_names(text))
    split = ASCII_WORD.findall if bare.isascii() else split_words
    return " ".join(split(bare.replace("'", ""))) or bare


def _label(item: Item) -> str:
    """Ids from different files clash, so some tiles follow, in an order that says nothing."""
    words = Puzzle.load(item.data).words
    tiles = sorted(map(case_for(words), words))[:TILES_SHOWN]
    return isolated(f"{title_of(item)} ({', '.join(tiles)}…)")
