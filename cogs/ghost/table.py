"""What people do at a table of Ghost besides move: add AIs, start, and join."""

from random import Random

from engines.game import Refusal
from engines.ghost.game import SEATS, Options
from engines.ghost.state import State
from host.tables import actions, seating
from host.tables.table import Person, Table, TableBase, TableView

GhostTable = Table[Options, State]
GhostTableView = TableView[Options, State]  # Ghost has no secrets, so its view is its state


def add_ai(table: GhostTable, person: Person) -> GhostTable:
    actions.check_lobby(table, person)
    ais = table.options.ais
    free = [seat for seat in SEATS if seat not in ais and not table.seated(seat)]
    if not free:
        raise Refusal(f"A game of Ghost has at most {len(SEATS)} players.")
    return actions.configure(table, person, ais=(*ais, free[0]))


def remove_ai(table: GhostTable, person: Person) -> GhostTable:
    return actions.configure(table, person, ais=table.options.ais[:-1])


def taken_seats(table: TableBase[Options]) -> tuple[str, ...]:
    return tuple(seat for seat in SEATS if seat in table.options.ais or table.seated(seat))


def start(table: GhostTable, person: Person, rng: Random) -> GhostTable:
    """Someone alone in the lobby gets the AI to play against."""
    if len(taken_seats(table)) == 1:
        table = add_ai(table, person)
    table = actions.configure(table, person, playing=taken_seats(table))
    return actions.start(table, person, rng)


def free_seats(table: GhostTableView) -> list[str]:
    """The seats that people have left in mid-game, if they are still in."""
    left = (seat for seat in table.view.alive if not table.seated(seat))
    return [seat for seat in left if table.seats[seat].capacity]


def join(table: GhostTable, person: Person, now: float) -> GhostTable:
    if table.in_lobby:
        return seating.join(table, person, now)
    if not (seats := free_seats(table.public())):
        raise Refusal("There is no free seat in this game.")
    own = table.sides.get(person.id)
    if own and own not in table.state.alive:
        raise Refusal("You are out of this game.")
    return seating.sit(table, person, own if own and own in seats else seats[0], now)
