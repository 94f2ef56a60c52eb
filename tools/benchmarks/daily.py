"""`bench daily`: Daily Codenames' chosen boards, beside boards that are merely dealt."""

import argparse
import datetime
import statistics
import time
from collections.abc import Iterator, Sequence
from itertools import pairwise
from pathlib import Path
from random import Random
from typing import Any

from tqdm import tqdm

from engines.codenames.daily import choosing, rules
from engines.codenames.daily.par import par_of
from engines.codenames.daily.rules import DayBoard
from engines.codenames.daily.spymaster import Spymaster
from engines.codenames.daily.state import GUESSER, DailyState, points
from engines.codenames.moves import Guess, Move, Pass
from engines.codenames.rules import BOARD_SIZE
from engines.codenames.teams import Colour
from engines.days import DAY, FIRST_DAY
from engines.meaning.vector_files import read_vectors
from tools.benchmarks import intervals
from tools.benchmarks.solo_games import Judge
from tools.cli import positive


def add_parser(parts: Any) -> None:
    parser = parts.add_parser("daily", help="Daily Codenames' boards, against boards merely dealt")
    parser.add_argument(
        "--judge", type=Path, metavar="FILE", required=True, help="word vectors, as the guesser"
    )
    parser.add_argument("--days", type=positive, default=100, help="default: 100")
    parser.add_argument(
        "--first", type=datetime.date.fromisoformat, default=FIRST_DAY, metavar="DATE"
    )
    parser.set_defaults(report=report)


def report(asked: argparse.Namespace) -> Iterator[str]:
    judge = Judge(*read_vectors(asked.judge, "--judge"))
    chosen, dealt, seconds = [], [], []
    for day in tqdm([asked.first + n * DAY for n in range(asked.days)], leave=False):
        start = time.process_time()
        chosen.append(choosing.choose_board(day))
        seconds.append(time.process_time() - start)
        dealt.append(_merely_dealt(day))
    columns = [_figures(boards, judge) for boards in (chosen, dealt)]
    yield f"{'':33}{'chosen':26}dealt"
    yield from (f"{name:33}{columns[0][name]:26}{columns[1][name]}" for name in columns[0])
    again = [len({*one.cards} & {*other.cards}) for one, other in pairwise(chosen)]
    yield f"cards from the day before: {intervals.mean(again)}"
    yield f"CPU seconds to choose: {statistics.median(seconds):.1f}, at worst {max(seconds):.1f}"


def _merely_dealt(day: datetime.date) -> DayBoard:
    """The first deal that the same spymaster can play at all."""
    rng, pool = Random(str(day)), choosing.cards_of_the_day(day)
    while not (spymaster := choosing.seated(rng.sample(pool, BOARD_SIZE), rng)).can_clue_all:
        pass
    return choosing.written(spymaster)


def _figures(boards: Sequence[DayBoard], judge: Judge) -> dict[str, str]:
    games = [_play(board, judge) for board in boards]
    won, openings = [game for game in games if game.winner], [game.turns[0] for game in games]
    clues = [turn.clue for game in games for turn in game.turns if turn.clue]
    pars = [par_of(Spymaster(board.cards, board.key)) for board in boards]

    def share(flags: Sequence[bool]) -> str:
        return intervals.share(sum(flags), len(flags))

    return {
        "an opening for 3 or more": share([len(t.clue.targets) >= 3 for t in openings if t.clue]),
        "par": intervals.mean([board.par for board in boards]),
        "simulated games that make it": intervals.mean([par.made for par in pars]),
        "judge: agents from the opening": intervals.mean([g.found_in(g.turns[0]) for g in games]),
        "judge: finds all nine": intervals.share(len(won), len(games)),
        "judge: clues a win": intervals.mean([len(game.turns) for game in won]),
        "judge: meets the assassin": share([not game.left(Colour.ASSASSIN) for game in games]),
        "judge: clues for one card": share([clue.count == 1 for clue in clues]),
        "judge: makes par": share([bool(g.winner) and len(g.turns) <= g.par for g in games]),
        "judge: points": intervals.mean(list(map(points, games))),
    }


def _play(board: DayBoard, judge: Judge) -> DailyState:
    """The judge takes the `count` best cards of those that it knows."""
    state, rng = rules.deal(board), Random(0)
    while not state.over:
        turn = state.turns[-1]
        assert turn.clue and turn.clue.word
        move: Move = Pass()
        if len(turn.guesses) != turn.clue.count:
            hidden = [word for n, word in enumerate(state.cards) if n not in state.revealed]
            known = list(filter(judge.knows, hidden)) or hidden
            best = judge.rank(known, turn.clue.word, rng)[0] if judge.knows(known[0]) else known[0]
            move = Guess(state.cards.index(best))
        state = rules.apply(state, GUESSER, move)
    return state
