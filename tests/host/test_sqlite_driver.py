import pytest
import sqlalchemy as sql

from host.database import open_database
from host.engine import forgettable
from host.sqlite_driver import ROWS_A_TRIP

NORMAL, FULL = 1, 2


@pytest.fixture
async def engine(tmp_path):
    engine = await open_database(tmp_path / "parlour.db")
    yield engine
    await engine.dispose()


async def synchronous(connection):
    return (await connection.exec_driver_sql("PRAGMA synchronous")).scalar()


@pytest.mark.parametrize("count", [0, 1, ROWS_A_TRIP, 2 * ROWS_A_TRIP + 1])
async def test_every_row_arrives_whether_read_at_once_or_streamed(engine, count):
    numbers = sql.table("numbers", sql.column("n"))
    async with engine.begin() as connection:
        await connection.exec_driver_sql("CREATE TABLE numbers (n)")
        if count:
            added = await connection.execute(numbers.insert(), [{"n": n} for n in range(count)])
            assert added.rowcount == count
        assert list(await connection.scalars(numbers.select())) == list(range(count))
        async with connection.stream(numbers.select()) as rows:
            assert [r.n async for some in rows.partitions(100) for r in some] == list(range(count))


async def test_after_a_forgettable_write_even_one_that_failed_the_next_is_durable(engine):
    with pytest.raises(ZeroDivisionError):
        async with forgettable(engine) as connection:
            assert await synchronous(connection) == NORMAL
            await connection.exec_driver_sql("INSERT INTO servers (guild_id) VALUES (1)")
            raise ZeroDivisionError
    async with engine.begin() as connection:
        await connection.exec_driver_sql("INSERT INTO servers (guild_id) VALUES (1)")
        assert await synchronous(connection) == FULL
