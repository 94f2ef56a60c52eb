"""Every route to a puzzle's answers, and what it costs."""

import pytest
import sqlalchemy as sql

from host.database.connections import execute, fetch, fetch_column
from host.database.schema import results, shelf, spoilers
from tests.discord_play.connections.test_connections import DAY, TYPED, WORDS, groups_of
from tests.discord_play.room import answer_of, private_text


@pytest.fixture
async def imported(room, manager):
    return answer_of(await room.command(manager, "import", file=("mine.txt", TYPED.encode())))


async def finish(room, *people):
    """They take turns at the groups that are left. Returns everybody's result by name."""
    left = (await groups_of(room))[len((await room.state()).players.levels_found) :]
    for turn, words in enumerate(left):
        await room.command(people[turn % len(people)], "guess", words=", ".join(words))
    table = await room.table()
    query = sql.select(results).where(results.c.game_id == table.id)
    rows = await fetch(room.server.env.bot.host.store.engine, query)
    return {table.player(row["user_id"]).name: row["result"] for row in rows}


async def play_elsewhere(server, person, puzzle="1"):
    room = server.room(kind="connections")
    await room.command(person, "start", puzzle=puzzle)
    told = "Unranked" in room.messages[-1].content
    [result] = (await finish(room, person)).values()
    assert told == ("Unranked" in room.messages[-1].content) == (result == "unranked")
    return result


async def test_a_replay_is_unranked_for_all_who_were_there_and_nobody_else(
    server, room, imported, manager, ann, ben, cleo, dev
):
    await room.command(ann, "start", puzzle="1")
    await room.press(ben, "ZIP")
    await ben.click(answer_of(await room.press(ben, "More")).message, label="End game")
    await room.command(ben, "start", puzzle="1")
    assert "shown here before" in room.messages[-1].content
    assert await finish(room, cleo) == {"Cleo": "unranked"}
    assert [await play_elsewhere(server, dev) for _ in range(2)] == ["won", "unranked"]
    assert await play_elsewhere(server, ann) == "unranked"

    ending = server.room(kind="connections")
    await ending.command(ann, "start", puzzle="1")
    await ending.command(manager, "end")  # without ever sitting down
    near = TYPED.replace("ZIP", "RACE").lower().encode()
    await room.command(manager, "import", file=("copy.txt", b"Puzzle 2\n" + near))
    assert await play_elsewhere(server, manager, "2") == "unranked"


async def test_looking_costs_only_the_one_who_looks_until_they_guess_for_others(
    server, room, imported, ann, ben, cleo, dev
):
    other = server.room(kind="connections")
    await room.command(ann, "start", puzzle="1")
    await room.command(ben, "guess", words="whisk, ladle, tongs, grater")
    await other.command(ben, "start", puzzle="1")
    await other.command(ben, "hint")
    await other.command(ben, "end")
    assert "||" in private_text(await other.command(cleo, "solve", puzzle="1"))
    await room.press(cleo, "Shuffle")
    assert "Ben and Cleo, having met this puzzle before. If they guess" in room.messages[-1].content
    assert await finish(room, ann) == {"Ann": "won", "Ben": "unranked", "Cleo": "unranked"}

    third = server.room(kind="connections")
    await third.command(dev, "start", puzzle="1")
    assert await finish(third, dev, cleo) == {"Dev": "unranked", "Cleo": "unranked"}
    assert "has played for you" in third.messages[-1].content


async def test_the_solver_refuses_a_player_anywhere_and_unranks_a_stranger(server, room, ann, ben):
    other = server.room(kind="connections")
    await room.command(ann, "start")
    await finish(room, ann)
    engine = server.env.bot.host.store.engine
    assert await fetch(engine, sql.select(spoilers)) == []

    await room.command(ann, "race")
    assert "A race" in room.messages[-1].content
    assert room.board.embeds[0].footer.text.endswith("Connections race")
    words = sorted(word.lower() for words in await groups_of(room) for word in words)
    most = ", ".join([*words[:10], *(f"decoy {n}" for n in range(6))])
    assert "played by you" in private_text(await other.command(ann, "solve", words=most))
    assert "played here" in private_text(await room.command(ben, "solve", words=most))
    begun = answer_of(await other.command(ben, "solve", words=most)).message
    await room.press(ben, words[0].upper())
    assert "**Unranked:** Ben" in room.messages[-1].content
    assert "played by you" in private_text(await ben.click(begun, label="Wrong"))
    assert await fetch_column(engine, sql.select(spoilers.c.user_id)) == [ben.id]


async def test_the_solver_takes_a_past_or_future_daily_which_then_does_not_rank(server, room, ann):
    daily = server.env.bot.features["connections"].daily
    await server.env.advance_time(5 * DAY)
    await room.command(ann, "daily")
    [today] = await daily.host.store.unfinished_of("connections", ann.id)

    async def solve(days):
        day = today.state.puzzle.date
        puzzle = await daily.puzzle(day.fromordinal(day.toordinal() + days))
        return private_text(await room.command(ann, "solve", words=", ".join(puzzle.words)))

    assert "current daily" in await solve(-1)
    assert all(["Try" in await solve(days) for days in (-3, 2)])
    await server.env.advance_time(2 * DAY)
    assert "Unranked" in private_text(await room.command(ann, "daily"))
    shown = answer_of(await room.command(ann, "daily", date="#1")).message
    assert "Parlour #1 · 📚 archive" in shown.content


async def test_checking_an_import_editing_and_writing_are_seeing(
    server, room, imported, manager, ann
):
    assert not any(word in imported.message.content for word in WORDS.split(", "))
    await manager.click(imported.message, label="Check the first")
    assert await play_elsewhere(server, manager) == "unranked"

    lines = dict(zip("0123", TYPED.splitlines(), strict=True))
    refused = await ann.submit_modal(await room.command(ann, "create"), lines)
    assert "already here" in private_text(refused)
    assert await play_elsewhere(server, ann) == "unranked"

    await execute(server.env.bot.host.store.engine, spoilers.delete())
    await room.command(manager, "edit", puzzle="1")
    assert await play_elsewhere(server, manager) == "unranked"


async def test_games_from_before_answers_were_tracked_count_as_seen(server, room, imported, ann):
    assert await play_elsewhere(server, ann) == "won"
    untracked = spoilers.delete(), shelf.delete().where(shelf.c.scope == "earlier-games")
    await execute(server.env.bot.host.store.engine, *untracked)
    await server.restart()
    assert await play_elsewhere(server, ann) == "unranked"
