"""Packs in the shapes that people publish. The files and cases are model-written."""

import json

import pytest

from engines.codenames.packs.reader import read_pack, read_pack_file, read_pack_text
from engines.game import Refusal
from tests.engines.codenames.packs.words import PLAIN, RUSSIAN, SAMPLES, listed

FOUND = json.loads((SAMPLES / "found" / "expected.json").read_bytes())
ASKED = {
    "named-lists.py": "“Everyday”, “Seaside”. Which",
    "named-lists.json": "“Everyday”, “Seaside”. Which",
    "two-columns.csv": r"“column 1 \(acorn, …\)”, “column 2 \(bellota, …\)”. Which",
    "two-columns-headed.csv": "“English”, “Spanish”. Which",
}
WORDS = [
    *PLAIN[:14],
    "total",
    "word",
    "import",
    "no",
    "null",
    "1984",
    "R2-D2",
    *PLAIN[14:],
    "hot dog",
]
SINGLE = [word for word in WORDS if " " not in word]
OTHERS = [word[::-1] + "o" for word in WORDS]
MANY = [first + second for first in PLAIN[:6] for second in PLAIN]


def each(form, words=WORDS, between="\n"):
    """`{w}` is the word, `{n}` its number, `{k}` a category and `{o}` another word."""
    kinds = ("easy", "hard", "medium")
    fields = (
        {"w": w, "n": n, "k": kinds[n % 3], "o": w[::-1] + "o"} for n, w in enumerate(words, 1)
    )
    return between.join(form.format(**field) for field in fields)


def grid(width, between=",", words=WORDS, end="\n"):
    return end.join(between.join(words[n : n + width]) for n in range(0, len(words), width))


def sections(heading, form="{w}", gap="\n\n"):
    parts = zip(
        ("Things", "More things", "Others"), (WORDS[:12], WORDS[12:24], WORDS[24:]), strict=True
    )
    return gap.join(f"{heading.format(name)}\n{each(form, words)}" for name, words in parts)


