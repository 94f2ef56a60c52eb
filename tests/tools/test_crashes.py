"""SIGKILL for the real process, with a game of every kind under way."""

import shutil

from tools.benchmarks.crashes.saved import copy_database
from tools.benchmarks.crashes.trial import TABLES, Trial


async def test_a_move_shown_outlives_a_kill_and_counts_once(mock, home):
    trial = Trial(mock, home, seed=1)
    await trial.crash_in_start_up()
    await trial.crash_in_play(requests=200)
    await trial.crash_in_play()
    tally = await trial.finish()
    assert tally.faults == []
    assert tally.games >= len(TABLES) and tally.moves.total() > 0
    assert tally.ai_turns_resumed == tally.ai_turns
    assert tally.deadlines_resumed == tally.deadlines > 0


async def test_the_check_notices_a_database_that_has_gone_back_in_time(mock, home, tmp_path):
    trial = Trial(mock, home, seed=1)
    await trial.crash_in_play(requests=60)
    (earlier := tmp_path / "earlier").mkdir()
    copy_database(trial.database, earlier)
    await trial.crash_in_play(requests=200)
    for file in home.glob(f"{trial.database.name}-???"):
        file.unlink()
    shutil.copytree(earlier, home, dirs_exist_ok=True)
    tally = await trial.finish(quiet=False)
    assert {"solo", "Ghost"} <= {loss.partition(",")[0] for loss in tally.lost}
