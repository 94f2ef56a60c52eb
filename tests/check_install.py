"""What must work in an install with no extras. `.ci/check-install` runs it there."""

import asyncio
import importlib.util
import json
import os
import signal
import subprocess
import sys
import urllib.request
from pathlib import Path

from PIL import Image

from engines.shipped import DATA
from render.lettering import can_letter
from tools.benchmarks.mock_discord.process import SERVE, running
from tools.benchmarks.mock_discord.server import MockDiscord
from tools.benchmarks.mock_discord.world import TOKEN

CHECKOUT = Path(__file__).parents[1]
PARLOUR = str(Path(sys.executable).with_name("parlour"))
TILES = "whisk ladle tongs grater dart bolt dash zip pear plum mango lemon chess surf clip key"


def parlour(*arguments, stdin=""):
    done = subprocess.run([PARLOUR, *arguments], input=stdin, capture_output=True, text=True)
    assert "Traceback" not in done.stderr, done.stderr
    return done


def check_files():
    assert not DATA.is_relative_to(CHECKOUT) and not importlib.util.find_spec("torch")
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
    async with MockDiscord() as mock, running(mock) as bot:
        await bot.ready()
        ann, solo = mock.person("Ann"), {"mode": "solo"}
        for game, options, control in (
            ("codenames", solo, "Peek"),
            ("pictures", solo, "Peek"),
            ("connections", {}, "Submit"),
            ("ghost", solo, "Board"),
        ):
            channel = mock.world.add_channel()
            await ann.slash(channel, f"{game} start", **options)
            await mock.until(lambda channel=channel, control=control: channel.showing(control))
        command = [sys.executable, "-P", "-m", SERVE, str(mock.port), "doctor"]
        settings = {**os.environ, "DISCORD_TOKEN": TOKEN}
        doctor = await asyncio.to_thread(
            subprocess.run, command, env=settings, capture_output=True, text=True
        )
        assert doctor.returncode == 0 and "`models` extra" in doctor.stdout, doctor.stdout
        assert await bot.stop() == 0
    assert "Traceback" not in bot.log, bot.log


check_files()
check_ask()
check_what_needs_models()
check_demo()
asyncio.run(check_serve())
print("The installed Parlour plays.")
