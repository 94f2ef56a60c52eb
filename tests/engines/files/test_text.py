import json
from contextlib import suppress
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engines.connections.files.reader import read_puzzles
from engines.files.cleaning import cleaned, excerpt
from engines.files.text import decode, plain, read_bytes
from engines.game import Refusal
from engines.pictures.captions.reader import read_captions
from tests.engines.codenames.packs.words import PLAIN, RUSSIAN

WESTERN = ("café", "piñata", "Straße", "smørrebrød", "dog’s dinner", "œuf", "£5")
OTHERS = (
    "🍕",
    "👩‍🎨",
    "東京",
    "한국",
    "سلام",
    "ёж",
    "λόγος",
    "łódź",
    "Việt Nam",
    "★",
    "Lego™",
    "€",
)
line_ends = st.sampled_from(["\n", "\r\n", "\r", "\r\r\n"])


def lists_with(extras):
    return st.lists(st.sampled_from(extras), max_size=4).flatmap(
        lambda some: st.permutations([*some, *PLAIN])
    )


@given(lists_with(WESTERN + OTHERS), line_ends, st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]))
def test_a_list_in_unicode_is_read_back(words, end, encoding):
    assert plain(decode(end.join(words).encode(encoding)).text).split("\n") == words


@given(lists_with(WESTERN), line_ends, st.sampled_from(["utf-16-le", "utf-16-be"]))
def test_a_western_list_in_utf_16_needs_no_byte_order_mark(words, end, encoding):
    assert plain(decode(end.join(words).encode(encoding)).text).split("\n") == words


def test_utf_8_with_a_few_symbols_is_never_taken_for_windows_1252():
    rng, symbols = Random(0), [*WESTERN, *OTHERS, *"→½—…✓π♠Ω\xa0\u3164\u200b", "E=mc²", "°C"]
    for _ in range(1000):
        words = [*PLAIN, *rng.sample(symbols, rng.choice([1, 2, 3, 8]))]
        text = rng.choice(["\n", "\r\n", ", "]).join(rng.sample(words, len(words)))
        assert decode(text.encode()) == (text, None)


def test_a_list_in_windows_1252_is_read_back_and_called_a_guess():
    rng = Random(0)
    for _ in range(300):
        words = [*PLAIN, *rng.sample(WESTERN, rng.randint(0, 4))]
        rng.shuffle(words)
        text, guessed = decode(rng.choice(["\n", "\r\n", "\r"]).join(words).encode("cp1252"))
        assert plain(text).split("\n") == words
        assert guessed == (None if text.isascii() else "Windows-1252")


@given(st.lists(st.sampled_from(OTHERS), min_size=1), st.sampled_from(["utf-16", "utf-32"]))
def test_a_marked_file_is_read_whatever_it_mixes(words, encoding):
    assert decode(" ".join(words).encode(encoding)) == (" ".join(words), None)


@given(st.permutations(RUSSIAN), st.sampled_from([str.lower, str.upper]))
def test_puzzles_and_captions_in_windows_1251_are_refused(words, case):
    groups = [list(map(case, words[n : n + 5])) for n in range(0, 20, 5)]
    puzzle = {"groups": [{"name": name, "words": tiles} for name, *tiles in groups]}
    for read, text in (
        (read_puzzles, json.dumps(puzzle, ensure_ascii=False, indent=2)),
        (read_puzzles, "\n".join(f"{name}: {', '.join(tiles)}" for name, *tiles in groups)),
        (read_captions, "\n".join(f"{n}.jpg,{' '.join(g)}" for n, g in enumerate(groups))),
    ):
        with pytest.raises(Refusal, match="save it as UTF-8"):
            read(text.encode("cp1251"))


@given(st.binary())
def test_any_bytes_give_text_or_a_refusal(data):
    with suppress(Refusal):
        assert "\r" not in plain(decode(data).text)


@pytest.mark.parametrize(
    ("start", "kind"), [(b"PK\3\4", "workbook"), (b"%PDF-1.7", "PDF"), (b"GIF89a", "picture")]
)
def test_a_file_of_another_kind_is_named(start, kind):
    with pytest.raises(Refusal, match=f"ours.csv is a {kind}"):
        decode(start + b"text", "ours.csv")


def test_a_file_that_is_missing_or_too_large_is_refused(tmp_path):
    with pytest.raises(Refusal, match="cannot be read"):
        read_bytes(tmp_path / "file", 2**20)
    (tmp_path / "file").write_bytes(bytes(2**20 + 1))
    with pytest.raises(Refusal, match="limit of 1 MB"):
        read_bytes(tmp_path / "file", 2**20)


@given(st.text("a é\u0301\u202e\u2067\u200f\u061c\u3164\u2800\u200d\t"))
def test_nothing_that_reorders_a_line_is_kept_or_quoted(text):
    assert not set(cleaned(text) + excerpt(text)) & set("\u202e\u2067\u200f\u061c")
    assert bool(cleaned(text)) == bool(set(text) & set("aé"))


@pytest.mark.parametrize(("encoding", "is_guess"), [("cp1252", True), ("utf-8", False)])
def test_puzzles_and_captions_say_when_their_encoding_is_a_guess(encoding, is_guess):
    tiles = ["café", *PLAIN[:15]]
    typed = "\n".join(f"GROUP {n}: {', '.join(tiles[n::4])}" for n in range(4))
    assert bool(read_puzzles(typed.encode(encoding)).guessed) == is_guess
    table = "\n".join(f"{n}.jpg,A photo of a {word}" for n, word in enumerate(tiles))
    assert ("Windows-1252" in "".join(read_captions(table.encode(encoding)).notes)) == is_guess
