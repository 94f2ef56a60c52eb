"""Whatever `ask` is sent, it answers or names the fault."""

import io
import json
from types import SimpleNamespace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engines.codenames.standard import standard_ai
from engines.connections.solver.solver import Solver
from engines.meaning.lookup import Lookup
from engines.models.client import Models
from engines.pictures.ai import PictureAI
from engines.pictures.deck import BUILT_IN
from engines.pictures.decks import Decks
from tools.ask import answer
from tools.json_lines import read_lines

TILES = ["red", "blue", "green", "pink", "oak", "elm", "ash", "fir"]
TILES += ["cod", "eel", "ray", "bass", "one", "two", "six", "ten"]
FOUND = {"words": TILES[:4], "result": "correct", "level": 0}
ODD_TEXT = ["", " ", "\0", "\ud800", "\u200b", "é", "İ", "ß", "²", "٣", "🙂", "'", "-", "a" * 201]
SCALARS = (
    st.sampled_from([None, True, 0, -1, 2, 2.5, 10**400, float("nan"), float("inf"), *ODD_TEXT])
    | st.sampled_from([*TILES, "super", "original", "profiles", "decay", "montecarlo", "one_away"])
    | st.text(max_size=5)
)
VALUES = st.recursive(
    SCALARS,
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.sampled_from([*FOUND]), inner),
    max_leaves=6,
)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("ask")


@pytest.fixture(scope="module")
def ask(folder):
    models = Models(folder, free_memory=lambda: 0)
    ais = SimpleNamespace(
        words=standard_ai(models),
        solver=Solver(models),
        pictures=PictureAI(Lookup(models)),
        decks=Decks(folder),
    )

    def ask(line):
        reply = answer(ais, line, 0)
        json.dumps(reply, allow_nan=False)
        error = reply.get("error", ".")
        assert error.endswith(".") and "Parlour failed" not in error, line
        return reply

    return ask


@pytest.fixture(scope="module")
def requests(folder):
    def board(cards):
        sides = ("team", "enemy", "neutral", "assassin", "used")
        return {side: cards[2 * n : 2 * n + 2] for n, side in enumerate(sides)}

    ghost = {"level": "hard", "variant": "classic", "min_length": 4, "dictionary": None}
    return {
        "codenames.clue": {**board(TILES), "strategy": "contrastive"},
        "codenames.guess": {"board": TILES, "clue": "fish", "count": 2},
        "pictures.deck": {"deck": BUILT_IN},
        "pictures.clue": {
            **board(list(Decks(folder).get(BUILT_IN).ids)),
            "strategy": None,
            "decay": 0.5,
        },
        "connections.guess": {"words": TILES, "history": [FOUND], "strategy": "posterior"},
        "ghost.move": {"fragment": "gho", **ghost},
    }


@pytest.mark.parametrize("path", ["\ud800", "a" * 5000, "\0"])
def test_a_path_that_no_file_could_have_is_refused(ask, path):
    line = json.dumps({"op": "ghost.move", "fragment": "", "dictionary": path})
    assert "'dictionary'" in ask(line)["error"]


def mangled(value, data):
    """With one part, at any depth, swapped for anything or left out."""
    if not (value and isinstance(value, list | dict)) or data.draw(st.integers(0, 3)) == 3:
        return data.draw(VALUES)
    copy = value.copy()
    key = data.draw(st.sampled_from([*copy] if isinstance(copy, dict) else range(len(copy))))
    copy[key] = mangled(copy[key], data)
    if data.draw(st.integers(0, 9)) == 9:
        del copy[key]
    return copy


def test_the_requests_are_sound_before_they_are_mangled(ask, requests):
    for op, fields in requests.items():
        assert "error" not in ask(json.dumps({"op": op, **fields}))


@settings(max_examples=300)
@given(st.data())
def test_a_mangled_request_is_answered_or_cleanly_refused(ask, requests, data):
    op = data.draw(st.sampled_from([*requests]))
    assert ask(json.dumps(mangled({"op": op, **requests[op]}, data)))


PIECES = [
    b"\n",
    b"\r",
    b"\0",
    b"\xff\xfe",
    b"\xfe\xff",
    b"\xef\xbb\xbf",
    b"\xe9",
    b"\x1a",
    b'"',
    b"\t",
]
PIECES += [b"{", b"}", b"[", b"]", b",", b"\\ud800", b"#", b"word", b"ghost", b"ghoul", b"1" * 5000]
BYTES = st.lists(st.sampled_from(PIECES) | st.binary(max_size=3), max_size=12).map(b"".join)


@settings(max_examples=300)
@given(BYTES)
def test_any_bytes_are_lines_to_refuse(ask, data):
    for line in read_lines(io.BufferedReader(io.BytesIO(data))):
        assert "error" in ask(line)


@settings(max_examples=60)
@given(BYTES, st.sampled_from(["classic", "super"]))
def test_any_file_is_a_dictionary_or_cleanly_refused(ask, folder, data, variant):
    (file := folder / "words.txt").write_bytes(data)
    request = {"op": "ghost.move", "fragment": "gh", "variant": variant, "dictionary": str(file)}
    assert ask(json.dumps(request)).keys() <= {"error", "fragment", "challenge"}
