"""`/daily`, the way from one daily to the next, and the archive."""

import datetime
import re

import pytest

from cogs.core.dailies.dates import read_day
from engines.days import FIRST_DAY
from engines.game import Refusal
from render.text import escape, ordinal
from tests.discord_play.codenames.test_contest import submit
from tests.discord_play.codenames.test_daily import Sitting
from tests.discord_play.community.dailies import groups_of, solve
from tests.discord_play.community.test_privacy import delete
from tests.discord_play.room import answer_of, labels_of, private_text, text_of
from tests.discord_play.running import DAY, HOUR, go_down, now, settings


@pytest.fixture
def room(server):
    return server.room(kind="connections")


async def hub(room, person):
    return answer_of(await person.slash(room.channel, "daily")).message


def day(number):
    return FIRST_DAY + datetime.timedelta(number - 1)


async def test_each_daily_leads_to_the_next_and_the_last_to_the_hub(server, room, ann):
    guide = answer_of(await ann.slash(room.channel, "help")).message
    assert guide.content.index("/daily") < guide.content.index("spymaster")
    first = answer_of(await ann.click(guide, label="Today's dailies")).message
    assert first.content.count("Not begun") == 3 and not first.embeds
    await ann.click(first, label="Play Daily Codenames")
    assert "Resume Daily Codenames" in labels_of(await hub(room, ann))
    sitting = Sitting(room, ann)
    await sitting.finish()
    contest = answer_of(await sitting.press("Next: Clue contest"))
    clue = (await server.env.bot.features["contest"].daily.contest(FIRST_DAY)).ai_entry
    await submit(ann, contest.message, clue.word, clue.count)
    await sitting.press("Next: Connections")
    await solve(room, ann)
    last = answer_of(await sitting.press("My dailies")).message
    assert last.content.count("🔥 1 day") == last.content.count("**1st** of 1 here") == 3
    assert "Solved" in private_text(await ann.click(last, label="Connections result"))


async def test_opening_it_has_what_was_played_elsewhere_count_here(server, room, ann, ben, cleo):
    dm, groups = server.dm(ann.user, "connections"), await groups_of(room)
    await dm.command(ann.user, "daily")
    await dm.command(ann.user, "guess", words=", ".join(group.words[0] for group in groups))
    await solve(dm, ann.user)
    in_dm = answer_of(await ann.user.slash("daily")).message
    assert "❌🟨🟩🟦🟪 · 8 pts\n" in in_dm.content and "Ranks" not in labels_of(in_dm)
    for person in (cleo, ben):
        await room.command(person, "daily")
        if person is cleo:
            await room.command(person, "hint")
        await solve(room, person)
    assert "**1st** of 1 here" in (await hub(room, ben)).content
    assert "unranked: hint" in (await hub(room, cleo)).content
    hers = answer_of(await ann.slash(room.channel, "daily"))
    assert "**2nd** of 2 here" in hers.message.content
    await ann.click(hers.message, label="Ranks")
    assert re.search(r"1st\*\* Ben.*\n.*2nd\*\* Ann.*\n-# Cleo.*unranked", hers.message.content)
    await ann.click(hers.message, label="This week")
    assert "**2nd** Ann · 8 points" in hers.message.content and "Cleo" not in hers.message.content
    await ann.click(hers.message, label="My dailies")
    assert "New dailies" in hers.message.content


async def test_it_tells_of_a_streak_at_stake_and_of_one_that_has_ended(server, room, ann):
    await room.command(ann, "daily")
    await solve(room, ann)
    await server.env.advance_time(DAY)
    await room.command(ann, "daily")
    await server.env.advance_time(DAY)
    shown = await hub(room, ann)
    assert "keep your streak of 1 day" in shown.content and "ended" not in shown.content
    assert "Parlour #2" in private_text(
        await ann.click(shown, label="Finish yesterday's Connections")
    )
    await solve(room, ann, day(2))
    assert "🔥 2 days" in (await hub(room, ann)).content
    await server.env.advance_time(DAY)
    await room.command(ann, "daily", date="yesterday")
    await solve(room, ann, day(3))
    shown = await hub(room, ann)
    assert "Your streak of 2 days has ended" in shown.content and "🔥" not in shown.content


