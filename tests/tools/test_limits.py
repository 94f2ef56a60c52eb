"""Input past a limit, given to the real verbs in 500 MB."""

import sys

import pytest

from engines.connections.files.reader import read_puzzles
from engines.game import Refusal
from tools.benchmarks import awkward_files as awkward
from tools.benchmarks.limits import run_capped

capped = pytest.mark.skipif(sys.platform != "linux", reason="caps the address space")


@capped
@pytest.mark.parametrize("excess", awkward.EXCESSES, ids=lambda e: f"{e.reader}, {e.name}")
def test_input_past_a_limit_is_refused_in_one_line_that_names_it(excess, tmp_path):
    run = run_capped(excess.reader, excess.text(), tmp_path)
    assert excess.limit in run.refusal and "\n" not in run.refusal and not run.crashed


@capped
def test_ask_answers_in_as_little_memory(tmp_path):
    run = run_capped("ask", awkward.clue_request("codenames.clue", ["whale", "shark"]), tmp_path)
    assert (run.refusal, run.crashed) == ("", False)


@pytest.mark.parametrize("second_header", ["id,group,word", "ID,Group,Word", "word,group,id"])
def test_counting_ahead_never_refuses_a_table_at_the_limit(second_header):
    def rows(header, ids):
        order = header.lower().split(",")
        cells = ({"id": str(n), "group": "G", "word": f"W{n}"} for n in ids)
        return [header, *(",".join(row[name] for name in order) for row in cells)]

    table = rows("id,group,word", range(9_999)) + rows(second_header, ["1.0", " 2", 9_999])
    assert len(read_puzzles(awkward.lines([*table, "Total,,"]).encode()).skipped) == 10_000


@pytest.mark.parametrize("depth", [21, 600, 5_000])
def test_a_string_that_spans_lines_hides_no_nesting(depth):
    with pytest.raises(Refusal, match="20 deep"):
        read_puzzles(('{"a\nb": ' + "[" * depth + "]" * depth + "}").encode())


def test_a_tile_of_endless_accents_is_too_long():
    text = awkward.puzzles_as_json(1).replace("0A", awkward.accents(1_000_000))
    [skipped] = read_puzzles(text.encode()).skipped
    assert "characters" in skipped.reason


def test_a_bad_setting_ends_ask_with_its_cause_once_an_ai_needs_it(parlour, monkeypatch):
    monkeypatch.setenv("WORD_VECTORS", "missing.txt")
    done = parlour("ask", stdin=b"{oops\n" + awkward.guess_request(["whale"]).encode())
    assert "not JSON" in done.stdout
    assert done.returncode == 1 and "WORD_VECTORS" in done.stderr
