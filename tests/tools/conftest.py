import subprocess
import sys

import pytest

from engines.shipped import DATA
from tools.benchmarks.mock_discord.limits import LIFTED
from tools.benchmarks.mock_discord.server import MockDiscord

PARLOUR = [sys.executable, "-m", "tools"]


@pytest.fixture(autouse=True)
def importable(monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(DATA.parent))


@pytest.fixture
async def mock():
    """Without Discord's limits, which would only slow a test. Set `mock.rest.limits` for them."""
    async with MockDiscord(LIFTED) as mock:
        yield mock


@pytest.fixture
def parlour():
    def parlour(*arguments, stdin=b""):
        done = subprocess.run([*PARLOUR, *arguments], input=stdin, capture_output=True, timeout=600)
        done.stdout, done.stderr = done.stdout.decode(), done.stderr.decode()
        assert "Traceback" not in done.stderr
        return done

    return parlour


@pytest.fixture
def spawn():
    """Start a process that will not outlive the test."""
    children = []

    def spawn(*command):
        pipe = subprocess.PIPE
        children.append(subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=pipe, text=True))
        return children[-1]

    yield spawn
    for child in children:
        with child:
            child.kill()
