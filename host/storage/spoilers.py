"""Who has seen which answers, and so plays them unranked."""

from collections.abc import Collection

import sqlalchemy as sql
from sqlalchemy.ext.asyncio import AsyncConnection

from host.database.schema import spoilers

ADD = sql.text(
    "INSERT INTO spoilers (user_id, answers) VALUES (:user_id, :answers) ON CONFLICT DO NOTHING"
)


async def note_seen(connection: AsyncConnection, people: Collection[int], answers: str) -> None:
    """`answers` is what `Game.answers` gives. Call this before they are shown."""
    if people:
        await connection.execute(ADD, [{"user_id": n, "answers": answers} for n in sorted(people)])


async def who_has_seen(
    connection: AsyncConnection, people: Collection[int], answers: str
) -> set[int]:
    seen = (spoilers.c.answers == answers, spoilers.c.user_id.in_(people))
    return set(await connection.scalars(sql.select(spoilers.c.user_id).where(*seen)))
