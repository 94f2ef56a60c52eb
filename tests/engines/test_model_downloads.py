import logging
import os
import shutil
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial
from pathlib import Path
from random import Random
from types import SimpleNamespace

import pytest

from engines.meaning.lookup import Lookup
from engines.models.client import Models, ModelUnavailable
from engines.models.downloads import (
    NotDownloaded,
    NotSaved,
    bytes_on_disk,
    fetch,
    folder_of,
    is_on_disk,
)
from engines.models.encoders import MINILM_ONNX, MULTILINGUAL
from engines.models.pins import PINS
from engines.models.progress import watched
from engines.models.word_lists import WORD_LISTS
from engines.models.wordnet import WORDNET
from tests.hub import pin_of, serving
from tools.cli import main

MODEL, WEIGHTS, CONFIG, SIZE = "maker/tiny", "onnx/weights.bin", "config.json", 300_000
FILES = {WEIGHTS: Random(0).randbytes(SIZE), CONFIG: b"{}"}
PIN = pin_of(FILES)
ONNX = "onnx/model_quantized.onnx"
FETCH = """
import sys
from pathlib import Path
from engines.models.downloads import fetch
from engines.models.pins import PINS, File, Pin
PINS[{model!r}] = {pin!r}
{first}
fetch({model!r}, Path(sys.argv[1]))
"""


@pytest.fixture
def hub(monkeypatch):
    monkeypatch.setitem(PINS, MODEL, PIN)
    with serving(FILES, monkeypatch) as hub:
        yield hub


def fetched(home):
    folder = fetch(MODEL, home)
    return {p.relative_to(folder).as_posix(): p.read_bytes() for p in folder.rglob("*.*")}


def fetching_elsewhere(home, first=""):
    return subprocess.Popen(
        [sys.executable, "-c", FETCH.format(model=MODEL, pin=PIN, first=first), home],
        cwd=Path(__file__).parents[2],
        stderr=subprocess.PIPE,
        text=True,
    )


def until(condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.005)


def as_the_hub_leaves_it(home, names, revision=PIN.revision):
    repository = folder_of(MODEL, home).parents[1]
    (repository / "blobs").mkdir(parents=True)
    for name in names:
        blob = repository / "blobs" / PIN.files[name].digest
        link = repository / "snapshots" / revision / name
        blob.write_bytes(FILES[name])
        link.parent.mkdir(parents=True, exist_ok=True)
        link.symlink_to(os.path.relpath(blob, link.parent))
    return repository / "blobs"


def test_the_pinned_revision_is_fetched_once_with_a_bar(hub, home, capsys):
    assert fetched(home) == fetched(home) == FILES
    assert hub.paths == [f"/{MODEL}/resolve/{PIN.revision}/{name}" for name in FILES]
    assert folder_of(MODEL, home).parents[2] == home / "models" / "hub"
    out, err = capsys.readouterr()
    assert not out and "Downloading tiny: 100%" in err


def test_a_connection_that_keeps_breaking_is_resumed_each_time(hub, home):
    hub.cuts = (cuts := [0, 1, 70_000, 70_001, 200_000, SIZE - 1])[:]
    assert fetched(home) == FILES
    assert [start for name, start in hub.requests if name == WEIGHTS] == [0, *cuts]


@pytest.mark.parametrize("cut", [0, 1, SIZE // 2, SIZE - 1])
def test_after_an_outage_the_next_try_goes_on_from_there(hub, home, cut):
    hub.cuts = [cut] * 10
    with pytest.raises(NotDownloaded, match="the connection broke"):
        fetch(MODEL, home)
    assert not is_on_disk(MODEL, home) and bytes_on_disk(MODEL, home) == cut
    hub.cuts, hub.requests = [], []
    assert fetched(home) == FILES
    assert hub.requests == [(WEIGHTS, cut), (CONFIG, 0)]


def test_a_mirror_that_cannot_resume_sends_it_all_again(hub, home):
    hub.cuts, hub.ignores_range = [100_000], True
    assert fetched(home) == FILES


def test_a_killed_download_is_taken_over_by_whoever_waited_for_it(hub, home):
    hub.hold_at, steps = 200_000, []
    with fetching_elsewhere(home) as process, ThreadPoolExecutor() as pool:
        until(lambda: bytes_on_disk(MODEL, home) > 100_000)
        job = pool.submit(watched(partial(fetched, home), lambda done, _: steps.append(done)))
        until(lambda: steps)
        hub.hold_at = None
        process.kill()
        assert job.result() == FILES
    assert [(name, start > 100_000) for name, start in hub.requests] == [
        (WEIGHTS, False),
        (WEIGHTS, True),
        (CONFIG, False),
    ]
    assert steps[0] > 100_000 and steps[-1] == PIN.size


@pytest.mark.skipif(sys.platform == "win32", reason="it has no limit on a file's size")
def test_a_disk_that_fills_up_loses_nothing(hub, home):
    full = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (123_456, 123_456))"
    assert "NotSaved" in fetching_elsewhere(home, full).communicate()[1]
    assert fetched(home) == FILES
    assert hub.requests == [(WEIGHTS, 0), (WEIGHTS, 123_456), (CONFIG, 0)]


def test_the_last_of_the_disk_is_left_for_the_games(hub, home, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=9_000_000))
    with pytest.raises(NotSaved, match="needs 50 MB of disk and 9 MB are free"):
        fetch(MODEL, home)
    assert hub.requests == []


