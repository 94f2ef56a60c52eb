"""Taking a seat in somebody's solo game.

As in Codenames, nobody has to wait for leave. But here a newcomer is a rival, so until they have
made a move the host may play without them, which puts the game back as it was.
"""

from dataclasses import replace

from cogs.ghost import table as ghost_table
from cogs.ghost.table import GhostTable, GhostTableView
from engines.game import Refusal
from engines.ghost import late_seats
from engines.ghost.game import SEATS
from host.tables import actions, seating
from host.tables.table import Person, Player


def take_seat(table: GhostTable, person: Person, now: float) -> GhostTable:
    """One that somebody has left or else, in a solo game, a new one."""
    seating.check_open(table)
    if table.player(person.id):
        return table
    unused = [seat for seat in SEATS if seat not in table.options.playing]
    may_grow = table.options.solo and unused and person.id not in table.sides
    if not may_grow or ghost_table.free_seats(table.public()):
        return ghost_table.join(table, person, now)
    options = replace(table.options, playing=(*table.options.playing, unused[0]))
    table = replace(table, options=options, state=late_seats.add(table.state, unused[0]))
    return replace(seating.sit(table, person, unused[0], now), notice=f"{person.name} has joined.")


def yet_to_play(table: GhostTableView) -> list[Player]:
    """The newcomers whose seats can still go with them."""
    return [
        player
        for player in (table.players if table.running else ())
        if player.id not in (table.host_id, *table.played)
        and late_seats.can_remove(table.view, player.seat)
    ]


def check_has_a_say(table: GhostTable, person: Person, now: float) -> None:
    """A seat is anybody's for a tap, so a seat alone cannot end the game or oust a player."""
    is_new = table.player(person.id) in yet_to_play(table.public())
    if is_new and not (person.moderator or actions.anyone_may_end(table, now)):
        raise Refusal("You have not played in this game yet. To go, use **Leave**, under **More**.")


def turn_away(table: GhostTable, person: Person, newcomer_id: int, now: float) -> GhostTable:
    seating.check_open(table)
    if person.id != table.host_id:
        raise Refusal("That is for the game's host to decide.")
    newcomer = table.player(newcomer_id)
    if newcomer is None or newcomer not in yet_to_play(table.public()):
        raise Refusal("It is too late for that: they have played, or left.")
    table = seating.take_sides(table, [newcomer])  # so that they are given no other seat
    notice = f"{person.name} plays on without {newcomer.name}."
    return _without_seat(seating.remove(table, newcomer, notice, now), newcomer.seat)


def leave(table: GhostTable, person: Person, now: float) -> GhostTable:
    """Somebody who only looked in leaves no AI behind."""
    unused = [player.seat for player in yet_to_play(table.public()) if player.id == person.id]
    table = actions.leave(table, person, now)
    return _without_seat(table, unused[0]) if unused and table.running else table


def _without_seat(table: GhostTable, seat: str) -> GhostTable:
    playing = tuple(other for other in table.options.playing if other != seat)
    options = replace(table.options, playing=playing)
    return replace(table, options=options, state=late_seats.remove(table.state, seat))