QUOTED = each('"{w}"', between=", ")
SHAPES = {
    "js": f"'use strict';\nlet fs = require('fs');\n/* it's ours */\nmodule.exports = [{QUOTED}];",
    "js default": "export default [\n" + each("  '{w}', // {k}") + "\n] as const;",
    "js objects": "export const deck = [\n"
    + each("{{ id: {n}, text: '{w}', level: '{k}' }},")
    + "];",
    "js in object": f"const pack = {{\n name: 'Ours',\n tags: ['a', 'b'],\n list: [{QUOTED}]\n}};",
    "js template": "const words = `\n" + each("{w}") + "\n`.trim().split('\\n');",
    "js split": f'var deck = "{",".join(WORDS)}".split(",");',
    "js function": f"function deck() {{\n  return [{QUOTED}].map(w => w.toUpperCase());\n}}",
    "python": f'#!/bin/python\nimport os\n__all__ = ["DECK"]\nDECK: list[str] = [{QUOTED}]',
    "python tuple": "DECK = (\n"
    + each("    u'{w}',  # it's {k}")
    + "\n)\nprint(len(DECK), 'cards')",
    "python block": 'DECK = """\n' + each("{w}") + '\n""".splitlines()',
    "python counts": "DECK = {\n" + each("'{w}': {n},") + "\n}",
    "php": "<?php\n$deck = array(\n" + each("  '{w}',") + "\n);\n?>",
    "php return": "<?php\n\nreturn [\n" + each("  {n} => '{w}',") + "\n];",
    "java": f"package a.b;\npublic class D {{\n  static final String[] ALL = {{{QUOTED}}};\n}}",
    "java list": f"class D {{\n  List<String> all = Arrays.asList({QUOTED});\n}}",
    "java calls": each('deck.add("{w}");'),
    "c#": f"using System;\nvar all = new List<string>()\n{{\n{QUOTED}\n}};",
    "go": 'package deck\n\nimport (\n\t"fmt"\n)\n\nvar All = []string{\n'
    + each('\t"{w}",')
    + "\n}",
    "rust": f"pub const ALL: [&str; 36] = [{QUOTED}];",
    "rust static": f"pub static ALL: &'static [&'static str] = &[\n{QUOTED}\n];",
    "kotlin": f"val all = listOf({QUOTED})",
    "lua": f"-- it's ours\nlocal deck = {{{QUOTED}}}\nreturn deck",
    "lua length": f'local deck = {{{QUOTED}}}\nprint("Loaded " .. #deck .. " words")',
    "ruby": "DECK = %w[\n" + grid(6, " ", [w.replace(" ", "\\ ") for w in WORDS]) + "\n].freeze",
    "front matter": "---\nlayout: post\ntags:\n  - games\n  - ours\n---\n\n" + each("* {w}"),
    "sql": "INSERT INTO deck (word) VALUES\n" + each("('{w}')", between=",\n") + ";",
    "cut from a program": grid(4, ", ", [f"'{word}'" for word in WORDS], ",\n"),
    "quoted lines": each("'{w}',"),
    "toml": f'title = "Ours"\n[pack]\nmade = 2031-03-14\ncards = [{QUOTED}]',
    "toml tables": each('[[card]]\nname = "{w}"\nlevel = "{k}"'),
    "yaml": "---\n# ours\ntitle: Ours\ntags: [a, b]\ncards:\n" + each("- {w}  # {k}"),
    "yaml list": "---\n" + each('- "{w}"'),
    "yaml flow": f"title: Ours\ncards: [{', '.join(WORDS)}]",
    "yaml records": each("- noun: {w}\n  level: {k}"),
    "yaml topics": sections("{}:", "  - {w}"),
    "bare brackets": f"[{', '.join(WORDS)}]",
    "json by language": json.dumps({"meta": {"tags": ["a"]}, "data": {"en": WORDS}}),
    "json records": "[" + each('{{"id": "w{n}", "nom": "{w}", "niveau": "{k}"}},') + "]",
    "json lines": each('{{"label": "{w}", "count": {n}}}'),
    "json keys": json.dumps(dict.fromkeys(WORDS, 1)),
    "json meanings": json.dumps({w: {"hint": f"What a {w} is, in short"} for w in WORDS}),
    "json by number": json.dumps(dict(enumerate(WORDS))),
    "json objects": json.dumps({f"c{n}": {"text": w, "n": n} for n, w in enumerate(WORDS)}),
    "json pairs": json.dumps([[word, n] for n, word in enumerate(WORDS)]),
    "json rows": json.dumps([WORDS[n : n + 6] for n in range(0, 36, 6)]),
    "json topics": json.dumps(
        [{"name": f"T{n}", "words": WORDS[n : n + 6]} for n in range(0, 36, 6)]
    ),
    "json taboo": json.dumps([{"word": word, "taboo": OTHERS[:5]} for word in WORDS]),
    "bullets": "# Ours\n\nSome cards for Friday.\n\n" + each("* {w}"),
    "check boxes": each("- [ ] {w}"),
    "numbered": each("{n}. {w}"),
    "numbered, spaces": each("{n} {w}"),
    "markdown table": "# Ours\n\n| No | Thing |\n|---|:--|\n" + each("| {n} | {w} |"),
    "markdown column": "| Thing |\n| --- |\n" + each("| {w} |"),
    "markdown sections": sections("## {}", "- {w}"),
    "sections": sections("{}:"),
    "sections, no gaps": sections("{}:", gap="\n"),
    "sections in brackets": sections("[{}]"),
    "sections, ruled": sections("{}\n-----"),
    "sections, framed": sections("=== {} ==="),
    "topic lines": "\n".join(f"Topic {n}: {', '.join(WORDS[n : n + 9])}" for n in range(0, 36, 9)),
    "topics over lines": "\n".join(
        f"T{n}:\n{', '.join(WORDS[n : n + 9])}" for n in range(0, 36, 9)
    ),
    "title": "Our Friday word list\n\n" + each("{w}"),
    "title over one line": "Our Friday cards\n" + ", ".join(WORDS),
    "title and heading": 'Report\n""\nWort\n' + each("{w}"),
    "details": "---\ntitle: Ours\nauthor: Ann\n---\n" + each("{w}"),
    "sections in capitals": sections("THINGS"),
    "header of two rows": "Details,,Values\nid,thing,uses\n" + each("{n},{w},{n}"),
    "heading of two words": "Secret word\n" + each("{w}"),
    "heading and bare total": "Word\n" + each("{w}") + "\nTotal",
    "total and average": "Thing,Uses\n" + each("{w},{n}") + '\nTotal,"1,666"\nAverage,18',
    "call": f"load([{QUOTED}]);",
    "elixir": "defmodule Deck do\n  @all [\n" + each('    "{w}",') + "\n  ]\nend",
    "properties": each("card{n}={w}"),
    "heading": "Begriff\n" + each("{w}"),
    "count": "36\n" + each("{w}"),
    "yaml with comments": each("- {w}  # checked"),
    "heading, plain": "name\n" + each("{w}"),
    "heading and total": "Words\n" + each("{w}") + "\nTotal: 36",
    "padded": "Mot;;\n" + each("{w};;") + "\n;;",
    "meanings": each("{w} - what a {o} is, in short"),
    "counts": each("{w} {n}00"),
    "counts, tabs": each("{w}\t0.{n}"),
    "index": ",0\n" + each("{n},{w}"),
    "index, headed": "Nr;Ding\n" + each("{n};{w}"),
    "categories": "Kind,Thing\n" + each("{k},{w}"),
    "categories, no header": each("{k},{w}"),
    "many columns": "Ours,,,\n\nid,label,level,seen\n" + each("c{n},{w},{k},2031-03-14"),
    "definitions": "Thing,Meaning\n" + each('{w},"What a {o} is, in short"'),
    "total": "Thing,Uses\n" + each("{w},{n}") + "\nTotal,666",
    "total, lower case": "thing,uses\n" + each("{w},{n}") + "\ntotal,666",
    "total, headed": "Word,Uses\n" + each("{w},{n}") + "\n,\nSumme,666\n",
    "total, other column": "No,Word\n" + each("{n},{w}") + "\nTotal,36",
    "chosen translation": "Spanish,Word\n" + each("{o},{w}"),
    "grid": grid(5),
    "grid, two wide": grid(2, "\t"),
    "grid, headed": "A,B,C,D\n" + grid(4),
    "grid, numbered": "Word 1;Word 2;Word 3;Word 4\n" + grid(4, ";"),
    "grid, topics": "Things,Places,Others\n" + grid(3),
    "grid with word first": grid(18, ", "),
    "wrapped, chinese commas": grid(7, "、"),
}


