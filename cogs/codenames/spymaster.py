"""What only a clue giver is shown: the key, and the form for a clue."""

from collections.abc import Sequence

import discord
from discord import ui

from cogs.codenames.faces import Faces, FacesOf, SpyTable
from cogs.codenames.lobby import hints_allowed
from cogs.core.controls import Tap, form, text_field
from engines.codenames.ai.board import Suggestion
from engines.codenames.clue_rule import LONGEST_CLUE
from engines.codenames.moves import Clue, Hint, Withdraw
from engines.codenames.rules import MAX_COUNT
from engines.codenames.teams import SOLO_TEAM, Colour, guessers_of, spymaster_of
from engines.codenames.view import View
from engines.game import Refusal
from engines.words.spelling import capitals
from engines.words.text import fold
from host.tables import actions, seating
from host.tables.table import Person
from render.codenames.board import key_tiles
from render.codenames.status import key_lines
from render.text import escape

GIVEN = "Your clue is given."
UNLIMITED = ("unlimited", "infinity", "infinite", "inf", "u", "∞")
NUMBERS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")


def spymaster_view(table: SpyTable, person: Person) -> tuple[View, Colour]:
    """The key and whose side it is read from, for someone entitled to it."""
    actions.check_turn(table, None)
    seat = table.seats[seating.require_player(table, person).seat]
    if not seat.sees:
        raise Refusal("That is for spymasters only.")
    return table.view(seat.id), Colour(seat.team)


async def key_of(faces: Faces, team: Colour) -> tuple[discord.Embed, list[discord.File]]:
    view = faces.shown
    embed = discord.Embed(title="Your key", description=key_lines(view, team))
    if picture := faces.picture("key", key_tiles(view), faces.alt_text()):
        return embed.set_image(url=picture.url), [await picture.file()]
    return embed, []


def clue_givers_view(table: SpyTable, person: Person) -> View:
    view, _ = spymaster_view(table, person)
    actions.play(table, person, Hint())  # allowed exactly when a clue is, and not kept
    return view


def take_hint(table: SpyTable, person: Person, turn: int | None) -> SpyTable:
    clue_givers_view(table, person)
    if not hints_allowed(table.public()):
        raise Refusal("Hints are off in this game. They are a house rule, set in the lobby.")
    return actions.play(table, person, Hint(), turn)


def hint_text(suggestions: Sequence[Suggestion]) -> str:
    lines = [
        f"💡 **{escape(s.clue.upper())} {s.count}** for {escape(capitals(', '.join(s.targets)))}"
        for s in suggestions
    ]
    return "\n".join([*lines, "Everybody can see that you took a hint. The game is now assisted."])


def take_over_clues(table: SpyTable, person: Person, now: float) -> SpyTable:
    """Solo's guesser becomes its spymaster, without losing a turn to the AI's last clue."""
    actions.check_turn(table, None)
    seating.require_player(table, person)
    if (turn := table.view().open_turn) and not turn.guesses:
        table = actions.apply_move(table, guessers_of(SOLO_TEAM), Withdraw())
    return seating.sit(table, person, spymaster_of(SOLO_TEAM), now)


def clue_form(table: SpyTable, person: Person, faces_of: FacesOf) -> ui.Modal:
    view = faces_of(clue_givers_view(table, person)).shown
    hint = "A word, name or phrase." if view.rules.relaxed else "One word."
    if view.rules.aloud:
        hint += " Leave it empty if you say it aloud."
    return form(
        Tap.on(table, "clue"),
        "Give a clue",
        ui.TextDisplay(key_lines(view, view.team)),
        text_field("word", "Clue", hint, max_length=LONGEST_CLUE, required=not view.rules.aloud),
        text_field("count", "Count", "0 to 9, or unlimited", max_length=12),
    )


def parse_count(text: str) -> int | None:
    count = fold(text)
    if count in UNLIMITED:
        return None
    if count in NUMBERS:
        return NUMBERS.index(count)
    if not count.isdecimal():
        raise Refusal(f"The count is a number from 0 to {MAX_COUNT}, or unlimited.")
    return int(count)


def give_clue(table: SpyTable, person: Person, clue: Clue, turn: int | None) -> SpyTable:
    after = actions.play(table, person, clue, turn)
    if clue.word is None and after.ai_to_act:
        raise Refusal("Your guesser is the AI, which cannot hear you. Type the clue's word.")
    return after
