"""Real verbs, bound by real file modes."""

import asyncio
import os
import shutil
import subprocess
import sys

import pytest

from host.database.opening import prepare_database
from tests.tools.conftest import PARLOUR
from tools.benchmarks.mock_discord.process import SERVE
from tools.benchmarks.mock_discord.world import TOKEN

# Without these two capabilities, root obeys modes as any owner of a file does.
AS_A_USER = ["setpriv", "--bounding-set=-dac_override,-dac_read_search"]


def as_a_user():
    if sys.platform == "win32":
        pytest.skip("It needs file modes.")
    if os.geteuid():
        return []
    if not shutil.which("setpriv") or subprocess.run([*AS_A_USER, "true"]).returncode:
        pytest.skip("Root may write anywhere, and setpriv could not change that.")
    return AS_A_USER


def run(*command):
    done = subprocess.run([*as_a_user(), *command], capture_output=True, text=True, timeout=120)
    assert "Traceback" not in done.stderr
    return done


def refusal(*command):
    done = run(*command)
    assert (done.returncode, done.stderr.count("\n")) == (1, 1), done.stderr
    return done.stderr


@pytest.fixture
def serve(mock, monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", TOKEN)
    return sys.executable, "-m", SERVE, str(mock.port)


def test_a_verb_that_must_write_there_says_what_to_do(home, serve):
    home.mkdir(0o555)
    verbs = (["backup"], ["copy", "old.db"], ["deck", "add", "coco", "--mirror=http://127.0.0.1"])
    for command in (serve, *([*PARLOUR, *verb] for verb in verbs)):
        assert f"{home} is read-only, so give it to the user" in refusal(*command)


def test_a_verb_that_only_reads_works(home):
    home.mkdir(0o555)
    done = run(*PARLOUR, "clues", "--team", "india", "flower")
    assert done.returncode == 0 and "target subsets" in done.stdout


def test_a_home_that_cannot_be_reached_is_named(tmp_path, monkeypatch):
    (tmp_path / "closed").mkdir(0o000)
    (tmp_path / "file").touch()
    for parent, cause in [("closed", "may not be opened"), ("file", "is a file")]:
        monkeypatch.setenv("PARLOUR_HOME", str(tmp_path / parent / "home"))
        assert f"{tmp_path / parent} {cause}" in refusal(*PARLOUR, "backup")


async def test_a_read_only_database_stops_the_bot_before_anybody_plays(home, serve):
    await prepare_database(home / "parlour.db")
    (home / "parlour.db").chmod(0o444)
    said = await asyncio.to_thread(refusal, *serve)  # as the mock has to answer meanwhile
    assert f"{home / 'parlour.db'} is read-only" in said
    assert [file.name for file in home.iterdir()] == ["parlour.db"]
    assert run(*PARLOUR, "backup").returncode == 0
