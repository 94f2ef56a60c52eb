"""When a tap is shown: when Discord first holds a message with its effect, or with its refusal."""

import math
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from tools.benchmarks.mock_discord.messages import Payload
from tools.benchmarks.mock_discord.people import Person
from tools.benchmarks.mock_discord.requests import Request
from tools.benchmarks.mock_discord.server import MockDiscord
from tools.benchmarks.mock_discord.world import EPHEMERAL, Channel, Interaction

PROMPT_SECONDS = 1.0


@dataclass
class Timed:
    """Times are `time.perf_counter()`'s."""

    is_shown_by: Callable[[Payload], bool]
    sent_at: float
    shown_at: float | None = None
    interaction: Interaction | None = None  # a reaction has none


class Stopwatch:
    def __init__(self, mock: MockDiscord, channel: Channel) -> None:
        self.taps: list[Timed] = []
        self._mock, self._channel = mock, channel
        self._waiting: dict[int, list[Timed]] = {}  # by person, oldest first
        self._whispered_at: dict[str, float] = {}  # by message

    def __enter__(self) -> Self:
        self._mock.rest.listeners.append(self.hear)
        return self

    def __exit__(self, *_: object) -> None:
        self._mock.rest.listeners.remove(self.hear)

    def start(self, person: Person, is_shown_by: Callable[[Payload], bool]) -> Timed:
        self.taps.append(Timed(is_shown_by, time.perf_counter()))
        self._waiting.setdefault(person.id, []).append(self.taps[-1])
        return self.taps[-1]

    def give_up(self) -> None:
        """At the end of a game: the next one's messages show nothing of these taps."""
        self._waiting.clear()

    def seconds(self) -> list[float]:
        """The mock's gateway is instant, so the way from a screen and back to it is added here."""
        latency = self._mock.rest.limits.latency
        return [self._seen_at(tap) - tap.sent_at + latency for tap in self.taps]

    def _seen_at(self, tap: Timed) -> float:
        if (
            tap.interaction and tap.interaction.answer
        ):  # refused, whatever the table went on to show
            return self._whispered_at[tap.interaction.answer["id"]]
        if tap.interaction and tap.interaction.acknowledged_at is None:
            return math.inf
        return tap.shown_at or math.inf

    def hear(self, request: Request) -> None:
        message = request.message
        if not message or message["channel_id"] != str(self._channel.id):
            return
        if message["flags"] & EPHEMERAL:
            self._whispered_at[message["id"]] = request.at
            return
        for waiting in self._waiting.values():
            # A later tap may undo an earlier one, so whatever shows it answers both.
            shown = [number for number, tap in enumerate(waiting, 1) if tap.is_shown_by(message)]
            for _ in range(max(shown, default=0)):
                waiting.pop(0).shown_at = request.at


def summary(seconds: Sequence[float]) -> str:
    prompt = sum(each <= PROMPT_SECONDS for each in seconds) / len(seconds)
    median, p95 = np.quantile(seconds, [0.5, 0.95], method="inverted_cdf")
    return (
        f"{prompt:.1%} of {len(seconds)} within {PROMPT_SECONDS:.0f} s; median {median:.2f} s, "
        f"p95 {p95:.2f} s; {seconds.count(math.inf)} never"
    )
