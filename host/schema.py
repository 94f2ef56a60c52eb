"""The database's tables, and the ordered migrations that make them."""

from collections.abc import Callable, Sequence

import sqlalchemy as sql

from engines.game import Refusal

metadata = sql.MetaData()

schema_version = sql.Table(
    "schema_version", metadata, sql.Column("version", sql.Integer, nullable=False)
)

games = sql.Table(
    "games",
    metadata,
    sql.Column("id", sql.String, primary_key=True),
    sql.Column("kind", sql.String, nullable=False),
    sql.Column("slot", sql.String, nullable=False),
    # Counts the slot's games, so that of two tables opened at once only one is stored.
    sql.Column("number", sql.Integer, nullable=False),
    sql.Column("guild_id", sql.BigInteger, index=True),
    sql.Column("channel_id", sql.BigInteger, nullable=False),
    sql.Column("revision", sql.Integer, nullable=False),
    sql.Column("finished", sql.Boolean, nullable=False),
    # Saved, but not yet drawn or not yet answered by the AI: what a restart must resume.
    sql.Column("pending", sql.Boolean, nullable=False, index=True),
    sql.Column("due_at", sql.Double, index=True),
    sql.Column("updated_at", sql.Double, nullable=False),
    sql.Column("snapshot", sql.JSON, nullable=False),
    sql.Column("drafts", sql.JSON, nullable=False),
    sql.Column("posts", sql.JSON, nullable=False),
    sql.UniqueConstraint("kind", "slot", "number"),
)

players = sql.Table(
    "players",
    metadata,
    sql.Column("game_id", sql.ForeignKey("games.id", ondelete="CASCADE"), primary_key=True),
    sql.Column("user_id", sql.BigInteger, primary_key=True, index=True),
    sql.Column("seat", sql.String, nullable=False),
    sql.Column("result", sql.String),  # won, lost or abandoned, once the game is over
    sql.Column("assisted", sql.Boolean, nullable=False),
)

shelf = sql.Table(
    "shelf",
    metadata,
    sql.Column("scope", sql.String, primary_key=True),
    sql.Column("key", sql.String, primary_key=True),
    sql.Column("name", sql.String, nullable=False),
    sql.Column("date", sql.String),
    sql.Column("owner_id", sql.BigInteger),
    sql.Column("data", sql.JSON, nullable=False),
)

Migration = Callable[[sql.Connection], None]


def _create_games_and_players(connection: sql.Connection) -> None:
    metadata.create_all(connection, [games, players])


# Append only. A change to a table above must first pin its old shape in the step that made it.
MIGRATIONS: Sequence[Migration] = (_create_games_and_players, shelf.create)


def read_version(connection: sql.Connection, migrations: Sequence[Migration]) -> int:
    """How many migrations have been applied. Refuses a database from a newer release."""
    if not sql.inspect(connection).has_table(schema_version.name):
        return 0
    version: int = connection.execute(sql.select(schema_version.c.version)).scalar_one()
    if version > len(migrations):
        raise Refusal(
            f"The database is from a newer Parlour (format {version}, and this one reads up to "
            f"{len(migrations)}), so upgrade Parlour or point PARLOUR_HOME elsewhere."
        )
    return version


def migrate(connection: sql.Connection, migrations: Sequence[Migration]) -> None:
    """Bring the schema up to date, within the caller's transaction."""
    version = read_version(connection, migrations)
    if version == len(migrations):
        return
    schema_version.create(connection, checkfirst=True)
    for step in migrations[version:]:
        step(connection)
    connection.execute(schema_version.delete())
    connection.execute(schema_version.insert().values(version=len(migrations)))
