import csv
import io
import json
import unicodedata

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from engines.codenames.packs.entries import MOST_ENTRIES
from engines.codenames.packs.reader import LARGEST_FILE, read_pack, read_pack_file
from engines.codenames.packs.themed import FILES, shipped_words
from engines.game import Refusal
from engines.shipped import DATA, read_lines
from tests.engines.codenames.packs.words import ACCENTED, EXPECTED, PLAIN, SAMPLES, listed
from tools.cli import main
from tools.word_list import read_word_list

CAUSES = {
    "too-few.txt": "12 words, and a board needs 25",
    "russian-1251.txt": "save it as UTF-8",
    "picture.txt": "not a text file",
}


@pytest.mark.parametrize("name", EXPECTED)
def test_inspect_pack_gives_each_sample_its_right_result(name, capsys):
    status, right = main(["inspect", "pack", str(SAMPLES / name)]), EXPECTED[name]
    out, err = capsys.readouterr()
    if "refused" in right:
        assert (status, out) == (1, "")
        assert CAUSES[name] in err
    else:
        result = json.loads(out)
        assert result["words"] == right["words"]
        assert [skip["line"] for skip in result["skipped"]] == right.get("skipped_lines", [])
        assert all(skip.keys() == {"line", "text", "reason"} for skip in result["skipped"])


@pytest.mark.parametrize("name", FILES)
def test_a_shipped_pack_is_clean_and_plays_with_no_model(name):
    loaded = read_pack_file(DATA / FILES[name])
    assert (loaded.words, loaded.skipped) == (shipped_words(name), ())
    assert len(loaded.words) >= 150
    assert {word.lower() for word in loaded.words} <= set(read_lines("lexicon/words.txt"))


ALPHABETS = ("abcxyzéñü", "абвёжй", "αβγλώ", "猫犬東京", "กขนม", "سلمب", "🍕🎲🐈")
word = st.sampled_from(ALPHABETS).flatmap(lambda letters: st.text(letters, min_size=1, max_size=9))
phrase = st.lists(word, min_size=1, max_size=3).map(" ".join)
packs = st.lists(phrase, min_size=25, max_size=32, unique=True)
line_ends = st.sampled_from(["\n", "\r\n", "\r"])
encodings = st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "utf-32"])


def as_table(words, delimiter=",", quoting=csv.QUOTE_MINIMAL):
    file = io.StringIO()
    rows = [[n, word, 'a, "b";\n# c'] for n, word in enumerate(words)]
    writer = csv.writer(file, delimiter=delimiter, quoting=quoting, lineterminator="\n")
    writer.writerows([["Our pack", "", ""], [], ["#", "Word", "Notes"], *rows, ["", "", ""]])
    return file.getvalue()


LAYOUTS = (
    "\n".join,
    ", ".join,
    ";".join,
    "、".join,
    "\t".join,
    ",\n".join,
    repr,
    json.dumps,
    lambda words: f"// exported\n# by me\n[ // first\n{json.dumps(words)[1:]}",
    as_table,
    lambda words: as_table(words, ";", csv.QUOTE_ALL),
    lambda words: as_table(words, "\t"),
    lambda words: "\n".join(["word", *words]),
    lambda words: "\n".join(f'"{word}"' for word in words),
    lambda words: "```\n" + "\n".join(words) + "\n```",
    lambda words: "# mine, all mine\n\n" + ",".join(words) + ",\n",
    lambda words: "".join(f" {word.replace(' ', '_')}\t\n\n # no\n" for word in words),
    lambda words: unicodedata.normalize("NFD", "\n".join(words)),
    lambda words: json.dumps({"name": "mine", "words": words}, ensure_ascii=False, indent=2),
    lambda words: json.dumps([{"id": 1, "Word": word} for word in words]),
)


@pytest.mark.parametrize("layout", LAYOUTS, ids=range(len(LAYOUTS)))
@settings(max_examples=12, phases=[Phase.generate])  # shrinking 25 words takes minutes
@given(packs, line_ends, encodings)
def test_a_pack_is_the_same_however_it_is_saved(layout, words, end, encoding):
    loaded = read_pack(layout(words).replace("\n", end).encode(encoding))
    assert (list(loaded.words), loaded.skipped) == (words, ())


@given(st.lists(st.one_of(phrase, st.sampled_from(["", "# no", "É", "e\u0301", "x" * 41]))))
def test_every_entry_is_loaded_or_reported_by_its_line(lines):
    loaded = read_pack(listed(*lines))
    entries = {n: line for n, line in enumerate([*lines, *PLAIN], 1) if line not in ("", "# no")}
    for skip in loaded.skipped:
        assert entries.pop(skip.line) == skip.text
    assert list(loaded.words) == [unicodedata.normalize("NFC", e) for e in entries.values()]


