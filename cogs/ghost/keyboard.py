"""The controls that add a letter. They are the same whatever the fragment, so they give no help.

A message has five rows. Three are keys for the commonest letters, one is a menu of the rest, and
one is left for the other moves.
"""

from string import ascii_uppercase

from discord import ButtonStyle

from cogs.core.controls import Control, Tap, button, menu, option
from cogs.ghost.table import GhostTable, GhostTableView
from engines.ghost.moves import Play
from host.tables import actions, drafts
from host.tables.table import Person

KEYS = ("ACDEH", "ILMNO", "PRSTU")
IN_MENU = [letter for letter in ascii_uppercase if letter not in "".join(KEYS)]
SIDE, FRONT, BACK = "side", "front", "back"


def rows(table: GhostTableView) -> list[list[Control]]:
    style = ButtonStyle.primary if in_front(table) else ButtonStyle.secondary
    keys = [[button(Tap.on(table, "letter", key), key, style) for key in row] for row in KEYS]
    return [*keys, [_menu(table)]]


def _menu(table: GhostTableView) -> Control:
    """It has each letter for both ends, so that none of them takes a third tap."""
    fragment, options = table.view.fragment.upper(), []
    for letter in IN_MENU:
        if _has_two_ends(table):
            options.append(option(f"{letter} after", letter, fragment + letter))
            options.append(option(f"{letter} before", f"{FRONT} {letter}", letter + fragment))
        else:
            options.append(option(letter, letter))
    return menu(Tap.on(table, "letter"), " ".join(IN_MENU), options)


def side_switch(table: GhostTableView) -> list[Control]:
    if not table.view.rules.both_ends:
        return []
    side, label = (BACK, "Add after") if in_front(table) else (FRONT, "Add before")
    return [button(Tap.on(table, "side", side), label, disabled=not _has_two_ends(table))]


def side_line(table: GhostTableView) -> str:
    if not _has_two_ends(table):
        return ""
    return "⬅️ The keys add **before**." if in_front(table) else "➡️ The keys add **after**."


def from_menu(arg: str, value: str) -> Play:
    """Menus that are still on old messages have the side in their id, and not in the value."""
    return Play(value.removeprefix(f"{FRONT} "), front=(arg or value).startswith(FRONT))


def press(table: GhostTable, person: Person, letter: str, turn: int) -> GhostTable:
    """The side is the saved one, so a key may follow the switch before it is redrawn."""
    front = drafts.choice_of(table, SIDE, person.id) == FRONT
    return actions.play(table, person, Play(letter, front), turn)


def choose_side(table: GhostTable, person: Person, side: str, turn: int) -> GhostTable:
    """For this turn alone, so that every turn begins the same."""
    actions.play(table, person, Play("a", front=True), turn)  # refused unless they may add one
    return drafts.choose(table, SIDE, person.id, side)


def _has_two_ends(table: GhostTableView) -> bool:
    return table.view.rules.both_ends and bool(table.view.fragment)


def in_front(table: GhostTableView) -> bool:
    return FRONT in drafts.players_by_choice(table, SIDE)
