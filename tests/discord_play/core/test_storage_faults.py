import logging
import sqlite3
from contextlib import closing

import pytest
import sqlalchemy as sql

from cogs.runtime.logs import RedactingFormatter
from host.database.schema import games
from tests.discord_play.room import private_text


@pytest.fixture
def engine(server):
    return server.env.bot.host.store.engine


async def test_a_garbled_game_says_so_and_its_channel_plays_on(server, room, ann, engine):
    if engine.name != "sqlite":
        pytest.skip("PostgreSQL stores only valid text")
    await room.command(ann, "start", mode="solo")
    with closing(sqlite3.connect(engine.url.database)) as connection, connection:
        connection.execute("UPDATE games SET snapshot = CAST(x'7bff' AS TEXT), pending = 1")
    await server.restart()
    assert "saved data is damaged" in private_text(await room.press(ann, "Board"))
    await room.command(ann, "start", mode="solo")
    assert (await room.table()).running


async def test_a_database_that_takes_no_writes_tells_player_and_owner(room, ann, engine, caplog):
    async def read_only(switch):
        async with engine.connect() as connection:
            await connection.exec_driver_sql(f"PRAGMA query_only = {switch}")

    if engine.name != "sqlite":
        pytest.skip("the switch is SQLite's")
    await room.command(ann, "start", mode="solo")
    state = await room.state()
    word = (await room.words(state.team))[0]
    await read_only("ON")
    for result in (await room.press(ann, word), await room.command(ann, "guess", word=word)):
        assert "cannot write to my database" in private_text(result)
    assert caplog.text.count("Parlour may write there") == 1
    caplog.clear()
    await read_only("OFF")
    await room.server.env.advance_time(11)
    await room.press(ann, word)
    assert len((await room.state()).revealed) == len(state.revealed) + 1


async def test_a_logged_error_shows_where_it_was_and_no_secret(room, ann, engine):
    await room.command(ann, "start", mode="solo")
    answer = (await room.state()).cards[0]
    try:
        try:
            async with engine.begin() as connection:
                await connection.execute(games.insert().values(id="x", snapshot={"key": answer}))
        except sql.exc.IntegrityError as error:
            assert "'key'" not in str(error) and '"key"' not in str(error)
            raise KeyError(answer) from error
    except KeyError as error:
        text = "POST /webhooks/7/sesame?wait=1 as to.ken with pass word"
        record = logging.makeLogRecord({"msg": text, "exc_info": (KeyError, error, None)})
    logged = RedactingFormatter(["to.ken", "pass word"]).format(record)
    assert not any(secret in logged for secret in (repr(answer), "sesame", "to.ken", "pass word"))
    assert "Failing row" not in logged
    assert "IntegrityError in: INSERT INTO games" in logged
    assert "raise KeyError(answer) from error" in logged
