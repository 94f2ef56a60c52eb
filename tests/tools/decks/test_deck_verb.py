import errno
import os
import signal
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from engines.pictures.deck import DeckGone
from engines.pictures.decks import Decks
from engines.shipped import DATA
from tests.packages import needs_models, skip_without_models
from tests.tools.decks.deck_sources import album, caption, colour, deck, jpeg, shows
from tools.decks import installing

OLD, NEW = range(50), range(55, 3, -1)


@pytest.fixture(autouse=True)
def no_grace(monkeypatch):
    monkeypatch.setattr(installing, "GRACE_SECONDS", 0)


@pytest.fixture
def old(home, tmp_path):
    skip_without_models()
    assert deck("add", "pets", *album(tmp_path / "old", OLD)) == 0
    return Decks(home).get("pets")


def is_whole(built, numbers):
    return (
        built.ids == tuple(f"{number}.jpg" for number in numbers)
        and built.table("scores").shape == (len(numbers), len(numbers))
        and all(shows(built.image(f"{n}.jpg", 8), colour(n)) for n in (numbers[0], numbers[-1]))
    )


def has_no_litter(home):
    built = Decks(home).get("pets")
    return {file.name for file in built.folder.parent.iterdir()} == {"deck.json", built.edition}


@needs_models
def test_a_deck_is_built_listed_and_removed(home, tmp_path, capsys):
    arguments = album(tmp_path, OLD, "0.jpg,A wet puppy\n0.jpg,Sand and waves\n")
    assert deck("add", "Pets", *arguments, "--credit", "Our own") == 0
    built = Decks(home).get("pets")
    assert is_whole(built, OLD)
    assert built.card("0.jpg").captions == (caption(0), "A wet puppy", "Sand and waves")
    assert built.card("0.jpg").name == caption(0)
    assert np.argmax(built.table("scores")[12]) == 12
    progress = capsys.readouterr().err
    assert "50/50 [" in progress and "<00:00" in progress
    deck("list")
    built_in, mashups, own = capsys.readouterr().out.splitlines()
    assert built_in.startswith("openmoji") and mashups.startswith("mashups")
    assert own.split() == ["pets", "50", "pictures", "photos", "Our", "own"]
    assert deck("remove", "pets") == 0
    assert not (home / "decks" / "pets").exists()
    assert deck("remove", "pets") == 1


@needs_models
def test_each_unusable_picture_is_reported_and_the_build_goes_on(home, tmp_path, capsys):
    names = ("gone.jpg", "cut.jpg", "tall.jpg", "copy.jpg", "../secret.jpg")
    rows = "".join(f"{name},A thing\n" for name in names) + "blank.jpg,\n1.JPG,Whiskers\n"
    arguments = album(tmp_path, OLD, rows)
    images = tmp_path / "images"
    (images / "cut.jpg").write_bytes(jpeg(90)[:-30])
    (images / "tall.jpg").write_bytes(jpeg(91, (48, 64)))
    (images / "copy.jpg").write_bytes(jpeg(3))
    (tmp_path / "secret.jpg").write_bytes(jpeg(92))
    assert deck("add", "pets", *arguments) == 0
    out = capsys.readouterr().out
    for report in (
        "missing:\n  gone.jpg",
        "unreadable:\n  cut.jpg",
        "--any-shape keeps them):\n  tall.jpg (48 by 64)",
        "earlier picture:\n  copy.jpg (3.jpg)",
        "images folder:\n  ../secret.jpg",
        "no caption:\n  blank.jpg",
    ):
        assert report in out
    assert is_whole(Decks(home).get("pets"), OLD)
    assert Decks(home).get("pets").card("1.jpg").captions == (caption(1), "Whiskers")
    assert deck("add", "pets", *arguments, "--any-shape") == 0
    assert "tall.jpg" in Decks(home).get("pets").ids


@needs_models
def test_a_long_report_is_kept_whole_in_a_file(tmp_path, capsys):
    deck("add", "pets", *album(tmp_path, OLD, "".join(f"x{n}.jpg,A thing\n" for n in range(30))))
    out = capsys.readouterr().out
    assert "and 10 more" in out
    assert "x29.jpg" in Path(out.split("listed in ")[1].splitlines()[0]).read_text()


