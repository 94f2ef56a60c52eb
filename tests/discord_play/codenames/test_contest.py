"""The clue contest: entering, voting, the winners, and a moderator's removal."""

import datetime
import json

import pytest

from cogs.codenames.contest.daily import ContestDays
from engines.codenames.ai.languages import Languages
from engines.codenames.contest.game import ClueContest
from engines.codenames.contest.results import Entrant
from engines.codenames.contest.rules import Entry
from engines.stored import to_json
from host.database.connections import execute
from host.database.schema import games
from host.records.dailies import own_result, results_of_day
from host.storage.shelf import Item
from tests.discord_play.codenames.test_clue_form import filled_in
from tests.discord_play.community.test_privacy import delete, exported, naming
from tests.discord_play.conftest import Server
from tests.discord_play.room import answer_of, controls_of, labels_of, private_text, text_of
from tests.discord_play.running import DAY, HOUR, go_down, manager_of, settings
from tests.engines.codenames.test_contest import CONTEST

FIRST = datetime.date(2026, 1, 1)  # the simulated clock starts at its midnight, in UTC
VOTE = "See entries and vote"


@pytest.fixture(autouse=True)
async def stored_key(server):
    shelf = server.env.bot.host.store.shelf
    await shelf.add("contest:dailies", [Item(str(FIRST), to_json(CONTEST))])


def now_shown(room, person, message):
    return next(m for m in room.channel.history(viewer=person) if m.id == message.id)


async def page_of(room, person, **options):
    return answer_of(await room.command(person, "contest", **options)).message


async def submit(person, message, word, count, label="Enter clue"):
    form = await person.click(message, label=label)
    return await person.submit_modal(form, {"word": word, "count": str(count)})


async def enter(room, person, word, count, **options):
    page = await page_of(room, person, **options)
    await submit(person, page, word, count)
    return now_shown(room, person, page)


async def press(person, message, label):
    return answer_of(await person.click(message, label=label)).message


def options_of(message):
    [select] = [control for control in controls_of(message) if hasattr(control, "options")]
    return {option.label: option.value for option in select.options}


async def pick(room, person, message, label):
    await room.choose(person, message, [options_of(message)[label]])
    return now_shown(room, person, message)


async def vote(room, person, clue):
    return await pick(room, person, await press(person, await page_of(room, person), VOTE), clue)


async def ranks(room):
    store = room.server.env.bot.host.store
    results = await results_of_day(store, room.place.guild_id, "contest", FIRST)
    return [(result.name, result.points) for result in results if result.rank]


async def test_refusals_cost_nothing_and_then_there_is_one_entry_anywhere(server, room, ann):
    page = await page_of(room, ann)
    assert "PLANT, TOAST" in page.content and "LEAF" not in page.content and page.attachments
    assert "Enter clue" in private_text(await room.command(ann, "clue", word="forest", count=2))
    late_form = await ann.click(page, label="Enter clue")
    refused = {
        ("trees", "2"): "form of TREE",
        ("forest", "0"): "from 1 to 9",
        ("forest", "lots"): "from 1 to 9",
        ("big forest", "2"): "one word",
        ("xqzvt", "2"): "does not know XQZVT",
        ("<@1> **a**", "2"): "without symbols",
        ("forrrest", "two"): "Did you mean FOREST",
    }
    for typed, reason in refused.items():
        refusal = answer_of(await submit(ann, page, *typed)).message
        assert reason in refusal.content and "cost you nothing" in refusal.content
        assert tuple(filled_in(await ann.click(refusal, label="Edit clue"))) == typed
    await server.restart()
    await ann.click(refusal, label="Enter FOREST 2")
    result = now_shown(room, ann, refusal).content
    assert "TREE" in result and "OAK" in result and "4 of 10 points" in result
    assert "Streak: 1 day" in result and "LEAF" not in result
    again = await ann.submit_modal(late_form, {"word": "pizza", "count": "3"})
    assert "already entered" in private_text(again)
    in_dm = await page_of(server.dm(ann.user), ann.user)
    assert "FOREST 2" in in_dm.content and "Enter clue" not in labels_of(in_dm)
    assert "just you and the AI" in (await press(ann.user, in_dm, VOTE)).content
    assert await ranks(room) == [("Ann", 4)] and room.messages == []


async def test_no_clue_can_be_tried_out_on_a_pack_of_its_words(room, manager, monkeypatch):
    monkeypatch.setattr(Languages, "detect", lambda *_: "en")  # which would start a model
    monkeypatch.setattr(Languages, "prepare", lambda *_: None)
    words = ("words.txt", "\n".join(CONTEST.key.cards).encode())
    await manager.slash(room.channel, "pack add", name="Copy", file=words)
    started = await room.command(manager, "start", mode="solo", pack="Copy", role="spymaster")
    assert "too like a current clue contest" in private_text(started)


