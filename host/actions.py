"""What people do at a table, other than take seats. Each returns the table as it is afterwards."""

from dataclasses import replace
from random import Random
from typing import Any

from engines.game import Json, Refusal
from host import drafts, seating
from host.table import Person, Table

END = "end"
REPLACE = "replace"
SMALL_TABLE = 2  # with this few people, any of them may end the game


class Stale(Refusal):
    def __init__(self) -> None:
        super().__init__("That was for an earlier turn, so it did not count.")


def check_turn(table: Table, turn: int | None) -> None:
    """Refuse a control that was drawn for another turn. Typed commands have none."""
    seating.check_open(table)
    if table.in_lobby:
        raise Refusal("The game has not started yet.")
    if turn is not None and turn != table.turn:
        raise Stale


def check_lobby(table: Table, person: Person) -> None:
    seating.check_open(table)
    if not table.in_lobby:
        raise Refusal("The game has already started.")
    seating.require_player(table, person)


def configure(table: Table, person: Person, changes: Json) -> Table:
    check_lobby(table, person)
    return replace(table, options={**table.options, **changes})


def shuffle(table: Table, person: Person, rng: Random) -> Table:
    check_lobby(table, person)
    return seating.shuffled(table, rng)


def start(table: Table, person: Person, rng: Random) -> Table:
    check_lobby(table, person)
    state = table.game.deal(table.options, table.memory, rng)
    return seating.show_secrets(replace(table, state=state, drafts={}, notice=""))


def play(table: Table, person: Person, move: Any, turn: int | None = None) -> Table:
    check_turn(table, turn)
    return apply_move(table, seating.require_player(table, person).seat, move)


def apply_move(table: Table, seat: str, move: Any) -> Table:
    after = replace(table, state=table.game.apply(table.state, seat, move))
    if outcome := after.outcome:
        wins = {team: table.tally.get(team, 0) + 1 for team in outcome.winners}
        after = replace(after, tally={**table.tally, **wins}, offers={})
    if after.finished or after.turn != table.turn:
        # News of an AI taking over would be gone before anyone saw it, were its move to clear it.
        after = replace(after, drafts={}, notice=table.notice if seat in table.ai_seats else "")
    return after


def end(table: Table, person: Person) -> Table:
    """End the game, or add this person's vote to ending it."""
    seating.check_open(table)
    if table.players and not person.moderator:
        if not table.player(person.id):
            raise Refusal("Only its players or a moderator can end this game.")
        if len(table.players) > SMALL_TABLE and person.id != table.host_id:
            table = drafts.choose(table, END, person.id, END)
            if votes_missing_to_end(table) > 0:
                return table
    return close(table, f"{person.name} ended the game.")


def close(table: Table, notice: str) -> Table:
    ended = replace(table, drafts={}, offers={}, notice=notice)
    if table.in_lobby:
        return replace(ended, cancelled=True)
    return replace(ended, state=table.game.stop(table.state))


def votes_missing_to_end(table: Table) -> int:
    return drafts.majority_of(table.players) - len(drafts.backers(table, END).get(END, ()))


def unseat(table: Table, person: Person, target_id: int, now: float) -> Table:
    """Free the seat of someone who has vanished, or add this person's vote to doing so."""
    seating.check_open(table)
    if not person.moderator:
        seating.require_player(table, person)
    target = table.player(target_id)
    if target is None:
        raise Refusal("They have already left.")
    if target.id == person.id:
        return seating.leave(table, person, now)
    if not person.moderator and person.id != table.host_id:
        table = drafts.choose(table, REPLACE, person.id, str(target_id))
        if votes_missing_to_unseat(table, target_id) > 0:
            return table
    for voter in drafts.backers(table, REPLACE).get(str(target_id), ()):
        table = drafts.choose(table, REPLACE, voter.id, "")  # spent, should the target return
    return seating.remove(table, target, f"{target.name} was replaced.", now)


def votes_missing_to_unseat(table: Table, target_id: int) -> int:
    needed = drafts.majority_of(player for player in table.players if player.id != target_id)
    return needed - len(drafts.backers(table, REPLACE).get(str(target_id), ()))
