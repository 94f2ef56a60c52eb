"""Carrying on with a daily whose date has closed."""

from dataclasses import replace

from host.tables.table import Table


def as_archive(table: Table) -> Table:
    return table if table.finished else replace(table, options=replace(table.options, archive=True))


def going_on_from(closed: Table, new: Table) -> Table:
    """A game that closed for idleness is taken up where it was left: there is no second attempt."""
    state = closed.game.go_on(closed.state)
    return replace(new, state=state, played=closed.played, moves=closed.moves, credit=closed.credit)
