import pytest
import sqlalchemy as sql

from host.database.connections import run_alone
from host.database.opening import open_database
from host.database.schema import servers
from host.database.sqlite_driver import ROWS_A_TRIP

NORMAL, FULL = 1, 2


@pytest.fixture
async def engine(tmp_path):
    engine = await open_database(tmp_path / "parlour.db")
    yield engine
    await engine.dispose()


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


async def test_after_a_write_that_need_not_last_even_one_that_failed_the_next_must(engine):
    pragma, insert = sql.text("PRAGMA synchronous"), servers.insert()
    assert (await run_alone(engine, pragma, {}, durable=False)).scalar() == NORMAL
    assert (await run_alone(engine, pragma, {})).scalar() == FULL
    await run_alone(engine, insert, {"guild_id": 1}, durable=False)
    with pytest.raises(sql.exc.IntegrityError):
        await run_alone(engine, insert, {"guild_id": 1}, durable=False)
    async with engine.begin() as connection:
        await connection.execute(insert, {"guild_id": 2})
        assert await connection.scalar(pragma) == FULL


async def test_a_statement_run_alone_is_committed_and_a_later_transaction_is_still_one(database):
    engine, other = await open_database(database), await open_database(database)
    await run_alone(engine, servers.insert(), {"guild_id": 1})
    async with engine.connect() as connection:
        await connection.execute(servers.insert(), {"guild_id": 2})
        await connection.rollback()
    assert list((await run_alone(other, servers.select(), {})).scalars()) == [1]
    await engine.dispose()
    await other.dispose()
