"""What people do at a table, other than take seats. Each returns the table as it is afterwards."""

from dataclasses import replace
from random import Random
from typing import Any

from engines.game import Refusal
from host.tables import credit, drafts, seating
from host.tables.table import Person, Player, Table, TableBase

END = "end"
REPLACE = "replace"
IDLE_SECONDS = 15 * 60  # after this, anyone may end a game, so that none blocks its channel
PAUSED_SECONDS = 60 * 60  # the same, for a game that somebody has paused
SMALL_TABLE = 2  # with this few people, any of them may end the game


class Stale(Refusal):
    def __init__(self) -> None:
        super().__init__("That was for an earlier turn, so it did not count.")


def check_turn(table: Table, turn: int | None) -> None:
    """Refuse a control that was drawn for another turn. Typed commands have none."""
    seating.check_open(table)
    if table.in_lobby:
        raise Refusal("The game has not started yet.")
    if table.pause:
        raise Refusal("The game is paused. Play goes on after **Resume**.")
    if turn is not None and turn != table.turn:
        raise Stale


def check_lobby(table: Table, person: Person) -> None:
    seating.check_open(table)
    if not table.in_lobby:
        raise Refusal("The game has already started.")
    seating.require_player(table, person)


def configure(table: Table, person: Person, **changes: Any) -> Table:
    check_lobby(table, person)
    return replace(table, options=replace(table.options, **changes))


def shuffle(table: Table, person: Person, rng: Random) -> Table:
    check_lobby(table, person)
    return seating.shuffled(table, rng)


def start(table: Table, person: Person, rng: Random, content: Any = None) -> Table:
    check_lobby(table, person)
    return deal(table, rng, content)


def deal(table: Table, rng: Random, content: Any = None) -> Table:
    state = table.game.deal(table.options, table.memory, rng, content)
    table = seating.take_sides(table, table.players)
    return seating.show_secrets(replace(table, state=state, drafts={}, notice=""))


def play(table: Table, person: Person, move: Any, turn: int | None = None) -> Table:
    check_turn(table, turn)
    player = seating.require_player(table, person)
    state = table.game.apply(table.state, player.seat, move)
    return _advance(credit.note_move(table, player, move), player.seat, state)


def apply_move(table: Table, seat: str, move: Any) -> Table:
    """A move that is no one person's: the AI's, the clock's or a jury's."""
    return _advance(table, seat, table.game.apply(table.state, seat, move))


def _advance(table: Table, seat: str, state: Any) -> Table:
    after = replace(table, state=state)
    if outcome := after.outcome:
        after = replace(credit.add_wins(after, outcome.winners), offers={})
    if after.finished or after.turn != table.turn:
        # News of an AI taking over would be gone before anyone saw it, were its move to clear it.
        after = replace(after, drafts={}, notice=table.notice if seat in table.ai_seats else "")
    return after


def leave(table: Table, person: Person, now: float) -> Table:
    seating.check_open(table)
    player = seating.require_player(table, person)
    return _count_votes(seating.remove(table, player, f"{player.name} left.", now), now)


def withdraw_vote(table: Table, person: Person, topic: str) -> Table:
    seating.check_open(table)
    if not drafts.choice_of(table, topic, person.id):
        raise Refusal("You have no vote to take back: it has lapsed, or been acted on.")
    return drafts.forget(table, person.id, topic)


def anyone_may_end(table: Table, now: float) -> bool:
    """Whether the table has been left, in fact or by the look of it."""
    if not table.players:
        return True
    if table.pause and not table.pause.automatic:
        return now - table.pause.since >= PAUSED_SECONDS
    return now - table.updated_at >= IDLE_SECONDS


def wait_before_anyone_may_end(table: Table) -> str:
    if table.pause and not table.pause.automatic:
        return "paused for an hour"
    return f"idle for {IDLE_SECONDS // 60} minutes"


def end(table: Table, person: Person, now: float) -> Table:
    """End the game, or add this person's vote to ending it."""
    seating.check_open(table)
    if not person.moderator and not anyone_may_end(table, now):
        if not table.player(person.id):
            raise Refusal(
                "Only its players or a moderator can end this game, until it has been "
                f"{wait_before_anyone_may_end(table)}."
            )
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


def close_quietly(table: Table, notice: str) -> Table:
    return replace(close(table, notice), closed_quietly=True)


def close_unshown(table: Table) -> Table:
    """For a table with nowhere to be drawn."""
    return table if table.finished else close_quietly(table, "It could not be shown.")


def votes_missing_to_end(table: TableBase) -> int:
    cast = drafts.players_by_choice(table, END).get(END, ())
    return drafts.majority_of(table.players) - len(cast)


def unseat(table: Table, person: Person, target_id: int, now: float) -> Table:
    """Free the seat of someone who has vanished, or add this person's vote to doing so."""
    seating.check_open(table)
    if not person.moderator:
        seating.require_player(table, person)
    target = table.player(target_id)
    if target is None:
        raise Refusal("They have already left.")
    if target.id == person.id:
        return leave(table, person, now)
    if person.moderator or person.id == table.host_id:
        return _count_votes(_replace_player(table, target, now), now)
    return _count_votes(drafts.choose(table, REPLACE, person.id, str(target_id)), now)


def _replace_player(table: Table, target: Player, now: float) -> Table:
    for voter in drafts.players_by_choice(table, REPLACE).get(str(target.id), ()):
        table = drafts.choose(table, REPLACE, voter.id, "")  # spent, should the target return
    return seating.remove(table, target, f"{target.name} was replaced.", now)


def _count_votes(table: Table, now: float) -> Table:
    """Act on any majority. Someone's going can make one, as well as a vote can."""
    for player in table.players:
        if votes_missing_to_unseat(table, player.id) <= 0:
            return _count_votes(_replace_player(table, player, now), now)
    if votes_missing_to_end(table) <= 0:
        return close(table, "Most of the players voted to end the game.")
    return table


def votes_missing_to_unseat(table: TableBase, target_id: int) -> int:
    needed = drafts.majority_of(player for player in table.players if player.id != target_id)
    return needed - len(drafts.players_by_choice(table, REPLACE).get(str(target_id), ()))
