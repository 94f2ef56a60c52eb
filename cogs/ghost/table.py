"""What people do at a table of Ghost besides move: add AIs, start, and vote on a proof."""

from dataclasses import replace
from random import Random

from engines.game import Refusal
from engines.ghost.game import SEATS, Options
from engines.ghost.state import Accept
from host.tables import actions, drafts, seating
from host.tables.table import Person, Player, Table

ACCEPT = "accept"


def add_ai(table: Table, person: Person) -> Table:
    actions.check_lobby(table, person)
    ais = Options(**table.options).ais
    free = [seat for seat in SEATS if seat not in ais and not table.seated(seat)]
    if not free:
        raise Refusal(f"A game of Ghost has at most {len(SEATS)} players.")
    return actions.configure(table, person, {"ais": [*ais, free[0]]})


def remove_ai(table: Table, person: Person) -> Table:
    return actions.configure(table, person, {"ais": list(Options(**table.options).ais[:-1])})


def taken_seats(table: Table) -> list[str]:
    ais = Options(**table.options).ais
    return [seat for seat in SEATS if seat in ais or table.seated(seat)]


def start(table: Table, person: Person, rng: Random) -> Table:
    """Someone alone in the lobby gets the AI to play against."""
    if len(taken_seats(table)) == 1:
        table = add_ai(table, person)
    table = actions.configure(table, person, {"playing": taken_seats(table)})
    return actions.start(table, person, rng)


def free_seats(table: Table) -> list[str]:
    """The seats that people have left in mid-game, if they are still in."""
    left = (seat for seat in table.state.alive if not table.seated(seat))
    return [seat for seat in left if table.seats[seat].capacity]


def join(table: Table, person: Person, now: float) -> Table:
    if table.in_lobby:
        return seating.join(table, person, now)
    if not (seats := free_seats(table)):
        raise Refusal("There is no free seat in this game.")
    own = table.sides.get(person.id)
    if own and own not in table.state.alive:
        raise Refusal("You are out of this game.")
    return seating.sit(table, person, own if own and own in seats else seats[0], now)


def jury(table: Table) -> list[Player]:
    """The people who may accept a proof: all but its prover."""
    return [player for player in table.players if player.seat != table.state.last]


def votes_to_accept(table: Table) -> int:
    return len(drafts.backers(table, ACCEPT).get(ACCEPT, ()))


def accept(table: Table, person: Person, turn: int) -> Table:
    actions.check_turn(table, turn)
    if seating.require_player(table, person) not in jury(table):
        raise Refusal("That is for the others to decide.")
    table = drafts.choose(table, ACCEPT, person.id, ACCEPT)
    if votes_to_accept(table) < drafts.majority_of(jury(table)):
        return table
    return actions.apply_move(replace(table, notice=""), table.state.last, Accept())
