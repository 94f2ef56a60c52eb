import json

import pytest

from tools.ask import answer


@pytest.fixture
def ask():
    return lambda **fields: answer(None, json.dumps({"op": "ghost.move", **fields}), 0)


def test_the_default_is_perfect_and_words_come_back_as_spelled(ask):
    assert ask(fragment="SYZY") == {"fragment": "SYZYG"}
    assert ask(fragment="syzy", level="easy") == ask(fragment="zzq") == {"challenge": True}


@pytest.mark.parametrize(
    "saved",
    [
        b"abcd\nabxyz\n",
        b"\xef\xbb\xbfABXYZ\r\n\r\nAbcd \r\nit's\r\n",
        "abcd\rabxyz".encode("utf-16"),
    ],
)
def test_a_dictionary_is_read_as_people_save_it(ask, tmp_path, saved):
    (tmp_path / "words.txt").write_bytes(saved)
    path = str(tmp_path / "words.txt")
    assert ask(fragment="ab", dictionary=path) == {"fragment": "abc"}
    assert ask(fragment="ab", dictionary=path, min_length=5) == {"fragment": "abx"}
    assert ask(fragment="yz", dictionary=path, variant="super") == {"fragment": "xyz"}
    (tmp_path / "words.txt").write_text("abqr")
    assert ask(fragment="ab", dictionary=path) == {"fragment": "abq"}


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({}, "'fragment' is missing"),
        ({"fragment": "a1"}, "letters from A to Z"),
        ({"fragment": "", "level": "godlike"}, "no level"),
        ({"fragment": "", "variant": 3}, "no variant"),
        ({"fragment": "", "min_length": 0}, "'min_length'"),
        ({"fragment": "", "min_length": 40}, "no word of 40"),
        ({"fragment": "", "dictionary": "missing.txt"}, "cannot be read"),
        ({"fragment": "", "dictionary": "."}, "not a file"),
    ],
)
def test_a_bad_request_gets_its_cause(ask, fields, cause):
    assert cause in ask(**fields)["error"]
