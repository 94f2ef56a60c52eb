"""Ghost's levels against each other, and what they cost in time and memory."""

import time
from collections.abc import Iterator
from random import Random

import numpy as np
import psutil
from tqdm import tqdm

from engines.ghost import rules
from engines.ghost.ai import LEVELS, GhostAI, Level
from engines.ghost.dictionary import standard_dictionary
from engines.ghost.state import Rules, State

# Knows 15,000 words, keeps from completing one, and looks no further ahead.
CASUAL = Level(15_000, "none")


def report(rounds: int, variant: str) -> Iterator[str]:
    game_rules, process = Rules(both_ends=variant == "super"), psutil.Process()
    before, began = process.memory_info().rss, time.perf_counter()
    ai = GhostAI(standard_dictionary())
    ai.extend("", game_rules, 2, LEVELS["perfect"], Random(0))
    seconds, megabytes = time.perf_counter() - began, (process.memory_info().rss - before) >> 20
    yield f"{variant}: loaded and solved in {seconds:.2f} s and {megabytes} MB"

    players = {**LEVELS, "15,000 words": CASUAL}
    times: list[float] = []
    yield f"rounds won by the row's level, of {rounds}, going first in half"
    yield f"{'':10}" + "".join(f"{name:>14}" for name in players)
    for name, level in tqdm(LEVELS.items(), leave=False):
        shares = (
            win_share(ai, game_rules, level, other, rounds, times) for other in players.values()
        )
        yield f"{name:10}" + "".join(f"{share:14.0%}" for share in shares)
    median, slow = 1000 * np.quantile(times, [0.5, 0.999])
    yield f"a move, once solved: median {median:.2f} ms, 99.9% within {slow:.2f} ms"


def win_share(
    ai: GhostAI, game_rules: Rules, level: Level, other: Level, rounds: int, times: list[float]
) -> float:
    """Adds each move's seconds to `times`, but for the first two rounds, which solve the game."""
    rng, levels, wins = Random(0), {"row": level, "column": other}, 0
    for number in range(rounds):
        state = State(tuple(levels), game_rules, starter=tuple(levels)[number % 2])
        while not state.rounds:
            began = time.perf_counter()
            move = ai.move(state, levels[state.seat_to_act], rng)
            if number > 1:
                times.append(time.perf_counter() - began)
            state = rules.apply(state, state.seat_to_act, move, ai.words)
        wins += state.rounds[0].loser == "column"
    return wins / rounds
