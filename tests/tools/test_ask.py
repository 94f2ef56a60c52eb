import json
from types import SimpleNamespace

import pytest

from tests.tools.conftest import PARLOUR
from tools.ask import answer

CLUE = {
    "op": "codenames.clue",
    "team": ["Banana", "PEACH", "cherry "],
    "enemy": ["violin"],
    "neutral": [],
    "assassin": ["rocket"],
}
GUESS = {"op": "codenames.guess", "board": ["Café", "WHALE", "desk"], "clue": "Ocean", "count": 1}


@pytest.fixture(autouse=True)
def one_cache(home, models, monkeypatch):
    """So that the worker is asked about CAFÉ once, and not by each process."""
    monkeypatch.setenv("PARLOUR_HOME", str(models.home))


@pytest.fixture
def ais(ai):
    return SimpleNamespace(words=ai)


def test_each_line_is_answered_before_the_next_is_sent(spawn):
    service = spawn(*PARLOUR, "ask")

    def ask(line):
        print(line, file=service.stdin, flush=True)
        return json.loads(service.stdout.readline())

    clue = ask(json.dumps(CLUE))
    assert clue["count"] == len(clue["targets"]) > 1
    assert set(clue["targets"]) <= set(CLUE["team"])
    assert "not JSON" in ask("{oops")["error"]
    assert "1 MB" in ask("x" * 3_000_000)["error"]
    ranking = ask(json.dumps(GUESS))["ranking"]
    assert (ranking[0], sorted(ranking)) == ("WHALE", sorted(GUESS["board"]))
    assert ask(json.dumps({**CLUE, "used": [clue["clue"].upper()]}))["clue"] != clue["clue"]
    service.stdin.close()
    assert service.wait() == 0


def test_a_file_as_people_save_it_gives_the_same_answers(parlour):
    lines = [json.dumps(r, ensure_ascii=False) for r in (GUESS, {**CLUE, "strategy": "montecarlo"})]
    clean = parlour("ask", "--seed", "1", stdin="\n".join(lines).encode()).stdout
    for encoding, end in [("utf-8-sig", "\r\n"), ("utf-16", "\r\n\r\n"), ("utf-8", "\r")]:
        saved = end.join(lines).encode(encoding)
        assert parlour("ask", "--seed", "1", stdin=saved).stdout == clean, encoding
    assert clean.count("\n") == 2
    assert "error" not in clean


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ([], "JSON object"),
        ({}, "'op' is missing"),
        ({"op": ["x"]}, "no op"),
        ({**CLUE, "team": []}, "at least one"),
        ({**CLUE, "team": "banana"}, "must be a list"),
        ({**CLUE, "enemy": [3]}, "takes words"),
        ({**CLUE, "enemy": [" "]}, "takes words"),
        ({**CLUE, "enemy": ["\ud800"]}, "not valid Unicode"),
        ({**CLUE, "enemy": ["peach"]}, "twice"),
        ({**CLUE, "neutral": [f"w{n}" for n in range(97)]}, "at most 100"),
        ({**CLUE, "strategy": "psychic"}, "no strategy"),
        ({**GUESS, "count": -1}, "'count'"),
        ({**GUESS, "count": True}, "'count'"),
        ({**GUESS, "board": []}, "at least one"),
        ({**GUESS, "descriptions": ["a ghost"]}, "must be an object"),
        ({**CLUE, "descriptions": {"peach": 3}}, "must be an object"),
        ({**GUESS, "descriptions": {"desk": "oak " * 300}}, "limit of 1,000"),
    ],
)
def test_a_bad_request_gets_its_cause(ais, line, cause):
    assert cause in answer(ais, json.dumps(line), None)["error"]


def test_deep_nesting_is_an_error_like_any_other(ais):
    assert "error" in answer(ais, "[" * 100_000, None)


@pytest.mark.parametrize("count", [2.0, "2", 0, "unlimited"])
def test_a_count_is_understood_as_people_write_it(ais, count):
    assert answer(ais, json.dumps({**GUESS, "count": count}), None)["ranking"][0] == "WHALE"


def test_cards_are_played_by_their_descriptions(ais):
    def ask(request):
        said = {"oshka": "a purple ghost", "Zindle": "an electric mouse", "absent": "not dealt"}
        return answer(ais, json.dumps({**request, "descriptions": said}), 0)

    guess = {**GUESS, "board": ["desk", "Zindle", "OSHKA"]}
    clue = ask({**CLUE, "team": ["OSHKA"], "neutral": ["Zindle"]})["clue"]
    for word in ("haunted", clue):
        assert ask({**guess, "clue": word})["ranking"][0] == "OSHKA"
