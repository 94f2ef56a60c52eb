"""Ghost's levels against each other and against simulated people, and what they cost."""

import argparse
import time
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from random import Random
from typing import Any

import numpy as np
import psutil
from tqdm import tqdm

from engines.game import AIContext, Json
from engines.ghost import rules
from engines.ghost.ai import LEVELS, GhostAI, Level
from engines.ghost.dictionary import standard_dictionary
from engines.ghost.game import SEATS, Ghost, Options
from engines.ghost.moves import Play
from engines.ghost.state import Round, Rules, State
from tools.benchmarks.ghost_people import Casual, Collector, Repeater, Words, vocabulary
from tools.cli import positive
from tools.word_list import read_word_list

# Knows 15,000 words, keeps from completing one, and looks no further ahead.
CASUAL = Level(15_000, "none")
PERSON = SEATS[0]
CHANNEL_ROUNDS = 100
LARGEST_LIST = 50  # megabytes
CASUAL_WORDS = (8_000, 15_000, 30_000)
STRONG_WORDS = 20_000
RARE, COLLECTED = slice(60_000, 120_000), 30  # where a collector's words are from, and how many


def add_parser(parts: Any) -> None:
    parser = parts.add_parser("ghost", help="each level against the others, and their speed")
    parser.add_argument("--rounds", type=positive, default=400, help="for each pair (default: 400)")
    parser.add_argument("--variant", choices=["classic", "super"], default="classic")
    parser.add_argument(
        "--people", type=positive, metavar="CHANNELS", help="play simulated people instead"
    )
    parser.add_argument("--levels", nargs="+", choices=LEVELS, default=list(LEVELS))
    parser.add_argument("--words", type=Path, metavar="FILE", help="one more person's vocabulary")
    parser.set_defaults(report=_report)


def _report(request: argparse.Namespace) -> Iterator[str]:
    if not request.people:
        return report(request.rounds, request.variant)
    ai = GhostAI(standard_dictionary())
    listed = set(read_word_list(request.words, LARGEST_LIST)) if request.words else set()
    own_words = [word for word in ai.words if word in listed]
    return against_people(ai, request.variant, request.people, request.levels, own_words)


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


def against_people(
    ai: GhostAI, variant: str, channels: int, levels: Sequence[str], own_words: Sequence[str]
) -> Iterator[str]:
    game_rules = Options(variant=variant).rules
    yield f"rounds won by the person, of {CHANNEL_ROUNDS} in each of {channels} channels"
    yield "in brackets: of those that they start, and in their best channel"
    yield f"{'':24}" + "".join(f"{level:>16}" for level in levels)
    won: dict[str, dict[str, list[list[tuple[bool, bool]]]]] = defaultdict(
        lambda: defaultdict(list)
    )
    for channel in tqdm(range(channels), leave=False):
        rng = Random(channel)
        for name, make in people(game_rules, rng, own_words):
            for level in levels:
                played = play_channel(ai, Options(level=level, variant=variant), make(), rng)
                won[name][level].append([(one.loser != PERSON, first) for one, first in played])
    for name, by_level in won.items():
        yield f"{name:24}" + "".join(f"{_shares(by_level[level]):>16}" for level in levels)


def _shares(channels: list[list[tuple[bool, bool]]]) -> str:
    won, started = np.array(channels).transpose(2, 0, 1)
    return f"{won.mean():.0%} ({won[started].mean():.0%}, {won.mean(axis=1).max():.0%})"


def people(
    game_rules: Rules, rng: Random, own_words: Sequence[str] = ()
) -> Iterator[tuple[str, Callable[[], Casual]]]:
    ranked = vocabulary(RARE.stop, rng)
    for size in CASUAL_WORDS:
        yield f"casual, {size:,} words", partial(Casual, Words(ranked[:size], game_rules), rng)
    if own_words:
        yield "casual, --words", partial(Casual, Words(own_words, game_rules), rng)
    words = Words(ranked[:STRONG_WORDS], game_rules)
    yield "strong, no repeats", partial(Casual, words, rng, strong=True)
    for habit in Repeater.HABITS:
        yield f"repeater, {habit}", partial(Repeater, words, rng, habit)
    yield (
        "repeater, rare words",
        partial(Collector, words, rng, rng.sample(ranked[RARE], COLLECTED)),
    )


def play_channel(
    ai: GhostAI, options: Options, person: Casual, rng: Random, rounds: int = CHANNEL_ROUNDS
) -> Iterator[tuple[Round, bool]]:
    """Solo games, one after another. Each round, and whether the person started it."""
    game, options = Ghost(ai), replace(options, playing=SEATS[:2], ais=SEATS[1:2])
    context = AIContext(options, frozenset(options.ais), rng)
    memory: Json = {}
    state = game.deal(options, memory, rng)
    for _ in range(rounds):
        if state.over:
            memory = game.remember(state, memory)
            state = game.deal(options, memory, rng)
        before, line = state, []
        while state.rounds == before.rounds:
            seat = state.seat_to_act
            move = person.move(state) if seat == PERSON else game.ai_move(state, context)
            state = game.apply(state, seat, move)
            if seat == PERSON and isinstance(move, Play) and state.fragment:
                line.append(state.fragment)
        person.see(line, state.rounds[-1].word, state.rounds[-1].loser != PERSON)
        yield state.rounds[-1], before.starter == PERSON