def test_a_file_that_arrives_damaged_is_not_kept(hub, home):
    hub.files[WEIGHTS] = bytes(SIZE)
    with pytest.raises(NotDownloaded, match="damaged"):
        fetch(MODEL, home)
    assert bytes_on_disk(MODEL, home) == 0
    hub.files = FILES
    assert fetched(home) == FILES


@pytest.mark.parametrize(
    ("damaged", "starts"),
    [(bytes(SIZE), [0]), (FILES[WEIGHTS][:9], [9]), (bytes(9), [9, 0]), (bytes(SIZE + 1), [0])],
    ids=["overwritten", "cut short", "both", "grown"],
)
def test_a_file_that_is_damaged_later_is_fetched_again(hub, home, damaged, starts):
    (fetch(MODEL, home) / WEIGHTS).write_bytes(damaged)
    hub.requests.clear()
    assert not is_on_disk(MODEL, home)
    assert fetched(home) == FILES
    assert hub.requests == [(WEIGHTS, start) for start in starts]


@pytest.mark.parametrize("revision", [PIN.revision, "b" * 40])
def test_what_an_earlier_release_left_needs_no_network(hub, home, monkeypatch, revision):
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    as_the_hub_leaves_it(home, FILES, revision)
    assert fetched(home) == FILES
    assert hub.requests == []


def test_what_an_earlier_release_left_half_done_is_mended(hub, home):
    blobs, digest = as_the_hub_leaves_it(home, [CONFIG]), PIN.files[WEIGHTS].digest
    for mark, size in {"": 10, ".1f": 5000, ".2e": 700}.items():
        (blobs / f"{digest}{mark}.incomplete").write_bytes(FILES[WEIGHTS][:size])
    assert fetched(home) == FILES
    assert hub.requests == [(WEIGHTS, 5000)]
    assert not list(blobs.glob("*.incomplete"))


def test_the_hubs_settings_are_obeyed(hub, home, tmp_path, monkeypatch):
    monkeypatch.setenv("HF_HOME", str(tmp_path / "hf"))
    assert fetch(MODEL, home).parents[2] == tmp_path / "hf" / "hub"
    monkeypatch.setenv("HF_HUB_CACHE", str(tmp_path / "cache"))
    assert fetch(MODEL, home).parents[2] == tmp_path / "cache"
    monkeypatch.setenv("HF_HUB_CACHE", str(tmp_path / "empty"))
    monkeypatch.setenv("HF_ENDPOINT", "mirror")
    with pytest.raises(NotDownloaded, match="HF_ENDPOINT does not start with"):
        fetch(MODEL, home)
    monkeypatch.setenv("HF_HUB_OFFLINE", "true")
    with pytest.raises(NotDownloaded, match="HF_HUB_OFFLINE is set"):
        fetch(MODEL, home)
    assert len(hub.requests) == 4


def test_a_redirect_is_given_the_range_but_not_the_token(hub, home, monkeypatch):
    monkeypatch.setenv("HF_TOKEN", "secret")
    hub.redirects, hub.cuts = True, [500]
    assert fetched(home) == FILES
    assert hub.requests[1] == (WEIGHTS, 500)
    assert hub.tokens == ["Bearer secret", None] * 3


def test_a_slow_download_outlasts_the_workers_limit_and_holds_up_nobody(
    english_hub, home, monkeypatch
):
    english_hub.hold_at = 1_000_000
    with closing(Models(home)) as models, ThreadPoolExecutor() as pool:
        with monkeypatch.context() as patch:
            patch.setattr("engines.models.process.REPLY_SECONDS", 0.05)
            jobs = [pool.submit(models.ask, MINILM_ONNX, [word]) for word in ("quokka", "tapir")]
            until(lambda: english_hub.requests)
            time.sleep(0.2)
        assert models.ask(WORDNET, ["quokka"])
        assert Lookup(models).without_worker().embed(MINILM_ONNX, ["typed"]) == {}
        english_hub.released.set()
        assert len({job.result()[0] for job in jobs}) == 2
    assert english_hub.requests == [(ONNX, 0), ("tokenizer.json", 0)]


def test_closing_does_not_wait_for_a_silent_hub(english_hub, home):
    english_hub.hold_at, models = 1000, Models(home)
    threading.Timer(0.1, models.close).start()
    with pytest.raises(ModelUnavailable, match="shutting down"):
        models.ask(MINILM_ONNX, ["quokka"])


def test_english_is_served_while_other_languages_keep_their_workers_busy(models):
    with models._worker_for(WORD_LISTS).lock, models._worker_for(MULTILINGUAL).lock:
        assert models.ask(MINILM_ONNX, ["quokka"])


def test_fetch_mends_a_failed_download_for_a_bot_that_is_running(
    english_hub, home, monkeypatch, capsys
):
    english_hub.cuts = [5_000_000] * 8
    with closing(Models(home)) as models:
        with pytest.raises(ModelUnavailable, match="could not be downloaded"):
            models.ask(MINILM_ONNX, ["quokka"])
        assert main(["fetch", "--english"]) == 1
        assert "the connection broke" in capsys.readouterr().err
        main(["doctor"])
        logging.disable(logging.NOTSET)  # or later tests in this process would see no log
        assert "has 5 of its 24 MB on disk" in capsys.readouterr().out

        english_hub.cuts.clear()
        monkeypatch.setattr("tools.fetch.is_installed", lambda model: False)
        assert main(["fetch"]) == 0
        out, err = capsys.readouterr()
        assert f"24 MB in {folder_of(MINILM_ONNX, home)}" in out
        assert "Left out" in err and MULTILINGUAL in err
        english_hub.files.clear()
        assert models.ask(MINILM_ONNX, ["quokka"])
