"""How often a typo is read as it was meant, and a real word or name is changed."""

import argparse
import statistics
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from random import Random
from typing import Any

import psutil

from engines.connections.files.reader import read_puzzle_file
from engines.game import Refusal
from engines.meaning import lexicon
from engines.meaning.hearing import hear
from engines.words import dictionary
from engines.words.text import run_together
from tools.benchmarks import intervals
from tools.cli import positive

KEY_ROWS = ("qwertyuiop", "asdfghjkl", "zxcvbnm")
VOWELS = "aeiou"
SHORTEST_WORD = 5
# Each takes a word, the place of the mistake, and a source of chance.
SLIPS: dict[str, Callable[[str, int, Random], str]] = {
    "a letter left out": lambda word, at, _: word[:at] + word[at + 1 :],
    "a letter doubled": lambda word, at, _: word[: at + 1] + word[at:],
    "two letters swapped": lambda w, at, _: w[:at] + w[at : at + 2][::-1] + w[at + 2 :],
    "the next key": lambda w, at, rng: w[:at] + _beside(w[at], rng) + w[at + 1 :],
    "an extra key": lambda w, at, rng: w[:at] + _beside(w[at], rng) + w[at:],
    "a wrong vowel": lambda w, at, rng: (
        w[:at] + rng.choice(VOWELS) + w[at + 1 :] if w[at] in VOWELS else w
    ),
}


def add_parser(parts: Any) -> None:
    parser = parts.add_parser("spelling", help="how well the guesser reads through typos")
    parser.add_argument("--typos", type=positive, default=500, help="of each kind (default: 500)")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--people", type=Path, metavar="FILE", help="real typos: typo->word a line")
    parser.add_argument("--puzzles", type=Path, metavar="FILE", help="real words: their tiles")
    parser.set_defaults(report=report)


def report(asked: argparse.Namespace) -> Iterator[str]:
    rng, count = Random(asked.seed), asked.typos
    puzzles = read_puzzle_file(asked.puzzles).puzzles if asked.puzzles else ()
    real = read_typos(asked.people) if asked.people else []
    yield _first_typo()
    samples = {kind: [misspell([kind], rng) for _ in range(count)] for kind in SLIPS}
    samples["two mistakes"] = [misspell(rng.choices(list(SLIPS), k=2), rng) for _ in range(count)]
    if real:
        samples["people's own"] = rng.sample(real, min(count, len(real)))
    yield f"{'':20}  {'read right':22}  another word  unread  median ms"
    for kind, typos in samples.items():
        yield f"{kind:20}  {_score(typos)}"
    tiles = {tile for puzzle in puzzles for tile in puzzle.words}
    rare = {tile for tile in tiles if run_together(tile) not in lexicon.rows()}
    for kind, words in (("common", tiles - rare), ("rare", rare)):
        if words:
            changed = sorted(filter(_has_other_letters, words))
            share = intervals.share(len(changed), len(words))
            yield f"Of {len(words)} {kind} tiles, corrected: {share}"
            yield from (f"  {tile} as {hear(tile).text.upper()}" for tile in changed)


def _first_typo() -> str:
    hear("referee")  # loads what any game needs
    process = psutil.Process()
    before, began = process.memory_info().rss, time.perf_counter()
    hear("refferee")
    seconds, added = time.perf_counter() - began, process.memory_info().rss - before
    return f"The first typo takes {1000 * seconds:.0f} ms, and adds {added / 2**20:.0f} MB."


def _score(typos: list[tuple[str, str]]) -> str:
    right, unread, seconds = 0, 0, []
    for word, typo in typos:
        began = time.perf_counter()
        heard = hear(typo).text
        seconds.append(time.perf_counter() - began)
        right += run_together(heard) == run_together(hear(word).text)
        unread += heard == typo
    count, ms = len(typos), 1000 * statistics.median(seconds)
    wrong = (count - right - unread) / count
    return f"{intervals.share(right, count):22}  {wrong:12.1%}  {unread / count:6.1%}  {ms:9.0f}"


def read_typos(file: Path) -> list[tuple[str, str]]:
    """Clue words and their typos, but for those that the shipped table lists."""
    try:
        lines = file.read_text("utf-8", "replace").splitlines()
    except OSError as error:
        raise Refusal(f"Cannot read {file}: {error.strerror}.") from error
    clues, listed = set(lexicon.clue_words()), dictionary.respellings("misspellings")
    pairs = (line.partition("->") for line in lines)
    typos = [(word, typo) for typo, _, word in pairs if word in clues and typo not in listed]
    if not typos:
        raise Refusal(f"{file} has no line like refferee->referee.")
    return typos


def misspell(slips: list[str], rng: Random) -> tuple[str, str]:
    """One of the AI's clue words, and a typo of it that is not another word."""
    while True:
        word = typo = rng.choice(lexicon.clue_words())
        if len(word) >= SHORTEST_WORD and word.isalpha():
            for slip in slips:
                typo = SLIPS[slip](typo, rng.randrange(len(typo)), rng)
            if typo not in lexicon.rows() and not dictionary.is_word(typo):
                return word, typo


def _beside(letter: str, rng: Random) -> str:
    [row] = [row for row in KEY_ROWS if letter in row]
    at = row.index(letter)
    return rng.choice(row[max(0, at - 1) : at] + row[at + 1 : at + 2])


def _has_other_letters(text: str) -> bool:
    heard = hear(text)
    return heard.corrected and run_together(heard.text) != run_together(text)
