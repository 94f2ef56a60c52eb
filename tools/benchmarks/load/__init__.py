"""`bench load`: what a move costs, and how the real process bears thousands of tables.

`crowd` runs the process on the mock Discord. A `party` plays `whole_games`, or taps at a
`busy_table` against a `stopwatch`. For thousands of tables, `seeding` fills the database, `traffic`
plays, and the process is `watched`. `choosing` picks each move.
"""

import argparse
import asyncio
import os
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from host.settings.owner import load_settings
from tools.cli import positive

PARTS = ("games", "taps", "move", "tables", "model")
SIZES = (1000, 10_000)


def add_parser(parts: Any) -> None:
    parser = parts.add_parser("load", help="the cost of a move, and thousands of tables at once")
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS, help="default: all")
    parser.add_argument(
        "--tables", nargs="+", type=positive, default=SIZES, metavar="N", help=f"default: {SIZES}"
    )
    parser.add_argument("--rate", type=positive, default=20, help="moves a second (default: 20)")
    parser.add_argument("--seconds", type=positive, default=30, help="at that rate (default: 30)")
    parser.add_argument("--guesses", type=positive, default=300, help="moves timed alone (300)")
    parser.add_argument("--games", type=positive, default=5, help="whole ones of each kind (5)")
    parser.add_argument("--taps", type=positive, default=300, help="at each table of six (300)")
    parser.add_argument(
        "--postgres", metavar="URL", help="a server on which to make a schema, and drop it after"
    )
    parser.add_argument("--seed", type=int, default=0)
    parser.set_defaults(report=report)


def report(request: argparse.Namespace) -> list[str]:
    """It takes minutes, so it prints each figure as it comes, and leaves nothing to report."""
    if "model" in request.only:  # or the scratch home would download them all again
        os.environ.setdefault("HF_HOME", str(load_settings().home / "models"))
    with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        asyncio.run(_measure(request, Path(scratch)))
    return []


async def _measure(request: argparse.Namespace, scratch: Path) -> None:
    from tools.benchmarks.load import crowd
    from tools.benchmarks.load.scratch import scratch_settings

    async with (
        scratch_settings(scratch / "home", request.postgres) as settings,
        crowd.gathering(settings, max(request.tables), request.seed) as gathered,
    ):
        async for line in gathered.report(request):
            print(line, flush=True)
