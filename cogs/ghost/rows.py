"""A running game's buttons, other than its letters."""

from discord import ButtonStyle

from cogs.core import table_pages
from cogs.core.controls import Control, Tap, button, buttons
from cogs.ghost import jury, keyboard, newcomers
from cogs.ghost.table import GhostTableView, free_seats
from render.text import isolated


def under_the_letters(table: GhostTableView) -> list[Control]:
    """One row, with the most needed first. More has what does not fit."""
    state = table.view
    challenge = Tap.on(table, "challenge")
    row = [
        *keyboard.side_switch(table),
        button(challenge, "Challenge", ButtonStyle.danger, disabled=not state.fragment),
        *_call(table, ButtonStyle.primary),
        *buttons(table, "hint"),
        *_turn_away(table),
        *table_pages.questions(table),
    ]
    pausing = [table_pages.pause_or_resume(table)] if table.timer else []
    if table.place.is_personal:
        rest = []
    elif free_seats(table):
        rest = [*buttons(table, "join", "leave"), *pausing]
    else:  # Join comes last, as any control offers a passer-by a seat
        rest = [*pausing, *buttons(table, "leave", *(["join"] if table.options.solo else []))]
    row += [*rest, *buttons(table, "board")]
    return [*row[: table_pages.ROW - 1], *buttons(table, "more")]


def for_a_proof(table: GhostTableView) -> list[list[Control]]:
    state, verdicts = table.view, []
    if state.offered and jury.members(table):
        verdicts = [
            _verdict(table, jury.ACCEPT, ButtonStyle.success),
            _verdict(table, jury.REJECT, ButtonStyle.danger),
        ]
    prove = "Retype" if state.offered else "Prove"
    moves = [
        button(Tap.on(table, "write_proof"), prove, ButtonStyle.primary),
        button(Tap.on(table, "give_up"), "Give up", ButtonStyle.danger),
        *_call(table, ButtonStyle.secondary),
        *_turn_away(table),
    ]
    return [verdicts, moves, table_pages.decisions(table), table_pages.join_and_leave_row(table)]


def under_more(table: GhostTableView, person_id: int) -> list[Control]:
    """Also whatever the row under the letters may have had no room for."""
    if not table.running:
        return [as_text(table)] if table.dealt else []
    row = [as_text(table), *buttons(table, "board")]
    if table.player(person_id) and not table.place.is_personal:
        row += buttons(table, "leave")
    return [*row, *(_turn_away(table) if person_id == table.host_id else [])]


def as_text(table: GhostTableView) -> Control:
    return button(Tap.on(table, "text"), "Board as text")


def _call(table: GhostTableView, style: ButtonStyle) -> list[Control]:
    call = button(Tap.on(table, "call"), "That's a word", style)
    return [call] if table.view.rules.manual_calls else []


def _verdict(table: GhostTableView, verdict: str, style: ButtonStyle) -> Control:
    votes = jury.votes(table, verdict)
    count = f" ({votes}/{jury.needed(table, verdict)})" if votes else ""
    return button(Tap.on(table, verdict), verdict.title() + count, style)


def _turn_away(table: GhostTableView) -> list[Control]:
    return [
        button(Tap.on(table, "turn_away", player.id), f"Play without {isolated(player.name)}")
        for player in newcomers.yet_to_play(table)[:1]
    ]
