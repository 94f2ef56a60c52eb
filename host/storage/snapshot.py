"""A table to and from the JSON that is stored."""

from collections.abc import Mapping, Sequence
from typing import Any, get_type_hints

from engines.game import AnyGame, Json, Refusal, Seat
from engines.stored import from_json, to_json
from host.tables.table import AI_ID, Place, Table

SNAPSHOT_VERSION = 1
# The fields that are stored as they are, under their own names.
PLAIN = (
    *("players", "host_id", "seen", "sides", "played", "offers", "tally", "memory", "notice"),
    *("cancelled", "timer", "pause", "expiries", "moves", "credit"),
)
LATER_FIELDS: Json = {
    **{"timer": None, "pause": None, "expiries": 0, "lapsed": False},
    **{"moves": {}, "credit": {}},
}
TYPES = get_type_hints(Table)


def dump(table: Table) -> Json:
    return {
        "version": SNAPSHOT_VERSION,
        "options": table.options.dump(),
        "state": None if table.state is None else table.game.dump(table.state),
        "lapsed": table.closed_quietly,
        **{name: to_json(getattr(table, name), TYPES[name]) for name in PLAIN},
    }


def load(row: Mapping[Any, Any], games: Mapping[str, AnyGame]) -> Table:
    data, game = {**LATER_FIELDS, **row["snapshot"]}, games.get(row["kind"])
    if game is None or data["version"] > SNAPSHOT_VERSION:
        raise Refusal("This game was saved by a newer Parlour. Ask the bot's owner to upgrade.")
    # A snapshot without this record credits everybody who had taken a side.
    data.setdefault("played", {person: [-1] for person in data["sides"]})
    options = game.options_type.load(data["options"])
    if not all(map(str.isdecimal, data["tally"])):
        data["tally"] = _tally_by_person(data, game.seats(options))
    return Table(
        id=row["id"],
        game=game,
        place=Place(row["slot"], row["channel_id"], row["guild_id"]),
        options=options,
        state=None if data["state"] is None else game.load(data["state"]),
        closed_quietly=data["lapsed"],
        drafts=from_json(row["drafts"], TYPES["drafts"]),
        **{name: from_json(data[name], TYPES[name]) for name in PLAIN},
        **{name: row[name] for name in ("revision", "posts", "updated_at")},
    )


def _tally_by_person(data: Json, seats: Sequence[Seat]) -> dict[int, int]:
    """A tally that was kept by team goes to those who sit there."""
    team_of = {seat.id: seat.team for seat in seats}
    return {
        one: wins
        for team, wins in data["tally"].items()
        for one in [p["id"] for p in data["players"] if team_of[p["seat"]] == team] or [AI_ID]
    }