async def test_an_entry_outlives_a_failure_and_a_crash(server, room, ann, monkeypatch, caplog):
    with monkeypatch.context() as patch:
        patch.setattr(ClueContest, "ai_move", lambda *_: 1 / 0)
        page = await enter(room, ann, "forest", 2)
    assert "**FOREST 2** is entered" in page.content and labels_of(page)[0] == "Board"
    assert await ranks(room) == []
    caplog.clear()
    await server.restart()
    await ann.click(page, label="Board")
    assert "4 of 10 points" in now_shown(room, ann, page).content
    assert await ranks(room) == [("Ann", 4)]


async def test_a_day_of_votes_and_its_winners(server, room, manager, ann, ben, cleo, dev):
    await settings(manager, room, daily_channel=room.channel, daily_hour=0)
    await enter(room, ann, "forest", 2)
    await enter(room, ben, "Forest", 1)
    waiting = await page_of(room, cleo)
    assert "own clue first" in (await press(cleo, waiting, "Entries")).content
    await enter(room, cleo, "fart", 2)
    page = await enter(room, dev, "pizza", 2)
    ballot = await press(dev, page, VOTE)
    assert "**||FART||** · **FOREST**\n" in ballot.content
    assert list(options_of(ballot)) == ["F•••", "FOREST"]
    assert not any(name in ballot.content for name in ("Ann", "Ben", "Cleo"))
    assert "Remove an entry" not in labels_of(ballot)
    assert "Your vote: **FOREST**" in (await pick(room, dev, ballot, "FOREST")).content
    await pick(room, dev, ballot, "F•••")
    assert list(options_of(await vote(room, ann, "F•••"))) == ["F•••", "PIZZA"]
    await vote(room, cleo, "PIZZA")
    assert not any(
        word in text_of(room.messages[-1]).upper() for word in ("FOREST", "PIZZA", "LEAF")
    )

    await server.env.advance_time(DAY)
    late = await room.choose(dev, ballot, [options_of(ballot)["FOREST"]])
    assert "Voting ended" in private_text(late)
    recap = text_of(room.messages[-1])
    assert "**Best score**, 4 points\nAnn: FOREST 2 → " in recap and "Dev: PIZZA 2" in recap
    assert "2 votes\nCleo: *a clue kept off this post* 2" in recap and "FART" not in recap
    assert "LEAF 4 → tree, plant, oak, breeze" in recap
    assert "Cleo: ||FART|| 2" in (await press(ben, await page_of(room, ben), "Yesterday")).content


async def test_a_long_list_has_pages(server, room, ann, monkeypatch):
    crowd = {str(n): Entrant("", Entry(f"clue{n:02}", 1), str(n)) for n in range(26)}

    async def entrants(*_):
        return crowd

    page = await enter(room, ann, "forest", 2)
    monkeypatch.setattr(ContestDays, "entrants", entrants)  # 26 real entries take four seconds
    ballot = await press(ann, page, VOTE)
    assert len(options_of(ballot)) == 25 and "Page 1 of 2" in ballot.content
    await ann.click(ballot, label="Next")
    ballot = await pick(room, ann, now_shown(room, ann, ballot), "CLUE25")
    assert "Page 2 of 2" in ballot.content and "Your vote: **CLUE25**" in ballot.content


async def remove(room, moderator, message, label, clue):
    await moderator.click(message, label=label)
    question = await pick(room, moderator, now_shown(room, moderator, message), clue)
    await moderator.click(question, label="Remove")
    return now_shown(room, moderator, question)


async def test_a_moderator_removes_entries_before_entering_and_the_next_day(
    server, room, manager, ann, ben, cleo
):
    await settings(manager, room, daily_channel=room.channel, daily_hour=0)
    for person, word in ((ann, "forest"), (ben, "pizza"), (cleo, "stage")):
        await enter(room, person, word, 2)
    await vote(room, cleo, "PIZZA")
    warning = await press(manager, await page_of(room, manager), "Entries")
    assert "outside streaks and ranks" in warning.content and "PIZZA" not in warning.content
    left = await remove(room, manager, warning, "Look as a moderator", "PIZZA")
    assert list(options_of(left)) == ["FOREST", "STAGE"]
    assert "removed your entry" in (await press(ben, await page_of(room, ben), VOTE)).content
    await delete(manager, room)  # which does not wipe the slate
    assert "You had seen" in (await enter(room, manager, "forest", 2)).content
    assert await ranks(room) == [("Ann", 4), ("Cleo", 0)]

    await server.env.advance_time(DAY)
    winners = await press(manager, await page_of(room, manager), "Yesterday")
    assert "Ann: FOREST" in winners.content and "Nobody voted" in winners.content
    assert "FOREST" in text_of(room.messages[-1]) and "Ann" in text_of(room.messages[-2])
    await remove(room, manager, winners, "Remove an entry", "FOREST")
    assert not any(word in text_of(post) for post in room.messages for word in ("FOREST", "Ann"))
    assert await ranks(room) == [("Cleo", 0)]


