import asyncio
import threading
from dataclasses import replace

import pytest

from cogs.connections import daily
from cogs.core.dailies.dates import today_in_utc
from tests.discord_play.room import answer_of, controls_of, labels_of, private_text, text_of

DAY = 24 * 3600
TYPED = """\
KITCHEN TOOLS: WHISK, LADLE, TONGS, GRATER
MOVE QUICKLY: DART, BOLT, DASH, ZIP
FRUIT: PEAR, PLUM, MANGO, LEMON
___ BOARD: CHESS, SURF, CLIP, KEY
"""
WORDS = ", ".join(line.split(": ")[1] for line in TYPED.splitlines())


async def groups_of(room):
    return [group.words for group in (await room.state()).puzzle.groups]


async def tap_in(room, person, words):
    for word in words:
        await room.press(person, word)
    return await room.press(person, "Submit")


async def todays_groups(server):
    host = server.env.bot.host
    with server.env.time_context():
        return [
            g.words
            for g in (
                await server.env.bot.features["connections"].daily.puzzle(today_in_utc(host))
            ).groups
        ]


def uploads(server):
    return sum("'filename': 'board.png'" in str(r.json) for r in server.env.http_requests)


async def test_two_people_solve_a_shared_board_across_a_restart(server, room, ann, ben):
    await room.command(ann, "start")
    groups, drawn = await groups_of(room), uploads(server)
    await room.press(ben, groups[1][0])
    for word in (*groups[0][:3], groups[3][0]):
        await room.press(ann, word)
    assert uploads(server) == drawn > 0
    assert f"Ben: {groups[1][0]}" in room.messages[-1].content
    await server.restart()
    await room.press(ann, "Submit")
    assert "One away" in room.messages[-1].content
    assert "Mistakes left: **3**" in text_of(room.board)
    assert room.board.embeds[0].footer.text == "🤏 One away · 3 mistakes left · Connections"
    await tap_in(room, ann, [groups[3][0], groups[0][3]])
    assert labels_of(room.messages[-1])[:4] == list(groups[0])
    assert all(button.disabled for button in controls_of(room.messages[-1])[:4])
    await tap_in(room, ben, groups[1][1:])
    for words in groups[2:]:
        await room.command(ben, "guess", words=", ".join(words).lower())
    assert "Solved, with 1 mistake" in text_of(room.board)
    assert "🟨🟨🟨🟪\n🟨🟨🟨🟨\n🟩🟩🟩🟩\n🟦🟦🟦🟦\n🟪🟪🟪🟪\nNo hints" in room.messages[-1].content
    await room.press(ann, "New puzzle")
    assert (await groups_of(room))[0] != groups[0]


async def test_four_mistakes_lose_and_bad_guesses_cost_nothing(room, ann):
    await room.command(ann, "start")
    wrong = [", ".join(column) for column in zip(*await groups_of(room), strict=True)]
    assert "Wrong" in private_text(await room.command(ann, "guess", words=wrong[0]))
    for words, cause in (
        (wrong[0], "already been guessed"),
        (wrong[1].rpartition(",")[0], "that is 3"),
        (wrong[1] + "**zz", "no tile"),
    ):
        assert cause in private_text(await room.command(ann, "guess", words=words))
    assert "Select four" in private_text(await room.press(ann, "Submit"))
    assert (await room.state()).players.mistakes == 1
    for words in wrong[1:]:
        await room.command(ann, "guess", words=words)
    assert "Out of guesses" in text_of(room.board)
    assert all(w in text_of(room.board) for words in await groups_of(room) for w in words)


async def test_hints_tell_more_each_time_and_shuffle_moves_the_tiles(room, manager):
    await room.command(manager, "import", file=("mine.txt", TYPED.encode()))
    await room.command(manager, "start", puzzle="1")
    told = [private_text(await room.command(manager, "hint")) for _ in range(4)]
    assert ["KITCHEN TOOLS" in hint for hint in told] == [False, True, True, False]
    assert ["TONGS" in hint for hint in told] == [False, False, True, False]
    before = labels_of(room.messages[-1])
    await room.press(manager, "Shuffle")
    assert before != labels_of(room.messages[-1])
    assert sorted(before) == sorted(labels_of(room.messages[-1]))


