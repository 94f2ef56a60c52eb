import re
import signal
import urllib.request

import pytest

from tests.tools.conftest import PARLOUR

BOARD = (
    "--team",
    "india,flower",
    "bowl",
    "--enemy",
    "bee",
    "--neutral",
    "car",
    "--assassin",
    "knife",
)


def test_clues_prints_the_listing_of_codenames_spymaster(parlour):
    listing = parlour("clues", *BOARD).stdout
    assert listing.startswith(
        "Team words:\n\t['india', 'flower', 'bowl']\nEnemy words:\n\t['bee']\n"
    )
    assert len(re.findall(r"^\t[23]\t\d\.\d{3}\t\['.*'\]$", listing, re.MULTILINE)) == 4
    assert (
        sum(map(int, re.findall(r'^(\d) target subsets for "\w+":$', listing, re.MULTILINE))) == 4
    )
    for flags in (["--metric", "euclidean"], ["--margins", "0.5,0.6,0.9"]):
        assert parlour("clues", *BOARD, *flags).stdout not in ("", listing)


@pytest.mark.parametrize(
    "arguments",
    [
        ["dance"],
        ["clues", "--margins", "1"],
        ["clues", "--margins", "1,2,nan"],
        ["demo", "--port", "x"],
    ],
)
def test_wrong_usage_exits_with_2(parlour, arguments):
    assert parlour(*arguments).returncode == 2


def test_a_refusal_is_one_line_and_status_1(parlour):
    done = parlour("clues", "--team", "bee", "--enemy", "BEE")
    assert (done.returncode, done.stdout, done.stderr) == (1, "", "'BEE' is on the board twice.\n")


def test_without_a_token_the_demo_starts_and_keeps_off_the_real_database(spawn, tmp_path, home):
    demo = spawn(*PARLOUR)
    url = demo.stdout.readline().strip()
    assert url.startswith("http://127.0.0.1:")
    with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(url) as page:
        assert page.status == 200
    demo.send_signal(signal.SIGTERM)
    _, said = demo.communicate(timeout=60)
    assert str(tmp_path / ".env") in said
    assert "ssh -L" in said
    assert demo.returncode == 0
    assert not (home / "parlour.db").exists()
