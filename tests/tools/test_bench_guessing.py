"""`bench codenames` with a reader's answers, and with a file of clues."""

import json
import re
import sys
from collections import Counter
from pathlib import Path
from random import Random

import pytest

from engines.codenames.kit import Pack
from engines.codenames.standard import standard_deck
from engines.codenames.teams import Colour, rival
from engines.game import Refusal
from engines.shipped import DATA
from tools import bench
from tools.benchmarks.guessing.answers import Answer, write_lines
from tools.benchmarks.guessing.duets import Duet

ASK = f'"{sys.executable}" -m tools ask'
DECK = Pack("bench", standard_deck(), "en")


def run(*arguments):
    request = bench.parse(["codenames", *arguments])
    return "\n".join(request.report(request))


def lines_of(name):
    return [json.loads(line) for line in Path(name).read_text("utf-8").splitlines()]


def figures_in(report, row):
    """Without the intervals."""
    [line, *_] = [line for line in report.splitlines() if line.startswith(f"{row} ")]
    return re.sub(r"\(.*?\)", "", line.removeprefix(row)).split()


def test_questions_mix_the_spymasters_evenly_and_tell_nothing_of_the_key():
    run("--questions", "q.jsonl", "--boards", "8", "--against", ASK)
    questions, key = lines_of("q.jsonl"), lines_of("q.key.jsonl")
    assert {tuple(question) for question in questions} == {("id", "board", "clue", "count")}
    assert len({question["id"] for question in questions}) == 16
    boards = [frozenset(question["board"]) for question in questions]
    assert boards[:8] == boards[8:] and len(set(boards)) == 8
    for part in (key[:8], key[8:]):
        kinds = Counter((line["spymaster"], len(line["team"]), len(line["enemy"])) for line in part)
        assert set(kinds.values()) == {1} and len(kinds) == 8
    assert all(key[n]["spymaster"] != key[n + 8]["spymaster"] for n in range(8))
    own_first = [q["board"][0] in line["team"] for q, line in zip(questions, key, strict=True)]
    assert not all(own_first)

    answers = [{"id": line["id"], "guesses": line["assassin"]} for line in key]
    for answer, line in zip(answers, key, strict=True):
        if line["spymaster"] == ASK:
            answer["guesses"] = line["team"][:1]
    write_lines(Path("a"), answers[:8])
    write_lines(Path("b"), answers[8:])
    ours, theirs = run("--questions", "q.jsonl", "--answers", "a", "b").split(ASK)
    assert "model-labelled" in ours
    assert figures_in(ours, "all")[:4] == ["8", "0.00", "100.0%", "100.0%"]
    assert figures_in(theirs, "3/3/4")[:4] == ["2", "1.00", "0.0%", "0.0%"]


def test_a_seed_gives_the_same_questions_and_a_key_is_never_overwritten():
    for name in ("a.jsonl", "b.jsonl"):
        run("--questions", name, "--boards", "4", "--seed", "7")
    assert lines_of("a.jsonl") == lines_of("b.jsonl")
    with pytest.raises(Refusal, match=r"a\.key\.jsonl exists"):
        run("--questions", "a.jsonl")


def test_a_command_that_gives_no_clues_is_named():
    with pytest.raises(Refusal, match="`exit 3` gave 0 lines for 4 boards"):
        run("--questions", "q.jsonl", "--boards", "4", "--against", "exit 3")
    assert not Path("q.jsonl").exists()


def score(answers):
    board = {"team": ["sun", "moon", "star"], "enemy": ["dog"], "neutral": [], "assassin": ["ice"]}
    given = {"spymaster": "old", "clue": "sky", **board}
    write_lines(
        Path("key"), [{"id": f"q{n}", "count": c, **given} for n, c in enumerate((2, 3, 1, 2))]
    )
    lines = (json.dumps({"id": name, "guesses": guesses}) for name, guesses in answers)
    Path("answers").write_text("\r\n".join(lines), "utf-16")
    return run("--key", "key", "--answers", "answers")


ANSWERS = [
    ("q0", ["SUN", " moon", "ice"]),
    ("q1", ["sun", "dog", "ice"]),
    ("q2", ["ice"]),
    ("q3", ["star"]),
]


def test_a_turn_counts_the_cards_before_its_first_miss_and_within_its_count():
    assert figures_in(score(ANSWERS), "all") == ["4", "1.00", "50.0%", "25.0%", "2.00", "25.0%"]


@pytest.mark.parametrize(
    ("answers", "message"),
    [
        (ANSWERS[2:], "no answer to q0, q1"),
        ([*ANSWERS, ANSWERS[1]], "a second answer to q1"),
        ([*ANSWERS, ("q9", ["sun"])], "No question has the id q9"),
        ([*ANSWERS[:3], ("q3", ["sun", "cat"])], "q3 has 'cat', which is not on its board"),
        ([*ANSWERS[:3], ("q3", ["sun", "Sun"])], "q3 has 'Sun' twice"),
        ([*ANSWERS[:3], ("q3", [])], "q3 needs at least one guess"),
        ([*ANSWERS[:3], ("q3", "sun")], "record 4: 'guesses' must be a list"),
    ],
)
def test_a_bad_answer_is_named(answers, message):
    with pytest.raises(Refusal, match=message):
        score(answers)


