"""Time and memory on cards that no shipped table has, with an empty cache."""

import contextlib
import importlib
import os
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from random import Random

import psutil

from engines.codenames.ai.board import Board
from engines.codenames.standard import standard_ai
from engines.meaning import lexicon
from engines.models.client import Models
from engines.models.memory import free_megabytes
from engines.shipped import read_lines
from host.settings.owner import load_settings

BOARDS = 6


def report(memory: int | None) -> Iterator[str]:
    """`memory`: pretend that the machine has this many megabytes for bot and worker together."""
    os.environ.setdefault("HF_HOME", str(load_settings().home / "models"))
    unknown = [word for word in read_lines("lexicon/hyphenated.txt") if word not in lexicon.rows()]
    cards = Random(0).sample(unknown, 25 * BOARDS)

    def free() -> int:
        return memory - resident_megabytes() if memory else free_megabytes()

    seconds, most = [], 0
    with (
        tempfile.TemporaryDirectory() as home,
        contextlib.closing(Models(Path(home), free_memory=free)) as models,
    ):
        ai = standard_ai(models)
        ai.warm_up()  # as the bot does when it starts
        for start in range(0, len(cards), 25):
            words = cards[start : start + 25]
            began = time.perf_counter()
            ai.give_clue(Board.opening(words), "expected", Random(0))
            seconds.append(time.perf_counter() - began)
            most = max(most, resident_megabytes())
    yield f"first clue on 25 unknown words, models cold   {seconds[0]:.1f} s"
    yield f"the same with models warm, worst of {BOARDS - 1}         {max(seconds[1:]):.1f} s"
    yield f"most resident, bot and worker together        {most} MB"


def resident_megabytes() -> int:
    """Of this process and its workers, with all the code that the running bot has."""
    importlib.import_module("bot")
    process = psutil.Process()
    resident: int = sum(p.memory_info().rss for p in (process, *process.children()))
    return resident // 2**20
