"""The sample files, and what they hold."""

import json
from dataclasses import replace
from pathlib import Path

from engines.connections.files.reader import read_puzzles
from engines.connections.puzzle import Puzzle

SAMPLES = Path(__file__).parent / "samples"
EXPECTED = json.loads((SAMPLES / "expected.json").read_text("utf-8"))
DATED = [Puzzle.load({"id": key, **value}) for key, value in EXPECTED["puzzles"].items()]
UNDATED = [replace(puzzle, date=None) for puzzle in DATED]


def sample(name):
    return (SAMPLES / name).read_text("utf-8")


def read(content):
    if isinstance(content, dict | list):
        content = json.dumps(content)
    return read_puzzles(content.encode() if isinstance(content, str) else content)


def essence(puzzles):
    """Everything but the order of a group's words, which a table does not keep."""
    return [(p.id, p.date, [(g.name, g.level, sorted(g.words)) for g in p.groups]) for p in puzzles]


def assert_reads(content, puzzles):
    loaded = read(content)
    assert loaded.skipped == []
    assert essence(loaded.puzzles) == essence(puzzles)


def only_skipped(content, loaded_ids):
    """The one puzzle that was skipped, given that the others loaded."""
    loaded = read(content)
    assert [puzzle.id for puzzle in loaded.puzzles] == loaded_ids
    (skipped,) = loaded.skipped
    return skipped