@pytest.mark.parametrize(
    "flags",
    ["", "--duet", "--answers a", "--against x --played", "--duet --questions a --answers a"],
)
def test_flags_that_make_no_sense_together_are_wrong_usage(flags):
    with pytest.raises(SystemExit, match="2"):
        run(*flags.split())


def test_duets_are_played_in_rounds_until_all_have_ended():
    flags, files, rng = ["--duet", "--questions", "q.jsonl", "--boards", "2"], [], Random(0)
    report = run(*flags)
    assert "2 of 2 games go on" in report
    while questions := lines_of("q.jsonl"):
        files.append(f"round-{len(files)}")
        answers = [{"id": q["id"], "guesses": rng.sample(q["board"], 4)} for q in questions]
        write_lines(Path(files[-1]), answers)
        report = run(*flags, "--answers", *files)
    assert "model-labelled" in report and "won: 0" in report
    with pytest.raises(Refusal, match="No question has the id"):
        run(*flags, "--seed", "1", "--answers", *files)


def agents_for(duet, question):
    state = duet.state
    return [state.cards[card] for card in sorted(state.agents_of(rival(question["side"])))]


def test_a_slow_reader_wins_a_duet_in_sudden_death_and_the_replay_agrees(codenames):
    duet, answers, asked = Duet(codenames, DECK, 1, 0), {}, []
    while question := duet.replay(answers):
        asked.append(question)
        guesses = agents_for(duet, question)[: None if question["sudden_death"] else 1]
        guesses = [] if question["may_pass"] else guesses
        answers[question["id"]] = Answer(question["id"], tuple(guesses))
    assert duet.state.won
    assert [question["turns_left"] for question in asked[:10]] == list(range(9, -1, -1))
    assert [question["may_pass"] for question in asked[8:]] == [False, True, True, False, False]
    first, found = asked[0], list(answers[asked[0]["id"]].guesses)
    told = {"clue": first["clue"], "count": first["count"], "found": found, "missed": []}
    assert asked[1]["earlier"] == [] and asked[2]["earlier"] == [told]
    again = Duet(codenames, DECK, 1, 0)
    assert again.replay(answers) is None and again.state == duet.state


def test_a_duet_turn_goes_past_the_count_and_stops_at_a_bystander(codenames):
    duet = Duet(codenames, DECK, 1, 0)
    first = duet.replay({})
    state, agents = duet.state, agents_for(duet, first)
    bystander = state.cards[state.key_of(rival(first["side"])).index(Colour.NEUTRAL)]
    guesses = (*agents[:7], bystander, agents[7])
    second = duet.replay({first["id"]: Answer(first["id"], guesses)})
    assert second["agents_left"] == 8 and {bystander, agents[7]} <= set(second["board"])
    other = Answer(second["id"], tuple(agents_for(duet, second)[:1]))
    third = duet.replay({other.id: other})
    assert bystander not in third["board"] and third["earlier"][0]["missed"] == [bystander]


def test_the_guesser_is_scored_by_kind_of_clue():
    cases = [
        {"clue": "feline", "targets": ["Cat", "lion"], "kind": "apt"},
        {"clue": "keyboard", "targets": ["potato"], "kind": "far"},
        {"clue": "cats", "targets": ["cat"], "kind": "apt"},
    ]
    write_lines(Path("clues"), cases)
    report = run("--clues", "clues")
    assert "Left out 'cats'" in report
    (_, apt), (_, far) = figures_in(report, "apt"), figures_in(report, "far")
    assert float(apt) > 0.7 and float(far) < 0.3
    assert figures_in(report, "all")[0] == "2"


def test_the_guesser_is_scored_on_a_packs_descriptions():
    write_lines(Path("clues"), [{"clue": "jail", "targets": ["Krindal"]}])
    pack = str(DATA / "described" / "tuning.txt")
    report = run("--clues", "clues", "--words", pack, "--descriptions", "--boards", "1")
    assert figures_in(report, "all")[1] == "1.00"


def test_bench_spelling_scores_peoples_typos(parlour, tmp_path):
    (tmp_path / "typos.txt").write_text("refferee->referee\nzorgblat->ocean\n")
    done = parlour("bench", "spelling", "--typos", "2", "--people", "typos.txt")
    [row] = [line for line in done.stdout.splitlines() if line.startswith("people's own")]
    assert row.split()[2] == "50.0%"
    assert row.split()[-3:-1] == ["0.0%", "50.0%"]
