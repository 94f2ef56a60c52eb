"""What must work in an install with no extras. `.ci/check-install` runs it there."""

import asyncio
import importlib.util
import json
import os
import platform
import signal
import subprocess
import sys
import urllib.request
from pathlib import Path
from random import Random

from PIL import Image

from engines.meaning import lexicon
from engines.shipped import DATA
from render.lettering import can_letter
from tools.benchmarks.load import crowd, party, whole_games
from tools.benchmarks.load.scratch import scratch_settings
from tools.benchmarks.mock_discord.limits import LIFTED
from tools.benchmarks.mock_discord.process import SERVE, running
from tools.benchmarks.mock_discord.world import TOKEN

CHECKOUT = Path(__file__).parents[1]
PARLOUR = str(Path(sys.executable).with_name("parlour"))
TILES = "whisk ladle tongs grater dart bolt dash zip pear plum mango lemon chess surf clip key"
PUZZLE = """KITCHEN TOOLS: WHISK, LADLE, TONGS, SPIRALIZER
DOGS: BEAGLE, POODLE, LABRADOODLE, SCHNAUZER
PASTA: PENNE, FUSILLI, RIGATONI, ORECCHIETTE
PLANETS: MARS, VENUS, SATURN, NEPTUNE
"""
GAMES = ("Codenames, solo", "Pictures, solo", "Connections", "Ghost, solo")
FELL_BACK = "Doing without"  # what is logged when a lighter method stands in for a model


def parlour(*arguments, stdin="", **settings):
    command, environment = [PARLOUR, *arguments], os.environ | settings
    done = subprocess.run(command, input=stdin, env=environment, capture_output=True, text=True)
    assert "Traceback" not in done.stderr and FELL_BACK not in done.stderr, done.stderr
    return done


def with_the_real_model(*arguments, stdin=""):
    """The verb's output, from an empty home into which it must fetch the one small model."""
    home = Path(f"home-of-{arguments[0]}").resolve()
    done = parlour(*arguments, stdin=stdin, PARLOUR_HOME=str(home))
    assert done.returncode == 0, done.stderr
    assert [file.name for file in home.rglob("*.onnx")] == ["model_quantized.onnx"]
    assert sum(file.lstat().st_size for file in home.rglob("*")) < 100e6
    return done.stdout


def check_files():
    assert not DATA.is_relative_to(CHECKOUT)
    assert not any(map(importlib.util.find_spec, ("torch", "nltk", "wn", "wordllama")))
    for file in (CHECKOUT / "data").rglob("*.*"):
        assert (DATA / file.relative_to(CHECKOUT / "data")).is_file(), file
    assert all(map(can_letter, ["word", "слово", "火山", "🐙"]))


def check_ask():
    def ask(**request):
        answer = json.loads(parlour("ask", stdin=json.dumps(request)).stdout)
        assert "error" not in answer, answer
        return answer

    sides = {"enemy": [], "neutral": [], "assassin": []}
    assert ask(op="codenames.clue", team=["violin", "trumpet"], **sides)["count"] == 2
    guessed = ask(op="codenames.guess", board=["car", "whale"], clue="sea", count=1)
    assert guessed["ranking"][0] == "whale"
    ids = ask(op="pictures.deck")["ids"]
    assert ask(op="pictures.clue", team=ids[:3], **sides)["clue"] in ids[3:]
    assert len(ask(op="connections.guess", words=TILES.split())["words"]) == 4
    assert ask(op="ghost.move", fragment="gho")["fragment"].startswith("gho")


def check_an_unknown_word():
    board = ["sriracha", "harpsichord", "dogecoin", "axolotl"]
    assert not lexicon.rows().keys() & board
    request = {"op": "codenames.guess", "board": board, "clue": "currency", "count": 1}
    answer = json.loads(with_the_real_model("ask", stdin=json.dumps(request)))
    assert answer["ranking"][0] == "dogecoin", answer


def check_the_solver():
    Path("puzzle.txt").write_text(PUZZLE)
    played = with_the_real_model("solve", "puzzle.txt")
    assert played.count(": correct") == 4 and "Won with" in played, played


def check_what_needs_models():
    rows = []
    for number in range(60):
        Image.new("RGB", (200, 140), (4 * number, 0, 0)).save(f"{number}.png")
        rows.append(f"{number}.png,a red square")
    Path("captions.csv").write_text("\n".join(rows))
    done = parlour("deck", "add", "mine", "--captions", "captions.csv", "--images", ".")
    assert done.returncode == 1 and "[models]" in done.stderr, done.stderr


def check_demo():
    with subprocess.Popen([PARLOUR, "demo"], stdout=subprocess.PIPE, text=True) as demo:
        try:
            opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
            with opener.open(demo.stdout.readline().strip()) as page:
                assert page.status == 200
        finally:
            demo.send_signal(signal.SIGTERM)
    assert demo.returncode == 0


async def check_serve():
    assert "DISCORD_TOKEN" in parlour("serve").stderr
    party.QUIET_SECONDS = 0.03
    async with (
        scratch_settings(Path(os.environ["PARLOUR_HOME"]), None) as settings,
        crowd.gathering(settings, 1, seed=1, limits=LIFTED) as gathered,
        running(gathered.mock, **settings) as bot,
    ):
        mock = gathered.mock
        await bot.ready()
        channels = {game: [mock.world.add_channel()] for game in GAMES}
        played = await whole_games.play_games(mock, gathered.store, channels, Random(1))
        assert all(game.taps for game in played.values())  # and each went on to its end
        command = [sys.executable, "-P", "-m", SERVE, str(mock.port), "doctor"]
        environment = {**os.environ, "DISCORD_TOKEN": TOKEN}
        doctor = await asyncio.to_thread(
            subprocess.run, command, env=environment, capture_output=True, text=True
        )
        assert doctor.returncode == 0 and "`models` extra" in doctor.stdout, doctor.stdout
        assert await bot.stop() == 0
    assert "Traceback" not in bot.log and FELL_BACK not in bot.log, bot.log


check_files()
check_ask()
check_an_unknown_word()
check_the_solver()
check_what_needs_models()
check_demo()
asyncio.run(check_serve())
print(f"The installed Parlour plays, on Python {platform.python_version()}.")
