"""The database's tables, and the ordered migrations that make them."""

from collections.abc import Callable, Sequence

import sqlalchemy as sql

from engines.game import Refusal
from host.database.carry_over import carry_over
from host.database.carry_over_dailies import carry_over_dailies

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


def _average_columns() -> list[sql.Column[int]]:
    """Any category's average is kept in these, though their stored names are one game's."""
    names = {"clues": "attempts", "cards": "points"}
    return [sql.Column(name, sql.Integer, nullable=False, key=key) for name, key in names.items()]


# A row for each person who played a game to its end. It does not depend on the game's own row.
results = sql.Table(
    "results",
    metadata,
    sql.Column("game_id", sql.String, primary_key=True),
    sql.Column("user_id", sql.BigInteger, primary_key=True),
    sql.Column("guild_id", sql.BigInteger, nullable=False, index=True),  # 0 for a DM
    sql.Column("line", sql.String, nullable=False, key="category"),
    sql.Column("result", sql.String, nullable=False),  # one of those in `credit.py`
    sql.Column("level", sql.String),  # of the AI that was played against
    *_average_columns(),
    sql.Column("finished_at", sql.Double, nullable=False),
    sql.Index("ix_results_person", "user_id", "guild_id"),
)
results_by_time = sql.Index("ix_results_time", results.c.guild_id, results.c.finished_at)

# Running totals of the results that rank, so that a leaderboard reads a row a person.
standings = sql.Table(
    "standings",
    metadata,
    sql.Column("guild_id", sql.BigInteger, primary_key=True, autoincrement=False),
    sql.Column("line", sql.String, primary_key=True, key="category"),  # empty for all games
    sql.Column("user_id", sql.BigInteger, primary_key=True, index=True),
    sql.Column("name", sql.String, nullable=False),
    *(
        sql.Column(total, sql.Integer, nullable=False)
        for total in ("games", "wins", "streak", "best_streak")
    ),
    *_average_columns(),
)

# Everybody whom a game's row may name, also after they leave: what an export or a deletion reads.
traces = sql.Table(
    "traces",
    metadata,
    sql.Column("game_id", sql.ForeignKey("games.id", ondelete="CASCADE"), primary_key=True),
    sql.Column("user_id", sql.BigInteger, primary_key=True, index=True),
    # They have deleted their data, and this goes as soon as fair play allows.
    sql.Column("held", sql.Boolean, nullable=False, index=True),
)

servers = sql.Table(
    "servers",
    metadata,
    sql.Column("guild_id", sql.BigInteger, primary_key=True, autoincrement=False),
    sql.Column("removed_at", sql.Double),  # when the bot was found to be gone from it
)

# A row for each daily that a person played to its end: what streaks and ranks are read from.
dailies = sql.Table(
    "dailies",
    metadata,
    sql.Column("user_id", sql.BigInteger, primary_key=True, autoincrement=False),
    sql.Column("kind", sql.String, primary_key=True),
    sql.Column("date", sql.String, primary_key=True),
    sql.Column("game_id", sql.String, nullable=False, index=True),
    sql.Column("name", sql.String, nullable=False),
    sql.Column("solved", sql.Boolean, nullable=False),
    sql.Column("points", sql.Integer, nullable=False),
    sql.Column("standing", sql.String, nullable=False),  # ranked, assisted, unranked or archive
    sql.Column("finished_at", sql.Double, nullable=False),
)

# The servers in which a daily was opened or played, and so counts.
listings = sql.Table(
    "listings",
    metadata,
    sql.Column("guild_id", sql.BigInteger, primary_key=True, autoincrement=False),
    sql.Column("date", sql.String, primary_key=True),
    sql.Column(
        "game_id", sql.ForeignKey("games.id", ondelete="CASCADE"), primary_key=True, index=True
    ),
    sql.Column("removed", sql.Boolean, nullable=False),  # by a moderator
)

spoilers = sql.Table(
    "spoilers",
    metadata,
    sql.Column("user_id", sql.BigInteger, primary_key=True, autoincrement=False),
    sql.Column("answers", sql.String, primary_key=True),  # which they have seen
    # They have deleted their data, but could still play these answers as a daily until then.
    sql.Column("held_until", sql.Double, index=True),
)

Migration = Callable[[sql.Connection], None]


def _create_games_and_players(connection: sql.Connection) -> None:
    metadata.create_all(connection, [games, players])


def _create_records(connection: sql.Connection) -> None:
    metadata.create_all(connection, [results, standings, traces, servers])
    carry_over(connection)


def _create_dailies(connection: sql.Connection) -> None:
    metadata.create_all(connection, [dailies, listings, spoilers])
    # A new database has it from step 3. To look for it first would leave a setting in a pooler.
    connection.execute(sql.schema.CreateIndex(results_by_time, if_not_exists=True))
    carry_over_dailies(connection)


# Append only. A change to a table above must first pin its old shape in the step that made it.
MIGRATIONS: Sequence[Migration] = (
    _create_games_and_players,
    shelf.create,
    _create_records,
    _create_dailies,
)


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
