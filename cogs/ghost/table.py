"""What people do at a table of Ghost besides move: add AIs, start, and vote on a proof."""

from dataclasses import replace
from random import Random

from engines.game import Refusal
from engines.ghost.game import SEATS, Options
from engines.ghost.moves import Accept
from engines.ghost.state import State
from host.tables import actions, drafts, seating
from host.tables.table import Person, Player, Table, TableBase, TableView

GhostTable = Table[Options, State]
GhostTableView = TableView[Options, State]  # Ghost has no secrets, so its view is its state

ACCEPT = "accept"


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


def jury(table: GhostTableView) -> list[Player]:
    """The people who may accept a proof: all but its prover."""
    return [player for player in table.players if player.seat != table.view.last]


def votes_to_accept(table: TableBase) -> int:
    return len(drafts.players_by_choice(table, ACCEPT).get(ACCEPT, ()))


def accept(table: GhostTable, person: Person, turn: int) -> GhostTable:
    actions.check_turn(table, turn)
    voters = jury(table.public())
    if (player := seating.require_player(table, person)) not in voters:
        raise Refusal("That is for the others to decide.")
    has_voted = drafts.choice_of(table, ACCEPT, person.id)
    if has_voted and votes_to_accept(table) < drafts.majority_of(voters):
        raise Refusal("Your vote is already counted. Most of the others must agree.")
    table = drafts.choose(seating.take_sides(table, [player]), ACCEPT, person.id, ACCEPT)
    if votes_to_accept(table) < drafts.majority_of(voters):
        return table
    return actions.apply_move(replace(table, notice=""), table.state.last, Accept())
