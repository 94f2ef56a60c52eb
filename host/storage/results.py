"""Who sits at each table and, once it is over, how they did."""

from dataclasses import asdict
from typing import Any

import sqlalchemy as sql
from sqlalchemy.ext.asyncio import AsyncConnection

from engines.game import Outcome, Participation
from host.database.schema import players, results
from host.storage.dailies import add_listing, save_daily
from host.storage.spoilers import note_met, who_knows
from host.tables.credit import ABANDONED, DRAWN, LOST, WON, result_of
from host.tables.table import AI_ID, Player, Table

RANKED = (WON, LOST, DRAWN)
DMS = 0  # in place of a server's id
ALL_GAMES = ""  # the category that sums the others
UNKNOWN = 0  # in place of a person's id: the table's notice may name somebody who never sat down

# One statement, the same in both databases, so that two games may end at once.
ADD_TO_STANDINGS = sql.text(
    """
    INSERT INTO standings
        (guild_id, line, user_id, name, games, wins, streak, best_streak, clues, cards)
    VALUES (:guild_id, :category, :user_id, :name, 1, :won, :won, :won, :attempts, :points)
    ON CONFLICT (guild_id, line, user_id) DO UPDATE SET
        name = excluded.name,
        games = standings.games + 1,
        wins = standings.wins + excluded.wins,
        streak = (standings.streak + 1) * excluded.wins,
        best_streak = standings.best_streak
            + CASE WHEN standings.streak = standings.best_streak THEN excluded.wins ELSE 0 END,
        clues = standings.clues + excluded.clues,
        cards = standings.cards + excluded.cards
    """
)
ADD_TRACE = sql.text(
    "INSERT INTO traces (game_id, user_id, held) VALUES (:game_id, :user_id, FALSE) "
    "ON CONFLICT DO NOTHING"
)


async def save_players(connection: AsyncConnection, table: Table) -> None:
    await connection.execute(players.delete().where(players.c.game_id == table.id))
    if table.players:
        await connection.execute(players.insert(), [_player_row(table, p) for p in table.players])
    if named := _named_by(table):
        await connection.execute(ADD_TRACE, [{"game_id": table.id, "user_id": n} for n in named])
    # At the end, not somebody who is still seated but has deleted their data.
    met = [p.id for p in table.players if p.id in table.played or not table.finished]
    await note_met(connection, met, table)
    await add_listing(connection, table, table.place.guild_id)
    if (outcome := table.outcome) and table.state is not None:
        await _save_results(connection, table, outcome)


def _named_by(table: Table) -> set[int]:
    named = {player.id for player in table.players} | (table.tally.keys() - {AI_ID})
    if author := table.game.author(table.options):
        named.add(author)
    if table.finished and table.notice:
        named.add(UNKNOWN)
    return named


def _player_row(table: Table, player: Player) -> dict[str, Any]:
    row = {"game_id": table.id, "user_id": player.id, "seat": player.seat}
    if (outcome := table.outcome) is None:
        return {**row, "result": None, "assisted": False}
    won = table.seats[player.seat].team in outcome.winners
    result = ABANDONED if outcome.abandoned else WON if won else LOST
    return {**row, "result": result, "assisted": outcome.assisted}


async def _save_results(connection: AsyncConnection, table: Table, outcome: Outcome) -> None:
    knowing = await who_knows(connection, table.played, table)
    # Rows are locked in one order, so never deadlock.
    seated = sorted(table.players, key=lambda player: player.id)
    counted = {p: result for p in seated if (result := result_of(table, p, outcome, knowing))}
    if table.daily and not outcome.abandoned:
        for player, result in counted.items():
            await save_daily(connection, table, player, outcome, result)
    saved = sql.select(sql.exists().where(results.c.game_id == table.id))
    if not counted or not table.game.categories() or await connection.scalar(saved):
        return
    rows = [_result_row(table, player, result) for player, result in counted.items()]
    await connection.execute(results.insert(), rows)
    totals = [
        {**row, "category": category, "name": player.name, "won": int(row["result"] == WON)}
        for player, row in zip(counted, rows, strict=True)
        if row["result"] in RANKED
        for category in (ALL_GAMES, row["category"])
    ]
    if totals:
        await connection.execute(ADD_TO_STANDINGS, totals)


def _result_row(table: Table, player: Player, result: str) -> dict[str, Any]:
    part = Participation(player.seat, table.played[player.id], table.options, table.ai_seats)
    return {
        "game_id": table.id,
        "user_id": player.id,
        "guild_id": table.place.guild_id or DMS,
        "category": table.game.category_of(table.options).name,
        "result": result,
        "finished_at": table.updated_at,
        **asdict(table.game.record(table.state, part)),
    }
