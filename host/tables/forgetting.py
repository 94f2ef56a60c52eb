"""Taking a person out of a table when they delete their data."""

from dataclasses import replace

from host.tables import actions, credit, drafts
from host.tables.table import Person, Table

NAMELESS = "A player"


def unnamed(table: Table, person_id: int) -> Table:
    """Still seated, but with no name and no claim to a result."""
    return replace(
        credit.forget(table, person_id),
        players=tuple(replace(p, name=NAMELESS) if p.id == person_id else p for p in table.players),
        notice="",  # it may name them by any name that they have had
    )


def without(table: Table, person_id: int, now: float) -> Table:
    table = unnamed(table, person_id)
    # With no trace of anybody, it would pass for a game that awaits its players, and be in the way.
    if table.running and {*table.sides, *(player.id for player in table.players)} == {person_id}:
        table = actions.close_quietly(table, "Everybody left.")
    if table.player(person_id) and not table.finished:
        table = actions.leave(table, Person(person_id, NAMELESS), now)
    options = table.options
    if table.game.author(options) == person_id:
        options = table.game.without_author(options, keep_id=table.running)
    table = drafts.forget(table, person_id)
    votes = table.drafts.get(actions.REPLACE, {})
    of_others = {voter: target for voter, target in votes.items() if target != str(person_id)}
    others = {**table.drafts, actions.REPLACE: of_others}
    seated = tuple(player for player in table.players if player.id != person_id)
    heir = seated[0].id if seated else None
    return replace(
        table,
        options=options,
        players=seated,
        host_id=heir if table.host_id == person_id else table.host_id,
        seen={one: known for one, known in table.seen.items() if one != person_id or table.running},
        sides={one: team for one, team in table.sides.items() if one != person_id},
        drafts={topic: choices for topic, choices in others.items() if choices},
    )