@needs_models
def test_too_few_pictures_are_refused_for_play_but_serve_as_captions(home, tmp_path, capsys):
    arguments = album(tmp_path, range(49), "gone.jpg,A thing\n")
    assert deck("add", "pets", *arguments) == 1
    assert "at least 50 pictures, and this has 49. Left out: 1 missing." in capsys.readouterr().err
    assert not (home / "decks" / "pets").exists()
    assert deck("add", "pets", *album(tmp_path, range(2))[:2], "--captions-only") == 0
    with pytest.raises(DeckGone, match="no pictures"):
        Decks(home).get("pets").image("0.jpg", 240)


@pytest.mark.parametrize(
    "name", ["openmoji", "Mashups", "OpenMoji", "..", "a/b", "", "x" * 33, "nul", "a b"]
)
def test_a_bad_or_reserved_name_is_refused(home, tmp_path, name):
    assert deck("add", name, *album(tmp_path, OLD)) == 1
    assert deck("remove", name) == 1
    assert not home.exists()


def test_without_the_models_it_says_what_to_install_first(home, tmp_path, capsys, monkeypatch):
    monkeypatch.setitem(sys.modules, "sentence_transformers", None)
    assert deck("add", "pets", *album(tmp_path, OLD)) == 1
    [message] = capsys.readouterr().err.splitlines()
    assert "parlour-bot[models]" in message


def test_at_every_step_of_a_rebuild_the_deck_is_wholly_old_or_new(old, home, tmp_path, monkeypatch):
    running_bot, seen = Decks(home), []

    def watched(step):
        def watch(*arguments, **options):
            now = running_bot.get("pets")
            seen.append("old" if is_whole(now, OLD) else "new" if is_whole(now, NEW) else "mixed")
            return step(*arguments, **options)

        return watch

    arguments = album(tmp_path / "new", NEW)
    with monkeypatch.context() as patch:
        for step in ("fsync", "replace", "unlink"):
            patch.setattr(os, step, watched(getattr(os, step)))
        assert deck("add", "pets", *arguments) == 0
    assert set(seen) == {"old", "new"} and seen == sorted(seen, reverse=True)
    assert has_no_litter(home)
    for use in (lambda: old.table("scores"), lambda: old.image("5.jpg", 240)):
        with pytest.raises(DeckGone):
            use()


def test_building_again_mends_a_damaged_deck_and_keeps_its_edition(old, home, tmp_path, capsys):
    (old.folder / "scores.npy").write_bytes(b"")
    deck("list")
    assert "damaged" in capsys.readouterr().out.splitlines()[-1]
    assert deck("add", "pets", *album(tmp_path, OLD)) == 0
    assert is_whole(old, OLD) and Decks(home).get("pets").edition == old.edition


def test_a_full_disk_is_named_and_costs_nothing(old, home, tmp_path, capsys, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    assert deck("add", "pets", *album(tmp_path, NEW)) == 1
    assert "No space left on device" in capsys.readouterr().err
    assert is_whole(Decks(home).get("pets"), OLD) and has_no_litter(home)


@pytest.mark.skipif(sys.platform == "win32", reason="sends POSIX signals")
@pytest.mark.parametrize("stop", ["SIGINT", "SIGKILL"])
def test_a_running_build_keeps_others_off_and_can_be_stopped(old, home, tmp_path, capsys, stop):
    command = [sys.executable, "-m", "tools", "deck", "add", "pets", *album(tmp_path, NEW)]
    with subprocess.Popen(
        command,
        stderr=subprocess.PIPE,
        env={**os.environ, "PYTHONPATH": str(DATA.parent)},
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as build:
        try:
            said = b""
            while b"52/52" not in said and (more := build.stderr.read1()):
                said += more
            build.send_signal(signal.SIGSTOP)
            assert deck("add", "pets", *album(tmp_path / "other", OLD)) == 1
            assert deck("remove", "pets") == 1
            assert capsys.readouterr().err.count("Another command is changing") == 2
            build.send_signal(getattr(signal, stop))
            build.send_signal(signal.SIGCONT)
            assert b"Traceback" not in build.communicate()[1]
        finally:
            build.kill()
    assert is_whole(Decks(home).get("pets"), OLD)
    assert has_no_litter(home) == (stop == "SIGINT")
    deck("remove", "another")
    assert has_no_litter(home)