async def test_the_daily_is_private_resumes_anywhere_and_posts_only_its_grid(
    server, room, ann, ben
):
    shown = answer_of(await room.command(ann, "daily"))
    groups = await todays_groups(server)
    assert "Parlour #1" in text_of(shown.message)
    for label in (*groups[0], "Submit", "Hint"):
        await ann.click(shown.message, label=label)
    assert room.messages == []
    await server.restart()

    elsewhere = server.room("elsewhere", "connections")
    await elsewhere.command(ben, "start")
    resumed = answer_of(await elsewhere.command(ann, "daily")).message
    assert labels_of(resumed)[:4] == list(groups[0])
    for words in groups[1:]:
        last = await elsewhere.command(ann, "guess", words=", ".join(words))
    assert (await elsewhere.state()).players.guesses == ()
    grid = last.followups[-1]
    assert not grid.ephemeral
    assert "🟪🟪🟪🟪\n💡 1 hint" in grid.content
    assert not any(word in grid.content for words in groups for word in words)
    again = answer_of(await room.command(ann, "daily")).message
    assert (labels_of(again)[:-1], "Streak: 1 day" in again.content) == (["Board as text"], True)
    assert "Mistakes left: **4**" in private_text(await room.command(ben, "daily"))


async def test_a_daily_begun_before_midnight_is_finished_after_and_the_streak_runs_on(
    server, room, ann
):
    for expected in ("1 day", "2 days", None, "1 day"):
        if expected:
            await room.command(ann, "daily")
        groups = await todays_groups(server)
        await server.env.advance_time(DAY)
        assert await todays_groups(server) != groups
        for words in groups if expected else ():
            await room.command(ann, "guess", words=", ".join(words))
        if expected:
            assert room.messages[-1].content.endswith(f"🔥 {expected}")


async def test_a_dealt_daily_outlives_a_change_to_the_bank_and_is_never_solved(
    server, room, ann, monkeypatch
):
    await room.command(ann, "daily")
    groups, deal = await todays_groups(server), daily.daily_puzzle
    monkeypatch.setattr(daily, "daily_puzzle", lambda day: deal(day.replace(year=2040)))
    assert await todays_groups(server) == groups
    words = [word for words in groups for word in words]
    told = await room.command(
        ann, "solve", words=", ".join(f'"{w}"' for w in [*words[:-1], "decoy"])
    )
    assert "daily" in private_text(told)


async def test_a_race_shows_both_grids_and_other_channels_play_while_it_thinks(server, room, ann):
    store, thinking, go_on = server.env.bot.host.store, threading.Event(), threading.Event()
    game, seen = store.kinds["connections"], []

    def slow_guesser(words, history):
        seen.append(words)
        thinking.set()
        go_on.wait(60)
        return game.guesser(words, history)

    other = server.room("other")
    await other.command(ann, "start", mode="solo")
    store.kinds["connections"] = replace(game, guesser=slow_guesser)
    await room.command(ann, "race")
    *first, last = await groups_of(room)
    for words in first:
        await room.command(ann, "guess", words=", ".join(words))
    finishing = asyncio.create_task(room.command(ann, "guess", words=", ".join(last)))
    await asyncio.to_thread(thinking.wait, 60)
    host, elsewhere = server.env.bot.host, await other.table()
    await host.change(elsewhere.id, lambda table: replace(table, notice="Still here."))
    await host.drawn(elsewhere)
    assert "Still here." in text_of(other.controls)
    go_on.set()
    await finishing
    assert "**The solver**" in room.messages[-1].content
    assert (
        "You beat the solver" in room.messages[-1].content or "A draw" in room.messages[-1].content
    )
    assert list(seen[0]) == sorted(seen[0])


async def test_importing_takes_a_manager_reports_skips_and_adds_nothing_twice(
    server, room, ann, manager
):
    file = ("mine.txt", (TYPED + "\n" + TYPED.replace("ZIP", "KEY")).encode("utf-16"))
    assert "Manage Server" in private_text(await room.command(ann, "import", file=file))
    told = private_text(await room.command(manager, "import", file=file))
    assert "Added 1 puzzle" in told
    assert "KEY is repeated" in told
    assert "Added 0 puzzles" in private_text(await room.command(manager, "import", file=file))
    [offer] = await ann.autocomplete(room.channel, "connections start", "puzzle", "")
    await room.command(ann, "start", puzzle=offer["value"])
    assert "WHISK" in labels_of(room.messages[-1])
    stranger = server.env.create_user("Sam")
    assert "no puzzle" in private_text(await stranger.slash("connections start", puzzle="1"))


