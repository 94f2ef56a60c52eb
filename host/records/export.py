"""A copy of a person's data: their own part, and nothing of anybody else's or of any secret."""

import asyncio
import datetime
import json
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import sqlalchemy as sql

from engines.game import Json
from host.database.connections import fetch
from host.database.schema import dailies, listings, results, shelf, spoilers, standings, traces
from host.records import erasure
from host.records.editing import read
from host.records.votes import VOTES
from host.storage.store import Store
from host.tables import actions
from host.tables.table import Table

LARGEST_FILE = 8 << 20  # Discord takes 10 MiB a message


async def export_person(
    store: Store, person_id: int, now: float, limit: int = LARGEST_FILE
) -> list[bytes]:
    """One JSON file or, if that would pass `limit`, several of the same shape."""
    played = []
    for table_id in await erasure.tables_naming_person(store.engine, person_id):
        table = await read(store, table_id)
        played.append(_part_in(table, person_id) if table else {"game_id": table_id})
    played.sort(key=lambda game: game.get("updated_at", 0))
    scores = _by_stored_names(results).where(results.c.user_id == person_id)
    # Not their contents, which are other people's work and may be a running game's answers.
    titles = sql.select(*shelf.c["scope", "key", "name", "date"])
    theirs = sql.select(traces.c.game_id).where(traces.c.user_id == person_id)
    own = sql.select(shelf).where(erasure.shelved_by(person_id))
    is_vote = shelf.c.scope.startswith(VOTES)
    queries = {
        "results": scores.order_by(results.c.finished_at),
        "standings": _by_stored_names(standings).where(standings.c.user_id == person_id),
        "dailies": dailies.select().where(dailies.c.user_id == person_id).order_by(dailies.c.date),
        "dailies_counted_in": listings.select().where(listings.c.game_id.in_(theirs)),
        "answers_seen": sql.select(spoilers.c.answers).where(spoilers.c.user_id == person_id),
        "votes": own.where(is_vote),
        "written": own.where(~is_vote, ~_imported(person_id)),
        "imported": titles.where(_imported(person_id)),
    }
    sections: dict[str, Sequence[Mapping[Any, Any]]] = {"games": played}
    sections |= {name: await fetch(store.engine, query) for name, query in queries.items()}
    heading = _readable({"user_id": person_id, "exported_at": now})
    return await asyncio.to_thread(lambda: list(_files(heading, sections, limit)))


def _by_stored_names(rows: sql.Table) -> sql.Select[*tuple[Any, ...]]:
    return sql.select(*(column.label(column.name) for column in rows.c))


def _imported(person_id: int) -> sql.ColumnElement[bool]:
    return shelf.c.scope.endswith(f":{person_id}") & shelf.c.owner_id.is_(None)


def _part_in(table: Table, person_id: int) -> Json:
    player = table.player(person_id)
    chosen = {topic: made[person_id] for topic, made in table.drafts.items() if person_id in made}
    if chosen.get(actions.REPLACE):
        chosen[actions.REPLACE] = "another player"
    can_go_on = table.daily and table.outcome and table.outcome.abandoned  # as archive
    whole = erasure.is_own(table) and table.finished and table.state is not None and not can_go_on
    return {
        "game_id": table.id,
        "game": table.game.kind,
        "guild_id": table.place.guild_id,
        "channel_id": table.place.channel_id,
        "updated_at": table.updated_at,
        "finished": table.finished,
        "name": player.name if player else None,
        "seat": player.seat if player else None,
        "team": table.sides.get(person_id),
        "hosted": table.host_id == person_id,
        "wrote_the_puzzle": table.game.author(table.options) == person_id,
        "secrets_seen": sorted(table.seen.get(person_id, ())),  # their names only
        "turns_played": sorted(turn for turn in table.played.get(person_id, ()) if turn >= 0),
        "moves": table.moves.get(person_id, ()),
        "took_help": person_id in table.credit.helped,
        "joined_late": person_id in table.credit.latecomers,
        "wins_that_evening": table.tally.get(person_id, 0),
        "marks_and_votes": chosen,
        "state": table.game.dump(table.state) if whole else None,
    }


def _readable(entry: Mapping[str, Any]) -> dict[str, Any]:
    """Times in ISO form, and ids as text, since many readers of JSON round such long numbers."""
    readable = dict(entry)
    for key, value in entry.items():
        if key.endswith("_at"):
            moment = datetime.datetime.fromtimestamp(value, datetime.UTC)
            readable[key] = moment.isoformat(timespec="seconds")
        elif key.endswith("_id"):
            readable[key] = str(value) if value else None
    return readable


def _files(heading: Json, sections: Mapping[str, Sequence[Json]], limit: int) -> Iterator[bytes]:
    def file_of(lines: Mapping[str, list[bytes]]) -> bytes:
        fields = [b"%s: %s" % (_encode(key), _encode(value)) for key, value in heading.items()]
        fields += [b"%s: [\n%s\n]" % (_encode(name), b",\n".join(lines[name])) for name in lines]
        return b"{\n%s\n}\n" % b",\n".join(fields)

    lines: dict[str, list[bytes]] = {name: [] for name in sections}
    size = empty = len(file_of(lines))
    for name, entries in sections.items():
        for entry in entries:
            line = _encode(_readable(entry))
            if size + len(line) + 2 > limit and size > empty:
                yield file_of(lines)
                lines, size = {name: [] for name in sections}, empty
            lines[name].append(line)
            size += len(line) + 2
    yield file_of(lines)


def _encode(value: object) -> bytes:
    # A lone surrogate becomes the escape that JSON has for it.
    return json.dumps(value, ensure_ascii=False).encode(errors="backslashreplace")