@pytest.mark.parametrize(
    "pair", [("Café", "CAFE\u0301"), ("ёж", "ЁЖ"), ("ΛΌΓΟΣ", "λόγος"), ("ＴＶ", "tv"), ("❤️", "❤")]
)
def test_case_and_unicode_form_make_duplicates(pair):
    loaded = read_pack(listed(*pair))
    assert loaded.words == (pair[0], *PLAIN)
    assert [(s.line, s.reason) for s in loaded.skipped] == [
        (2, f"a duplicate of “{pair[0]}” on line 1")
    ]


@pytest.mark.parametrize(
    "entries",
    [
        ("año", "ano", "papa", "papá"),
        ("[a link](https://x.example)", "{braces}", "@everyone"),
        ("[1]", "1984", "true"),
        ("salt, pepper", "word", "word, excel", "a;b"),
        ('"quoted"', "wait,", "#️⃣", "👨‍👩‍👧", "می‌خواهم"),
        ("é" * 40,),
    ],
)
def test_these_entries_load_as_written(entries):
    assert read_pack(listed(*entries)).words == (*entries, *PLAIN)


def test_an_entry_with_a_control_character_or_nothing_to_show_is_reported():
    loaded = read_pack(listed("nu\0ll", "be\x07ll", "___", "\u200b", "\u202eplain"))
    assert loaded.words == ("plain", *PLAIN)
    assert [skip.line for skip in loaded.skipped] == [1, 2, 3]


def test_json_items_that_are_no_words_are_reported_by_their_lines():
    loaded = read_pack(json.dumps([None, ["a"], "\ud800", 1984, "#1", *PLAIN], indent=1).encode())
    assert loaded.words == ("1984", "#1", *PLAIN)
    assert [skip.line for skip in loaded.skipped] == [2, 3, 6]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "0 words"),
        (" ".join(PLAIN).encode(), "one on each line"),
        (json.dumps(PLAIN, indent=1)[:-2].encode(), "ends early, at line 29"),
        (b'["a"\n"b"]', "line 2, column 1: a comma is missing"),
        (b"[" * 100_000, "nested too deep"),
        (b'word,note\na,"oops\nb,fine\n', "line 2 is never closed"),
        (b"PK\3\4rest", "not a text file"),
        (bytes(range(256)) * 4, "not a text file"),
        (b"<!DOCTYPE html>\n" + listed(), "web page"),
        (b"a" * (LARGEST_FILE + 1), "limit of 1 MB"),
        (b"a\n" * (MOST_ENTRIES + 1), "limit of 20,000 entries"),
        (b"a," * (MOST_ENTRIES + 1), "limit of 20,000 entries"),
        (json.dumps(["a"] * (MOST_ENTRIES + 1)).encode(), "limit of 20,000 entries"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_refusal_names_its_cause(data, cause):
    with pytest.raises(Refusal, match=cause):
        read_pack(data)


def test_a_pack_at_both_limits_loads():
    data = "\n".join(["word", *(f"w{n}" for n in range(MOST_ENTRIES)), "#"]).encode()
    assert len(read_pack(data.ljust(LARGEST_FILE)).words) == MOST_ENTRIES


SEEDS = [layout(list(ACCENTED)).encode(e) for layout in LAYOUTS for e in ("utf-8", "utf-16")]
noise = st.binary(max_size=4) | st.sampled_from([b'"', b"\0", b"[", b"\\u0000", b"\n", b"\xe9"])


@settings(max_examples=500)
@given(st.sampled_from([b"", *SEEDS]), st.lists(st.tuples(st.integers(0, 600), noise)))
def test_a_damaged_file_is_refused_cleanly_or_gives_sound_words(data, damage):
    for at, extra in damage:
        data = data[:at] + extra + data[at + 1 :]
    try:
        loaded = read_pack(data)
    except Refusal as refusal:
        assert str(refusal).endswith(".")
        assert len(str(refusal).splitlines()) == 1
        return
    assert all(0 < len(word) <= 40 and word == word.strip() for word in loaded.words)
    everything = "".join([*loaded.words, *(skip.text for skip in loaded.skipped)])
    assert not {"Cc", "Cs"} & set(map(unicodedata.category, everything))
    assert read_pack(json.dumps({"words": loaded.words}).encode()).words == loaded.words


def test_a_dictionary_may_start_with_the_word_word(tmp_path):
    (tmp_path / "words.txt").write_text("word\nwords\n")
    assert read_word_list(tmp_path / "words.txt") == ["word", "words"]
