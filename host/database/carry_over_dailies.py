"""The data of the fourth migration: the results of the dailies so far, and where they count.

It reads the formats of that time, and so shares no code with what writes today's.
"""

import json
from typing import Any

import sqlalchemy as sql

BATCH = 500
FINISHED = sql.text(
    """
    SELECT id, kind, slot, updated_at, CAST(snapshot AS TEXT) AS snapshot, user_id, result, assisted
    FROM games JOIN players ON game_id = id
    WHERE slot LIKE 'daily:%' AND result IN ('won', 'lost') AND id > :after ORDER BY id LIMIT :most
    """
)
ADD = sql.text(
    """
    INSERT INTO dailies (user_id, kind, date, game_id, name, solved, points, standing, finished_at)
    VALUES (:user_id, :kind, :date, :game_id, :name, :solved, :points, :standing, :finished_at)
    ON CONFLICT DO NOTHING
    """
)
# A slot ends in its date. The shelf had the dailies that were begun elsewhere and played there too.
LISTINGS = sql.text(
    """
    INSERT INTO listings (guild_id, date, game_id, removed)
    SELECT guild_id, SUBSTR(slot, LENGTH(slot) - 9), id, FALSE FROM games
    WHERE slot LIKE 'daily:%' AND guild_id IS NOT NULL
    UNION
    SELECT CAST(SUBSTR(scope, 14) AS BIGINT), name, id, FALSE FROM shelf JOIN games ON id = key
    WHERE scope LIKE 'daily-guests:%'
    """
)
DROP_GUESTS = sql.text("DELETE FROM shelf WHERE scope LIKE 'daily-guests:%'")


def carry_over_dailies(connection: sql.Connection) -> None:
    after = ""
    while batch := connection.execute(FINISHED, {"after": after, "most": BATCH}).all():
        connection.execute(ADD, [_daily(game) for game in batch])
        after = batch[-1].id
    connection.execute(LISTINGS)
    connection.execute(DROP_GUESTS)


def _daily(game: Any) -> dict[str, Any]:
    solved = game.result == "won"
    try:
        data = json.loads(game.snapshot)
        told = [guess["result"] for guess in data["state"]["players"]["guesses"]]
        name, found = data["players"][0]["name"], told.count("correct")
        points = 10 - 2 * (len(told) - found) if solved else found
    except (ValueError, LookupError, TypeError):
        name, points = "A player", 0  # an unreadable game must not stop an upgrade, or end a streak
    return {
        "user_id": game.user_id,
        "kind": game.kind,
        "date": game.slot.rpartition(":")[2],
        "game_id": game.id,
        "name": name,
        "solved": solved,
        "points": points,
        "standing": "assisted" if game.assisted else "ranked",
        "finished_at": game.updated_at,
    }
