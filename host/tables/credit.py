"""Whose record a game marks, and how.

Anybody may join a running game. So what a *latecomer* does must not spoil the record of those
who were there before, and must not improve it either.
"""

from collections.abc import Iterable, Mapping, Set
from dataclasses import replace
from typing import Any, TypeVar

from engines.game import Help, Outcome
from host.tables import seating
from host.tables.table import AI_ID, Credit, Player, Table, TableBase

Kept = TypeVar("Kept")

WON, LOST, DRAWN, ASSISTED, ABANDONED = "won", "lost", "drawn", "assisted", "abandoned"
UNRANKED = "unranked"  # from the archive, or with the answers known
ANSWERS = "answers"  # among the secrets that a person has `seen`, though not at this table


def take_part(table: Table, player: Player) -> Table:
    """Record that someone has played in this turn, if only by marking a card."""
    turns = table.played.get(player.id, frozenset()) | {table.turn}
    return replace(
        seating.take_sides(table, [player]),
        played={**table.played, player.id: turns},
        credit=replace(table.credit, spared=table.credit.spared - {player.id}),
    )


def note_knowing(table: Table, people: Iterable[int]) -> Table:
    """Record that these people have seen the answers elsewhere."""
    seen = {one: table.seen.get(one, frozenset()) | {ANSWERS} for one in people}
    return replace(table, seen={**table.seen, **seen})


def knows_answers(table: TableBase, person_id: int) -> bool:
    return ANSWERS in table.seen.get(person_id, ())


def note_move(table: Table, player: Player, move: Any) -> Table:
    """Record a legal move, which is about to be made, as this person's."""
    table = take_part(table, player)
    if (described := table.game.describe(table.state, move)) is None:
        return table
    made, entry = table.moves.get(player.id, ()), {"turn": table.turn, **described}
    moves = made if entry in made[-1:] else (*made, entry)  # a second look at one hint
    credit = _after(table, player, table.game.help_in(move))
    return replace(table, moves={**table.moves, player.id: moves}, credit=credit)


def _after(table: Table, player: Player, help_taken: Help | None) -> Credit:
    credit, late = table.credit, player.id in table.credit.latecomers
    team = table.seats[player.seat].team
    if knows_answers(table, player.id):
        credit = replace(credit, informed_teams=credit.informed_teams | {team})
    if help_taken:
        credit = replace(credit, helped=credit.helped | {player.id})
    # A latecomer's private help is theirs alone, until they play with what it showed them.
    if player.id in credit.helped and not (late and help_taken is Help.PRIVATE):
        credit = replace(credit, helped_teams=credit.helped_teams | {team})
    if late and not help_taken and player.id not in credit.under_way:
        credit = replace(credit, under_way=credit.under_way | {player.id})
        if table.game.on_course(table.state):
            earlier = {other.id for other in table.players} - credit.latecomers
            credit = replace(credit, spared=credit.spared | earlier)
    return credit


def note_time_out(table: Table, ends_the_game: bool) -> Table:
    """Running out of time is playing, for the whole team; a game that it ends counts for all.

    Somebody who has yet to take a side is left out, unless the turn was waiting for them alone.
    """
    awaited = table.awaited
    team = seating.team_of(table, table.seats[awaited[0].seat].team)
    involved = [p for p in (table.players if ends_the_game else team) if p.id in table.sides]
    if not any(player.id in table.sides for player in awaited):
        involved += awaited
    for player in involved:
        table = take_part(table, player)
    return table


def add_wins(table: Table, winners: Iterable[str]) -> Table:
    """To tonight's tally, where people can sit on more than one team."""
    if len({seat.team for seat in table.seats.values() if seat.capacity != 0}) < 2:
        return table
    ids = {one for team in winners for one in tallied_for(table, team)}
    return replace(table, tally={**table.tally, **{n: table.tally.get(n, 0) + 1 for n in ids}})


def tallied_for(table: TableBase, team: str) -> list[int]:
    """The ids that a team's wins are kept under."""
    return [player.id for player in seating.team_of(table, team)] or [AI_ID]


def result_of(
    table: Table, player: Player, outcome: Outcome, knowing: Set[int] = frozenset()
) -> str | None:
    """None if the game is left off their record. Those `knowing` had seen its answers."""
    credit = table.credit
    if not table.played.get(player.id):
        return None
    if outcome.abandoned:
        return ABANDONED
    knew = player.id in knowing or knows_answers(table, player.id)
    if knew or (table.daily and table.daily.archive):
        return UNRANKED
    # Help is everybody's if it is not known who took it.
    unclaimed = outcome.assisted and not (credit.helped or credit.helped_teams)
    if unclaimed or player.id in credit.helped:
        return ASSISTED
    if table.seats[player.seat].team not in outcome.winners:
        return None if player.id in credit.spared else LOST
    if credit.informed_teams & outcome.winners:
        return UNRANKED
    if credit.helped_teams & outcome.winners:
        by_latecomers = bool(credit.helped) and credit.helped <= credit.latecomers
        return None if by_latecomers and player.id not in credit.latecomers else ASSISTED
    return DRAWN if outcome.drawn else WON


def forget(table: Table, person_id: int) -> Table:
    """Without this person's turns, moves and wins, and so without their claim to a result."""

    def without(by_person: Mapping[int, Kept]) -> dict[int, Kept]:
        return {one: kept for one, kept in by_person.items() if one != person_id}

    return replace(
        table,
        played=without(table.played),
        moves=without(table.moves),
        tally=without(table.tally),
        credit=Credit(**{name: ids - {person_id} for name, ids in vars(table.credit).items()}),
    )
