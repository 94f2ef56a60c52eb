"""Puzzles in the shapes that people publish. The files and cases are model-written."""

import csv
import io
import json
from dataclasses import replace

import pytest
import yaml

from engines.connections.puzzle import Puzzle
from engines.game import Refusal
from tests.engines.connections.puzzle_samples import SAMPLES, assert_reads, only_skipped, read

FOUND = json.loads((SAMPLES / "found" / "expected.json").read_bytes())
DATED = [Puzzle.load({"id": key, **value}) for key, value in FOUND["puzzles"].items()]
UNDATED = [replace(puzzle, date=None) for puzzle in DATED]
COLOURS = ("yellow", "green", "blue", "purple")


def values(puzzle, group, order=(0, 1, 2, 3)):
    """`puzzle` is given its id, date and groups, and `group` its level, name and words."""
    return [
        puzzle(
            int(p.id),
            str(p.date),
            [group(n, p.groups[n].name, [*p.groups[n].words]) for n in order],
        )
        for p in DATED
    ]


def typed(heading, form, order=(0, 1, 2, 3), gap="\n\n"):
    def group(n, name, words):
        marks = {"colour": COLOURS[n].title(), "circle": "🟡🟢🔵🟣"[n], "n": n + 1}
        return form.format(*words, name=name, words=", ".join(words), **marks)

    def puzzle(number, date, lines):
        return "\n".join([heading.format(id=number, date=date, day=16 + number), *lines])

    return gap.join(values(puzzle, group, order))


def table(header, rows, order=(0, 1, 2, 3), delimiter=","):
    """`rows` is given a group's id, date, level, name and words."""
    puzzles = values(
        lambda i, d, gs: [row for g in gs for row in rows(i, d, *g)], lambda *g: g, order
    )
    return written(
        [header.split(",")] * bool(header) + [row for p in puzzles for row in p], delimiter
    )


def written(rows, delimiter=","):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(rows)
    return text.getvalue()


def named(level, name, words):
    return {"name": name, "level": level, "words": words}


def whole(number, date, groups):
    return {"id": number, "date": date, "groups": groups}


