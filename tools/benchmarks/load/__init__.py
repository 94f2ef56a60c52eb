"""`bench load`: what a move costs, and how the real process bears thousands of tables.

`move_cost` times single moves under SimCord. `crowd` runs the process, by way of `watched`, on the
mock Discord: `seeding` fills its database, `traffic` plays, and `choosing` picks each move.
"""

import argparse
import asyncio
import os
from collections.abc import AsyncGenerator, Iterator
from contextlib import aclosing
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from host.settings.owner import load_settings
from tools.cli import positive

PARTS = ("move", "tables", "model")


def add_parser(parts: Any) -> None:
    parser = parts.add_parser("load", help="the cost of a move, and thousands of tables at once")
    parser.add_argument(
        "--only", nargs="+", choices=PARTS, default=PARTS, help="default: all of them"
    )
    parser.add_argument(
        "--tables",
        nargs="+",
        type=positive,
        default=[1000, 10_000],
        metavar="N",
        help="default: 1000 10000",
    )
    parser.add_argument("--rate", type=positive, default=20, help="moves a second (default: 20)")
    parser.add_argument("--seconds", type=positive, default=30, help="at that rate (default: 30)")
    parser.add_argument("--guesses", type=positive, default=300, help="timed alone (default: 300)")
    parser.add_argument(
        "--postgres", metavar="URL", help="a server on which to make a schema, and drop it after"
    )
    parser.add_argument("--seed", type=int, default=0)
    parser.set_defaults(report=report)


def report(request: argparse.Namespace) -> Iterator[str]:
    with TemporaryDirectory(ignore_cleanup_errors=True) as scratch, asyncio.Runner() as runner:
        lines = _measure(request, Path(scratch))

        async def next_line() -> str | None:
            return await anext(lines, None)

        try:
            while (line := runner.run(next_line())) is not None:
                yield line
        finally:
            runner.run(lines.aclose())


async def _measure(request: argparse.Namespace, scratch: Path) -> AsyncGenerator[str, None]:
    from tools.benchmarks.load import crowd, move_cost
    from tools.benchmarks.load.scratch import scratch_settings

    if "move" in request.only:
        async with scratch_settings(scratch / "move", request.postgres) as settings:
            costs = await move_cost.measure(settings, request.guesses, request.seed)
        for line in move_cost.describe(costs):
            yield line
    if "model" in request.only:  # or the scratch home would download them all again
        os.environ.setdefault("HF_HOME", str(load_settings().home / "models"))
    if {"tables", "model"} & set(request.only):
        async with (
            scratch_settings(scratch / "crowd", request.postgres) as settings,
            crowd.gathering(settings, max(request.tables), request.seed) as gathered,
            aclosing(
                gathered.report(request.tables, request.rate, request.seconds, request.only)
            ) as lines,
        ):
            async for line in lines:
                yield line
