"""`bench crashes`: kills the real bot in mid-play, and checks that a move shown is a move saved.

`trial` kills, where `aims` says, and restarts from `standby`. `audit` and `timers` check what
follows. `sitting` is what `players` know of one game, and `codenames`, `connections` and `ghost`
read and play each game from its messages alone.
"""

import argparse
import asyncio
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from engines.game import Refusal
from tools.cli import positive


def add_parser(parts: Any) -> None:
    parser = parts.add_parser("crashes", help="kill the bot in mid-play, and count what is lost")
    parser.add_argument("--kills", type=positive, default=200, help="default: 200")
    parser.add_argument("--seed", type=int, default=0, help="for the players and the kills")
    parser.set_defaults(report=report)


def report(request: argparse.Namespace) -> Iterator[str]:
    from tools.benchmarks.crashes.trial import run_trial

    with TemporaryDirectory() as home:
        tally = asyncio.run(run_trial(Path(home), request.kills, request.seed))
    yield from tally.lines()
    if tally.faults:
        raise Refusal("\n".join(["The bot did not survive every kill:", *tally.faults]))
