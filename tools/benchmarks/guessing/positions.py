"""Seeded positions as questions for a reader who cannot see the key, and the answers' scores."""

import json
import subprocess
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random

from tqdm import tqdm

from engines.codenames.ai.board import Board
from engines.codenames.ai.word_ai import WordAI
from engines.codenames.options import DEFAULT_SPYMASTER
from engines.codenames.rules import MAX_COUNT
from engines.codenames.teams import Colour
from engines.game import Json, Refusal
from tools import fields
from tools.benchmarks.guessing import figures
from tools.benchmarks.guessing.answers import (
    Answer,
    check_asked,
    read_answers,
    some_of,
    with_id,
    write_lines,
)
from tools.json_lines import parse_object, read_records

KINDS = ((9, 8, 7), (7, 6, 6), (5, 5, 5), (3, 3, 4))  # own, enemy and neutral cards left
COLOURS = (Colour.BLUE, Colour.RED, Colour.NEUTRAL, Colour.ASSASSIN)  # for `fields.SIDES`
OURS = "this Parlour"


@dataclass(frozen=True)
class Given:
    """A line of the key. `targets` are there for whoever looks into a miss."""

    spymaster: str
    board: Board
    clue: str
    count: int
    targets: tuple[str, ...]
    kind: str = ""  # its row in the figures, if not that of the cards left

    @classmethod
    def read(cls, spymaster: str, board: Board, row: Json) -> "Given":
        clue = fields.word(fields.required(row, "clue"), "clue")
        count = fields.number(row, "count", range(1, MAX_COUNT + 1), default=0)
        targets = fields.words(row.get("targets", []), "targets")
        return cls(spymaster, board, clue, count, targets, str(row.get("kind", "")))

    def line(self) -> Json:
        clue = {"clue": self.clue, "count": self.count, "targets": self.targets}
        kind = {"kind": self.kind} if self.kind else {}
        return {"spymaster": self.spymaster, **kind, **clue, **_sides(self.board)}


def deal(deck: Sequence[str], boards: int, rng: Random) -> list[Board]:
    """A quarter of each kind, one kind after another."""
    dealt = []
    for number in range(boards):
        sizes = (*KINDS[number * len(KINDS) // boards], 1)
        cards = rng.sample(deck, sum(sizes))
        team, enemy, neutral, assassin = (tuple(cards.pop() for _ in range(n)) for n in sizes)
        dealt.append(Board(team, enemy, neutral, assassin))
    return dealt


def our_clues(ai: WordAI, boards: Sequence[Board], rng: Random) -> list[Given]:
    given = []
    for board in tqdm(boards, desc="clues", leave=False):
        best = ai.give_clue(board, DEFAULT_SPYMASTER, rng)
        given.append(Given(OURS, board, best.clue, best.count, best.targets))
    return given


def their_clues(command: str, boards: Sequence[Board]) -> list[Given]:
    """From a shell command that serves `ask`."""
    lines = "".join(f"{json.dumps({'op': 'codenames.clue', **_sides(b)})}\n" for b in boards)
    done = subprocess.run(
        command, shell=True, input=lines, stdout=subprocess.PIPE, encoding="utf-8", errors="replace"
    )
    replies = [line for line in done.stdout.split("\n") if line.strip()]
    if len(replies) != len(boards):
        raise Refusal(
            f"`{command}` gave {len(replies)} lines for {len(boards)} boards, and ended with "
            f"status {done.returncode}. --against takes a command that runs `parlour ask`."
        )
    try:
        return [_reply(command, *pair) for pair in zip(boards, replies, strict=True)]
    except Refusal as refusal:
        raise Refusal(f"`{command}` gave no clue: {refusal}") from refusal


def _reply(command: str, board: Board, line: str) -> Given:
    reply = parse_object(line)
    if "error" in reply:
        raise Refusal(str(reply["error"]))
    return Given.read(command, board, reply)


def write(clues: Sequence[Sequence[Given]], questions: Path, key: Path, rng: Random) -> str:
    """`clues` has each spymaster's, board by board. The file has a part for each spymaster.

    Every part has the boards in the same order, which keeps a board's clues furthest apart, and
    the spymasters take turns through each kind of board.
    """
    parts, boards = len(clues), len(clues[0])
    order = rng.sample(range(boards), boards)
    mixed = [clues[(board + part) % parts][board] for part in range(parts) for board in order]
    asked, keyed = [], []
    for place, given in enumerate(mixed):
        cards = rng.sample(given.board.words, len(given.board.words))
        asked.append(with_id({"board": cards, "clue": given.clue, "count": given.count}, place))
        keyed.append({"id": asked[-1]["id"], **given.line()})
    write_lines(questions, asked)
    write_lines(key, keyed)
    return (
        f"Wrote {len(asked)} questions to {questions}, and their key to {key}. "
        f"Give no reader the key, or more than {boards} consecutive lines."
    )


def score(
    key: Path, files: Sequence[Path], by: str = "own/enemy/neutral cards left"
) -> Iterator[str]:
    asked, answers = dict(read_records(key, _key_line)), read_answers(files)
    if not asked:
        raise Refusal(f"The key {key} is empty.")
    check_asked(answers, asked, f"Is {key} the key of the questions that were answered?")
    if missing := [one for one in asked if one not in answers]:
        raise Refusal(f"There is no answer to {some_of(missing)}.")
    results: dict[str, dict[str, list[figures.Result]]] = defaultdict(lambda: defaultdict(list))
    for name, given in sorted(asked.items(), key=lambda item: -len(item[1].board.team)):
        board, result = given.board, _result(given, answers[name])
        left = f"{len(board.team)}/{len(board.enemy)}/{len(board.neutral)}"
        for row in ("all", given.kind or left):
            results[given.spymaster][row].append(result)
    yield f"{len(answers)} model-labelled answers, by {by}"
    for spymaster in sorted(results, key=lambda name: (name != OURS, name)):
        yield f"\n{spymaster}"
        yield from figures.table(results[spymaster])


def _result(given: Given, answer: Answer) -> figures.Result:
    if not answer.guesses:
        raise Refusal(f"The answer to {answer.id} needs at least one guess.")
    sides = zip(COLOURS, _sides(given.board).values(), strict=True)
    key = {card: colour for colour, cards in sides for card in cards}
    guessed = [key[card] for card in answer.cards(given.board.words)]
    return figures.result_of(given.count, guessed, COLOURS[0])


def _key_line(row: Json) -> tuple[str, Given]:
    name, spymaster = (str(fields.required(row, field)) for field in ("id", "spymaster"))
    return name, Given.read(spymaster, fields.board(row), row)


def _sides(board: Board) -> dict[str, tuple[str, ...]]:
    return {side: getattr(board, side) for side in fields.SIDES}
