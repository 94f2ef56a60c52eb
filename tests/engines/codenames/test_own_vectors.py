import gzip
import sys
from random import Random

import numpy as np
import pytest

from bot import create_bot
from engines.codenames.ai.board import Board
from engines.codenames.standard import standard_ai
from engines.game import Refusal
from engines.meaning.vector_files import read_vectors
from tests.packages import needs_gensim

# A world that no real model shares: here a VIOLIN and a TRACTOR are both a kind of WEATHER.
GROUPS = [("weather", "violin", "tractor"), ("music", "rain", "desk"), ("farm", "café", "sword")]
WORDS = [word for group in GROUPS for word in group]
VECTORS = (
    np.eye(3, 8).repeat(3, axis=0) + np.random.default_rng(0).normal(0, 0.05, (9, 8))
).astype("<f4")
LINES = [f"{word} {' '.join(map(str, row))}" for word, row in zip(WORDS, VECTORS, strict=True)]
GLOVE = "\n".join(LINES) + "\n"
BINARY = b"9 8\n" + b"".join(
    f"{w} ".encode() + r.tobytes() + b"\n" for w, r in zip(WORDS, VECTORS, strict=True)
)
FILES = {
    "glove.txt": GLOVE.encode(),
    "fasttext.vec": ("9 8\n" + GLOVE.replace("\n", " \n")).encode(),
    "word2vec.bin": BINARY,
    "word2vec.bin.gz": gzip.compress(BINARY),
    "gzipped-but-not-named-so.txt": gzip.compress(GLOVE.encode()),
    "unpacked-but-still-named.gz": BINARY,
    "notepad.txt": ("9 8\n" + GLOVE + "\n").replace("\n", "\r\n").encode("utf-8-sig"),
    "spreadsheet.txt": GLOVE.replace(" ", "\t").strip().encode("utf-16"),
}


@needs_gensim
@pytest.mark.parametrize("name", FILES)
def test_every_format_gives_the_same_vectors(tmp_path, name):
    (tmp_path / name).write_bytes(FILES[name])
    words, vectors = read_vectors(tmp_path / name)
    assert words == WORDS
    assert vectors == pytest.approx(VECTORS)


@needs_gensim
def test_a_fasttext_model_is_read(tmp_path):
    from gensim.models import fasttext

    model = fasttext.FastText(GROUPS, vector_size=8, min_count=1, bucket=50)
    fasttext.save_facebook_model(model, str(tmp_path / "model.bin"))
    words, vectors = read_vectors(tmp_path / "model.bin")
    assert vectors[words.index("rain")] == pytest.approx(model.wv["rain"], abs=1e-5)


@needs_gensim
@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (None, "No such file"),
        (b"", "empty"),
        (b"apple\nbanana\n", "line 1 is not a word followed by"),
        (b"Dear diary, today I played.\n", "line 1 is not a word followed by"),
        ((GLOVE + "late 1.0 2.0\n").encode(), "line 10 is not a word followed by 8 numbers"),
        ((GLOVE + "odd" + " nan" * 8).encode(), "not numbers"),
        (("20 8\n" + GLOVE).encode(), "cut short"),
        (BINARY[:-20], "cut short"),
        (gzip.compress(BINARY)[:-30], "cut short"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "no word2vec or fastText header"),
        (b"PK\x03\x04", "unpack it first"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_wrong_file_gets_its_cause_at_start_up(tmp_path, monkeypatch, content, cause):
    if content is not None:
        (tmp_path / "vectors").write_bytes(content)
    monkeypatch.setenv("WORD_VECTORS", str(tmp_path / "vectors"))
    with pytest.raises(Refusal, match=f"^WORD_VECTORS .*{cause}"):
        create_bot()


@needs_gensim
def test_all_three_spymasters_and_the_guesser_use_the_file(tmp_path, models):
    (tmp_path / "glove.txt").write_text(GLOVE, encoding="utf-8")
    ai = standard_ai(models, tmp_path / "glove.txt")
    board = Board(("Violin", "tractors"), ("rain", "desk"), ("CAFE",), ("sword",))
    for strategy in ai.spymasters:
        given = ai.give_clue(board, strategy, Random(0))
        assert (given.clue, set(given.targets)) == ("weather", {"Violin", "tractors"})
    assert ai.rank(["violin", "desk"], "music") == [1, 0]
    assert ai.rank(["violin", "desk"], "melody") == [1, 0]  # not in the file, but near MUSIC


def test_without_gensim_the_bot_says_which_pythons_have_it(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "gensim.models", None)
    (tmp_path / "glove.txt").write_text(GLOVE, encoding="utf-8")
    monkeypatch.setenv("WORD_VECTORS", str(tmp_path / "glove.txt"))
    with pytest.raises(Refusal, match=r"^WORD_VECTORS is read by gensim.*Python 3\.11 to 3\.13"):
        create_bot()
