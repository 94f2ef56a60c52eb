"""SIGKILL for the real process, with a game of every kind under way."""

import contextlib
import shutil
from random import Random

import pytest

from tools.benchmarks.crashes import audit
from tools.benchmarks.crashes.aims import Aim
from tools.benchmarks.crashes.codenames import CodenamesSitting
from tools.benchmarks.crashes.ghost import GhostSitting
from tools.benchmarks.crashes.pictures import PicturesSitting, alt_text_of
from tools.benchmarks.crashes.sitting import ALWAYS
from tools.benchmarks.crashes.trial import TABLES, Trial
from tools.benchmarks.mock_discord.process import running


@pytest.fixture
async def trial(mock, home):
    async with contextlib.aclosing(Trial(mock, home, seed=1)) as trial:
        yield trial


async def test_a_move_shown_outlives_a_kill_and_counts_once(trial):
    await trial.crash_in_start_up()
    await trial.crash_in_play(requests=200)
    await trial.crash_in_play()
    tally = await trial.finish()
    assert tally.faults == []
    assert tally.games >= len(TABLES) and tally.moves.total() > 0
    assert tally.ai_turns_resumed == tally.ai_turns
    assert tally.deadlines_resumed == tally.deadlines > 0


async def test_the_check_notices_a_database_that_has_gone_back_in_time(trial, home, tmp_path):
    await trial.crash_in_play(requests=60)
    (earlier := tmp_path / "earlier").mkdir()
    audit.copy_database(trial.database, earlier)
    await trial.crash_in_play(requests=200)
    for file in home.glob(f"{trial.database.name}-???"):
        file.unlink()
    shutil.copytree(earlier, home, dirs_exist_ok=True)
    tally = await trial.finish(quiet=False)
    assert len({loss.partition(",")[0] for loss in tally.lost}) > len(TABLES) // 2


async def test_the_check_notices_a_duplicate_message_and_a_dailys_missing_result(mock, trial):
    def results():
        messages = (m for c in mock.world.channels.values() for m in c.messages.values())
        return [message for message in messages if "Ann · " in message["content"]]

    trial.aims = [Aim("the result", lambda _: bool(results()))]
    await trial.crash_in_play(patience=60)
    await trial.crash_in_play(requests=1)  # by which time the bot has recorded the result as sent
    result = results()[0]
    del mock.world.channels[int(result["channel_id"])].messages[int(result["id"])]
    channel = next(c for c in mock.world.channels.values() if c.showing("Board as text"))
    mock.world.post(channel, channel.showing("Board as text"))
    tally = await trial.finish(quiet=False)
    assert len(tally.duplicates) == 1
    assert tally.dailies_posted_once == tally.dailies - 1
    assert len(tally.faults) == 2 and "daily was not drawn" in tally.faults[1]


async def test_the_check_notices_a_move_that_was_meant_once_and_made_twice(mock):
    channel, ann = mock.world.add_channel(), mock.person("Ann")
    sitting = GhostSitting(channel, ann, ann, Random(0), mode="solo")

    def her_turn_after(moves):
        for message in channel.messages.values():
            sitting.see(message)
        return sitting.made["play S"] == moves and sitting.table_ids and sitting.next_act()

    sitting.meant["play S"] = 1
    async with running(mock):
        await mock.until(lambda: mock.gateway.sessions)
        await ann.slash(channel, "ghost start", mode="solo")
        await mock.until(lambda: her_turn_after(0))
        for moves, doubled in ((1, []), (2, ["play S"])):
            await ann.slash(channel, "ghost play", letter="s")
            await mock.until(lambda moves=moves: her_turn_after(moves))
            assert sitting.doubled == doubled


async def test_the_check_notices_a_lost_guess_an_extra_one_and_another_clue_in_pictures(mock):
    channel, ann = mock.world.add_channel(), mock.person("Ann")
    sitting = PicturesSitting(channel, ann, ann, Random(0), mode="solo")

    def shown():
        for message in channel.messages.values():
            sitting.see(message)
        return sitting

    async with running(mock):
        await mock.until(lambda: mock.gateway.sessions)
        await ann.slash(channel, "pictures start", mode="solo")
        await mock.until(lambda: shown().choose())
        before = dict(sitting.pages["board"])
        assert not sitting.missing_from([before], set(sitting.facts))
        await ann.slash(channel, "pictures guess", card=7)
        await mock.until(lambda: shown().made)
    assert sitting.doubled == ["guess 7"]
    assert not sitting.missing_from(channel.messages.values(), set(sitting.facts))
    assert {(ALWAYS, "7"), (0, "guess 7")} <= sitting.missing_from([before], set(sitting.facts))
    assert not sitting.contradicted
    sitting.see({**before, "alt_text": alt_text_of(before).replace(": ", ": another ", 1)})
    assert [place for _, place in sitting.contradicted] == ["clue"]


def test_a_turn_in_which_the_computer_finds_nothing_still_counts_as_a_turn():
    sitting = CodenamesSitting(None, None, None, Random(0), mode="solo")
    history = ["🔷 **SEA 1** → OAK\u00a0⬜", "🔴 Computer", "🔷 **SKY 1** → ELM\u00a0🔴"]
    for turn, lines in ((2, history[:1]), (6, history), (6, ["…", *history[1:]])):
        button = {"custom_id": f"codenames:1:{turn}:card:pass"}
        embed = {"description": "\n".join([*lines, "", "🔷 Guessers: Ann"])}
        sitting.see({"content": "", "embeds": [embed], "components": [{"components": [button]}]})
    assert sitting.facts[2, "clue"] == "**SKY 1**"
    assert sitting.made == {"guess OAK": 1, "guess ELM": 1}
