"""What only a spymaster is shown: the key, and the form for a clue."""

import discord
from discord import ui

from cogs.controls import Tap
from cogs.pages import Picture
from cogs.replies import whisper
from engines.codenames.clue_rule import LONGEST_CLUE
from engines.codenames.rules import MAX_COUNT, waiting_for
from engines.codenames.state import Clue, Colour, spymaster_of
from engines.codenames.view import View
from engines.game import Refusal
from engines.semantics.text import fold
from host import actions, seating
from host.table import Person, Table
from render.codenames.board import alt_text, key_tiles
from render.codenames.text import key_lines

UNLIMITED = ("unlimited", "infinity", "infinite", "inf", "u", "∞")
NUMBERS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")


def spymaster_view(table: Table, person: Person) -> tuple[View, Colour]:
    """The key and whose side it is read from, for someone entitled to it."""
    actions.check_turn(table, None)
    seat = table.seats[seating.require_player(table, person).seat]
    team = Colour(seat.team)
    if seat.id != spymaster_of(team):
        raise Refusal("That is for spymasters only.")
    return table.view(seat.id), team


async def show_key(interaction: discord.Interaction, table: Table, person: Person) -> None:
    view, team = spymaster_view(table, person)
    picture = Picture("key.png", key_tiles(view), alt_text(view))
    embed = discord.Embed(title="Your key", description=key_lines(view, team))
    await whisper(interaction, embed=embed.set_image(url=picture.url), file=picture.file())


def clue_form(table: Table, person: Person) -> ui.Modal:
    view, team = spymaster_view(table, person)
    if spymaster_of(team) not in table.to_act:
        raise Refusal(f"It is not your turn: {waiting_for(table.state)}.")
    word: ui.TextInput[ui.Modal] = ui.TextInput(
        custom_id="word", max_length=LONGEST_CLUE, required=not view.rules.aloud
    )
    count: ui.TextInput[ui.Modal] = ui.TextInput(custom_id="count", max_length=12)
    hint = "A word, name or phrase." if view.rules.relaxed else "One word."
    if view.rules.aloud:
        hint += " Leave it empty if you say it aloud."
    form = ui.Modal(title="Give a clue", custom_id=Tap.on(table, "clue").custom_id)
    form.add_item(ui.TextDisplay(key_lines(view, team)))
    form.add_item(ui.Label(text="Clue", description=hint, component=word))
    form.add_item(ui.Label(text="Count", description="0 to 9, or unlimited", component=count))
    form.stop()  # its answer is routed by id, so discord.py need not keep it
    return form


def parse_count(text: str) -> int | None:
    count = fold(text)
    if count in UNLIMITED:
        return None
    if count in NUMBERS:
        return NUMBERS.index(count)
    if not count.isdecimal():
        raise Refusal(f"The count is a number from 0 to {MAX_COUNT}, or unlimited.")
    return int(count)


def give_clue(table: Table, person: Person, clue: Clue, turn: int | None) -> Table:
    after = actions.play(table, person, clue, turn)
    if clue.word is None and after.ai_to_act:
        raise Refusal("Your guesser is the AI, which cannot hear you. Type the clue's word.")
    return after
