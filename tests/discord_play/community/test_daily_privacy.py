"""The dailies' data: its export, its deletion, and that deleting is no way to a rank."""

import json

from tests.discord_play.codenames.test_contest import FIRST, enter, stored_key, vote
from tests.discord_play.community.test_privacy import delete, exported, naming, solve_daily
from tests.discord_play.community.test_statistics import shown
from tests.discord_play.connections.test_connections import todays_groups
from tests.discord_play.room import answer_of
from tests.discord_play.running import DAY

__all__ = ["stored_key"]


async def test_entries_votes_and_results_are_exported_and_deleted(server, room, ann, manager):
    zed, puzzles = server.member("Zedrique"), server.room("puzzles", "connections")
    for person, clue in ((zed, "orchard"), (ann, "ocean")):
        await enter(room, person, clue, 2)
        await solve_daily(server, puzzles, person)
    await vote(room, zed, "OCEAN")
    await vote(room, ann, "ORCHARD")
    text = await exported(zed, room)
    data = json.loads(text)
    assert sorted((d["kind"], d["date"], d["standing"]) for d in data["dailies"]) == [
        ("connections", str(FIRST), "ranked"),
        ("contest", str(FIRST), "ranked"),
    ]
    assert [one["guild_id"] for one in data["dailies_counted_in"]] == [str(server.guild.id)] * 2
    assert ([one["name"] for one in data["votes"]], data["written"]) == ([str(FIRST)], [])
    assert ("orchard" in text.lower(), "Ann" in text, str(ann.id) in text) == (True, False, False)

    await delete(zed, room)
    assert await naming(server, zed.name) == set()
    assert await naming(server, zed.id) <= {"games", "traces", "spoilers"}
    assert "1 player ranked" in await shown(ann, room, "leaderboard", game="dailies")
    await delete(manager, room, "Delete this server's data")
    assert await naming(server, server.guild.id) == {"servers"}
    assert (await shown(ann, room, "stats")).count("🔥 **1 day**") == 2
    await server.env.advance_time(4 * DAY)
    assert await naming(server, zed.id, "orchard", "ORCHARD") == set()


async def test_deleting_forgets_no_hint_and_no_look_at_the_entries(server, room, ann, manager):
    await enter(room, ann, "ocean", 2)
    page = answer_of(await room.command(manager, "contest")).message
    refusal = answer_of(await manager.click(page, label="Entries")).message
    await manager.click(refusal, label="Look as a moderator")
    assert json.loads(await exported(manager, room))["answers_seen"] == [
        {"answers": f"contest:{FIRST}"}
    ]
    puzzles = server.room("puzzles", "connections")
    await puzzles.command(manager, "daily")
    await puzzles.command(manager, "hint")
    await delete(manager, room)
    assert "outside streaks and ranks" in (await enter(room, manager, "orchard", 2)).content
    first, second, *_ = await todays_groups(server)
    for stray in second:
        await puzzles.command(manager, "guess", words=", ".join((*first[:3], stray)))
    dailies = json.loads(await exported(manager, room))["dailies"]
    assert sorted(one["standing"] for one in dailies) == ["assisted", "unranked"]
    await server.env.advance_time(4 * DAY)
    assert await naming(server, f"contest:{FIRST}") == set()


async def test_deleting_does_not_forget_a_near_copy_of_todays_puzzle(server, ann):
    room, groups = server.room(kind="connections"), await todays_groups(server)
    copy = [*groups[:3], ("ZQA", "ZQB", "ZQC", "ZQD")]
    form = {str(n): f"GROUP {n}: {', '.join(words)}" for n, words in enumerate(copy)}
    await ann.submit_modal(await room.command(ann, "create"), form)
    assert "answers of theirs that you have seen" in await delete(ann, room)
    await solve_daily(server, room, ann)
    assert [one["standing"] for one in json.loads(await exported(ann, room))["dailies"]] == [
        "unranked"
    ]