async def test_a_late_entry_keeps_a_streak_and_changes_no_named_winner(
    server, room, manager, ann, ben, cleo
):
    await settings(manager, room, daily_channel=room.channel, daily_hour=0)
    await enter(room, ann, "pizza", 1)
    overnight, _ = await page_of(room, ben), await page_of(room, cleo)
    await server.env.advance_time(DAY + HOUR)
    named = text_of(room.messages[-1])
    assert "not in this server's ranks" in private_text(await submit(ben, overnight, "forest", 2))
    in_dm = await enter(server.dm(cleo.user), cleo.user, "forest", 2, date="yesterday")
    for page in (now_shown(room, ben, overnight), in_dm):
        assert "4 of 10 points" in page.content and "Streak: 1 day" in page.content
    assert (await ranks(room), text_of(room.messages[-1])) == ([("Ann", 2)], named)


async def test_an_entry_played_after_a_restart_reaches_the_post_and_a_damaged_one_spares_it(
    server, room, manager, ann, ben, monkeypatch, caplog
):
    await settings(manager, room, daily_channel=room.channel, daily_hour=0)
    await enter(room, ben, "pizza", 1)
    with monkeypatch.context() as patch:
        patch.setattr(ClueContest, "ai_move", lambda *_: 1 / 0)
        await enter(room, ann, "forest", 2)
        await server.restart()
    caplog.clear()
    host = server.env.bot.host
    [waiting] = await host.store.unfinished_of("contest", ann.id)
    with server.env._bot_scope():
        host.take_up(waiting.id)  # as start-up does, but after the post has been looked at
    await server.env.settle()
    assert "**1st** Ann" in room.messages[-1].content
    await execute(
        host.store.engine, games.update().where(games.c.id == waiting.id).values(snapshot={})
    )
    await server.env.advance_time(DAY)
    assert "Ben: PIZZA 1" in text_of(room.messages[-1])


async def test_a_clue_learned_further_east_does_not_rank_in_the_west(
    server, room, manager, ann, cleo, dev
):
    await settings(manager, room, daily_channel=room.channel, daily_hour=0)
    elsewhere = Server(server.env)
    west = elsewhere.room()
    await settings(manager_of(elsewhere), west, time_zone="Honolulu")
    await enter(room, ann, "forest", 2)
    await server.env.advance_time(DAY + HOUR)

    reader, copier, honest = cleo, dev, manager
    await press(reader, await page_of(room, reader), "Yesterday")
    await delete(reader, room)
    for person, word in ((reader, "pizza"), (copier, "leaf"), (honest, "pizza")):
        await page_of(room, person)
        await enter(west, elsewhere.guild.add_member(person.user), word, 2)
    assert await ranks(west) == [("Max", 4)]
    await page_of(room, honest, date="yesterday")
    assert await ranks(room) == [("Ann", 4)]


async def test_the_archive_shows_the_ai_clue_at_once_and_the_future_is_refused(server, room, ann):
    assert "still to come" in private_text(await room.command(ann, "contest", date="tomorrow"))
    await server.env.advance_time(3 * DAY)
    page = await enter(room, ann, "forest", 2, date=str(FIRST))
    assert "From the archive" in page.content and "LEAF 4" in page.content
    assert "Nobody here entered" in (await press(ann, page, "Winners")).content
    assert (await own_result(server.env.bot.host.store, "contest", ann.id, FIRST)).points == 4
    assert await ranks(room) == []


async def test_entries_and_votes_are_exported_and_deleted(server, room, manager, ann, ben, cleo):
    for person, word in ((ann, "woodland"), (ben, "pizza"), (cleo, "forest")):
        await enter(room, person, word, 2)
    for person, clue in ((ann, "PIZZA"), (ben, "WOODLAND"), (cleo, "PIZZA")):
        await vote(room, person, clue)
    copy = await exported(ann, room)
    assert json.loads(copy)["games"][0]["moves"][0]["word"] == "woodland"
    assert "favourite-votes" in copy and "pizza" not in copy and "leaf" not in copy
    await delete(ann, room)
    assert list(options_of(await press(ben, await page_of(room, ben), VOTE))) == ["FOREST"]
    assert "Enter clue" not in labels_of(await page_of(room, ann))
    await go_down(server, 4 * DAY)
    assert not await naming(server, "woodland", str(ann.id))
    assert await naming(server, "favourite-votes")
    await delete(manager, room, "Delete this server's data")
    assert not await naming(server, "favourite-votes") and await ranks(room) == []


async def test_old_votes_go_and_the_best_score_stays(server, room, ann, ben):
    await enter(room, ann, "forest", 2)
    await enter(room, ben, "pizza", 1)
    await vote(room, ann, "PIZZA")
    await go_down(server, 31 * DAY)
    assert not await naming(server, "favourite-votes")
    winners = await press(ann, await page_of(room, ann, date="#1"), VOTE)
    assert "Ann: FOREST 2" in winners.content and "❤️" not in winners.content
