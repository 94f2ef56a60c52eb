import json

import pytest
from PIL import Image

from tools.cli import main


def bench(*flags):
    return main(["bench", "pictures", *map(str, flags)])


def keys(file):
    return [json.loads(line) for line in file.read_text().splitlines()]


def test_a_reader_gets_only_images_and_is_scored_by_the_key(tmp_path, home, capsys):
    asked, key, answers = tmp_path / "asked", tmp_path / "asked.key.jsonl", tmp_path / "answers"
    assert not bench("--deck=mashups", "--questions", asked, "--boards=4")
    rows = keys(key)
    assert {file.name for file in asked.iterdir()} == {f"{row['id']}.jpg" for row in rows}
    with Image.open(next(asked.iterdir())) as image:
        assert image.height > image.width
    assert [len(rows[0][side]) for side in ("team", "enemy", "neutral", "assassin")] == [8, 7, 4, 1]
    assert len(rows[3]["team"]) < 7

    guesses = [rows[0]["assassin"], *(row["targets"] for row in rows[1:])]
    lines = [
        {"id": r["id"], "guesses": list(map(int, g))} for r, g in zip(rows, guesses, strict=True)
    ]
    answers.write_text("\n".join(map(json.dumps, lines)))
    capsys.readouterr()
    assert not bench("--questions", asked, "--answers", answers)
    [figures] = [line for line in capsys.readouterr().out.splitlines() if line.startswith("all")]
    assert figures.split()[1:3] == ["4", f"{sum(row['count'] for row in rows[1:]) / 4:.2f}"]
    assert figures.count("25.0% (4.6") >= 2  # a miss, which was the assassin

    assert bench("--questions", asked)
    assert "answers may depend on it" in capsys.readouterr().err
    assert not bench("--deck=mashups", "--questions", tmp_path / "again", "--boards=2")
    assert keys(tmp_path / "again.key.jsonl") == rows[:2]


@pytest.mark.parametrize(
    ("flags", "cause"),
    [(["--answers=a"], "--answers needs"), (["--questions=q", "--labels=l"], "neither")],
)
def test_flags_that_do_not_go_together_are_named(flags, cause, capsys):
    with pytest.raises(SystemExit):
        bench(*flags)
    assert cause in capsys.readouterr().err
