"""What came of a clue, and a table of figures for many clues."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import takewhile

from engines.codenames.duet.state import DuetState
from engines.codenames.state import State, Turn
from engines.codenames.teams import Colour
from tools.benchmarks import intervals

HEADINGS = ("cards a turn", "with a miss", "with the assassin", "mean count", "for one card")


@dataclass(frozen=True)
class Result:
    count: int
    found: int
    miss: Colour | None


def result_of(count: int, guessed: Sequence[Colour], goal: Colour) -> Result:
    """Guesses beyond the count are not the clue's doing, whether right or wrong."""
    within = guessed[:count]
    found = len(list(takewhile(lambda colour: colour is goal, within)))
    return Result(count, found, within[found] if found < len(within) else None)


def result_in(state: State, turn: Turn) -> Result:
    assert turn.clue and turn.clue.count
    key, goal = state.key, turn.team
    if isinstance(state, DuetState):
        key, goal = state.key_of(turn.team), Colour.AGENT
    return result_of(turn.clue.count, [key[card] for card in turn.guesses], goal)


def table(rows: Mapping[str, Sequence[Result]]) -> Iterator[str]:
    width = max(map(len, rows))

    def line(name: str, turns: int | str, cells: Sequence[str]) -> str:
        return f"{name:{width}}  {turns:>5}  {''.join(f'{cell:24}' for cell in cells)}".rstrip()

    yield line("", "turns", HEADINGS)
    for name, results in rows.items():
        yield line(name, len(results), _figures(results))


def _figures(results: Sequence[Result]) -> list[str]:
    turns = len(results)
    return [
        intervals.mean([result.found for result in results]),
        intervals.share(sum(result.miss is not None for result in results), turns),
        intervals.share(sum(result.miss is Colour.ASSASSIN for result in results), turns),
        intervals.mean([result.count for result in results]),
        intervals.share(sum(result.count == 1 for result in results), turns),
    ]
