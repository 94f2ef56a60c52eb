"""Who has seen which answers, and so plays them unranked.

Sitting at a table counts as seeing its answers, except for that table itself: such a row has
the table's id after its answers.
"""

from collections.abc import Collection

import sqlalchemy as sql
from sqlalchemy.ext.asyncio import AsyncConnection

from host.database.schema import spoilers
from host.tables.table import Table

AT = "@"
ADD = sql.text(
    "INSERT INTO spoilers (user_id, answers) VALUES (:user_id, :answers) ON CONFLICT DO NOTHING"
)


async def note_seen(connection: AsyncConnection, people: Collection[int], answers: str) -> None:
    """`answers` is what `Game.answers` gives. Call this before they are shown."""
    if people:
        await connection.execute(ADD, [{"user_id": n, "answers": answers} for n in sorted(people)])


async def note_met(connection: AsyncConnection, people: Collection[int], table: Table) -> None:
    """That people have been at a table, if its answers can be met at another."""
    game = table.game
    if table.dealt and game.recurs(table.options) and (answers := game.answers(table.state)):
        await note_seen(connection, people, f"{answers}{AT}{table.id}")


async def who_has_seen(
    connection: AsyncConnection, people: Collection[int], answers: str
) -> set[int]:
    """Those who were shown these very answers, away from any table."""
    seen = (spoilers.c.answers == answers, spoilers.c.user_id.in_(people))
    return set(await connection.scalars(sql.select(spoilers.c.user_id).where(*seen)))


async def who_knows(connection: AsyncConnection, people: Collection[int], table: Table) -> set[int]:
    """Those who have seen a table's answers anywhere else."""
    if not (table.dealt and table.game.answers(table.state)):
        return set()
    seen = await seen_by(connection, people, apart_from=table.id)
    return {person_id for person_id in seen if table.game.knows(table.state, seen[person_id])}


async def seen_by(
    connection: AsyncConnection, people: Collection[int], apart_from: str | None = None
) -> dict[int, set[str]]:
    """Each person's answers, but for those that they only met at one table."""
    seen: dict[int, set[str]] = {person_id: set() for person_id in people}
    theirs = sql.select(*spoilers.c["user_id", "answers"]).where(spoilers.c.user_id.in_(people))
    for person_id, row in await connection.execute(theirs):
        answers, _, table_id = row.partition(AT)
        if table_id != apart_from:
            seen[person_id].add(answers)
    return seen
