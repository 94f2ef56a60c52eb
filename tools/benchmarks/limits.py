"""`bench limits`: how soon each verb refuses input past a limit, and how its reader scales.

Every figure is the CPU time of a whole process, held to 500 MB of address space.
"""

import argparse
import json
import os
import statistics
import subprocess
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from engines.game import Refusal
from tools.benchmarks.awkward_files import EXCESSES, SHAPES, Shape, request

CAP_KILOBYTES = 500_000
MOST_SECONDS = 60
THREAD_SETTINGS = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS")
READERS = ("pack", "puzzles", "captions", "ask", "dictionary")
SHORT_RUNS = 3
SHORTEST_TIMED = 0.1  # seconds; less is lost in the noise of starting a process


@dataclass(frozen=True)
class Run:
    seconds: float
    refusal: str  # empty if the input was taken
    crashed: bool


def add_parser(parts: Any) -> None:
    parser = parts.add_parser("limits", help="the time to refuse input past each limit, or read it")
    parser.add_argument("--reader", choices=READERS, help="default: all")
    parser.set_defaults(report=report)


def report(asked: argparse.Namespace) -> Iterator[str]:
    if sys.platform != "linux":
        raise Refusal("Only Linux can hold a process to 500 MB, so run this there.")
    with TemporaryDirectory() as scratch:
        folder, readers = Path(scratch), [asked.reader] if asked.reader else READERS
        yield "past a limit                      seconds  limit"
        for excess in (excess for excess in EXCESSES if excess.reader in readers):
            run = run_capped(excess.reader, excess.text(), folder)
            is_named = excess.limit in run.refusal
            said = excess.limit if is_named else f"NOT NAMED: {run.refusal[-80:]}"
            yield f"{f'{excess.reader}, {excess.name}':34}{run.seconds:7.2f}  {said}"
        yield "within them, beyond start-up      a tenth    whole  ratio"
        for shape in (shape for shape in SHAPES if shape.reader in readers):
            yield f"{f'{shape.reader}, {shape.name}':34}{_scaling(shape, folder)}"


def _scaling(shape: Shape, folder: Path) -> str:
    def median(size: int) -> float:
        runs = (run_capped(shape.reader, shape.text(size), folder) for _ in range(SHORT_RUNS))
        return statistics.median(run.seconds for run in runs)

    start_up = median(shape.most // 10_000 or 1)
    run = run_capped(shape.reader, shape.text(shape.most), folder)
    tenth, whole = (max(0.0, time - start_up) for time in (median(shape.most // 10), run.seconds))
    ratio = f"{whole / tenth:5.1f}" if tenth >= SHORTEST_TIMED else "    -"
    return f"{tenth:7.2f}{whole:9.2f}  {ratio}" + f"  CRASHED: {run.refusal[-80:]}" * run.crashed


def run_capped(reader: str, text: str, folder: Path) -> Run:
    """The reader's own verb, with as many threads as its libraries choose."""
    (file := folder / "input").write_text(text, "utf-8")
    verb = {
        "pack": ["inspect", "pack", str(file)],
        "puzzles": ["inspect", "puzzles", str(file)],
        # With no photos to be found, it stops once it has read the captions.
        "captions": ["deck", "add", "trial", "--captions", str(file), "--images", f"{folder}/no"],
    }.get(reader, ["ask"])
    sent = text if reader == "ask" else request("ghost.move", fragment="", dictionary=str(file))
    settings = {name: value for name, value in os.environ.items() if name not in THREAD_SETTINGS}
    capped = f'ulimit -v {CAP_KILOBYTES} && ulimit -t {MOST_SECONDS} && exec "$@"'
    before = os.times()
    done = subprocess.run(
        ["sh", "-c", capped, "sh", sys.executable, "-P", "-m", "tools", *verb],
        input=sent,
        capture_output=True,
        encoding="utf-8",
        env={**settings, "PARLOUR_HOME": str(folder / "home")},
    )
    after = os.times()
    file.unlink()
    refusal = done.stderr.strip()
    if verb == ["ask"] and done.stdout and not refusal:
        refusal = json.loads(done.stdout).get("error", "")
    seconds = after.children_user + after.children_system
    seconds -= before.children_user + before.children_system
    failed = done.returncode not in (0, 1) or "Traceback" in refusal or "enough memory" in refusal
    return Run(seconds, refusal, failed)
