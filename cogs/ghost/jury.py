"""The vote on a proof that the dictionary lacks."""

from dataclasses import replace

from cogs.ghost.table import GhostTable, GhostTableView
from engines.game import Refusal
from engines.ghost.moves import Accept, Reject
from host.tables import actions, drafts, seating
from host.tables.table import Person, Player

ACCEPT, REJECT = "accept", "reject"
TOPIC = ACCEPT  # as saved games have it


def members(table: GhostTableView) -> list[Player]:
    """All the people but the prover, and those who have yet to come in."""
    barred = (table.view.last, *table.view.waiting)
    return [player for player in table.players if player.seat not in barred]


def votes(table: GhostTableView, verdict: str) -> int:
    return len(drafts.players_by_choice(table, TOPIC).get(verdict, ()))


def needed(table: GhostTableView, verdict: str) -> int:
    """It takes a majority to overrule the dictionary, so half are enough to reject."""
    voters = members(table)
    majority = drafts.majority_of(voters)
    return majority if verdict == ACCEPT else len(voters) - majority + 1


def missing(table: GhostTableView, verdict: str) -> int:
    return needed(table, verdict) - votes(table, verdict)


def vote(table: GhostTable, person: Person, verdict: str, turn: int) -> GhostTable:
    """It replaces their earlier vote. The same again decides only if somebody has left since."""
    actions.check_turn(table, turn)
    if (player := seating.require_player(table, person)) not in members(table.public()):
        raise Refusal("That is for the others to decide.")
    is_repeat = drafts.choice_of(table, TOPIC, person.id) == verdict
    table = drafts.choose(seating.take_sides(table, [player]), TOPIC, person.id, verdict)
    if missing(table.public(), verdict) <= 0:
        move = Accept() if verdict == ACCEPT else Reject()
        return actions.apply_move(replace(table, notice=""), table.state.last, move)
    if is_repeat:
        raise Refusal("Your vote is already counted. More of the others must agree.")
    return table
