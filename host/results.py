"""Who sits at each table and, once it is over, how they did."""

from typing import Any

from sqlalchemy.ext.asyncio import AsyncConnection

from host.schema import players
from host.table import Player, Table


async def save_players(connection: AsyncConnection, table: Table) -> None:
    await connection.execute(players.delete().where(players.c.game_id == table.id))
    if table.players:
        await connection.execute(players.insert(), [_player_row(table, p) for p in table.players])


def _player_row(table: Table, player: Player) -> dict[str, Any]:
    outcome, result = table.outcome, None
    if outcome:
        won = table.seats[player.seat].team in outcome.winners
        result = "abandoned" if outcome.abandoned else "won" if won else "lost"
    return {
        "game_id": table.id,
        "user_id": player.id,
        "seat": player.seat,
        "result": result,
        "assisted": bool(outcome and outcome.assisted),
    }
