"""The `timer` option, as every command that has one offers it."""

from discord.app_commands import Range

from engines.game import Refusal

SHORTEST_TIMER = 10
LONGEST_TIMER = 3600

Timer = Range[int, 0, LONGEST_TIMER]
TIMER_DESCRIPTION = (
    f"Seconds for each turn, from {SHORTEST_TIMER} to {LONGEST_TIMER}; 0 for no timer"
)


def check_timer(seconds: int) -> int:
    """Discord's ranges cannot leave a gap between 0 and the shortest timer."""
    if seconds and not SHORTEST_TIMER <= seconds <= LONGEST_TIMER:
        raise Refusal(
            f"A timer is from {SHORTEST_TIMER} to {LONGEST_TIMER} seconds, or 0 for none."
        )
    return seconds
