"""A person choosing a picture clue, in private: a hand or a search, a picture, then a count.

Nothing is kept between the steps. Each control's id says what has been chosen so far.
"""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from string import ascii_uppercase

import discord
from discord import ui

from cogs.codenames.choices import COUNTS
from cogs.core.controls import (
    Control,
    Tap,
    button,
    form,
    from_private_menu,
    menu,
    option,
    rows_of,
    text_field,
)
from cogs.core.pages import Picture
from cogs.pictures.faces import CLUE_NAME, CLUE_SIDE, OPTION_NAME, names_of, one_picture
from engines.game import Refusal
from engines.pictures.deck import Deck
from host.tables.table import Table
from render.pictures import COLUMNS, PictureTile, draw_picture_grid

HAND = 12
LONGEST_SEARCH = 100


@dataclass(frozen=True)
class Step:
    text: str
    picture: Picture | None
    controls: ui.View


def handle_of(card_id: str) -> str:
    """Short enough for a control's id, which a file's name may not be."""
    return hashlib.blake2s(card_id.encode(), digest_size=8).hexdigest()


def card_with(deck: Deck, handle: str) -> str:
    for card_id in deck.ids:
        if handle_of(card_id) == handle:
            return card_id
    raise Refusal("That picture is no longer in the deck. Press **Give clue** again.")


def offer(table: Table, deck: Deck, text: str, card_ids: Sequence[str], count: str = "") -> Step:
    """`count` is one that was chosen beforehand, so that picking a picture gives the clue."""
    hand = dict(zip(ascii_uppercase, card_ids, strict=False))
    labels = zip(hand.items(), names_of(deck, hand.values(), OPTION_NAME - 3), strict=True)
    options = [option(f"{letter}: {name}", handle_of(card)) for (letter, card), name in labels]
    others = _look_again(table, count)
    if not hand:
        return Step(text, None, rows_of(others))
    tiles = tuple(PictureTile(card_id, letter) for letter, card_id in hand.items())
    names = map("{}: {}.".format, hand, names_of(deck, hand.values(), CLUE_NAME))
    alt_text = f"Pictures to choose from. {' '.join(names)}"
    picture = Picture("hand.jpg", tiles, alt_text, partial(draw_picture_grid, deck, COLUMNS))
    choose = menu(Tap.on(table, "pick", count), "Choose your clue", options)
    return Step(text, picture, rows_of([choose], others))


def ask_count(table: Table, deck: Deck, card_id: str) -> Step:
    options = [option(count.name, count.value) for count in COUNTS]
    counts = menu(Tap.on(table, "count", handle_of(card_id)), "For how many pictures?", options)
    controls = rows_of([counts], _look_again(table, ""))
    picture = one_picture(deck, "clue", card_id, CLUE_SIDE, "Your clue")
    return Step("Choose the count to give this clue.", picture, controls)


def search_form(tap: Tap) -> ui.Modal:
    words = text_field("words", "What should the picture show?", max_length=LONGEST_SEARCH)
    return form(replace(tap, action="find"), "Search the deck", words)


async def show(interaction: discord.Interaction, step: Step) -> None:
    """In place of the last step, if this follows one."""
    files = [await step.picture.file()] if step.picture else []
    if from_private_menu(interaction):
        await interaction.edit_original_response(
            content=step.text, attachments=files, view=step.controls
        )
    else:
        await interaction.followup.send(step.text, files=files, view=step.controls, ephemeral=True)


def _look_again(table: Table, count: str) -> list[Control]:
    return [
        button(Tap.on(table, "search", count), "Search"),
        button(Tap.on(table, "hand", count), "New hand"),
    ]
