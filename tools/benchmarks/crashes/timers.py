"""After a restart: does a turn's timer still run out, and no sooner than its countdown says?"""

import contextlib
import re
import time

from tools.benchmarks.crashes.sitting import Sitting
from tools.benchmarks.mock_discord.messages import taps_of, text_of

GRACE_SECONDS = 30.0  # past a deadline, on a busy machine
ROUNDING_SECONDS = 1.0


def deadline_of(sitting: Sitting) -> int | None:
    """The countdown on show."""
    for page in sitting.pages.values():
        if found := re.search(r"Time runs out <t:(\d+)", text_of(page)):
            return int(found[1])
    return None


def timeouts_of(sitting: Sitting) -> int:
    return sum("out of time" in fact for fact in sitting.facts.values())


async def runs_out(sitting: Sitting) -> bool:
    """Whether the turn on show times out, and not before its countdown says."""
    before, promised = timeouts_of(sitting), deadline_of(sitting) or 0

    def timed_out() -> bool:
        nonlocal promised
        if timeouts_of(sitting) > before:
            return True
        if turn_of(sitting) == turn:  # the time that the bot was down is given back
            promised = deadline_of(sitting) or promised
        return False

    turn, seconds = turn_of(sitting), float(str(sitting.options["timer"]))
    with contextlib.suppress(TimeoutError):
        await sitting.ann.world.until(timed_out, seconds + GRACE_SECONDS)
        return time.time() > promised - ROUNDING_SECONDS
    return False


def turn_of(sitting: Sitting) -> int:
    return max(tap.turn for page in sitting.pages.values() for tap in taps_of(page))
