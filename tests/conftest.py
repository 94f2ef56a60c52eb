import asyncio
import gc
import os
from pathlib import Path

import pytest
from hypothesis import settings

from engines.codenames.ai.languages import Languages
from engines.codenames.standard import standard_ai, standard_game
from engines.models.client import Models
from engines.models.downloads import fetch
from engines.models.encoders import MINILM_ONNX
from engines.models.pins import PINS
from host.database.address import parse_address
from host.database.opening import prepare_database
from tests import boards, hub, postgres, spreading, validation

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

pytest.register_assert_rewrite("tests.discord_play.limits", "tests.discord_play.room")

SETTINGS = ("DISCORD_TOKEN", "DATABASE_URL", "DEV_GUILD_ID", "LOG_LEVEL", "WORD_VECTORS")
# Downloaded models outlive a test's own home folder.
os.environ.setdefault("HF_HOME", str(Path.home() / ".cache" / "huggingface"))
# Tests run on every core, where numpy's and torch's own threads would only wait for each other.
os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1")
# Each full collection walks all that thousands of tests have imported, so make them rare.
gc.set_threshold(20_000, 20, 20)


def pytest_addoption(parser):
    parser.addoption(
        "--play-on-postgres", action="store_true", help="run tests/discord_play on PostgreSQL"
    )


@pytest.hookimpl(tryfirst=True)  # before xdist reads the marks
def pytest_collection_modifyitems(config, items):
    if hasattr(config, "workerinput"):
        spreading.spread(items)


def pytest_terminal_summary(terminalreporter):
    skips = terminalreporter.stats.get("skipped", ())
    if count := sum(postgres.MISSING in str(report.longrepr) for report in skips):
        terminalreporter.write_line(f"{count} tests were skipped. {postgres.MISSING}")
    if not validation.AVAILABLE:
        terminalreporter.write_line(validation.MISSING)


@pytest.fixture(scope="session", autouse=True)
def invalid_requests():
    with validation.watching() as faults:
        yield faults


@pytest.fixture(scope="session", autouse=True)
def shared_boards():
    with pytest.MonkeyPatch.context() as patch:
        boards.share(patch)
        yield


@pytest.fixture(autouse=True)
def requests_are_valid(invalid_requests):
    """Set up first and so torn down last, which takes in a bot's start and its shutdown."""
    yield
    faults, invalid_requests[:] = invalid_requests[:], []
    if faults:
        pytest.fail("\n".join(["Discord would refuse:", *faults[:20]]), pytrace=False)


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch, request):
    """No test sees the developer's own settings, `.env` or database."""
    for name in (*SETTINGS, "SHARD_COUNT", "SHARD_IDS"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("PARLOUR_HOME", str(tmp_path / "home"))
    monkeypatch.chdir(tmp_path)
    if request.config.getoption("--play-on-postgres") and "discord_play" in request.path.parts:
        monkeypatch.setenv("DATABASE_URL", request.getfixturevalue("postgres_url"))
    return tmp_path / "home"


@pytest.fixture
def postgres_url():
    """An empty schema of the test's own."""
    with postgres.fresh_schema() as url:
        yield url


@pytest.fixture(params=["sqlite", "postgres"])
def database_url(request, home):
    """A test that uses this runs on both databases."""
    if request.param == "sqlite":
        return f"sqlite:///{home / 'test.db'}"
    return request.getfixturevalue("postgres_url")


@pytest.fixture
def database(database_url):
    return parse_address(database_url, "The test's database")


@pytest.fixture(scope="session")
def empty_database(tmp_path_factory):
    """A SQLite file to copy, which is much quicker than running every migration."""
    file = tmp_path_factory.mktemp("empty") / "parlour.db"
    asyncio.run(prepare_database(file))
    return file


@pytest.fixture(scope="session")
def models(tmp_path_factory):
    models = Models(tmp_path_factory.mktemp("models"))
    yield models
    models.close()


@pytest.fixture(scope="session")
def ai(models):
    return standard_ai(models)


@pytest.fixture(scope="session")
def codenames(ai, models):
    return standard_game(Languages(ai, models))


@pytest.fixture
def ai_without_models(home):
    """The AI on a machine with no memory to spare."""
    return standard_ai(Models(home, free_memory=lambda: 0))


@pytest.fixture
def english_hub(home, monkeypatch):
    """The real English model is not on disk, and comes from a hub that the test controls."""
    folder = fetch(MINILM_ONNX, home)
    files = {name: (folder / name).read_bytes() for name in PINS[MINILM_ONNX].files}
    with hub.serving(files, monkeypatch) as server:
        yield server