async def test_the_countdown_ends_at_midnight_on_days_of_23_and_25_hours(server, room, manager):
    await settings(manager, room, time_zone="Madrid")
    for month, date, utc_hour, hours in [(3, 28, 23, 23), (10, 24, 22, 25)]:
        midnight = datetime.datetime(2026, month, date, utc_hour, tzinfo=datetime.UTC).timestamp()
        await go_down(server, midnight + 1 - now(server))
        assert f"<t:{midnight + hours * HOUR:.0f}:R>" in (await hub(room, manager)).content


async def test_a_game_that_closed_shows_no_answers_and_goes_on_as_archive(server, room, ann):
    groups = await groups_of(room)
    await room.command(ann, "daily")
    old = answer_of(await room.command(ann, "guess", words=", ".join(g.words[0] for g in groups)))
    await server.env.advance_time(4 * DAY)
    assert "closed" in private_text(await ann.click(old.message, label="Board as text"))
    assert "closed unfinished" in old.message.content and not old.message.attachments
    seen = "".join(map(text_of, room.channel.history(viewer=ann)))
    assert not any(f"**{escape(group.name)}**" in seen for group in groups)
    again = private_text(await room.command(ann, "daily", date="1 Jan"))
    assert "archive" in again and "Mistakes left: **3**" in again
    await solve(room, ann)
    done = answer_of(await room.command(ann, "daily", date="#1")).message
    assert "archive**\n" in done.content and "Solved, with 1 mistake" in done.content
    assert "Today's Daily Codenames" in labels_of(done) and room.messages == []
    assert "still to come" in private_text(await room.command(ann, "daily", date="tomorrow"))


async def test_after_deleting_their_data_in_mid_game_they_finish_under_their_name(room, ann):
    board = answer_of(await room.command(ann, "daily")).message
    await delete(ann, room)
    assert "In progress" in (await hub(room, ann)).content
    await ann.click(board, label="Shuffle")
    await solve(room, ann)
    assert room.messages[-1].content.startswith("Ann · ")
    await delete(ann, room)
    assert "no result on record" in (await hub(room, ann)).content


async def test_no_grid_is_posted_in_a_channel_that_is_not_for_games(server, room, manager, ann):
    news = server.room("news", "connections")
    await settings(manager, room, add_channel=room.channel)
    assert "games are played in" in private_text(await news.command(ann, "daily"))
    await room.command(ann, "daily")
    await solve(news, ann)
    assert "🔥 1 day" in (await hub(news, ann)).content and news.messages == []


def test_dates_are_read_as_people_type_them():
    today = datetime.date(2027, 1, 2)
    read = {
        " Yesterday": "2027-01-01",
        "#73": "2026-03-14",
        "14/3/2026": "2026-03-14",
        "monday": "2026-12-28",
        "2026-03-14 · Saturday 14 March · #73": "2026-03-14",
        "Jan 1": "2027-01-01",
        "31 December": "2026-12-31",
    }
    assert {typed: str(read_day(typed, today)) for typed in read} == read
    refused = {"none": "not a date", "30 Feb": "not a date", "3/4/2026": "ambiguous", "#0": "begin"}
    for typed, reason in refused.items():
        with pytest.raises(Refusal, match=reason):
            read_day(typed, today)


def test_ranks_have_their_endings():
    ranks = [ordinal(rank) for rank in (1, 2, 3, 4, 11, 12, 21, 103, 113)]
    assert " ".join(ranks) == "1st 2nd 3rd 4th 11th 12th 21st 103rd 113th"
