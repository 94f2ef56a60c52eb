"""The bot on the mock, with seeded deals and, unless it is asked for them, no models."""

import os
import runpy
from functools import partial
from random import Random
from unittest.mock import patch

from engines.models.client import Models
from tools.benchmarks import mock_discord

models = Models if os.environ["MONKEY_MODELS"] else partial(Models, free_memory=lambda: 0)
with patch.multiple("bot", SystemRandom=partial(Random, os.environ["MONKEY_SEED"]), Models=models):
    runpy.run_module(mock_discord.__name__, run_name="__main__")
