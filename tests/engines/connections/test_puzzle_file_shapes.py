"""JSON and tables, in the shapes that programs and spreadsheets give them."""

import csv
import io
import json
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.engines.connections.puzzle_samples import (
    DATED,
    UNDATED,
    assert_reads,
    only_skipped,
    read,
    sample,
)

ARCHIVE = sample("archive.json")
TABLE = sample("table.csv")
HEADER, *ROWS = csv.reader(io.StringIO(TABLE))


def table(rows, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue()


def without(key, record):
    return {name: value for name, value in record.items() if name != key}


@pytest.mark.parametrize(
    "reshape",
    [
        lambda puzzles: {"count": 2, "tags": ["ours"], "data": {"puzzles": puzzles}},
        lambda puzzles: {puzzle["date"]: without("date", puzzle) for puzzle in puzzles},
        lambda puzzles: "\n".join(map(json.dumps, puzzles)),
        lambda puzzles: "".join(json.dumps([puzzle], indent=1) for puzzle in puzzles),
        lambda puzzles: [{key.upper(): value for key, value in p.items()} for p in puzzles],
        lambda puzzles: [without("id", puzzle) for puzzle in puzzles],
        lambda _: [dict(zip(HEADER, row, strict=True)) for row in ROWS],
        lambda ps: [{"id": p["id"], "date": p["date"], **g} for p in ps for g in p["answers"]],
        lambda _: {"puzzles": [puzzle.dump() for puzzle in DATED], "skipped": []},
        lambda _: ARCHIVE.replace('"answers"', '"solution"'),
        lambda _: ARCHIVE.replace('"members"', '"folk"'),
        lambda puzzles: [{"date": p["date"], "puzzle": without("date", p)} for p in puzzles],
        lambda _: "// ours\n" + ARCHIVE.replace('"GRATER"', '"GRATER", /* last */'),
        lambda _: ARCHIVE.replace('"1984"', "1984").replace('"id": 1', '"id": 1.0'),
    ],
)
def test_json_is_read_however_it_is_wrapped(reshape):
    assert_reads(reshape(json.loads(ARCHIVE)), DATED)


def test_a_puzzle_filed_under_a_number_takes_it_as_its_id():
    assert_reads({"77": without("id", json.loads(ARCHIVE)[0])}, [replace(DATED[0], id="77")])


@pytest.mark.parametrize(
    "levels",
    [[4, 2, 3, 1], ["Purple", "green", "BLUE", "yellow"], "🟪🟩🟦🟨", [3, -1, None, "0"]],
)
def test_levels_may_count_from_one_be_colours_or_be_left_out(levels):
    puzzle = json.loads(ARCHIVE)[0]
    for group, level in zip(puzzle["answers"], levels, strict=True):
        group["level"] = level
    names = [group.name for group in read(puzzle).puzzles[0].groups]
    assert names == ["___ BOARD", "MOVE QUICKLY", "CHEMICAL SYMBOLS", "KITCHEN TOOLS"]


@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [
        ('"WHISK"', "null", "empty tile"),
        ('"WHISK"', '"\\u200b"', "empty tile"),
        ('"WHISK"', '["WHISK"]', "a list or an object"),
        ('"WHISK"', '"\\ud83d"', "damaged"),
        ('"WHISK"', f'"{"W" * 81}"', "over 80 characters"),
        ('"level": 0', '"level": 1', "levels 0 to 3"),
        ('"level": 0', '"level": "soft"', "The level soft"),
        ('"members"', '"folk": [], "kin"', "no list of members"),
        ('"answers": [', '"drafts": [0, ', "no list of answers"),
        ("2031-03-14", "2031-02-30", "2031-02-30 is not a date"),
    ],
)
def test_a_broken_json_puzzle_is_skipped_and_the_next_loads(old, new, reason):
    skipped = only_skipped(ARCHIVE.replace(old, new, 1), ["2"])
    assert skipped.where.startswith("puzzle 1 (id 1")
    assert reason in skipped.reason


