"""The data of the third migration: results, standings, traces and servers, from the games so far.

It reads the formats of that time, and so shares no code with what writes today's.
"""

import json
from collections.abc import Iterator, Sequence
from typing import Any

import sqlalchemy as sql

BATCH = 500
GAMES = sql.text(
    "SELECT id, kind, guild_id, updated_at, CAST(snapshot AS TEXT) AS snapshot FROM games "
    "WHERE id > :after ORDER BY id LIMIT :most"
)
PLAYERS = sql.text("SELECT * FROM players WHERE game_id BETWEEN :first AND :last")
SERVERS = sql.text(
    "INSERT INTO servers (guild_id) SELECT DISTINCT guild_id FROM games WHERE guild_id IS NOT NULL"
)

Row = dict[str, Any]


def carry_over(connection: sql.Connection) -> None:
    connection.execute(SERVERS)
    ranked: list[tuple[float, int, str, int, str, bool]] = []
    for batch in _batches(connection):
        seated: dict[str, list[Any]] = {game.id: [] for game in batch}
        for player in connection.execute(PLAYERS, {"first": batch[0].id, "last": batch[-1].id}):
            seated[player.game_id].append(player)
        traces, results = [], []
        for game in batch:
            people, names, level = _read(game, seated[game.id])
            traces += [{"game_id": game.id, "user_id": one, "held": False} for one in people]
            for player in seated[game.id]:
                if player.result and names.get(player.user_id) is not None:
                    results.append(row := _result(game, player, level))
                    if row["result"] in ("won", "lost"):
                        who = (row["guild_id"], game.kind, player.user_id, names[player.user_id])
                        ranked.append((game.updated_at, *who, row["result"] == "won"))
        _insert(connection, "traces", traces)
        _insert(connection, "results", results)
    _insert(connection, "standings", _standings(sorted(ranked)))


def _batches(connection: sql.Connection) -> Iterator[Sequence[Any]]:
    after = ""
    while batch := connection.execute(GAMES, {"after": after, "most": BATCH}).all():
        yield batch
        after = batch[-1].id


def _read(game: Any, seated: list[Any]) -> tuple[set[int], dict[int, str], str | None]:
    """Whom a game may name, the names of those who took a side, and the AI level that they met."""
    people = {player.user_id for player in seated}
    try:
        data = json.loads(game.snapshot)
        people |= {int(person) for person in (*data["seen"], *data["sides"])}
        people |= {data["options"].get("author")} - {None}
        people |= {0} if data["notice"] else set()  # it may name someone whose id is not known
        names = {p["id"]: p["name"] for p in data["players"] if str(p["id"]) in data["sides"]}
        return people, names, _level(game.kind, data)
    except (ValueError, LookupError, TypeError, AttributeError):
        # One unreadable game must not stop an upgrade, and its results are stored beside it.
        return people, {player.user_id: "A player" for player in seated}, None


def _level(kind: str, data: Row) -> str | None:
    options, level = data["options"], None
    if kind == "codenames" and len({p["seat"].split("-")[0] for p in data["players"]}) == 1:
        level = options.get("difficulty")
    elif kind == "ghost" and options.get("ais"):
        level = options.get("level")
    elif kind == "connections" and options.get("race"):
        level = "solver"
    return level


def _result(game: Any, player: Any, level: str | None) -> Row:
    assisted = player.assisted and player.result != "abandoned"
    return {
        "game_id": game.id,
        "user_id": player.user_id,
        "guild_id": game.guild_id or 0,
        "line": game.kind,
        "result": "assisted" if assisted else player.result,
        "level": level,
        "clues": 0,  # who gave which clue was not stored
        "cards": 0,
        "finished_at": game.updated_at,
    }


def _standings(ranked: list[tuple[float, int, str, int, str, bool]]) -> list[Row]:
    found: dict[tuple[int, str, int], Row] = {}
    zeros = dict.fromkeys(("games", "wins", "streak", "best_streak", "clues", "cards"), 0)
    for _, guild_id, kind, user_id, name, won in ranked:
        for line in ("", kind):
            new = {"guild_id": guild_id, "line": line, "user_id": user_id, **zeros}
            row = found.setdefault((guild_id, line, user_id), new)
            streak = row["streak"] + 1 if won else 0
            row.update(name=name, games=row["games"] + 1, wins=row["wins"] + won, streak=streak)
            row["best_streak"] = max(row["best_streak"], streak)
    return list(found.values())


def _insert(connection: sql.Connection, table: str, rows: list[Row]) -> None:
    if rows:
        connection.execute(sql.table(table, *map(sql.column, rows[0])).insert(), rows)
