"""Time, as the host is given it."""

from collections.abc import Callable
from typing import Protocol


class Alarm(Protocol):
    def cancel(self) -> None: ...


class Clock(Protocol):
    def now(self) -> float:
        """Seconds since the Unix epoch."""

    def call_later(self, seconds: float, callback: Callable[[], None]) -> Alarm:
        """Call back on the event loop, once."""
