"""Positions of Pictures as images for a reader who cannot see the key."""

import argparse
import hashlib
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from itertools import count, islice
from pathlib import Path
from random import Random

import numpy as np
from tqdm import tqdm

from engines.codenames.ai.board import Board, Suggestion
from engines.codenames.options import Options
from engines.codenames.rules import KEYS, SMALL_BOARD
from engines.codenames.teams import Colour, rival
from engines.game import Refusal
from engines.meaning.listener import SHARPNESS
from engines.meaning.lookup import Lookup
from engines.models.client import Models
from engines.pictures.ai import PictureAI
from engines.pictures.deck import Deck
from engines.pictures.decks import Decks
from engines.pictures.kit import PictureKit
from render.codenames.board import SOLID, SYMBOLS
from render.pictures import Banner, PictureTile, draw_board
from tools.benchmarks.guessing import positions
from tools.benchmarks.guessing.answers import with_id, write_lines

POSITIONS = 100
ROUNDS = ("first clue", "second clue", "third clue")  # of each team
TEAMS = (Colour.BLUE, Colour.RED)


@dataclass(frozen=True)
class Position:
    key: dict[str, Colour]  # the cards, in the board's order
    board: Board
    team: Colour
    clue: Suggestion


def describe(parser: argparse.ArgumentParser) -> None:
    add = partial(parser.add_argument, type=Path, metavar="FILE")
    add("--questions", metavar="DIR", help="write images here, for a reader who cannot see the key")
    add("--key", help="the questions' key (default: beside their folder, ending in .key.jsonl)")
    add("--answers", nargs="+", action="extend", default=[], help="score a reader's guesses")


def misuse(request: argparse.Namespace) -> str | None:
    """What is wrong with this mix of flags, if anything."""
    if request.answers and not (request.questions or request.key):
        return "--answers needs the --questions that were answered, or their --key"
    if request.key and not (request.questions or request.answers):
        return "--key needs --questions or --answers"
    if (request.questions or request.answers) and (request.captions or request.labels):
        return "--questions and --answers take neither --captions nor --labels"
    return None


def report(request: argparse.Namespace, home: Path) -> Iterator[str]:
    key = request.key or Path(f"{request.questions.resolve()}.key.jsonl")
    if request.answers:
        yield from positions.score(key, request.answers, by="which of its team's clues it was")
        return
    with closing(Models(home)) as models:
        kit = PictureKit(Decks(home), PictureAI(Lookup(models)))
        deck, boards = kit.playable(request.deck), request.boards or POSITIONS
        yield write(kit, deck, request.questions, key, boards, request.seed)


def play(kit: PictureKit, deck: Deck, rng: Random) -> Iterator[Position]:
    """Each turn of a game between two AI spymasters, whose guessers sometimes slip."""
    _, cards = kit.draw(Options(deck=deck.name, size=SMALL_BOARD), {}, rng, None)
    colours = rng.sample(positions.COLOURS, SMALL_BOARD, counts=[*KEYS[SMALL_BOARD], 1])
    key = dict(zip(cards, colours, strict=True))
    spent = (*cards, *kit.ai.near_copies(deck, cards))
    hidden, used, team = list(cards), tuple[str, ...](), TEAMS[0]
    while {*TEAMS, Colour.ASSASSIN} <= {key[card] for card in hidden}:
        sides = (team, rival(team), Colour.NEUTRAL, Colour.ASSASSIN)
        ours, theirs, neutral, assassin = (tuple(c for c in hidden if key[c] is s) for s in sides)
        board = Board(ours, theirs, neutral, assassin, used)
        clue = kit.ai.give_clue(deck, board, spent=spent)
        yield Position(key, board, team, clue)
        scores = kit.ai.picture_scores(deck, hidden, clue.clue)
        weights = dict(zip(hidden, np.exp(SHARPNESS * scores).tolist(), strict=True))
        for _ in range(clue.count):
            [guess] = rng.choices(hidden, [weights[card] for card in hidden])
            hidden.remove(guess)
            if key[guess] is not team:
                break
        used, team = (*used, clue.clue), rival(team)


def deal(kit: PictureKit, deck: Deck, boards: int, seed: int) -> Iterator[tuple[str, Position]]:
    """One position from each game, with its round: as many from each of the first six turns."""
    games = (play(kit, deck, Random(f"{seed}:{game}")) for game in count())
    for number in tqdm(range(boards), desc="clues", leave=False):
        turn = number % (len(ROUNDS) * len(TEAMS))
        reached = (position for game in games for position in islice(game, turn, turn + 1))
        yield ROUNDS[turn // len(TEAMS)], next(reached)


def draw(deck: Deck, position: Position) -> bytes:
    """As a guesser sees the table."""
    tiles = [
        PictureTile(card, str(number))
        if card in position.board.words
        else PictureTile(card, str(number), SOLID[colour], SYMBOLS[colour])
        for number, (card, colour) in enumerate(position.key.items(), 1)
    ]
    clue = Banner(position.clue.clue, f"Clue for {position.clue.count}", SOLID[position.team])
    return draw_board(deck, (clue, *tiles))


def write(kit: PictureKit, deck: Deck, folder: Path, key: Path, boards: int, seed: int) -> str:
    if key.exists():
        raise Refusal(f"{key} exists, and answers may depend on it. Delete it, or name another.")
    if len(deck.cards) < 2 * SMALL_BOARD:
        raise Refusal(
            f"A game takes {2 * SMALL_BOARD} pictures; {deck.name} has {len(deck.cards)}."
        )
    folder.mkdir(parents=True, exist_ok=True)
    keyed = []
    for place, (kind, position) in enumerate(deal(kit, deck, boards, seed)):
        image = draw(deck, position)
        name = with_id({"image": hashlib.sha256(image).hexdigest()}, place)["id"]
        (folder / f"{name}.jpg").write_bytes(image)
        keyed.append({"id": name, **_by_numbers(deck, position, kind).line()})
    write_lines(key, keyed)
    return f"Wrote {boards} images to {folder}, and their key to {key}. Give no reader the key."


def _by_numbers(deck: Deck, position: Position, kind: str) -> positions.Given:
    """A reader names a card by the number on it."""
    numbers = {card: str(number) for number, card in enumerate(position.key, 1)}

    def numbered(cards: Sequence[str]) -> tuple[str, ...]:
        return tuple(numbers[card] for card in cards)

    board, clue = position.board, position.clue
    sides = (board.team, board.enemy, board.neutral, board.assassin)
    ours, theirs, neutral, assassin = map(numbered, sides)
    board = Board(ours, theirs, neutral, assassin)
    return positions.Given(deck.name, board, clue.clue, clue.count, numbered(clue.targets), kind)
