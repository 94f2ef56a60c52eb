"""Discord's limits, and the buckets that count requests against them."""

import math
import re
import time
from dataclasses import dataclass

Headers = dict[str, str]


@dataclass(frozen=True)
class Rate:
    requests: int
    seconds: float


GLOBAL = Rate(50, 1)


@dataclass(frozen=True)
class Limits:
    """Times are in seconds, and a rate of None is lifted.

    Discord documents `overall`, `to_acknowledge` and `token_life`. The other rates it only tells
    in headers, and may change.
    """

    writes: Rate | None = Rate(5, 5)  # sends and edits together, in one channel
    deletes: Rate | None = Rate(5, 1)
    reads: Rate | None = Rate(5, 5)
    reactions: Rate | None = Rate(1, 0.25)
    webhook: Rate | None = Rate(5, 2)  # all that is done with one interaction's token
    overall: Rate | None = GLOBAL  # all that is done with the bot's own token
    latency: float = 0.1  # half before a request takes effect, and half after
    to_acknowledge: float = 3
    token_life: float = 15 * 60
    nonce_life: float = 3 * 60


DISCORDS = Limits()
LIFTED = Limits(None, None, None, None, None, None, 0, math.inf, math.inf)

# A request's bucket is the first that it fits, and the group says whose. Each is a field above.
BUCKETS = {
    "webhook": r"\w+ /webhooks/\d+/([^/]+)",
    "reactions": r"\w+ /channels/(\d+)/messages/\d+/reactions",
    "writes": r"(?:POST|PATCH) /channels/(\d+)/messages",
    "deletes": r"DELETE /channels/(\d+)/messages",
    "reads": r"GET /channels/(\d+)/messages",
}


@dataclass
class TooFast(Exception):
    retry_after: float
    is_global: bool
    headers: Headers


@dataclass
class Window:
    """It opens with its first request, and is empty again when it ends."""

    ends: float  # by `time.monotonic()`
    left: int

    @property
    def seconds_left(self) -> float:
        return math.ceil(1000 * (self.ends - time.monotonic())) / 1000


class Buckets:
    def __init__(self) -> None:
        self._windows: dict[tuple[str, str], Window] = {}

    def count_overall(self, limits: Limits) -> None:
        if limits.overall is None:
            return
        window = self._window("overall", "", limits.overall)
        if not window.left:
            raise TooFast(window.seconds_left, True, {"X-RateLimit-Global": "true"})
        window.left -= 1

    def count(self, limits: Limits, line: str) -> Headers:
        """Count a `METHOD /path` in its bucket. The headers tell what is left of that."""
        for name, pattern in BUCKETS.items():
            if found := re.match(pattern, line):
                rate = getattr(limits, name)
                return self._count_in(name, found[1], rate) if rate else {}
        return {}

    def _count_in(self, name: str, owner: str, rate: Rate) -> Headers:
        window = self._window(name, owner, rate)
        headers = {
            "X-RateLimit-Bucket": name,
            "X-RateLimit-Limit": str(rate.requests),
            "X-RateLimit-Remaining": str(max(window.left - 1, 0)),
            "X-RateLimit-Reset": f"{time.time() + window.seconds_left:.3f}",
            "X-RateLimit-Reset-After": f"{window.seconds_left:.3f}",
        }
        if not window.left:
            raise TooFast(window.seconds_left, False, headers)
        window.left -= 1
        return headers

    def _window(self, name: str, owner: str, rate: Rate) -> Window:
        window, now = self._windows.get((name, owner)), time.monotonic()
        if window is None or window.ends <= now:
            window = self._windows[name, owner] = Window(now + rate.seconds, rate.requests)
        return window
