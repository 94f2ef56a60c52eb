"""The host's clock, on discord.py's time, which a simulated server can move."""

from collections.abc import Callable

import discord
from discord.ext import tasks

from host.play.clock import Alarm


class DiscordClock:
    def now(self) -> float:
        return discord.utils.utcnow().timestamp()

    def call_later(self, seconds: float, callback: Callable[[], None]) -> Alarm:
        # A loop runs at once and then after each interval, so its second run is the alarm.
        @tasks.loop(seconds=seconds)
        async def alarm() -> None:
            if alarm.current_loop:
                callback()
                alarm.cancel()

        alarm.start()
        return alarm
