"""How much a puzzle file may hold."""

from engines.game import Refusal

LARGEST_FILE = 10 * 2**20
MOST_PUZZLES = 10_000
DEEPEST_NESTING = 20
# Rows, lines, or JSON lists and objects. The wordiest shape needs 26 a puzzle, and without a bound
# 10 MB of tiny ones would take hundreds of megabytes to hold.
MOST_PARTS = 50 * MOST_PUZZLES


def check_size(size: int) -> None:
    if size > LARGEST_FILE:
        raise Refusal(f"The file is over the limit of {LARGEST_FILE >> 20} MB.")


def check_count(puzzles: int) -> None:
    if puzzles > MOST_PUZZLES:
        raise Refusal(f"The file is over the limit of {MOST_PUZZLES:,} puzzles.")


def check_parts(count: int, parts: str) -> None:
    if count > MOST_PARTS:
        raise Refusal(
            f"The file has over {MOST_PARTS:,} {parts}, "
            f"more than the limit of {MOST_PUZZLES:,} puzzles needs."
        )
