"""What happens to a table when its time comes."""

from dataclasses import replace

from engines.game import Refusal
from host.tables import actions, seating
from host.tables.table import DAY, Pause, Table

EXPIRIES_BEFORE_A_PAUSE = 3  # with no sign of anybody in between


def expire(table: Table, now: float) -> Table:
    """Whatever is due by now. Run again, it finds nothing to do."""
    if table.finished:
        return table
    if table.closes_at <= now:
        days = round(table.place.patience / DAY)
        span = "a day" if days == 1 else f"{days} days"
        return actions.close_quietly(table, f"Nobody played for {span}, so the game closed.")
    table = seating.expire_offers(table, now)
    if table.turn_ends_at is not None and table.turn_ends_at <= now and table.awaited:
        return _time_out(table, now)
    return table


def _time_out(table: Table, now: float) -> Table:
    try:
        table = actions.apply_move(table, table.awaited[0].seat, table.game.timeout(table.state))
    except Refusal:  # no move can be made, as when its deck is gone, so nobody is to blame
        return replace(table, timer=None, pause=Pause(now, automatic=True))
    table = replace(table, timer=None, expiries=table.expiries + 1, notice="⏰ Time ran out.")
    if table.expiries >= EXPIRIES_BEFORE_A_PAUSE:
        return replace(table, pause=Pause(now, automatic=True))
    return table