@pytest.mark.parametrize("name", FOUND)
def test_each_found_file_is_read_or_its_choices_are_named(name):
    if name in ASKED:
        with pytest.raises(Refusal, match=ASKED[name]):
            read_pack_file(SAMPLES / "found" / name)
    else:
        loaded = read_pack_file(SAMPLES / "found" / name)
        assert (list(loaded.words), loaded.skipped) == (FOUND[name]["words"], ())


@pytest.mark.parametrize("shape", SHAPES)
def test_the_words_are_found_and_nothing_else(shape):
    assert list(read_pack(SHAPES[shape].encode()).words) == WORDS


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (grid(5, words=MANY), MANY),
        (grid(6, ", ", MANY, ",\n"), MANY),
        ("cards: >\n  " + grid(8, " ", SINGLE, "\n  "), SINGLE),
        (f"DECK = '{' '.join(SINGLE)}'.split()", SINGLE),
        ("Слово;Частота\n" + each("{w};{n}", RUSSIAN), RUSSIAN),
        ("Предмет;Частота\n" + each("{w};{n}", RUSSIAN), RUSSIAN),
        (each("{w},{n}", [*PLAIN, "total"]), [*PLAIN, "total"]),
        (each("{w}", [*PLAIN, "Total"]), [*PLAIN, "Total"]),
        (each("{w}", ["E=(mc)²", "x = 'y'", *PLAIN]), ["E=(mc)²", "x = 'y'", *PLAIN]),
        (
            each("{w}", ["-ism", "1. FC Köln", "Up: 2", *PLAIN]),
            ["-ism", "1. FC Köln", "Up: 2", *PLAIN],
        ),
        ('word\n"ice\ncream"\n' + each("{w}"), ["ice cream", *WORDS]),
        ("NASA\n" + grid(1).replace("word", "\nword"), ["NASA", *WORDS]),
        ("word\n" + each("{n}"), each("{n}").split("\n")),
        (json.dumps({"words": each("{n}").split("\n")}), each("{n}").split("\n")),
        (each("Apollo {n}"), each("Apollo {n}").split("\n")),
        (each("19{n:02}"), each("19{n:02}").split("\n")),
    ],
    ids=lambda value: ascii(value)[:20],
)
def test_other_lists_keep_all_their_words(text, words):
    assert list(read_pack_text(text).words) == list(words)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (json.dumps({"easy": WORDS, "hard": OTHERS[:9]}), "“easy”, “hard”. Which.*name it words"),
        (json.dumps([{"name": n, "words": WORDS} for n in ("Ours", "Theirs")]), "“Ours”, “Theirs”"),
        (json.dumps([{"en": word, "es": word[::-1]} for word in WORDS]), "“en”, “es”"),
        (f"Ours:\n{each('- {w}')}\nTheirs:\n{each('- {o}')}", "“Ours”, “Theirs”"),
        (f"Easy:\n{each('{w}')}\n\nHard:\n{each('{o}')}", "“Easy”, “Hard”.*delete the headings"),
        (each("{n}"), "list of numbers, such as 1, 2, 3.*heading “word”"),
        (each("0.{n}5"), "list of numbers"),
        (json.dumps(list(range(40))), "list of numbers"),
        (each("INSERT INTO deck VALUES ({n}, '{w}');"), "program text"),
        (each("def f{n}(x):\n    return x + {n}\n"), "program text"),
        ("en,de,fr,it\n" + each("{w},{o},{o}n,{o}a"), "“en”, “de”, “fr”, “it”.*Head that column"),
        (each("{w};{o};{o}n"), "3 columns of words"),
        (each("{w} = {o}"), "2 columns of words"),
        ("id,score\n" + each("{n},0.{n}"), "no column of words"),
        ("import random\n\nDECK = [\n" + each("    {o},") + "\n]", "program text with no list"),
        ("enum Deck {\n" + each("  {o}x,", PLAIN) + "\n}", "program text with no list"),
        (f"const deck = [\n{QUOTED}", "never closed"),
        ('{"status": "ok"}', r'JSON with no list.*\["anchor"'),
        (f"a: &x\n{each('- {w}')}\nb: *x", r"alias \*x"),
        ("a: " + "[" * 30 + "]" * 30, "20 deep"),
        ("<deck>\n" + each("<card>{w}</card>") + "\n</deck>", "XML"),
        (each("<li>{w}</li>"), "web page"),
    ],
    ids=lambda value: value[-20:],
)
def test_what_is_not_plain_is_asked_or_refused(text, cause):
    with pytest.raises(Refusal, match=cause):
        read_pack_text(text)