def test_a_bad_line_of_json_lines_loses_only_itself():
    first, second = map(json.dumps, json.loads(ARCHIVE))
    assert only_skipped(f"{first}\n{first[:50]}\n{second}", ["1", "2"]).where == "line 2"


@given(
    st.permutations(range(len(HEADER))),
    st.permutations(ROWS),
    st.sampled_from(",;\t|"),
    st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    st.sampled_from([str.upper, str.lower, lambda name: name.replace(" ", "_")]),
    st.lists(st.sampled_from([[], ["Our puzzles, by word"], ["", "", ""], ["sep=;"]]), max_size=4),
)
def test_a_table_is_read_in_any_order_and_dialect(order, rows, delimiter, quoting, spell, titles):
    body = [[row[i] for i in order] for row in ([*map(spell, HEADER)], *rows)]
    text = table([*titles, *body[:9], [], *body[9:]], delimiter=delimiter, quoting=quoting)
    assert_reads(text, DATED if rows[0][0] == "1" else DATED[::-1])


@pytest.mark.parametrize(
    "rows",
    [
        [HEADER, *ROWS[:16], *(row[::-1] for row in [HEADER, *ROWS[16:]])],
        [HEADER, ["# checked twice"], *ROWS, ["Total", "", "", "", "", "80", "80"]],
        [HEADER, *(row if i % 16 == 0 else ["", "", *row[2:]] for i, row in enumerate(ROWS))],
        [HEADER, *(row if i % 16 == 0 else ["", *row[1:]] for i, row in enumerate(ROWS))],
        [["ID", *HEADER[1:]], *([i, *row[1:]] for i, row in enumerate(ROWS, 1))],
        [HEADER, *([f"{int(r[0]):.2E}", *r[1:4], f"{r[4]}.0", *r[5:]] for r in ROWS)],
        [[*HEADER, "Notes"], *([*row, "two\nlines"] for row in ROWS)],
        [HEADER, *([*row[:2], f'="{row[2]}"', *row[3:]] for row in ROWS)],
    ],
)
def test_spreadsheet_habits_change_nothing(rows):
    assert_reads(table(rows), DATED)


def test_a_table_without_ids_or_dates_is_read_sixteen_tiles_at_a_time():
    assert_reads(table(row[2:5] for row in [HEADER, *ROWS]), UNDATED)
    short = table(row[2:5] for row in [HEADER, *ROWS[1:]])
    assert "MOVE QUICKLY has 3 words" in only_skipped(short, ["2"]).reason


def test_a_table_may_have_a_row_for_each_group():
    groups = [group for puzzle in DATED for group in puzzle.groups]
    header = ["Category", "Word 1", "Word 2", "Word 3", "Word 4"]
    assert_reads(table([header, *([g.name, *g.words] for g in groups)]), UNDATED)
    listed = [[g.name, ", ".join(g.words)] for g in groups]
    assert_reads(table([["Group", "Members"], *listed]), UNDATED)


@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [
        ("DART", "", "empty tile"),
        ("DART", "DART,S", "Line 2 has more cells"),
        ("DART,MOVE QUICKLY", "DART,", "Line 2 has no group name"),
        ("DART,MOVE QUICKLY", "DART,MOVE QUIKLY", "5 groups, not 4: MOVE QUIKLY | "),
        ("BOLT,MOVE QUICKLY,1", "BOLT,MOVE QUICKLY,2", "another level in line 13"),
        ("BOLT", '"BOLT', "has 3 words"),
    ],
)
def test_a_broken_row_skips_its_puzzle_only(old, new, reason):
    skipped = only_skipped(TABLE.replace(old, new, 1), ["2"])
    assert skipped.where == "line 2 (id 1, 2031-03-14)"
    assert reason in skipped.reason
