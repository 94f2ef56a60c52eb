"""Whole files: the samples, encodings, limits and the `inspect puzzles` verb."""

import gzip
import json
import os
from dataclasses import astuple
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engines.connections.files.reader import LARGEST_FILE, read_puzzle_file
from engines.connections.puzzle import check_puzzle
from engines.game import Refusal
from tests.engines.connections.puzzle_samples import (
    DATED,
    EXPECTED,
    SAMPLES,
    UNDATED,
    assert_reads,
    essence,
    only_skipped,
    read,
    sample,
)
from tools.cli import main

READABLE = [name for name, result in EXPECTED["files"].items() if "puzzles" in result]
each_format = pytest.mark.parametrize(
    ("name", "puzzles"), [("archive.json", DATED), ("table.csv", DATED), ("typed.txt", UNDATED)]
)


@pytest.mark.parametrize("name", READABLE)
def test_each_sample_is_read_by_its_content(name, tmp_path):
    expected = EXPECTED["files"][name]
    (tmp_path / "upload.bin").write_bytes((SAMPLES / name).read_bytes())
    loaded = read_puzzle_file(tmp_path / "upload.bin")
    puzzles = DATED if expected.get("has_dates", True) else UNDATED
    assert essence(loaded.puzzles) == essence(p for p in puzzles if p.id in expected["puzzles"])
    assert len(loaded.skipped) == expected.get("skipped", 0)


@each_format
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r", "\r\r\n"])
def test_encodings_and_line_ends_change_nothing(name, puzzles, encoding, line_end):
    assert_reads(sample(name).replace("\n", line_end).encode(encoding), puzzles)


@each_format
@pytest.mark.parametrize(
    "change",
    [
        lambda text: f"```json\n{text}```\n",
        lambda text: f"\n\n{text}\x1a",
        lambda text: text.replace("WHISK", "WHISK\0"),
        lambda text: text.replace("WHISK", "\x1b[1;31mWHISK\x1b[0m"),
        lambda text: text.replace("ICE CREAM", "\u200bICE\xa0 CREAM "),
        lambda text: text.replace("É", "E\u0301"),
    ],
)
def test_what_other_programs_leave_behind_is_dropped(name, puzzles, change):
    assert_reads(change(sample(name)), puzzles)


def test_a_damaged_character_skips_its_puzzle_only():
    data = sample("typed.txt").replace("ÉCLAIR", "\ufffdCLAIR")
    assert "?CLAIR has a damaged" in only_skipped(data, ["1"]).reason


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (b"", "empty"),
        (b"\xef\xbb\xbf \r\n", "empty"),
        (b"PK\3\4\0\0", "workbook"),
        (gzip.compress(b"[]", mtime=0), "compressed"),
        (b"\x81\x8d\x8f", "not a text file"),
        ("Dear all: hello, and welcome.\nSee you soon.", "no puzzles"),
        ("[]", "no puzzles"),
        ('{"status": "ERROR", "errors": ["Not Found"]}', "no puzzles"),
        ("Word,Group Name\n", "header but no puzzles"),
        ("Game ID,Word,Level\n1,DART,1", "no Group Name column"),
        (sample("cut-off.json"), "ends early, at line 50"),
        (sample("archive.json").replace('"LADLE",', '"LADLE"'), "broken at line 12, column 6"),
    ],
)
def test_an_unreadable_file_is_refused_with_the_cause(content, reason):
    with pytest.raises(Refusal, match=reason):
        read(content)


def test_a_file_may_fill_the_size_limit_but_not_pass_it(tmp_path):
    data = sample("archive.json").encode().ljust(LARGEST_FILE)
    assert_reads(data, DATED)
    with pytest.raises(Refusal, match="10 MB"):
        read(data + b" ")
    (tmp_path / "large").write_bytes(data + b" ")
    with pytest.raises(Refusal, match="10 MB"):
        read_puzzle_file(tmp_path / "large")