async def test_a_puzzle_written_in_a_form_keeps_its_draft_and_bars_its_author(room, ann, ben):
    lines = dict(zip("0123", TYPED.replace("PEAR, PLUM", "ᚠ, @everyone").splitlines(), strict=True))
    form = await room.command(ann, "create")
    refused = answer_of(await ann.submit_modal(form, {**lines, "0": "TOOLS: whisk, ladle"}))
    form = await ann.click(refused.message, label="Edit it")
    assert "MOVE QUICKLY" in str(form.modal)
    await ann.submit_modal(form, {**lines, "title": "**Lunch**"})
    await room.press(ann, "Play")
    assert "You wrote this" in private_text(await room.press(ann, "ᚠ"))
    assert "already open" in private_text(await room.command(ben, "start"))
    assert "being played" in private_text(
        await room.command(ben, "solve", puzzle="**lunch** by Ann")
    )
    await room.press(ben, "ᚠ")
    assert not any(message.attachments for message in room.messages)  # text, never empty boxes
    assert "@everyone" not in "".join(map(text_of, room.messages)).lower()


@pytest.mark.parametrize("strategy", ["posterior", "profiles"])
async def test_solve_plays_a_stored_puzzle_behind_spoilers(room, manager, strategy):
    await room.command(manager, "import", file=("mine.txt", TYPED.encode()))
    told = private_text(await room.command(manager, "solve", puzzle="1", strategy=strategy))
    *guesses, verdict = told.splitlines()
    assert len(guesses) >= 4
    assert all(line.count("||") == 2 for line in guesses)
    assert "Correct" in told
    assert verdict.startswith("The solver")


async def test_solve_takes_feedback_on_bare_words_and_undoes_a_contradiction(server, room, ann):
    shown = answer_of(await room.command(ann, "solve", words=WORDS))
    first = shown.message.content
    await ann.click(shown.message, label="Wrong")
    assert first not in shown.message.content
    await server.restart()
    await ann.click(shown.message, label="Undo")
    assert shown.message.content == first
    for label in ("Correct", "Correct", "Correct", "One away"):
        await ann.click(shown.message, label=label)
    assert "⚠️" in shown.message.content
    assert labels_of(shown.message) == ["Undo"]
    await ann.click(shown.message, label="Undo")
    await ann.click(shown.message, label="Correct")
    assert "Solved" in shown.message.content


async def test_a_double_tap_on_hint_spends_one(room, ann):
    await room.command(ann, "start")
    controls = room.messages[-1]
    await room.press(ann, "Hint")
    assert "just been given" in private_text(await room.press_stale(ann, controls, "Hint"))
    assert len((await room.state()).hints) == 1


async def test_a_daily_keeps_off_the_shared_board_and_closes_after_a_day(server, room, ann, ben):
    await room.command(ben, "start")
    shown = answer_of(await room.command(ann, "daily")).message
    await room.command(ann, "hint")
    assert (await room.state()).hints == ()
    typo = ", ".join([*(await groups_of(room))[0][:3], "zzz"])
    assert "ZZZ" in private_text(await room.command(ann, "guess", words=typo))
    await server.env.advance_time(2 * DAY)
    assert "has closed" in private_text(await ann.click(shown, label="Shuffle"))


async def test_an_import_shows_what_it_read_and_undo_removes_just_what_it_added(
    server, room, manager
):
    await room.command(manager, "import", file=("first.txt", TYPED.encode()))
    both = f"{TYPED}\n{TYPED.replace('ZIP', 'RACE')}".encode()
    reply = answer_of(await room.command(manager, "import", file=("both.txt", both)))
    sample = private_text(await manager.click(reply.message, label="Check the first"))
    assert "🟨 ||KITCHEN TOOLS: WHISK, LADLE, TONGS, GRATER||" in sample
    await server.restart()
    await manager.click(reply.message, label="Undo")
    assert (reply.message.content, reply.message.components) == ("Undone: removed 1 puzzle.", [])
    [offer] = await manager.autocomplete(room.channel, "connections start", "puzzle", "")
    await room.command(manager, "start", puzzle=offer["value"])
    assert "ZIP" in labels_of(room.messages[-1])
