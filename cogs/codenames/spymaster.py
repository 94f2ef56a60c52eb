"""What only a clue giver sees and does: the key, hints and clues."""

from collections.abc import Sequence
from dataclasses import replace

import discord

from cogs.codenames.faces import Faces, SpyTable
from cogs.codenames.lobby import hints_allowed
from cogs.core.replies import CONTENT_LIMIT
from engines.codenames.ai.board import Suggestion
from engines.codenames.moves import Clue, Hint, Withdraw
from engines.codenames.teams import SOLO_TEAM, Colour, guessers_of, spymaster_of
from engines.codenames.view import View
from engines.game import Refusal
from engines.words.spelling import capitals
from host.tables import actions, seating
from host.tables.table import Person
from render.codenames.board import key_tiles
from render.codenames.status import key_lines
from render.codenames.text import fitting
from render.text import escape

GIVEN = "Your clue is given."


def spymaster_view(table: SpyTable, person: Person) -> tuple[View, Colour]:
    """The key and whose side it is read from, for someone entitled to it."""
    actions.check_turn(table, None)
    seat = table.seats[seating.require_player(table, person).seat]
    if not seat.sees:
        raise Refusal("That is for spymasters only.")
    return table.view(seat.id), Colour(seat.team)


async def key_of(faces: Faces, team: Colour) -> tuple[str, list[discord.File]]:
    """No part of it is an embed, which somebody with link previews off would not see."""
    view = faces.shown
    text = fitting(view, lambda view: f"**Your key**\n{key_lines(view, team)}", CONTENT_LIMIT)
    picture = faces.picture("key", key_tiles(view), faces.alt_text())
    return text, [await picture.file()] if picture else []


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
    cost = "The game is assisted for you, and for your team if it wins."
    return "\n".join([*lines, f"Everybody can see that you took a hint. {cost}"])


def take_over_clues(table: SpyTable, person: Person, now: float) -> SpyTable:
    """Solo's guesser becomes its spymaster, without losing a turn to the AI's last clue."""
    actions.check_turn(table, None)
    seating.require_player(table, person)
    if (turn := table.view().open_turn) and not turn.guesses:
        table = actions.apply_move(table, guessers_of(SOLO_TEAM), Withdraw())
    return seating.sit(table, person, spymaster_of(SOLO_TEAM), now)


def give_clue(table: SpyTable, person: Person, clue: Clue, turn: int | None) -> SpyTable:
    after = actions.play(table, person, clue, turn)
    if clue.word is None and after.ai_to_act:
        raise Refusal("Your guesser is the AI, which cannot hear you. Type the clue's word.")
    return after


def give_phrase(table: SpyTable, person: Person, clue: Clue, turn: int | None) -> SpyTable:
    """Turn on relaxed clues in mid-game, which is unfair to nobody in solo or Duet."""
    actions.check_turn(table, turn)
    if not table.options.cooperative:
        raise Refusal("In teams, Relaxed clues are chosen before the game, in the lobby.")
    options = replace(table.options, relaxed=True)
    table = replace(table, options=options, state=replace(table.state, rules=options.rules))
    return give_clue(table, person, clue, turn)