@pytest.mark.parametrize(
    ("header", "entry"),
    [
        ("", lambda n: json.dumps(UNDATED[0].dump()) + "\n"),
        ("", lambda n: "A: 1,2,3,4\nB: 5,6,7,8\nC: a,b,c,d\nD: e,f,g,h\n\n"),
        ("id,group,words\n", lambda n: "".join(f"{n},{g},{g}1 {g}2 {g}3 {g}4\n" for g in "ABCD")),
    ],
)
def test_ten_thousand_puzzles_load_and_one_more_is_refused(header, entry):
    text = header + "".join(map(entry, range(10_000)))
    assert len(read(text).puzzles) == 10_000
    with pytest.raises(Refusal, match="10,000 puzzles"):
        read(text + entry(10_000))


def test_json_may_nest_twenty_deep_and_brackets_in_strings_do_not_count():
    archive = sample("archive.json").replace('"id"', f'"note": "\\"{"[" * 30}", "id"')  # 5 deep
    assert_reads("[" * 15 + archive + "]" * 15, DATED)
    for text in ("[" * 16 + archive + "]" * 16, "[" * 100_000):
        with pytest.raises(Refusal, match="limit of 20 deep"):
            read(text)


@pytest.mark.parametrize(("start", "part"), [("[", "{},"), ("", "x\n")])
def test_a_flood_of_tiny_parts_is_refused(start, part):
    with pytest.raises(Refusal, match="over 500,000"):
        read(start + part * 500_001)


SCRAPS = st.binary(max_size=4) | st.sampled_from(
    [
        *(bytes([c]) for c in b'",;:\t\n\r[]{}\0'),
        b"\\ud800",
        b"\\u0000",
        b"null",
        b"[]",
        b"9" * 5000,
    ]
)


@settings(max_examples=500)
@given(
    st.sampled_from(READABLE),
    st.lists(st.tuples(st.integers(0, 3000), st.integers(0, 12), SCRAPS), max_size=4),
)
def test_a_mangled_file_gives_playable_puzzles_or_a_refusal(name, edits):
    data = (SAMPLES / name).read_bytes()
    for place, length, scrap in edits:
        start = place % len(data)
        data = data[:start] + scrap + data[start + length :]
    try:
        loaded = read(data)
    except Refusal as refusal:
        assert str(refusal).endswith(".")
        return
    assert loaded.puzzles or loaded.skipped
    shown = [text for skipped in loaded.skipped for text in astuple(skipped)]
    for puzzle in loaded.puzzles:
        check_puzzle(puzzle)
        shown += [puzzle.id, *puzzle.words, *(group.name for group in puzzle.groups)]
    assert b"\0" not in "".join(shown).encode()  # encoding fails on a lone surrogate


def test_inspect_prints_the_puzzles_and_what_was_skipped(capsys):
    assert main(["inspect", "puzzles", str(SAMPLES / "some-broken.json")]) == 0
    assert json.loads(capsys.readouterr().out) == {
        "puzzles": [{"id": key, **value} for key, value in EXPECTED["puzzles"].items()],
        "skipped": [
            {"where": "puzzle 3 (id 3, 2031-04-03)", "reason": "The tile Whisk is repeated."},
            {
                "where": "puzzle 4 (id 4, 2031-04-04)",
                "reason": "The group CHEMICAL SYMBOLS has 3 words, not 4.",
            },
            {"where": "puzzle 5 (id 5, 2031-04-05)", "reason": "It has an empty tile."},
        ],
    }


@pytest.mark.parametrize("path", [SAMPLES / "cut-off.json", SAMPLES / "absent.json", SAMPLES])
def test_inspect_refuses_in_one_line_on_stderr(path, capsys):
    assert main(["inspect", "puzzles", str(path)]) == 1
    out, err = capsys.readouterr()
    assert (out, err.count("\n")) == ("", 1)


@pytest.mark.parametrize("arguments", [[], ["puzzles"], ["poems", "file"]])
def test_inspect_used_wrongly_exits_with_two(arguments):
    with pytest.raises(SystemExit, match="2"):
        main(["inspect", *arguments])


def test_the_reference_archive_loads_but_for_its_puzzle_of_empty_tiles():
    if not os.environ.get("PARLOUR_TEST_DATA"):
        pytest.skip("PARLOUR_TEST_DATA does not name the reference data")
    loaded = read_puzzle_file(Path(os.environ["PARLOUR_TEST_DATA"]) / "connections/archive.json")
    assert len(loaded.puzzles) == 813
    assert [skipped.reason for skipped in loaded.skipped] == ["It has an empty tile."]
