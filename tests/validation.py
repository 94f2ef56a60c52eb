"""Every request that a test's bot makes is checked against Discord's OpenAPI file."""

import json
import os
from contextlib import contextmanager
from functools import cache
from pathlib import Path

import pytest
from simcord.http import router

from tools.benchmarks.mock_discord.openapi import OpenAPI
from tools.benchmarks.mock_discord.rest import Rest

MISSING = "Validation of requests was skipped: PARLOUR_TEST_DATA has no discord/openapi.json."
DATA = os.environ.get("PARLOUR_TEST_DATA")
FILE = Path(DATA, "discord", "openapi.json").resolve() if DATA else None
AVAILABLE = FILE is not None and FILE.is_file()


@cache
def described():
    return OpenAPI(FILE)


@contextmanager
def watching():
    """Yields a list of the faults in all that any SimCord or mock in this process is sent."""
    faults, dispatch, set_up = [], router.dispatch, Rest.__init__

    def simulated(backend, method, path, **details):
        faults.extend(described().faults(method, path, details["params"] or {}, details["json"]))
        return dispatch(backend, method, path, **details)

    def heard(request):
        body = json.loads(request.sent or "null")
        faults.extend(described().faults(request.method, request.path, request.query, body))

    def mocked(rest, *details, **named):
        set_up(rest, *details, **named)
        rest.listeners.append(heard)

    with pytest.MonkeyPatch.context() as patch:
        if AVAILABLE:
            patch.setattr(router, "dispatch", simulated)
            patch.setattr(Rest, "__init__", mocked)
        yield faults
