"""The bot, imported ahead of its turn so that a restart takes less time. It starts at `go`."""

import importlib
import runpy
import sys

from tools.benchmarks import mock_discord

if __name__ == "__main__":
    importlib.import_module("tools.serve")
    if sys.stdin.readline():
        runpy.run_module(mock_discord.__name__, run_name="__main__")
