import json
from random import Random
from types import SimpleNamespace

import pytest

from engines.meaning.lookup import Lookup
from engines.pictures.ai import PictureAI
from engines.pictures.decks import Decks
from tests.packages import needs_models
from tests.tools.decks.deck_sources import ANIMALS, caption, deck
from tools.ask import answer
from tools.benchmarks.pictures import LabelJudge
from tools.cli import main

CLUE = {
    "op": "pictures.clue",
    "team": ["1F3BA", "1F3BB"],
    "enemy": ["1F355"],
    "neutral": [],
    "assassin": ["1F680"],
}


@pytest.fixture
def ask(models, home):
    ais = SimpleNamespace(pictures=PictureAI(Lookup(models)), decks=Decks(home))
    return lambda **request: json.loads(json.dumps(answer(ais, json.dumps(request), 0)))


@pytest.fixture
def captions(tmp_path):
    """A COCO caption file of 60 photos."""
    images = [{"id": n, "file_name": f"{n}.jpg", "width": 4, "height": 3} for n in range(60)]
    notes = [{"image_id": n, "caption": caption(n)} for n in range(60)]
    (tmp_path / "captions.json").write_text(json.dumps({"images": images, "annotations": notes}))
    return tmp_path / "captions.json"


@pytest.mark.parametrize("more", [{}, {"strategy": "decay", "decay": 0.7}, {"used": None}])
def test_ask_gives_a_picture_from_the_built_in_deck(ask, more):
    reply = ask(**CLUE | more)
    assert (reply["count"], sorted(reply["targets"])) == (2, CLUE["team"])
    assert reply["clue"] in ask(op="pictures.deck")["ids"]
    assert ask(**CLUE | more | {"used": [reply["clue"]]})["clue"] != reply["clue"]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"deck": "../x"}, "no deck '../x'. Choose one of: openmoji"),
        ({"deck": 3}, "no deck '3'"),
        ({"team": []}, "at least one id"),
        ({"team": "1F3BA"}, "must be a list of ids"),
        ({"team": [None]}, "takes ids"),
        ({"enemy": ["nope"]}, "no picture 'nope', given in 'enemy'"),
        ({"neutral": ["1F3BA"]}, "on the board twice"),
        ({"strategy": "montecarlo"}, "Choose one of: expected, decay"),
        *[({"decay": bad}, "from 0 to 1") for bad in (-0.1, 2, "high", True, "nan", [0.5])],
    ],
)
def test_ask_names_what_is_wrong(ask, change, cause):
    assert cause in ask(**CLUE | change)["error"]


@needs_models
def test_ask_takes_numbers_for_ids_on_the_owners_deck(ask, captions):
    assert not deck("add", "zoo", "--captions", captions, "--captions-only")
    assert ask(op="pictures.deck", deck="zoo")["ids"] == [str(n) for n in range(60)]
    board = {"deck": "zoo", "team": [0, 10.0], "enemy": ["1"], "neutral": [], "assassin": [22]}
    assert set(ask(**CLUE | board)["targets"]) <= {"0", "10"}


@needs_models
def test_bench_plays_and_times_a_deck_that_it_does_not_keep(captions, tmp_path, home, capsys):
    labels = tmp_path / "labels.json"
    labels.write_text(json.dumps({n: {ANIMALS[n % 10]: 0.5} for n in range(60)}))
    main(["bench", "pictures", f"--captions={captions}", f"--labels={labels}", "--boards=3"])
    lines = capsys.readouterr().out.splitlines()
    assert lines[0] == "3 boards from 60 pictures"
    assert [line.split()[0] for line in lines[2:4]] == ["expected", "decay"]
    assert float(lines[-1].split()[-1]) < 1e-5
    assert Decks(home).names() == ["openmoji", "mashups"]


def test_the_judge_prefers_a_rare_shared_object_and_breaks_ties_by_chance(tmp_path, home):
    built_in = Decks(home).get()
    clue, rare, common, *others = built_in.ids
    areas = {card: {"person": 0.3} for card in built_in.ids[2:300]}
    areas |= {clue: {"person": 0.3, "kite": 0.1}, rare: {"kite": 0.1}}
    (tmp_path / "labels.json").write_text(json.dumps(areas))
    judge, cards = LabelJudge(built_in, tmp_path / "labels.json"), [*others[-2:], common, rare]
    rankings = {tuple(judge.rank(cards, clue, Random(seed))) for seed in range(9)}
    assert {ranking[:2] for ranking in rankings} == {(rare, common)}
    assert len(rankings) == 2