WIDE_HEADER = [["date", *(f"g{g}{part}" for g in "1234" for part in ("", "a", "b", "c", "d"))]]
FORM_HEADER = ["Your name", "Title", *(f"{c} {of}" for c in COLOURS for of in ("topic", "tiles"))]
MIXED = (2, 0, 3, 1)
WITH_DATES = {
    "keyed by date": dict(values(lambda i, d, gs: (d, gs), named, MIXED)),
    "names as keys": dict(values(lambda i, d, gs: (d, dict(gs)), lambda n, *group: group)),
    "colours as keys": values(
        lambda i, d, gs: {"date": d, **dict(gs)},
        lambda n, name, words: (COLOURS[n], {"hint": name, "list": words}),
        MIXED,
    ),
    "german keys": values(
        lambda i, d, gs: {"datum": d, "gruppen": gs},
        lambda n, name, words: {"thema": name, "farbe": "🟨🟩🟦🟪"[n], "begriffe": words},
        MIXED,
    ),
    "pairs": values(whole, lambda n, name, words: [name, words]),
    "one key each": values(whole, lambda n, name, words: {name: words}),
    "worded levels": values(
        whole, lambda n, *g: named(["Easy", "Medium", "Hard", "Very Hard"][n], *g), MIXED
    ),
    "styling colours": values(whole, lambda n, *g: named(f"#00ff0{n}", *g)),
    "positions": values(
        lambda i, d, gs: {
            **whole(
                i, d, [named(n, g["name"], [*range(4 * n, 4 * n + 4)]) for n, g in enumerate(gs)]
            ),
            "board": [word for group in gs for word in group["words"]],
        },
        named,
    ),
    "tiles that point at groups": values(
        lambda i, d, gs: {
            **whole(i, d, [{"id": f"c{n}", "title": name, "level": n} for n, name, _ in gs]),
            "tiles": [
                {"row": k, "text": w[k], "groupId": f"c{n}"} for k in range(4) for n, _, w in gs
            ],
        },
        lambda *group: group,
        MIXED,
    ),
    "flat fields": values(
        lambda i, d, gs: {"date": d, **{key: value for g in gs for key, value in g.items()}},
        lambda n, name, words: {f"{COLOURS[n]}Topic": name, f"{COLOURS[n]}Words": words},
        MIXED,
    ),
    "other worded levels": values(
        whole, lambda n, *g: named(["Beginner", "Intermediate", "Advanced", "Expert"][n], *g), MIXED
    ),
    "answers for a date": typed("Answers for {date}", "{colour} group – {name}: {words}", MIXED),
    "titles of two cells": typed(
        "Week {id},{day} May 2032,,,,", '{colour},"{name}",{0},{1},{2},{3}', MIXED, "\n"
    ),
    "a title over each header": typed(
        "Game {id},{date},,,\nCategory,Word 1,Word 2,Word 3,Word 4", '"{name}",{0},{1},{2},{3}'
    ),
    "tiles as objects": values(
        whole, lambda n, name, words: named(n, name, [{"id": 7, "value": word} for word in words])
    ),
    "markdown tables under dates": typed("## {date}\nGroup | Words\n--|--", "{name} | {words}"),
    "parallel lists": values(
        lambda i, d, gs: {
            **whole(i, d, [g["name"] for g in gs]),
            "words": [g["words"] for g in gs],
        },
        named,
    ),
    "a database's export": values(
        lambda i, d, gs: {"_id": {"$oid": "65f1"}, "date": {"$date": f"{d}T00:00:00Z"}, **dict(gs)},
        lambda n, name, words: (f"g{n}", {"group_id": f"a{n}", "link": name, "words": words}),
    ),
    "lettered tiles and notes": table(
        "Date,Color,Theme,Item A,Item B,Item C,Item D,Notes",
        lambda i, d, n, name, words: [[d, COLOURS[n], name, *words, "too hard?" * (n == 3)]],
    ),
    "other headings and notes": table(
        "Tag,Farbe,Thema,A,B,C,D,Notiz,Gelöst",
        lambda i, d, n, name, w: [[d, f"{n + 1}. {COLOURS[n]}", name, *w, f"von {i}", f"{n}{i}%"]],
        MIXED,
    ),
    "merged cells": table(
        "#,Date,Colour,Category,Answers,,,",
        lambda i, d, n, name, words: [[*(("", "") if n else (i, d)), COLOURS[n], name, *words]],
    ),
    "title rows over colours": typed(
        "Puzzle #{id} - {date},,,,,", '{colour},"{name}",{0},{1},{2},{3}'
    ),
    "markdown tables": typed(
        "## Puzzle {id} ({date})\n\n| Color | Category | Words |\n|:--|:--|:--|",
        "| {circle} {colour} | {name} | {words} |",
        MIXED,
    ),
    "reddit's spoilers": typed("{date}", "{circle} >!{name}!<: >!{words}!<", MIXED),
    "flat records": [
        {"tag": d, "thema": name, **dict(zip("abcd", words, strict=True))}
        for d, groups in values(lambda i, d, gs: (d, gs), lambda n, *group: group)
        for name, words in groups
    ],
    "yaml": yaml.safe_dump({"puzzles": values(whole, named, MIXED)}),
    "yaml documents": yaml.safe_dump_all(values(whole, named), default_flow_style=None),
    "python": f"import os\n\nPUZZLES = {values(whole, named)!r}\n",
    "python's print": repr(values(whole, named)),
    "typescript": f"export const all: Record<string, Puzzle> = {json.dumps(values(whole, named))};",
    "toml": typed(
        "[[puzzle]]\ndate = {date}",
        '[[puzzle.group]]\nname = "{name}"\nwords = ["{0}", "{1}", "{2}", "{3}"]',
    ),
    "circles": typed("Connections #{id} - May {day}, 2032", "{circle} {name}: {words}", MIXED),
    "colours": typed("{date}", "{colour} - {name}: {words}", MIXED),
    "colours in brackets": typed("Game {id} ({day} May 2032)", "{name} ({colour}): {words}", MIXED),
    "colour groups": typed("Monday, May {day}th 2032", "{colour} group: {name} ({words})", MIXED),
    "markdown": typed("## Puzzle {id} – {date}", "{n}. **{name}**: {words}"),
    "name above": typed("Puzzle {id}: {date}", "{name}\n{words}"),
    "colour above": typed("{date}", "{colour}: {name}\n{words}\n", MIXED),
    "bullets": typed("# {date}", "\n### {name}\n- {0}\n- {1}\n- {2}\n- {3}"),
    "typed like yaml": typed("{date}:", "- {name}: {words}"),
    "german header": table(
        "Datum,Farbe,Thema,Wort 1,Wort 2,Wort 3,Wort 4",
        lambda i, d, n, name, words: [[d, ["gelb", "grün", "blau", "lila"][n], name, *words]],
        MIXED,
        ";",
    ),
    "no header": table("", lambda i, d, n, name, words: [[i, d, n + 1, name, *words]], MIXED),
    "tiles, other header": table(
        "nr,fecha,palabra,grupo,nivel",
        lambda i, d, n, name, words: [[i, d, word, name, n] for word in words],
        MIXED,
    ),
    "lists, other header": table(
        "jour,mots,thème", lambda i, d, n, name, words: [[d, ", ".join(words), name]]
    ),
    "python lists in cells": table("date,group,members", lambda i, d, n, name, w: [[d, name, w]]),
    "a row a puzzle": written(
        WIDE_HEADER
        + values(lambda i, d, gs: [d, *(c for g in gs for c in g)], lambda n, name, w: [name, *w])
    ),
    "a row a puzzle, lists": written(
        values(lambda i, d, gs: [d, *(c for g in gs for c in g)], lambda n, m, w: [m, "; ".join(w)])
    ),
}
WITHOUT_DATES = {
    "lists of groups": values(lambda i, d, gs: gs, named, MIXED),
    "all groups in a row": [g for gs in values(lambda i, d, gs: gs, named) for g in gs],
    "constants": "\n".join(
        values(lambda i, d, gs: f"export const DAY_{i} = {json.dumps(gs)};", named, MIXED)
    ),
    "rows in json": values(lambda i, d, gs: gs, lambda n, name, words: [name, *words]),
    "numbered levels": typed("No. {id}", "Level {n}: {name} - [{words}]", MIXED),
    "name last, in brackets": typed("", "{colour}: {words} ({name})", MIXED),
    "numbered keys": values(
        lambda i, d, gs: {"groups": dict(gs)},
        lambda n, name, w: (f"group{n}", {"desc": name, **{f"word{k}": w[k] for k in range(4)}}),
    ),
    "rows numbered from 0": table(
        ",0,1,2,3,clue", lambda i, d, n, name, words: [[4 * (i - 1) + n, *words, name]]
    ),
    "row numbers and an author": table(
        ",0,1,2,3,topic,by", lambda i, d, n, name, words: [[4 * i + n, *words, name, "Ann"]]
    ),
    "a form's responses": written([FORM_HEADER])
    + written(
        values(
            lambda i, d, gs: [f"Ann {i}", f"Try {i}", *(cell for g in gs for cell in g)],
            lambda n, name, words: [name, ", ".join(words)],
        )
    ),
    "name last": typed("", "{words} - {name}"),
    "name last, tabs": typed("", "{0}\t{1}\t{2}\t{3}\t{name}"),
    "markdown table": "| Topic | A | B | C | D |\n|--|--|--|--|--|\n"
    + typed("", "| {name} | {0} | {1} | {2} | {3} |", gap=""),
    "semicolons": typed("Puzzle {id}", "{name};{0};{1};{2};{3}"),
    "numbered rows": table(
        "id,category,word1,word2,word3,word4", lambda i, d, n, name, w: [[4 * i + n, name, *w]]
    ),
}


