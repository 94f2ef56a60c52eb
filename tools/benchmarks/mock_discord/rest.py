"""The mock's HTTP API: it delays, limits and records requests, and fails when told to."""

import asyncio
import json
import re
import time
from collections.abc import Callable
from dataclasses import dataclass

from aiohttp import web

from tools.benchmarks.mock_discord.limits import Buckets, Headers, Limits, TooFast
from tools.benchmarks.mock_discord.requests import Failure, Request
from tools.benchmarks.mock_discord.routes import Routes
from tools.benchmarks.mock_discord.world import TOKEN, World


@dataclass
class Injected:
    pattern: str
    failure: Failure
    times: int
    after_effect: bool


class Rest:
    def __init__(self, world: World, limits: Limits) -> None:
        self.limits = limits  # which may be replaced at any time
        self.routes = Routes(world, lambda: self.limits).by_pattern  # to which a test may add
        self.requests: list[Request] = []
        self.listeners: list[Callable[[Request], None]] = []  # called before the bot hears back
        self._world = world
        self._buckets = Buckets()
        self._injected: list[Injected] = []

    def fail(
        self,
        pattern: str,
        status: int,
        times: int = 1,
        after_effect: bool = False,
        *,
        code: int = 0,
        retry_after: float = 0.05,
    ) -> None:
        """Fail the next requests in whose `METHOD /path` the pattern is found."""
        failure = Failure(status, code, retry_after)
        self._injected.append(Injected(pattern, failure, times, after_effect))

    def refill(self) -> None:
        """Let every bucket's window end, as if some seconds had passed."""
        self._buckets = Buckets()

    def heal(self) -> None:
        """Drop the failures that are still to come."""
        self._injected.clear()

    async def handle(self, http: web.Request) -> web.Response:
        try:
            request = await Request.read(http)
        except ConnectionError:  # the bot was killed in mid-upload
            return web.Response(status=400)
        await asyncio.sleep(self.limits.latency / 2)
        request.at = time.perf_counter()
        response = self._respond(request, http.headers.get("Authorization"))
        request.status = response.status
        self.requests.append(request)
        for listener in list(self.listeners):
            listener(request)
        self._world.changed()
        await asyncio.sleep(self.limits.latency / 2)
        return response

    def _respond(self, request: Request, authorization: str | None) -> web.Response:
        headers: Headers = {}
        try:
            if request.limited:
                if authorization != f"Bot {TOKEN}":
                    raise Failure(401)
                self._buckets.count_overall(self.limits)
            headers = self._buckets.count(self.limits, request.line)
            answer = self._answer(request)
        except TooFast as refusal:
            failure = Failure(429, 0, refusal.retry_after, refusal.is_global)
            return _response(429, failure.body(), refusal.headers | failure.headers())
        except Failure as failure:
            request.code = failure.code
            return _response(failure.status, failure.body(), headers | failure.headers())
        if answer is None:
            return web.Response(status=204, headers=headers)
        return _response(200, answer, headers)

    def _answer(self, request: Request) -> object:
        injected = self._due(request.line)
        request.injected = injected is not None
        if injected and not injected.after_effect:
            raise injected.failure
        for pattern, route in self.routes.items():
            if found := re.fullmatch(pattern, request.line):
                answer = route(request, *found.groups())
                if injected:
                    raise injected.failure
                return answer
        raise Failure(404)

    def _due(self, line: str) -> Injected | None:
        for injected in self._injected:
            if injected.times and re.search(injected.pattern, line):
                injected.times -= 1
                return injected
        return None


def _response(status: int, body: object, headers: Headers) -> web.Response:
    # discord.py wants no charset, and takes a 429 without Via for a ban.
    headers = {**headers, "Content-Type": "application/json", "Via": "1.1 mock"}
    return web.Response(body=json.dumps(body).encode(), status=status, headers=headers)
