"""`bench monkey`: people do anything at once to the real bot, on the mock, and nothing may break.

`trial` runs the rounds and restarts. Each `player` picks from the `commands`, the controls on
show, `texts` and `good_moves`, and acts with their `hands`, while `mishaps` makes Discord fail.
`record` knows what went unanswered, `checks` what has jammed, and `coverage` what was reached.
"""

import argparse
import asyncio
from collections.abc import Iterator
from dataclasses import dataclass, fields
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from engines.game import Refusal
from tools.cli import positive


@dataclass(frozen=True)
class Plan:
    seed: int = 0
    actions: int = 6000
    restarts: int = 10
    one_at_a_time: bool = False
    limits: bool = False
    models: bool = False
    openapi: Path | None = None
    patience: float = 90  # seconds; it outlasts the bot's first three tries at a failed drawing


def add_parser(parts: Any) -> None:
    parser = parts.add_parser("monkey", help="press anything, and look for what breaks")
    usual = "default: %(default)s"
    parser.add_argument("--seed", type=int, default=Plan.seed, help=usual)
    parser.add_argument("--actions", type=positive, default=Plan.actions, help=usual)
    parser.add_argument("--restarts", type=positive, default=Plan.restarts, help=usual)
    parser.add_argument("--one-at-a-time", action="store_true", help="wait for each answer")
    parser.add_argument("--limits", action="store_true", help="with Discord's limits, so slowly")
    parser.add_argument("--models", action="store_true", help="let the bot load its models")
    parser.add_argument("--openapi", type=Path, metavar="FILE", help="check requests against it")
    parser.set_defaults(report=report, patience=Plan.patience)


def report(request: argparse.Namespace) -> Iterator[str]:
    from tools.benchmarks.monkey.trial import run_trial

    plan = Plan(**{field.name: getattr(request, field.name) for field in fields(Plan)})
    with TemporaryDirectory(ignore_cleanup_errors=True) as home:
        outcome = asyncio.run(run_trial(Path(home), plan))
    yield from outcome.coverage.lines()
    yield f"{'faults':22}{len(outcome.faults)}"
    if outcome.faults:
        raise Refusal(outcome.failure())
