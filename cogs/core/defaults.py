"""What a server's games start with unless they say otherwise, and the `timer` option."""

from dataclasses import dataclass

from discord.app_commands import Range

from engines.game import GameOptions, Refusal

SHORTEST_TIMER = 10
LONGEST_TIMER = 3600

Timer = Range[int, 0, LONGEST_TIMER]
TIMER_DESCRIPTION = (
    f"Seconds for each turn, from {SHORTEST_TIMER} to {LONGEST_TIMER}; 0 for no timer"
)


@dataclass(frozen=True)
class GameDefaults(GameOptions):
    difficulty: str = "normal"
    pack: str | None = None  # None is the standard deck; a pack may since have been removed
    input: str = "buttons"
    timer: int = 0  # seconds; 0 is no limit


def check_timer(seconds: int) -> int:
    """Discord's ranges cannot leave a gap between 0 and the shortest timer."""
    if seconds and not SHORTEST_TIMER <= seconds <= LONGEST_TIMER:
        raise Refusal(
            f"A timer is from {SHORTEST_TIMER} to {LONGEST_TIMER} seconds, or 0 for none."
        )
    return seconds
