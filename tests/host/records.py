"""Whole games of counting, and a look at every cell that they leave in the database."""

from random import Random

import sqlalchemy as sql

from host.tables import actions, seating
from host.tables.table import Person, Place
from tests.host.conftest import Options

# Ids as long as Discord's, so that a search for one finds nothing else.
ADA, BOB, CY, DI = (
    Person(800_000_000_000_000_001 + number, name)
    for number, name in enumerate(["Adaline", "Bobbie", "Cyrus", "Dinah"])
)
GUILD = 700_000_000_000_000_000
HERE = Place.shared(10, GUILD)


async def deal(process, *people, place=HERE, **options):
    """They sit at even, odd, even and so on. Odd wins."""

    def prepare(table):
        for person in people:
            table = seating.join(table, person, 0)
        return actions.start(table, people[0], Random(0))

    return await process.host.open("counting", place, Options(**options), prepare)


async def play(process, loser, winner, *others, **details):
    table = await deal(process, loser, winner, *others, **details)

    def count_to_ten(table):
        for person in (loser, winner) * 5:
            table = actions.play(table, person, "count")
        return table

    table = await process.host.change(table.id, count_to_ten)
    await process.host.idle()
    return table


async def tables_naming(engine, *texts):
    """The database's tables that have any of these in any cell."""

    def search(connection):
        return {
            name
            for name in sql.inspect(connection).get_table_names()
            for row in connection.exec_driver_sql(f'SELECT * FROM "{name}"')
            if any(str(text) in str(cell) for cell in row for text in texts)
        }

    async with engine.connect() as connection:
        return await connection.run_sync(search)