@pytest.mark.parametrize("name", FOUND["files"])
def test_each_found_file_is_read(name):
    expected = FOUND["files"][name]
    puzzles = DATED if expected.get("has_dates", True) else UNDATED
    content = (SAMPLES / "found" / name).read_bytes()
    assert_reads(content, [puzzle for puzzle in puzzles if puzzle.id in expected["puzzles"]])


@pytest.mark.parametrize("shape", [*WITH_DATES, *WITHOUT_DATES])
def test_the_puzzles_are_found(shape):
    assert_reads((WITH_DATES | WITHOUT_DATES)[shape], DATED if shape in WITH_DATES else UNDATED)


def test_ids_that_stand_for_no_words_are_not_tiles():
    puzzle = json.loads((SAMPLES / "found" / "tile-ids.json").read_bytes())
    del puzzle["tiles"]
    assert "ids, not words" in only_skipped(puzzle, []).reason


def test_a_missing_row_never_mixes_two_puzzles():
    rows = (SAMPLES / "found" / "bars-no-header.txt").read_text("utf-8").splitlines()
    assert "7 groups" in only_skipped("\n".join(rows[1:]), []).reason


def test_typed_names_with_commas_do_not_make_a_table():
    text = typed("", "{name}, SAY: {words}")
    assert [group.name for group in read(text).puzzles[1].groups][:1] == ["BREADS, SAY"]


