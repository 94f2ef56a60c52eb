"""A table's time: the turn timer, pausing, and what happens when time runs out.

Each function that changes a table returns it as it is afterwards.
"""

from dataclasses import replace

from engines.game import Refusal
from host.tables import actions, credit, seating
from host.tables.table import DAY, Pause, Person, Table, TableBase, TurnTimer

FAIR_SECONDS = 10  # the least in which someone who was kept from the table can be asked to move
EXPIRIES_BEFORE_A_PAUSE = 3  # with no sign of anybody in between


def may_pause(table: TableBase, person: Person) -> bool:
    return person.moderator or person.id == table.host_id


def pause(table: Table, person: Person, now: float) -> Table:
    seating.check_open(table)
    if table.in_lobby:
        raise Refusal("The game has not started yet.")
    if not may_pause(table, person):
        raise Refusal("Only the host or a moderator can pause the game.")
    if table.pause:
        raise Refusal("The game is already paused.")
    return replace(table, pause=Pause(now))


def resume(table: Table, person: Person, now: float) -> Table:
    """Any player may, where the host may well be the one who is missing."""
    seating.check_open(table)
    if not table.pause:
        raise Refusal("The game is not paused.")
    if not may_pause(table, person):
        if not table.pause.automatic and not actions.anyone_may_end(table, now):
            raise Refusal("Only the host or a moderator can resume the game.")
        seating.require_player(table, person)
    return replace(table, pause=None)


def update_timer(table: Table, before: Table | None, now: float) -> Table:
    """Start, stop or renew the timer, as the change from `before` calls for."""
    allowed = table.game.time_allowed(table.state, table.options) if table.running else None
    if not allowed:
        return replace(table, timer=None, pause=table.pause if table.running else None)
    timer, awaited = table.timer, table.awaited
    if timer is None or timer.turn != table.turn:
        timer = TurnTimer(table.turn, allowed)
    elif before and awaited and not {p.id for p in awaited} & {p.id for p in before.awaited}:
        # The whole time again only once a turn, or leaving and rejoining would buy any amount.
        left = max(timer.left_at(now), FAIR_SECONDS) if timer.taken_over else allowed
        timer = TurnTimer(table.turn, left, taken_over=True)
    should_run = bool(awaited) and not table.pause and not timer.held
    if should_run != (timer.since is not None):
        timer = replace(timer, left=timer.left_at(now), since=now if should_run else None)
    return replace(table, timer=timer)


def hold(table: Table, unshown_since: float) -> Table:
    """Stop the timer, as of when the players could no longer see the table."""
    timer = table.timer
    if timer is None or timer.since is None:
        return table
    left = max(timer.left_at(max(unshown_since, timer.since)), FAIR_SECONDS)
    return replace(table, timer=replace(timer, left=left, since=None, held=True))


def release(table: Table) -> Table:
    """Let `update_timer` start a held timer again."""
    return replace(table, timer=replace(table.timer, held=False)) if table.timer else table


def refund_downtime(table: Table, down_since: float, now: float) -> Table:
    """Give back the time that ran while the bot could not be reached. Twice is the same as once."""
    timer = table.timer
    if timer is None or timer.since is None:
        return table
    lost_from = max(down_since, timer.since)
    if lost_from >= now:
        return table
    left = max(timer.left_at(lost_from), min(now - lost_from, FAIR_SECONDS))
    return replace(table, timer=replace(timer, left=left, since=now))


def expire(table: Table, now: float) -> Table:
    """Whatever is due by now. Run again, it finds nothing to do."""
    if table.finished:
        return table
    if table.closes_at <= now:
        days = round(table.place.idle_limit / DAY)
        span = "a day" if days == 1 else f"{days} days"
        return actions.close_quietly(table, f"Nobody played for {span}, so the game closed.")
    table = seating.expire_offers(table, now)
    if table.turn_ends_at is not None and table.turn_ends_at <= now and table.awaited:
        return _time_out(table, now)
    return table


def _time_out(table: Table, now: float) -> Table:
    seat = table.awaited[0].seat
    try:
        move = table.game.timeout(table.state)
        ends_the_game = actions.apply_move(table, seat, move).finished
    except Refusal:  # no move can be made, as when its deck is gone, so nobody is to blame
        return replace(table, timer=None, pause=Pause(now, automatic=True))
    table = actions.apply_move(credit.note_time_out(table, ends_the_game), seat, move)
    table = replace(table, timer=None, expiries=table.expiries + 1, notice="⏰ Time ran out.")
    if table.expiries >= EXPIRIES_BEFORE_A_PAUSE:
        return replace(table, pause=Pause(now, automatic=True))
    return table
