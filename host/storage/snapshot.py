"""A table to and from the JSON that is stored."""

from collections.abc import Mapping
from dataclasses import asdict
from typing import Any

from engines.game import AnyGame, Json, Refusal
from host.tables.table import Pause, Place, Player, Table, TurnTimer

SNAPSHOT_VERSION = 1


def dump(table: Table) -> Json:
    return {
        "version": SNAPSHOT_VERSION,
        "options": table.options.dump(),
        "state": None if table.state is None else table.game.dump(table.state),
        "players": [asdict(player) for player in table.players],
        "host_id": table.host_id,
        "seen": {person: sorted(secrets) for person, secrets in table.seen.items()},
        "sides": table.sides,
        "played": {person: sorted(turns) for person, turns in table.played.items()},
        "offers": table.offers,
        "tally": table.tally,
        "memory": table.memory,
        "notice": table.notice,
        "cancelled": table.cancelled,
        "timer": asdict(table.timer) if table.timer else None,
        "pause": asdict(table.pause) if table.pause else None,
        "expiries": table.expiries,
        "lapsed": table.closed_quietly,
    }


def load(row: Mapping[Any, Any], games: Mapping[str, AnyGame]) -> Table:
    data, game = row["snapshot"], games.get(row["kind"])
    if game is None or data["version"] > SNAPSHOT_VERSION:
        raise Refusal("This game was saved by a newer Parlour. Ask the bot's owner to upgrade.")
    return Table(
        id=row["id"],
        game=game,
        place=Place(row["slot"], row["channel_id"], row["guild_id"]),
        options=game.options_type.load(data["options"]),
        state=None if data["state"] is None else game.load(data["state"]),
        players=tuple(Player(**player) for player in data["players"]),
        host_id=data["host_id"],
        seen={int(person): frozenset(secrets) for person, secrets in data["seen"].items()},
        sides={int(person): team for person, team in data["sides"].items()},
        played={int(person): frozenset(turns) for person, turns in _played(data).items()},
        offers=data["offers"],
        tally=data["tally"],
        memory=data["memory"],
        notice=data["notice"],
        cancelled=data["cancelled"],
        timer=TurnTimer(**data["timer"]) if data.get("timer") else None,
        pause=Pause(**data["pause"]) if data.get("pause") else None,
        expiries=data.get("expiries", 0),
        closed_quietly=data.get("lapsed", False),
        revision=row["revision"],
        drafts={
            topic: {int(person): choice for person, choice in choices.items()}
            for topic, choices in row["drafts"].items()
        },
        posts=row["posts"],
        updated_at=row["updated_at"],
    )


def _played(data: Json) -> Json:
    """A snapshot without this record credits everybody who had taken a side."""
    played: Json = data.get("played", {person: [-1] for person in data["sides"]})
    return played