def test_a_comment_is_reported_only_if_it_looks_like_an_entry():
    loaded = read_pack(listed("# ours", "#general", "## Things", "#1 fan", "#!/bin/cat", "#----"))
    assert loaded.words == PLAIN
    assert [(skip.line, skip.text) for skip in loaded.skipped] == [(2, "#general"), (4, "#1 fan")]


def test_a_section_s_heading_is_reported():
    skipped = read_pack_text(sections("[{}]")).skipped
    assert [(s.line, s.reason) for s in skipped] == [(n, "a heading") for n in (1, 15, 29)]


@pytest.mark.parametrize("blank", ["\u3164", "\u2800\u2800", "\u115f\u1160", "\uffa0", "\u034f"])
def test_an_entry_of_invisible_letters_is_reported(blank):
    for data in (listed(blank), json.dumps([blank, *PLAIN]).encode()):
        loaded = read_pack(data)
        assert loaded.words == PLAIN
        assert [(s.line, s.reason) for s in loaded.skipped] == [(1, "nothing to put on a card")]


def test_no_mark_of_direction_is_stored_or_quoted():
    loaded = read_pack(json.dumps(["a\u202eb", "\u2067ab\u2069", "\u061cسلام", *PLAIN]).encode())
    assert loaded.words == ("ab", "سلام", *PLAIN)
    assert [skip.text for skip in loaded.skipped] == ["ab"]


@pytest.mark.parametrize("form", ["- '{w}'", "INSERT INTO deck (word) VALUES ('{w}');"])
def test_a_doubled_quote_in_a_quoted_entry_is_one(form):
    text = each(form, [*WORDS, "rock ''n'' roll", "bird''s nest"])
    assert read_pack_text(text).words == (*WORDS, "rock 'n' roll", "bird's nest")