def test_a_colour_may_be_a_group_s_name():
    loaded = read(typed("", "{name}: {words}").replace("SEWING KIT", "BLUE"))
    assert loaded.puzzles[0].groups[0] == replace(DATED[0].groups[0], name="BLUE")


@pytest.mark.parametrize("name", ["DIFFICULT", "POKER: WAYS TO PLAY"])
def test_a_name_may_look_like_a_level_or_have_a_colon(name):
    for content in (
        json.dumps(values(whole, lambda n, name, words: {"about": name, "words": words})),
        typed("", "{words} ({name})"),
        typed("", "{n}. {name} — {words}"),
    ):
        loaded = read(content.replace("SEWING KIT", name))
        assert loaded.puzzles[0].groups[0] == replace(DATED[0].groups[0], name=name)


def test_an_unquoted_comma_never_shifts_a_name_into_the_tiles():
    text = typed("Puzzle {id}", "{colour},{name},{0},{1},{2},{3}")
    assert "check its commas" in only_skipped(text, ["2"]).reason


def test_a_closing_remark_is_reported_and_costs_no_puzzle():
    text = typed("", "{name}: {words}") + "\nEdit: thanks for playing, everyone"
    assert "Edit has 2 words" in only_skipped(text, ["1", "2"]).reason


@pytest.mark.parametrize("blank", ["\u3164", "\u2800", "\u115f\u1160", "\uffa0"])
@pytest.mark.parametrize(("old", "reason"), [("THIMBLE", "empty tile"), ("SEWING KIT", "name")])
def test_invisible_letters_make_no_tile_and_no_name(blank, old, reason):
    for text in (json.dumps(values(whole, named)), typed("", "{name}: {words}")):
        assert reason in only_skipped(text.replace(old, blank), ["2"]).reason


def test_no_mark_of_direction_is_stored():
    text = (
        json.dumps(values(whole, named)).replace("KIT", "\\u202eKIT").replace("PIN", "P\\u2067IN")
    )
    assert_reads(text, DATED)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (typed("", "{words}"), "begins “NEEDLE, THIMBLE.*such as PETS: CAT"),
        ("const colours = ['red', 'tan'];", 'program text with no puzzles.*"groups"'),
        ("name,age,town,job,pet\nAnn,31,York,cook,cat\nBo,45,Bath,vet,dog", "no (Word|puzzles)"),
    ],
)
def test_a_refusal_says_what_was_found_and_what_would_work(text, cause):
    with pytest.raises(Refusal, match=cause):
        read(text)
